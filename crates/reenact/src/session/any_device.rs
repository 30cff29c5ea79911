//! The device that the options name.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use reenact_adb::{AdbDevice, DriverKind, Server};
use reenact_apk::Apk;
use reenact_cache::Cache;
use reenact_device::{Action, Description, Device, DeviceError, Observation, Pace, Profile};
use reenact_embedded::{EmbeddedDevice, Jdk, Setup};

use crate::arguments::Network;
use crate::arguments::app::{self, Driver, Phone};
use crate::terminal;

pub enum AnyDevice {
    Embedded(Box<EmbeddedDevice>),
    Adb(AdbDevice),
}

impl AnyDevice {
    /// It does nothing slow. A phone is asked what it is, and is then ours alone until the device
    /// is dropped, but nothing is installed on it yet.
    pub fn new(apk: &Apk, arguments: &app::Device, cache: &Cache) -> Result<Self> {
        if let Some(phone) = arguments.phone() {
            ensure!(
                arguments.network != Some(Network::Slow),
                "--network slow needs the embedded device; a phone's network is its own, or off"
            );
            return Ok(Self::Adb(open_phone(phone, apk, arguments, cache)?));
        }
        let options = reenact_embedded::Options {
            files: arguments.file.clone(),
            allow_network: arguments.network == Some(Network::Host),
            allow_unconfined: arguments.allow_unconfined,
            progress: Arc::new(terminal::show_setup),
        };
        let setup = Setup::new(cache.clone(), Jdk::find()?);
        let device = EmbeddedDevice::new(setup, apk, options)?;
        Ok(Self::Embedded(device.into()))
    }

    /// Does the set-up that is due.
    pub fn boot(&mut self, profile: &Profile) -> Result<()> {
        match self {
            Self::Embedded(device) => Ok(device.boot(profile)?),
            Self::Adb(device) => Ok(device.boot()?),
        }
    }

    fn inner(&mut self) -> &mut dyn Device {
        match self {
            Self::Embedded(device) => &mut **device,
            Self::Adb(device) => device,
        }
    }
}

pub fn open_phone(
    phone: &Phone,
    apk: &Apk,
    arguments: &app::Device,
    cache: &Cache,
) -> Result<AdbDevice> {
    let jar = std::env::var_os("REENACT_U2_JAR").filter(|path| !path.is_empty());
    let options = reenact_adb::Options {
        serial: phone.serial.clone(),
        driver: arguments.driver.map(|driver| match driver {
            Driver::Stock => DriverKind::Stock,
            Driver::Fast => DriverKind::Fast,
        }),
        jar: jar.map(PathBuf::from),
        replace_app: arguments.replace_app,
        allow_other_apps: arguments.allow_other_apps,
        keep_animations: arguments.keep_animations,
        offline: arguments.network == Some(Network::Off),
        files: arguments.file.clone(),
        progress: Arc::new(terminal::show_setup),
        warn: Arc::new(|sentence| terminal::note(&format!("warning: {sentence}"))),
    };
    let device = AdbDevice::open(Server::from_environment()?, apk, cache, options)?;
    let asks_for = |suffix| (apk.manifest().permissions.iter()).any(|it| it.ends_with(suffix));
    if arguments.network.is_none() && asks_for(".INTERNET") {
        terminal::note(
            "note: the app has the phone's network; --network off takes the phone offline",
        );
    }
    Ok(device)
}

impl Device for AnyDevice {
    fn install(&mut self, profile: &Profile) -> Result<(), DeviceError> {
        self.inner().install(profile)
    }

    fn perform(&mut self, action: &Action, pace: Pace) -> Result<Observation, DeviceError> {
        self.inner().perform(action, pace)
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError> {
        self.inner().screenshot()
    }

    fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.inner().set_deadline(deadline);
    }

    fn description(&self) -> Description {
        match self {
            Self::Embedded(device) => device.description(),
            Self::Adb(device) => device.description(),
        }
    }
}
