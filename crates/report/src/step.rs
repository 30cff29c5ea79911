use serde::Serialize;

/// One thing that the reporter did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Step {
    /// The reporter's own words for it.
    pub text: String,
    /// The line of the report's body that holds it, from 1. It is 0 in a title or comment of JSON.
    pub line: usize,
    pub action: Verb,
    /// What it is done to, without articles or a word for the widget's kind. A label that was
    /// quoted in another language is given in the app's English. For a goal: the whole phrase.
    pub target: Option<String>,
    /// The text to type or the option to set. Empty when a field is to be left blank. For a wait:
    /// the seconds.
    pub value: Option<String>,
    pub direction: Option<Direction>,
    /// How many times, at least 1.
    pub repeat: u32,
    /// The kind of widget, where the reporter names one.
    pub widget: Option<WidgetKind>,
    /// Where the target is said to be, such as "Settings" in "enable sound in Settings".
    pub place: Option<String>,
    /// Other targets that the reporter says would do as well.
    pub alternatives: Vec<String>,
    /// The state in which a switch or box is to end up.
    pub checked: Option<bool>,
    /// The target is quoted, or is one of the app's own strings.
    pub literal: bool,
    /// The target is any one of its kind, such as "a note" or "any item".
    pub any: bool,
    /// It is done quickly, before the app has settled.
    pub hasty: bool,
    /// The reporter says that it may be left out.
    pub optional: bool,
    /// The reporter says that the crash follows this step.
    pub before_crash: bool,
}

impl Step {
    /// A step that is done once and has no target.
    pub fn new(text: impl Into<String>, action: Verb) -> Self {
        Self {
            text: text.into(),
            line: 0,
            action,
            target: None,
            value: None,
            direction: None,
            repeat: 1,
            widget: None,
            place: None,
            alternatives: Vec::new(),
            checked: None,
            literal: false,
            any: false,
            hasty: false,
            optional: false,
            before_crash: false,
        }
    }

    pub fn with_target(mut self, target: impl Into<String>) -> Self {
        self.target = Some(target.into());
        self
    }
}

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    /// Also "open", "go to", "select" and "enable": the target may lie some screens away.
    Tap,
    DoubleTap,
    LongPress,
    Type,
    /// Gives the target a value, by typing or by choosing: only the screen can tell which.
    Set,
    Scroll,
    Swipe,
    /// The Back key. A target is the screen to which the reporter returns.
    Back,
    /// Opens the options menu.
    Menu,
    /// The keyboard's action key.
    Enter,
    /// Leaves the app running in the background.
    Home,
    /// Opens the app, or returns to it.
    Launch,
    /// Closes the app for good.
    Stop,
    Rotate,
    Wait,
    /// Pulls down the notification shade.
    Notifications,
    /// An aim that may take several actions, such as "create a note".
    Goal,
}

/// For a scroll, where the view goes; for a swipe, where the finger goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    Landscape,
    Portrait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WidgetKind {
    /// Also an icon.
    Button,
    Field,
    /// A check box or switch.
    Toggle,
    Tab,
    /// An entry of a menu, or an option.
    MenuItem,
    /// A row of a list.
    Row,
    /// A screen, dialog or section, which is reached and not itself tapped.
    Screen,
}
