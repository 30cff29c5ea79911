//! Performing a task once its move is found, and what the reporter did next without saying so.

use reenact_device::{Pace, Surface};
use reenact_flow::{Command, Direction, Gesture, Halt};
use reenact_report::{Check, Verb};

use super::Pilot;
use crate::graph::MoveId;
use crate::judge::admits_failure;
use crate::moves::{Kind, Move, Role, Shape};
use crate::reading::TaskId;
use crate::weights::fit::{ARRIVED, MATCHED};
use crate::weights::follow::*;

/// Pages of an introduction, or questions one after another.
const MOST_GATES: usize = 10;
/// A screen with a "Next" and more buttons than this is a part of the app proper.
const MOST_INTRODUCTION_BUTTONS: usize = 6;
const MOST_REPEATS: u32 = 20;
/// "Several times, quickly" is tried with at least so many.
const FLURRY: u32 = 8;

/// How a task came out.
pub enum Done {
    With(MoveId),
    /// The app was where the task leads.
    Already,
    /// Its value is to be tapped out here.
    OnKeypad,
    No,
}

impl Pilot<'_, '_, '_> {
    /// Makes a move for a task. Says whether the task is done with it.
    pub fn perform(
        &mut self,
        id: TaskId,
        next: Option<TaskId>,
        chosen: MoveId,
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
            let value = step.value.as_deref();
            if hostile || !self.type_in_parts(value.unwrap_or_default())? {
                self.type_into(chosen, value, hostile)?;
            }
            if task.fills_form() {
                self.fill_blanks(false)?;
            }
            return Ok(true);
        }
        let seconds = step.value.as_ref().and_then(|it| it.parse::<f32>().ok());
        if let Some(seconds) = seconds.filter(|_| made.kind == Kind::Wait) {
            let wait = Command::Wait((seconds * 1000.0) as u32);
            return self
                .record(chosen, |walker| walker.perform(wait))
                .map(|_| true);
        }
        // A row that does not show its state is taken to be as this walk last left it.
        let is_so = match made.shape {
            Shape::Toggle => step.checked == Some(made.set),
            _ => step.checked.is_some() && self.graph().tried_in_this_walk(chosen),
        };
        if is_so && !is_varied {
            return Ok(true);
        }
        let sends_form =
            made.confirms() || self.confirmation() == Some(chosen) && !self.edited.is_empty();
        // Where the steps fill the last form themselves, what they leave blank may be the cause.
        let is_told = next.is_none() && self.stepped.last().is_some_and(|(_, it)| it.is_field());
        let stays_as_told = is_told
            && admits_failure(self.reading().report)
            && (self.style.is_plain || self.chance(EVEN));
        if sends_form && !stays_as_told && self.feels_thorough() {
            let hostile = self.feels_hostile();
            self.fill_blanks(hostile)?;
        }
        self.stepped.push((id, made.clone()));
        let changed = self.repeat(id, next, chosen, &made)?;
        let is_edit = made.shape == Shape::Toggle || step.checked.is_some();
        self.edited.extend(is_edit.then_some(made.kin));
        Ok(changed || made.is_field() || !self.is_doubtful(id, chosen))
    }

    /// Makes a move as often as the step says. Says whether anything came of it.
    fn repeat(
        &mut self,
        id: TaskId,
        next: Option<TaskId>,
        chosen: MoveId,
        made: &Move,
    ) -> Result<bool, Halt> {
        let step = &self.task(id).step;
        let times = match step.repeat {
            _ if self.task(id).is_aim() => 1,
            2.. if step.hasty && !self.style.is_plain => step.repeat.max(FLURRY),
            times => times,
        };
        let (mut changed, node) = (false, self.node);
        for left in (0..times.min(MOST_REPEATS)).rev() {
            if self.again(chosen, made, step.any).is_none() {
                // "Tap Add three times": each is seen through, and the way back is found.
                self.rest()?;
                self.see_through(Some(id), None)?;
                self.travel(super::pilot::Goal {
                    node,
                    id: chosen,
                    distance: 2,
                })?;
            }
            let pace = match left {
                0 if self.begins_form(id) && self.style.is_plain => Pace::Settled,
                0 => self.pace_before(next),
                _ => self.pace_before(Some(id)),
            };
            changed |= match self.again(chosen, made, step.any) {
                Some(same) if step.action == Verb::DoubleTap => self.double_tap(same)?,
                Some(same) => self.make(same, pace)?,
                None => break,
            };
        }
        Ok(changed)
    }

    /// The move to repeat. A toggle is another move once switched, and "any" takes the next one.
    fn again(&self, chosen: MoveId, made: &Move, is_any: bool) -> Option<MoveId> {
        let is_next = |it: &Move| is_any && it.kin == made.kin && it.set == made.set;
        let is_same =
            |it: &Move| it.kind == made.kind && it.widget == made.widget && it.place == made.place;
        (self.offer(chosen).map(|_| chosen))
            .or_else(|| self.find(is_next))
            .or_else(|| self.find(is_same))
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

    /// Whether a step stands for opening a form, filling it in and sending it off.
    fn begins_form(&self, id: TaskId) -> bool {
        let task = self.task(id);
        let is_aim = task.roles.has(Role::Create) && !task.step.literal;
        task.step.action == Verb::Goal
            || is_aim
            || task.roles.has(Role::Search) && task.step.widget.is_none()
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
    pub fn see_through(&mut self, done: Option<TaskId>, next: Option<TaskId>) -> Result<(), Halt> {
        let mut began_form = done.is_some_and(|id| self.begins_form(id));
        let mut name = done
            .filter(|_| began_form)
            .and_then(|id| self.task(id).step.value.as_deref());
        // Where nothing crashes, the screen after the last step is the answer.
        let report = self.reading().report;
        let is_end = done.is_some() && next.is_none() && !admits_failure(report);
        if is_end && report.checks.contains(&Check::Refused) {
            return Ok(());
        }
        // A form that is filled in whole is also sent off, unless the next step does that.
        let is_sent =
            |id: &TaskId| self.task(*id).types() || self.task(*id).roles.has(Role::Confirm);
        let is_filled = done.is_some_and(|id| self.task(id).fills_form());
        let next = next.filter(|id| !is_filled || is_sent(id) || self.task(*id).is_event());
        if let Some(id) = done {
            self.choose_for(id, next)?;
        }
        for _ in 0..MOST_GATES {
            let is_asked = match self.screen.surface {
                Surface::Dialog => {
                    !is_end || done.is_some_and(|id| self.task(id).roles.has(Role::Destroy))
                }
                other => other == Surface::System,
            };
            let is_form =
                !self.edited.is_empty() || std::mem::take(&mut began_form) && self.has_blanks();
            let is_open = is_form
                || is_asked && self.confirmation().is_some()
                || self.is_before_first_step && self.is_introduction();
            if self.is_hurried || !is_open {
                break;
            }
            let finishes =
                self.style.is_plain || done.is_none() || self.chance(CHANCE_TO_FINISH_FORM);
            // Nobody who says "delete it and go back" has backed out of the question between.
            let has_deleted =
                is_asked && done.is_some_and(|id| self.task(id).roles.has(Role::Destroy));
            let next = next.filter(|&id| !has_deleted || self.task(id).step.action != Verb::Back);
            if !finishes || next.is_some_and(|next| self.is_about_here(next, done.is_none())) {
                break;
            }
            let (before, fills) = (self.node, self.feels_thorough());
            if let Some(name) = name.take().filter(|_| self.edited.is_empty()) {
                self.name_entry(name)?;
            }
            let pace = if is_form {
                self.pace_before(next)
            } else {
                Pace::Settled
            };
            self.submit(fills, pace)?;
            self.anchor = self.node;
            if self.node == before {
                break;
            }
        }
        Ok(())
    }

    /// Picks one of the options that a step has brought up, if it means a change and the next step
    /// does not name the option.
    pub fn choose_for(&mut self, id: TaskId, next: Option<TaskId>) -> Result<(), Halt> {
        let step = &self.task(id).step;
        let means_change =
            matches!(step.action, Verb::Goal | Verb::Set) || !step.alternatives.is_empty();
        let is_open =
            self.screen.surface == Surface::Dialog && !self.is_hurried && self.edited.is_empty();
        let is_free = |it: &Move| it.kind == Kind::Tap && it.shape == Shape::Choice && !it.set;
        // With none chosen, the first is most likely what holds anyway.
        let is_unset = self
            .find(|it| it.shape == Shape::Choice && it.set)
            .is_none();
        let options = self
            .moves
            .iter()
            .filter(|(_, it)| is_free(it))
            .skip(is_unset.into());
        let likeness = |option: &MoveId| self.appraisal(*option).likeness[id];
        let option = options
            .map(|it| it.0)
            .min_by(|one, other| likeness(other).total_cmp(&likeness(one)));
        let is_calendar = |it: &Move| {
            let id = it.widget.map_or("", |at| &self.screen.widgets[at].id);
            it.kind == Kind::Tap && id == "android:id/month_view" && step.action == Verb::Set
        };
        if let Some(calendar) = self.find(is_calendar).filter(|_| is_open) {
            self.make(calendar, Pace::Settled)?;
            return self.submit(false, Pace::Settled);
        }
        match option.filter(|_| means_change && is_open && self.find(Move::is_field).is_none()) {
            Some(option) if !next.is_some_and(|next| self.is_about_here(next, false)) => {
                self.make(option, Pace::Settled).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub fn is_introduction(&self) -> bool {
        let buttons = self.moves.iter().filter(|(_, it)| {
            it.kind == Kind::Tap && it.shape == Shape::Button && !it.names.is_empty()
        });
        buttons.count() <= MOST_INTRODUCTION_BUTTONS
            && self
                .find(|it| it.confirms() && it.has(Role::Onward))
                .is_some()
    }

    fn is_about_here(&mut self, next: TaskId, is_start: bool) -> bool {
        let task = self.task(next);
        let is_gate = is_start || self.screen.surface == Surface::System;
        if task.is_event() {
            // "Type it and go back" may or may not have had an "OK" between.
            let is_unfilled = self.edited.is_empty() && !(task.step.hasty && self.has_blanks());
            return !is_gate && (is_unfilled || !task.step.hasty && self.chance(EVEN));
        }
        let more = self.find(|it| it.kind == Kind::Scroll(Direction::Down));
        let may_lie_below = task.is_named && !is_gate && more.is_some() && self.chance(EVEN);
        may_lie_below
            || self.is_done_already(next)
            || self.best_fit_at(self.node, next) >= if is_gate { ARRIVED } else { MATCHED }
    }
}
