//! Whether the searches of one configuration still learn anything of the app.
//!
//! Most of a miss is exploration, which is the same for every review. Once that has stopped paying,
//! a review needs only the actions that follow its own words.

use std::collections::HashSet;
use std::time::Duration;

use reenact_report::BugReport;
use reenact_report::reviews::Review;
use reenact_search::{Reproduction, Verdict};

use crate::planner::is_account;

/// So many misses in a row must have shown nothing new.
const FRUITLESS_MISSES: u32 = 2;
/// A miss of fewer actions was cut short, and says nothing of what is left to see.
const FAIR_TRY: usize = 50;
/// Titles hold what was typed, so a few new screens in a hundred are no news.
const NEWS_PERCENT: usize = 10;
/// For each second of the budget, so that a larger one still buys a longer search.
const BRIEF_ACTIONS: f64 = 30.0;

#[derive(Default)]
pub struct Familiarity {
    screens: HashSet<(String, String)>,
    failures: HashSet<(String, Option<String>)>,
    fruitless_misses: u32,
}

impl Familiarity {
    /// The limit of the next search. `None` for a report that deserves its whole budget.
    pub fn most_actions(
        &self,
        review: &Review,
        report: &BugReport,
        budget: Duration,
    ) -> Option<usize> {
        self.brief(budget).filter(|_| !is_account(review, report))
    }

    fn brief(&self, budget: Duration) -> Option<usize> {
        let is_known = self.fruitless_misses >= FRUITLESS_MISSES;
        is_known.then(|| (budget.as_secs_f64() * BRIEF_ACTIONS).ceil() as usize)
    }

    pub fn note(&mut self, found: &Reproduction) {
        let screens = found.map.screens.iter();
        let by_catch = found.by_catch.iter().map(|it| &it.failure);
        let failures = found.failure.iter().chain(by_catch);
        self.learn(
            screens.map(|it| (it.activity.clone(), it.title.clone())),
            failures.map(|it| (it.exception.clone(), it.app_frame.clone())),
            found.verdict != Verdict::Reproduced && found.stats.actions >= FAIR_TRY,
        );
    }

    fn learn(
        &mut self,
        screens: impl IntoIterator<Item = (String, String)>,
        failures: impl IntoIterator<Item = (String, Option<String>)>,
        is_miss: bool,
    ) {
        let known = (self.screens.len(), self.failures.len());
        self.screens.extend(screens);
        self.failures.extend(failures);
        let has_grown = (self.screens.len() - known.0) * 100 > known.0 * NEWS_PERCENT;
        match has_grown || self.failures.len() > known.1 {
            true => self.fruitless_misses = 0,
            false => self.fruitless_misses += u32::from(is_miss),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_are_brief_only_while_misses_show_nothing_new() {
        let mut app = Familiarity::default();
        let mut after = |screens: usize, failure: Option<&str>, is_miss| {
            let screens = (0..screens).map(|it| ("Main".into(), it.to_string()));
            app.learn(screens, failure.map(|it| (it.into(), None)), is_miss);
            app.brief(Duration::from_secs(10))
        };
        assert_eq!(after(20, None, true), None);
        assert_eq!(after(21, None, true), None);
        assert_eq!(after(2, None, false), None);
        assert_eq!(after(20, None, true), Some(300));
        assert_eq!(after(20, Some("Error"), true), None);
        assert_eq!(after(20, Some("Error"), true), None);
        assert_eq!(after(20, None, true), Some(300));
        assert_eq!(after(30, None, true), None);
    }
}
