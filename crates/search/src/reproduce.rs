//! From a report to a verdict: search, judge, minimise, confirm.

use std::collections::HashMap;

use reenact_device::{Device, Failure};
use reenact_language::Similarity;
use reenact_report::BugReport;

use crate::catch::{ALL_TRIALS, CONFIRMATIONS, Catch};
use crate::coverage::Coverage;
use crate::ending::StepsWalk;
use crate::hunt::Hunt;
use crate::judge::{
    Fit, admits_failure, hinges_on_untold_refusal, is_promising, judge, starts_elsewhere,
};
use crate::phones::Phones;
use crate::reading::Reading;
use crate::verdict::Evidence;
use crate::walker::{Ending, Walker};
use crate::weights::judge::{SECOND_THOUGHTS, THIRD_THOUGHTS};
use crate::{App, Memory, Options, Progress, Reproduction, SearchError};

/// The shares of the budget by which searching and minimising must end.
const SEARCH_SHARE: f32 = 0.88;
const MINIMISING_SHARE: f32 = 0.96;
/// On a slow device the search ends earlier, to leave the time for so many replays.
const SPARED_REPLAYS: u32 = 4;
/// The same failure after the same action is minimised and judged only so often.
const MOST_HEARINGS: u32 = 2;
/// A failure that does not look like the report's waits so many actions for its turn, since the
/// right one is usually found sooner.
const BY_CATCH_DELAY: usize = 400;
/// Once the report is answered, by-catch may cost only so much of the user's time.
const HURRIED_TRIALS: usize = 2;
const HURRIED_BY_CATCH: usize = 3;
/// If the time ran out while minimising, a flow this short is still judged. A longer one could hold
/// any steps by chance.
const LONGEST_UNFINISHED: usize = 12;
/// A report of no crash is answered by its steps, so the search stops after so many actions.
const ACTIONS_FOR_STEPS: usize = 600;
/// Or once so many walks have done them, and no check has held.
const WALKS_FOR_STEPS: usize = 4;
/// The second walk knows the way, and so has fewer detours than the first.
const FAITHFUL_WALKS: usize = 2;

