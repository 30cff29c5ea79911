//! [`Device`](reenact_device::Device) on a phone or an emulator.
//!
//! The user's adb [`Server`] lists what is [`Attached`]. An [`AdbDevice`] takes one of those for one
//! app. It acts through a driver, makes each screen of a [`Hierarchy`] and of what is in [`Front`],
//! and learns of each [`Incident`] from the streamed log. Whatever it changes on the phone is
//! journalled first, and undone when it is dropped. A program that ends on a signal calls
//! [`shut_down`] first.

mod checkup;
mod device;
mod driver;
mod facts;
mod front;
mod hierarchy;
mod incident;
mod journal;
mod link;
mod log;
mod package;
mod phone;
mod server;
mod settings;
mod sight;

use std::path::PathBuf;
use std::sync::Arc;

use reenact_cache::Progress;
use reenact_device::DeviceError;

pub use checkup::{Finding, check_up};
pub use device::{AdbDevice, shut_down};
pub use front::{Front, Window};
pub use hierarchy::Hierarchy;
pub use incident::Incident;
pub use link::quoted;
pub use server::{Attached, Server};

/// What the user has asked for and agreed to.
#[derive(Clone)]
pub struct Options {
    /// `None` takes the only device that is attached.
    pub serial: Option<String>,
    /// `None` is the fast driver on an emulator, and the stock one on a phone.
    pub driver: Option<DriverKind>,
    /// The fast driver's server, in place of the pinned download.
    pub jar: Option<PathBuf>,
    /// An install that is already there may be replaced and its data wiped.
    pub replace_app: bool,
    /// Other apps and the system's own screens may be read and touched.
    pub allow_other_apps: bool,
    pub keep_animations: bool,
    /// Cuts the whole phone off the network while it is in use.
    pub offline: bool,
    /// To put in shared storage.
    pub files: Vec<PathBuf>,
    pub progress: Arc<dyn Fn(Progress<'_>) + Send + Sync>,
    /// Hears what the user should know, a sentence at a time.
    pub warn: Arc<dyn Fn(&str) + Send + Sync>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            serial: None,
            driver: None,
            jar: None,
            replace_app: false,
            allow_other_apps: false,
            keep_animations: false,
            offline: false,
            files: Vec::new(),
            progress: Arc::new(|_| {}),
            warn: Arc::new(|_| {}),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DriverKind {
    /// Android's own `uiautomator dump` and `input`.
    Stock,
    /// The resident server of openatx's uiautomator2, which listens on all the phone's interfaces.
    Fast,
}

type Result<T> = std::result::Result<T, DeviceError>;

fn unavailable(text: impl ToString) -> DeviceError {
    DeviceError::Unavailable(text.to_string())
}

/// What a phone said, short enough to quote in a message.
fn gist(output: &str) -> String {
    let lines = output.lines().map(str::trim);
    let telling = lines.filter(|line| !line.is_empty() && !line.starts_with("at "));
    format!("{:.300}", telling.collect::<Vec<_>>().join(" "))
}

/// What follows the first `key`, up to a space or the end of a bracket.
fn word_after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let ends = |letter: char| letter.is_whitespace() || "}),".contains(letter);
    text.split_once(key)?.1.split(ends).next()
}

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    }
}
