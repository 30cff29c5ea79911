//! A failure that a walk met, on its way to being a finding: minimised, then confirmed.

use reenact_device::{DeviceError, Failure, Profile};
use reenact_flow::Command;

use crate::minimise::minimise;
use crate::walker::{Ending, Walk, Walker, in_time};
use crate::{Finding, Phase, Recurrence, SearchError};

/// So many clean replays must show a failure, out of at most so many.
pub const CONFIRMATIONS: u32 = 2;
const MOST_REPLAYS: u32 = 8;
/// A cut from the flow of a flaky failure gets so many replays to prove itself.
const FLAKY_CHANCES: u32 = 3;
/// After so many cuts have failed and none has held, the whole walk is put to the test.
const DOUBT_AFTER: usize = 6;
/// Enough for any flow that fails every time.
pub const ALL_TRIALS: usize = 200;

#[derive(Clone, Debug)]
pub struct Catch {
    pub failure: Failure,
    pub walk: Walk,
    /// The actions that the search had made when the failure first showed.
    pub found_after: usize,
    /// No action can be removed.
    pub minimal: bool,
    /// Of the walk as it now stands.
    pub recurrence: Recurrence,
    pub screenshot: Option<Vec<u8>>,
}

impl Catch {
    pub fn new(failure: Failure, walker: &Walker) -> Self {
        Self {
            failure,
            walk: walker.walk.clone(),
            found_after: walker.actions(),
            minimal: false,
            recurrence: Recurrence::default(),
            screenshot: None,
        }
    }

    /// Joins a list that holds the shortest walk to each failure.
    pub fn keep_in(self, catches: &mut Vec<Self>) {
        let signature = self.failure.signature();
        match catches
            .iter_mut()
            .find(|it| it.failure.signature() == signature)
        {
            Some(kept) if self.walk.strides.len() < kept.walk.strides.len() && !kept.minimal => {
                *kept = self;
            }
            Some(_) => {}
            None => catches.push(self),
        }
    }

    /// Cuts what it can in `trials` replays, or until the time is up.
    pub fn minimise(&mut self, walker: &mut Walker, trials: usize) -> Result<(), SearchError> {
        walker.phase = Phase::Minimising;
        let mut strides = self.walk.strides.clone();
        let mut made = 0;
        let chances = if self.is_flaky() { FLAKY_CHANCES } else { 1 };
        let finished = minimise(&mut strides, &mut |commands| {
            made += 1;
            let is_doubtful = made == DOUBT_AFTER && self.recurrence.failures == 0;
            if made > trials || is_doubtful && !self.recurs(walker, 1)? {
                return Err(DeviceError::OutOfTime.into());
            }
            for _ in 0..chances {
                if self.adopt(walker, &self.walk.profile.clone(), commands)? {
                    return Ok(Some(self.walk.strides.clone()));
                }
            }
            Ok(None)
        });
        self.minimal = in_time(finished)?.is_some();
        Ok(())
    }

    /// Moves the flow to an ordinary phone, if the failure shows there too.
    pub fn prefer(&mut self, walker: &mut Walker, ordinary: &Profile) -> Result<(), SearchError> {
        let changes: [fn(&mut Profile, &Profile); 5] = [
            |own, ordinary| own.background = ordinary.background,
            |own, ordinary| own.storage = ordinary.storage,
            |own, ordinary| own.network = ordinary.network,
            |own, ordinary| own.other_apps = ordinary.other_apps,
            |own, ordinary| own.permissions = ordinary.permissions,
        ];
        walker.phase = Phase::Minimising;
        for change in changes {
            let mut plainer = self.walk.profile.clone();
            change(&mut plainer, ordinary);
            if plainer != self.walk.profile {
                in_time(self.adopt(walker, &plainer, &self.walk.commands()))?;
            }
        }
        Ok(())
    }

    /// Takes these commands for its own if they show the same failure.
    fn adopt(
        &mut self,
        walker: &mut Walker,
        profile: &Profile,
        commands: &[Command],
    ) -> Result<bool, SearchError> {
        let Some(failure) = self.same(walker.replay(profile, commands)?) else {
            return Ok(false);
        };
        self.failure = failure;
        self.walk = walker.walk.clone();
        self.screenshot = None;
        self.recurrence = Recurrence {
            replays: 1,
            failures: 1,
        };
        Ok(true)
    }

    fn same(&self, ending: Ending) -> Option<Failure> {
        match ending {
            Ending::Failure(met) if met.signature() == self.failure.signature() => Some(met),
            _ => None,
        }
    }

    pub fn is_flaky(&self) -> bool {
        self.recurrence.failures < self.recurrence.replays
    }

    /// Whether clean installs show it again. If the time runs out, once is enough. If the device is
    /// lost, the failure is kept for what it is worth.
    pub fn confirm(&mut self, walker: &mut Walker) -> Result<bool, SearchError> {
        walker.phase = Phase::Confirming;
        let confirmed = in_time(self.recurs(walker, CONFIRMATIONS))?;
        Ok(confirmed.unwrap_or(self.recurrence.failures > 0 || walker.loss.is_some()))
    }

    fn recurs(&mut self, walker: &mut Walker, times: u32) -> Result<bool, SearchError> {
        let commands = self.walk.commands();
        let (before, last) = commands.split_at(commands.len().saturating_sub(1));
        while self.recurrence.failures < times && self.recurrence.replays < MOST_REPLAYS {
            let wants_picture = self.recurrence.failures + 1 == CONFIRMATIONS;
            let ending = walker.attempt(&self.walk.profile, |walker| {
                walker.perform_all(before)?;
                if wants_picture && self.screenshot.is_none() {
                    self.screenshot = walker.screenshot();
                }
                walker.perform_all(last)
            })?;
            self.recurrence.replays += 1;
            self.recurrence.failures += u32::from(self.same(ending).is_some());
        }
        Ok(self.recurrence.failures >= times)
    }

    pub fn finding(&self, walker: &Walker) -> Finding {
        Finding {
            failure: (&self.failure).into(),
            flow: walker.flow(&self.walk, Some(&self.failure), self.screenshot.clone()),
            flow_actions: self.walk.strides.len(),
            minimal: self.minimal,
            recurrence: self.recurrence,
        }
    }
}
