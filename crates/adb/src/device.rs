use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use reenact_apk::Apk;
use reenact_cache::Cache;
use reenact_device::{Action, Description, Device, Observation, Pace, Profile};
use tempfile::TempDir;

use crate::facts::Facts;
use crate::link::{INTERRUPTED, Link};
use crate::phone::{App, Phone};
use crate::sight::Viewer;
use crate::{Options, Result, Server, unavailable};

/// Guesses for the stock driver, which give way to what is measured.
const ACTION_COST: Duration = Duration::from_millis(2500);
const INSTALL_COST: Duration = Duration::from_millis(1500);
/// The weight of the latest measurement in an average.
const RECENCY: f64 = 0.3;

/// The phones to give back if the program is ended by a signal.
static IN_USE: Mutex<Vec<Weak<Mutex<Phone>>>> = Mutex::new(Vec::new());

/// One app on a phone or an emulator. Dropping it puts the phone back as it was.
pub struct AdbDevice {
    phone: Arc<Mutex<Phone>>,
    description: Description,
    /// Holds the APKs of a bundle.
    _splits: TempDir,
}

/// Puts every phone back as it was. The caller must then end the process: other threads that use a
/// device block for good.
pub fn shut_down() {
    INTERRUPTED.store(true, Ordering::Relaxed);
    for phone in lock(&IN_USE).iter().filter_map(Weak::upgrade) {
        lock(&phone).leave();
    }
}

impl AdbDevice {
    /// Chooses the device and checks that the app may be run on it. The only change that it makes
    /// is to undo those of a run that was killed.
    pub fn open(server: Server, apk: &Apk, cache: &Cache, options: Options) -> Result<Self> {
        let serial = server.choose(options.serial.as_deref())?;
        let link = Link::new(server, serial);
        let facts = Facts::read(&link)?;
        let (serial, api, needed) = (&link.serial, facts.api, apk.manifest().min_sdk);
        if api < needed {
            return Err(unavailable(format!(
                "the app needs API level {needed}, but {serial} has {api}"
            )));
        }
        let description = Description {
            name: format!("adb:{serial}"),
            is_real: true,
            android_versions: vec![api],
            action_cost: ACTION_COST,
            install_cost: INSTALL_COST,
        };
        let splits = TempDir::new().map_err(unavailable)?;
        let processors: Vec<_> = facts.processors.iter().map(String::as_str).collect();
        let files = apk.files_for(splits.path(), &processors);
        let app = App {
            manifest: apk.manifest().clone(),
            files: files.map_err(unavailable)?,
            viewer: Viewer::new(apk, options.allow_other_apps),
        };
        let phone = Phone::new(link, facts, app, cache.clone(), options)?;
        let device = Self {
            phone: Arc::new(Mutex::new(phone)),
            description,
            _splits: splits,
        };
        lock(&IN_USE).push(Arc::downgrade(&device.phone));
        device.with(|phone| phone.recover().and_then(|()| phone.must_replace()))?;
        Ok(device)
    }

    /// Installs the app and starts the driver, which the first use would otherwise do.
    pub fn boot(&mut self) -> Result<()> {
        self.with(Phone::make_ready)
    }

    /// How many services have been opened on the device.
    pub fn round_trips(&self) -> usize {
        self.with(|phone| phone.link.round_trips())
    }

    fn with<Made>(&self, work: impl FnOnce(&mut Phone) -> Made) -> Made {
        let stand_by = || {
            while INTERRUPTED.load(Ordering::Relaxed) {
                thread::park();
            }
        };
        stand_by();
        let made = work(&mut lock(&self.phone));
        stand_by();
        made
    }
}

impl Device for AdbDevice {
    fn install(&mut self, profile: &Profile) -> Result<()> {
        self.boot()?;
        let started = Instant::now();
        self.with(|phone| phone.reset(profile))?;
        blend(&mut self.description.install_cost, started.elapsed());
        Ok(())
    }

    fn perform(&mut self, action: &Action, pace: Pace) -> Result<Observation> {
        let started = Instant::now();
        let seen = self.with(|phone| phone.perform(action, pace))?;
        if !matches!(action, Action::Wait { .. } | Action::Launch) {
            blend(&mut self.description.action_cost, started.elapsed());
        }
        Ok(seen)
    }

    fn screenshot(&mut self) -> Result<Vec<u8>> {
        self.with(|phone| phone.screenshot())
    }

    fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.with(|phone| phone.link.deadline = deadline);
    }

    fn description(&self) -> Description {
        self.description.clone()
    }
}

impl Drop for AdbDevice {
    fn drop(&mut self) {
        self.with(Phone::leave);
    }
}

fn blend(average: &mut Duration, latest: Duration) {
    *average = average.mul_f64(1.0 - RECENCY) + latest.mul_f64(RECENCY);
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
