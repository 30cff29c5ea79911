//! The baseline: any move of the screen, with no regard to the report.

use fastrand::Rng;
use reenact_flow::{Command, Halt};
use reenact_language::Similarity;
use reenact_report::BugReport;

use crate::moves::{Kind, Shape, offered};
use crate::reading::Reading;
use crate::values::{Values, valid};
use crate::walker::Walker;

const WALK_ACTIONS: usize = 60;

pub struct Random {
    rng: Rng,
    values: Values,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            values: Values::new(&Reading::new(
                &BugReport::default(),
                &Similarity::lexical(),
                &[],
            )),
        }
    }

    /// Walks on from a fresh install.
    pub fn walk(&mut self, walker: &mut Walker) -> Result<(), Halt> {
        for _ in 0..WALK_ACTIONS {
            let screen = walker.screen();
            let mut moves = offered(&screen);
            // Every screen has the same system events, which would crowd out its widgets.
            let takes_events = self.rng.u8(..4) == 0;
            moves.retain(|it| takes_events || it.widget.is_some() && it.shape != Shape::Inert);
            let Some(chosen) = self.rng.choice(&moves) else {
                continue;
            };
            walker.perform_all(&chosen.commands(&screen))?;
            if chosen.kind == Kind::Type {
                walker.perform(Command::Type(match self.rng.bool() {
                    true => valid(chosen, 0),
                    false => self.values.hostile(chosen),
                }))?;
            }
        }
        Ok(())
    }
}
