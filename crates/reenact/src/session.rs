//! An app on its device, from the options that the commands share.

mod any_device;
pub mod second_opinion;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use reenact_apk::Apk;
use reenact_cache::Cache;
use reenact_device::Device;
use reenact_search::{Options, SearchError, choose_android};

use crate::inputs::SearchInputs;
use crate::{arguments, prose, terminal};
pub use any_device::AnyDevice;

/// The device of one command, and the command's clock.
pub struct Session<'a> {
    pub device: AnyDevice,
    pub cache: Cache,
    apk: &'a Apk,
    arguments: &'a arguments::App,
    /// Moved on by the time that set-up takes.
    started: Instant,
}

impl<'a> Session<'a> {
    /// Checks the tools and the options. It does nothing slow.
    pub fn new(apk: &'a Apk, arguments: &'a arguments::App, started: Instant) -> Result<Self> {
        let cache = Cache::open()?;
        Ok(Self {
            device: AnyDevice::new(apk, &arguments.device, &cache)?,
            cache,
            apk,
            arguments,
            started,
        })
    }

    /// The user's choice, else the `named` level if it can be had, else one that suits the app.
    pub fn android(&self, named: Option<u32>) -> Result<u32> {
        let description = self.device.description();
        let available = description.android_versions;
        if let Some(asked) = self.arguments.android {
            ensure!(
                self.arguments.device.is_embedded() || available == [asked],
                "--android asks for {}, but {} runs {}",
                prose::android(asked),
                description.name,
                prose::android(available[0])
            );
        }
        let chosen = || choose_android(named, self.apk.manifest(), &available);
        Ok(self
            .arguments
            .android
            .or_else(chosen)
            .ok_or(SearchError::NoAndroid)?)
    }

    /// Does the set-up that is due, and leaves the device booting.
    pub fn boot(&mut self, android: u32) -> Result<()> {
        let profile = self.arguments.device.profile(android);
        self.set_up(|session| session.device.boot(&profile))?;
        self.apk.check_code()?;
        for limitation in self.limitations() {
            terminal::note(&format!("note: {}", terminal::one_line(&limitation)));
        }
        terminal::show_status(&format!("Starting {}", prose::android(android)));
        Ok(())
    }

    /// Runs `work` with the clock stopped.
    pub fn set_up<Made>(&mut self, work: impl FnOnce(&mut Self) -> Made) -> Made {
        let before = Instant::now();
        let made = work(self);
        self.started += before.elapsed();
        made
    }

    /// To a hundredth.
    pub fn seconds(&self) -> f64 {
        (self.started.elapsed().as_secs_f64() * 100.0).round() / 100.0
    }

    pub fn time_left(&self) -> Duration {
        self.arguments.budget.saturating_sub(self.started.elapsed())
    }

    /// What of this app will not work on the device, in sentences.
    pub fn limitations(&self) -> Vec<String> {
        let limitations = self.apk.limitations().iter();
        let limitations = limitations.filter(|_| self.arguments.device.is_embedded());
        limitations.map(|it| it.sentence.clone()).collect()
    }

    pub fn search_options<'b>(&self, inputs: &'b SearchInputs) -> Options<'b> {
        Options {
            budget: self.time_left(),
            android: self.arguments.android,
            network: self.arguments.device.network(),
            ..inputs.options()
        }
    }
}
