//! From what the search found to the verdict, with its reason.

use reenact_device::{FailureKind, GapKind, Profile};
use reenact_flow::FailureSummary;

use crate::checks::Sighting;
use crate::docket::{Answer, Docket};
use crate::ending::StepsWalk;
use crate::judge::has_reported_trace;
use crate::reading::{Reading, deeds};
use crate::walker::Walker;
use crate::{ActionResult, App, Reproduction, SCHEMA, StepResult, Verdict};

pub struct Evidence<'a, 'w> {
    pub reading: &'a Reading<'a>,
    pub app: &'a App<'a>,
    pub walker: &'a Walker<'w>,
    pub first_phone: Profile,
    pub docket: Docket<'a>,
    pub steps_walk: Option<StepsWalk>,
}

impl Evidence<'_, '_> {
    pub fn verdict(mut self) -> Reproduction {
        let (verdict, reason) = self.decide();
        let matched = match &self.docket.answer {
            Some(answer) => self.reading.align(&deeds(&answer.catch.walk)).matched,
            None => self.docket.coverage.matched(),
        };
        let questions = match verdict {
            Verdict::NotReproduced | Verdict::DifferentFailure if !self.was_rushed() => {
                self.questions()
            }
            _ => Vec::new(),
        };
        let shown = match verdict {
            Verdict::DifferentFailure => Some(self.docket.by_catch.remove(0)),
            _ => self.docket.answer.take().map(|it| it.catch),
        };
        let finding = shown.as_ref().map(|catch| catch.finding(self.walker));
        let steps_walk = self
            .steps_walk
            .filter(|_| matches!(verdict, Verdict::StepsCompleted | Verdict::Reproduced));
        let sighted = steps_walk
            .as_ref()
            .and_then(|it| Some((it.sighting.as_ref()?, it.recurrence)));
        let walk = (shown.as_ref().map(|it| &it.walk)).or(steps_walk.as_ref().map(|it| &it.walk));
        let steps_flow = steps_walk.as_ref().map(|it| it.flow(self.walker));
        let steps = self.reading.report.steps.iter().zip(matched);
        let steps = steps.map(|(step, matched)| StepResult {
            text: step.text.clone(),
            action: step.action,
            target: step.target.clone(),
            value: step.value.clone(),
            matched,
        });
        let furthest = self.docket.coverage.furthest().filter(|_| walk.is_none());
        let actions = walk.or(furthest).map(|walk| {
            let setup = self.walker.setup().map(|it| (it, None));
            let own = walk.commands().into_iter().zip(self.reading.origins(walk));
            let all = setup.into_iter().chain(own);
            Vec::from_iter(all.map(|(command, step)| ActionResult {
                text: command.to_string(),
                step,
            }))
        });
        Reproduction {
            before: steps_walk.as_ref().and_then(|it| {
                let last = it.walk.strides.len().checked_sub(1)?;
                Some(sighted.map_or(last, |it| it.0.at) + self.walker.setup().iter().count())
            }),
            actions: actions.unwrap_or_default(),
            furthest: furthest.map(|walk| self.walker.flow(walk, None, None)),
            furthest_screen: furthest.and_then(|walk| self.walker.map.find(&walk.end)),
            map: self.walker.map.clone(),
            schema: SCHEMA,
            verdict,
            reason,
            failure: finding
                .as_ref()
                .map(|it| it.failure.clone())
                .or(sighted.map(|it| summary(it.0))),
            recurrence: finding
                .as_ref()
                .map(|it| it.recurrence)
                .or(sighted.map(|it| it.1)),
            flow: finding.map(|it| it.flow).or(steps_flow),
            flow_actions: walk.map(|walk| walk.strides.len()),
            profile: walk.map_or(self.first_phone, |walk| walk.profile.clone()),
            steps: steps.collect(),
            questions,
            by_catch: self
                .docket
                .by_catch
                .iter()
                .map(|it| it.finding(self.walker))
                .collect(),
            gaps: self.walker.gaps().to_vec(),
            stats: crate::Stats {
                actions_to_failure: shown.as_ref().map(|catch| catch.found_after),
                ..self.walker.stats()
            },
        }
    }

