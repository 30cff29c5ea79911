//! The moves of a screen, and the identity that they give it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use reenact_device::{Bounds, Key, Screen, Surface, Widget};
use reenact_flow::{Command, Direction, Gesture, Stroke};

use super::aim::{LEAST_DRAG_MILLIS, next_row, receiver, touch_point};
use super::naming::{describe, is_list, is_touchable};
use super::{Kind, Move, OVERFLOW, Place, Role, Shape, hash, without_digits};

/// A screen with more widgets than this is cut short: no display shows so many controls.
const MOST_WIDGETS: usize = 1500;
const LONGEST_INERT_TEXT: usize = 40;
const MOST_INERT: usize = 12;
const SWIPED_ROWS: usize = 2;
/// So many buttons with a single digit make a keypad.
const KEYPAD_DIGITS: usize = 9;
const LONGEST_KEY: usize = 5;

pub fn offered(screen: &Screen) -> Vec<Move> {
    let place = Arc::new(Place::of(screen));
    let mut moves = touches(screen, &place);
    let (state, layout) = (state(screen), layout(screen));
    for (index, widget) in screen.widgets.iter().enumerate().take(MOST_WIDGETS) {
        for kind in glides(widget, screen.display) {
            moves.push(Move {
                widget: Some(index),
                ..Move::bare(kind, &place, hash((state, &widget.id)))
            });
        }
    }
    let bare = keys(screen).into_iter();
    moves.extend(bare.map(|kind| Move::bare(kind, &place, layout)));
    let mut seen: HashMap<u64, u64> = HashMap::new();
    for offered in &mut moves {
        let occurrence = seen.entry(offered.key).or_default();
        offered.key = offered.key.wrapping_add(*occurrence);
        *occurrence += 1;
    }
    moves
}

fn touches(screen: &Screen, place: &Arc<Place>) -> Vec<Move> {
    let keypad = is_keypad(screen);
    let mut moves = Vec::new();
    let (mut inert, mut rows) = (0, 0);
    for (index, widget) in screen.widgets.iter().enumerate().take(MOST_WIDGETS) {
        let wanted = match is_touchable(widget) {
            true => !is_list(widget),
            false => inert < MOST_INERT && may_react(screen, index),
        };
        if !wanted || widget.disabled || touch_point(screen, index).is_none() {
            continue;
        }
        let kind = widget.input.map_or(Kind::Tap, |_| Kind::Type);
        let mut touch = describe(screen, place, index, kind);
        if keypad && touch.shape == Shape::Button && is_key(screen, widget, &touch) {
            touch.shape = Shape::Key;
        }
        inert += usize::from(touch.shape == Shape::Inert);
        let mut others = Vec::new();
        let is_listed = touch.shape == Shape::Row && place.surface == Surface::Activity;
        if is_listed || widget.long_clickable && !touch.is_field() {
            others.push(Kind::LongPress);
        }
        if is_listed && rows < SWIPED_ROWS {
            others.extend([Direction::Left, Direction::Right].map(Kind::Swipe));
            others.extend(next_row(screen, index).map(|_| Kind::Drag));
            rows += 1;
        }
        let others = others.into_iter().map(|kind| Move {
            key: hash((touch.key, &kind)),
            kin: hash((touch.kin, &kind)),
            set: widget.long_clickable,
            kind,
            ..touch.clone()
        });
        let others: Vec<Move> = others.collect();
        moves.push(touch);
        moves.extend(others);
    }
    moves
}

/// A short text, a picture or a drawn view may have a touch listener, which nothing reveals.
fn may_react(screen: &Screen, index: usize) -> bool {
    let widget = &screen.widgets[index];
    let is_leaf = screen.descendants(index).next().is_none();
    let is_large = widget.bounds.height() > screen.display.height() / 8;
    let is_caption = (1..=LONGEST_INERT_TEXT).contains(&widget.text.trim().len());
    is_leaf && (is_caption || widget.text.is_empty() && is_large)
}

fn is_keypad(screen: &Screen) -> bool {
    let is_digit = |text: &&str| text.len() == 1 && text.as_bytes()[0].is_ascii_digit();
    let texts = || screen.widgets.iter().map(|widget| widget.text.trim());
    let digits: BTreeSet<&str> = texts().filter(is_digit).collect();
    // A calendar has the same buttons, and goes on counting.
    digits.len() >= KEYPAD_DIGITS && !texts().any(|text| text == "11")
}

fn is_key(screen: &Screen, widget: &Widget, touch: &Move) -> bool {
    let below_bar = widget.bounds.top > screen.display.height() / 8;
    below_bar
        && !touch.has(Role::Opener)
        && (widget.text.is_empty() || touch.label().chars().count() <= LONGEST_KEY)
}

fn glides(widget: &Widget, display: Bounds) -> Vec<Kind> {
    // A stroke inside so small a widget would be taken for a tap.
    let is_small = match widget.horizontal {
        true => widget.bounds.width() < display.width() / 5,
        false if is_list(widget) => widget.bounds.height() < display.height() / 25,
        false => widget.bounds.height() < display.height() / 10,
    };
    match (widget.scrollable && !is_small, widget.horizontal) {
        _ if widget.class.ends_with("DrawerLayout") => vec![Kind::Swipe(Direction::Right)],
        _ if widget.class.ends_with("Spinner") || widget.input.is_some() => Vec::new(),
        (true, true) => [Direction::Right, Direction::Left].map(Kind::Scroll).into(),
        (true, false) => [Direction::Down, Direction::Up].map(Kind::Scroll).into(),
        (false, _) => Vec::new(),
    }
}

