use reenact_device::{Bounds, Key, Orientation, Pace, Permissions, Point, Screen, Secrets};

use crate::{Filler, Selector};

/// One entry of a flow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    Launch {
        clear_state: bool,
        /// Force-stops the app first. Without it, the app returns as it was left.
        stop: bool,
        /// They take effect with a fresh install. `None` leaves them as they are.
        permissions: Option<Permissions>,
    },
    Touch {
        gesture: Gesture,
        target: Target,
        pace: Pace,
    },
    Type(String),
    TypeRandom(Filler),
    /// Notes a widget's text for [`Command::Paste`], which types it.
    Copy(Selector),
    Paste,
    Erase(u32),
    /// Maestro has Back, Home, Enter and Menu, and no other of the device's keys.
    Press(Key),
    /// Moves down the content, from the middle of the display.
    Scroll,
    Swipe {
        stroke: Stroke,
        millis: u32,
    },
    ScrollUntilVisible {
        selector: Selector,
        /// Where the view goes.
        direction: Direction,
    },
    Rotate(Orientation),
    Kill,
    Stop,
    ClearState,
    OpenLink(String),
    SetDarkMode(bool),
    /// Lets this many milliseconds pass. With zero, lets the app go quiet.
    Wait(u32),
    Assert {
        condition: Condition,
        /// In milliseconds. `None` is Maestro's usual wait for a widget.
        timeout: Option<u32>,
    },
    Repeat {
        times: Option<u32>,
        while_all: Vec<Condition>,
        commands: Vec<Command>,
    },
    /// `runFlow`, with any file already read.
    Group {
        when_all: Vec<Condition>,
        commands: Vec<Command>,
    },
    /// Runs the commands again after a missing widget or a false assertion, never after a crash.
    Retry {
        retries: u32,
        commands: Vec<Command>,
    },
    /// A missing widget or a false assertion in it does not end the flow.
    Optional(Box<Command>),
    /// A command whose own texts hold stand-ins for these secrets. Only such a command types a
    /// secret, so no text of a report or an app can ask for one.
    Secret(Secrets, Box<Command>),
}

impl Command {
    /// The characters that Maestro's `eraseText` deletes unless it is told a number.
    pub const USUAL_ERASURE: u32 = 50;
    pub const FLICK_MILLIS: u32 = 300;
    /// A swipe that is slow enough not to fling past rows that were never seen.
    pub const DRAG_MILLIS: u32 = 1000;

    /// Returns to the app as it was left, or starts it if it is closed.
    pub const RESUME: Self = Self::Launch {
        clear_state: false,
        stop: false,
        permissions: None,
    };

    /// Installs the app afresh and starts it.
    pub fn fresh_start(permissions: Permissions) -> Self {
        Self::Launch {
            clear_state: true,
            stop: true,
            permissions: Some(permissions),
        }
    }

    pub fn touch(gesture: Gesture, target: Target) -> Self {
        Self::Touch {
            gesture,
            target,
            pace: Pace::Settled,
        }
    }

    /// The same command at another pace. Maestro can hurry only a touch.
    pub fn paced(mut self, new: Pace) -> Self {
        if let Self::Touch { pace, .. } = &mut self {
            *pace = new;
        }
        self
    }

    /// The selector of the widget on which the finger comes down.
    pub fn selector(&self) -> Option<&Selector> {
        match self {
            Self::Touch {
                target: Target::Widget(selector),
                ..
            }
            | Self::Swipe {
                stroke: Stroke::From(selector, _),
                ..
            } => Some(selector),
            Self::Optional(command) | Self::Secret(_, command) => command.selector(),
            _ => None,
        }
    }

    /// This command and all that are nested in it.
    pub(crate) fn with_nested(&self) -> Vec<&Self> {
        let nested = match self {
            Self::Repeat { commands, .. }
            | Self::Group { commands, .. }
            | Self::Retry { commands, .. } => commands,
            Self::Optional(command) | Self::Secret(_, command) => std::slice::from_ref(&**command),
            _ => &[],
        };
        let nested = nested.iter().flat_map(Self::with_nested);
        std::iter::once(self).chain(nested).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gesture {
    Tap,
    DoubleTap,
    LongPress,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Widget(Selector),
    Spot(Spot),
}

impl Target {
    /// Where the finger lands, if the widget is on the screen.
    pub fn locate(&self, screen: &Screen) -> Option<Point> {
        match self {
            Self::Widget(selector) => {
                Some(selector.aim(screen.widgets[selector.find(screen)?].bounds))
            }
            Self::Spot(spot) => Some(spot.on(screen.display)),
        }
    }
}

/// A place on the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    /// Shares of the width and the height, which suit a display of any size.
    Percent(u8, u8),
    Pixels(Point),
}

impl Spot {
    /// The whole percentages nearest to a point.
    pub fn near(point: Point, display: Bounds) -> Self {
        let share = |part: i32, whole: i32| {
            (f64::from(part) * 100.0 / f64::from(whole.max(1)))
                .round()
                .clamp(0.0, 99.0) as u8
        };
        Self::Percent(
            share(point.x, display.width()),
            share(point.y, display.height()),
        )
    }

    pub fn on(self, display: Bounds) -> Point {
        match self {
            Self::Percent(x, y) => Point {
                x: display.width().saturating_mul(x.into()) / 100,
                y: display.height().saturating_mul(y.into()) / 100,
            },
            Self::Pixels(point) => point,
        }
    }
}

/// The path of a swipe. A direction is the finger's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stroke {
    Across(Direction),
    From(Selector, Direction),
    Between(Spot, Spot),
}

impl Stroke {
    /// Its start and end, as Maestro's Android driver places them.
    pub fn locate(&self, screen: &Screen) -> Option<(Point, Point)> {
        let (from, direction) = match self {
            Self::Between(from, to) => {
                return Some((from.on(screen.display), to.on(screen.display)));
            }
            Self::From(selector, direction) => {
                let widget = &screen.widgets[selector.find(screen)?];
                (selector.aim(widget.bounds), direction)
            }
            Self::Across(direction) => (direction.start().on(screen.display), direction),
        };
        Some((from, direction.end(from, screen.display)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// Where a swipe across the display starts.
    pub(crate) fn start(self) -> Spot {
        match self {
            Self::Up => Spot::Percent(50, 50),
            Self::Down => Spot::Percent(50, 20),
            Self::Left => Spot::Percent(90, 50),
            Self::Right => Spot::Percent(10, 50),
        }
    }

    /// Where a swipe that starts at `from` ends.
    pub(crate) fn end(self, from: Point, display: Bounds) -> Point {
        let [near, far] = [10, 90].map(|share| Spot::Percent(share, share).on(display));
        match self {
            Self::Up => Point { y: near.y, ..from },
            Self::Down => Point { y: far.y, ..from },
            Self::Left => Point { x: near.x, ..from },
            Self::Right => Point { x: far.x, ..from },
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Visible(Selector),
    NotVisible(Selector),
    /// A script that came to false.
    False,
}

impl Condition {
    pub fn holds(&self, screen: &Screen) -> bool {
        match self {
            Self::Visible(selector) => selector.is_shown(screen),
            Self::NotVisible(selector) => !selector.is_shown(screen),
            Self::False => false,
        }
    }
}
