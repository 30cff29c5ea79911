//! What a search comes to. These types are the JSON that the commands print.

use std::path::PathBuf;

use reenact_device::{Gap, Profile};
use reenact_flow::{FailureSummary, Flow};
use reenact_report::Verb;
use serde::{Deserialize, Serialize, Serializer};

use crate::ScreenMap;

pub const SCHEMA: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The failure fits the report, and the minimal flow showed it again on clean installs.
    Reproduced,
    /// The way leads through something that this device cannot run.
    Inconclusive,
    /// Not a crash report, and every step was performed.
    StepsCompleted,
    /// Only a confirmed failure that does not fit was found.
    DifferentFailure,
    NotReproduced,
}

/// The answer to a report.
#[derive(Clone, Debug, Serialize)]
pub struct Reproduction {
    pub schema: u32,
    pub verdict: Verdict,
    /// One sentence for a person.
    pub reason: String,
    pub failure: Option<FailureSummary>,
    pub flow: Option<SavedFlow>,
    pub flow_actions: Option<usize>,
    /// How the flow fared on clean installs.
    pub recurrence: Option<Recurrence>,
    /// The phone of the flow, or else the first one tried.
    pub profile: Profile,
    pub steps: Vec<StepResult>,
    /// One for each of the actions of `flow`, or else of `furthest`.
    pub actions: Vec<ActionResult>,
    /// The index in `actions` of the one before and after which the screen is the evidence, where
    /// there is no stack trace.
    pub before: Option<usize>,
    /// For a miss: the way to the last step that was performed.
    pub furthest: Option<SavedFlow>,
    /// The index in `map` of the screen at which `furthest` ends.
    #[serde(skip)]
    pub furthest_screen: Option<usize>,
    #[serde(skip)]
    pub map: ScreenMap,
    /// For a miss: what to ask the reporter.
    pub questions: Vec<String>,
    /// Confirmed failures that do not fit the report, apart from `failure`.
    pub by_catch: Vec<Finding>,
    pub gaps: Vec<Gap>,
    pub stats: Stats,
}

/// The answer to an app with no report.
#[derive(Clone, Debug, Serialize)]
pub struct Exploration {
    pub schema: u32,
    /// The app's own screen came up, with a widget to act on, and no crash.
    pub launched: bool,
    pub failures: Vec<Finding>,
    pub gaps: Vec<Gap>,
    /// Some walk ended on a fatal gap.
    pub ended_on_gap: bool,
    pub profile: Profile,
    pub stats: Stats,
}

/// A failure and its flow. It is confirmed, unless the device was lost before a replay.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub failure: FailureSummary,
    pub flow: SavedFlow,
    pub flow_actions: usize,
    /// False if the minimiser was cut short, so that an action may yet be removable.
    pub minimal: bool,
    pub recurrence: Recurrence,
}

/// A flow, which JSON shows as its path. Whoever saves it sets the path.
#[derive(Clone, Debug)]
pub struct SavedFlow {
    pub flow: Flow,
    pub path: Option<PathBuf>,
    /// The screen before the flow's last action, as a PNG file.
    pub screenshot: Option<Vec<u8>>,
}

impl Serialize for SavedFlow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let path = self.path.as_ref().map(|path| path.to_string_lossy());
        path.serialize(serializer)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recurrence {
    /// Replays on a clean install.
    pub replays: u32,
    /// Those that showed the failure. Fewer than all means that it is flaky.
    pub failures: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StepResult {
    pub text: String,
    pub action: Verb,
    pub target: Option<String>,
    pub value: Option<String>,
    pub matched: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ActionResult {
    pub text: String,
    /// The index of the step that it performs. `None` for an action that was inferred.
    pub step: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Stats {
    pub seconds: f64,
    pub actions: usize,
    pub resets: usize,
    /// The actions up to the failure's first showing, without minimising and confirming it.
    pub actions_to_failure: Option<usize>,
    pub screens: usize,
    pub median_action_ms: Option<f64>,
    pub median_reset_ms: Option<f64>,
}
