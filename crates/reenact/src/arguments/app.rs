//! The options that name an app and its device.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use reenact_device::android_release;

/// A smaller number is taken for the name of a release: `--android 14` is not API level 14.
const LOWEST_API_LEVEL: u32 = 21;
const LONGEST_BUDGET: f64 = 7.0 * 24.0 * 3600.0;

/// What every command that runs an app takes.
#[derive(Args)]
pub struct App {
    /// The app: an .apk, or split APKs as .apks or .xapk
    pub apk: PathBuf,
    /// The time limit, not counting set-up
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = budget)]
    #[arg(allow_negative_numbers = true)]
    pub budget: Duration,
    /// The API level, such as 34, or release, such as 8.1 [default: the report's or flow's, else
    /// the app's target]
    #[arg(long, value_name = "API", value_parser = api_level, help_heading = "Device")]
    pub android: Option<u32>,
    /// The app's network [default: off, or slow where a search or flow needs it]
    #[arg(long, value_enum, help_heading = "Device")]
    pub network: Option<Network>,
    /// A file to put in the device's shared storage; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Device")]
    pub file: Vec<PathBuf>,
    /// Run the app even if this system cannot keep it from your files and network
    #[arg(long, help_heading = "Device")]
    pub allow_unconfined: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Network {
    /// Requests fail at once
    Off,
    /// Requests hang, as on a bad connection
    Slow,
    /// This machine's real network, its local services included
    Host,
}

impl From<Network> for reenact_device::Network {
    fn from(network: Network) -> Self {
        match network {
            Network::Off => Self::Off,
            Network::Slow => Self::Slow,
            Network::Host => Self::Host,
        }
    }
}

pub fn budget(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_BUDGET);
    let hint = || format!("give a number of seconds above 0, up to {LONGEST_BUDGET}");
    seconds.map(Duration::from_secs_f64).ok_or_else(hint)
}

pub fn api_level(text: &str) -> Result<u32, String> {
    let is_named = |name: &str| name.eq_ignore_ascii_case(text) || name == format!("{text}.0");
    let mut releases = (LOWEST_API_LEVEL..).map_while(|api| Some((api, android_release(api)?)));
    let release = || Some(releases.find(|(_, name)| is_named(name))?.0);
    let level = text.parse().ok().filter(|&api| api >= LOWEST_API_LEVEL);
    let hint = || "give an API level, such as 34, or a release, such as 8.1".into();
    level.or_else(release).ok_or_else(hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn android_is_a_level_or_a_release() {
        let levels = ["34", "14", "8.1", "7", "12l"].map(|text| api_level(text).unwrap());
        assert_eq!(levels, [34, 34, 27, 24, 32]);
        assert!(api_level("oreo").is_err() && api_level("3").is_err());
    }

    #[test]
    fn a_budget_is_a_sane_number_of_seconds() {
        assert_eq!(budget("1.5"), Ok(Duration::from_millis(1500)));
        assert!(
            ["0", "-1", "NaN", "inf", "1e99", "2m"]
                .iter()
                .all(|text| budget(text).is_err())
        );
    }
}
