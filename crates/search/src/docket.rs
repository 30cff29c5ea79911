//! The failures that a search has met, and which of them answers the report.

use std::collections::{HashMap, HashSet};

use reenact_device::{Failure, Profile};

use crate::SearchError;
use crate::catch::{ALL_TRIALS, CONFIRMATIONS, Catch};
use crate::coverage::Coverage;
use crate::judge::{Doubts, Fit, agreement, is_promising, judge};
use crate::reading::Reading;
use crate::walker::Walker;
use crate::weights::judge::{MENTION, SECOND_THOUGHTS, THIRD_THOUGHTS};

/// The share of the budget by which minimising must end.
const MINIMISING_SHARE: f32 = 0.96;
/// The same failure after the same action is minimised and judged only so often.
const MOST_HEARINGS: u32 = 2;
/// A failure that does not look like the report's waits so many actions for its turn, since the
/// right one is usually found sooner.
const BY_CATCH_DELAY: usize = 250;
/// Once the report is answered, by-catch may cost only so much of the user's time.
const HURRIED_TRIALS: usize = 2;
const HURRIED_BY_CATCH: usize = 3;
/// If the time ran out while minimising, a flow is still judged that has so many actions, and
/// two more for each step.
const LONGEST_UNFINISHED: usize = 12;

/// The confirmed failure that fits best.
pub struct Answer {
    pub fit: Fit,
    pub catch: Catch,
    /// The count of actions up to which a better one is sought.
    pub until: usize,
}

pub struct Docket<'a> {
    reading: &'a Reading<'a>,
    /// A phone with nothing unusual about it.
    ordinary: Profile,
    pub coverage: Coverage<'a>,
    pub answer: Option<Answer>,
    pub by_catch: Vec<Catch>,
    /// Failures that clean installs did not show again.
    pub fleeting: Vec<Failure>,
    /// Failures that are neither minimised nor confirmed yet.
    waiting: Vec<Catch>,
    /// Confirmed in the searches for other reports.
    remembered: Vec<Catch>,
    /// By the signature, the last move, and whether the report's values were typed. Moves of one kin
    /// count as one, unless the report mentions them.
    hearings: HashMap<(String, Option<u64>, bool), u32>,
    /// The signatures of the failures that were met with the report's values.
    met_with_values: HashSet<String>,
    /// The signatures of the failures that have fitted by the words alone.
    guesses: HashSet<String>,
}

impl<'a> Docket<'a> {
    /// A failure that is already known is the answer at once, if it surely fits.
    pub fn new(reading: &'a Reading<'a>, ordinary: Profile, remembered: Vec<Catch>) -> Self {
        let mut docket = Self {
            coverage: Coverage::new(reading),
            reading,
            ordinary,
            remembered,
            answer: None,
            by_catch: Vec::new(),
            fleeting: Vec::new(),
            waiting: Vec::new(),
            hearings: HashMap::new(),
            met_with_values: HashSet::new(),
            guesses: HashSet::new(),
        };
        // Nothing is known yet of the reporter's own way, so every doubt counts.
        let is_sure = |it: &&Catch| {
            let doubts = Doubts {
                has_direct_way: true,
                was_survived: true,
                ..docket.doubts(it)
            };
            judge(reading, &it.failure, &it.walk, doubts) == Fit::Sure
        };
        if let Some(known) = docket.remembered.iter().find(is_sure).cloned() {
            docket.take_for_answer(Fit::Sure, known, 0);
        }
        docket
    }

    pub fn is_firm(&self) -> bool {
        self.answer.as_ref().is_some_and(|it| it.fit.is_firm())
    }

    /// Files the failure with which the walker's walk has ended.
    pub fn consider(&mut self, failure: Failure, walker: &mut Walker) -> Result<(), SearchError> {
        let catch = Catch::new(failure, walker);
        let signature = catch.failure.signature();
        let promising = is_promising(self.reading, &catch.failure, &catch.walk);
        crate::trace!("failure: {signature}; promising: {promising}");
        let has_values = self.reading.has_values(&catch.walk);
        self.met_with_values
            .extend(has_values.then(|| signature.clone()));
        let is_same = |it: &Catch| it.failure.signature() == signature;
        let firm = self
            .answer
            .as_mut()
            .filter(|it| it.fit.is_firm() && is_same(&it.catch));
        if let Some(answer) = firm.filter(|_| promising) {
            // Following the report leads here again, so there is nothing better to wait for.
            answer.until = 0;
            return Ok(());
        }
        let last = catch.walk.strides.last().map(|stride| {
            let made = stride.made();
            if self.reading.appraise(&made).mention > MENTION {
                made.key
            } else {
                made.kin
            }
        });
        let hearings = self
            .hearings
            .entry((signature.clone(), last, has_values))
            .or_default();
        if promising && *hearings < MOST_HEARINGS {
            *hearings += 1;
            self.hear(catch, ALL_TRIALS, walker)?;
        } else if !self.knows(&catch.failure) {
            match self.remembered.iter().find(|it| is_same(it)) {
                Some(known) => self.by_catch.push(known.clone()),
                None => catch.keep_in(&mut self.waiting),
            }
        }
        Ok(())
    }

    /// Hears a failure that has waited long enough, unless the report is answered.
    pub fn hear_due(&mut self, walker: &mut Walker) -> Result<(), SearchError> {
        let is_due = |it: &Catch| it.found_after + BY_CATCH_DELAY <= walker.actions();
        match self
            .waiting
            .iter()
            .position(is_due)
            .filter(|_| !self.is_firm())
        {
            Some(due) => {
                let catch = self.waiting.remove(due);
                self.hear(catch, ALL_TRIALS, walker)
            }
            None => Ok(()),
        }
    }

