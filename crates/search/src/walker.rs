//! The one way in which the search touches the device: it acts, and keeps the walk so far.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use reenact_device::{Device, DeviceError, Failure, Gap, Profile, Screen, Surface};
use reenact_flow::{Command, Flow, Halt, Player};

use crate::moves::{Move, state};
use crate::{Options, Phase, Progress, SavedFlow, ScreenMap, SearchError, Stats};

/// What another Android version takes beyond this is one-time set-up, which is not budgeted.
const LONGEST_BOOT: Duration = Duration::from_secs(10);

/// On a phone the wait for a missing widget takes real time, and every failed cut has one.
const REAL_PATIENCE_MILLIS: u32 = 3000;
/// In actions.
const USUAL_FLOW: u32 = 5;

/// A command, and the screen that it met.
#[derive(Clone, Debug)]
pub struct Stride {
    pub before: Arc<Screen>,
    pub command: Command,
    /// It performs a step or sees one through, unlike the moves of a search for one.
    pub is_meant: bool,
}

impl Stride {
    pub fn made(&self) -> Move {
        Move::behind(&self.before, &self.command)
    }
}

/// All that was done since a fresh install.
#[derive(Clone, Debug)]
pub struct Walk {
    pub profile: Profile,
    pub strides: Vec<Stride>,
    /// The screen after the last stride.
    pub end: Arc<Screen>,
}

impl Walk {
    /// The screen after so many strides.
    pub fn screen_after(&self, strides: usize) -> &Screen {
        self.strides
            .get(strides)
            .map_or(&self.end, |next| &next.before)
    }

    pub fn truncate(&mut self, strides: usize) {
        if let Some(next) = self.strides.drain(strides.min(self.strides.len())..).next() {
            self.end = next.before;
        }
    }

    pub fn commands(&self) -> Vec<Command> {
        self.strides.iter().map(|it| it.command.clone()).collect()
    }
}

/// How a walk ended.
#[derive(Clone, Debug)]
pub enum Ending {
    Alive,
    Failure(Failure),
    Gap(Gap),
    /// A command's widget was not there.
    Lost,
}

pub struct Walker<'a> {
    player: Player<'a>,
    app_id: &'a str,
    options: &'a Options<'a>,
    progress: &'a mut dyn FnMut(Progress),
    started: Instant,
    deadline: Instant,
    screens: HashSet<u64>,
    pub map: ScreenMap,
    setup_has_run: bool,
    /// Why the device is gone, if it is. The search then ends as if its time were up.
    pub loss: Option<String>,
    /// The time ran out during the search.
    pub is_late: bool,
    pub phase: Phase,
    pub walk: Walk,
    /// What [`Stride::is_meant`] is for the next strides.
    pub means_it: bool,
    /// The count of actions at which a search stops as if its time were up.
    pub most_actions: usize,
}

impl<'a> Walker<'a> {
    pub fn new(
        device: &'a mut dyn Device,
        app_id: &'a str,
        profile: &Profile,
        options: &'a Options<'a>,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        let started = Instant::now();
        let is_real = device.description().is_real;
        let mut player = Player::new(device, profile.clone());
        if is_real {
            player.set_patience(REAL_PATIENCE_MILLIS);
        }
        Self {
            player,
            app_id,
            options,
            progress,
            started,
            deadline: started,
            screens: HashSet::new(),
            map: ScreenMap::default(),
            setup_has_run: false,
            loss: None,
            is_late: false,
            means_it: false,
            phase: Phase::Searching,
            walk: Walk {
                profile: profile.clone(),
                strides: Vec::new(),
                end: Arc::default(),
            },
            most_actions: usize::MAX,
        }
    }

    /// Lets the work go on until this share of the budget is spent.
    pub fn allow(&mut self, share: f32) {
        const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
        self.deadline = self.started + self.options.budget.min(LONGEST).mul_f32(share);
        self.player.device().set_deadline(Some(self.deadline));
    }

    /// The same, but leaves the time for so many replays of a usual flow, at the device's
    /// own costs. At least two thirds of the share are allowed.
    pub fn allow_sparing(&mut self, share: f32, replays: u32) {
        let costs = self.player.device().description();
        let replay = costs.install_cost + costs.action_cost * USUAL_FLOW;
        let spared = (replay * replays).div_duration_f32(self.options.budget);
        self.allow(share.min(1.0 - spared).max(share * 2.0 / 3.0));
    }

    /// How many actions take as long as a fresh install.
    pub fn install_in_actions(&mut self) -> usize {
        let costs = self.player.device().description();
        let action = costs.action_cost.max(Duration::from_millis(1));
        costs.install_cost.div_duration_f32(action) as usize
    }

    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    pub fn screen(&self) -> Arc<Screen> {
        self.player.screen().clone()
    }

    pub fn actions(&self) -> usize {
        self.player.timings().actions.len()
    }

    pub fn gaps(&self) -> &[Gap] {
        self.player.gaps()
    }

