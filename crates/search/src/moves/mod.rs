//! What can be done on a screen.
//!
//! A [`Move`] is a possible action with the words that name it. [`offered`] lists a screen's moves,
//! [`Move::commands`] turns one into commands, and [`Move::behind`] tells which move a command was.

mod aim;
mod naming;
mod offer;
mod role;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use reenact_device::{InputKind, Screen, Surface};
use reenact_flow::Direction;

pub use naming::{class_words, title};
pub use offer::{focused_field, offered, state};
pub use role::{Role, Roles};

/// Android's own name for the button that does what the Menu key does.
pub const OVERFLOW: &str = "More options";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Tap,
    LongPress,
    Type,
    /// The direction is where the view goes.
    Scroll(Direction),
    /// The direction is the finger's.
    Swipe(Direction),
    /// A row is held, and moved below the next.
    Drag,
    Back,
    Menu,
    Enter,
    Rotate,
    Home,
    Resume,
    /// The system ends the process in the background, and the user returns.
    Revive,
    Stop,
    Wait,
    Notifications,
    DarkMode,
    Link(String),
    /// No action: the screen has come up. It answers a step such as "go to the settings".
    Arrive,
}

impl Kind {
    /// Whether it leads from screen to screen in a way that a route can rely on.
    pub fn travels(&self) -> bool {
        use Kind::*;
        matches!(
            self,
            Tap | LongPress | Type | Scroll(_) | Swipe(_) | Back | Menu | Enter
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    #[default]
    Button,
    Field(InputKind),
    Toggle,
    /// One of several options, of which one is on.
    Choice,
    Row,
    /// A key of a keypad.
    Key,
    /// It does not say that it reacts to a touch, though it may.
    Inert,
}

/// Where a move is made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub surface: Surface,
    pub activity: String,
    pub title: String,
}

impl Place {
    pub fn of(screen: &Screen) -> Self {
        Self {
            surface: screen.surface,
            activity: screen.activity.clone(),
            title: title(screen),
        }
    }

    pub fn is_settings(&self) -> bool {
        let roles = Roles::of_identifier(&class_words(&self.activity));
        roles.and(Roles::of_label(&self.title)).has(Role::Settings)
    }

    /// Equal for screens that offer the same moves under the same names. An activity's title often
    /// is content, but a dialog's tells one "OK" from another.
    pub fn key(&self) -> u64 {
        let titled = !matches!(self.surface, Surface::Activity | Surface::Popup);
        let title = titled.then(|| without_digits(&self.title));
        hash((self.surface, &self.activity, title))
    }
}

#[derive(Clone, Debug)]
pub struct Move {
    pub kind: Kind,
    /// In the screen that offered it.
    pub widget: Option<usize>,
    pub shape: Shape,
    /// The widget's own names, the most telling first.
    pub names: Vec<String>,
    /// The texts beside it.
    pub near: Vec<String>,
    pub roles: Roles,
    /// A toggle is on, a field holds text, or a widget says that it takes a long press.
    pub set: bool,
    pub place: Arc<Place>,
    /// Equal for the same move on every screen that offers it.
    pub key: u64,
    /// Equal for moves that are likely to do the same, such as the rows of one list.
    pub kin: u64,
}

impl Move {
    /// A move that has no widget. `context` tells the screens apart on which it differs.
    pub fn bare(kind: Kind, place: &Arc<Place>, context: u64) -> Self {
        Self {
            key: hash((&kind, place.key(), context)),
            kin: hash((&kind, place.key())),
            kind,
            widget: None,
            shape: Shape::default(),
            names: Vec::new(),
            near: Vec::new(),
            roles: Roles::default(),
            set: false,
            place: place.clone(),
        }
    }

    /// Being on a screen, named by its title and its activity.
    pub fn arrival(screen: &Screen) -> Self {
        let place = Arc::new(Place::of(screen));
        let mut names = vec![place.title.clone()];
        names.extend((place.surface == Surface::Activity).then(|| class_words(&place.activity)));
        names.retain(|name| !name.is_empty());
        Self {
            names,
            ..Self::bare(Kind::Arrive, &place, hash(&place.title))
        }
    }

    pub fn label(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    pub fn is_field(&self) -> bool {
        matches!(self.shape, Shape::Field(_))
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles.has(role)
    }

    pub fn confirms(&self) -> bool {
        self.kind == Kind::Tap && self.has(Role::Confirm) && !self.has(Role::Cancel)
    }

    /// Whether it backs out of a question.
    pub fn refuses(&self) -> bool {
        self.place.surface == Surface::Dialog && (self.kind == Kind::Back || self.has(Role::Cancel))
    }

    /// Whether it brings up a menu or a drawer.
    pub fn opens_menu(&self) -> bool {
        self.kind == Kind::Menu || self.kind == Kind::Tap && self.has(Role::Opener)
    }
}

/// The same in every run, unlike a `HashMap`'s.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Clocks and counters must not make a screen new.
fn without_digits(text: &str) -> String {
    text.replace(|character: char| character.is_ascii_digit(), "")
}