pub fn reproduce(
    device: &mut dyn Device,
    app: &App,
    report: &BugReport,
    similarity: &Similarity,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Reproduction, SearchError> {
    let phones = Phones::new(report, app.manifest, &device.description(), options)?;
    let first_phone = phones.first();
    let reading = Reading::new(report, similarity, app.places);
    let mut case = Case {
        hunt: Hunt::new(&reading, app, phones, options),
        walker: Walker::new(
            device,
            &app.manifest.package,
            &first_phone,
            options,
            progress,
        ),
        reading: &reading,
        coverage: Coverage::new(&reading),
        hearings: HashMap::new(),
        answer: None,
        guesses: Vec::new(),
        waiting: Vec::new(),
        by_catch: Vec::new(),
        remembered: options.memory.map(Memory::catches).unwrap_or_default(),
    };
    case.recall();
    case.search()?;
    case.clear_waiting()?;
    case.drop_doubtful_guess();
    if let Some(memory) = options.memory {
        let answer = case.answer.iter().map(|(_, catch)| catch);
        answer
            .chain(&case.by_catch)
            .for_each(|it| memory.keep_catch(it));
    }
    let is_wanted = case.answer.is_none() && case.coverage.is_complete();
    // Where the app fails at a step, doing something like it elsewhere completes nothing.
    let rank = case.coverage.rank();
    let is_true = rank.is_faithful || case.coverage.fatal_steps.is_empty();
    let is_wanted = is_wanted && (!report.claims_crash && is_true || rank.is_sighting);
    let steps_walk = match case.coverage.furthest().filter(|_| is_wanted) {
        Some(walk) => StepsWalk::of(&reading, walk, &mut case.walker)?,
        None => None,
    };
    let evidence = Evidence {
        reading: &reading,
        app,
        walker: &case.walker,
        first_phone,
        is_guess: case
            .answer
            .as_ref()
            .is_some_and(|(fit, _)| *fit < Fit::Likely),
        answer: case.answer.map(|(_, catch)| catch),
        by_catch: case.by_catch,
        coverage: case.coverage,
        steps_walk,
    };
    Ok(evidence.verdict())
}

struct Case<'a, 'w> {
    hunt: Hunt<'a>,
    walker: Walker<'w>,
    reading: &'a Reading<'a>,
    coverage: Coverage<'a>,
    hearings: HashMap<(String, Option<u64>), u32>,
    /// The confirmed failure that fits best.
    answer: Option<(Fit, Catch)>,
    /// Each failure that has fitted by the words alone, by its signature.
    guesses: Vec<(String, Fit)>,
    /// Failures that are neither minimised nor confirmed yet.
    waiting: Vec<Catch>,
    by_catch: Vec<Catch>,
    /// Confirmed in the searches for other reports.
    remembered: Vec<Catch>,
}

impl Case<'_, '_> {
    /// Takes a failure that is already known for the answer, if it surely fits.
    fn recall(&mut self) {
        let fits = |it: &&Catch| {
            judge(self.reading, &it.failure, &it.walk) == Fit::Sure
                && !starts_elsewhere(self.reading, &it.walk)
        };
        let known = self.remembered.iter().find(fits).cloned();
        self.answer = known.map(|mut catch| {
            catch.found_after = 0;
            (Fit::Sure, catch)
        });
    }

    fn search(&mut self) -> Result<(), SearchError> {
        while !self.is_answered() {
            self.walker.allow_sparing(SEARCH_SHARE, SPARED_REPLAYS);
            let ending = self.hunt.walk(&mut self.walker)?;
            self.coverage.note(&self.walker.walk, ending.as_ref());
            let had_guess = self.answer.is_some();
            self.drop_doubtful_guess();
            match ending {
                None if had_guess && self.answer.is_none() => {}
                None => break,
                Some(Ending::Failure(failure)) => self.consider(failure)?,
                Some(_) => {}
            }
            let is_due = |it: &Catch| it.found_after + BY_CATCH_DELAY <= self.walker.actions();
            if let Some(due) = self
                .waiting
                .iter()
                .position(is_due)
                .filter(|_| !self.is_firm())
            {
                let catch = self.waiting.remove(due);
                self.hear(catch, ALL_TRIALS)?;
            }
        }
        Ok(())
    }

    fn is_answered(&mut self) -> bool {
        let actions = self.walker.actions();
        match &self.answer {
            Some((Fit::Sure, _)) => true,
            Some(_) => actions >= self.walker.most_actions,
            None if self.coverage.rank().is_sighting => true,
            None if admits_failure(self.reading.report) => false,
            None => {
                let is_faithful = self.coverage.rank().is_faithful;
                let wanted = if is_faithful {
                    FAITHFUL_WALKS
                } else {
                    WALKS_FOR_STEPS
                };
                self.coverage.complete_walks >= wanted || actions >= ACTIONS_FOR_STEPS
            }
        }
    }

    /// Words taken together answer a report only if its steps could not be followed, and they fit
    /// no other failure as well. Else a crash that shares some words may be another bug.
    fn drop_doubtful_guess(&mut self) {
        let named = self
            .reading
            .script
            .iter()
            .filter(|&&id| self.reading.tasks[id].is_named);
        let was_followed = self.coverage.rank().is_faithful && named.count() > 1;
        let has_rival = |fit: Fit, signature: String| {
            (self.guesses.iter()).any(|(other, its)| *its >= fit && *other != signature)
        };
        let guess = self.answer.take_if(|(fit, catch)| {
            *fit < Fit::Likely && (was_followed || has_rival(*fit, catch.failure.signature()))
        });
        if let Some((_, catch)) = guess {
            self.by_catch.push(catch);
            self.walker.most_actions = usize::MAX;
        }
    }

    /// Whether an answer is in hand that follows the report, unlike a guess from its words.
    fn is_firm(&self) -> bool {
        self.answer
            .as_ref()
            .is_some_and(|(fit, _)| *fit >= Fit::Likely)
    }

    fn knows(&self, failure: &Failure) -> bool {
        let mut known = self
            .by_catch
            .iter()
            .chain(self.answer.iter().map(|it| &it.1));
        known.any(|catch| catch.failure.signature() == failure.signature())
    }

    fn consider(&mut self, failure: Failure) -> Result<(), SearchError> {
        let catch = Catch::new(failure, &self.walker);
        let signature = catch.failure.signature();
        let is_answer = (self.answer.iter()).any(|(_, it)| it.failure.signature() == signature);
        let promising = is_promising(self.reading, &catch.failure, &catch.walk);
        crate::trace!("failure: {signature}; promising: {promising}");
        let last = catch.walk.strides.last().map(|stride| stride.made().kin);
        let is_firm = self.is_firm();
        let hearings = self.hearings.entry((signature, last)).or_default();
        if is_answer && promising && is_firm {
            // Following the report leads here again, so there is nothing better to wait for.
            self.walker.most_actions = 0;
        } else if promising && *hearings < MOST_HEARINGS {
            *hearings += 1;
            self.hear(catch, ALL_TRIALS)?;
        } else if !self.knows(&catch.failure) {
            let is_same = |it: &&Catch| it.failure.signature() == catch.failure.signature();
            match self.remembered.iter().find(is_same) {
                Some(known) => self.by_catch.push(known.clone()),
                None => catch.keep_in(&mut self.waiting),
            }
        }
        Ok(())
    }

    /// Minimises, judges and confirms a failure, and files it as the answer or as by-catch.
    fn hear(&mut self, mut catch: Catch, trials: usize) -> Result<(), SearchError> {
        self.walker.allow_sparing(MINIMISING_SHARE, CONFIRMATIONS);
        catch.minimise(&mut self.walker, trials)?;
        catch.prefer(&mut self.walker, &self.hunt.phones.ordinary)?;
        let is_short = catch.minimal || catch.walk.strides.len() <= LONGEST_UNFINISHED;
        // The same menu on another screen is another bug, if the reporter's own way exists.
        let is_astray = self.coverage.has_direct_way && starts_elsewhere(self.reading, &catch.walk);
        let is_astray = is_astray
            || hinges_on_untold_refusal(self.reading, &catch.walk)
                && self.coverage.has_survived(&catch.walk);
        let fit = match is_short && !is_astray || self.reading.report.trace.is_some() {
            true => judge(self.reading, &catch.failure, &catch.walk),
            false => Fit::No,
        };
        crate::trace!("judged {fit:?}: {}", catch.failure.signature());
        if matches!(fit, Fit::Plausible(_)) {
            self.guesses.push((catch.failure.signature(), fit));
        }
        let is_better = fit > self.answer.as_ref().map_or(Fit::No, |(best, _)| *best);
        self.walker.allow(1.0);
        if !is_better && self.knows(&catch.failure) || !catch.confirm(&mut self.walker)? {
            return Ok(());
        }
        let is_better = is_better && catch.has_recurred();
        if is_better && catch.is_flaky() {
            catch = self.shorten_flaky(catch, fit)?;
        }
        let is_other = |it: &Catch| it.failure.signature() != catch.failure.signature();
        self.waiting.retain(is_other);
        self.by_catch.retain(is_other);
        if is_better {
            let former = self.answer.take().map(|(_, former)| former);
            self.by_catch.extend(former.filter(is_other));
            self.answer = Some((fit, catch));
            self.walker.most_actions = self.walker.actions()
                + match fit {
                    Fit::Plausible(_) => THIRD_THOUGHTS,
                    _ => SECOND_THOUGHTS,
                };
        } else {
            self.by_catch.push(catch);
        }
        Ok(())
    }

    /// Chance will have refused some good cuts, so they are tried again with more patience.
    fn shorten_flaky(&mut self, catch: Catch, fit: Fit) -> Result<Catch, SearchError> {
        let mut shorter = catch.clone();
        self.walker.allow(MINIMISING_SHARE);
        shorter.minimise(&mut self.walker, ALL_TRIALS)?;
        self.walker.allow(1.0);
        let still_fits = judge(self.reading, &shorter.failure, &shorter.walk) >= fit;
        Ok(if still_fits && shorter.confirm(&mut self.walker)? {
            shorter
        } else {
            catch
        })
    }

    fn clear_waiting(&mut self) -> Result<(), SearchError> {
        let mut waiting = std::mem::take(&mut self.waiting);
        let is_firm = self.is_firm();
        if is_firm {
            waiting.truncate(HURRIED_BY_CATCH);
        }
        for catch in waiting {
            let trials = if is_firm { HURRIED_TRIALS } else { ALL_TRIALS };
            self.hear(catch, trials)?;
        }
        Ok(())
    }
}
