use std::time::Duration;

use reenact_device::{DeviceError, Network};
use reenact_flow::Flow;
use reenact_report::Mapping;
use serde::Serialize;

use crate::{Adviser, Memory};

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// For all of it: searching, minimising and confirming.
    pub budget: Duration,
    /// The search ends after so many actions. Minimising and confirming still have the budget.
    pub most_actions: Option<usize>,
    pub seed: u64,
    pub strategy: Strategy,
    /// The one API level to use. With `None` the search chooses, and may try others.
    pub android: Option<u32>,
    /// The one network to use. With `None` it is off or slow, never the host's.
    pub network: Option<Network>,
    /// Runs after every fresh install, and becomes the start of every flow.
    pub setup: Option<&'a Flow>,
    /// Retraces the device's stack traces.
    pub mapping: Option<&'a Mapping>,
    /// The app's other reviews, which tell [`Strategy::Reprev`] the words that are its own.
    pub reviews: &'a [String],
    /// The model that [`Strategy::Adbgpt`] needs.
    pub adviser: Option<&'a Adviser<'a>>,
    pub ablation: Option<Ablation>,
    /// What earlier searches have learnt of this app. This one adds to it.
    pub memory: Option<&'a Memory>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            budget: Duration::from_secs(120),
            most_actions: None,
            seed: 0,
            strategy: Strategy::default(),
            android: None,
            network: None,
            setup: None,
            mapping: None,
            reviews: &[],
            adviser: None,
            ablation: None,
            memory: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// Follows the report.
    #[default]
    Guided,
    /// Ignores the report until a failure is to be judged.
    Random,
    /// RepRev: depth first, in the order that the report's words suggest.
    Reprev,
    /// AdbGPT: a language model reads the report and the screens.
    Adbgpt,
}

/// The part that a paper's method goes without, as in the paper's own evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ablation {
    OneStep,
    ReviewProcessing,
    FewShot,
    ChainOfThought,
}

/// Where the work stands. It is told after every action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub phase: Phase,
    pub actions: usize,
    pub resets: usize,
    /// The last action, as a sentence.
    pub action: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Searching,
    Minimising,
    Confirming,
}

#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Device(#[from] DeviceError),
    #[error("the setup flow did not run to its end: {0}")]
    Setup(String),
    #[error("the device has no Android version that can run this app")]
    NoAndroid,
}
