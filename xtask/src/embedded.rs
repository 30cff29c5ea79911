//! The embedded device in this process, for trials that no command of the product makes.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use reenact_apk::Apk;
use reenact_cache::Cache;
use reenact_embedded::{EmbeddedDevice, Jdk, Options, Setup};

pub fn setup() -> Result<Setup> {
    Ok(Setup::new(Cache::open()?, Jdk::find()?))
}

pub fn open(apk: &Path) -> Result<(Apk, EmbeddedDevice)> {
    open_with(setup()?, apk)
}

pub fn open_with(setup: Setup, apk: &Path) -> Result<(Apk, EmbeddedDevice)> {
    let apk = Apk::open(apk)?;
    let options = Options {
        files: Vec::new(),
        allow_network: false,
        allow_unconfined: false,
        progress: Arc::new(|_| {}),
    };
    let device = EmbeddedDevice::new(setup, &apk, options)?;
    Ok((apk, device))
}
