//! What is kept of finished work. A change to these types needs a new [`crate::state::FORMAT`].

use std::collections::HashMap;
use std::time::Duration;

use reenact_flow::{FailureSummary, Outcome, Replay};
use reenact_page::words;
use reenact_search::{Recurrence, Reproduction, SavedFlow, Verdict};
use serde::{Deserialize, Serialize};

pub(crate) const PAGE: &str = "report.html";
pub(crate) const RESULT: &str = "result.json";

/// Names and contents.
pub type Files = Vec<(String, Vec<u8>)>;

/// All finished work, by its keys.
#[derive(Default)]
pub(crate) struct Done {
    pub searches: HashMap<String, Searched>,
    pub replays: HashMap<String, Replayed>,
}

/// One search for one text on one configuration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Searched {
    pub(crate) verdict: Verdict,
    pub(crate) reason: String,
    pub(crate) budget: Duration,
    pub(crate) seconds: f64,
    /// That of the verdict.
    pub(crate) failure: Option<Found>,
    pub(crate) by_catch: Vec<Found>,
}

/// A confirmed failure and its flow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Found {
    pub signature: String,
    pub failure: FailureSummary,
    /// The name of the flow's file.
    pub file: String,
    pub yaml: String,
    pub actions: Vec<String>,
    pub is_flaky: bool,
    /// It may have actions that are not needed.
    #[serde(default)]
    pub is_rough: bool,
    /// Its last action is an assertion, which is how a flow shows a bug that the app lives through.
    pub asserts: bool,
}

impl Searched {
    /// Names the flows of `found`, and then asks for its page.
    pub fn new(
        mut found: Reproduction,
        budget: Duration,
        page: impl FnOnce(&Reproduction) -> String,
    ) -> serde_json::Result<(Self, Files)> {
        let mut files = Files::new();
        let mut name = |saved: &mut SavedFlow, file: String| {
            saved.path = Some(file.clone().into());
            files.push((file, saved.flow.to_yaml().into()));
        };
        (found.flow.iter_mut()).for_each(|it| name(it, "flow.yaml".into()));
        (found.furthest.iter_mut()).for_each(|it| name(it, "furthest.yaml".into()));
        for (finding, number) in found.by_catch.iter_mut().zip(1..) {
            name(&mut finding.flow, format!("other-failure-{number}.yaml"));
        }
        files.push((PAGE.into(), page(&found).into()));
        files.push((RESULT.into(), serde_json::to_vec_pretty(&found)?));
        let recurrence = found.recurrence.unwrap_or_default();
        let failure = found.failure.zip(found.flow);
        let by_catch = found.by_catch.into_iter();
        let searched = Self {
            verdict: found.verdict,
            reason: found.reason,
            budget,
            seconds: found.stats.seconds,
            failure: failure.map(|(failure, flow)| Found::new(failure, flow, recurrence)),
            by_catch: Vec::from_iter(by_catch.map(|it| Found {
                is_rough: !it.minimal,
                ..Found::new(it.failure, it.flow, it.recurrence)
            })),
        };
        Ok((searched, files))
    }

    /// No other configuration or budget could say more.
    pub(crate) fn is_final(&self) -> bool {
        self.verdict == Verdict::Reproduced
    }
}

impl Found {
    fn new(failure: FailureSummary, saved: SavedFlow, recurrence: Recurrence) -> Self {
        let signature = saved.flow.expected_failure.clone();
        Self {
            signature: signature.unwrap_or_else(|| words::headline(&failure)),
            failure,
            file: saved.path.unwrap_or_default().display().to_string(),
            yaml: saved.flow.to_yaml(),
            actions: saved.flow.actions().map(ToString::to_string).collect(),
            is_rough: false,
            is_flaky: recurrence.failures < recurrence.replays,
            asserts: saved.flow.health_check().is_some(),
        }
    }
}

/// One failure's flow on one configuration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Replayed {
    pub outcome: Presence,
    pub reason: String,
}

/// Whether a configuration has a failure. The most telling comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Affected,
    NotAffected,
    OtherFailure,
    CannotTell,
}

impl Presence {
    pub fn words(outcome: Option<Self>) -> String {
        outcome.map_or("not replayed".into(), |it| {
            words::of_json(it).replace('_', " ")
        })
    }
}

impl Replayed {
    pub fn new(replay: Replay, found: &Found) -> Self {
        let may_miss = found.is_flaky || found.failure.kind.is_check() && !found.asserts;
        let (outcome, reason) = match (replay.outcome, &replay.failure) {
            _ if replay.expected == Some(true) => (Presence::Affected, replay.reason),
            (_, Some(other)) => (Presence::OtherFailure, words::headline(other)),
            (Outcome::Failed, None) if found.asserts => (Presence::Affected, replay.reason),
            (Outcome::Passed, None) if may_miss => (
                Presence::CannotTell,
                "The flow ran to its end, but it may do so with the bug too.".into(),
            ),
            (Outcome::Passed, None) => (Presence::NotAffected, replay.reason),
            _ => (Presence::CannotTell, replay.reason),
        };
        Self { outcome, reason }
    }
}
