//! From what the search found to the verdict, with its reason.

use reenact_apk::LimitationKind;
use reenact_device::{FailureKind, GapKind, Profile};
use reenact_flow::FailureSummary;
use reenact_report::{PreconditionKind, Step};

use crate::catch::Catch;
use crate::checks::Sighting;
use crate::coverage::Coverage;
use crate::ending::StepsWalk;
use crate::judge::admits_failure;
use crate::moves::title;
use crate::reading::{Reading, deeds};
use crate::walker::Walker;
use crate::{ActionResult, App, Reproduction, SCHEMA, StepResult, Verdict};

pub struct Evidence<'a, 'w> {
    pub reading: &'a Reading<'a>,
    pub app: &'a App<'a>,
    pub walker: &'a Walker<'w>,
    pub first_phone: Profile,
    pub answer: Option<Catch>,
    /// The answer fits by the words alone.
    pub is_guess: bool,
    pub by_catch: Vec<Catch>,
    pub coverage: Coverage<'a>,
    pub steps_walk: Option<StepsWalk>,
}

impl Evidence<'_, '_> {
    pub fn verdict(mut self) -> Reproduction {
        let (verdict, reason) = self.decide();
        let matched = match &self.answer {
            Some(catch) => self.reading.align(&deeds(&catch.walk)).matched,
            None => self.coverage.matched(),
        };
        let questions = match verdict {
            Verdict::NotReproduced | Verdict::DifferentFailure => self.questions(),
            _ => Vec::new(),
        };
        let shown = match verdict {
            Verdict::DifferentFailure => Some(self.by_catch.remove(0)),
            _ => self.answer.take(),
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
        let furthest = self.coverage.furthest().filter(|_| walk.is_none());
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
        if let Some(catch) = &self.answer {
            return (Verdict::Reproduced, self.success(catch));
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
            let reason = match self.reading.report.checks.is_empty() {
                true => {
                    "Every step was performed, and the app did not fail; judge the last screen."
                }
                false => {
                    "Every step was performed, and no check showed the symptom; judge the last screen."
                }
            };
            return (Verdict::StepsCompleted, reason.into());
        }
        let progress = self.progress();
        match self.by_catch.is_empty() {
            true => (
                Verdict::NotReproduced,
                format!("The app did not fail; {progress}."),
            ),
            false => (
                Verdict::DifferentFailure,
                format!("The app failed, but not as the report says; {progress}."),
            ),
        }
    }

    fn success(&self, catch: &Catch) -> String {
        let what = match catch.failure.kind {
            FailureKind::Anr => "The app hangs",
            _ => "The app crashes",
        };
        let how = match self.reading.report.trace {
            _ if self.is_guess => {
                "after actions that agree with the report's words, though not step for step"
            }
            Some(_) => "with the reported stack trace",
            None => "after the reported actions",
        };
        let recurrence = catch.finding(self.walker).recurrence;
        let (failures, replays) = (recurrence.failures, recurrence.replays);
        format!("{what} {how}, and did so again in {failures} of {replays} clean replays.")
    }

    /// What this device lacks, if that is why a step could not be done.
    fn obstacle(&self) -> Option<String> {
        if let Some(gap) = self.coverage.blocking_gap() {
            return Some(gap.what.clone());
        }
        let limitations = self.app.limitations.iter();
        let mut blocking =
            limitations.filter(|it| it.kind.blocks_app() || it.kind == LimitationKind::WebApp);
        if let Some(limitation) = blocking.next().filter(|_| !self.coverage.is_complete()) {
            return Some(limitation.sentence.clone());
        }
        let widgets = &self.coverage.furthest_screen()?.widgets;
        let is_on_page = widgets
            .iter()
            .any(|widget| widget.class.ends_with("WebView"));
        let gap = self
            .walker
            .gaps()
            .iter()
            .find(|gap| gap.kind == GapKind::WebView);
        gap.filter(|_| is_on_page && !self.coverage.rank().is_faithful)
            .map(|gap| gap.what.clone())
    }

    fn stuck_at(&self) -> Option<&Step> {
        let mut steps = self
            .reading
            .report
            .steps
            .iter()
            .zip(self.coverage.matched());
        steps
            .find(|(step, matched)| !matched && !step.optional)
            .map(|(step, _)| step)
    }

    /// A step at which the app fails, if the steps after it were never reached.
    fn fatal_step(&self) -> Option<&Step> {
        let stuck = self
            .coverage
            .matched()
            .iter()
            .position(|&matched| !matched)?;
        let fatal = self.coverage.fatal_steps.range(..=stuck).next_back()?;
        (!self.by_catch.is_empty()).then(|| &self.reading.report.steps[*fatal])
    }

    fn progress(&self) -> String {
        let matched = self.coverage.matched();
        let done = matched.iter().filter(|&&matched| matched).count();
        match self.stuck_at() {
            _ if matched.is_empty() => "the report gives no steps".into(),
            None => "every step was performed".into(),
            Some(_) if let Some(step) = self.fatal_step() => {
                format!("it fails already at {:?}", step.text)
            }
            Some(step) => format!(
                "{done} of {} steps were performed, and nothing was found for {:?}",
                matched.len(),
                step.text
            ),
        }
    }

    fn questions(&self) -> Vec<String> {
        let report = self.reading.report;
        let mut questions = Vec::new();
        if let Some(step) = self.stuck_at().filter(|_| self.fatal_step().is_none()) {
            let reached = self.coverage.furthest_screen().map(title);
            let reached = reached.filter(|title| !title.is_empty());
            let from = reached
                .map(|title| format!(" from {title:?}"))
                .unwrap_or_default();
            questions.push(format!(
                "How does one get{from} to this step: {:?}?",
                step.text
            ));
        }
        let is_valueless =
            |step: &Step| step.action == reenact_report::Verb::Type && step.value.is_none();
        let needs_account = report
            .preconditions
            .iter()
            .any(|it| it.kind == PreconditionKind::LoggedIn);
        let version = self.app.manifest.version_name.as_ref();
        let is_other_version =
            report.app_version.is_none() || report.app_version.as_ref() != version;
        let asked = [
            (
                report.steps.is_empty(),
                "What exactly did you tap, from opening the app?",
            ),
            (
                report.steps.iter().any(is_valueless),
                "What exactly did you type?",
            ),
            (
                needs_account,
                "Is there a test account with which it happens?",
            ),
            (
                self.coverage.is_complete(),
                "Does it happen on a fresh install, or only with your data and settings?",
            ),
            (
                report.trace.is_none() && admits_failure(report),
                "Can you attach the crash log (adb logcat -b crash)?",
            ),
            (
                report.android.is_none(),
                "Which Android version does the phone run?",
            ),
        ];
        questions.extend(asked.iter().filter(|it| it.0).map(|it| it.1.to_string()));
        let version = version.filter(|_| is_other_version);
        questions.extend(version.map(|it| format!("Does it happen in version {it:?} of the app?")));
        questions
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
