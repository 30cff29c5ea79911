//! Which of the known moves is to perform a task, and how good a match the task holds out for.

use reenact_device::Surface;
use reenact_report::Verb;

use super::Pilot;
use super::pilot::Goal;
use crate::graph::{MoveId, NodeId};
use crate::moves::{Kind, Shape};
use crate::reading::TaskId;
use crate::weights::fit::MATCHED;
use crate::weights::follow::*;

impl Pilot<'_, '_, '_> {
    /// The fit that a task holds out for. It sinks as the search for a better one goes on.
    pub fn demand(&self, id: TaskId, lost: u32, patience: u32) -> f32 {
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

    pub fn best_match(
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
