//! A flow against a report that has no trace to go by.
//!
//! The flow must end as the report does, and need nothing notable of which the report is silent.

use std::rc::Rc;

use reenact_device::Surface;
use reenact_flow::Command;
use reenact_report::Verb;

use super::Fit;
use crate::moves::{Kind, Move, Role, Shape};
use crate::reading::{Alignment, Appraisal, Cue, Deed, Reading, Sort, Task, TaskId, deeds};
use crate::walker::Walk;
use crate::weights::fit::MATCHED;
use crate::weights::judge::*;

pub struct Story<'a> {
    reading: &'a Reading<'a>,
    walk: &'a Walk,
    deeds: Vec<Deed>,
    appraisals: Vec<Rc<Appraisal>>,
    alignment: Alignment,
    /// The last deliberate deed. Those after it only see it through.
    trigger: Option<usize>,
}

/// Typing, waiting and agreeing are what anyone does without telling of it.
fn is_incidental(made: &Move) -> bool {
    let is_outside = matches!(made.place.surface, Surface::System | Surface::OtherApp);
    match made.kind {
        Kind::Arrive | Kind::Wait | Kind::Enter | Kind::Type | Kind::Scroll(_) => true,
        Kind::Resume | Kind::Revive => true,
        Kind::Tap if is_outside => !made.has(Role::Cancel),
        Kind::Tap => made.confirms() || made.is_field() || made.shape == Shape::Choice,
        _ => false,
    }
}

/// Whether it does something in the app that a reporter could have told of.
fn is_action(made: &Move) -> bool {
    let is_passive = matches!(made.kind, Kind::Arrive | Kind::Wait | Kind::Scroll(_));
    !is_passive && !made.is_field()
}

impl<'a> Story<'a> {
    pub fn new(reading: &'a Reading<'a>, walk: &'a Walk) -> Self {
        let mut deeds = deeds(walk);
        deeds.pop_if(|last| last.made.kind == Kind::Arrive);
        Self {
            appraisals: deeds.iter().map(|it| reading.appraise(&it.made)).collect(),
            alignment: reading.align(&deeds),
            trigger: deeds.iter().rposition(|deed| !is_incidental(&deed.made)),
            reading,
            walk,
            deeds,
        }
    }

    pub fn fit(&self) -> Fit {
        if self.trigger.is_none() && self.reading.report.claims_launch_crash {
            return Fit::Sure;
        }
        if self.needs_untold_event() || self.fills_told_blank() {
            return Fit::No;
        }
        let endings = self.endings().into_iter();
        let by_step = endings.map(|ending| self.fit_of_ending(ending)).max();
        let fit = by_step
            .unwrap_or(Fit::No)
            .max(self.fit_by_mention())
            .max(self.fit_one_step_early());
        match self.changes_untold_setting() {
            true => fit.min(Fit::Likely),
            false => fit,
        }
    }

    /// A test of the last actions alone, for a walk that still has its detours.
    pub fn ends_as_told(&self) -> bool {
        let is_told = |&ending: &TaskId| self.performs(ending).is_some();
        self.reading.report.claims_launch_crash
            || self.endings().iter().any(is_told)
            || self.fit_by_mention().max(self.fit_one_step_early()) > Fit::No
    }

    /// Whether the steps are told from the launch on, and the flow goes to another screen first.
    pub fn starts_elsewhere(&self) -> bool {
        let is_whole = self
            .reading
            .report
            .steps
            .first()
            .is_some_and(|it| it.action == Verb::Launch);
        let Some(&first) = self
            .alignment
            .deeds
            .iter()
            .flatten()
            .next()
            .filter(|_| is_whole)
        else {
            return false;
        };
        let mut before = self.deeds[..first].iter().map(|deed| &deed.made);
        before.any(|made| {
            made.kind == Kind::Tap
                && !is_incidental(made)
                && made.place.activity != self.deeds[first].made.place.activity
        })
    }

    fn task(&self, id: TaskId) -> &Task {
        &self.reading.tasks[id]
    }

