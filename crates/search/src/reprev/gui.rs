//! A screen as the search sees it: its components, and an identity that ignores minor changes.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use reenact_device::Screen;
use reenact_language::words;

use super::ranking::{Ranking, Representation, represent};
use crate::moves::{Kind, Move, OVERFLOW, Place, Shape, hash, offered};

pub struct Component {
    pub made: Move,
    pub words: Representation,
    pub score: f32,
    opens_drawer: bool,
}

/// Taps, swipes and typing. The Menu key stands for the button that newer apps show.
pub fn interactions(screen: &Screen) -> Vec<Move> {
    let mut moves = offered(screen);
    moves.retain(|it| match it.kind {
        Kind::LongPress => it.set,
        Kind::Drag => false,
        _ => it.widget.is_some() || it.kind == Kind::Menu,
    });
    for menu in moves.iter_mut().filter(|it| it.kind == Kind::Menu) {
        menu.names = vec![OVERFLOW.into()];
    }
    moves
}

/// Equal for screens that differ only in what their texts, fields and switches hold, or in how
/// many rows a list has, unless it has none.
pub fn identity(screen: &Screen) -> u64 {
    let moves = offered(screen).into_iter();
    let controls = moves.filter(|it| matches!(it.kind, Kind::Tap | Kind::Type));
    let controls = controls.filter(|it| it.shape != Shape::Inert);
    let kins: BTreeSet<u64> = controls.map(|it| it.kin).collect();
    hash((window(screen), kins))
}

pub fn is_busy(screen: &Screen) -> bool {
    (screen.widgets.iter()).any(|widget| widget.class.ends_with("ProgressBar"))
}

pub fn window(screen: &Screen) -> u64 {
    Place::of(screen).key()
}

/// In a random order. A list has one row, apart from those that the review speaks of.
pub fn components(screen: &Screen, ranking: &mut Ranking, rng: &mut Rng) -> Vec<Component> {
    let component = |made: Move| Component {
        words: represent(screen, &made),
        score: 0.0,
        opens_drawer: opens_drawer(screen, &made),
        made,
    };
    let mut all: Vec<Component> = interactions(screen).into_iter().map(component).collect();
    ranking.prepare(all.iter().map(|it| &it.words));
    all.iter_mut()
        .for_each(|it| it.score = ranking.score(&it.words));
    rng.shuffle(&mut all);
    let mut kins = HashSet::new();
    all.retain(|it| it.made.shape != Shape::Inert && kins.insert(it.made.kin) || it.score > 0.0);
    all
}

/// Puts the best last, and the way to the navigation drawer first.
pub fn rank(components: &mut [Component]) {
    components.sort_by(|one, other| {
        let by_drawer = other.opens_drawer.cmp(&one.opens_drawer);
        let is_tap = |it: &Component| it.made.kind == Kind::Tap;
        let by_score = one.score.total_cmp(&other.score);
        by_drawer
            .then(by_score)
            .then(is_tap(one).cmp(&is_tap(other)))
    });
}

fn opens_drawer(screen: &Screen, made: &Move) -> bool {
    let is_layout = |index: usize| screen.widgets[index].class.ends_with("DrawerLayout");
    let says_so = |word: String| ["drawer", "hamburger"].contains(&&*word);
    made.widget.is_some_and(is_layout)
        || made.shape == Shape::Button && made.names.iter().flat_map(|it| words(it)).any(says_so)
}

#[cfg(test)]
mod tests {
    use reenact_device::{Bounds, Surface, Widget};

    use super::*;

    /// A button for the drawer, one to add, and a list.
    fn screen(rows: &[&str]) -> Screen {
        let band = |first: i32, last: i32| Bounds {
            left: 0,
            top: first * 50,
            right: 500,
            bottom: last * 50,
        };
        let widget = |class: &str, text: &str, at: i32| Widget {
            class: class.into(),
            text: text.into(),
            clickable: true,
            bounds: band(at, at + 1),
            ..Widget::default()
        };
        let list = Widget {
            bounds: band(2, 20),
            ..widget("ListView", "", 2)
        };
        let mut widgets = vec![
            widget("Button", "Open drawer", 0),
            widget("Button", "Add", 1),
            list,
        ];
        widgets.extend(rows.iter().zip(2..).map(|(text, at)| Widget {
            parent: Some(2),
            ..widget("TextView", text, at)
        }));
        Screen {
            surface: Surface::Activity,
            display: band(0, 20),
            widgets,
            ..Screen::default()
        }
    }

    #[test]
    fn a_list_is_empty_or_it_is_not() {
        let one = identity(&screen(&["Soup"]));
        assert_eq!(one, identity(&screen(&["Bread", "Stew"])));
        assert_ne!(one, identity(&screen(&[])));
    }

    #[test]
    fn the_drawer_comes_after_all_else_whatever_it_scores() {
        let screen = screen(&[]);
        let component = |made: Move| Component {
            words: Representation::new(),
            score: made.label().len() as f32,
            opens_drawer: opens_drawer(&screen, &made),
            made,
        };
        let mut all: Vec<_> = interactions(&screen).into_iter().map(component).collect();
        rank(&mut all);
        assert_eq!(all[0].made.label(), "Open drawer");
    }
}
