//! Cuts a walk down until no action can be removed.
//!
//! A replay costs a fresh install, so the screens of the last good replay rule out the cuts that
//! cannot work: those after which the next command's widget is not there.

use std::collections::HashSet;

use reenact_device::Pace;
use reenact_flow::Command;

use crate::moves::{Place, focused_field, state};
use crate::values::{is_hostile, valid};
use crate::walker::Stride;

/// The last actions are the likeliest to matter, so the first, bold cuts spare this many.
const SPARED_ENDS: [usize; 2] = [1, 6];
/// Up to this length a cut is tried at every position.
const SMALL_CUT: usize = 3;

/// Replays commands on a fresh install. It gives their strides if they still do what is wanted,
/// and may give fewer if it was done early.
pub type Trial<'a, E> = dyn FnMut(&[Command]) -> Result<Option<Vec<Stride>>, E> + 'a;

/// Shortens `strides` in place, so that an error leaves the best so far.
pub fn minimise<E>(strides: &mut Vec<Stride>, trial: &mut Trial<E>) -> Result<(), E> {
    let mut cutter = Cutter {
        strides,
        trial,
        refused: HashSet::new(),
    };
    let bold = SPARED_ENDS.map(|spared| without_loops(cutter.strides, spared, |_| false));
    let careful = SPARED_ENDS.map(|spared| without_loops(cutter.strides, spared, |it| it.is_meant));
    for commands in bold.into_iter().chain(careful) {
        if cutter.offer(commands)? {
            break;
        }
    }
    let mut longest = cutter.strides.len();
    while longest > SMALL_CUT {
        cutter.sweep(longest / 2 + 1, longest)?;
        longest = (longest / 2).min(cutter.strides.len());
    }
    while cutter.sweep(1, SMALL_CUT)? || cutter.calm()? {}
    Ok(())
}

struct Cutter<'a, 'b, E> {
    strides: &'a mut Vec<Stride>,
    trial: &'a mut Trial<'b, E>,
    refused: HashSet<Vec<Command>>,
}

impl<E> Cutter<'_, '_, E> {
    fn commands(&self) -> Vec<Command> {
        self.strides.iter().map(|it| it.command.clone()).collect()
    }

    fn offer(&mut self, commands: Vec<Command>) -> Result<bool, E> {
        if commands == self.commands() || self.refused.contains(&commands) {
            return Ok(false);
        }
        let Some(strides) = (self.trial)(&commands)? else {
            self.refused.insert(commands);
            return Ok(false);
        };
        *self.strides = strides;
        Ok(true)
    }

    /// Tries cuts of these lengths from the start to the end. Says whether any held.
    fn sweep(&mut self, shortest: usize, longest: usize) -> Result<bool, E> {
        let (mut from, mut shrank) = (0, false);
        while from + shortest < self.strides.len() {
            let ends = from + shortest..=(from + longest).min(self.strides.len() - 1);
            let mut ends: Vec<usize> = ends.rev().filter(|&to| self.may_cut(from, to)).collect();
            ends.retain(|&to| longest > SMALL_CUT || self.hangs_together(from, to));
            let mut next = from + 1;
            if longest > SMALL_CUT && !ends.is_empty() {
                ends.truncate(1);
                next = from + shortest;
            }
            for to in ends {
                let mut commands = self.commands();
                commands.drain(from..to);
                if self.offer(commands)? {
                    (next, shrank) = (from, true);
                    break;
                }
            }
            from = next;
        }
        Ok(shrank)
    }

    /// Whether the command at `to` could be performed in place of the one at `from`.
    fn may_cut(&self, from: usize, to: usize) -> bool {
        let (screen, next) = (&self.strides[from].before, &self.strides[to]);
        let same_place = || Place::of(screen).key() == Place::of(&next.before).key();
        is_possible(next, &self.strides[from])
            && (to == from + 1 || same_place())
            && !self.splits_entry(from, to)
    }

    /// Whether a few actions might be removable together though none is alone: a visit to another
    /// screen, a change and its undoing, or an entry in a field.
    fn hangs_together(&self, from: usize, to: usize) -> bool {
        let view = |stride: &Stride| (state(&stride.before), stride.before.orientation);
        let (first, rest) = (&self.strides[from], &self.strides[from + 1..to]);
        let belongs = |later: &Stride| {
            view(later) != view(first)
                || later.command == first.command
                || matches!(later.command, Command::Type(_) | Command::Erase(_))
        };
        rest.is_empty() || rest.iter().any(belongs)
    }

