//! From a move to the commands that make it.

use reenact_device::{Bounds, Key, Orientation, Point, Screen, Widget};
use reenact_flow::{Command, Direction, Gesture, Selector, Spot, Stroke, Target};

use reenact_language::words;

use super::naming::{is_list, is_touchable, parts};
use super::offer::focused_field;
use super::{Kind, Move};
use crate::lists::is;

/// Slow enough not to fling past rows that were never seen.
const SCROLL_MILLIS: u32 = 1000;
const SWIPE_MILLIS: u32 = 300;
/// So slow a finger is still within the touch slop when the long press fires.
const DRAG_MILLIS_PER_PIXEL: u32 = 80;
pub const LEAST_DRAG_MILLIS: u32 = 2000;
const WAIT_MILLIS: u32 = 5000;

/// The widget that a touch at this point goes to.
pub fn receiver(screen: &Screen, point: Point) -> Option<usize> {
    let takes = |widget: &Widget| is_touchable(widget) && !is_list(widget);
    (screen.widgets.iter()).rposition(|widget| takes(widget) && widget.bounds.contains(point))
}

fn reaches(screen: &Screen, index: usize, point: Point) -> bool {
    let expected = is_touchable(&screen.widgets[index]).then_some(index);
    screen.widgets[index].bounds.contains(point) && receiver(screen, point) == expected
}

/// A point at which a touch goes to this widget and to nothing that lies over it.
pub fn touch_point(screen: &Screen, index: usize) -> Option<Point> {
    if is_behind_drawer(screen, index) {
        return None;
    }
    let bounds = screen.widgets[index].bounds;
    let inner = parts(screen, index).map(|part| screen.widgets[part].bounds.center());
    let sides = [(10, 50), (90, 50)].map(|(x, y)| within(bounds, x, y));
    let mut points = std::iter::once(bounds.center()).chain(inner).chain(sides);
    points.find(|&point| reaches(screen, index, point))
}

/// An open drawer is a later, narrower child of its layout, and takes every touch.
fn is_behind_drawer(screen: &Screen, index: usize) -> bool {
    let all = &screen.widgets;
    std::iter::once(index)
        .chain(screen.ancestors(index))
        .any(|child| {
            let is_layout = |&up: &usize| {
                all.get(up)
                    .is_some_and(|it| it.class.ends_with("DrawerLayout"))
            };
            all[child].parent.filter(is_layout).is_some_and(|layout| {
                let whole = all[layout].bounds;
                all[child + 1..].iter().any(|later| {
                    later.parent == Some(layout)
                        && (whole.width() / 3..whole.width()).contains(&later.bounds.width())
                        && later.bounds.height() > whole.height() / 2
                })
            })
        })
}

fn within(bounds: Bounds, x_percent: i32, y_percent: i32) -> Point {
    Point {
        x: bounds.left + bounds.width() * x_percent / 100,
        y: bounds.top + bounds.height() * y_percent / 100,
    }
}

/// A selector of the widget or of a part of it, a text before an id and either before a point.
fn target(screen: &Screen, index: usize) -> Target {
    let candidates = std::iter::once(index).chain(parts(screen, index));
    let reaching =
        candidates.filter(|&at| reaches(screen, index, screen.widgets[at].bounds.center()));
    let selectors = reaching.take(8).filter_map(|at| {
        let selector = Selector::of(screen, at)?;
        let is_label =
            !screen.widgets[at].text.is_empty() || at == index && selector.text.is_some();
        Some(((!is_label, !is_label && selector.index.is_some()), selector))
    });
    match selectors.min_by_key(|(rank, _)| *rank) {
        Some((_, selector)) => Target::Widget(selector),
        None => {
            let point = touch_point(screen, index).unwrap_or_default();
            let spot = Spot::near(point, screen.display);
            match reaches(screen, index, spot.on(screen.display)) {
                true => Target::Spot(spot),
                false => Target::Spot(Spot::Pixels(point)),
            }
        }
    }
}

