//! Exploring: which move is most worth making when no step calls for one.

use std::collections::HashMap;

use reenact_device::{Pace, Surface};
use reenact_flow::{Direction, Halt};
use reenact_report::Verb;

use super::Pilot;
use super::pilot::Goal;
use crate::graph::{MoveId, NodeId};
use crate::moves::{Kind, Move, Role, Shape};
use crate::reading::{Cue, Reading, TaskId, own_row};
use crate::weights::fit::MATCHED;
use crate::weights::follow::{CHANCE_TO_FINISH_FORM, EVEN, STRAY_HASTE};
use crate::weights::interest::*;

/// A screen that cannot be reached from the last step's counts as this far from it.
const FAR: u32 = 3;

/// What exploring is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quest {
    /// A match for this task.
    Seek(TaskId),
    /// What the reporter did after the last step that they told.
    Linger,
    Roam,
}

impl Pilot<'_, '_, '_> {
    pub fn roam(&mut self, most: usize) -> Result<(), Halt> {
        while self.spent() < most {
            self.explore(Quest::Roam)?;
        }
        Ok(())
    }

    /// How far each screen lies from the one to which the last step led.
    pub fn straying(&self) -> impl Fn(NodeId) -> u32 + use<> {
        let reach = self.graph().reach(self.anchor).into_iter();
        let distances: HashMap<_, _> = reach.map(|it| (it.node, it.distance)).collect();
        move |node| distances.get(&node).copied().unwrap_or(FAR)
    }

    /// Makes the most promising move, and sees it through.
    pub fn explore(&mut self, quest: Quest) -> Result<(), Halt> {
        self.rest()?;
        let goal = self.most_promising(quest);
        if !self.travel(goal)? {
            return Ok(());
        }
        let Some(chosen) = self.offer(goal.id) else {
            return Ok(());
        };
        let is_free = !matches!(quest, Quest::Seek(_));
        if chosen.kind == Kind::Type {
            let hostile = is_free && (chosen.set || self.chance(EVEN));
            self.type_into(goal.id, None, hostile)?;
            return self.submit_and_agree();
        }
        if chosen.confirms() && (!is_free || self.feels_thorough()) {
            let hostile = is_free && self.feels_hostile();
            self.fill_blanks(hostile)?;
        }
        let cues = &self.reading().cues;
        let may_hurry = is_free && (cues.has(Cue::Haste) || self.has_no_report());
        if may_hurry && chosen.kind == Kind::Tap && self.chance(STRAY_HASTE) {
            self.make(goal.id, Pace::Hasty)?;
            return self.interrupt(goal.id);
        }
        self.make(goal.id, Pace::Settled)?;
        let rotation = self.find(|it| it.kind == Kind::Rotate);
        if let Some(back) = rotation.filter(|_| chosen.kind == Kind::Rotate) {
            self.make(back, Pace::Settled)?;
        }
        let is_sought_here =
            matches!(quest, Quest::Seek(task) if self.best_fit_at(self.node, task) >= MATCHED);
        let began_form = chosen.has(Role::Create) && self.has_blanks() && !is_sought_here;
        if began_form && (self.style.is_plain || self.chance(CHANCE_TO_FINISH_FORM)) {
            self.submit_and_agree()?;
        }
        Ok(())
    }

    /// Sends off a form, and dismisses the notice that may follow.
    fn submit_and_agree(&mut self) -> Result<(), Halt> {
        let form = self.node;
        self.submit(true, Pace::Settled)?;
        let is_notice = self.screen.surface == Surface::Dialog && self.node != form;
        match is_notice && self.find(Move::is_field).is_none() {
            true => self.submit(false, Pace::Settled),
            false => Ok(()),
        }
    }

    /// Does something while the app is still busy with a hasty tap.
    fn interrupt(&mut self, tapped: MoveId) -> Result<(), Halt> {
        let kinds = [Kind::Rotate, Kind::Home, Kind::Back];
        let events = kinds
            .iter()
            .filter_map(|kind| self.find(|it| it.kind == *kind));
        let options: Vec<MoveId> = events.chain([tapped]).collect();
        let chosen = options[self.guided.rng.usize(..options.len())];
        self.make(chosen, Pace::Settled).map(drop)
    }

    fn has_no_report(&self) -> bool {
        let report = self.reading().report;
        report.text.is_empty() && report.steps.is_empty() && report.trace.is_none()
    }

    fn most_promising(&mut self, quest: Quest) -> Goal {
        let straying = self.straying();
        let mut worths: HashMap<MoveId, f32> = HashMap::new();
        let mut best = (f32::MIN, None);
        for reach in self.graph().reach(self.node) {
            let mut factor = DISTANCE.powi(reach.distance as i32);
            if quest != Quest::Roam {
                factor *= STRAYING.powi(straying(reach.node).min(FAR) as i32);
            }
            for id in self.graph().moves(reach.node).to_vec() {
                let worth = *worths.entry(id).or_insert_with(|| self.worth(id, quest));
                let is_old = self.graph().tried_at(reach.node, id);
                let worth = worth * factor * if is_old { TRIED_HERE } else { 1.0 };
                if worth > best.0 {
                    let (node, distance) = (reach.node, reach.distance);
                    best = (worth, Some(Goal { node, id, distance }));
                }
            }
        }
        best.1.expect("every screen offers waiting, at least")
    }

    /// Whether a move is the "Stop" into which a step's "Start" has turned, or a step's own switch.
    fn undoes_step(&self, id: MoveId) -> bool {
        let made = &self.graph().records()[id].sample;
        self.stepped.iter().any(|(_, done)| match made.shape {
            Shape::Toggle => done.kin == made.kin,
            Shape::Button => {
                done.names.len() > 1
                    && done.names.get(1..) == made.names.get(1..)
                    && done.label() != made.label()
            }
            _ => false,
        })
    }

    fn worth(&mut self, id: MoveId, quest: Quest) -> f32 {
        let has_no_report = self.has_no_report();
        let undoes = matches!(quest, Quest::Seek(_)) && self.undoes_step(id);
        let guided = &mut *self.guided;
        let (reading, graph) = (guided.reading, &guided.knowledge.graph);
        let (record, appraisal) = (&graph.records()[id], &guided.knowledge.appraisals[id]);
        let made = &record.sample;

        let mut gain = 1.0
            + MENTION_GAIN * appraisal.mention.powi(2) * (0.5 + 0.5 * appraisal.crash_mention)
            + TRACE_GAIN * appraisal.trace_mention.powi(2);
        if made.has(Role::Up) {
            gain = 1.0;
        }
        let mut prior = prior(made, reading, has_no_report);
        if made.kind == Kind::Menu {
            prior *= graph.menu_key_odds();
        }
        if let Quest::Seek(task) = quest {
            gain += SOUGHT_GAIN * appraisal.likeness[task].powi(2);
            gain += LEAD_GAIN * reading.lead(task, made);
            let step = &reading.tasks[task].step;
            let needs_data = step.any || !step.literal || step.action == Verb::LongPress;
            let roles = reading.tasks[task].roles;
            let acts_on_entry = roles.has(Role::Edit) || roles.has(Role::Destroy);
            match made.kind {
                // A look costs one move and changes nothing.
                Kind::Tap if made.opens_menu() && record.tries == 0 => gain += UNOPENED_GAIN,
                Kind::Scroll(Direction::Down) if made.place.surface != Surface::Activity => {
                    gain += UNOPENED_GAIN;
                }
                // What can be done to an entry shows once it is opened or held.
                Kind::Tap | Kind::LongPress if acts_on_entry && own_row(made) > 0.0 => {
                    (prior, gain) = (prior.max(TAP), gain + UNOPENED_GAIN);
                }
                Kind::Tap if needs_data && made.has(Role::Create) => gain += 1.0,
                Kind::Tap if matches!(made.shape, Shape::Toggle | Shape::Choice) => prior /= 3.0,
                Kind::Tap if made.has(Role::Destroy) => prior /= 3.0,
                Kind::Tap if made.shape == Shape::Key => prior = HARDLY_EVER,
                Kind::Back if step.action == Verb::Back => prior = OPENER,
                Kind::Resume => {}
                _ if !made.kind.travels() => prior = prior.min(HARDLY_EVER),
                _ => {}
            }
        }
        let kin = graph.kin_tries(id) - record.tries;
        let wear = 1.0 + TRY_COST * record.tries as f32 + KIN_TRY_COST * kin as f32;
        let factors = [
            (
                reading.cues.names_activity(&made.place.activity),
                TRACED_ACTIVITY,
            ),
            (is_cued(made, reading), CUED_KIND),
            (graph.tried_in_this_walk(id), TRIED_IN_WALK),
            (record.tries > 0 && record.duds == record.tries, DUD),
            (record.deaths > 0, DUD / record.deaths.max(1) as f32),
            (appraisal.avoided, DUD),
            (undoes, DUD * DUD),
        ];
        let factor: f32 = factors.iter().filter(|it| it.0).map(|it| it.1).product();
        let noise = if self.style.is_plain {
            0.0
        } else {
            NOISE * guided.rng.f32()
        };
        prior * gain * factor * (1.0 + noise) / wear
    }
}

