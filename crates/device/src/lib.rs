//! The vocabulary that every other crate shares.
//!
//! A [`Device`] holds one app. [`Device::install`] wipes it under a [`Profile`], and each
//! [`Action`] yields an [`Observation`]: the [`Screen`] with its [`Widget`]s, the app's [`Failure`]
//! if it had one, and any [`Gap`], which is a failure of the device and never of the app.

mod action;
mod failure;
mod geometry;
mod profile;
mod screen;
mod secrets;
mod trace;

use std::time::{Duration, Instant};

pub use action::{Action, Key, Orientation, Pace};
pub use failure::{Failure, FailureKind, Gap, GapKind, unnumbered};
pub use geometry::{Bounds, Point};
pub use profile::{Background, Network, OtherApps, Permissions, Profile, Storage, android_release};
pub use screen::{InputKind, Screen, Surface, Widget};
pub use secrets::{Piece, Secrets};
pub use trace::{Cause, Frame, StackTrace};

/// An Android that runs one app. It performs and describes; it decides nothing.
pub trait Device {
    /// Ends the app's process and makes it a fresh install. The app is not launched.
    fn install(&mut self, profile: &Profile) -> Result<(), DeviceError>;

    /// Performs one action and describes what came of it.
    ///
    /// After a failure or a fatal gap the process is gone: the next action should be
    /// [`Action::Launch`], or the app should be installed again.
    fn perform(&mut self, action: &Action, pace: Pace) -> Result<Observation, DeviceError>;

    /// The display as a PNG file.
    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError>;

    /// Makes calls that are still running at `deadline` end with [`DeviceError::OutOfTime`].
    fn set_deadline(&mut self, deadline: Option<Instant>);

    /// What this device is and what it costs to use.
    fn description(&self) -> Description;
}

/// What came of an action.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observation {
    pub screen: Screen,
    pub failure: Option<Failure>,
    /// The gaps met during this action.
    pub gaps: Vec<Gap>,
}

impl Observation {
    /// The gap that ended the app's process, if one did.
    pub fn fatal_gap(&self) -> Option<&Gap> {
        self.gaps.iter().find(|gap| gap.fatal)
    }
}

/// A device's name, range and typical costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    /// The name that `--device` takes.
    pub name: String,
    /// A phone or emulator, whose time, apps and storage are its own.
    pub is_real: bool,
    /// The API levels on which this device can run the app, oldest first.
    pub android_versions: Vec<u32>,
    pub action_cost: Duration,
    pub install_cost: Duration,
}

/// The device cannot go on. A device that recovers by itself reports a [`Gap`] instead.
#[derive(Debug, thiserror::Error)]
pub enum DeviceError {
    #[error("the time ran out")]
    OutOfTime,
    #[error("interrupted")]
    Interrupted,
    /// The device has gone away, as when a cable is pulled. What was found so far still holds.
    #[error("{0}")]
    Lost(String),
    /// Something that the user can mend; the text says how.
    #[error("{0}")]
    Unavailable(String),
}