    /// Hears all that still waits, and judges what other searches have found.
    pub fn close(&mut self, walker: &mut Walker) -> Result<(), SearchError> {
        let mut waiting = std::mem::take(&mut self.waiting);
        let trials = match self.is_firm() {
            true => {
                waiting.truncate(HURRIED_BY_CATCH);
                HURRIED_TRIALS
            }
            false => ALL_TRIALS,
        };
        for catch in waiting {
            self.hear(catch, trials, walker)?;
        }
        for known in std::mem::take(&mut self.remembered) {
            if let Some(fit) = (!self.is_firm()).then(|| self.better_fit(&known)).flatten() {
                self.take_for_answer(fit, known, walker.actions());
            }
        }
        self.drop_doubtful_guess();
        if self.answer.is_none() && self.by_catch.len() > 1 {
            let rank =
                |it: &Catch| (agreement(self.reading, &it.failure, &it.walk) * -100.0) as i32;
            self.by_catch.sort_by_cached_key(rank);
        }
        Ok(())
    }

    /// Words taken together answer a report only if the app has not lived through its steps, and no
    /// other failure fits them too. Else a crash that shares some words may be another bug.
    pub fn drop_doubtful_guess(&mut self) {
        let was_lived_through = self.coverage.rank().is_faithful && self.reading.has_plain_steps();
        let is_doubtful = was_lived_through || self.guesses.len() > 1;
        let guess = self.answer.take_if(|it| is_doubtful && !it.fit.is_firm());
        self.by_catch.extend(guess.map(|it| it.catch));
    }

    fn knows(&self, failure: &Failure) -> bool {
        let mut known = self
            .by_catch
            .iter()
            .chain(self.answer.iter().map(|it| &it.catch));
        known.any(|catch| catch.failure.signature() == failure.signature())
    }

    fn doubts(&self, catch: &Catch) -> Doubts {
        Doubts {
            is_long: !catch.minimal
                && catch.walk.strides.len() > LONGEST_UNFINISHED + 2 * self.reading.script.len(),
            has_direct_way: self.coverage.has_direct_way,
            was_survived: self.coverage.has_survived(&catch.walk),
            lacks_values: !self.reading.has_values(&catch.walk)
                && !self.met_with_values.contains(&catch.failure.signature()),
        }
    }

    /// How a failure fits, if better than the answer in hand.
    fn better_fit(&mut self, catch: &Catch) -> Option<Fit> {
        let fit = judge(
            self.reading,
            &catch.failure,
            &catch.walk,
            self.doubts(catch),
        );
        crate::trace!("judged {fit:?}: {}", catch.failure.signature());
        if matches!(fit, Fit::Plausible(_)) {
            self.guesses.insert(catch.failure.signature());
        }
        (fit > self.answer.as_ref().map_or(Fit::No, |it| it.fit)).then_some(fit)
    }

    /// Minimises, judges and confirms a failure, and files it as the answer or as by-catch.
    fn hear(
        &mut self,
        mut catch: Catch,
        trials: usize,
        walker: &mut Walker,
    ) -> Result<(), SearchError> {
        walker.allow_sparing(MINIMISING_SHARE, CONFIRMATIONS);
        catch.minimise(walker, trials)?;
        catch.prefer(walker, &self.ordinary)?;
        let fit = self.better_fit(&catch);
        walker.allow(1.0);
        if fit.is_none() && self.knows(&catch.failure) {
            return Ok(());
        }
        if !catch.confirm(walker)? {
            self.fleeting.push(catch.failure);
            return Ok(());
        }
        match fit.filter(|_| catch.recurrence.failures > 0) {
            Some(fit) => {
                let catch = self.shorten_flaky(catch, fit, walker)?;
                self.take_for_answer(fit, catch, walker.actions());
            }
            None => {
                self.forget(&catch.failure);
                self.by_catch.push(catch);
            }
        }
        Ok(())
    }

    fn take_for_answer(&mut self, fit: Fit, catch: Catch, actions: usize) {
        self.by_catch
            .extend(self.answer.take().map(|former| former.catch));
        self.forget(&catch.failure);
        let until = match fit {
            Fit::Sure => 0,
            Fit::Likely => actions + SECOND_THOUGHTS,
            _ => actions + THIRD_THOUGHTS,
        };
        self.answer = Some(Answer { fit, catch, until });
    }

    fn forget(&mut self, failure: &Failure) {
        let is_other = |it: &Catch| it.failure.signature() != failure.signature();
        self.waiting.retain(is_other);
        self.by_catch.retain(is_other);
    }

    /// Chance will have refused some good cuts, so they are tried again with more patience.
    fn shorten_flaky(
        &self,
        catch: Catch,
        fit: Fit,
        walker: &mut Walker,
    ) -> Result<Catch, SearchError> {
        if !catch.is_flaky() {
            return Ok(catch);
        }
        let mut shorter = catch.clone();
        walker.allow(MINIMISING_SHARE);
        shorter.minimise(walker, ALL_TRIALS)?;
        walker.allow(1.0);
        let doubts = self.doubts(&shorter);
        let still_fits = judge(self.reading, &shorter.failure, &shorter.walk, doubts) >= fit;
        Ok(if still_fits && shorter.confirm(walker)? {
            shorter
        } else {
            catch
        })
    }
}
