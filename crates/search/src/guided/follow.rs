//! Following a script: finding each task's move, in order.

use std::collections::VecDeque;

use reenact_device::{Pace, Surface};
use reenact_flow::Halt;
use reenact_report::{Check, Verb};

use super::Pilot;
use super::interest::Quest;
use super::perform::Done;
use super::pilot::Goal;
use crate::checks::sight;
use crate::graph::{MoveId, NodeId};
use crate::judge::admits_failure;
use crate::moves::{Kind, Move, Role, Shape};
use crate::reading::{Sort, Task, TaskId};
use crate::weights::fit::{ARRIVED, MATCHED};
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

    /// The fit that a task holds out for. It sinks as the search for a better one goes on.
    fn demand(&self, id: TaskId, lost: u32, patience: u32) -> f32 {
        let task = self.task(id);
        let (first, last) = match task.is_named {
            _ if self.style.varied.contains(&id) => (VARIED_DEMAND, LEAST_FIT),
            true if task.step.action == Verb::Back => (self.style.demand, LEAST_FIT),
            true if task.step.literal => (LITERAL_DEMAND, LEAST_LITERAL_FIT),
            true => (self.style.demand, LEAST_FIT),
            false => (MATCHED, LEAST_FIT),
        };
        let fields = self.moves.iter().filter(|(_, it)| it.kind == Kind::Type);
        let is_only_field = task.step.action == Verb::Type && fields.count() == 1;
        let is_at_hand = lost == 0
            && !self.is_before_first_step
            && (self.screen.surface == Surface::Dialog || is_only_field);
        let first = first - if is_at_hand { NEARNESS } else { 0.0 };
        // A better match that has been seen before is worth seeking again.
        let fits = self
            .guided
            .knowledge
            .appraisals
            .iter()
            .map(|it| it.fits[id]);
        let known = fits.fold(0.0, f32::max) - NEARLY_AS_GOOD;
        let is_choosy = task.is_named && !self.style.varied.contains(&id);
        let first = if is_choosy { first.max(known) } else { first };
        first - (first - last) * (lost + 1) as f32 / (patience + 1) as f32
    }

    pub fn best_fit_at(&self, node: NodeId, task: TaskId) -> f32 {
        let moves = self.graph().moves(node).iter();
        moves.map(|&id| self.fit(task, id)).fold(0.0, f32::max)
    }

    /// The fit of a move, after what this walk has done so far.
    fn fit(&self, task: TaskId, id: MoveId) -> f32 {
        let (made, appraisal) = (&self.graph().records()[id].sample, self.appraisal(id));
        // A field that one step has filled is not the next step's, unless that names it.
        let is_taken = made.kind == Kind::Type
            && self.edited.contains(&made.kin)
            && self.task(task).is_named
            && appraisal.likeness[task] < MATCHED;
        // "Tap it again" is about the same widget, whatever that says by now.
        let is_again = appraisal.fits[task] >= MATCHED
            && self.stepped.iter().any(|(earlier, its)| {
                let is_same = *earlier != task
                    && self.task(*earlier).step.target == self.task(task).step.target;
                is_same && its.names.get(1).is_some_and(|id| made.names.contains(id))
            });
        // "Tick Alarm and enter a time" is about the field that goes with that box.
        let is_its_field = made.kind == Kind::Type
            && !self.task(task).is_named
            && appraisal.fits[task] >= MATCHED
            && self.stepped.last().is_some_and(|(_, last)| {
                let likeness =
                    |name: &String| self.reading().similarity.lexical_score(last.label(), name);
                last.shape == Shape::Toggle && made.names.iter().any(|it| likeness(it) >= MATCHED)
            });
        match () {
            () if is_taken => 0.0,
            () if is_again || is_its_field => appraisal.fits[task].max(EXACT_FIT),
            () => appraisal.fits[task],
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

    fn best_match(
        &mut self,
        id: TaskId,
        next: Option<TaskId>,
        demand: f32,
        vain: &[MoveId],
    ) -> Option<Goal> {
        let straying = self.straying();
        let per_move = match self.task(id).is_named {
            true => NAMED_STEP_DISTANCE,
            false => UNNAMED_STEP_DISTANCE,
        };
        let mut best = (0.0, None);
        let mut reach = self.graph().reach(self.node);
        reach.truncate(if self.is_hurried { 1 } else { usize::MAX });
        for place in reach {
            let far = straying(place.node).min(place.distance + 1).min(FARTHEST);
            for index in 0..self.graph().moves(place.node).len() {
                let candidate = self.graph().moves(place.node)[index];
                let fit = self.fit(id, candidate) * per_move.powi(far as i32);
                if fit < demand
                    || fit * self.trust(id, candidate) < demand
                    || vain.contains(&candidate)
                {
                    continue;
                }
                let ends = self.graph().ends(place.node, candidate).iter();
                let ahead = ends.filter_map(|&end| Some(self.best_fit_at(end, next?)));
                let ahead = ahead.reduce(f32::max).unwrap_or(MATCHED);
                let worth = (fit * self.trust(id, candidate) + LOOKAHEAD * ahead)
                    * NAMED_STEP_DISTANCE.powi(place.distance as i32)
                    * self.freshness(id, candidate);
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

    /// What experience leaves of a match. One by the very words is not doubted.
    fn trust(&self, id: TaskId, candidate: MoveId) -> f32 {
        let record = &self.graph().records()[candidate];

        let letdowns = self.guided.letdowns.get(&(id, candidate));
        match self.is_doubtful(id, candidate) {
            false => 1.0,

            true => LETDOWN.powi(letdowns.unwrap_or(&0) + record.deaths.min(3) as i32),
        }
    }

    pub fn is_doubtful(&self, id: TaskId, candidate: MoveId) -> bool {
        let sample = &self.graph().records()[candidate].sample;
        let is_exact = self.appraisal(candidate).fits[id] >= EXACT_FIT;
        sample.kind == Kind::Menu || sample.opens_menu() && !self.task(id).is_named || !is_exact
    }

    /// Equal matches take turns, and for a varied task the worse ones get theirs too.
    fn freshness(&mut self, id: TaskId, candidate: MoveId) -> f32 {
        let uses = self.guided.uses.get(&(id, candidate)).copied().unwrap_or(0) as f32;
        match self.style.varied.contains(&id) {
            true => (1.0 + VARIED_NOISE * self.guided.rng.f32()) / (1.0 + VARIED_USE_COST * uses),
            false => 1.0 - USE_COST * uses / (1.0 + uses),
        }
    }
}
