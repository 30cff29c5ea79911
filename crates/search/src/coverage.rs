//! How far the walks got through the report's steps, and what stood in their way.

use std::collections::BTreeSet;

use reenact_device::{Gap, Key, Screen};
use reenact_flow::Command;

use crate::checks::{Scene, sight};
use crate::judge::starts_elsewhere;
use crate::reading::{Alignment, Reading, deeds};
use crate::walker::{Ending, Stride, Walk};
use crate::weights::fit::MATCHED;
use crate::weights::judge::MENTION;

/// Of two walks through the same steps, the shorter is the truer.
const ACTION_COST: f32 = 0.005;
/// A Back that is no step may throw away what the steps before it have done.
const RETREAT_COST: f32 = 0.1;

/// How good a way through the steps is, the weightiest first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Rank {
    /// A check holds at its end.
    pub is_sighting: bool,
    pub is_faithful: bool,
    steps: usize,
    score: f32,
}

pub struct Coverage<'a> {
    reading: &'a Reading<'a>,
    /// The walk that matched the steps best, up to its last match.
    best: Option<(Walk, Alignment, Rank)>,
    /// How many walks have done every step.
    pub complete_walks: usize,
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
            complete_walks: 0,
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
        let mut walk = walk.clone();
        // What sees the last step through belongs to it.
        let alive = &walk.strides[done..walk.strides.len().saturating_sub(died.into()).max(done)];
        walk.truncate(done + alive.iter().take_while(|it| it.is_meant).count());
        let scene = Scene::new(self.reading, &walk);
        self.complete_walks += usize::from(scene.is_some());
        let rank = Rank {
            is_sighting: sight(self.reading, &walk).is_some(),
            is_faithful: scene.is_some_and(|it| it.is_faithful()),
            steps: alignment.matched.iter().filter(|&&it| it).count(),
            score: alignment.score - walk.strides.iter().map(cost).sum::<f32>(),
        };
        if self.best.is_none() || rank > self.rank() {
            self.best = Some((walk, alignment, rank));
        }
    }

    pub fn rank(&self) -> Rank {
        self.best.as_ref().map(|best| best.2).unwrap_or_default()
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

    /// Whether the app has lived through a walk's last action at another time.
    pub fn has_survived(&self, walk: &Walk) -> bool {
        let last = walk.strides.last().map(|stride| stride.made().kin);
        self.survived.contains(&last)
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
        (self.best.as_ref()).map_or_else(none, |(_, alignment, _)| alignment.matched.clone())
    }

    pub fn is_complete(&self) -> bool {
        self.reading.is_complete(&self.matched())
    }

    /// The walk that answers a report of no crash, or at whose end a check holds.
    pub fn way_through(&self) -> Option<&Walk> {
        let rank = self.rank();
        // Where the app fails at a step, doing something like it elsewhere completes nothing.
        let is_true = rank.is_faithful || self.fatal_steps.is_empty();
        let answers = !self.reading.report.claims_crash && is_true || rank.is_sighting;
        self.furthest().filter(|_| answers && self.is_complete())
    }

    /// The way to the last step that was performed.
    pub fn furthest(&self) -> Option<&Walk> {
        self.best.as_ref().map(|(walk, ..)| walk)
    }

    pub fn furthest_screen(&self) -> Option<&Screen> {
        self.furthest().map(|walk| &*walk.end)
    }
}

fn cost(stride: &Stride) -> f32 {
    match stride.command {
        Command::Press(Key::Back) if !stride.is_meant => RETREAT_COST,
        _ => ACTION_COST,
    }
}
