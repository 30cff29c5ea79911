//! One flow or a folder of them, as tests on one device.

mod journal;
mod results;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use reenact_apk::Apk;
use reenact_device::{Device, Profile};
use reenact_flow::{Flow, Suite, Tags};
use reenact_report::Mapping;

use super::Answer;
use crate::inputs::check_app;
use crate::out_folder::OutFolder;
use crate::retraced::Retraced;
use crate::session::Session;
use crate::{arguments, exit, prose, terminal};
use journal::Journal;
use results::{Results, Run};

pub fn run(arguments: arguments::Replay) -> Result<Answer> {
    let started = Instant::now();
    let apk = Apk::open(&arguments.app.apk)?;
    let flows = read_flows(&arguments, &apk)?;
    let mapping = arguments.mapping.as_deref().map(Mapping::read);
    let mapping = mapping.transpose()?;
    let session = Session::new(&apk, &arguments.app, started)?;
    let out = (arguments.out.clone()).map(|out| OutFolder::open(out, "replay"));
    let mut runner = Runner {
        session,
        arguments: &arguments,
        mapping: mapping.as_ref(),
        out: out.transpose()?,
        booted: None,
    };
    let mut planned = Vec::new();
    for (path, flow) in &flows {
        planned.push((path, flow, runner.profile(flow)?));
    }
    if let Some(file) = &arguments.junit {
        // This also keeps an earlier run's outcomes from passing for this one's.
        write_junit(file, "")?;
    }

    // Each Android version needs a JVM of its own.
    planned.sort_by_key(|(_, _, profile)| profile.android);
    let mut runs = Vec::new();
    for (path, flow, profile) in planned {
        runs.push(runner.run(path, flow, profile)?);
    }
    runs.sort_by(|one, other| one.flow.cmp(&other.flow));
    runner.answer(runs, &apk)
}

/// All of them, before anything starts.
fn read_flows(arguments: &arguments::Replay, apk: &Apk) -> Result<Vec<(PathBuf, Flow)>> {
    let (path, environment) = (&arguments.flow, arguments.variables.environment()?);
    let tags = Tags {
        include: arguments.include_tags.clone(),
        exclude: arguments.exclude_tags.clone(),
    };
    let flows = if path.is_dir() {
        Suite::read(path, &tags, &environment)?.flows
    } else {
        let has_tags = !(tags.include.is_empty() && tags.exclude.is_empty());
        ensure!(
            !has_tags,
            "tags choose among the flows of a folder, and {path:?} is none"
        );
        vec![(path.clone(), Flow::read_in(path, &environment)?)]
    };
    (flows.iter()).try_for_each(|(path, flow)| check_app(path, flow, apk))?;
    Ok(flows)
}

fn write_junit(file: &Path, xml: &str) -> Result<()> {
    let is_xml = file
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("xml"));
    ensure!(
        is_xml,
        "--junit replaces the file that it names, so {file:?} must end in .xml"
    );
    let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(file, xml));
    written.with_context(|| format!("cannot write {file:?} (choose another with --junit)"))
}

struct Runner<'a> {
    session: Session<'a>,
    arguments: &'a arguments::Replay,
    mapping: Option<&'a Mapping>,
    out: Option<OutFolder>,
    /// The API level.
    booted: Option<u32>,
}

impl Runner<'_> {
    fn is_suite(&self) -> bool {
        self.arguments.flow.is_dir()
    }

    fn profile(&self, flow: &Flow) -> Result<Profile> {
        let android = self.session.android(flow.android)?;
        let asked = flow.android.unwrap_or(android);
        if self.arguments.app.android.is_none() && asked != android {
            let (asked, used) = (prose::android(asked), prose::android(android));
            terminal::note(&format!(
                "warning: the flow's {asked} cannot run this app here; using {used}"
            ));
        }
        Ok(self.arguments.app.device.profile_for(flow, android))
    }

    fn run(&mut self, path: &Path, flow: &Flow, profile: Profile) -> Result<Run> {
        let before = self.booted.map_or(0.0, |_| self.session.seconds());
        if self.booted.replace(profile.android) != Some(profile.android) {
            self.session.boot(profile.android)?;
        }
        let within = path.strip_prefix(&self.arguments.flow).unwrap_or(path);
        let label = self.is_suite().then(|| within.with_extension(""));
        let mut journal = Journal::new(label.as_deref(), self.out.as_mut());
        let device = &mut Retraced {
            device: &mut self.session.device,
            mapping: self.mapping,
        };
        device.set_deadline(Some(Instant::now() + self.arguments.app.budget));
        let replay = reenact_flow::replay_with(device, flow, &profile, &mut journal)?;
        let (commands, screenshots) = journal.finish();
        let file_name = || {
            let stem = path.file_stem().map(Path::new);
            (label.as_deref().or(stem).unwrap_or(path))
                .display()
                .to_string()
        };
        Ok(Run {
            flow: path.into(),
            name: flow.name.clone().unwrap_or_else(file_name),
            replay,
            profile,
            seconds: ((self.session.seconds() - before) * 100.0).round() / 100.0,
            screenshots,
            commands,
        })
    }

    fn answer(self, runs: Vec<Run>, apk: &Apk) -> Result<Answer> {
        let results = Results {
            runs,
            is_suite: self.is_suite(),
            seconds: self.session.seconds(),
            device: self.session.device.description().name,
            limitations: self.session.limitations(),
        };
        let json = results.json()?;
        let xml = results.junit(&apk.manifest().package);
        let lost = (self.arguments.junit.as_ref()).and_then(|file| write_junit(file, &xml).err());
        let answer = Answer {
            text: results.text(self.out.as_ref().map(OutFolder::path)),
            exit: exit::of_replay(results.worst().replay.outcome),
            json,
        };
        let answer = answer.unless_lost(lost);
        let Some(mut out) = self.out else {
            return Ok(answer);
        };
        out.keep("replay", "json", answer.json.as_bytes());
        out.keep("replay", "xml", xml.as_bytes());
        Ok(out.conclude(answer))
    }
}
