//! What came of the flows, as text, JSON and JUnit XML.

use std::path::{Path, PathBuf};

use reenact_device::{Gap, Profile};
use reenact_flow::{FailureSummary, Outcome, Replay};
use reenact_page::junit::{self, Case, Problem, Suite};
use reenact_search::SCHEMA;
use serde::Serialize;

use crate::prose::{self, Prose};
use crate::terminal;

/// What came of one flow.
#[derive(Serialize)]
pub struct Run {
    pub flow: PathBuf,
    pub name: String,
    #[serde(flatten)]
    pub replay: Replay,
    pub profile: Profile,
    pub seconds: f64,
    pub screenshots: Vec<PathBuf>,
    /// Those that were begun, as sentences.
    pub commands: Vec<String>,
}

pub struct Results {
    /// At least one.
    pub runs: Vec<Run>,
    pub is_suite: bool,
    pub seconds: f64,
    pub device: String,
    pub limitations: Vec<String>,
}

#[derive(Serialize)]
struct Saved<'a, Body> {
    schema: u32,
    #[serde(flatten)]
    body: Body,
    limitations: &'a [String],
}

/// A folder has the fields of its worst flow that scripts read, and then every flow.
#[derive(Serialize)]
struct Folder<'a> {
    outcome: Outcome,
    reason: String,
    failure: &'a Option<FailureSummary>,
    gaps: &'a [Gap],
    seconds: f64,
    flows: &'a [Run],
}

impl Results {
    /// The first that failed, or else the first that cannot tell.
    pub fn worst(&self) -> &Run {
        let first = |outcome| self.runs.iter().find(|run| run.replay.outcome == outcome);
        let worst = first(Outcome::Failed).or(first(Outcome::CannotTell));
        worst.unwrap_or(&self.runs[0])
    }

    fn tally(&self) -> String {
        let [passed, failed, untold] = [Outcome::Passed, Outcome::Failed, Outcome::CannotTell]
            .map(|it| (self.runs.iter().filter(|run| run.replay.outcome == it)).count());
        let flows = prose::count(self.runs.len(), "flow");
        format!("{flows}: {passed} passed, {failed} failed, {untold} cannot tell")
    }

    pub fn json(&self) -> serde_json::Result<String> {
        let worst = self.worst();
        if !self.is_suite {
            return self.json_of(worst);
        }
        self.json_of(Folder {
            outcome: worst.replay.outcome,
            reason: self.tally(),
            failure: &worst.replay.failure,
            gaps: &worst.replay.gaps,
            seconds: self.seconds,
            flows: &self.runs,
        })
    }

    fn json_of(&self, body: impl Serialize) -> serde_json::Result<String> {
        terminal::json(&Saved {
            schema: SCHEMA,
            body,
            limitations: &self.limitations,
        })
    }

    pub fn junit(&self, package: &str) -> String {
        let cases = self.runs.iter().map(|run| run.case(package));
        junit::to_xml(&[Suite {
            name: package.into(),
            cases: cases.collect(),
        }])
    }

    pub fn text(&self, out: Option<&Path>) -> String {
        let mut text = Prose::default();
        if self.is_suite {
            for run in self
                .runs
                .iter()
                .filter(|it| it.replay.outcome != Outcome::Passed)
            {
                text.line(0, &format!("== {}", run.flow.display()));
                run.describe(&self.device, &mut text);
                text.blank();
            }
            for run in &self.runs {
                let row = format!("{} ({:.1} s)", terminal::one_line(&run.name), run.seconds);
                text.field(run.word(), &row);
            }
            text.blank();
            text.line(0, &format!("{}, in {:.1} s", self.tally(), self.seconds));
        } else {
            self.worst().describe(&self.device, &mut text);
            text.blank();
        }
        text.file("Screenshots", out);
        text.finish()
    }
}

impl Run {
    fn word(&self) -> &'static str {
        match self.replay.outcome {
            Outcome::Passed => "Passed",
            Outcome::Failed => "Failed",
            Outcome::CannotTell => "Cannot tell",
        }
    }

    fn describe(&self, device: &str, text: &mut Prose) {
        let (replay, phone) = (&self.replay, prose::phone(&self.profile, device));
        text.line(
            0,
            &format!("{} in {:.1} s on {phone}", self.word(), self.seconds),
        );
        if let Some(failure) = &replay.failure {
            text.line(1, &prose::headline(failure));
        }
        text.line(1, &replay.reason);
        match replay.expected {
            Some(true) => text.line(1, "It is the failure that the flow was written for."),
            Some(false) => text.line(1, "It is not the failure that the flow was written for."),
            None => {}
        }
        if replay.outcome != Outcome::Passed {
            text.list("Commands", prose::numbered(self.commands.iter().cloned()));
        }
        match &replay.failure {
            Some(failure) => text.trace(&failure.trace),
            None => text.gaps(&replay.gaps),
        }
    }

    /// A flow that cannot tell is an error and not a skip, which a CI server would show as green.
    fn case(&self, package: &str) -> Case {
        let problem = |kind: &str| Problem {
            kind: kind.into(),
            message: self.replay.reason.clone(),
            details: String::new(),
        };
        let commands: Vec<_> = prose::numbered(self.commands.iter().cloned()).collect();
        Case {
            class: package.into(),
            name: self.name.clone(),
            seconds: self.seconds,
            outcome: match (self.replay.outcome, &self.replay.failure) {
                (Outcome::Passed, _) => junit::Outcome::Passed,
                (Outcome::Failed, Some(failure)) => junit::Outcome::Failed(failure.into()),
                (Outcome::Failed, None) => junit::Outcome::Failed(problem("assertion")),
                (Outcome::CannotTell, _) => junit::Outcome::Error(problem("cannot_tell")),
            },
            output: format!("{}\n{}", self.flow.display(), commands.join("\n")),
        }
    }
}
