//! The default strategy.
//!
//! Each walk follows the report's steps through the graph of the app. Where a step has no match
//! yet, it explores for one; after the last step it explores near by. Every walk has a [`Style`]
//! of its own, so that what one walk read wrongly the next reads otherwise.

mod advice;
mod follow;
mod forms;
mod interest;
mod matching;
mod perform;
mod pilot;
mod style;

use std::collections::HashMap;

use fastrand::Rng;
use reenact_flow::Halt;

use crate::graph::MoveId;
use crate::reading::{Reading, TaskId};
use crate::values::Values;
use crate::walker::Walker;
use crate::weights::follow::{WALK_ACTIONS, WALK_ACTIONS_PER_STEP, WALK_PER_INSTALL};
use crate::{Adviser, App, Memory, Options};
use pilot::{Knowledge, Pilot};
use style::Style;

/// A bug may need its steps twice, and a second round is cheaper than a fresh install.
const MOST_ROUNDS: usize = 3;

pub struct Guided<'a> {
    reading: &'a Reading<'a>,
    app: &'a App<'a>,
    knowledge: Knowledge,
    memory: Option<&'a Memory>,
    adviser: Option<&'a Adviser<'a>>,
    /// How often the adviser has been asked about each task.
    consultations: HashMap<TaskId, u32>,
    values: Values,
    /// How often each move has stood for each task.
    uses: HashMap<(TaskId, MoveId), u32>,
    /// How often, on balance, the step after such a match then could not be found.
    letdowns: HashMap<(TaskId, MoveId), i32>,
    walks: usize,
    rng: Rng,
}

impl<'a> Guided<'a> {
    pub fn new(reading: &'a Reading<'a>, app: &'a App<'a>, options: &Options<'a>) -> Self {
        let graph = options.memory.map(Memory::take_graph).unwrap_or_default();
        Self {
            memory: options.memory,
            adviser: options.adviser,
            consultations: HashMap::new(),
            reading,
            app,
            knowledge: Knowledge {
                graph,
                appraisals: Vec::new(),
            },
            values: Values::new(reading),
            uses: HashMap::new(),
            letdowns: HashMap::new(),
            walks: 0,
            rng: Rng::with_seed(options.seed),
        }
    }

    /// Walks on from a fresh install. A new phone gets the plainest reading, as the first did.
    pub fn walk(&mut self, walker: &mut Walker, is_new_phone: bool) -> Result<(), Halt> {
        let is_plain = is_new_phone && !self.reading.script.is_empty();
        let number = if is_plain { 0 } else { self.walks };
        self.walks += usize::from(number == self.walks);
        // The dearer a fresh install is, the longer a walk goes on without one.
        let length = WALK_ACTIONS.max(WALK_PER_INSTALL * walker.install_in_actions());
        let mut pilot = Pilot::new(self, walker);
        let mut most = None;
        for round in 0..MOST_ROUNDS {
            let guided = &mut *pilot.guided;
            pilot.style = Style::draw(guided.reading, number, round, &mut guided.rng);
            crate::trace!("walk {number}, round {round}: {:?}", pilot.style);
            let script = pilot.style.script.clone();
            if script.is_empty() {
                // The steps come next, since they may need data or a setting of which nobody told.
                pilot.roam(length)?;
                continue;
            }
            let most =
                *most.get_or_insert(pilot.spent() + length + WALK_ACTIONS_PER_STEP * script.len());
            pilot.follow(script, most)?;
            if pilot.spent() * 2 >= most || !crate::judge::admits_failure(pilot.reading().report) {
                break;
            }
        }
        Ok(())
    }
}

impl Drop for Guided<'_> {
    fn drop(&mut self) {
        if let Some(memory) = self.memory {
            memory.keep_graph(std::mem::take(&mut self.knowledge.graph));
        }
    }
}
