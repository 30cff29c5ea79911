//! The ways in which a flow can fit a report that has no trace to go by.

use reenact_device::Failure;
use reenact_report::Verb;

use super::objections::things;
use super::story::{Story, is_action, is_incidental};
use super::{Doubts, Fit};
use crate::moves::{Kind, Move, Shape};
use crate::reading::{Cue, Task, TaskId};
use crate::weights::agreement::{ENOUGH, FLOOR};
use crate::weights::fit::MATCHED;
use crate::weights::judge::*;

impl Story<'_> {
    pub fn fit(&self, failure: &Failure, doubts: Doubts) -> Fit {
        // The same menu on another screen is another bug, if the reporter's own way exists.
        let is_astray = doubts.has_direct_way && self.starts_elsewhere()
            || doubts.was_survived && self.hinges_on_untold_refusal();
        if doubts.is_long || is_astray {
            return Fit::No;
        }
        let needs_other_value = doubts.lacks_values && self.passes_a_field();
        let by_steps = match needs_other_value {
            true => Fit::No,
            false => self.fit_by_steps(),
        };
        // The words have nothing to add where the flow only confirms, or ends a step early.
        let is_settled = self.trigger.is_none() || self.fit_one_step_early().is_firm();
        if by_steps == Fit::Sure || by_steps.is_firm() && is_settled {
            return by_steps;
        }
        let is_early = self.trigger.is_some_and(|at| self.is_early_step(at));
        let is_firm = by_steps.is_firm() && !is_early;
        if !is_firm && !self.may_go_by_words() {
            return Fit::No;
        }
        match self.agreement(failure) {
            FLOOR.. if is_firm => by_steps,
            sum @ ENOUGH.. => Fit::Plausible(sum),
            _ => Fit::No,
        }
    }

    fn fit_by_steps(&self) -> Fit {
        if self.trigger.is_none() && self.reading.report.claims_launch_crash {
            return Fit::Sure;
        }

        let endings = self.endings().into_iter();
        let fit = endings
            .map(|ending| self.fit_of_ending(ending))
            .fold(Fit::No, Fit::max)
            .max(self.fit_by_mention())
            .max(self.fit_one_step_early());
        if let Some(objection) = (fit > Fit::No).then(|| self.objection()).flatten() {
            crate::trace!("  against it: {objection}");
            return Fit::No;
        }
        match fit {
            Fit::Sure if self.changes_untold_setting() => Fit::Likely,
            fit => fit,
        }
    }

    /// A test of the last actions alone, for a walk that still has its detours.
    pub fn ends_as_told(&self) -> bool {
        let is_told = |&ending: &TaskId| self.performs(ending).is_some();
        self.reading.report.claims_launch_crash
            || self.endings().iter().any(is_told)
            || self.ends_as_worded()
            || self.fit_by_mention().max(self.fit_one_step_early()) > Fit::No
    }

    fn fit_of_ending(&self, id: TaskId) -> Fit {
        let Some(deed) = self.performs(id) else {
            return Fit::No;
        };
        if self.deeds[deed].made.shape == Shape::Key && !self.task(id).keys.is_empty() {
            return self.fit_on_keypad(id);
        }
        let is_last = !self.deeds[deed + 1..].iter().any(|it| is_action(&it.made));
        let is_covered = self.coverage(id) >= COVERAGE;
        let likeness = if self.task(id).is_named {
            self.likeness(id, deed)
        } else {
            0.0
        };
        let (text, label) = (&self.task(id).step.text, self.deeds[deed].made.label());
        crate::trace!(
            "  ending {text:?} is {label:?}: likeness {likeness:.2}, covered {is_covered}"
        );
        let is_plain = self.deeds[deed].made.confirms();
        match () {
            () if likeness >= VERY_WORDS && things(self.task(id)).len() > 1 && is_last => Fit::Sure,
            () if likeness >= SURE_TRIGGER && !is_plain && is_covered && is_last => Fit::Sure,
            () if likeness >= SURE_TRIGGER && !is_plain => Fit::Likely,
            () if likeness >= TRIGGER && is_covered => Fit::Likely,
            () if is_covered => self.fit_of_setting(id, deed),
            () => Fit::No,
        }
    }

    /// "Press Back" or "save" fits any app. Such an ending fits only where the report places it.
    fn fit_of_setting(&self, ending: TaskId, deed: usize) -> Fit {
        let has_name = |task: &Task| {
            let may_name = task.step.any || task.step.action == Verb::Back;
            task.is_named || may_name && task.step.target.is_some()
        };
        let is_told = |at: usize| {
            let mut tasks = self.reading.script.iter().chain(&self.reading.hinted);

            let is_like =
                |&id: &TaskId| has_name(self.task(id)) && self.likeness(id, at) >= TRIGGER;
            let is_common = self.deeds[at].made.confirms() || self.deeds[at].made.opens_menu();
            tasks.any(is_like) || !is_common && self.appraisals[at].crash_mention >= MENTION
        };
        let mut all = self.reading.script.iter().chain(&self.reading.hinted);
        if !all.any(|&id| has_name(self.task(id))) && !(0..=deed).any(is_told) {
            let is_clear =
                self.task(ending).is_event() || self.likeness(ending, deed) >= VERY_WORDS;
            return if is_clear || self.reading.script.len() > 1 {
                Fit::Likely
            } else {
                Fit::No
            };
        }
        let Some(told) = (0..=deed).rev().find(|&at| is_told(at)) else {
            return Fit::No;
        };
        let is_stray = |&at: &usize| {
            !is_incidental(&self.deeds[at].made) && !self.alignment.deeds.contains(&Some(at))
        };
        match (told + 1..deed).filter(is_stray).count() {
            _ if self.changes_untold_setting() => Fit::No,
            0 => Fit::Sure,
            1 => Fit::Likely,
            _ => Fit::No,
        }
    }

    /// Digits may be any, but the flow's signs must be the report's.
    fn fit_on_keypad(&self, id: TaskId) -> Fit {
        let is_sign = |made: &Move| !made.label().starts_with(char::is_numeric) && !made.confirms();
        let signs = (0..self.deeds.len()).filter(|&at| {
            let made = &self.deeds[at].made;
            made.shape == Shape::Key && is_sign(made)
        });
        let is_told = |at: usize| {
            let appraisal = &self.appraisals[at];
            let mut tasks = self.reading.script.iter().chain([&id]);
            appraisal.mention >= MENTION || tasks.any(|&id| appraisal.fits[id] >= MATCHED)
        };
        match signs.filter(|&at| !is_told(at)).count() {
            0 => Fit::Sure,
            _ => Fit::No,
        }
    }

    /// Bare steps do not say when the crash comes, and on another Android it may come as the screen
    /// of the last step opens. That label must then be the app's own.
    fn fit_one_step_early(&self) -> Fit {
        let [.., opening, last] = self.reading.script[..] else {
            return Fit::No;
        };
        let is_plain =
            |deed| self.likeness(opening, deed) >= SURE_TRIGGER && deed + 1 == self.deeds.len();
        let fits = !self.reading.report.claims_crash
            && self.performs(opening).is_some_and(is_plain)
            && self.coverage(opening) == 1.0
            && self.task(last).is_named
            && self.reading.is_in_app(last);
        if fits { Fit::Likely } else { Fit::No }
    }

    /// The crash sentence has the word for Back or a rotation, though no step was read from it, and
    /// names what came just before.
    fn is_event_in_words(&self, trigger: usize) -> bool {
        let cue = match self.deeds[trigger].made.kind {
            Kind::Back => Cue::Back,
            Kind::Rotate => Cue::Rotation,
            _ => return false,
        };
        let before = self.deeds[..trigger]
            .iter()
            .rposition(|it| !is_incidental(&it.made));
        self.reading.cues.has(cue)
            && !self.reading.tasks.iter().any(Task::is_event)
            && before.is_some_and(|at| self.appraisals[at].crash_mention > MENTION)
    }

    /// For prose from which no step was read: the sentence that claims the crash names the widget.
    fn fit_by_mention(&self) -> Fit {
        let Some(trigger) = self.trigger else {
            return Fit::No;
        };
        if self.is_event_in_words(trigger) {
            return Fit::Likely;
        }
        let says_more = |&id: &TaskId| {
            let task = self.task(id);
            task.step.before_crash
                && task.step.action != Verb::Goal
                && task.step.action != Verb::Launch
        };
        let is_named = self.deeds[trigger].made.kind == Kind::Tap
            && self.appraisals[trigger].crash_mention > MENTION;
        let is_other_ending = self.endings().iter().any(says_more);
        match is_named && !is_other_ending && !self.is_early_step(trigger) {
            true => Fit::Likely,
            false => Fit::No,
        }
    }
}
