//! RepRev (Li et al., ICSE-SEIP 2020): a depth-first search, in which the words of a review rank
//! each screen's components. `docs/papers.md` maps the paper to these modules.
//!
//! A failure ends a walk, so the search keeps its stack in a [`Trail`] and resumes in the next.

mod frequency;
mod gui;
mod normalise;
mod patterns;
mod ranking;
mod trail;

use std::collections::HashSet;

use fastrand::Rng;
use reenact_device::{Key, Surface};
use reenact_flow::{Command, Halt};
use reenact_report::BugReport;

use crate::judge::admits_failure;
use crate::moves::{Kind, Move, Shape};
use crate::reading::Reading;
use crate::values::{Values, valid};
use crate::walker::Walker;
use crate::{Ablation, App, Options, Reproduction};
use gui::{Component, components, identity, interactions, is_busy, rank, window};
use ranking::{Ranking, represent};
use trail::{Trail, Visit};

/// The paper's limit on staying in one window.
const LONGEST_STAY: usize = 5;
/// After so many actions the search resumes on a fresh install, so that a flow stays short.
const WALK_ACTIONS: usize = 60;
/// The paper waits a fixed time after every action; here only an app that shows progress gets it.
const BUSY_MILLIS: u32 = 5000;
const MOST_FILLED_FIELDS: usize = 8;

pub struct Reprev<'a> {
    /// The report has passed the crash filter.
    pub has_work: bool,
    ranking: Ranking<'a>,
    probes: bool,
    android: u32,
    trail: Trail,
    seen: HashSet<u64>,
    /// How often the search has begun. It begins again when it has run out of GUIs.
    rounds: usize,
    values: Values,
    rng: Rng,
}

impl<'a> Reprev<'a> {
    pub fn new(reading: &'a Reading, app: &App, options: &Options) -> Self {
        Self {
            has_work: admits_failure(reading.report),
            ranking: Ranking::new(&reading.report.text, app, reading.similarity, options),
            probes: options.ablation != Some(Ablation::OneStep),
            android: 0,
            trail: Trail::default(),
            seen: HashSet::new(),
            rounds: 0,
            values: Values::new(reading),
            rng: Rng::with_seed(options.seed),
        }
    }

    /// Whether the next walk resumes a search, and so needs the screens to be as they were.
    pub fn is_midway(&self) -> bool {
        !self.trail.0.is_empty()
    }

    /// Walks on from a fresh install.
    pub fn walk(&mut self, walker: &mut Walker) -> Result<(), Halt> {
        // As in the paper, each version of Android gets a search of its own.
        if self.android != walker.walk.profile.android {
            self.android = walker.walk.profile.android;
            self.trail = Trail::default();
        }
        if !self.trail.restore_afresh(walker)? {
            return Ok(());
        }
        if self.trail.0.is_empty() {
            self.rounds += 1;
            self.seen.clear();
            self.visit(walker, 0)?;
        }
        let most = walker.walk.strides.len() + WALK_ACTIONS;
        loop {
            while self.trail.0.pop_if(|top| top.untried.is_empty()).is_some() {}
            let goes_on = !self.trail.0.is_empty() && walker.walk.strides.len() < most;
            if !goes_on || !self.trail.restore(walker)? {
                return Ok(());
            }
            match self.trail.0.last().is_some_and(|top| top.unprobed > 0) {
                true => self.probe(walker)?,
                false => self.descend(walker)?,
            }
        }
    }

    /// Tries the best component that is left, and goes on from the GUI that it brings up.
    fn descend(&mut self, walker: &mut Walker) -> Result<(), Halt> {
        let Some(top) = self.trail.0.last_mut() else {
            return Ok(());
        };
        rank(&mut top.untried);
        let Some(best) = top.untried.pop() else {
            return Ok(());
        };
        crate::trace!("{:?} scores {:.2}", best.made.label(), best.score);
        let start = walker.walk.strides.len();
        self.interact(walker, &best.made)?;
        if self.is_new(walker) && self.trail.stay_in(window(&walker.screen())) >= LONGEST_STAY {
            self.leave_window(walker)?;
        }
        self.visit(walker, start)
    }

