//! What to say when the report is not answered: how far the search got, and what to ask.

use reenact_report::{PreconditionKind, Step};

use crate::checks::Scene;
use crate::judge::admits_failure;
use crate::moves::title;
use crate::verdict::Evidence;

/// A miss after fewer actions says nothing of the report.
const LEAST_FAIR_ACTIONS: usize = 100;

impl Evidence<'_, '_> {
    /// Whether the time ran out before the search had got anywhere.
    pub fn was_rushed(&self) -> bool {
        self.walker.is_late && self.walker.actions() < LEAST_FAIR_ACTIONS
    }

    fn stuck_at(&self) -> Option<&Step> {
        let mut steps = self
            .reading
            .report
            .steps
            .iter()
            .zip(self.docket.coverage.matched());
        steps
            .find(|(step, matched)| !matched && !step.optional)
            .map(|(step, _)| step)
    }

    /// A step at which the app fails, if the steps after it were never reached.
    fn fatal_step(&self) -> Option<&Step> {
        let stuck = self
            .docket
            .coverage
            .matched()
            .iter()
            .position(|&matched| !matched)?;
        let fatal = self
            .docket
            .coverage
            .fatal_steps
            .range(..=stuck)
            .next_back()?;
        (!self.docket.by_catch.is_empty()).then(|| &self.reading.report.steps[*fatal])
    }

    /// A step for which no control of its name was found.
    pub fn guess(&self) -> Option<String> {
        let scene = Scene::new(self.reading, self.docket.coverage.furthest()?)?;
        let (step, label) = scene.first_guess()?;
        Some(format!("the nearest thing to {step:?} was {label:?}"))
    }

    pub fn progress(&self) -> String {
        let matched = self.docket.coverage.matched();
        let done = matched.iter().filter(|&&matched| matched).count();
        match self.stuck_at() {
            _ if self.was_rushed() => format!(
                "the time ran out after only {} actions, so try a larger budget",
                self.walker.actions()
            ),
            _ if matched.is_empty() => "the report gives no steps".into(),
            None => match self.guess() {
                Some(guess) => format!("every step was tried, though {guess}"),
                None => "every step was performed".into(),
            },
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

    pub fn questions(&self) -> Vec<String> {
        let report = self.reading.report;
        let mut questions = Vec::new();
        if let Some(step) = self.stuck_at().filter(|_| self.fatal_step().is_none()) {
            let reached = self.docket.coverage.furthest_screen().map(title);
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
                self.docket.coverage.is_complete(),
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
