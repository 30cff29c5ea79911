use serde::{Deserialize, Serialize};

use crate::Point;

/// One thing that a person does to a phone. Choosing the place is the caller's job.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Action {
    /// Taps the app's icon: starts the app, or returns to its task.
    Launch,
    Tap {
        at: Point,
    },
    DoubleTap {
        at: Point,
    },
    LongPress {
        at: Point,
    },
    /// Drags a finger in a straight line. Scrolling is a swipe too.
    Swipe {
        from: Point,
        to: Point,
        millis: u32,
    },
    /// Types key by key into the focused field.
    Type {
        text: String,
    },
    /// Deletes characters from the end of the focused field.
    Erase {
        characters: u32,
    },
    Press {
        key: Key,
    },
    Rotate {
        to: Orientation,
    },
    /// Lets time pass. With zero it only reads the screen.
    Wait {
        millis: u32,
    },
    /// Ends the process as the system does in the background: tasks and saved state stay.
    Kill,
    /// Force-stops the app: its tasks go, its data stays.
    Stop,
    SetDarkMode {
        on: bool,
    },
    /// Starts an activity of the app by its class name, as `am start -n` does.
    OpenActivity {
        name: String,
    },
    OpenLink {
        url: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Key {
    Back,
    Menu,
    /// The keyboard's action key when a field has the focus.
    Enter,
    Home,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    #[default]
    Portrait,
    Landscape,
}

impl Orientation {
    pub fn turned(self) -> Self {
        match self {
            Self::Portrait => Self::Landscape,
            Self::Landscape => Self::Portrait,
        }
    }
}

/// How long the device waits after an action before it reads the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// Until the app has gone quiet.
    #[default]
    Settled,
    /// A few frames, so that the next action meets the app in mid-work.
    Hasty,
}
