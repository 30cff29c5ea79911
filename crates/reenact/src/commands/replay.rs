use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use reenact_apk::Apk;
use reenact_device::{Device, Profile};
use reenact_flow::{Command, Outcome, Replay};
use reenact_report::Mapping;
use reenact_search::SCHEMA;
use serde::Serialize;

use super::Answer;
use crate::inputs::read_flow;
use crate::out_folder::OutFolder;
use crate::prose::{self, Prose};
use crate::retraced::Retraced;
use crate::session::Session;
use crate::{arguments, exit, terminal};

#[derive(Serialize)]
struct Saved {
    schema: u32,
    #[serde(flatten)]
    replay: Replay,
    profile: Profile,
    seconds: f64,
    screenshots: Vec<PathBuf>,
    limitations: Vec<String>,
}

/// The commands that were begun, and pictures of what they led to.
struct Journal {
    takes_pictures: bool,
    commands: Vec<Command>,
    /// By the number of the command.
    pictures: Vec<(usize, Vec<u8>)>,
}

impl Journal {
    fn begin(&mut self, command: &Command, device: &mut dyn Device) {
        self.picture_last_action(device);
        self.commands.push(command.clone());
        terminal::show_status(&format!("{}. {command}", self.commands.len()));
    }

    fn picture_last_action(&mut self, device: &mut dyn Device) {
        let is_check = matches!(self.commands.last(), None | Some(Command::Assert { .. }));
        if self.takes_pictures && !is_check {
            match device.screenshot() {
                Ok(png) => self.pictures.push((self.commands.len(), png)),
                Err(error) => terminal::note(&format!("warning: {error}")),
            }
        }
    }
}

pub fn run(arguments: arguments::Replay) -> Result<Answer> {
    let started = Instant::now();
    let apk = Apk::open(&arguments.app.apk)?;
    let flow = read_flow(&arguments.flow, &apk)?;
    let mapping = arguments
        .mapping
        .as_deref()
        .map(Mapping::read)
        .transpose()?;
    let mut session = Session::new(&apk, &arguments.app, started)?;
    let android = session.android(flow.android)?;
    let mut out = arguments
        .out
        .map(|out| OutFolder::open(out, "replay"))
        .transpose()?;
    let mut profile = flow.profile(android);
    if arguments.app.android.is_none() && profile.android != android {
        let (asked, used) = (prose::android(profile.android), prose::android(android));
        terminal::note(&format!(
            "warning: the flow's {asked} cannot run this app here; using {used}"
        ));
    }
    profile.android = android;
    profile.network = arguments.app.network.map_or(profile.network, Into::into);

    session.boot(android)?;
    let deadline = Instant::now() + session.time_left();
    let device = &mut Retraced {
        device: &mut session.device,
        mapping: mapping.as_ref(),
    };
    device.set_deadline(Some(deadline));
    let mut journal = Journal {
        takes_pictures: out.is_some(),
        commands: Vec::new(),
        pictures: Vec::new(),
    };
    let replay = reenact_flow::replay(device, &flow, &profile, &mut |command, device| {
        journal.begin(command, device)
    })?;
    if replay.failure.is_none() {
        journal.picture_last_action(device);
    }

    let mut saved = Saved {
        schema: SCHEMA,
        replay,
        profile,
        seconds: session.seconds(),
        screenshots: Vec::new(),
        limitations: session.limitations(),
    };
    if let Some(out) = &mut out {
        for (number, png) in &journal.pictures {
            saved
                .screenshots
                .push(out.save(&format!("command-{number:02}"), "png", png)?);
        }
    }
    let json = terminal::json(&saved)?;
    if let Some(out) = &mut out {
        out.save("replay", "json", json.as_bytes())?;
    }
    let (device, out) = (
        session.device.description().name,
        out.as_ref().map(OutFolder::path),
    );
    Ok(Answer {
        text: describe(&saved, &journal.commands, &device, out),
        json,
        exit: exit::of_replay(saved.replay.outcome),
    })
}

fn describe(saved: &Saved, begun: &[Command], device: &str, out: Option<&Path>) -> String {
    let Saved {
        replay, seconds, ..
    } = saved;
    let outcome = match replay.outcome {
        Outcome::Passed => "Passed",
        Outcome::Failed => "Failed",
        Outcome::CannotTell => "Cannot tell",
    };
    let mut text = Prose::default();
    let phone = prose::phone(&saved.profile, device);
    text.line(0, &format!("{outcome} in {seconds:.1} s on {phone}"));
    if let Some(failure) = &replay.failure {
        text.line(1, &prose::headline(failure));
    }
    text.line(1, &replay.reason);
    match replay.expected {
        Some(true) => text.line(1, "It is the failure that the flow was written for."),
        Some(false) => text.line(1, "It is not the failure that the flow was written for."),
        None => {}
    }
    if replay.outcome != Outcome::Passed {
        text.list(
            "Commands",
            prose::numbered(begun.iter().map(Command::to_string)),
        );
    }
    match &replay.failure {
        Some(failure) => text.trace(&failure.trace),
        None => text.gaps(&replay.gaps),
    }
    text.blank();
    text.file("Screenshots", out);
    text.finish()
}
