//! An app that is driven by hand. It acts through a flow's commands, so what is saved replays.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use reenact_device::{Device, Failure, Profile};
use reenact_flow::{Command, FailureSummary, Flow, Halt, Player};

use super::action::Act;
use super::outline::outline;
use crate::out_folder::OutFolder;
use crate::prose::{self, Prose};

const CALL_LIMIT: Duration = Duration::from_secs(120);

pub struct Hand<'a> {
    player: Player<'a>,
    package: &'a str,
    profile: Profile,
    /// Since the last fresh install.
    actions: Vec<Command>,
    /// What ended the recording: the app's failure, or the device's.
    ending: Option<Halt>,
    gaps_told: usize,
}

impl<'a> Hand<'a> {
    pub fn new(device: &'a mut dyn Device, package: &'a str, profile: Profile) -> Self {
        Self {
            player: Player::new(device, profile.clone()),
            package,
            profile,
            actions: Vec::new(),
            ending: None,
            gaps_told: 0,
        }
    }

    /// Installs the app afresh, starts it, and begins a new recording.
    pub fn reset(&mut self) -> Result<String> {
        self.actions.clear();
        self.ending = self
            .perform(&Command::fresh_start(self.profile.permissions))
            .err();
        let android = prose::android(self.profile.android);
        self.tell(format!(
            "Opened {}, freshly installed, on {android}.",
            self.package
        ))
    }

    pub fn act(&mut self, act: &Act) -> Result<String> {
        if self.ending.is_some() {
            bail!("the app has ended; call `save_flow` to keep the way here, or `reset`");
        }
        let mut done = Vec::new();
        for command in act.commands(self.player.screen())? {
            match self.perform(&command) {
                Ok(()) => done.push(format!("{command}.")),
                Err(Halt::Missing(selector)) => {
                    bail!("the screen does not show {selector}\n{}", self.screen())
                }
                Err(Halt::Untrue(_)) => {
                    done.push(format!(
                        "{command}: it does not hold, so the flow will fail here."
                    ));
                }
                Err(halt) => {
                    done.push(format!("{command}."));
                    self.ending = Some(halt);
                }
            }
            self.actions.push(command);
            if self.ending.is_some() {
                break;
            }
        }
        self.tell(done.join(" "))
    }

    pub fn screen(&self) -> String {
        outline(self.player.screen())
    }

    pub fn screenshot(&mut self) -> Result<Vec<u8>> {
        Ok(self.device().screenshot()?)
    }

    pub fn save_flow(&self, folder: Option<PathBuf>) -> Result<String> {
        let yaml = Flow::test(self.package, &self.profile, &self.actions, self.failure()).to_yaml();
        let folder = folder.unwrap_or_else(|| OutFolder::default_for_text("by-hand", &yaml));
        let path = OutFolder::open(folder, "mcp")?.save("flow", "yaml", yaml.as_bytes())?;
        Ok(format!(
            "Saved {}\n\n{yaml}",
            std::path::absolute(path)?.display()
        ))
    }

    fn failure(&self) -> Option<&Failure> {
        match &self.ending {
            Some(Halt::Failure(failure)) => Some(failure),
            _ => None,
        }
    }

    fn device(&mut self) -> &mut dyn Device {
        let device = self.player.device();
        device.set_deadline(Some(Instant::now() + CALL_LIMIT));
        device
    }

    fn perform(&mut self, command: &Command) -> Result<(), Halt> {
        self.device();
        self.player.perform(command)
    }

    /// What was done, the gaps that it met, and the screen or the failure that came of it.
    fn tell(&mut self, done: String) -> Result<String> {
        let mut text = Prose::default();
        text.line(0, &done);
        match &self.ending {
            Some(Halt::Device(error)) => bail!("{error}; call `reset` to go on"),
            Some(Halt::Failure(failure)) => {
                let failure = FailureSummary::from(failure);
                text.line(0, &format!("The app failed: {}", prose::headline(&failure)));
                text.trace(&failure.trace);
            }
            Some(Halt::Gap(gap)) => {
                let what = &gap.what;
                text.line(
                    0,
                    &format!("This device cannot go on, by no fault of the app: {what}"),
                );
            }
            _ => {}
        }
        text.gaps(&self.player.gaps()[self.gaps_told..]);
        self.gaps_told = self.player.gaps().len();
        Ok(match self.ending {
            Some(_) => text.finish(),
            None => text.finish() + &self.screen(),
        })
    }
}
