//! The app of a stand-in phone: the embedded device, made to fail and to show as a phone does.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use reenact_apk::Manifest;
use reenact_device::{
    Action, Bounds, Device, Failure, FailureKind, Key, Pace, Permissions, Profile, Screen, Surface,
};
use reenact_embedded::EmbeddedDevice;

use super::state::Log;

/// Until the embedded device has told its own.
const DISPLAY: Bounds = Bounds {
    left: 0,
    top: 0,
    right: 480,
    bottom: 800,
};

/// What the system shows over the app.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overlay {
    PermissionReview,
    OldAppNotice,
    CrashDialog,
}

pub struct App {
    pub manifest: Manifest,
    /// Of the next fresh start.
    pub profile: Profile,
    /// Android greets it as it does an app from before Android 6.
    pub is_old: bool,
    pub screen: Screen,
    /// Every touch and key that reached a window, with the kind of that window.
    pub received: Vec<(Surface, Action)>,
    pub crashes: usize,
    /// The time spent in the embedded device.
    pub busy: Duration,
    pub(super) overlays: Vec<Overlay>,
    pub(super) shows_keyboard: bool,
    pub(super) toast: Option<String>,
    pub(super) pid: Option<u32>,
    /// Its main thread is stuck, which the system notices only at the next input.
    pub(super) hang: Option<Failure>,
    device: Option<EmbeddedDevice>,
    has_data: bool,
    starts: u32,
    last_tick: Instant,
}

impl App {
    pub(super) fn new(apk: &Path, runs_on: u32) -> Result<Self> {
        let (apk, device) = crate::embedded::open(apk)?;
        Ok(Self {
            manifest: apk.manifest().clone(),
            profile: Profile::new(runs_on),
            is_old: apk.manifest().target_sdk < 23,
            screen: home(DISPLAY),
            received: Vec::new(),
            crashes: 0,
            busy: Duration::ZERO,
            overlays: Vec::new(),
            shows_keyboard: false,
            toast: None,
            pid: None,
            hang: None,
            device: Some(device),
            has_data: false,
            starts: 0,
            last_tick: Instant::now(),
        })
    }

    pub(super) fn power_off(&mut self) {
        self.device = None;
    }

    /// `settings` are the phone's, as actions, for a fresh install to meet.
    pub(super) fn start(&mut self, action: &Action, settings: &[Action], api: u32, log: &mut Log) {
        if let Some(device) = self.device.as_mut().filter(|_| !self.has_data) {
            let started = Instant::now();
            device.install(&self.profile).expect("the app installs");
            (self.has_data, self.busy) = (true, self.busy + started.elapsed());
            settings.iter().for_each(|it| self.perform(it, log));
            let greetings = [(28, Overlay::OldAppNotice), (29, Overlay::PermissionReview)];
            let greetings = greetings
                .into_iter()
                .filter(|it| self.is_old && api >= it.0);
            self.overlays = greetings.map(|it| it.1).collect();
        }
        self.starts += 1;
        self.pid.get_or_insert(2000 + self.starts);
        self.perform(action, log);
    }

    pub(super) fn stop(&mut self, log: &mut Log) {
        self.hang = None;
        self.perform(&Action::Stop, log);
        self.overlays.clear();
        (self.pid, self.screen) = (None, home(self.screen.display));
    }

    pub(super) fn clear(&mut self, log: &mut Log) {
        self.has_data = false;
        self.profile.permissions = Permissions::Ask;
        self.stop(log);
    }

    /// Lets the app's clock catch up with the real one, and go on for at least so long.
    pub(super) fn tick(&mut self, least_millis: u32, log: &mut Log) {
        let millis = (self.last_tick.elapsed().as_millis() as u32).clamp(least_millis, 20_000);
        self.perform(&Action::Wait { millis }, log);
    }

    pub(super) fn input(&mut self, action: Option<Action>, log: &mut Log) {
        if let Some(failure) = self.hang.take() {
            return self.announce_hang(&failure, log);
        }
        let Some(action) = action else { return };
        if action == (Action::Press { key: Key::Back }) && self.shows_keyboard {
            self.shows_keyboard = false;
        } else if let (Action::Tap { .. }, Some(_)) = (&action, self.overlays.last()) {
            self.overlays.pop();
        } else {
            self.received.push((self.screen.surface, action.clone()));
            self.perform(&action, log);
            let is_tap = matches!(action, Action::Tap { .. });
            self.shows_keyboard = self.has_focused_field() && (is_tap || self.shows_keyboard);
        }
    }

    pub(super) fn has_focused_field(&self) -> bool {
        (self.screen.widgets.iter()).any(|it| it.focused && it.input.is_some())
    }

    pub(super) fn perform(&mut self, action: &Action, log: &mut Log) {
        let is_live = self.has_data && self.hang.is_none();
        let Some(device) = self.device.as_mut().filter(|_| is_live) else {
            return;
        };
        let started = Instant::now();
        let mut seen = device.perform(action, Pace::Hasty).expect("the app runs");
        self.last_tick = Instant::now();
        self.busy += started.elapsed();
        self.toast = seen.screen.toasts.pop().or(self.toast.take());
        match seen.failure {
            Some(failure) if failure.kind == FailureKind::Anr => self.hang = Some(failure),
            Some(failure) => {
                let (pid, trace) = (self.pid.take().unwrap_or(1), failure.trace.to_string());
                log.crash(pid, &self.manifest.package, &trace);
                self.crashes += 1;
                self.overlays = vec![Overlay::CrashDialog];
                self.screen = home(self.screen.display);
            }
            None if seen.fatal_gap().is_some() => self.screen = home(self.screen.display),
            None => self.screen = seen.screen,
        }
        self.shows_keyboard &= self.has_focused_field();
    }

    pub(super) fn screenshot(&mut self) -> Vec<u8> {
        let device = self.device.as_mut().filter(|_| self.has_data);
        device
            .and_then(|it| it.screenshot().ok())
            .unwrap_or_default()
    }

    fn announce_hang(&mut self, failure: &Failure, log: &mut Log) {
        let (pid, package) = (self.pid.unwrap_or(1), &self.manifest.package);
        let reason = "Input dispatching timed out (not responding, waited 5003ms for KeyEvent)";
        log.write(
            500,
            'I',
            "am_anr",
            &format!("[0,{pid},{package},1,{reason}]"),
        );
        self.overlays = vec![Overlay::CrashDialog];
        let Some(left) = log.anr_allowance.checked_sub(1) else {
            return;
        };
        log.anr_allowance = left;
        let frames = failure.trace.frames().map(|it| format!("  at {it}\n"));
        log.dropbox += &format!(
            "\n========================================\n\
             2027-01-04 10:00:00 data_app_anr (compressed text, 9 bytes)\nProcess: {package}\n\
             Package: {package} v1 (1.0)\n\n\
             ----- pid {pid} at 2027-01-04 10:00:00 -----\nCmd line: {package}\n\n\
             \"main\" prio=5 tid=1 Sleeping\n  | group=\"main\" sCount=1\n{}\n\
             \"Signal Catcher\" daemon prio=5 tid=2 Runnable\n\n----- end {pid} -----\n",
            frames.collect::<String>()
        );
    }
}

fn home(display: Bounds) -> Screen {
    Screen {
        display,
        ..Screen::default()
    }
}
