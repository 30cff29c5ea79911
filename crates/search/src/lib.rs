//! The search.

mod options;
mod result;

use reenact_apk::{Apk, Manifest};
use reenact_device::Device;
use reenact_language::Similarity;
use reenact_report::BugReport;

pub use options::{Options, Phase, Progress, SearchError, Strategy};
pub use result::{
    Exploration, Finding, Recurrence, Reproduction, SCHEMA, SavedFlow, Stats, StepResult, Verdict,
};

/// The report's API level if it is available, else the one nearest to the app's target.
pub fn choose_android(reported: Option<u32>, app: &Manifest, available: &[u32]) -> Option<u32> {
    let usable = || available.iter().copied().filter(|&api| api >= app.min_sdk);
    (usable().find(|&api| Some(api) == reported))
        .or_else(|| usable().min_by_key(|api| api.abs_diff(app.target_sdk)))
}

pub fn reproduce(
    _device: &mut dyn Device,
    _apk: &Apk,
    _report: &BugReport,
    _similarity: &Similarity,
    _options: &Options,
    _progress: &mut dyn FnMut(Progress),
) -> Result<Reproduction, SearchError> {
    Err(SearchError::NoAndroid)
}

pub fn explore(
    _device: &mut dyn Device,
    _apk: &Apk,
    _actions: usize,
    _options: &Options,
    _progress: &mut dyn FnMut(Progress),
) -> Result<Exploration, SearchError> {
    Err(SearchError::NoAndroid)
}
