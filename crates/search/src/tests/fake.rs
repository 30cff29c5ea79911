//! A small recipe app as a state machine, with bugs that a test can switch on.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use reenact_device::*;

use crate::{Phase, Progress};

/// Stands in for the clock.
const SEARCHING_ACTIONS: usize = 900;
const ROW_HEIGHT: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bug {
    AtLaunch,
    BackFromSettings,
    BlankServings,
    ShareRecipe,
    /// Opening a recipe, once sounds are on.
    SoundsThenOpen,
    RotateInEditor,
    /// The last entry of the settings, which lies below the fold.
    Licences,
    /// The same, but on every third install only.
    FlakyLicences,
    /// The settings need something that the device lacks.
    GapInSettings,
    /// "%" straight after "!" on the keypad.
    Keypad,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Closed,
    Welcome,
    List,
    Menu,
    Context,
    Editor,
    Settings,
    SettingsEnd,
    Converter,
}

#[derive(Default)]
struct State {
    page: Page,
    in_background: bool,
    welcomed: bool,
    recipes: Vec<String>,
    fields: [String; 2],
    focus: Option<usize>,
    sounds: bool,
    last_key: String,
    orientation: Orientation,
}

pub struct Fake {
    bugs: Vec<Bug>,
    state: State,
    installs: usize,
    actions: usize,
    phase: Rc<Cell<Phase>>,
}

impl Fake {
    pub fn new(bugs: &[Bug]) -> Self {
        Self {
            bugs: bugs.into(),
            state: State::default(),
            installs: 0,
            actions: 0,
            phase: Rc::new(Cell::new(Phase::Searching)),
        }
    }

    /// A progress callback that tells the fake when the search is searching.
    pub fn watcher(&self) -> impl FnMut(Progress) + use<> {
        let phase = self.phase.clone();
        move |progress| phase.set(progress.phase)
    }

    fn screen(&self) -> Screen {
        let state = &self.state;
        let control = |class: &str, text: &str| Widget {
            class: format!("android.widget.{class}"),
            text: text.into(),
            clickable: true,
            ..Widget::default()
        };
        let buttons = |texts: &[&str]| texts.iter().map(|it| control("Button", it)).collect();
        let (surface, activity, mut controls): (_, _, Vec<Widget>) = match state.page {
            _ if state.in_background => return Screen::default(),
            Page::Closed => return Screen::default(),
            Page::Welcome => (Surface::Dialog, "Recipes", buttons(&["Got it"])),
            Page::List => (Surface::Activity, "Recipes", buttons(&["Converter"])),
            Page::Menu => (
                Surface::Popup,
                "Recipes",
                buttons(&["New recipe", "Settings"]),
            ),
            Page::Context => (Surface::Popup, "Recipes", buttons(&["Delete", "Share"])),
            Page::Editor => (Surface::Activity, "Editor", buttons(&["Save"])),
            Page::Settings => (Surface::Activity, "Settings", Vec::new()),
            Page::SettingsEnd => (Surface::Activity, "Settings", buttons(&["Licences"])),
            Page::Converter => {
                let keys = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "×", "!", "%"];
                (Surface::Activity, "Converter", buttons(&keys))
            }
        };
        match state.page {
            Page::List => controls.extend(state.recipes.iter().take(8).map(|name| Widget {
                long_clickable: true,
                ..control("TextView", name)
            })),
            Page::Editor => controls.extend(
                [("Name", InputKind::Text), ("Servings", InputKind::Number)]
                    .iter()
                    .zip(0..)
                    .map(|(&(hint, kind), at)| Widget {
                        hint: hint.into(),
                        input: Some(kind),
                        focused: state.focus == Some(at),
                        ..control("EditText", &state.fields[at])
                    }),
            ),
            Page::Settings => controls.push(Widget {
                checkable: true,
                checked: state.sounds,
                ..control("CheckBox", "Play sounds")
            }),
            _ => {}
        }
        lay_out(surface, activity, controls, state.orientation)
    }

    /// Gives the bug that the action sets off, if it can set one off.
    fn react(&mut self, action: &Action) -> Vec<Bug> {
        let screen = self.screen();
        let at_point = |at| {
            screen
                .widgets
                .iter()
                .rfind(|it| it.clickable && it.bounds.contains(at))
        };
        let state = &mut self.state;
        match (action, &state.page) {
            (Action::Launch, Page::Closed) => {
                state.in_background = false;
                state.page = if state.welcomed {
                    Page::List
                } else {
                    Page::Welcome
                };
                return vec![Bug::AtLaunch];
            }
            (Action::Launch, _) => state.in_background = false,
            (Action::Stop | Action::Kill, _) => state.page = Page::Closed,
            (&Action::Rotate { to }, page) => {
                state.orientation = to;
                return Vec::from_iter((*page == Page::Editor).then_some(Bug::RotateInEditor));
            }
            _ if !screen.surface.is_app() => {}
            (Action::Press { key: Key::Home }, _) => state.in_background = true,
            (Action::Press { key: Key::Menu }, Page::List) => state.page = Page::Menu,
            (Action::Press { key: Key::Back }, Page::List) => state.page = Page::Closed,
            (Action::Press { key: Key::Back }, _) => {
                state.page = Page::List;
                let in_settings = screen.activity.contains("Settings");
                return Vec::from_iter(in_settings.then_some(Bug::BackFromSettings));
            }
            (Action::Swipe { from, to, .. }, Page::Settings) if to.y < from.y => {
                state.page = Page::SettingsEnd;
            }
            (Action::Type { text }, Page::Editor) => {
                state
                    .focus
                    .into_iter()
                    .for_each(|at| state.fields[at] += text);
            }
            (Action::Erase { .. }, Page::Editor) => {
                state
                    .focus
                    .into_iter()
                    .for_each(|at| state.fields[at].clear());
            }
            (&Action::LongPress { at }, _) if at_point(at).is_some_and(|it| it.long_clickable) => {
                state.page = Page::Context;
            }
            (&Action::Tap { at }, _) => return at_point(at).map_or(Vec::new(), |it| state.tap(it)),
            _ => {}
        }
        Vec::new()
    }
}

