//! State that does not last.

use reenact_device::{FailureKind, Screen, Surface, Widget};
use reenact_flow::{Condition, Direction, Relation, Selector};
use reenact_report::State;

use super::scene::{called, holding};
use super::{Scene, Sighting};
use crate::moves::{Kind, Place, Shape, offered, title};

/// The stride that lost it, what it was, and what would show it still there.
type Loss = (usize, String, Selector);

impl Scene<'_> {
    pub(super) fn lost(&self, state: State) -> Option<Sighting> {
        let (at, what, kept) = match state {
            State::Dialog => self.lost_window(&[Surface::Dialog]),
            State::Menu => self.lost_window(&[Surface::Dialog, Surface::Popup]),
            State::Text => self.lost_text(),
            State::Selection => self.lost_switch().or_else(|| self.lost_tab()),
            State::Scroll => self.lost_scroll(),
            State::Screen => self.lost_screen(),
        }?;
        let message = format!("{what} is lost");
        let sighting = self.sighting(
            FailureKind::StateLost,
            message,
            Some(Condition::Visible(kept)),
        );
        Some(Sighting { at, ..sighting })
    }

    fn lost_window(&self, kinds: &[Surface]) -> Option<Loss> {
        let at = self.event()?;
        let (before, after) = (self.walk.screen_after(at), self.after());
        let noun = match (before.surface, after.surface) {
            (kind, _) if !kinds.contains(&kind) || !self.follows_a_step(at) => return None,
            (Surface::Dialog, Surface::Activity) => "dialog",
            (Surface::Popup, Surface::Activity) => "menu",
            _ => return None,
        };
        let labelled = (0..before.widgets.len()).filter(|&it| !before.widgets[it].text.is_empty());
        let mut selectors = labelled.filter_map(|it| Selector::of(before, it));
        let gone = selectors.find(|it| it.find(after).is_none())?;
        Some((at, called(noun, &title(before)), gone))
    }

    /// Back closes the app, from a screen that was opened over another.
    fn lost_screen(&self) -> Option<Loss> {
        let strides = &self.walk.strides;
        let (last, left) = (strides.get(self.last)?, self.before());
        let screens = strides[..self.last].iter().map(|it| &*it.before);
        let earlier = screens.take_while(|it| it.activity != left.activity);
        let under = earlier
            .filter(|it| it.surface == Surface::Activity)
            .last()?;
        // An introduction ends itself, so the one that is lost must be the app's own list or home.
        let has_menu = offered(under)
            .iter()
            .any(|it| it.kind == Kind::Tap && it.opens_menu());
        let is_lost = last.made().kind == Kind::Back
            && self.since().all(|it| it.surface == Surface::Home)
            && has_menu
            && self.follows_a_step(self.last);
        let name = Some(title(under)).filter(|name| is_lost && !name.is_empty())?;
        Some((self.last, called("screen", &name), Selector::text(&name)))
    }

    fn lost_text(&self) -> Option<Loss> {
        let at = self.event()?;
        let (before, after) = (self.walk.screen_after(at), self.after());
        self.typed().rev().find_map(|(_, text)| {
            let holds = |it: &&Widget| it.input.is_some() && it.text.contains(text);
            let field = before.widgets.iter().find(holds)?;
            // A field that has only moved out of sight has lost nothing.
            let is_same =
                |it: &Widget| it.input.is_some() && it.id == field.id && it.hint == field.hint;
            let is_known = after.widgets.iter().any(is_same) || after.surface != before.surface;
            let is_lost = is_known && holding(text).find(after).is_none();
            is_lost.then(|| (at, format!("The typed text {text:?}"), holding(text)))
        })
    }

    /// A switch that the walk has turned is back as it was, after an event or a return to the settings.
    fn lost_switch(&self) -> Option<Loss> {
        let (strides, after) = (&self.walk.strides, self.after());
        let is_switch = |shape| matches!(shape, Shape::Toggle | Shape::Choice);
        let turned = strides.iter().rposition(|it| is_switch(it.made().shape))?;
        let made = strides[turned].made();
        let standing = |screen: &Screen| {
            let mut moves = offered(screen).into_iter();
            moves.find(|it| it.kind == Kind::Tap && it.kin == made.kin && it.names == made.names)
        };
        let set = standing(self.walk.screen_after(turned + 1)).filter(|it| it.set != made.set)?;
        let now = standing(after).filter(|it| it.set == made.set)?;
        let has_left = strides[turned + 1..]
            .iter()
            .any(|it| Place::of(&it.before).key() != made.place.key());
        let at = match self.event() {
            Some(at)
                if standing(self.walk.screen_after(at)).is_some_and(|it| it.set == set.set) =>
            {
                at
            }
            _ if has_left
                && made.place.is_settings()
                && made.place.surface == Surface::Activity =>
            {
                self.last
            }
            _ => return None,
        };
        let row = now.widget?;
        let mut parts = std::iter::once(row).chain(after.descendants(row));
        let own = parts.find(|&it| after.widgets[it].checkable)?;
        // An index would count only the widgets in the wanted state, so its neighbours place it.
        let mut kept = Selector {
            checked: Some(set.set),
            ..Selector::of(after, own)?
        };
        if kept.index.take().is_some() {
            let above = after.widgets[..row].iter().rfind(|it| {
                !it.text.is_empty() && it.bounds.bottom <= after.widgets[row].bounds.top
            });
            let below = after.widgets[row..].iter().find(|it| {
                !it.text.is_empty() && it.bounds.top >= after.widgets[row].bounds.bottom
            });
            let bounds = [(Relation::Below, above), (Relation::Above, below)].into_iter();
            kept.relations.extend(
                bounds.filter_map(|(relation, it)| Some((relation, Selector::text(&it?.text)))),
            );
        }
        Some((at, format!("The change of {:?}", made.label()), kept))
    }

    fn lost_tab(&self) -> Option<Loss> {
        let at = self.event()?;
        let (before, after) = (self.walk.screen_after(at), self.after());
        let chosen = before
            .widgets
            .iter()
            .filter(|it| it.selected && !it.text.is_empty());
        chosen.into_iter().find_map(|tab| {
            let was_tapped = self
                .walk
                .strides
                .iter()
                .any(|it| it.made().label() == tab.text);
            let kept = Selector {
                selected: Some(true),
                ..Selector::text(&tab.text)
            };
            let is_lost =
                Selector::text(&tab.text).find(after).is_some() && kept.find(after).is_none();
            (was_tapped && is_lost).then(|| (at, format!("The selection of {:?}", tab.text), kept))
        })
    }

    /// A list that was scrolled shows its first row again, and nobody scrolled it back.
    fn lost_scroll(&self) -> Option<Loss> {
        let strides = &self.walk.strides;
        let kind = |at: usize| strides[at].made().kind;
        let scrolled = (0..strides.len()).rfind(|&at| matches!(kind(at), Kind::Scroll(_)))?;
        let began = (0..=scrolled)
            .rev()
            .take_while(|&at| kind(at) == Kind::Scroll(Direction::Down))
            .last()?;
        let (top, down) = (
            rows(self.walk.screen_after(began)),
            rows(self.walk.screen_after(scrolled + 1)),
        );
        let now = rows(self.after());
        let is_back = top.first() == now.first() && !down.contains(top.first()?);
        let gone = down
            .iter()
            .find(|row| !now.contains(row))
            .filter(|_| is_back)?;
        Some((
            self.event().unwrap_or(self.last),
            "The scroll position".into(),
            Selector::text(gone),
        ))
    }
}

/// The texts in the screen's first list that scrolls.
fn rows(screen: &Screen) -> Vec<&str> {
    let list = screen
        .widgets
        .iter()
        .position(|it| it.scrollable && !it.horizontal);
    let inside = list.into_iter().flat_map(|list| screen.descendants(list));
    let texts = inside.map(|at| screen.widgets[at].text.as_str());
    texts.filter(|text| !text.is_empty()).collect()
}
