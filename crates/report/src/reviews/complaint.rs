//! Which of many reviews tell of a fault. Patterns pick the few that are worth reading in full.

use reenact_device::FailureKind;
use serde::{Deserialize, Serialize};

use super::Review;
use crate::lists::cue;
use crate::{BugReport, Evidence};

/// So many steps are an account of a fault even if it is not said which.
const FEWEST_BARE_STEPS: usize = 2;
const FEWEST_WRITTEN_LINES: usize = 3;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Complaint {
    Crash,
    Hang,
    /// Something else does not work.
    Bug,
}

impl Review {
    /// It has the shape of an issue, where a store's review is a paragraph.
    pub fn is_written_up(&self) -> bool {
        let lines = self.body.lines().filter(|line| !line.trim().is_empty());
        !self.comments.is_empty()
            || lines.count() >= FEWEST_WRITTEN_LINES
            || pattern!(r"\n\s*(?:\d[.)]|at \S+\()").is_match(&self.body)
    }

    /// `None` for praise, a wish or a question. The report comes too if it had to be read, as it
    /// is for every crash, every hang and all that is written up.
    pub fn complaint(&self, evidence: Evidence) -> Option<(Complaint, Option<BugReport>)> {
        let whole = format!(
            "{}\n{}\n{}",
            self.title,
            self.body,
            self.comments.join("\n")
        );
        let mut lower = whole.to_lowercase();
        if !lower.is_ascii() {
            lower = lower.replace('’', "'");
        }
        let lower = lower.replace(['\n', '?'], " . ");
        let says_bug = || {
            cue("bug").is_match(&lower)
                && cue("bug").is_match(&cue("no-bug").replace_all(&lower, ""))
        };
        let is_written_up = self.is_written_up();
        if !is_written_up && !cue("crash").is_match(&lower) && !cue("hang").is_match(&lower) {
            return says_bug().then_some((Complaint::Bug, None));
        }
        let report = self.understand(evidence);
        let is_account = is_written_up
            && (report.steps.len() >= FEWEST_BARE_STEPS || cue("symptom").is_match(&lower));
        let complaint = match report.failure_kind {
            _ if report.claims_crash => Complaint::Crash,
            Some(FailureKind::Anr) => Complaint::Hang,
            _ if is_account || says_bug() => Complaint::Bug,
            _ => return None,
        };
        Some((complaint, Some(report)))
    }
}
