//! `triage`, `merge` and `watch`.

mod apps;
mod arguments;
mod bench;
mod summary;
mod watch;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use reenact_report::reviews::{Export, Fault};
use reenact_triage::{CSV, JSON, Run, Shard, State};

use super::Answer;
use crate::{prose, terminal};
use apps::Apps;
pub use arguments::Command;

const SHOWN_FAULTS: usize = 20;

pub fn run(command: Command) -> Result<Answer> {
    match command {
        Command::Triage(arguments) => triage(&arguments),
        Command::Merge(arguments) => merge(&arguments),
        Command::Watch(arguments) => watch::run(&arguments),
    }
}

fn triage(arguments: &arguments::Triage) -> Result<Answer> {
    let started = Instant::now();
    let apps = Apps::open(&arguments.work)?;
    let shard = arguments.shard;
    let suffix = shard.map(|it| format!("-shard-{}", it.number));
    let out = apps.out_folder("triage", &suffix.unwrap_or_default());
    check_apart(&arguments.reports, &out)?;
    terminal::show_status("Reading the reports");
    let mut export = Export::read(&arguments.reports)?;
    warn_of_faults(&export, &arguments.work);
    ensure!(
        !export.reviews.is_empty() || export.faults.is_empty(),
        "none of the reports could be read"
    );
    apps.adopt(&mut export);
    let state = State::open(&out)?;
    let plan = apps.plan(export);
    if let Some(shard) = shard {
        state.keep_plan(&plan, shard)?;
    }
    let progress = match arguments.dry_run {
        true => Default::default(),
        false => apps.work(&plan, &state, shard.unwrap_or(Shard::WHOLE))?,
    };
    let run = Run {
        shard,
        ..Run::new(progress, started)
    };
    let verb = if arguments.dry_run {
        "Dry run: read"
    } else {
        "Triaged"
    };
    summary::conclude(verb, &plan, &state, run, arguments.json)
}

fn merge(arguments: &arguments::Merge) -> Result<Answer> {
    let started = Instant::now();
    let (plan, state) = reenact_triage::merge(&arguments.shards, &arguments.out)?;
    let run = Run::new(plan.progress(&state)?, started);
    summary::conclude("Merged the results of", &plan, &state, run, arguments.json)
}

fn check_apart(reports: &[PathBuf], out: &Path) -> Result<()> {
    let absolute = std::path::absolute(out)?;
    let existing = absolute.ancestors().find_map(|it| it.canonicalize().ok());
    let out_path = existing.unwrap_or(absolute);
    let results = [CSV, JSON].map(|name| out.join(name).canonicalize().ok());
    for file in reports.iter().flat_map(|it| it.canonicalize()) {
        ensure!(
            !results.contains(&Some(file.clone())),
            "the results would replace {}, which is an input; choose another folder with --out",
            file.display()
        );
    }
    for folder in reports.iter().filter(|it| it.is_dir()) {
        ensure!(
            !out_path.starts_with(folder.canonicalize()?),
            "the results in {} would be read as reports, since they lie inside {}; choose another \
             folder with --out",
            out.display(),
            folder.display()
        );
    }
    Ok(())
}

fn warn_of_faults(export: &Export, work: &arguments::Work) {
    warn(&export.faults, "so it is left out");
    if !work.released.is_empty() {
        let effect = "so its date is not used; write dates as 2024-03-14";
        warn(&export.unclear_dates, effect);
    }
}

fn warn(faults: &[Fault], effect: &str) {
    for fault in faults.iter().take(SHOWN_FAULTS) {
        let fault = terminal::one_line(&fault.to_string());
        terminal::note(&format!("warning: {fault}, {effect}"));
    }
    if faults.len() > SHOWN_FAULTS {
        let more = prose::count(faults.len() - SHOWN_FAULTS, "more row");
        terminal::note(&format!("warning: and {more} like these"));
    }
}
