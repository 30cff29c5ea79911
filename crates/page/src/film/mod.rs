//! Pictures of a flow: the screen that each action met, and where the action landed.

mod animation;
mod canvas;

use std::time::{Duration, Instant};

use reenact_device::{Bounds, Device, Network, Point, Profile, Screen};
use reenact_flow::{Command, Condition, Direction, Halt, Player, Stroke, Target};
use reenact_search::Reproduction;

use crate::dossier::flow_of;
use canvas::Canvas;

/// Of a longer flow only the last actions are pictured.
const MOST_PICTURES: usize = 40;
/// A heavier picture, as of a photograph on a dense display, is halved.
const HEAVY_BYTES: usize = 300_000;

/// The default has no pictures.
#[derive(Clone, Debug, Default)]
pub struct Film {
    /// One for each action that was begun.
    pub(crate) shots: Vec<Shot>,
    /// What the last action left, unless the app failed.
    pub(crate) end: Option<Picture>,
    /// Why the pictures do not tell the whole flow.
    pub(crate) flaw: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Shot {
    /// As a sentence.
    pub action: String,
    pub picture: Option<Picture>,
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub png: Vec<u8>,
    /// The display's size, in which marks are given. The file may be smaller.
    pub width: u32,
    pub height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Widget(Bounds),
    Spot(Point),
    Stroke(Point, Point),
}

impl Film {
    /// Replays the result's flow once. Whatever goes wrong, or takes longer than `limit`, only
    /// leaves pictures out.
    pub fn shoot(device: &mut dyn Device, found: &Reproduction, limit: Duration) -> Self {
        let Some(flow) = flow_of(found) else {
            return Self::default();
        };
        // A check's flow goes on to assert the healthy state.
        let actions: Vec<_> = flow.actions().take(found.actions.len()).collect();
        let crashes = found.failure.iter().any(|it| !it.trace.is_empty());
        if crashes && actions.is_empty() {
            return Self::default();
        }
        // The furthest walk may have had another phone than the result names.
        let mut profile = flow.profile(found.profile.android);
        if found.profile.network == Network::Host {
            profile.network = Network::Host;
        }
        device.set_deadline(Some(Instant::now() + limit));
        let mut film = Self::default();
        let ending = film.play(device, &actions, &profile);
        device.set_deadline(None);
        let is_whole = film.shots.len() == actions.len();
        let flaw = match ending {
            Ok(()) if crashes => Some("the app did not fail".into()),
            Ok(()) => None,
            Err(Halt::Failure(_) | Halt::Gap(_)) if is_whole => None,
            Err(Halt::Failure(_)) => Some("the app failed sooner".into()),
            Err(Halt::Gap(gap)) => Some(format!("the device gave out: {}", gap.what)),
            Err(Halt::Device(error)) => Some(error.to_string()),
            Err(_) => Some("the app took another way".into()),
        };
        film.flaw = flaw.map(|flaw| format!("In the replay for the pictures, {flaw}."));
        film
    }

    fn play(
        &mut self,
        device: &mut dyn Device,
        actions: &[&Command],
        profile: &Profile,
    ) -> Result<(), Halt> {
        let mut player = Player::new(device, profile.clone());
        player.perform(&Command::fresh_start(profile.permissions))?;
        let unpictured = actions.len().saturating_sub(MOST_PICTURES);
        for (index, command) in actions.iter().enumerate() {
            // The widget may be yet to come, and the picture should show it.
            if let Some(selector) = command.selector() {
                player.perform(&Command::Assert {
                    condition: Condition::Visible(selector.clone()),
                    timeout: None,
                })?;
            }
            self.shots.push(Shot {
                action: command.to_string(),
                picture: (index >= unpictured)
                    .then(|| Picture::take(&mut player))
                    .flatten(),
                mark: mark(command, player.screen()),
            });
            player.perform(command)?;
        }
        self.end = Picture::take(&mut player);
        Ok(())
    }

    /// The screen that the action at `index` left.
    pub(crate) fn after(&self, index: usize) -> Option<&Picture> {
        match self.shots.get(index + 1) {
            Some(next) => next.picture.as_ref(),
            None => self.end.as_ref().filter(|_| index < self.shots.len()),
        }
    }
}

fn mark(command: &Command, screen: &Screen) -> Option<Mark> {
    let widget = |index: usize| Mark::Widget(screen.widgets[index].bounds);
    let stroke = |it: &Stroke| it.locate(screen).map(|(from, to)| Mark::Stroke(from, to));
    match command {
        Command::Touch { target, .. } => match target {
            Target::Widget(selector) => selector.find(screen).map(widget),
            Target::Spot(_) => target.locate(screen).map(Mark::Spot),
        },
        Command::Swipe { stroke: it, .. } => stroke(it),
        Command::Scroll => stroke(&Stroke::Across(Direction::Up)),
        Command::ScrollUntilVisible { direction, .. } => {
            stroke(&Stroke::Across(direction.opposite()))
        }
        Command::Type(_) | Command::Erase(_) => screen.focused_field().map(widget),
        _ => None,
    }
}

impl Picture {
    /// Through the player, which keeps secrets out of it.
    fn take(player: &mut Player) -> Option<Self> {
        Self::new(player.device().screenshot().ok()?)
    }

    fn new(png: Vec<u8>) -> Option<Self> {
        let (width, height) = canvas::size(&png)?;
        let png = match png.len() > HEAVY_BYTES {
            true => Canvas::from_png(&png)?.shrunk(2).to_png()?,
            false => png,
        };
        Some(Self { png, width, height })
    }
}

#[cfg(test)]
mod tests;
