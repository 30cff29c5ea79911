//! Performs commands on a device. The search acts through it too, so a flow replays as found.

use std::sync::Arc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use reenact_device::{
    Action, Device, DeviceError, Failure, Gap, Pace, Profile, Screen, Secrets, Widget,
};

use crate::masked::Masked;
use crate::{Command, Condition, Direction, Gesture, Selector, Stroke, Target};

/// As long as Maestro looks for a widget.
pub(crate) const PATIENCE_MILLIS: u32 = 17_000;
/// As long as it looks for one that need not be there.
const SHORT_PATIENCE_MILLIS: u32 = 7000;
const FIRST_PAUSE_MILLIS: u32 = 1000;
const PAUSE_GROWTH: u32 = 3;
pub(crate) const SCROLL_MILLIS: u32 = 400;
const MOST_SCROLLS: usize = 50;
/// For one command of a flow with all that is nested in it.
pub(crate) const MOST_TURNS: u32 = 10_000;

/// Why a command did not come to its end.
#[derive(Debug)]
pub enum Halt {
    Failure(Failure),
    /// The gap ended the app's process.
    Gap(Gap),
    Missing(Box<Selector>),
    Untrue(Box<Condition>),
    /// Repeats, or the matching of a pattern, went past a limit.
    Endless,
    Device(DeviceError),
}

impl From<DeviceError> for Halt {
    fn from(error: DeviceError) -> Self {
        Self::Device(error)
    }
}

/// How long the device took.
#[derive(Clone, Debug, Default)]
pub struct Timings {
    pub actions: Vec<Duration>,
    /// Each fresh install with its launch.
    pub resets: Vec<Duration>,
}

/// Nothing that it tells or lends shows a secret of a command that it has performed.
pub struct Player<'a> {
    device: Masked<'a>,
    profile: Profile,
    installed: bool,
    /// The app has been opened since it was installed.
    used: bool,
    patience: u32,
    copied: String,
    /// Starts anew with each install, so that a flow types the same every time.
    rng: Rng,
    screen: Arc<Screen>,
    met: Arc<Screen>,
    turns: u32,
    gaps: Vec<Gap>,
    timings: Timings,
}

impl<'a> Player<'a> {
    /// The first command will meet a fresh install.
    pub fn new(device: &'a mut dyn Device, profile: Profile) -> Self {
        Self {
            device: Masked::new(device),
            profile,
            installed: false,
            used: false,
            patience: PATIENCE_MILLIS,
            copied: String::new(),
            rng: Rng::with_seed(0),
            screen: Arc::default(),
            met: Arc::default(),
            turns: 0,
            gaps: Vec::new(),
            timings: Timings::default(),
        }
    }

    /// The next command will meet a fresh install on this phone.
    pub fn start_over(&mut self, profile: &Profile) {
        self.profile = profile.clone();
        self.installed = false;
    }

    /// How long it looks for a widget, unless a command says.
    pub fn set_patience(&mut self, millis: u32) {
        self.patience = millis;
    }

    pub fn device(&mut self) -> &mut dyn Device {
        &mut self.device
    }

    /// What the last command left.
    pub fn screen(&self) -> &Arc<Screen> {
        &self.screen
    }

    /// What the last command acted on, after any wait for its widget.
    pub fn screen_met(&self) -> &Arc<Screen> {
        &self.met
    }

