//! What real Android adds to a search on the embedded device: `--confirm-on` replays the flow
//! there, and a search that was inconclusive is told how to run there.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Args;
use reenact_adb::{AdbDevice, quoted};
use reenact_device::{Device, DeviceError, Profile};
use reenact_flow::{Command, FailureSummary, Flow, Outcome, Replay};
use reenact_report::Mapping;
use reenact_search::{Reproduction, Verdict};
use serde::Serialize;

use super::Session;
use super::any_device::open_phone;
use crate::arguments::Reproduce;
use crate::arguments::app::{self, Phone};
use crate::prose::{self, Prose};
use crate::retraced::Retraced;
use crate::terminal;

/// A real phone's timing varies, so one miss does not refute a flow.
const MOST_REPLAYS: usize = 2;
const LONGEST_REPLAY: Duration = Duration::from_secs(600);
const MUTE: &str =
    "A flow has no assertion for this symptom, so look at the phone while it replays.";

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    /// Replay what was found on real Android: adb or adb:SERIAL
    #[arg(long, value_name = "DEVICE", value_parser = app::phone, help_heading = "Over adb")]
    pub confirm_on: Option<Phone>,
}

/// Made before the search, so that a phone that cannot be used is told of at once.
pub struct Referee {
    phone: Option<AdbDevice>,
    /// The same search over adb, unless this is it.
    command: Option<String>,
}

/// The part of the result that tells of real Android.
#[derive(Serialize)]
pub struct SecondOpinion {
    /// The devices on which the flow showed its failure again.
    confirmed_on: Vec<String>,
    confirmation: Option<Confirmation>,
    /// For an inconclusive verdict: what to try.
    next_command: Option<String>,
}

/// What came of `--confirm-on`.
#[derive(Serialize)]
struct Confirmation {
    device: String,
    android: u32,
    confirmed: bool,
    /// The flow can show the failure, and the phone did not.
    #[serde(skip)]
    refuted: bool,
    reason: String,
    /// What the app did there, which may be another failure.
    failure: Option<FailureSummary>,
}

impl Referee {
    pub fn new(session: &Session, arguments: &Reproduce, asked: &Arguments) -> Result<Self> {
        let (device, named) = (&arguments.app.device, asked.confirm_on.as_ref());
        ensure!(
            named.is_none() || device.is_embedded(),
            "--confirm-on follows a search on the embedded device; leave out it or --device"
        );
        let open = |phone| open_phone(phone, session.apk, device, &session.cache);
        Ok(Self {
            phone: named.map(open).transpose()?,
            command: device.is_embedded().then(|| command(arguments, named)),
        })
    }

    /// A failure that the phone does not show is not called reproduced.
    pub fn judge(
        self,
        session: &Session,
        found: &mut Reproduction,
        mapping: Option<&Mapping>,
    ) -> SecondOpinion {
        let recurs = found.recurrence.is_some_and(|it| it.failures > 0);
        let mut confirmed_on = Vec::from_iter(recurs.then(|| session.device.description().name));
        let flow = found.flow.as_ref().map(|saved| &saved.flow);
        let confirmation =
            (self.phone.zip(flow)).map(|(phone, flow)| confirm(phone, flow, found, mapping));
        if let Some(it) = &confirmation {
            let place = format!("{} ({})", prose::android(it.android), it.device);
            if it.confirmed {
                confirmed_on.push(it.device.clone());
                found.reason += &format!(" Confirmed on {place}.");
            } else if it.refuted {
                found.verdict = Verdict::Inconclusive;
                found.reason += &format!(" Not confirmed on {place}. {}", it.reason);
            } else {
                found.reason += &format!(" It could not be confirmed on {place}. {}", it.reason);
            }
        }
        SecondOpinion {
            confirmed_on,
            confirmation,
            next_command: (self.command).filter(|_| found.verdict == Verdict::Inconclusive),
        }
    }
}

impl SecondOpinion {
    pub fn describe(&self, text: &mut Prose) {
        if let Some(command) = &self.next_command {
            text.field("Try next", command);
        }
    }
}

fn confirm(
    mut phone: AdbDevice,
    flow: &Flow,
    found: &Reproduction,
    mapping: Option<&Mapping>,
) -> Confirmation {
    let description = phone.description();
    let profile = Profile {
        android: description.android_versions[0],
        ..found.profile.clone()
    };
    let health = flow.health_check();
    let is_mute = health.is_none() && found.failure.as_ref().is_some_and(|it| it.kind.is_check());
    let is_borne_out = |replay: &Replay, last: Option<&Command>| match &found.failure {
        Some(failure) if failure.kind.is_check() => {
            let is_untrue = replay.outcome == Outcome::Failed && replay.failure.is_none();
            is_untrue && health.is_some() && last == health
        }
        Some(_) => replay.expected == Some(true),
        None => replay.outcome == Outcome::Passed,
    };
    let mut replays = || -> Result<(bool, Replay), DeviceError> {
        phone.boot()?;
        let device = &mut Retraced {
            device: &mut phone,
            mapping,
        };
        let mut left = MOST_REPLAYS;
        loop {
            device.set_deadline(Some(Instant::now() + LONGEST_REPLAY));
            let mut last = None;
            let replay = reenact_flow::replay(device, flow, &profile, &mut |command, _| {
                last = Some(command.clone());
                terminal::show_status(&format!("On {}: {command}", description.name));
            })?;
            left -= 1;
            let confirmed = is_borne_out(&replay, last.as_ref());
            if left == 0 || confirmed || is_mute {
                return Ok((confirmed, replay));
            }
        }
    };
    let (confirmed, refuted, reason, failure) = match replays() {
        Ok((_, replay)) if is_mute => (false, false, MUTE.into(), replay.failure),
        Ok((confirmed, replay)) => (confirmed, !confirmed, reason(&replay), replay.failure),
        Err(error) => (
            false,
            false,
            format!("The replay broke off: {error}."),
            None,
        ),
    };
    Confirmation {
        device: description.name,
        android: profile.android,
        confirmed,
        refuted,
        reason,
        failure,
    }
}

fn reason(replay: &Replay) -> String {
    let mut sentences = vec![replay.reason.clone()];
    match &replay.failure {
        Some(failure) => sentences.push(format!("It showed {}.", prose::headline(failure))),
        None => sentences.extend(replay.gaps.iter().map(|gap| format!("{}.", gap.what))),
    }
    sentences.join(" ")
}

/// Only files are carried over: other options may hold secrets, or suit the embedded device alone.
fn command(arguments: &Reproduce, phone: Option<&Phone>) -> String {
    let word = |path: &Path| quoted(&path.to_string_lossy()).unwrap_or_default();
    let (apk, report) = (word(&arguments.app.apk), word(&arguments.report));
    let mut command = format!("reenact reproduce {apk} {report}");
    let search = &arguments.search;
    let setup = search.setup.iter().map(|path| ("setup", path));
    let mapping = search.mapping.iter().map(|path| ("mapping", path));
    let files = arguments.app.device.file.iter().map(|path| ("file", path));
    for (option, path) in setup.chain(mapping).chain(files) {
        command += &format!(" --{option} {}", word(path));
    }
    let serial = phone.and_then(|phone| phone.serial.as_ref());
    let device = serial.map_or("adb".into(), |serial| format!("adb:{serial}"));
    format!("{command} --device {}", quoted(&device).unwrap_or_default())
}
