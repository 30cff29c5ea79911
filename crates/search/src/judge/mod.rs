//! Whether a failure is the one that a report tells of. When in doubt, it is not.

mod explanation;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// It does not follow the steps, but agrees with the words in so many things.
    Plausible(usize),
    /// It fits, though a failure that fits better may exist.
    Likely,
    Sure,
}

/// Whether any crash or hang could be what the report is about.
pub fn admits_failure(report: &BugReport) -> bool {
    let only_steps = !report.other_symptom && !report.steps.is_empty();
    report.claims_crash || report.failure_kind.is_some() || only_steps
}

/// The judgement on a minimal walk.
pub fn judge(reading: &Reading, failure: &Failure, walk: &Walk) -> Fit {
    weigh(reading, failure, || Story::new(reading, walk).fit())
}

/// Whether a walk might fit once it is minimal, so that minimising it now is worth the time.
pub fn is_promising(reading: &Reading, failure: &Failure, walk: &Walk) -> bool {
    let by_ending = || match Story::new(reading, walk).ends_as_told() {
        true => Fit::Likely,
        false => Fit::No,
    };
    weigh(reading, failure, by_ending) > Fit::No
}

/// Whether an untold refusal is all that sets a walk apart from the reporter's one step.
pub fn hinges_on_untold_refusal(reading: &Reading, walk: &Walk) -> bool {
    reading.report.trace.is_none() && Story::new(reading, walk).hinges_on_untold_refusal()
}

/// Whether a walk does the report's steps, but not on the screen where the report begins them.
pub fn starts_elsewhere(reading: &Reading, walk: &Walk) -> bool {
    reading.report.trace.is_none() && Story::new(reading, walk).starts_elsewhere()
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
                (Some(false), _) if report.trace.is_none() => Fit::No,
                (Some(true), Fit::Likely) => Fit::Sure,
                (_, fit) => fit,
            }
        }
    }
}