    fn decide(&self) -> (Verdict, String) {
        if let Some(answer) = &self.docket.answer {
            return (Verdict::Reproduced, self.success(answer));
        }
        if let Some(sighting) = self.steps_walk.as_ref().and_then(|it| it.sighting.as_ref()) {
            let caveat = match sighting.healthy {
                Some(_) => "The flow ends by asserting the healthy state.",
                None => "A flow cannot assert the opposite, so it passes with or without the bug.",
            };
            let reason = format!(
                "The reported symptom shows after the steps, on clean installs too. {caveat}"
            );
            return (Verdict::Reproduced, reason);
        }
        if let Some(loss) = &self.walker.loss {
            let loss = loss.trim_end_matches('.');
            return (
                Verdict::Inconclusive,
                format!("The search was cut short: {loss}."),
            );
        }
        if let Some(obstacle) = self.obstacle() {
            let obstacle = obstacle.trim_end_matches('.');
            let reason = format!("The way leads through what this device cannot run: {obstacle}.");
            return (Verdict::Inconclusive, reason);
        }
        if self.steps_walk.is_some() && !self.reading.report.claims_crash {
            let outcome = match self.reading.report.checks.is_empty() {
                true => "the app did not fail",
                false => "the symptom was not recognised",
            };
            let reason = match self.guess() {
                Some(guess) => format!("Every step was tried, though {guess}, and {outcome}"),
                None => format!("Every step was performed, and {outcome}"),
            };
            return (Verdict::StepsCompleted, reason + "; judge the last screen.");
        }
        let progress = self.progress();
        let report = self.reading.report;
        let is_vague = report.steps.is_empty() && report.trace.is_none();
        match (self.docket.by_catch.is_empty(), self.docket.fleeting.first()) {
            (true, None) => (
                Verdict::NotReproduced,
                format!("The app did not fail; {progress}."),
            ),
            (true, Some(failure)) => {
                let what = FailureSummary::from(failure).exception;
                let reason = format!("The app failed with {what}, but no clean replay showed that again; {progress}.");
                (Verdict::NotReproduced, reason)
            }
            (false, _) if is_vague => (
                Verdict::DifferentFailure,
                "The app failed, but the report says too little to tell whether this is its failure.".into(),
            ),
            (false, _) => (
                Verdict::DifferentFailure,
                format!("The app failed, but not as the report says; {progress}."),
            ),
        }
    }

    fn success(&self, Answer { fit, catch, .. }: &Answer) -> String {
        let what = match catch.failure.kind {
            FailureKind::Anr => "The app hangs",
            _ => "The app crashes",
        };
        let how = match () {
            () if has_reported_trace(self.reading.report, &catch.failure) => {
                "with the reported stack trace"
            }
            () if fit.is_firm() => "after the reported actions",
            () => "after actions that agree with the report's words, though not step for step",
        };
        let recurrence = catch.recurrence;
        let (failures, replays) = (recurrence.failures, recurrence.replays);
        format!("{what} {how}, and did so again in {failures} of {replays} clean replays.")
    }

    /// What this device lacks, if that is why a step could not be done.
    fn obstacle(&self) -> Option<String> {
        if let Some(gap) = self.docket.coverage.blocking_gap() {
            return Some(gap.what.clone());
        }
        let limitations = self.app.limitations.iter();
        let mut blocking = limitations.filter(|it| it.kind.blocks_app());
        if let Some(limitation) = blocking
            .next()
            .filter(|_| !self.docket.coverage.is_complete())
        {
            return Some(limitation.sentence.clone());
        }
        let widgets = &self.docket.coverage.furthest_screen()?.widgets;
        let is_on_page = widgets
            .iter()
            .any(|widget| widget.class.ends_with("WebView"));
        let gap = self
            .walker
            .gaps()
            .iter()
            .find(|gap| gap.kind == GapKind::WebView);
        gap.filter(|_| is_on_page && !self.docket.coverage.rank().is_faithful)
            .map(|gap| gap.what.clone())
    }
}

fn summary(sighting: &Sighting) -> FailureSummary {
    FailureSummary {
        kind: sighting.kind,
        exception: String::new(),
        message: Some(sighting.message.clone()),
        app_frame: None,
        trace: String::new(),
    }
}
