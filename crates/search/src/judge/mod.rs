//! Whether a failure is the one that a report tells of. When in doubt, it is not.

mod agreement;
mod objections;
mod story;
mod trace;
mod words;

use reenact_device::{Failure, FailureKind};
use reenact_report::BugReport;

use crate::reading::Reading;
use crate::walker::Walk;
use story::Story;
use trace::TraceFit;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Fit {
    No,
    /// It does not follow the steps, but agrees so far with the words.
    Plausible(f32),
    /// It fits, though a failure that fits better may exist.
    Likely,
    Sure,
}

impl Fit {
    /// Whether it follows the report, unlike a guess from its words.
    pub fn is_firm(self) -> bool {
        self >= Self::Likely
    }

    fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

/// Whether any crash or hang could be what the report is about.
pub fn admits_failure(report: &BugReport) -> bool {
    let only_steps = !report.other_symptom && !report.steps.is_empty();
    report.claims_crash || report.failure_kind.is_some() || only_steps
}

/// What the whole search knows of a failure, beyond its flow.
#[derive(Clone, Copy, Default)]
pub struct Doubts {
    /// The flow is long and not minimal, so it could hold any steps by chance.
    pub is_long: bool,
    /// Some walk did every step just where the report does.
    pub has_direct_way: bool,
    /// The app has lived through the flow's last action at another time.
    pub was_survived: bool,
    /// It has never been met with the values that the report gives.
    pub lacks_values: bool,
}

/// The judgement on a minimal walk.
pub fn judge(reading: &Reading, failure: &Failure, walk: &Walk, doubts: Doubts) -> Fit {
    weigh(reading, failure, || {
        Story::new(reading, walk).fit(failure, doubts)
    })
}

/// How well a flow agrees with the report's words, for putting the likeliest of the misfits first.
pub fn agreement(reading: &Reading, failure: &Failure, walk: &Walk) -> f32 {
    Story::new(reading, walk).agreement(failure)
}

/// Whether the report's own trace shows that this is its failure.
pub fn has_reported_trace(report: &BugReport, failure: &Failure) -> bool {
    let fit = (report.trace.as_ref()).map(|told| trace::compare(told, &failure.trace));
    matches!(fit, Some(TraceFit::Same | TraceFit::PassesThrough))
}

/// Whether a walk might fit once it is minimal, so that minimising it now is worth the time.
pub fn is_promising(reading: &Reading, failure: &Failure, walk: &Walk) -> bool {
    let by_ending = || match Story::new(reading, walk).ends_as_told() {
        true => Fit::Likely,
        false => Fit::No,
    };
    weigh(reading, failure, by_ending) > Fit::No
}

/// Whether a walk does the report's steps, but not on the screen where the report begins them.
pub fn starts_elsewhere(reading: &Reading, walk: &Walk) -> bool {
    Story::new(reading, walk).starts_elsewhere()
}

fn weigh(reading: &Reading, failure: &Failure, by_words: impl Fn() -> Fit) -> Fit {
    let report = reading.report;
    let hangs = |kind| kind == FailureKind::Anr;
    let is_other_kind = (report.failure_kind).is_some_and(|it| hangs(it) != hangs(failure.kind));
    if !admits_failure(report) || is_other_kind {
        return Fit::No;
    }
    match report
        .trace
        .as_ref()
        .map(|told| trace::compare(told, &failure.trace))
    {
        Some(TraceFit::Same) => Fit::Sure,
        Some(TraceFit::PassesThrough) => Fit::Likely,
        Some(TraceFit::Different) => Fit::No,
        Some(TraceFit::Compatible) | None => {
            match (trace::is_named(&report.text, &failure.trace), by_words()) {
                (Some(false), _) => Fit::No,
                (Some(true), Fit::Likely) => Fit::Sure,
                (_, fit) => fit,
            }
        }
    }
}
