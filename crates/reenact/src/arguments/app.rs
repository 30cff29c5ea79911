//! The options that name an app and its device.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::ArgPredicate;
use clap::{Args, ValueEnum};
use reenact_device::{Profile, android_release};
use reenact_flow::Flow;

/// A smaller number is taken for the name of a release: `--android 14` is not API level 14.
const LOWEST_API_LEVEL: u32 = 21;
const LONGEST_BUDGET: f64 = 7.0 * 24.0 * 3600.0;

/// What every command that runs an app takes.
#[derive(Args)]
pub struct App {
    /// The app: an .apk, or split APKs as .apks or .xapk
    pub apk: PathBuf,
    /// The time limit, not counting set-up [default: 120; over adb, 900]
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = budget)]
    #[arg(allow_negative_numbers = true, hide_default_value = true)]
    #[arg(default_value_if("device", "embedded", "120"))]
    #[arg(default_value_if("device", ArgPredicate::IsPresent, "900"))]
    pub budget: Duration,
    /// The API level, such as 34, or release, such as 8.1 [default: the report's or flow's, else
    /// the app's target]
    #[arg(long, value_name = "API", value_parser = api_level, help_heading = "Device")]
    pub android: Option<u32>,
    #[command(flatten)]
    pub device: Device,
}

/// Which device, and how it is to be used.
#[derive(Args, Clone, Debug)]
#[group(skip)]
pub struct Device {
    /// embedded, or adb for the only phone or emulator attached, or adb:SERIAL [default: embedded]
    #[arg(id = "device", long, value_name = "DEVICE", value_parser = device)]
    #[arg(help_heading = "Device")]
    pub name: Option<DeviceName>,
    /// The app's network [default: off, or slow where a search or flow needs it; over adb, the
    /// phone's own]
    #[arg(long, value_enum, help_heading = "Device")]
    pub network: Option<Network>,
    /// A file to put in the device's shared storage; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Device")]
    pub file: Vec<PathBuf>,
    /// Run the app even if this system cannot keep it from your files and network
    #[arg(long, help_heading = "Device")]
    pub allow_unconfined: bool,
    /// How to read and touch the screen [default: fast on an emulator, stock on a phone]
    #[arg(long, value_enum, help_heading = "Over adb")]
    pub driver: Option<Driver>,
    /// If the app is already installed, replace it and wipe its data
    #[arg(long, help_heading = "Over adb")]
    pub replace_app: bool,
    /// Read and touch other apps too, such as a file picker or a browser
    #[arg(long, help_heading = "Over adb")]
    pub allow_other_apps: bool,
    /// Leave animations on, for a bug that depends on timing
    #[arg(long, help_heading = "Over adb")]
    pub keep_animations: bool,
}

impl Device {
    pub fn phone(&self) -> Option<&Phone> {
        match self.name.as_ref()? {
            DeviceName::Embedded => None,
            DeviceName::Adb(phone) => Some(phone),
        }
    }

    pub fn is_embedded(&self) -> bool {
        self.phone().is_none()
    }

    /// The network, where it is not for a search or a flow to choose. A phone has its own.
    pub fn network(&self) -> Option<reenact_device::Network> {
        let of_phone = self.phone().map(|_| Network::Host);
        self.network.or(of_phone).map(Into::into)
    }

    /// An ordinary phone with that network.
    pub fn profile(&self, android: u32) -> Profile {
        Profile {
            network: self.network().unwrap_or_default(),
            ..Profile::new(android)
        }
    }

    /// The flow's own profile, but for what the user has chosen.
    pub fn profile_for(&self, flow: &Flow, android: u32) -> Profile {
        let own = flow.profile(android);
        Profile {
            android,
            network: self.network().unwrap_or(own.network),
            ..own
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeviceName {
    Embedded,
    Adb(Phone),
}

/// A phone or an emulator. With no serial it is the only one attached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phone {
    pub serial: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Driver {
    /// Android's own tools: seconds an action, and ASCII only
    Stock,
    /// A resident server, which anyone on the phone's network can reach while it runs
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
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

fn device(text: &str) -> Result<DeviceName, String> {
    match text {
        "embedded" => Ok(DeviceName::Embedded),
        _ => (phone(text).map(DeviceName::Adb))
            .map_err(|_| "give embedded, adb or adb:SERIAL".into()),
    }
}

pub fn phone(text: &str) -> Result<Phone, String> {
    match text.split_once(':') {
        None if text == "adb" => Ok(Phone::default()),
        Some(("adb", serial)) if !serial.is_empty() => Ok(Phone {
            serial: Some(serial.into()),
        }),
        _ => Err("give adb or adb:SERIAL".into()),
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
    let hint = || {
        "give an API level from 21, such as 34, or a release from 5.0, such as 8.1; the embedded device starts at 24, which is 7.0".into()
    };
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
    fn a_serial_may_hold_a_colon() {
        assert_eq!(phone("adb:host:5555").unwrap().serial.unwrap(), "host:5555");
        assert!(
            ["adb:", "ADB", "emulator-5554"]
                .iter()
                .all(|text| device(text).is_err())
        );
    }

    #[test]
    fn a_phone_gets_a_longer_budget() {
        let seconds = |options: &str| {
            let command = App::augment_args(clap::Command::new("reenact"));
            let given =
                command.get_matches_from(format!("reenact a.apk {options}").split_whitespace());
            given.get_one::<Duration>("budget").unwrap().as_secs()
        };
        let options = [
            "",
            "--device embedded",
            "--device adb:x",
            "--device adb --budget 5",
        ];
        assert_eq!(options.map(seconds), [120, 120, 900, 5]);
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
