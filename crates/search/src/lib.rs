//! Finds the actions that make an app fail, and says whether that is the failure reported.
//!
//! [`reproduce`] walks through the app again and again, each time from a fresh install. A
//! [`Strategy`] chooses the moves. A failure is then minimised, judged against the report and
//! confirmed, which gives a [`Reproduction`] with its [`Verdict`]. [`explore`] does the same with
//! no report. With `REENACT_TRACE` set, both tell their decisions on standard error.

mod adbgpt;
mod catch;
mod checks;
mod coverage;
mod docket;
mod ending;
mod explore;
mod graph;
mod guided;
mod hunt;
mod judge;
mod lists;
mod map;
mod memory;
mod minimise;
mod miss;
mod moves;
mod options;
mod phones;
mod random;
mod reading;
mod reprev;
mod reproduce;
mod result;
#[cfg(test)]
mod tests;
mod values;
mod verdict;
mod walker;
mod weights;

use std::sync::LazyLock;
use std::time::Instant;

use reenact_apk::{Apk, Limitation, Manifest, Place, Strings};
use reenact_device::Device;
use reenact_language::Similarity;
use reenact_report::{BugReport, Check};

pub use adbgpt::{AdviceError, Adviser};
pub use map::{ScreenMap, SeenScreen};
pub use memory::Memory;
pub use options::{Ablation, Options, Phase, Progress, SearchError, Strategy};
pub use phones::choose_android;
pub use result::{
    ActionResult, Exploration, Finding, Recurrence, Reproduction, SCHEMA, SavedFlow, Stats,
    StepResult, Verdict,
};

/// Searches for the reported failure until it is found or the budget is spent.
pub fn reproduce(
    device: &mut dyn Device,
    apk: &Apk,
    report: &BugReport,
    similarity: &Similarity,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Reproduction, SearchError> {
    let (mut app, mut report) = (App::of(apk), report.clone());
    report.checks.extend(proposed_check(&report, options));
    if device.description().is_real {
        app.limitations = &[];
        report.checks.retain(checks::needs_only_widgets);
    }
    let report = &report;
    let mut found = reproduce::reproduce(device, &app, report, similarity, options, progress)?;
    match (options.strategy, options.adviser) {
        (Strategy::Reprev, _) => reprev::qualify(&mut found, report),
        (Strategy::Adbgpt, Some(adviser)) => adbgpt::qualify(&mut found, adviser),
        _ => {}
    }
    Ok(found)
}

/// Where a symptom's words gave no check, a language model may read one from them.
fn proposed_check(report: &BugReport, options: &Options) -> Option<Check> {
    let is_wanted = report.checks.is_empty() && !judge::admits_failure(report);
    let adviser = options
        .adviser
        .filter(|_| is_wanted && options.strategy == Strategy::Guided)?;
    adviser.propose_check(report, Instant::now() + options.budget / 4)
}

/// Searches for any failure, for so many actions or until the budget is spent.
pub fn explore(
    device: &mut dyn Device,
    apk: &Apk,
    actions: usize,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Exploration, SearchError> {
    explore::explore(device, &App::of(apk), actions, options, progress)
}

/// What the search uses of an APK.
struct App<'a> {
    manifest: &'a Manifest,
    places: &'a [Place],
    strings: Option<&'a Strings>,
    limitations: &'a [Limitation],
}

impl<'a> App<'a> {
    fn of(apk: &'a Apk) -> Self {
        Self {
            manifest: apk.manifest(),
            places: apk.places(),
            strings: Some(apk.strings()),
            limitations: apk.limitations(),
        }
    }
}

static IS_TRACING: LazyLock<bool> = LazyLock::new(|| std::env::var_os("REENACT_TRACE").is_some());

macro_rules! trace {
    ($($argument:tt)*) => {
        if *$crate::IS_TRACING {
            eprintln!($($argument)*);
        }
    };
}
use trace;