impl State {
    fn tap(&mut self, widget: &Widget) -> Vec<Bug> {
        let mut bugs = Vec::new();
        match (&self.page, widget.text.as_str()) {
            _ if widget.input.is_some() => self.focus = Some(usize::from(widget.hint != "Name")),
            (Page::Welcome, _) => (self.page, self.welcomed) = (Page::List, true),
            (Page::List, "Converter") => self.page = Page::Converter,
            (Page::List, _) => bugs.extend(self.sounds.then_some(Bug::SoundsThenOpen)),
            (Page::Menu, "Settings") => {
                (self.page, bugs) = (Page::Settings, vec![Bug::GapInSettings])
            }
            (Page::Menu, _) => {
                (self.page, self.fields, self.focus) = (Page::Editor, Default::default(), None);
            }
            (Page::Context, "Share") => (self.page, bugs) = (Page::List, vec![Bug::ShareRecipe]),
            (Page::Context, _) => (self.page, _) = (Page::List, self.recipes.pop()),
            (Page::Editor, _) if !self.fields[0].is_empty() => {
                bugs.extend(self.fields[1].is_empty().then_some(Bug::BlankServings));
                self.recipes.push(self.fields[0].clone());
                self.page = Page::List;
            }
            (Page::Settings, _) => self.sounds ^= true,
            (Page::SettingsEnd, _) => bugs = vec![Bug::Licences, Bug::FlakyLicences],
            (Page::Converter, key) => {
                bugs.extend((self.last_key == "!" && key == "%").then_some(Bug::Keypad));
                self.last_key = key.into();
            }
            _ => {}
        }
        bugs
    }
}

fn lay_out(
    surface: Surface,
    activity: &str,
    controls: Vec<Widget>,
    orientation: Orientation,
) -> Screen {
    let rows = |first: i32, last: i32| Bounds {
        left: 0,
        top: first * ROW_HEIGHT,
        right: 600,
        bottom: last * ROW_HEIGHT,
    };
    let title = Widget {
        text: activity.into(),
        bounds: rows(0, 1),
        ..Widget::default()
    };
    let list = Widget {
        class: "android.widget.ListView".into(),
        scrollable: activity == "Settings",
        bounds: rows(2, 16),
        ..Widget::default()
    };
    let placed = controls.into_iter().zip(3..).map(|(control, row)| Widget {
        parent: Some(1),
        bounds: rows(row, row + 1),
        ..control
    });
    Screen {
        surface,
        activity: format!("org.example.{activity}Activity"),
        display: rows(0, 16),
        orientation,
        widgets: [title, list].into_iter().chain(placed).collect(),
        ..Screen::default()
    }
}

pub fn trace_of(bug: Bug) -> StackTrace {
    let frame = Frame {
        class: format!("org.example.{bug:?}"),
        method: "run".into(),
        ..Frame::default()
    };
    let cause = Cause {
        exception: "java.lang.IllegalStateException".into(),
        message: None,
        frames: vec![frame],
    };
    StackTrace {
        causes: vec![cause],
    }
}

impl Device for Fake {
    fn install(&mut self, _: &Profile) -> Result<(), DeviceError> {
        self.state = State::default();
        self.installs += 1;
        Ok(())
    }

    fn perform(&mut self, action: &Action, _: Pace) -> Result<Observation, DeviceError> {
        self.actions += 1;
        // A phase begins with a launch, and is told only after it.
        let is_searching = self.phase.get() == Phase::Searching && *action != Action::Launch;
        if is_searching && self.actions > SEARCHING_ACTIONS {
            return Err(DeviceError::OutOfTime);
        }
        let is_dormant = |bug: &Bug| *bug == Bug::FlakyLicences && !self.installs.is_multiple_of(3);
        let awake: Vec<Bug> = self
            .bugs
            .iter()
            .copied()
            .filter(|bug| !is_dormant(bug))
            .collect();
        let mut observation = Observation::default();
        match self
            .react(action)
            .into_iter()
            .find(|bug| awake.contains(bug))
        {
            None => observation.screen = self.screen(),
            Some(Bug::GapInSettings) => observation.gaps.push(Gap {
                kind: GapKind::System,
                what: "no telephony service".into(),
                fatal: true,
                trace: None,
            }),
            Some(bug) => {
                let (kind, trace) = (FailureKind::Crash, trace_of(bug));
                observation.failure = Some(Failure { kind, trace });
            }
        }
        Ok(observation)
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError> {
        Ok(self.screen().activity.into_bytes())
    }

    fn set_deadline(&mut self, _: Option<Instant>) {}

    fn description(&self) -> Description {
        Description {
            name: "fake".into(),
            is_real: false,
            android_versions: vec![24, 30, 35],
            action_cost: Duration::ZERO,
            install_cost: Duration::ZERO,
        }
    }
}
