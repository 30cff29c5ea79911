//! The answer to a report of no crash: the way through its steps, and what shows at their end.

use reenact_device::{FailureKind, Screen};
use reenact_flow::Command;

use crate::catch::CONFIRMATIONS;
use crate::checks::{Scene, Sighting, sight};
use crate::minimise::{minimise, without_loops};
use crate::moves::state;
use crate::reading::{Reading, deeds};
use crate::walker::{Ending, Stride, Walk, Walker, in_time};
use crate::{Phase, Recurrence, SavedFlow, SearchError};

/// A shorter walk may match the steps this much worse, which is rounding and no more.
const SLACK: f32 = 0.01;
/// What is absent or wrong must still be so after this long, or it was only loading.
const PATIENCE_MILLIS: u32 = 5000;
const MOST_TRIALS: usize = 40;

pub struct StepsWalk {
    pub walk: Walk,
    /// A check that held at its end, there and on clean installs.
    pub sighting: Option<Sighting>,
    pub recurrence: Recurrence,
    /// Of its last screen.
    pub screenshot: Option<Vec<u8>>,
}

impl StepsWalk {
    /// Takes the detours out of a walk through all the steps, and confirms what it shows. `None`
    /// if the steps cannot be done again.
    pub fn of(
        reading: &Reading,
        walk: &Walk,
        walker: &mut Walker,
    ) -> Result<Option<Self>, SearchError> {
        let mut steps = Self {
            sighting: sight(reading, walk),
            walk: walk.clone(),
            recurrence: Recurrence::default(),
            screenshot: None,
        };
        walker.allow_sparing(1.0, CONFIRMATIONS + 1);
        walker.phase = Phase::Minimising;
        in_time(steps.shorten(reading, walker))?;
        walker.allow(1.0);
        walker.phase = Phase::Confirming;
        let lived = in_time(steps.confirm(reading, walker))?;
        if steps.recurrence.failures < CONFIRMATIONS {
            steps.sighting = None;
        }
        Ok((lived != Some(false)).then_some(steps))
    }

    /// It ends by asserting what would be so in a healthy app.
    pub fn flow(&self, walker: &Walker) -> SavedFlow {
        let mut walk = self.walk.clone();
        let assertion = self.sighting.as_ref().and_then(|it| {
            Some(Command::Assert {
                condition: it.healthy.clone()?,
                timeout: it.is_fleeting.then_some(0),
            })
        });
        walk.strides.extend(assertion.map(|command| Stride {
            before: self.walk.end.clone(),
            command,
            is_meant: true,
        }));
        walker.flow(&walk, None, self.screenshot.clone())
    }

    /// The steps must stay whole: what they enter and confirm is kept, and so is the last screen.
    fn shorten(&mut self, reading: &Reading, walker: &mut Walker) -> Result<(), SearchError> {
        let (profile, mut strides) = (self.walk.profile.clone(), self.walk.strides.clone());
        let meant: Vec<Command> = strides
            .iter()
            .filter(|it| it.is_meant)
            .map(|it| it.command.clone())
            .collect();
        let (score, end) = (
            reading.align(&deeds(&self.walk)).score,
            self.walk.end.clone(),
        );
        let is_faithful = |walk: &Walk| Scene::new(reading, walk).map(|it| it.is_faithful());
        let faithful = is_faithful(&self.walk);
        let direct = without_loops(&strides, 1, |it| it.is_meant);
        // What is missing may be so just because an action is.
        let stands_alone = (self.sighting.as_ref())
            .is_some_and(|it| it.controls.is_empty() && it.kind != FailureKind::TextMissing);
        let mut trials = 0;
        let mut trial = |commands: &[Command]| {
            let mut rest = commands.iter();
            let is_whole = stands_alone || meant.iter().all(|it| rest.any(|own| own == it));
            trials += usize::from(is_whole);
            if !is_whole
                || trials > MOST_TRIALS
                || !matches!(walker.replay(&profile, commands)?, Ending::Alive)
            {
                return Ok(None);
            }
            let (walk, sighting) = (&walker.walk, sight(reading, &walker.walk));
            let ends_alike = match &self.sighting {
                Some(first) => {
                    let is_same = |it: &Sighting| it.kind == first.kind;
                    sighting.as_ref().is_some_and(is_same) && walk.end.activity == end.activity
                }
                None => {
                    is_alike(&walk.end, &end) && reading.align(&deeds(walk)).score + SLACK >= score
                }
            };
            if !ends_alike || is_faithful(walk) < faithful {
                return Ok(None);
            }
            (self.walk, self.sighting) = (walk.clone(), sighting);
            Ok(Some(walk.strides.clone()))
        };
        if direct.len() < strides.len() {
            strides = trial(&direct)?.unwrap_or(strides);
        }
        minimise(&mut strides, &mut trial)
    }

    /// Says whether the app lives through the steps again.
    fn confirm(&mut self, reading: &Reading, walker: &mut Walker) -> Result<bool, SearchError> {
        let (profile, commands) = (self.walk.profile.clone(), self.walk.commands());
        if !self.can_fail(walker)? {
            self.sighting = None;
        }
        while self.recurrence.replays < self.sighting.as_ref().map_or(1, |_| CONFIRMATIONS) {
            let mut kinds = Vec::new();
            let ending = walker.attempt(&profile, |walker| {
                walker.perform_all(&commands)?;
                self.screenshot = self.screenshot.take().or_else(|| walker.screenshot());
                kinds.push(sight(reading, &walker.walk).map(|it| it.kind));
                walker.perform(Command::Wait(PATIENCE_MILLIS))?;
                kinds.push(sight(reading, &walker.walk).map(|it| it.kind));
                Ok(())
            })?;
            if !matches!(ending, Ending::Alive) {
                return Ok(false);
            }
            let recurs = |first: &Sighting| kinds.iter().all(|&kind| kind == Some(first.kind));
            self.recurrence.replays += 1;
            self.recurrence.failures += u32::from(self.sighting.as_ref().is_some_and(recurs));
        }
        Ok(true)
    }

    /// Whether the healthy state shows on some other way, where the check asks for that.
    fn can_fail(&self, walker: &mut Walker) -> Result<bool, SearchError> {
        let controls = self.sighting.as_ref().map_or(&[][..], |it| &it.controls);
        for control in controls {
            let ending = walker.replay(&self.walk.profile, &control.commands)?;
            if matches!(ending, Ending::Alive) && control.healthy.holds(&walker.walk.end) {
                return Ok(true);
            }
        }
        Ok(controls.is_empty())
    }
}

/// Exploring leaves entries of its own behind, so a list may be shorter, but holds nothing new.
fn is_alike(short: &Screen, long: &Screen) -> bool {
    let has = |text: &String| long.widgets.iter().any(|it| it.text == *text);
    let is_same_place = short.activity == long.activity && short.surface == long.surface;
    state(short) == state(long) || is_same_place && short.widgets.iter().all(|it| has(&it.text))
}