    /// Every distinct gap so far.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    pub fn timings(&self) -> &Timings {
        &self.timings
    }

    pub fn perform(&mut self, command: &Command) -> Result<(), Halt> {
        self.turns = 0;
        self.run(command)
    }

    fn run(&mut self, command: &Command) -> Result<(), Halt> {
        match command {
            Command::Launch {
                clear_state,
                stop,
                permissions,
            } => {
                let permissions = permissions.unwrap_or(self.profile.permissions);
                let may_stay = self.used || permissions == self.profile.permissions;
                self.installed &= !clear_state && may_stay;
                self.profile.permissions = permissions;
                if self.installed && *stop {
                    self.settled(Action::Stop)?;
                }
                self.settled(Action::Launch)
            }
            Command::Touch {
                gesture,
                target,
                pace,
            } => {
                let at = match target {
                    Target::Widget(selector) => selector.aim(self.find(selector)?.bounds),
                    Target::Spot(spot) => spot.on(self.screen.display),
                };
                let action = match gesture {
                    Gesture::Tap => Action::Tap { at },
                    Gesture::DoubleTap => Action::DoubleTap { at },
                    Gesture::LongPress => Action::LongPress { at },
                };
                self.act(&action, *pace)
            }
            Command::Type(text) => self.settled(Action::Type { text: text.clone() }),
            Command::TypeRandom(filler) => {
                let text = filler.draw(&mut self.rng);
                self.settled(Action::Type { text })
            }
            Command::Copy(selector) => {
                let widget = self.find(selector)?;
                let mut texts = [widget.text, widget.hint, widget.description].into_iter();
                self.copied = texts.find(|text| !text.is_empty()).unwrap_or_default();
                Ok(())
            }
            Command::Paste => self.run(&Command::Type(self.copied.clone())),
            &Command::Erase(characters) => self.settled(Action::Erase { characters }),
            &Command::Press(key) => self.settled(Action::Press { key }),
            Command::Scroll => self.scroll(Direction::Down),
            &Command::Swipe { ref stroke, millis } => {
                let (from, to) = match stroke {
                    Stroke::From(selector, direction) => {
                        let from = selector.aim(self.find(selector)?.bounds);
                        (from, direction.end(from, self.screen.display))
                    }
                    _ => stroke.locate(&self.screen).unwrap_or_default(),
                };
                self.settled(Action::Swipe { from, to, millis })
            }
            Command::ScrollUntilVisible {
                selector,
                direction,
            } => self.scroll_to(selector, *direction),
            &Command::Rotate(to) => self.settled(Action::Rotate { to }),
            Command::Kill => self.settled(Action::Kill),
            Command::Stop => self.settled(Action::Stop),
            Command::ClearState => {
                self.installed = false;
                self.settled(Action::Wait { millis: 0 })
            }
            Command::OpenLink(url) => self.settled(Action::OpenLink { url: url.clone() }),
            &Command::SetDarkMode(on) => self.settled(Action::SetDarkMode { on }),
            &Command::Wait(millis) => self.settled(Action::Wait { millis }),
            Command::Assert { condition, timeout } => {
                let holds = self.comes_true(condition, timeout.unwrap_or(self.patience))?;
                let unseen = match condition {
                    Condition::Visible(selector) if !holds => Some(selector),
                    Condition::NotVisible(selector) if holds => Some(selector),
                    _ => None,
                };
                match holds {
                    _ if unseen.is_some_and(|it| it.gives_up_on(&self.screen)) => {
                        Err(Halt::Endless)
                    }
                    true => Ok(()),
                    false => Err(Halt::Untrue(condition.clone().into())),
                }
            }
            Command::Repeat {
                times,
                while_all,
                commands,
            } => self.repeat(times.unwrap_or(u32::MAX), while_all, commands),
            Command::Group { when_all, commands } => self.repeat(1, when_all, commands),
            Command::Retry { retries, commands } => {
                for _ in 0..*retries {
                    match self.repeat(1, &[], commands) {
                        Err(Halt::Missing(_) | Halt::Untrue(_)) => {}
                        outcome => return outcome,
                    }
                }
                self.repeat(1, &[], commands)
            }
            Command::Optional(command) => {
                let usual = self.patience;
                self.patience = usual.min(SHORT_PATIENCE_MILLIS);
                let outcome = self.run(command);
                self.patience = usual;
                match outcome {
                    Err(Halt::Missing(_) | Halt::Untrue(_)) => Ok(()),
                    outcome => outcome,
                }
            }
            Command::Secret(secrets, command) => self.run_with(secrets, command),
        }
    }

    fn run_with(&mut self, secrets: &Secrets, command: &Command) -> Result<(), Halt> {
        self.device.learn(secrets);
        self.screen = Arc::new(self.device.screen());
        match command {
            Command::Type(text) => self.run(&Command::Type(secrets.reveal(text))),
            Command::OpenLink(url) => self.run(&Command::OpenLink(secrets.reveal(url))),
            _ => self.run(command),
        }
    }

    fn repeat(&mut self, times: u32, all: &[Condition], commands: &[Command]) -> Result<(), Halt> {
        for _ in 0..times {
            for condition in all {
                if !self.comes_true(condition, self.patience.min(SHORT_PATIENCE_MILLIS))? {
                    return Ok(());
                }
            }
            self.turns += 1;
            if self.turns > MOST_TURNS {
                return Err(Halt::Endless);
            }
            commands.iter().try_for_each(|command| self.run(command))?;
        }
        Ok(())
    }

    fn scroll(&mut self, direction: Direction) -> Result<(), Halt> {
        self.run(&Command::Swipe {
            stroke: Stroke::Across(direction.opposite()),
            millis: SCROLL_MILLIS,
        })
    }

    fn scroll_to(&mut self, selector: &Selector, direction: Direction) -> Result<(), Halt> {
        for _ in 0..MOST_SCROLLS {
            if self.device.find(selector).is_some() {
                return Ok(());
            }
            let before = self.screen.clone();
            self.scroll(direction)?;
            if self.screen == before {
                break;
            }
        }
        Err(Halt::Missing(selector.clone().into()))
    }

    fn find(&mut self, selector: &Selector) -> Result<Widget, Halt> {
        let found = self.wait_for(self.patience, |device| device.find(selector).cloned())?;
        found.ok_or_else(|| Halt::Missing(selector.clone().into()))
    }

    fn comes_true(&mut self, condition: &Condition, timeout: u32) -> Result<bool, Halt> {
        let holds = |device: &Masked| match condition {
            Condition::Visible(selector) => device.shows(selector),
            Condition::NotVisible(selector) => !device.shows(selector),
            Condition::False => false,
        };
        let held = self.wait_for(timeout, |device| holds(device).then_some(()))?;
        Ok(held.is_some())
    }

    /// Looks again after ever longer pauses.
    fn wait_for<T>(
        &mut self,
        timeout: u32,
        look: impl Fn(&Masked) -> Option<T>,
    ) -> Result<Option<T>, Halt> {
        let mut waited = 0;
        loop {
            let found = look(&self.device);
            if found.is_some() || waited == timeout {
                return Ok(found);
            }
            let millis = waited
                .saturating_mul(PAUSE_GROWTH)
                .max(FIRST_PAUSE_MILLIS)
                .min(timeout - waited);
            self.settled(Action::Wait { millis })?;
            waited += millis;
        }
    }

    fn settled(&mut self, action: Action) -> Result<(), Halt> {
        self.act(&action, Pace::Settled)
    }

    fn act(&mut self, action: &Action, pace: Pace) -> Result<(), Halt> {
        let start = Instant::now();
        let fresh = !self.installed;
        if fresh {
            self.device.install(&self.profile)?;
            (self.installed, self.used, self.rng) = (true, false, Rng::with_seed(0));
        }
        self.used |= matches!(action, Action::Launch | Action::OpenLink { .. });
        let observation = self.device.perform(action, pace)?;
        match fresh {
            true => self.timings.resets.push(start.elapsed()),
            false => self.timings.actions.push(start.elapsed()),
        }
        let fatal = observation.fatal_gap().cloned();
        self.met = std::mem::replace(&mut self.screen, Arc::new(observation.screen));
        for gap in observation.gaps {
            match self.gaps.iter_mut().find(|known| known.what == gap.what) {
                Some(known) if gap.fatal => *known = gap,
                Some(_) => {}
                None => self.gaps.push(gap),
            }
        }
        match (fatal, observation.failure) {
            (Some(gap), _) => Err(Halt::Gap(gap)),
            (None, Some(failure)) => Err(Halt::Failure(failure)),
            (None, None) => Ok(()),
        }
    }
}