    /// The steps after which the crash is said to come, or else the last.
    fn endings(&self) -> Vec<TaskId> {
        let script = &self.reading.script;
        let is_marked = |id: &TaskId| self.task(*id).step.before_crash;
        let mut endings = Vec::new();
        for order in [script, &self.reading.hinted] {
            let marked = (0..order.len()).filter(|&at| is_marked(&order[at]));
            // A last step that names nothing, such as "confirm", only completes a marked one.
            let completes = order.last().is_some_and(|&last| !self.task(last).is_named);
            let is_unmarked =
                std::ptr::eq(order, script) && (completes || !order.iter().any(is_marked));
            for last in marked.chain(order.len().checked_sub(1).filter(|_| is_unmarked)) {
                // A step that may be left out, or that only lets time pass, ends nothing alone.
                for &id in order[..=last].iter().rev() {
                    endings.push(id);
                    let step = &self.task(id).step;
                    if !step.optional && step.action != Verb::Wait {
                        break;
                    }
                }
            }
        }
        endings.retain(|&id| !matches!(self.task(id).sort, Sort::Place | Sort::Exit));
        endings.retain(|&id| self.task(id).step.action != Verb::Wait);
        // A title gives the gist. Where the steps go on past it, they say when the crash comes.
        endings.retain(|id| script.contains(id) || !self.is_midway(*id));
        endings
    }

    /// Whether the flow's trigger is an early step of the script, which this hint only repeats.
    fn is_midway(&self, hint: TaskId) -> bool {
        self.performs(hint)
            .is_some_and(|deed| self.is_early_step(deed))
    }

    /// Whether a deed is a step after which the reporter went on to do something else.
    fn is_early_step(&self, deed: usize) -> bool {
        let script = self.reading.script.iter().zip(&self.alignment.deeds);
        let mut from_it = script.skip_while(|(_, matched)| **matched != Some(deed));
        let Some((&own, _)) = from_it.next() else {
            return false;
        };
        let is_left = |(&id, matched): (&TaskId, &Option<usize>)| {
            let task = self.task(id);
            let is_needed = !task.step.optional && !task.types() && task.step.action != Verb::Wait;
            is_needed && matched.is_none()
        };
        !self.task(own).step.before_crash && from_it.any(is_left)
    }

    /// The deed among the last that performs a task, if all after it only sees that task through.
    fn performs(&self, id: TaskId) -> Option<usize> {
        let task = self.task(id);
        let is_aim = task.step.action == Verb::Goal || task.types();
        let performs = |&at: &usize| {
            let (fit, made) = (self.appraisals[at].fits[id], &self.deeds[at].made);
            let is_aimed_at =
                is_aim && made.kind == Kind::Arrive && self.likeness(id, at) >= SURE_TRIGGER;
            let is_named = !task.is_named
                || made.shape == Shape::Key
                || made.kind == Kind::Back
                || self.likeness(id, at) >= TRIGGER;
            let is_data = matches!(made.shape, Shape::Row | Shape::Field(_)) && !task.step.literal;
            is_aimed_at || fit >= MATCHED && made.kind != Kind::Arrive && (is_named || is_data)
        };
        let deed = (self.window_start(task)..self.deeds.len())
            .rev()
            .find(performs)?;
        let after = || self.deeds[deed + 1..].iter().map(|it| &it.made);
        let stays_in_dialogs = !after().any(|made| {
            made.is_field() || is_action(made) && made.place.surface == Surface::Activity
        });
        let is_edit = matches!(
            self.deeds[deed].made.shape,
            Shape::Toggle | Shape::Choice | Shape::Key
        );
        let may_go_on = is_aim
            || is_edit
            || stays_in_dialogs
            || task.roles.has(Role::Create) && !task.step.literal;
        (may_go_on && after().filter(|it| is_action(it)).count() <= MOST_UNTOLD_ENDINGS)
            .then_some(deed)
    }

    /// An edit often takes effect only on leaving its screen, so for one a last Back is looked past.
    fn window_start(&self, task: &Task) -> usize {
        let trigger = self.trigger.unwrap_or(0);
        let is_back = self
            .deeds
            .get(trigger)
            .is_some_and(|it| it.made.kind == Kind::Back);
        let before = &self.deeds[..trigger];
        let edits = |deed: &Deed| {
            matches!(
                deed.made.shape,
                Shape::Toggle | Shape::Choice | Shape::Field(_)
            )
        };
        let start = before
            .iter()
            .rposition(|it| !is_incidental(&it.made))
            .unwrap_or(0);
        match is_back && !task.is_event() && before[start..].iter().any(edits) {
            true => start,
            false => trigger,
        }
    }

