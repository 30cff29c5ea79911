//! Opens every activity of an app, rotates it and closes it.

use std::path::PathBuf;

use anyhow::Result;
use reenact_device::{Action, Device, Key, Orientation, Pace, Permissions, Profile, Surface};

use crate::table::markdown;

/// Enough to leave an activity that has opened a dialog or another activity.
const BACK_PRESSES: usize = 4;

#[derive(clap::Args)]
pub struct Options {
    apk: PathBuf,
    /// The API level
    #[arg(long, default_value_t = 35)]
    android: u32,
}

pub fn run(options: &Options) -> Result<()> {
    let (apk, mut device) = crate::embedded::open(&options.apk)?;
    let profile = Profile {
        permissions: Permissions::Allow,
        ..Profile::new(options.android)
    };
    let activities = &apk.manifest().activities;
    let mut rows = Vec::new();
    for name in activities {
        device.install(&profile)?;
        if let Some(fault) = try_activity(&mut device, name)? {
            rows.push([name.clone(), fault]);
        }
    }
    println!("{}", markdown(["Activity", "Fault"], &rows));
    let (all, sound) = (activities.len(), activities.len() - rows.len());
    println!("{sound} of {all} activities open, survive a rotation and close");
    Ok(())
}

/// What went wrong, if anything did.
fn try_activity(device: &mut dyn Device, name: &str) -> Result<Option<String>> {
    let turns = [Orientation::Landscape, Orientation::Portrait].map(|to| Action::Rotate { to });
    let backs = std::iter::repeat_n(Action::Press { key: Key::Back }, BACK_PRESSES);
    let open = Action::OpenActivity { name: name.into() };
    let mut surface = Surface::Home;
    for (number, action) in [open].into_iter().chain(turns).chain(backs).enumerate() {
        let seen = device.perform(&action, Pace::Settled)?;
        surface = seen.screen.surface;
        if let Some(gap) = seen.fatal_gap() {
            return Ok(Some(format!("gap: {}", gap.what)));
        } else if let Some(failure) = seen.failure {
            return Ok(Some(failure.signature()));
        } else if number == 0 && surface == Surface::Home {
            return Ok(Some("shows no screen".into()));
        }
    }
    Ok((surface != Surface::Home).then(|| "does not close".into()))
}