/// The row below this one in the same list.
pub fn next_row(screen: &Screen, row: usize) -> Option<&Widget> {
    let own = &screen.widgets[row];
    let mut later = screen.widgets[row + 1..].iter();
    later.find(|it| it.parent == own.parent && it.bounds.top >= own.bounds.bottom)
}

/// By its handle, if it has one.
fn drag(screen: &Screen, row: usize) -> Option<Command> {
    let is_handle = |it: &&Widget| {
        let names = words(&[it.id_name(), &it.description, &it.clues].join(" "));
        names.iter().any(|word| is("handle", word))
    };
    let mut inner = screen.descendants(row).map(|at| &screen.widgets[at]);
    let from = inner
        .find(is_handle)
        .unwrap_or(&screen.widgets[row])
        .bounds
        .center();
    let y = next_row(screen, row)?.bounds.bottom - 1;
    let spot = |point| Spot::near(point, screen.display);
    Some(Command::Swipe {
        stroke: Stroke::Between(spot(from), spot(Point { y, ..from })),
        millis: (y.abs_diff(from.y) * DRAG_MILLIS_PER_PIXEL).max(LEAST_DRAG_MILLIS),
    })
}

impl Move {
    /// For a field, the tap that gives it the focus, if it needs one.
    pub fn commands(&self, screen: &Screen) -> Vec<Command> {
        let touch = |gesture| {
            let target = self.widget.map(|index| target(screen, index));
            Vec::from_iter(target.map(|target| Command::touch(gesture, target)))
        };
        vec![match &self.kind {
            Kind::Type if focused_field(screen) == self.widget => return Vec::new(),
            Kind::Tap | Kind::Type => return touch(Gesture::Tap),
            Kind::LongPress => return touch(Gesture::LongPress),
            Kind::Scroll(direction) => self.glide(screen, direction.opposite()),
            Kind::Swipe(finger) => self.glide(screen, *finger),
            Kind::Drag => return Vec::from_iter(self.widget.and_then(|row| drag(screen, row))),
            Kind::Back => Command::Press(Key::Back),
            Kind::Menu => Command::Press(Key::Menu),
            Kind::Enter => Command::Press(Key::Enter),
            Kind::Home => Command::Press(Key::Home),
            Kind::Rotate => Command::Rotate(match screen.orientation {
                Orientation::Portrait => Orientation::Landscape,
                Orientation::Landscape => Orientation::Portrait,
            }),
            Kind::Resume => Command::RESUME,
            Kind::Revive => return vec![Command::Kill, Command::RESUME],
            Kind::Stop => Command::Stop,
            Kind::Wait => Command::Wait(WAIT_MILLIS),
            Kind::Notifications => Command::Swipe {
                stroke: Stroke::Between(Spot::Percent(50, 0), Spot::Percent(50, 60)),
                millis: SWIPE_MILLIS,
            },
            Kind::DarkMode => Command::SetDarkMode(true),
            Kind::Link(link) => Command::OpenLink(link.clone()),
            Kind::Arrive => return Vec::new(),
        }]
    }

    fn glide(&self, screen: &Screen, finger: Direction) -> Command {
        let Some(widget) = self.widget.map(|index| &screen.widgets[index]) else {
            let stroke = Stroke::Across(finger);
            let millis = SWIPE_MILLIS;
            return Command::Swipe { stroke, millis };
        };
        let fills_display = widget.bounds.height() * 3 > screen.display.height() * 2;
        let ((from, to), millis) = match finger {
            Direction::Up if fills_display => return Command::Scroll,
            Direction::Up => (((50, 85), (50, 15)), SCROLL_MILLIS),
            Direction::Down => (((50, 15), (50, 85)), SCROLL_MILLIS),
            Direction::Right if widget.class.ends_with("DrawerLayout") => {
                (((1, 50), (80, 50)), SWIPE_MILLIS)
            }
            Direction::Right => (((12, 50), (92, 50)), SWIPE_MILLIS),
            Direction::Left => (((88, 50), (8, 50)), SWIPE_MILLIS),
        };
        let spot = |(x, y)| Spot::near(within(widget.bounds, x, y), screen.display);
        let stroke = Stroke::Between(spot(from), spot(to));
        Command::Swipe { stroke, millis }
    }
}
