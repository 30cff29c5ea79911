//! Which actions of a walk performed which steps.

use reenact_report::Verb;

use super::{Reading, Sort};
use crate::moves::{Kind, Move, Place, Shape};
use crate::walker::Walk;
use crate::weights::fit::MATCHED;

/// One move of a walk, or its coming to a screen.
pub struct Deed {
    pub made: Move,
    /// How many of the walk's strides are done with it.
    pub done: usize,
}

pub fn deeds(walk: &Walk) -> Vec<Deed> {
    let mut deeds = Vec::new();
    let mut place = Place::default();
    let screens = walk.strides.iter().map(|stride| &stride.before);
    for (done, screen) in screens.chain([&walk.end]).enumerate() {
        let arrival = Move::arrival(screen);
        if *arrival.place != place && screen.surface.is_app() {
            place = (*arrival.place).clone();
            deeds.push(Deed {
                made: arrival,
                done,
            });
        }
        deeds.extend(walk.strides.get(done).map(|stride| Deed {
            made: stride.made(),
            done: done + 1,
        }));
    }
    deeds
}

/// The best matching, in order, of the script's tasks with deeds.
pub struct Alignment {
    /// For each task of the script, the index of its deed.
    pub deeds: Vec<Option<usize>>,
    /// For each step of the report, whether it was performed.
    pub matched: Vec<bool>,
    /// The sum of the fits.
    pub score: f32,
}

impl Reading<'_> {
    pub fn align(&self, deeds: &[Deed]) -> Alignment {
        let appraisals: Vec<_> = deeds.iter().map(|it| self.appraise(&it.made)).collect();
        let gain = |task: usize, deed: usize| {
            Some(appraisals[deed].fits[self.script[task]]).filter(|&fit| fit >= MATCHED)
        };
        let mut best = vec![vec![0.0f32; deeds.len() + 1]; self.script.len() + 1];
        for task in 0..self.script.len() {
            for deed in 0..deeds.len() {
                let paired = gain(task, deed).map_or(0.0, |fit| best[task][deed] + fit);
                best[task + 1][deed + 1] =
                    paired.max(best[task][deed + 1]).max(best[task + 1][deed]);
            }
        }
        let mut chosen = vec![None; self.script.len()];
        let (mut task, mut deed) = (self.script.len(), deeds.len());
        let score = best[task][deed];
        while task > 0 && deed > 0 {
            if best[task][deed] == best[task][deed - 1] {
                deed -= 1;
            } else if best[task][deed] == best[task - 1][deed] {
                task -= 1;
            } else {
                (task, deed) = (task - 1, deed - 1);
                chosen[task] = Some(deed);
            }
        }
        Alignment {
            matched: self.matched_steps(&chosen, deeds),
            deeds: chosen,
            score,
        }
    }

    /// For each stride, the step of the report that it performs.
    pub fn origins(&self, walk: &Walk) -> Vec<Option<usize>> {
        let deeds = deeds(walk);
        let mut origins = vec![None; walk.strides.len()];
        for (&id, deed) in self.script.iter().zip(self.align(&deeds).deeds) {
            let (task, Some(deed)) = (&self.tasks[id], deed.map(|at| &deeds[at])) else {
                continue;
            };
            let Some(own) = deed.done.checked_sub(1) else {
                continue;
            };
            // An entry in a field or on a keypad is several actions.
            let is_part = |&at: &usize| {
                let made = walk.strides[at].made();
                let is_entry = made.is_field() && made.kin == deed.made.kin;
                is_entry || made.shape == Shape::Key && task.keys.len() > 1
            };
            let before = (0..own).rev().take_while(is_part);
            let after = (own + 1..origins.len()).take_while(is_part);
            for at in before.chain([own]).chain(after) {
                origins[at] = origins[at].or(task.origin);
            }
        }
        origins
    }

    /// Launching, waiting and scrolling need no action of their own when what follows was done.
    fn matched_steps(&self, chosen: &[Option<usize>], deeds: &[Deed]) -> Vec<bool> {
        let launched = deeds.iter().any(|deed| deed.made.kind == Kind::Arrive);
        let steps = self.report.steps.iter();
        let mut matched: Vec<_> = steps
            .map(|it| launched && it.action == Verb::Launch)
            .collect();
        let mut later_was_done = false;
        for (&id, deed) in self.script.iter().zip(chosen).rev() {
            let task = &self.tasks[id];
            let is_passing = matches!(task.step.action, Verb::Wait | Verb::Scroll | Verb::Launch);
            if let (Some(origin), Sort::Told) = (task.origin, &task.sort) {
                matched[origin] = deed.is_some() || is_passing && later_was_done;
            }
            later_was_done |= deed.is_some();
        }
        matched
    }
}
