//! Whether a flow shows the same screens every time, and many installs leave the JVM as it was.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use reenact_device::{Action, Device, Pace, Profile, Screen};
use reenact_flow::Flow;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::table::markdown;

const REPEATS: usize = 20;
const READINGS: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    apk: PathBuf,
    flow: PathBuf,
    /// The API level, where the flow names none
    #[arg(long, default_value_t = 35)]
    android: u32,
    /// How many times to install the app and replay the flow in one run
    #[arg(long, value_name = "N", default_value_t = 500)]
    installs: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let flow = Flow::read(&options.flow)?;
    let profile = flow.profile(options.android);
    let open = || crate::embedded::open(&options.apk).map(|(_, device)| device);
    let first = screens(&mut open()?, &flow, &profile)?;

    let mut same_when_fresh = 0;
    for _ in 0..REPEATS {
        same_when_fresh += usize::from(screens(&mut open()?, &flow, &profile)? == first);
    }
    let mut device = open()?;
    let (mut same_when_warm, mut rows) = (0, Vec::new());
    for install in 1..=options.installs {
        same_when_warm += usize::from(screens(&mut device, &flow, &profile)? == first);
        if install % options.installs.div_ceil(READINGS) == 0 {
            rows.push(jvm_reading(install)?);
        }
    }
    let header = ["Installs", "Process", "Megabytes", "Threads"];
    println!("{}", markdown(header, &rows));
    let installs = options.installs;
    println!(
        "The same {} screens in {same_when_fresh} of {REPEATS} fresh JVMs",
        first.len()
    );
    println!("and in {same_when_warm} of {installs} installs in one run");
    ensure!(
        same_when_fresh == REPEATS && same_when_warm == installs,
        "the screens varied"
    );
    Ok(())
}

/// The screen before each command of a flow.
fn screens(device: &mut dyn Device, flow: &Flow, profile: &Profile) -> Result<Vec<Screen>> {
    let mut seen = Vec::new();
    device.install(profile)?;
    reenact_flow::replay(device, flow, profile, &mut |_, device| {
        seen.push(device.perform(&Action::Wait { millis: 0 }, Pace::Settled));
    })?;
    seen.into_iter().map(|seen| Ok(seen?.screen)).collect()
}

fn jvm_reading(installs: usize) -> Result<[String; 4]> {
    let mut system = System::new()?;
    let wanted = ProcessRefreshKind::nothing().with_memory().with_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let own = sysinfo::get_current_pid().ok();
    let mut processes = system.processes().values();
    let jvm = processes.find(|process| process.parent() == own && process.name() == "java");
    let jvm = jvm.ok_or_else(|| anyhow::anyhow!("the JVM is gone"))?;
    Ok([
        installs.to_string(),
        jvm.pid().to_string(),
        (jvm.memory() / 1_000_000).to_string(),
        jvm.tasks().map_or(0, |tasks| tasks.len()).to_string(),
    ])
}
