//! The stack of the depth-first search, and the way back to its top.

use reenact_device::{Key, Surface};
use reenact_flow::{Command, Halt};

use super::gui::{Component, identity};
use crate::walker::Walker;

const MOST_BACKS: usize = 3;

/// A GUI whose components are being explored.
pub struct Visit {
    pub gui: u64,
    pub window: u64,
    /// From the visit before.
    pub way: Vec<Command>,
    /// All that was done from the install to here. The shorter way may lack data that this made.
    pub history: Vec<Command>,
    /// Ranked, the best last.
    pub untried: Vec<Component>,
    /// How many of the untried still wait for their one-step exploration.
    pub unprobed: usize,
    /// How many ways from a fresh install have failed: first the short one, then the history.
    pub failed_ways: usize,
}

#[derive(Default)]
pub struct Trail(pub Vec<Visit>);

impl Trail {
    /// Goes from a fresh install to the top. A visit that no way reaches is dropped.
    pub fn restore_afresh(&mut self, walker: &mut Walker) -> Result<bool, Halt> {
        while self.0.pop_if(|top| top.failed_ways > 1).is_some() {}
        let short: Vec<Command> = self.0.iter().flat_map(|it| it.way.clone()).collect();
        let Some(top) = self.0.last_mut() else {
            return Ok(true);
        };
        // Counted beforehand, as a halt on the way ends the walk.
        top.failed_ways += 1;
        walker.perform_all(if top.failed_ways == 1 {
            &short
        } else {
            &top.history
        })?;
        let arrived = identity(&walker.screen()) == top.gui;
        top.failed_ways -= usize::from(arrived);
        Ok(arrived)
    }

    /// Presses Back until a GUI of the trail shows, and goes on from that to the top.
    pub fn restore(&self, walker: &mut Walker) -> Result<bool, Halt> {
        for _ in 0..=MOST_BACKS {
            let here = identity(&walker.screen());
            if let Some(known) = self.0.iter().rposition(|visit| visit.gui == here) {
                for visit in &self.0[known + 1..] {
                    walker.perform_all(&visit.way)?;
                    if identity(&walker.screen()) != visit.gui {
                        return Ok(false);
                    }
                }
                return Ok(true);
            }
            if walker.screen().surface == Surface::Home {
                break;
            }
            walker.perform(Command::Press(Key::Back))?;
        }
        Ok(false)
    }

    /// How many visits in a row, up to the top, were to this window.
    pub fn stay_in(&self, window: u64) -> usize {
        let latest = self.0.iter().rev();
        latest.take_while(|visit| visit.window == window).count()
    }
}
