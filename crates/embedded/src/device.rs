use std::time::{Duration, Instant};

use reenact_apk::Apk;
use reenact_device::{
    Action, Description, Device, DeviceError, Gap, GapKind, Observation, Pace, Profile,
};

use crate::jvm::{Jvm, Kind, Silence};
use crate::launch::Launcher;
use crate::protocol::{Reply, Request};
use crate::{Options, Setup, SetupError};

#[cfg(test)]
mod tests;

/// How long a JVM may be silent before it counts as hung. The app's own hangs are ANRs, which the
/// JVM reports well within these.
#[derive(Clone, Copy)]
struct Patience {
    /// A JVM's first install and first action, which may translate much of a large app.
    start: Duration,
    action: Duration,
    /// For an answer that nobody wants any more: about what a new JVM would cost.
    leftover: Duration,
}

const PATIENCE: Patience = Patience {
    start: Duration::from_secs(120),
    action: Duration::from_secs(30),
    leftover: Duration::from_secs(3),
};

const ACTION_COST: Duration = Duration::from_millis(20);
const INSTALL_COST: Duration = Duration::from_millis(300);

type Launch = Box<dyn FnMut(Kind) -> Result<Jvm, SetupError> + Send>;

/// One app on the real Android framework, in a child JVM.
pub struct EmbeddedDevice {
    launch: Launch,
    android_versions: Vec<u32>,
    patience: Patience,
    deadline: Option<Instant>,
    jvm: Option<Jvm>,
    /// The JVM has performed an action, so the app's first screen is translated.
    warm: bool,
    /// Of the last install, which a JVM that replaces a lost one repeats.
    profile: Option<Profile>,
    /// Why that profile cannot be installed, as found on two JVMs in a row.
    fault: Option<String>,
}

impl EmbeddedDevice {
    /// Checks the options. Nothing slow happens before [`boot`](Self::boot) or the first install.
    pub fn new(setup: Setup, apk: &Apk, options: Options) -> Result<Self, SetupError> {
        let oldest = apk.manifest().min_sdk;
        let mut android_versions = setup.android_versions();
        android_versions.retain(|&api| api >= oldest);
        if android_versions.is_empty() {
            let reason = setup.jar(oldest).err().map(|error| error.to_string());
            let text = format!(
                "the app needs API level {oldest}, but {}",
                reason.unwrap_or_default()
            );
            return Err(SetupError::Unsupported(text));
        }
        let launcher = Launcher::new(setup, apk, options)?;
        let launch = move |kind| launcher.launch(kind);
        Ok(Self::with(Box::new(launch), android_versions, PATIENCE))
    }

    fn with(launch: Launch, android_versions: Vec<u32>, patience: Patience) -> Self {
        Self {
            launch,
            android_versions,
            patience,
            deadline: None,
            jvm: None,
            warm: false,
            profile: None,
            fault: None,
        }
    }

    /// Does the set-up that a profile needs, and returns while its JVM boots in the background.
    pub fn boot(&mut self, profile: &Profile) -> Result<(), SetupError> {
        let kind = Kind::from(profile);
        if self
            .jvm
            .as_ref()
            .is_none_or(|jvm| jvm.kind != kind || jvm.retired)
        {
            // The old one goes first, so that two never share the memory.
            self.jvm = None;
            self.warm = false;
            self.jvm = Some((self.launch)(kind)?);
        }
        Ok(())
    }

    fn check_deadline(&self) -> Result<(), DeviceError> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(DeviceError::OutOfTime),
            _ => Ok(()),
        }
    }

    /// `Ok(Err)` says how the JVM was lost. It is then still to be dropped.
    fn ask(
        &mut self,
        request: &Request,
        patience: Duration,
    ) -> Result<Result<Reply, String>, DeviceError> {
        self.check_deadline()?;
        let Some(jvm) = &mut self.jvm else {
            return Ok(Err("is not running".into()));
        };
        match jvm.ask(request, patience, self.deadline) {
            Ok(Reply {
                refused: Some(text),
                ..
            }) => Err(DeviceError::Unavailable(text)),
            Ok(reply) => Ok(Ok(reply)),
            Err(Silence::Lost(how)) => Ok(Err(how)),
            Err(Silence::OutOfTime) => Err(DeviceError::OutOfTime),
        }
    }

    /// Drops a JVM that is still busy with a request that ran out of time.
    fn drop_if_stuck(&mut self) {
        let Some(jvm) = self.jvm.as_mut().filter(|jvm| jvm.booted) else {
            return;
        };
        if let Err(Silence::Lost(_)) = jvm.catch_up(self.patience.leftover, self.deadline) {
            self.jvm = None;
        }
    }

    fn usual_patience(&self) -> Duration {
        if self.warm {
            self.patience.action
        } else {
            self.patience.start
        }
    }
}

impl Device for EmbeddedDevice {
    fn install(&mut self, profile: &Profile) -> Result<(), DeviceError> {
        self.check_deadline()?;
        if self.fault.is_some() && self.profile.as_ref() == Some(profile) {
            return Ok(());
        }
        (self.profile, self.fault) = (Some(profile.clone()), None);
        self.drop_if_stuck();
        for is_last_try in [false, true] {
            self.boot(profile)?;
            let Err(how) = self.ask(&Request::Install { profile }, self.usual_patience())? else {
                break;
            };
            match self.jvm.take().filter(|_| is_last_try) {
                Some(jvm) if jvm.booted => self.fault = Some(how),
                Some(jvm) => {
                    return Err(DeviceError::Unavailable(format!(
                        "the embedded device {how} while starting; `reenact doctor` checks the \
                         tools. Its log ends:\n{}",
                        jvm.into_log()
                    )));
                }
                None => {}
            }
        }
        Ok(())
    }

    fn perform(&mut self, action: &Action, pace: Pace) -> Result<Observation, DeviceError> {
        if self.jvm.is_none() {
            let missing = || DeviceError::Unavailable("the app is not installed".into());
            self.install(&self.profile.clone().ok_or_else(missing)?)?;
        }
        if let Some(how) = &self.fault {
            return Ok(lost(how));
        }
        let length = match action {
            Action::Wait { millis } => Duration::from_millis((*millis).into()),
            _ => Duration::ZERO,
        };
        let patience = self.usual_patience() + length.min(self.patience.action);
        Ok(
            match self.ask(&Request::Perform { action, pace }, patience)? {
                Ok(reply) => {
                    self.warm = true;
                    reply.into_observation()
                }
                Err(how) => {
                    self.jvm = None;
                    lost(&how)
                }
            },
        )
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError> {
        let reply = self.ask(&Request::Screenshot, self.patience.action)?;
        let png = reply.and_then(|reply| reply.into_png().ok_or("sent no picture".into()));
        png.map_err(|how| {
            // A JVM that died stays, so that the next action reports its loss as a gap.
            self.jvm.iter_mut().for_each(|jvm| jvm.retired = true);
            DeviceError::Unavailable(format!("no screenshot: the embedded device {how}"))
        })
    }

    fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
    }

    fn description(&self) -> Description {
        Description {
            name: "embedded".into(),
            is_real: false,
            android_versions: self.android_versions.clone(),
            action_cost: ACTION_COST,
            install_cost: INSTALL_COST,
        }
    }
}

fn lost(how: &str) -> Observation {
    Observation {
        gaps: vec![Gap {
            kind: GapKind::DeviceLost,
            what: format!("The embedded device {how}"),
            fatal: true,
            trace: None,
        }],
        ..Observation::default()
    }
}