    /// Tapping a field and typing into it are cut together. The tap alone may go only if the field
    /// had the focus, and a cut that leaves the tap does no more than one that takes it too.
    fn splits_entry(&self, from: usize, to: usize) -> bool {
        let types = |at: usize| matches!(self.strides[at].command, Command::Type(_));
        let is_entry = |at: usize| {
            at > 0
                && types(at)
                && self.strides[at - 1].made().is_field()
                && matches!(self.strides[at - 1].command, Command::Touch { .. })
        };
        let focus = |at: usize| focused_field(&self.strides[at].before);
        is_entry(from) || is_entry(to) && (to > from + 1 || focus(from) != focus(to))
    }

    /// Haste and odd values stay only where the failure needs them.
    fn calm(&mut self) -> Result<bool, E> {
        for index in 0..self.strides.len() {
            let mut commands = self.commands();
            commands[index] = match &commands[index] {
                Command::Type(text) if is_hostile(text) => {
                    Command::Type(valid(&self.strides[index].made(), 0))
                }
                other => other.clone().paced(Pace::Settled),
            };
            if self.offer(commands)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn is_possible(next: &Stride, instead_of: &Stride) -> bool {
    let screen = &instead_of.before;
    match next.command.selector() {
        Some(selector) => selector.find(screen).is_some(),
        None if matches!(next.command, Command::Type(_)) => {
            screen.widgets.iter().any(|it| it.input.is_some())
        }
        None => true,
    }
}

/// The commands without each stretch that comes back to the screen on which it began and holds no
/// stride that is to be kept.
pub fn without_loops(
    strides: &[Stride],
    spared: usize,
    keeps: fn(&Stride) -> bool,
) -> Vec<Command> {
    let states: Vec<u64> = strides.iter().map(|it| state(&it.before)).collect();
    let last = strides.len().saturating_sub(spared);
    let mut commands = Vec::new();
    let mut at = 0;
    while at < strides.len() {
        let returns =
            |&to: &usize| states[to] == states[at] && is_possible(&strides[to], &strides[at]);
        let kept = (at..last).find(|&it| keeps(&strides[it])).unwrap_or(last);
        at = (at + 1..=kept).rev().find(returns).unwrap_or(at);
        commands.push(strides[at].command.clone());
        at += 1;
    }
    commands
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::sync::Arc;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use reenact_device::Screen;

    use super::*;

    /// An app of a few rooms. A command moves among them, and the app fails once `secret` has been
    /// performed in order, with anything between.
    fn run(commands: &[Command], secret: &[u32]) -> Option<Vec<Stride>> {
        let (mut room, mut done, mut strides) = (0, 0, Vec::new());
        for command in commands {
            let &Command::Erase(number) = command else {
                unreachable!()
            };
            let before = Arc::new(Screen {
                activity: format!("Room{room}"),
                ..Screen::default()
            });
            let command = command.clone();
            strides.push(Stride {
                before,
                command,
                is_meant: false,
            });
            room = (room + number) % 3;
            done += usize::from(secret[done] == number);
            if done == secret.len() {
                return Some(strides);
            }
        }
        None
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn exactly_the_needed_actions_remain(
            noise in prop::collection::vec(0..8u32, 0..60),
            secret in prop::collection::vec(0..8u32, 1..5),
        ) {
            let walk: Vec<_> = noise.iter().chain(&secret).map(|&it| Command::Erase(it)).collect();
            let mut strides = run(&walk, &secret).unwrap();
            let mut trials = 0;
            let Ok(()) = minimise::<Infallible>(&mut strides, &mut |commands| {
                trials += 1;
                Ok(run(commands, &secret))
            });
            let left: Vec<_> = strides.into_iter().map(|stride| stride.command).collect();
            prop_assert_eq!(left, Vec::from_iter(secret.iter().map(|&it| Command::Erase(it))));
            prop_assert!(trials <= 60, "{trials} replays");
        }
    }
}