/// What a move is worth for its kind alone.
fn prior(made: &Move, reading: &Reading, has_no_report: bool) -> f32 {
    let event = |cue| match reading.cues.has(cue) {
        true => CUED,
        false if has_no_report => UNCUED,
        false if reading.report.trace.is_some() => SELDOM,
        false => HARDLY_EVER,
    };
    match &made.kind {
        Kind::Tap => match made.shape {
            Shape::Inert => HARDLY_EVER,
            _ if made.has(Role::Exit) => SELDOM,
            _ if made.has(Role::Cancel) || made.label() == "Back" => RETREAT,
            _ if made.has(Role::Opener) => OPENER,
            _ if made.confirms() => CONFIRM,
            _ if made.has(Role::Create) || made.has(Role::Settings) => CREATE,
            Shape::Toggle | Shape::Choice | Shape::Key => SETTING,
            _ => TAP,
        },
        Kind::LongPress if made.shape == Shape::Row && made.set => SETTING,
        Kind::LongPress if made.shape == Shape::Row && made.place.surface == Surface::Activity => {
            SELDOM
        }
        Kind::LongPress | Kind::Arrive => HARDLY_EVER,
        Kind::Type => SETTING,
        Kind::Scroll(Direction::Down | Direction::Right) => SCROLL_ON,
        Kind::Scroll(_) | Kind::Enter | Kind::Wait => SELDOM,
        Kind::Swipe(_) => event(Cue::Swipe).max(SELDOM) / 2.0,
        Kind::Drag => event(Cue::Drag) / 2.0,
        Kind::Back => RETREAT,
        Kind::Menu => MENU_KEY,
        Kind::Resume => CUED,
        Kind::Rotate => event(Cue::Rotation),
        Kind::Home | Kind::Revive => event(Cue::Leaving),
        Kind::Stop => event(Cue::Leaving) / 4.0,
        Kind::DarkMode => event(Cue::DarkMode) / 4.0,
        Kind::Notifications => event(Cue::Notification).max(RETREAT),
        Kind::Link(_) => event(Cue::Link),
    }
}

/// Whether the report's trace runs through the listener of such a move.
fn is_cued(made: &Move, reading: &Reading) -> bool {
    reading.cues.has(match (&made.kind, made.shape) {
        (Kind::LongPress, _) => Cue::LongPress,
        (Kind::Back, _) => Cue::Back,
        (Kind::Type, _) => Cue::Typing,
        (Kind::Tap, Shape::Toggle) => Cue::Toggle,
        (Kind::Tap, _) if made.place.surface == Surface::Popup => Cue::Menu,
        (Kind::Tap, Shape::Row) => Cue::Row,
        _ => return false,
    })
}
