//! The adb device, through a real adb server, on stand-in phones.

mod actions;
mod confirming;
mod running;
mod safety;

use std::path::{Path, PathBuf};

use serde_json::Value;
use xtask::adb::{PrivateServer, StandIn};
use xtask::sample::Sample;

use crate::desk::{Desk, Reenact, apk, text};

/// The embedded Android that runs the app, whatever a stand-in claims to be.
const RUNS_ON: u32 = 35;

/// A desk with one phone attached.
struct Lab {
    desk: Desk,
    phone: StandIn,
    server: PrivateServer,
}

impl Lab {
    fn new(sample: Sample, api: u32) -> Self {
        // A phone that did the set-up in the middle of a command would seem to be lost.
        let desk = Desk::new();
        desk.set_up();
        let server = PrivateServer::start().unwrap();
        let phone = StandIn::new(&apk(sample), api, RUNS_ON).unwrap();
        server.attach(&phone).unwrap();
        Self {
            desk,
            phone,
            server,
        }
    }

    /// The command can see the phone, but is not told to use it.
    fn near(&self, mut command: Reenact) -> Reenact {
        command.0.envs(self.server.environment());
        command
    }

    fn on(&self, command: Reenact) -> Reenact {
        self.near(command).with(["--device", "adb"])
    }

    fn replay(&self, flow: &Path) -> Reenact {
        self.on(self.desk.replay(Sample::Pantry, flow))
    }

    fn doctor(&self) -> Reenact {
        self.on(self.desk.reenact("doctor", &[]))
    }

    /// A flow that starts an empty pantry, and goes on with `commands`.
    fn flow(&self, commands: &[&str]) -> PathBuf {
        let start = "appId: org.example.pantry\n---\n- launchApp: { clearState: true }";
        let commands = commands.join("\n- ");
        let flow = format!("{start}\n- tapOn: Start empty\n- {commands}\n");
        self.desk.write("flow.yaml", flow)
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let strays = self.phone.state().strays.clone();
            assert!(strays.is_empty(), "no Android knows {strays:#?}");
        }
    }
}

/// The root exception and the app's method, without their packages.
#[track_caller]
fn signature(failure: &Value) -> String {
    let exception = text(&failure["exception"]).rsplit('.').next().unwrap();
    let method = text(&failure["app_frame"]).split('(').next().unwrap();
    format!("{exception} {}", method.replace("org.example.pantry.", ""))
}

/// Of a command that must be refused.
#[track_caller]
fn refusal(command: Reenact) -> String {
    text(&command.json(2)["error"]).into()
}
