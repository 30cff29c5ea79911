//! Makes the list of classes that the embedded device preloads, from what real apps load.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use reenact_device::{Action, Device, Key, Orientation, Pace, Profile};

use crate::workspace::{files, root};

const LIST: &str = "crates/embedded/android/src/main/resources/reenact/preloaded-classes.txt";
const HEADER: &str = "# The classes that most apps load. `cargo xtask preloaded` writes this file.";
const TAPS: usize = 12;

/// Generated while the JVM runs, signed, or needed only for the screenshots of Android 7.
const LEFT_OUT: [&str; 7] = [
    "$Proxy",
    "$$Reflector",
    "bouncycastle",
    "java2d",
    "awt",
    "sun/font",
    "imageio",
];

#[derive(clap::Args)]
pub struct Options {
    /// About a dozen varied apps; each runs on the Android that it targets
    #[arg(required = true)]
    apks: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let lists = tempfile::tempdir()?;
    for path in &options.apks {
        let setup = crate::embedded::setup()?.listing_classes_in(lists.path());
        let (apk, mut device) = crate::embedded::open_with(setup, path)?;
        let target = apk.manifest().target_sdk.max(26);
        let versions = device.description().android_versions.into_iter();
        let android = versions.min_by_key(|api| api.abs_diff(target));
        walk(&mut device, &Profile::new(android.unwrap_or(target)))?;
    }
    let mut classes = BTreeSet::new();
    for list in files(lists.path())? {
        let list = fs::read_to_string(list)?;
        let lines = list.lines().filter_map(|line| line.split(" id: ").next());
        let is_wanted = |line: &&str| !LEFT_OUT.iter().any(|part| line.contains(part));
        let lines = lines
            .filter(|line| !line.starts_with('#'))
            .filter(is_wanted);
        classes.extend(lines.map(|line| format!("{line}\n")));
    }
    println!("{} lines in {LIST}", classes.len());
    let text = format!("{HEADER}\n{}", String::from_iter(classes));
    Ok(fs::write(root().join(LIST), text)?)
}

fn walk(device: &mut dyn Device, profile: &Profile) -> Result<()> {
    let rotate = Action::Rotate {
        to: Orientation::Landscape,
    };
    for last in [rotate, Action::Press { key: Key::Menu }] {
        device.install(profile)?;
        let mut screen = device.perform(&Action::Launch, Pace::Settled)?.screen;
        for turn in 0..TAPS {
            let targets = screen.widgets.iter().filter(|widget| widget.clickable);
            let action = match targets.cycle().nth(turn * turn) {
                Some(widget) => Action::Tap {
                    at: widget.bounds.center(),
                },
                None => Action::Press { key: Key::Back },
            };
            screen = device.perform(&action, Pace::Settled)?.screen;
        }
        device.perform(&last, Pace::Settled)?;
        device.screenshot()?;
    }
    Ok(())
}
