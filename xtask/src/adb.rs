//! Trials of the adb device with no phone: a [`StandIn`] speaks adbd's protocol on loopback, and
//! is reached through a real adb server, a [`PrivateServer`].
//!
//! It proves the wire format and our own logic. What it says of Android is what Android's sources
//! say, and no more.

mod app;
mod display;
mod managers;
mod outputs;
mod overhead;
mod server;
mod shell;
mod stand_in;
mod state;
mod u2;
mod wire;

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use reenact_device::OtherApps;

pub use server::PrivateServer;
pub use stand_in::StandIn;
pub use state::State;

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    trial: Trial,
}

#[derive(clap::Subcommand)]
enum Trial {
    /// Run a command, such as reenact, with a stand-in phone attached
    With {
        /// The app that the phone can run
        apk: PathBuf,
        /// The API level that it answers as
        #[arg(long, default_value_t = 35)]
        android: u32,
        /// The embedded Android that runs the app [default: the same]
        #[arg(long)]
        runs_on: Option<u32>,
        /// It has no camera, picker or browser
        #[arg(long)]
        no_other_apps: bool,
        #[arg(last = true, required = true)]
        command: Vec<String>,
    },
    /// Measure the time and the round trips that an action takes on this side
    Overhead {
        #[arg(long, default_value_t = 60)]
        actions: usize,
    },
    /// Show how saved dumps, logs and dumpsys outputs are read
    Outputs {
        /// The folder that holds uiautomator/, logcat/ and dumpsys/
        folder: PathBuf,
    },
}

pub fn run(options: &Options) -> Result<()> {
    match &options.trial {
        Trial::With {
            apk,
            android,
            runs_on,
            no_other_apps,
            command,
        } => {
            let server = PrivateServer::start()?;
            let phone = StandIn::new(apk, *android, runs_on.unwrap_or(*android))?;
            if *no_other_apps {
                phone.state().app.profile.other_apps = OtherApps::Absent;
            }
            server.attach(&phone)?;
            let mut program = Command::new(&command[0]);
            let status = program
                .args(&command[1..])
                .envs(server.environment())
                .status()?;
            let state = phone.state();
            let (count, strays) = (state.commands.len(), &state.strays);
            eprintln!("{status}; the phone ran {count} commands, and knew all but {strays:?}");
            Ok(())
        }
        Trial::Overhead { actions } => overhead::run(*actions),
        Trial::Outputs { folder } => outputs::run(folder),
    }
}
