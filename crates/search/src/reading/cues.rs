//! What a report's trace and words say of the kind of action behind the failure.

use reenact_language::{data_lines, stem, terms};
use reenact_report::{BugReport, Direction, PreconditionKind, Verb};

use crate::moves::class_words;

/// The frames of the app nearest to the failure name what it was doing.
const NAMING_FRAMES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    LongPress,
    Menu,
    Toggle,
    Row,
    Back,
    Typing,
    Swipe,
    Drag,
    Leaving,
    Rotation,
    Haste,
    DarkMode,
    Notification,
    Link,
}

const NAMES: [(&str, Cue); 14] = [
    ("long_press", Cue::LongPress),
    ("menu", Cue::Menu),
    ("toggle", Cue::Toggle),
    ("row", Cue::Row),
    ("back", Cue::Back),
    ("typing", Cue::Typing),
    ("swipe", Cue::Swipe),
    ("drag", Cue::Drag),
    ("leaving", Cue::Leaving),
    ("rotation", Cue::Rotation),
    ("haste", Cue::Haste),
    ("dark_mode", Cue::DarkMode),
    ("notification", Cue::Notification),
    ("link", Cue::Link),
];

#[derive(Default)]
pub struct Cues {
    cues: Vec<Cue>,
    /// The app's classes and methods in the trace, and its message.
    pub(super) names: String,
    /// The outer classes of the app's frames.
    classes: Vec<String>,
}

impl Cues {
    pub fn of(report: &BugReport) -> Self {
        let frames = || report.trace.iter().flat_map(|trace| trace.frames());
        let in_trace = |method: &str| frames().any(|frame| frame.method == method);
        let said = terms(&report.text);
        let in_words = |word: &str| said.contains(&stem(word));
        let mut cues = listed(include_str!("../../data/trace-hints.txt"), in_trace);
        cues.extend(listed(include_str!("../../data/event-words.txt"), in_words));
        for step in report.steps.iter().chain(&report.hints) {
            cues.extend(step.hasty.then_some(Cue::Haste));
            cues.extend(match (step.action, step.direction) {
                (Verb::LongPress, _) => Some(Cue::LongPress),
                (Verb::Swipe, _) => Some(Cue::Swipe),
                (Verb::Back, _) => Some(Cue::Back),
                (Verb::Home | Verb::Stop, _) => Some(Cue::Leaving),
                (Verb::Rotate, _) | (_, Some(Direction::Landscape)) => Some(Cue::Rotation),
                (Verb::Notifications, _) => Some(Cue::Notification),
                _ => None,
            });
        }
        let relaunches = report.steps.iter().skip(1);
        cues.extend(
            relaunches
                .filter(|it| it.action == Verb::Launch)
                .map(|_| Cue::Leaving),
        );
        cues.extend(report.preconditions.iter().filter_map(|it| match it.kind {
            PreconditionKind::DarkMode => Some(Cue::DarkMode),
            PreconditionKind::Landscape => Some(Cue::Rotation),
            _ => None,
        }));

        let own = || frames().filter(|frame| frame.is_app());
        let mut names = String::new();
        for frame in own().take(NAMING_FRAMES) {
            let inner = frame.class.split_once('$').map_or("", |(_, inner)| inner);
            let method = (!frame.method.starts_with("on")).then_some(&*frame.method);
            let class = class_words(&frame.class);
            names += &format!("{class} {inner} {}\n", method.unwrap_or_default());
        }
        let root = report.trace.as_ref().and_then(|trace| trace.root());
        let message = root.filter(|root| !root.exception.ends_with("NullPointerException"));
        names.extend(message.and_then(|root| root.message.as_deref()));
        let outer = |class: &str| class.split('$').next().unwrap_or_default().to_string();
        Self {
            cues,
            names,
            classes: own().map(|frame| outer(&frame.class)).collect(),
        }
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.cues.contains(&cue)
    }

    pub fn names_activity(&self, activity: &str) -> bool {
        self.classes.iter().any(|class| class == activity)
    }
}

/// The cues of a data file for which some word passes the test.
fn listed(file: &str, test: impl Fn(&str) -> bool) -> Vec<Cue> {
    let cues = data_lines(file).filter_map(|line| {
        let mut words = line.split_whitespace();
        let name = words.next()?;
        let &(_, cue) = NAMES
            .iter()
            .find(|(known, _)| *known == name)
            .expect("the file names only cues");
        words.any(&test).then_some(cue)
    });
    cues.collect()
}