    /// One-step exploration of one component: it gains the words of the new GUI that it leads to.
    fn probe(&mut self, walker: &mut Walker) -> Result<(), Halt> {
        let depth = self.trail.0.len() - 1;
        let top = &mut self.trail.0[depth];
        top.unprobed -= 1;
        let (at, made) = (top.unprobed, top.untried[top.unprobed].made.clone());
        if made.is_field() {
            return Ok(());
        }
        self.interact(walker, &made)?;
        if self.is_new(walker) {
            let screen = walker.screen();
            let behind = interactions(&screen).into_iter();
            let probed = &mut self.trail.0[depth].untried[at];
            probed
                .words
                .extend(behind.flat_map(|it| represent(&screen, &it)));
            self.ranking.prepare(std::iter::once(&probed.words));
            probed.score = self.ranking.score(&probed.words);
        }
        Ok(())
    }

    fn is_new(&self, walker: &Walker) -> bool {
        let screen = walker.screen();
        screen.surface != Surface::Home && !self.seen.contains(&identity(&screen))
    }

    /// Puts a new GUI on the trail. The way to it began at the stride `start`.
    fn visit(&mut self, walker: &mut Walker, start: usize) -> Result<(), Halt> {
        if !self.is_new(walker) {
            return Ok(());
        }
        self.seen.insert(identity(&walker.screen()));
        // A form that is sent blank mostly leads nowhere, but may be the bug: rounds take turns.
        if self.rounds % 2 == 1 {
            let blank = interactions(&walker.screen()).into_iter();
            for field in blank
                .filter(|it| it.is_field() && !it.set)
                .take(MOST_FILLED_FIELDS)
            {
                self.interact(walker, &field)?;
            }
        }
        let (screen, history) = (walker.screen(), walker.walk.commands());
        self.seen.insert(identity(&screen));
        let untried = components(&screen, &mut self.ranking, &mut self.rng);
        // A caption that only may react to a touch is too little to go by.
        let is_guide = |it: &Component| it.score > 0.0 && it.made.shape != Shape::Inert;
        let is_unguided = self.probes && !untried.iter().any(is_guide);
        self.trail.0.push(Visit {
            gui: identity(&screen),
            window: window(&screen),
            way: history[start..].into(),
            history,
            unprobed: if is_unguided { untried.len() } else { 0 },
            untried,
            failed_ways: 0,
        });
        Ok(())
    }

    /// Loop breaking: taps one component after another, and then Back, until the window changes.
    fn leave_window(&mut self, walker: &mut Walker) -> Result<(), Halt> {
        let screen = walker.screen();
        self.seen.insert(identity(&screen));
        let mut taps = interactions(&screen);
        taps.retain(|it| it.kind == Kind::Tap && it.shape != Shape::Inert);
        for tap in taps {
            self.interact(walker, &tap)?;
            if window(&walker.screen()) != window(&screen) {
                return Ok(());
            }
        }
        walker.perform(Command::Press(Key::Back))
    }

    /// Makes a move that was offered on this GUI earlier, if it or one of its kin still is.
    fn interact(&mut self, walker: &mut Walker, earlier: &Move) -> Result<(), Halt> {
        let screen = walker.screen();
        let moves = interactions(&screen);
        let same = moves.iter().find(|it| it.key == earlier.key);
        let Some(made) = same.or_else(|| moves.iter().find(|it| it.kin == earlier.kin)) else {
            return Ok(());
        };
        walker.perform_all(&made.commands(&screen))?;
        if made.kind == Kind::Type {
            walker.perform(Command::Type(match self.rounds > 2 && self.rng.bool() {
                true => self.values.hostile(made),
                false => valid(made, 0),
            }))?;
        }
        if is_busy(&walker.screen()) && !is_busy(&screen) {
            walker.perform(Command::Wait(BUSY_MILLIS))?;
        }
        Ok(())
    }
}

/// Says so if the crash filter kept the search from running.
pub fn qualify(found: &mut Reproduction, report: &BugReport) {
    if !admits_failure(report) {
        found.reason = "RepRev takes only reports of a crash, so the app was not searched.".into();
        found.questions.clear();
    }
}
