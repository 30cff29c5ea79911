//! AdbGPT (Feng and Chen, ICSE 2024): a language model extracts the steps, and picks each one's
//! component on the screen. `docs/papers.md` maps the paper to these modules.
//!
//! To go back a step is to end the walk: the next one replays all choices but the last, and asks
//! for another in its place.

mod adviser;
mod answer;
mod html;
mod prompt;

use std::time::Instant;

use reenact_device::Screen;
use reenact_flow::{Command, Direction, Gesture, Halt};
use reenact_language::ChatError;
use reenact_report::{Step, Verb};

use crate::moves::{Kind, Move, offered};
use crate::walker::Walker;
use crate::{Reproduction, Verdict};
use adviser::Advice;
pub use adviser::{AdviceError, Adviser};
pub use html::Page;

/// The paper's value for an input that the report does not give.
const DEFAULT_VALUE: &str = "test";
/// The missing steps before one step, and the components tried for one choice.
const MOST_MISSING: usize = 5;
const MOST_ALTERNATIVES: usize = 3;
const LAST_WAIT_MILLIS: u32 = 5000;

/// One point at which the model chooses.
#[derive(Default)]
struct Choice {
    step: usize,
    /// The keys of the moves that were chosen here, the standing one last.
    tried: Vec<u64>,
    /// What the standing one came to.
    commands: Vec<Command>,
}

pub struct Adbgpt<'a> {
    adviser: &'a Adviser<'a>,
    choices: Vec<Choice>,
    /// The last walk did not get to its open choice.
    was_cut_short: bool,
}

impl<'a> Adbgpt<'a> {
    pub fn new(adviser: &'a Adviser<'a>) -> Self {
        Self {
            adviser,
            choices: vec![Choice::default()],
            was_cut_short: false,
        }
    }

    pub fn has_work(&self) -> bool {
        !self.choices.is_empty() && self.adviser.fault().is_none()
    }

    /// Walks on from a fresh install.
    pub fn walk(&mut self, walker: &mut Walker) -> Result<(), Halt> {
        if std::mem::replace(&mut self.was_cut_short, true) {
            self.choices.pop();
        }
        for settled in self.choices.iter().rev().skip(1).rev() {
            walker.perform_all(&settled.commands)?;
        }
        self.was_cut_short = false;
        while let Some(mut open) = self.choices.pop() {
            let screen = walker.screen();
            let Some(step) = self.adviser.steps().get(open.step) else {
                // What the last step set off may take a while to fail.
                return walker.perform(Command::Wait(LAST_WAIT_MILLIS));
            };
            let Some(advice) = self.advice(&open, step, &screen, walker.deadline()) else {
                return Ok(());
            };
            let is_way = advice.is_missing || step.action == Verb::Type && !advice.made.is_field();
            open.tried.push(advice.made.key);
            open.commands = match is_way {
                true => advice.made.commands(&screen),
                false => commands(step, advice.made, &screen),
            };
            let (commands, step) = (open.commands.clone(), open.step + usize::from(!is_way));
            self.choices.push(open);
            walker.perform_all(&commands)?;
            self.choices.push(Choice {
                step,
                ..Choice::default()
            });
        }
        Ok(())
    }

    fn advice(
        &self,
        open: &Choice,
        step: &Step,
        screen: &Screen,
        deadline: Instant,
    ) -> Option<Advice> {
        let missing = self.choices.iter().filter(|it| it.step == open.step);
        if missing.clone().count() > MOST_MISSING || open.tried.len() >= MOST_ALTERNATIVES {
            return None;
        }
        if let Some(direction) = step.direction {
            let (made, is_missing) = (scroll(screen, direction), false);
            return open.tried.is_empty().then_some(Advice { made, is_missing });
        }
        // A way that was taken for this step already would lead in a circle.
        let taken = missing.filter_map(|it| it.tried.last());
        let refused: Vec<u64> = taken.chain(&open.tried).copied().collect();
        self.adviser
            .choose(&Page::of(screen), step, &refused, deadline)
    }
}

/// A scroll needs no component, so the model is not asked.
fn scroll(screen: &Screen, direction: reenact_report::Direction) -> Move {
    let kind = Kind::Scroll(match direction {
        reenact_report::Direction::Up => Direction::Up,
        reenact_report::Direction::Left => Direction::Left,
        reenact_report::Direction::Right => Direction::Right,
        _ => Direction::Down,
    });
    let in_list = offered(screen).into_iter().find(|it| it.kind == kind);
    in_list.unwrap_or_else(|| Move {
        kind,
        ..Move::arrival(screen)
    })
}

/// The step's action, on the chosen component.
fn commands(step: &Step, made: Move, screen: &Screen) -> Vec<Command> {
    let mut commands = made.commands(screen);
    match (step.action, commands.first_mut()) {
        (Verb::LongPress, Some(Command::Touch { gesture, .. })) => *gesture = Gesture::LongPress,
        (Verb::DoubleTap, Some(Command::Touch { gesture, .. })) => *gesture = Gesture::DoubleTap,
        (Verb::Type, _) => {
            let held = made
                .widget
                .map_or(0, |at| screen.widgets[at].text.chars().count());
            let value = step.value.as_deref().unwrap_or(DEFAULT_VALUE);
            commands.extend((held > 0).then_some(Command::Erase(held as u32)));
            commands.extend((!value.is_empty()).then(|| Command::Type(value.into())));
        }
        _ => {}
    }
    commands
}

/// A miss proves nothing of the app if the model stopped answering.
pub fn qualify(found: &mut Reproduction, adviser: &Adviser) {
    let Some(fault) = adviser
        .fault()
        .filter(|_| found.verdict != Verdict::Reproduced)
    else {
        return;
    };
    found.reason = format!("{} The search ended as {fault}.", found.reason);
    let is_limit = matches!(fault, ChatError::OutOfTime | ChatError::TokenCap(_));
    if !is_limit && found.verdict == Verdict::NotReproduced {
        found.verdict = Verdict::Inconclusive;
    }
}