fn keys(screen: &Screen) -> Vec<Kind> {
    let mut keys = match screen.surface {
        Surface::Home => vec![Kind::Resume, Kind::Revive],
        Surface::System | Surface::OtherApp => vec![Kind::Back, Kind::Rotate],
        _ => vec![Kind::Back, Kind::Rotate, Kind::Home, Kind::Stop],
    };
    keys.push(Kind::Wait);
    if screen.surface == Surface::Activity {
        let swipes = [Direction::Left, Direction::Right, Direction::Down];
        let has_overflow = screen.widgets.iter().any(|it| it.description == OVERFLOW);
        keys.extend((!has_overflow).then_some(Kind::Menu));
        keys.push(Kind::DarkMode);
        keys.extend(swipes.map(Kind::Swipe));
    }
    keys.extend(focused_field(screen).map(|_| Kind::Enter));
    keys.extend((screen.notifications > 0).then_some(Kind::Notifications));
    keys
}

pub fn focused_field(screen: &Screen) -> Option<usize> {
    (screen.widgets.iter()).position(|widget| widget.focused && widget.input.is_some())
}

/// Equal for screens that a route need not tell apart: the same controls under the same title.
/// What a field holds and how a switch stands are left out, or a form would be a thousand screens.
pub fn state(screen: &Screen) -> u64 {
    let mut in_control = vec![false; screen.widgets.len()];
    let mut controls = BTreeSet::new();
    for (index, widget) in screen.widgets.iter().enumerate() {
        let inherited = widget.parent.and_then(|up| in_control.get(up).copied());
        let is_control = is_touchable(widget) && !is_list(widget);
        in_control[index] = is_control || inherited == Some(true);
        if in_control[index] && !widget.disabled {
            let is_value = widget.input.is_some() || widget.checkable && widget.clickable;
            let is_value = is_value || widget.id.ends_with("summary");
            let text = (!is_value).then(|| without_digits(&widget.text));
            controls.insert(hash((
                &widget.id,
                text,
                without_digits(&widget.description),
            )));
        }
    }
    let is_blank = |widget: &Widget| widget.input.is_some() && widget.text.is_empty();
    let place = Place::of(screen);
    let title = without_digits(&place.title);
    hash((
        place.key(),
        title,
        controls,
        screen.widgets.iter().any(is_blank),
    ))
}

/// Equal for screens built from the same views, whatever they hold.
fn layout(screen: &Screen) -> u64 {
    let outside_lists = (0..screen.widgets.len().min(MOST_WIDGETS)).filter(|&index| {
        !screen
            .ancestors(index)
            .any(|up| is_list(&screen.widgets[up]))
    });
    let ids: BTreeSet<&str> = outside_lists.map(|at| &*screen.widgets[at].id).collect();
    hash(ids)
}

impl Move {
    /// The move that a command makes on a screen.
    pub fn behind(screen: &Screen, command: &Command) -> Self {
        let (kind, widget) = match command {
            Command::Touch {
                gesture, target, ..
            } => {
                let point = target.locate(screen);
                let named = command.selector().and_then(|it| it.find(screen));
                let widget = point.and_then(|at| receiver(screen, at)).or(named);
                match gesture {
                    Gesture::LongPress => (Kind::LongPress, widget),
                    Gesture::Tap | Gesture::DoubleTap => (Kind::Tap, widget),
                }
            }
            Command::Type(_) | Command::Erase(_) => (Kind::Type, focused_field(screen)),
            Command::Swipe { stroke, millis } if *millis >= LEAST_DRAG_MILLIS => {
                let start = stroke.locate(screen).map(|(from, _)| from);
                (Kind::Drag, start.and_then(|at| receiver(screen, at)))
            }
            Command::Swipe { stroke, .. } => glide_behind(screen, stroke),
            Command::Scroll => (Kind::Scroll(Direction::Down), None),
            Command::Press(Key::Back) => (Kind::Back, None),
            Command::Press(Key::Menu) => (Kind::Menu, None),
            Command::Press(Key::Home) => (Kind::Home, None),
            Command::Press(_) => (Kind::Enter, None),
            Command::Rotate(_) => (Kind::Rotate, None),
            Command::Launch { .. } => (Kind::Resume, None),
            Command::Kill => (Kind::Revive, None),
            Command::Stop => (Kind::Stop, None),
            Command::SetDarkMode(_) => (Kind::DarkMode, None),
            Command::OpenLink(link) => (Kind::Link(link.clone()), None),
            _ => (Kind::Wait, None),
        };
        let place = Arc::new(Place::of(screen));
        let Some(index) = widget else {
            return Self::bare(kind, &place, 0);
        };
        let mut made = describe(screen, &place, index, kind);
        let widget = &screen.widgets[index];
        if made.shape == Shape::Button && is_keypad(screen) && is_key(screen, widget, &made) {
            made.shape = Shape::Key;
        }
        made
    }
}

fn glide_behind(screen: &Screen, stroke: &Stroke) -> (Kind, Option<usize>) {
    let (from, to) = stroke.locate(screen).unwrap_or_default();
    let (across, down) = (to.x - from.x, to.y - from.y);
    let finger = match (across.abs() > down.abs(), across > 0, down > 0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    };
    match finger {
        Direction::Down if from.y == 0 => (Kind::Notifications, None),
        Direction::Up | Direction::Down => (Kind::Scroll(finger.opposite()), None),
        Direction::Left | Direction::Right => (Kind::Swipe(finger), receiver(screen, from)),
    }
}