    /// Installs the app afresh, launches it, runs the setup flow and then `go`.
    pub fn attempt(
        &mut self,
        profile: &Profile,
        go: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<Ending, SearchError> {
        let switched = (self.walk.profile.android != profile.android).then(Instant::now);
        self.walk.profile = profile.clone();
        self.walk.strides.clear();
        self.means_it = false;
        self.player.start_over(profile);
        let prepared = self.prepare(profile);
        if let Some(download) = switched.and_then(|at| at.elapsed().checked_sub(LONGEST_BOOT)) {
            self.started += download;
            self.deadline += download;
            self.player.device().set_deadline(Some(self.deadline));
        }
        if !self.setup_has_run {
            match &prepared {
                Err(Halt::Missing(it)) => Err(format!("the screen does not show {it}")),
                Err(Halt::Untrue(it)) => Err(format!("it is not true that {it}")),
                Err(Halt::Endless) => Err("it repeats without end".into()),
                _ => Ok(()),
            }
            .map_err(SearchError::Setup)?;
            self.setup_has_run = prepared.is_ok();
        }
        Ok(match prepared.and_then(|()| go(self)) {
            Ok(()) => Ending::Alive,
            Err(Halt::Failure(mut failure)) => {
                if let Some(mapping) = self.options.mapping {
                    failure.trace = mapping.retrace(&failure.trace);
                }
                Ending::Failure(failure)
            }
            Err(Halt::Gap(gap)) => Ending::Gap(gap),
            Err(Halt::Missing(_) | Halt::Untrue(_) | Halt::Endless) => Ending::Lost,
            Err(Halt::Device(DeviceError::Lost(cause))) => {
                self.loss = Some(cause);
                return Err(DeviceError::OutOfTime.into());
            }
            Err(Halt::Device(error)) => return Err(error.into()),
        })
    }

    fn prepare(&mut self, profile: &Profile) -> Result<(), Halt> {
        self.play(&Command::fresh_start(profile.permissions))?;
        self.setup().iter().try_for_each(|setup| self.play(setup))
    }

    pub fn setup(&self) -> Option<Command> {
        self.options.setup.map(|flow| Command::Group {
            when_all: Vec::new(),
            commands: flow.actions().cloned().collect(),
        })
    }

    pub fn replay(&mut self, profile: &Profile, all: &[Command]) -> Result<Ending, SearchError> {
        self.attempt(profile, |walker| walker.perform_all(all))
    }

    pub fn perform_all(&mut self, commands: &[Command]) -> Result<(), Halt> {
        (commands.iter()).try_for_each(|command| self.perform(command.clone()))
    }

    pub fn perform(&mut self, command: Command) -> Result<(), Halt> {
        let outcome = self.play(&command);
        if !matches!(outcome, Err(Halt::Missing(_) | Halt::Device(_))) {
            let before = self.player.screen_met().clone();
            self.walk.strides.push(Stride {
                before,
                command,
                is_meant: self.means_it,
            });
        }
        outcome
    }

    fn play(&mut self, command: &Command) -> Result<(), Halt> {
        let spent = self.phase == Phase::Searching && self.actions() >= self.most_actions;
        if spent || self.loss.is_some() || self.is_past_deadline() {
            return Err(DeviceError::OutOfTime.into());
        }
        let outcome = self.player.perform(command);
        self.is_past_deadline();
        self.walk.end = self.screen();
        self.map
            .note(self.player.screen_met(), command, &self.walk.end);
        if self.walk.end.surface != Surface::Home {
            self.screens.insert(state(&self.walk.end));
        }
        crate::trace!(
            "{:7.2} {:?} {command} => {:?} {} {:?}{}",
            self.started.elapsed().as_secs_f32(),
            self.phase,
            self.walk.end.surface,
            crate::moves::class_words(&self.walk.end.activity),
            crate::moves::title(&self.walk.end),
            if outcome.is_err() { " (halted)" } else { "" },
        );
        (self.progress)(Progress {
            phase: self.phase,
            actions: self.player.timings().actions.len(),
            resets: self.player.timings().resets.len(),
            action: command.to_string(),
        });
        outcome
    }

    fn is_past_deadline(&mut self) -> bool {
        let is_past = Instant::now() >= self.deadline;
        self.is_late |= is_past && self.phase == Phase::Searching;
        is_past
    }

    pub fn screenshot(&mut self) -> Option<Vec<u8>> {
        self.player.device().screenshot().ok()
    }

    /// The walk as a test, with the setup flow before it.
    pub fn flow(&self, walk: &Walk, failure: Option<&Failure>, png: Option<Vec<u8>>) -> SavedFlow {
        let actions: Vec<Command> = self.setup().into_iter().chain(walk.commands()).collect();
        SavedFlow {
            flow: Flow::test(self.app_id, &walk.profile, &actions, failure),
            path: None,
            screenshot: png,
        }
    }

    pub fn stats(&self) -> Stats {
        let timings = self.player.timings();
        Stats {
            seconds: self.started.elapsed().as_millis() as f64 / 1000.0,
            actions: timings.actions.len(),
            resets: timings.resets.len(),
            actions_to_failure: None,
            screens: self.screens.len(),
            median_action_ms: median_millis(&timings.actions),
            median_reset_ms: median_millis(&timings.resets),
        }
    }
}

fn median_millis(times: &[Duration]) -> Option<f64> {
    let mut times = times.to_vec();
    times.sort();
    Some(times.get(times.len() / 2)?.as_micros() as f64 / 1000.0)
}

/// `None` when the time ran out, which ends a phase and is no error.
pub fn in_time<T>(result: Result<T, SearchError>) -> Result<Option<T>, SearchError> {
    match result {
        Err(SearchError::Device(DeviceError::OutOfTime)) => Ok(None),
        other => other.map(Some),
    }
}
