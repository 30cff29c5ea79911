//! Following a script: finding each task's move, in order.

use std::collections::VecDeque;

use reenact_device::{Pace, Surface};
use reenact_flow::Halt;
use reenact_report::{Check, Verb};

use super::Pilot;
use super::interest::Quest;
use super::perform::Done;
use crate::checks::sight;
use crate::judge::admits_failure;
use crate::moves::{Kind, Move, Role, Shape};
use crate::reading::{Sort, Task, TaskId};
use crate::weights::fit::ARRIVED;
use crate::weights::follow::*;

/// A match that has let the next step down more often is doubted no further.
const MOST_LETDOWNS: i32 = 3;
/// The last walk that takes the best match for every step.
const DAWDLING_WALK: usize = 2;
const MOST_ROUNDS_OF_AIM: u32 = 10;

impl<'a> Pilot<'_, 'a, '_> {
    pub fn task(&self, id: TaskId) -> &'a Task {
        &self.reading().tasks[id]
    }

    pub fn follow(&mut self, script: Vec<TaskId>, most: usize) -> Result<(), Halt> {
        let rounds = |id: TaskId| std::iter::repeat_n(id, self.rounds_of(id));
        let mut script = VecDeque::from_iter(script.into_iter().flat_map(rounds));
        self.anchor = self.node;
        self.see_through(None, script.front().copied())?;
        let mut last_match = None;
        while let Some(id) = script.pop_front().filter(|_| self.spent() < most) {
            let task = self.task(id);
            if task.sort == Sort::Setting && !self.reading().is_in_app(id) {
                continue;
            }
            let (done, lost) = self.seek(id, script.front().copied(), most)?;
            if let Some(earlier) = last_match.take().filter(|_| task.is_named) {
                let letdowns = self.guided.letdowns.entry(earlier).or_default();
                let change = if lost > LETDOWN_MOVES { 1 } else { -1 };
                *letdowns = (*letdowns + change).clamp(0, MOST_LETDOWNS);
            }
            match done {
                Done::No => crate::trace!("  passed over: {:?}", task.step.text),
                Done::Already => {
                    crate::trace!("  done already: {:?}", task.step.text);
                    self.meaning_it(|it| it.choose_for(id, script.front().copied()))?;
                }
                Done::OnKeypad => (task.keys.iter().rev()).for_each(|&key| script.push_front(key)),
                Done::With(chosen) => {
                    if self.graph().records()[chosen].sample.kind == Kind::Type {
                        script.pop_front_if(|next| self.task(*next).sort == Sort::Choice);
                    }
                    last_match = Some((id, chosen));
                    self.is_before_first_step = false;
                    self.anchor = self.node;
                    self.meaning_it(|it| it.see_through(Some(id), script.front().copied()))?;
                    self.meaning_it(Self::dawdle)?;
                }
            }
        }
        self.linger()
    }

    /// "Add three notes" is three tasks. And a wrong figure may need a second entry to show.
    fn rounds_of(&self, id: TaskId) -> usize {
        let (task, checks) = (self.task(id), &self.reading().report.checks);
        let is_entry = task.fills_form() || task.is_aim() && task.roles.has(Role::Create);
        let seeks_text = checks.iter().any(|it| matches!(it, Check::Shown { .. }));
        let least = 1 + usize::from(is_entry && seeks_text && self.guided.walks.is_multiple_of(2));
        let told = if task.is_aim() { task.step.repeat } else { 1 };
        least.max(told.min(MOST_ROUNDS_OF_AIM) as usize)
    }

    /// Explores until a task can be performed or patience ends. Also gives the moves spent on it.
    fn seek(&mut self, id: TaskId, next: Option<TaskId>, most: usize) -> Result<(Done, u32), Halt> {
        let (task, patience) = (self.task(id), self.patience(self.task(id)));
        let mut vain = Vec::new();
        for lost in 0..=patience {
            if !task.keys.is_empty() && self.find(|it| it.shape == Shape::Key).is_some() {
                return Ok((Done::OnKeypad, lost));
            }
            if self.is_done_already(id) {
                return Ok((Done::Already, lost));
            }
            if let Some(goal) = self.best_match(id, next, self.demand(id, lost, patience), &vain) {
                if self.travel(goal)? && self.meaning_it(|it| it.perform(id, next, goal.id))? {
                    return Ok((Done::With(goal.id), lost));
                }
                vain.push(goal.id);
            } else if lost == patience
                || self.is_overtaken(task, next, lost)
                || self.spent() >= most
            {
                return Ok((self.consult(id, next, lost == patience)?, lost));
            } else if self.is_hurried {
                self.rest()?;
            } else {
                self.explore(Quest::Seek(id))?;
                if self.is_before_first_step && self.is_introduction() {
                    self.see_through(None, Some(id))?;
                }
            }
        }
        Ok((Done::No, patience))
    }

    pub fn meaning_it<Made>(&mut self, act: impl FnOnce(&mut Self) -> Made) -> Made {
        self.walker.means_it = true;
        let made = act(self);
        self.walker.means_it = false;
        made
    }

    /// A person takes a while between steps, in which a clock or a sensor may refresh the screen.
    fn dawdle(&mut self) -> Result<(), Halt> {
        let is_due = !self.reading().report.checks.is_empty() && self.guided.walks == DAWDLING_WALK;
        match self
            .find(|it| it.kind == Kind::Wait)
            .filter(|_| is_due && !self.is_hurried)
        {
            Some(wait) => self.make(wait, Pace::Settled).map(drop),
            None => Ok(()),
        }
    }

    fn linger(&mut self) -> Result<(), Halt> {
        self.rest()?;
        if !admits_failure(self.reading().report) {
            return self.meaning_it(Self::look_further);
        }
        if let Some(wait) = self.find(|it| it.kind == Kind::Wait) {
            self.make(wait, Pace::Settled)?;
        }
        (0..self.style.tail).try_for_each(|_| self.explore(Quest::Linger))
    }

    /// Where the last step offers a choice, the reported text may be behind one of its entries.
    fn look_further(&mut self) -> Result<(), Halt> {
        let is_offer = matches!(self.screen.surface, Surface::Dialog | Surface::Popup);
        let is_wanted = self.reading().report.checks.iter().any(Check::is_quoted);
        if self.guided.walks <= 1 || !is_offer || !is_wanted {
            return Ok(());
        }
        let rows = self
            .moves
            .iter()
            .filter(|(_, it)| it.kind == Kind::Tap && it.shape == Shape::Row);
        let least_tried = rows.min_by_key(|(id, _)| self.graph().records()[*id].tries);
        match least_tried.filter(|_| sight(self.reading(), &self.walker.walk).is_none()) {
            Some(&(id, _)) => self.make(id, Pace::Settled).map(drop),
            None => Ok(()),
        }
    }

    fn patience(&self, task: &Task) -> u32 {
        match task.sort {
            Sort::Expression | Sort::Exit => 0,
            Sort::Key(_) | Sort::Choice => 4,
            _ if task.step.action == Verb::Scroll => 0,
            Sort::Told if task.step.optional => self.style.patience / 4,
            Sort::Told | Sort::Place | Sort::Setting => self.style.patience,
        }
    }

    pub fn is_done_already(&self, id: TaskId) -> bool {
        if self.task(id).step.action == Verb::Launch {
            return self.screen.surface.is_app();
        }
        let arrival = self.reading().appraise(&Move::arrival(&self.screen)).fits[id];
        arrival >= ARRIVED && self.best_fit_at(self.node, id) < arrival.min(OVERTAKING_FIT)
    }

    /// Whether the next step is plainly here, so that this one needed no action of its own.
    fn is_overtaken(&self, task: &Task, next: Option<TaskId>, lost: u32) -> bool {
        let least = match task.sort {
            Sort::Place => 0,
            Sort::Key(_) | Sort::Setting => self.patience(task),
            _ => self.patience(task) / 5,
        };
        next.is_some_and(|next| {
            let is_here = self.best_fit_at(self.node, next) >= OVERTAKING_FIT;
            self.task(next).is_named && is_here && lost >= least
        })
    }
}
