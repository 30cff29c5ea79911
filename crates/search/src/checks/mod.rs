//! Whether the screens of a walk show a symptom that is no crash. When in doubt, they do not.

mod entries;
mod lost;
mod scene;
mod texts;
mod widgets;

use reenact_device::FailureKind;
use reenact_flow::{Command, Condition};
use reenact_report::Check;

use crate::reading::Reading;
use crate::walker::Walk;
pub use scene::Scene;

/// A check that holds.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub kind: FailureKind,
    /// One sentence for a person.
    pub message: String,
    /// The stride before and after which the screen is the evidence.
    pub at: usize,
    /// What would be true of a healthy app, where a flow can state it.
    pub healthy: Option<Condition>,
    /// It is a toast, which a patient assertion would outwait.
    pub is_fleeting: bool,
    /// An absence may be our own doing. So if there are any of these, one must turn out healthy.
    pub controls: Vec<Control>,
}

/// Another way than the report's, and what would show at its end if the check can fail at all.
#[derive(Clone, Debug)]
pub struct Control {
    pub commands: Vec<Command>,
    pub healthy: Condition,
}

/// The first of the report's checks that holds at the end of a walk through its steps.
pub fn sight(reading: &Reading, walk: &Walk) -> Option<Sighting> {
    let scene = Scene::new(reading, walk)?;
    reading.report.checks.iter().find_map(|check| match check {
        Check::Expected { text, visible } => scene.against_expectation(text, *visible),
        _ if !scene.is_faithful() => None,
        Check::Lost { state } => scene.lost(*state),
        Check::Shown { text } => scene.shown(text),
        Check::Announced { sentence } => scene.announced(sentence),
        Check::Missing { text } => scene.missing(text),
        Check::EntryMissing => scene.entry_missing(),
        Check::Duplicated => scene.duplicated(),
        Check::Unchanged => scene.unchanged(),
        Check::Empty => scene.empty(),
        Check::NoResults => scene.no_results(),
        Check::NoKeyboard => scene.no_keyboard(),
        Check::NoEffect => scene.no_effect(),
        Check::Refused => scene.refused(),
        Check::CutOff { sentence, at } => scene.cut_off(sentence, at.as_deref()),
    })
}

/// A phone tells of neither toasts nor requests, so there an absence proves nothing.
pub fn needs_only_widgets(check: &Check) -> bool {
    use Check::*;
    !matches!(
        check,
        Missing { .. } | EntryMissing | Empty | NoResults | NoEffect
    )
}