    fn likeness(&self, id: TaskId, deed: usize) -> f32 {
        self.appraisals[deed].likeness[id]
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
        let is_plain = self.deeds[deed].made.confirms();
        match () {
            () if likeness >= SURE_TRIGGER && !is_plain && is_covered && is_last => Fit::Sure,
            () if likeness >= SURE_TRIGGER && !is_plain => Fit::Likely,
            () if likeness >= TRIGGER && is_covered => Fit::Likely,
            () if is_covered => self.fit_of_setting(id, deed),
            () => Fit::No,
        }
    }

    /// "Press Back" or "save" fits any app. Such an ending fits only where the report places it.
    fn fit_of_setting(&self, ending: TaskId, deed: usize) -> Fit {
        let is_told = |at: usize| {
            let mut tasks = self.reading.script.iter().chain(&self.reading.hinted);
            let has_name = |task: &Task| task.is_named || task.step.any;
            let is_like =
                |&id: &TaskId| has_name(self.task(id)) && self.likeness(id, at) >= TRIGGER;
            tasks.any(is_like) || self.appraisals[at].crash_mention >= MENTION
        };
        let mut all = self.reading.script.iter().chain(&self.reading.hinted);
        if !all.any(|&id| self.task(id).is_named) && !(0..=deed).any(is_told) {
            let is_event = self.task(ending).is_event();
            return if is_event || self.reading.script.len() > 1 {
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

    /// The share of the needed steps up to an ending that the flow holds. Typing is not counted,
    /// since minimising often takes it out.
    fn coverage(&self, ending: TaskId) -> f32 {
        let script = self.reading.script.iter().zip(&self.alignment.deeds);
        let needed = script
            .take_while(|(id, _)| **id <= ending)
            .filter(|(id, _)| {
                let task = self.task(**id);
                let is_means = matches!(task.step.action, Verb::Wait | Verb::Scroll | Verb::Menu);
                !task.step.optional && !task.types() && !is_means
            });
        let matched: Vec<bool> = needed.map(|(_, deed)| deed.is_some()).collect();
        match matched.len() {
            0 => 1.0,
            all => matched.iter().filter(|&&it| it).count() as f32 / all as f32,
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

    /// For prose from which no step was read: the sentence that claims the crash names the widget.
    fn fit_by_mention(&self) -> Fit {
        let Some(trigger) = self.trigger else {
            return Fit::No;
        };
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

    /// Nobody turns the phone or leaves the app to cause a crash and then keeps silent about it.
    fn needs_untold_event(&self) -> bool {
        let cues = &self.reading.cues;
        self.deeds.iter().any(|deed| match deed.made.kind {
            Kind::Rotate => !cues.has(Cue::Rotation),
            Kind::Home | Kind::Stop | Kind::Revive => {
                !cues.has(Cue::Leaving) && !self.reading.report.claims_launch_crash
            }
            Kind::DarkMode => !cues.has(Cue::DarkMode),
            _ => false,
        })
    }

    fn changes_untold_setting(&self) -> bool {
        self.deeds
            .iter()
            .zip(&self.appraisals)
            .any(|(deed, appraisal)| {
                let is_told =
                    appraisal.mention >= MENTION || appraisal.fits.iter().any(|&it| it >= MATCHED);
                deed.made.shape == Shape::Toggle && deed.made.place.is_settings() && !is_told
            })
    }

    /// The report leaves a field empty, and the failure needs it filled.
    fn fills_told_blank(&self) -> bool {
        let blank = |task: &Task| task.is_named && task.step.value.as_deref() == Some("");
        let tasks = self.reading.tasks.iter().enumerate();
        tasks.filter(|(_, task)| blank(task)).any(|(id, _)| {
            let is_edit = |&at: &usize| {
                self.deeds[at].made.kind == Kind::Type && self.likeness(id, at) >= SURE_TRIGGER
            };
            (0..self.deeds.len()).rev().find(is_edit).is_some_and(|at| {
                let command = &self.walk.strides[self.deeds[at].done - 1].command;
                matches!(command, Command::Type(text) if !text.trim().is_empty())
            })
        })
    }
}
