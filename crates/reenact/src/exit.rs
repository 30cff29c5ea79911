//! The exit codes. Scripts depend on them, so none ever changes its meaning.

use reenact_flow::Outcome;
use reenact_search::{Exploration, Verdict};

pub const SUCCESS: u8 = 0;

/// Also bad usage, and a tool that is missing.
pub const BAD_INPUT: u8 = 2;

pub fn of_verdict(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Reproduced => SUCCESS,
        Verdict::NotReproduced => 1,
        Verdict::Inconclusive => 3,
        Verdict::DifferentFailure => 4,
        Verdict::StepsCompleted => 5,
    }
}

/// As `git bisect run` reads them: good, bad and skip.
pub fn of_replay(outcome: Outcome) -> u8 {
    match outcome {
        Outcome::Passed => SUCCESS,
        Outcome::Failed => 1,
        Outcome::CannotTell => 125,
    }
}

pub fn of_exploration(exploration: &Exploration) -> u8 {
    match (exploration.launched, exploration.failures.is_empty()) {
        (true, true) => SUCCESS,
        (true, false) => 1,
        (false, _) => 3,
    }
}
