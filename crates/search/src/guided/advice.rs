//! Asking a language model for the way, where the user has named one.

use reenact_device::Pace;
use reenact_flow::Halt;

use super::Pilot;
use super::perform::Done;
use crate::adbgpt::Page;
use crate::reading::{Sort, TaskId};

/// For one step: the moves that the model may make, and the walks in which it is asked.
const MOST_ADVICE: usize = 5;
const MOST_CONSULTATIONS: u32 = 2;

impl Pilot<'_, '_, '_> {
    /// Lets the model look for a step that the search has not found.
    pub fn consult(
        &mut self,
        id: TaskId,
        next: Option<TaskId>,
        is_stuck: bool,
    ) -> Result<Done, Halt> {
        let task = self.task(id);
        let is_worth = is_stuck && task.sort == Sort::Told && !task.step.optional;
        let Some(adviser) = self
            .guided
            .adviser
            .filter(|it| is_worth && it.fault().is_none())
        else {
            return Ok(Done::No);
        };
        let consultations = self.guided.consultations.entry(id).or_default();
        *consultations += 1;
        if *consultations > MOST_CONSULTATIONS {
            return Ok(Done::No);
        }
        self.return_to_anchor()?;
        let mut taken = Vec::new();
        while taken.len() < MOST_ADVICE {
            let page = Page::of(&self.screen);
            let Some(advice) = adviser.choose(&page, &task.step, &taken, self.walker.deadline())
            else {
                break;
            };
            let Some(chosen) = self.find(|offered| offered.key == advice.made.key) else {
                break;
            };
            taken.push(advice.made.key);
            if advice.is_missing {
                self.make(chosen, Pace::Settled)?;
            } else if self.meaning_it(|it| it.perform(id, next, chosen))? {
                return Ok(Done::With(chosen));
            }
        }
        Ok(Done::No)
    }
}
