use fastrand::Rng;

use crate::judge::admits_failure;
use crate::reading::{Reading, TaskId};
use crate::weights::follow::*;

/// After the first walks, every so-manieth one begins by leaving the steps aside.
const ROAMING_EVERY: usize = 3;
const CHANCE_OF_HINTS: f32 = 0.25;
/// A report of several crashes, or one that opens with chatter, is better begun in the middle.
const CHANCE_OF_LATE_START: f32 = 0.15;

/// The choices of one round of the steps.
#[derive(Clone, Debug, Default)]
pub struct Style {
    /// Empty for a walk that only explores.
    pub script: Vec<TaskId>,
    /// It takes the likeliest reading of everything, as the very first round does.
    pub is_plain: bool,
    /// The tasks that try another match than their best.
    pub varied: Vec<TaskId>,
    pub demand: f32,
    pub patience: u32,
    pub tail: u32,
}

impl Style {
    pub fn draw(reading: &Reading, walk: usize, round: usize, rng: &mut Rng) -> Self {
        let (steps, hints) = (&reading.script, &reading.hinted);
        let mut script = if steps.is_empty() { hints } else { steps }.clone();
        // Haste and odd values make crashes, but would spoil the evidence of another symptom.
        let is_sober = !admits_failure(reading.report) && !steps.is_empty();
        let is_plain = walk == 0 && round == 0 || is_sober;
        let mut pick = |count: usize| if walk == 0 { 0 } else { rng.usize(..count) };
        let (demand, patience, tail) = (
            DEMANDS[pick(DEMANDS.len())],
            PATIENCES[pick(PATIENCES.len())],
            TAILS[pick(TAILS.len())],
        );
        if is_sober {
            script = steps.clone();
        } else if walk % ROAMING_EVERY == ROAMING_EVERY - 1 && round == 0 {
            script.clear();
        } else if walk > 0 && !hints.is_empty() && rng.f32() < CHANCE_OF_HINTS {
            script = match rng.bool() {
                true => hints.clone(),
                false => [&steps[..], hints].concat(),
            };
        } else if walk > 0 && script.len() > 1 && rng.f32() < CHANCE_OF_LATE_START {
            script.drain(..rng.usize(1..script.len()));
        }
        // The last step is the one most worth varying: all before it is then already in place.
        let chance = VARIED_STEPS / (script.len() + 1) as f32;
        let is_varied = |id: &&TaskId| {
            let weight = if Some(*id) == script.last() { 2.0 } else { 1.0 };
            walk > usize::from(is_sober) && rng.f32() < (chance * weight).min(0.6)
        };
        Self {
            varied: script.iter().filter(is_varied).copied().collect(),
            script,
            is_plain,
            demand,
            patience,
            tail,
        }
    }
}
