//! A flow beside a report's steps: where the report ends, and which action does that.

use std::cell::OnceCell;
use std::rc::Rc;

use reenact_device::Surface;
use reenact_report::Verb;

use crate::moves::{Kind, Move, Role, Shape};
use crate::reading::{Alignment, Appraisal, Deed, Reading, Sort, Task, TaskId, Vocabulary, deeds};
use crate::walker::Walk;
use crate::weights::fit::MATCHED;
use crate::weights::judge::*;

pub struct Story<'a> {
    pub(super) reading: &'a Reading<'a>,
    pub(super) walk: &'a Walk,
    pub(super) deeds: Vec<Deed>,
    pub(super) appraisals: Vec<Rc<Appraisal>>,
    pub(super) alignment: Alignment,
    /// The words on the flow's screens.
    pub(super) seen: OnceCell<Vocabulary>,
    /// The last deliberate deed. Those after it only see it through.
    pub(super) trigger: Option<usize>,
}

/// Typing, waiting and agreeing are what anyone does without telling of it.
pub(super) fn is_incidental(made: &Move) -> bool {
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
pub(super) fn is_action(made: &Move) -> bool {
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
            seen: OnceCell::new(),
            reading,
            walk,
            deeds,
        }
    }

    pub(super) fn task(&self, id: TaskId) -> &Task {
        &self.reading.tasks[id]
    }

    /// The steps after which the crash is said to come, or else the last.
    pub(super) fn endings(&self) -> Vec<TaskId> {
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
        endings
            .retain(|&id| !matches!(self.task(id).sort, Sort::Place | Sort::Exit | Sort::Setting));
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
    pub(super) fn is_early_step(&self, deed: usize) -> bool {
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
    pub(super) fn performs(&self, id: TaskId) -> Option<usize> {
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

            is_aimed_at
                || fit >= MATCHED && made.kind != Kind::Arrive && (is_named || self.is_data(id, at))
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

    /// "Open the recipe" may be a tap on any row, in an app whose screens speak of recipes.
    fn is_data(&self, id: TaskId, deed: usize) -> bool {
        matches!(self.deeds[deed].made.shape, Shape::Row | Shape::Field(_))
            && !self.task(id).step.literal
            && !self.task(id).roles.has(Role::Settings)
            && self.share_seen(id) > TOPIC
    }

    pub(super) fn likeness(&self, id: TaskId, deed: usize) -> f32 {
        self.appraisals[deed].likeness[id]
    }

    /// The share of the needed steps up to an ending that the flow holds. Typing is not counted,
    /// since minimising often takes it out.
    pub(super) fn coverage(&self, ending: TaskId) -> f32 {
        let script = self.reading.script.iter().zip(&self.alignment.deeds);
        let needed = script
            .take_while(|(id, _)| **id <= ending || self.task(**id).sort == Sort::Setting)
            .filter(|(id, _)| {
                let task = self.task(**id);
                let is_means = matches!(task.step.action, Verb::Wait | Verb::Scroll | Verb::Menu);
                !task.step.optional && !task.types() && !is_means
            });
        let is_done = |(&id, deed): (&TaskId, &Option<usize>)| {
            deed.is_some_and(|at| {
                !self.task(id).is_named || self.is_data(id, at) || self.likeness(id, at) >= MATCHED
            })
        };
        let matched: Vec<bool> = needed.map(is_done).collect();
        match matched.len() {
            0 => 1.0,
            all => matched.iter().filter(|&&it| it).count() as f32 / all as f32,
        }
    }
}
