//! How far the walks got through the report's steps, and what stood in their way.

use std::collections::BTreeSet;

use reenact_device::{Gap, Screen};

use crate::judge::starts_elsewhere;
use crate::minimise::minimise;
use crate::reading::{Alignment, Reading, deeds};
use crate::walker::{Ending, Walk, Walker, in_time};
use crate::weights::fit::MATCHED;
use crate::weights::judge::MENTION;
use crate::{Phase, SearchError};

/// A shorter walk may match the steps this much worse, which is rounding and no more.
const SLACK: f32 = 0.01;
/// Of two walks through the same steps, the shorter is the truer.
const ACTION_COST: f32 = 0.005;

/// A walk through all the steps of a report that claims no crash.
pub struct StepsWalk {
    pub walk: Walk,
    /// Of its last screen.
    pub screenshot: Option<Vec<u8>>,
}

pub struct Coverage<'a> {
    reading: &'a Reading<'a>,
    /// The walk that matched the steps best, up to its last match.
    best: Option<(Walk, Alignment)>,
    /// Fatal gaps at launch (`None`) or at a told move, by its kin.
    blocks: Vec<(Option<u64>, Gap)>,
    /// The same for what the app has lived through.
    survived: Vec<Option<u64>>,
    /// Some walk did every step just where the report does.
    pub has_direct_way: bool,
    /// The steps at which the app has failed.
    pub fatal_steps: BTreeSet<usize>,
}

impl<'a> Coverage<'a> {
    pub fn new(reading: &'a Reading<'a>) -> Self {
        Self {
            reading,
            best: None,
            blocks: Vec::new(),
            survived: Vec::new(),
            has_direct_way: false,
            fatal_steps: BTreeSet::new(),
        }
    }

    pub fn note(&mut self, walk: &Walk, ending: Option<&Ending>) {
        let all = deeds(walk);
        let died = matches!(ending, Some(Ending::Failure(_) | Ending::Gap(_)));
        let lived = &all[..all.partition_point(|it| !died || it.done < walk.strides.len())];
        let launched = (!walk.strides.is_empty()).then_some(None);
        for kin in lived.iter().map(|deed| Some(deed.made.kin)).chain(launched) {
            self.survived
                .extend((!self.survived.contains(&kin)).then_some(kin));
        }
        if let Some(Ending::Gap(gap)) = ending {
            self.note_gap(walk, gap);
        }
        let attempted = self.reading.align(&all).matched;
        self.has_direct_way = self.has_direct_way
            || !attempted.contains(&false) && !starts_elsewhere(self.reading, walk);
        let alignment = self.reading.align(lived);
        if matches!(ending, Some(Ending::Failure(_))) {
            let is_fatal = |&step: &usize| attempted[step] && !alignment.matched[step];
            self.fatal_steps
                .extend((0..attempted.len()).filter(is_fatal));
        }
        let last = alignment.deeds.iter().flatten().last();
        let done = last.map_or(0, |&deed| lived[deed].done);
        let rank =
            |alignment: &Alignment, length: usize| alignment.score - ACTION_COST * length as f32;
        let is_better = |(walk, best): &(Walk, Alignment)| {
            let count = |it: &Alignment| it.matched.iter().filter(|&&matched| matched).count();
            (count(&alignment), rank(&alignment, done))
                > (count(best), rank(best, walk.strides.len()))
        };
        if self.best.as_ref().is_none_or(is_better) {
            let mut walk = walk.clone();
            if let Some(next) = walk.strides.drain(done..).next() {
                walk.end = next.before;
            }
            self.best = Some((walk, alignment));
        }
    }

    /// A gap blocks the report if it comes at launch, at a told move, or at a mere "OK" or "Allow".
    fn note_gap(&mut self, walk: &Walk, gap: &Gap) {
        let mut made = walk.strides.iter().rev().map(|stride| stride.made());
        let last = walk.strides.last().map(|stride| stride.made().kin);
        let is_told = made.find(|it| !it.confirms()).is_none_or(|made| {
            let appraisal = self.reading.appraise(&made);
            let mentions = [appraisal.crash_mention, appraisal.trace_mention];
            mentions.iter().any(|&it| it > MENTION)
                || appraisal.fits.iter().any(|&it| it >= MATCHED)
        });
        self.blocks.extend(is_told.then(|| (last, gap.clone())));
    }

    /// A gap at a told move that the app never got past.
    pub fn blocking_gap(&self) -> Option<&Gap> {
        let block = self
            .blocks
            .iter()
            .find(|(at, _)| !self.survived.contains(at));
        block.map(|(_, gap)| gap)
    }

    /// For each of the report's steps, whether the best walk performed it.
    pub fn matched(&self) -> Vec<bool> {
        let none = || vec![false; self.reading.report.steps.len()];
        (self.best.as_ref()).map_or_else(none, |(_, alignment)| alignment.matched.clone())
    }

    pub fn is_complete(&self) -> bool {
        let steps = &self.reading.report.steps;
        let mut each = steps.iter().zip(self.matched());
        !steps.is_empty() && each.all(|(step, matched)| matched || step.optional)
    }

    /// The way to the last step that was performed.
    pub fn furthest(&self) -> Option<&Walk> {
        self.best.as_ref().map(|(walk, _)| walk)
    }

    pub fn furthest_screen(&self) -> Option<&Screen> {
        self.furthest().map(|walk| &*walk.end)
    }

    /// For a report that claims no crash: all its steps with no detours, and the screen after them.
    pub fn shortest_walk(&self, walker: &mut Walker) -> Result<Option<StepsWalk>, SearchError> {
        let wanted = self.is_complete() && !self.reading.report.claims_crash;
        let Some((walk, best)) = self.best.as_ref().filter(|_| wanted) else {
            return Ok(None);
        };
        let mut walk = walk.clone();
        let profile = walk.profile.clone();
        walker.allow(1.0);
        walker.phase = Phase::Minimising;
        in_time(minimise(&mut walk.strides, &mut |commands| {
            let lived = matches!(walker.replay(&profile, commands)?, Ending::Alive);
            let score = self.reading.align(&deeds(&walker.walk)).score;
            Ok((lived && score + SLACK >= best.score).then(|| walker.walk.strides.clone()))
        }))?;
        walker.phase = Phase::Confirming;
        let screenshot = match in_time(walker.replay(&profile, &walk.commands()))? {
            Some(Ending::Alive) => walker.screenshot(),
            Some(_) => return Ok(None),
            None => None,
        };
        Ok(Some(StepsWalk { walk, screenshot }))
    }
}
