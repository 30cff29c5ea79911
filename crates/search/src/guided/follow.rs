//! Following a script: finding each task's move, and filling in what lies between.

use std::collections::VecDeque;

use reenact_device::{Pace, Surface};
use reenact_flow::{Command, Direction, Gesture, Halt};
use reenact_report::Verb;

use super::Pilot;
use super::interest::Quest;
use super::pilot::Goal;
use crate::graph::{MoveId, NodeId};
use crate::moves::{Kind, Move, Role, Shape};
use crate::reading::{Sort, Task, TaskId};
use crate::weights::fit::{ARRIVED, MATCHED};
use crate::weights::follow::*;
use crate::weights::interest::DUD;

/// Pages of an introduction, or questions one after another.
const MOST_GATES: usize = 10;
const MOST_REPEATS: u32 = 20;
/// "Several times, quickly" is tried with at least so many.
const FLURRY: u32 = 8;

impl<'a> Pilot<'_, 'a, '_> {
    fn task(&self, id: TaskId) -> &'a Task {
        &self.reading().tasks[id]
    }

    pub fn follow(&mut self, script: Vec<TaskId>, most: usize) -> Result<(), Halt> {
        let mut script = VecDeque::from(script);
        self.anchor = self.node;
        self.see_through(None, script.front().copied())?;
        let mut lost = 0;
        while let Some(id) = script.pop_front().filter(|_| self.spent() < most) {
            let task = self.task(id);
            if !task.keys.is_empty() && self.find(|it| it.shape == Shape::Key).is_some() {
                (task.keys.iter().rev()).for_each(|&key| script.push_front(key));
                continue;
            }
            let next = script.front().copied();
            let patience = self.patience(task);
            if self.is_done_already(id) {
                crate::trace!("  done already: {:?}", task.step.text);
                lost = 0;
            } else if let Some(goal) = self.best_match(id, next, self.demand(id, lost, patience)) {
                if self.travel(goal)? && self.perform(id, next, goal.id, &mut script)? {
                    lost = 0;
                    self.anchor = self.node;
                    self.see_through(Some(id), script.front().copied())?;
                } else {
                    lost += 1;
                    script.push_front(id);
                }
            } else if lost >= patience || self.is_overtaken(task, next, lost) {
                crate::trace!("  passed over: {:?}", task.step.text);
                lost /= 2;
            } else {
                self.explore(Quest::Seek(id))?;
                lost += 1;
                script.push_front(id);
            }
        }
        self.linger()
    }

    fn linger(&mut self) -> Result<(), Halt> {
        self.rest()?;
        if !crate::judge::admits_failure(self.reading().report) {
            return Ok(());
        }
        if let Some(wait) = self.find(|it| it.kind == Kind::Wait) {
            self.make(wait, Pace::Settled)?;
        }
        (0..self.style.tail).try_for_each(|_| self.explore(Quest::Linger))
    }

    fn patience(&self, task: &Task) -> u32 {
        match task.sort {
            Sort::Expression | Sort::Exit => 0,
            Sort::Key(_) | Sort::Choice => 2,
            _ if task.step.action == Verb::Scroll => 0,
            Sort::Told if task.step.optional => self.style.patience / 4,
            Sort::Told | Sort::Place => self.style.patience,
        }
    }

    /// The fit that a task holds out for. It sinks as the search for a better one goes on.
    fn demand(&self, id: TaskId, lost: u32, patience: u32) -> f32 {
        let first = match self.task(id).is_named {
            _ if self.style.varied.contains(&id) => LEAST_FIT,
            true => self.style.demand,
            false => MATCHED,
        };
        let spent = ((lost + 1) as f32 / (patience + 1) as f32).min(1.0);
        first - (first - LEAST_FIT) * spent
    }

    pub fn fits_here(&self, task: TaskId) -> bool {
        self.best_fit_at(self.node, task) >= MATCHED
    }

    fn best_fit_at(&self, node: NodeId, task: TaskId) -> f32 {
        let moves = self.graph().moves(node).iter();
        moves
            .map(|&id| self.appraisal(id).fits[task])
            .fold(0.0, f32::max)
    }

    fn is_done_already(&self, id: TaskId) -> bool {
        if self.task(id).step.action == Verb::Launch {
            return self.screen.surface.is_app();
        }
        let arrival = self.reading().appraise(&Move::arrival(&self.screen)).fits[id];
        arrival >= ARRIVED && arrival > self.best_fit_at(self.node, id) + 0.1
    }

    /// Whether the next step is plainly here, so that this one needed no action of its own.
    fn is_overtaken(&self, task: &Task, next: Option<TaskId>, lost: u32) -> bool {
        let least = if task.sort == Sort::Place {
            0
        } else {
            self.patience(task) / 5
        };
        next.is_some_and(|next| {
            let is_here = self.best_fit_at(self.node, next) >= OVERTAKING_FIT;
            self.task(next).is_named && is_here && lost >= least
        })
    }

    fn best_match(&mut self, id: TaskId, next: Option<TaskId>, demand: f32) -> Option<Goal> {
        let task = self.task(id);
        let is_varied = self.style.varied.contains(&id);
        let straying = self.straying();
        let per_move = if task.is_named {
            NAMED_STEP_DISTANCE
        } else {
            UNNAMED_STEP_DISTANCE
        };
        let mut best = (0.0, None);
        let mut reach = self.graph().reach(self.node);
        reach.truncate(if self.is_hurried { 1 } else { usize::MAX });
        for place in reach {
            let far = straying(place.node).min(place.distance + 1);
            for index in 0..self.graph().moves(place.node).len() {
                let candidate = self.graph().moves(place.node)[index];
                let fit = self.appraisal(candidate).fits[id] * per_move.powi(far as i32);
                let record = &self.graph().records()[candidate];
                let is_vain = record.duds > 0 && record.duds == record.tries;
                let is_doubtful = record.sample.kind == Kind::Menu || fit < OVERTAKING_FIT;
                if fit < demand
                    || is_vain && is_doubtful && self.graph().tried_in_this_walk(candidate)
                {
                    continue;
                }
                let ends = self.graph().ends(place.node, candidate).iter();
                let ahead = ends.filter_map(|&end| Some(self.best_fit_at(end, next?)));
                let ahead = ahead.reduce(f32::max).unwrap_or(MATCHED);
                let mut worth =
                    (fit + LOOKAHEAD * ahead) * NAMED_STEP_DISTANCE.powi(place.distance as i32);
                worth *= if record.deaths > 0 && is_doubtful {
                    DUD
                } else {
                    1.0
                };
                let uses = self.guided.uses.get(&(id, candidate)).copied().unwrap_or(0) as f32;
                worth /= 1.0
                    + if is_varied {
                        0.3 * uses
                    } else {
                        0.01 * uses.min(4.0)
                    };
                worth *= 1.0
                    + if is_varied {
                        0.2 * self.guided.rng.f32()
                    } else {
                        0.0
                    };
                if worth > best.0 {
                    let (node, distance) = (place.node, place.distance);
                    best = (
                        worth,
                        Some(Goal {
                            node,
                            id: candidate,
                            distance,
                        }),
                    );
                }
            }
        }
        best.1
    }

    /// Makes a move for a task. Says whether the task is done with it.
    fn perform(
        &mut self,
        id: TaskId,
        next: Option<TaskId>,
        chosen: MoveId,
        script: &mut VecDeque<TaskId>,
    ) -> Result<bool, Halt> {
        let (task, Some(made)) = (self.task(id), self.offer(chosen)) else {
            return Ok(false);
        };
        let (step, fit) = (&task.step, self.appraisal(chosen).fits[id]);
        crate::trace!(
            "  step {:?}: {:?} {:?}, fit {fit:.2}",
            step.text,
            made.kind,
            made.names
        );
        *self.guided.uses.entry((id, chosen)).or_default() += 1;
        let is_varied = self.style.varied.contains(&id);
        if made.kind == Kind::Type && task.types() {
            let hostile = (is_varied || step.value.is_none()) && self.feels_hostile();
            self.type_into(chosen, step.value.as_deref(), hostile)?;
            script.pop_front_if(|next| self.task(*next).sort == Sort::Choice);
            return Ok(true);
        }
        let seconds = step.value.as_ref().and_then(|it| it.parse::<f32>().ok());
        if let Some(seconds) = seconds.filter(|_| made.kind == Kind::Wait) {
            let wait = Command::Wait((seconds * 1000.0) as u32);
            return self
                .record(chosen, |walker| walker.perform(wait))
                .map(|_| true);
        }
        if made.shape == Shape::Toggle && step.checked == Some(made.set) && !is_varied {
            return Ok(true);
        }
        let sends_form =
            made.confirms() || self.confirmation() == Some(chosen) && !self.edited.is_empty();
        if sends_form && (self.style.is_plain || self.chance(CHANCE_TO_FILL)) {
            let hostile = self.feels_hostile();
            self.fill_blanks(hostile)?;
        }
        let times = match step.repeat {
            2.. if step.hasty && !self.style.is_plain => step.repeat.max(FLURRY),
            times => times,
        };
        let mut changed = false;
        for left in (0..times.min(MOST_REPEATS)).rev() {
            let pace = self.pace_before(if left > 0 { Some(id) } else { next });
            changed |= match self.again(chosen, &made, step.any) {
                Some(same) if step.action == Verb::DoubleTap => self.double_tap(same)?,
                Some(same) => self.make(same, pace)?,
                None => {
                    // A repeat that leads elsewhere is sought afresh, once.
                    let is_first_run = self.guided.uses[&(id, chosen)] % 2 == 1;
                    script.extend(is_first_run.then_some(id));
                    script.rotate_right(usize::from(is_first_run));
                    break;
                }
            };
        }
        let is_doubtful =
            made.kind == Kind::Menu || made.shape == Shape::Inert || fit < OVERTAKING_FIT;
        Ok(changed || !is_doubtful || made.is_field())
    }

    /// The move to repeat. A toggle is another move once switched, and "any" takes the next one.
    fn again(&self, chosen: MoveId, made: &Move, is_any: bool) -> Option<MoveId> {
        let is_same = |it: &Move| it.kind == made.kind && it.widget == made.widget;
        let is_next = |it: &Move| is_any && it.kin == made.kin && it.set == made.set;
        (self.offer(chosen).map(|_| chosen))
            .or_else(|| self.find(is_next))
            .or_else(|| self.find(|it| is_same(it) && it.place.key() == made.place.key()))
    }

    fn double_tap(&mut self, id: MoveId) -> Result<bool, Halt> {
        let mut commands = self
            .offer(id)
            .map_or(Vec::new(), |it| it.commands(&self.screen));
        if let Some(Command::Touch { gesture, .. }) = commands.first_mut() {
            *gesture = Gesture::DoubleTap;
        }
        self.record(id, |walker| walker.perform_all(&commands))
    }

    fn pace_before(&mut self, next: Option<TaskId>) -> Pace {
        let is_hasty = match next.map(|next| self.task(next)) {
            Some(next) if next.step.hasty => self.style.is_plain || self.chance(TOLD_HASTE),
            Some(next) if next.is_event() => !self.style.is_plain && self.chance(LIKELY_HASTE),
            _ => false,
        };
        if is_hasty { Pace::Hasty } else { Pace::Settled }
    }

    /// Answers the dialogs and sends off the form that a step has left, unless the next step is
    /// about them. Reporters do not tell of "OK", "Allow" and "Next".
    fn see_through(&mut self, done: Option<TaskId>, next: Option<TaskId>) -> Result<(), Halt> {
        let mut began_form = done.is_some_and(|id| {
            let task = self.task(id);
            task.step.action == Verb::Goal || task.roles.has(Role::Create) && !task.step.literal
        });
        for _ in 0..MOST_GATES {
            if self.is_hurried {
                break;
            }
            let is_asked = matches!(self.screen.surface, Surface::Dialog | Surface::System);
            let is_form =
                !self.edited.is_empty() || std::mem::take(&mut began_form) && self.has_blanks();
            let is_open = is_form || is_asked && self.confirmation().is_some();
            let is_meant = next.is_some_and(|next| self.is_about_here(next, done.is_none()));
            let finishes =
                self.style.is_plain || done.is_none() || self.chance(CHANCE_TO_FINISH_FORM);
            if !is_open || is_meant || !finishes {
                break;
            }
            let before = self.node;
            let fills = self.style.is_plain || self.chance(CHANCE_TO_FILL);
            self.submit(fills)?;
            self.anchor = self.node;
            if self.node == before {
                break;
            }
        }
        Ok(())
    }

    fn is_about_here(&mut self, next: TaskId, is_start: bool) -> bool {
        let task = self.task(next);
        let is_system = self.screen.surface == Surface::System;
        let more = self.find(|it| it.kind == Kind::Scroll(Direction::Down));
        if task.is_event() {
            // "Type it and go back" may or may not have had an "OK" between.
            return !is_start && !is_system && (self.edited.is_empty() || self.chance(0.5));
        }
        let may_lie_below = task.is_named && !is_start && more.is_some() && self.chance(0.6);
        let least = if is_start || is_system {
            ARRIVED
        } else {
            MATCHED
        };
        may_lie_below || self.best_fit_at(self.node, next) >= least
    }
}
