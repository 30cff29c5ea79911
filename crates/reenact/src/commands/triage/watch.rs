//! Polls a source, and triages what is new.

use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use reenact_report::reviews::Export;
use reenact_triage::watch::{Credentials, GitHub, Play, Polled, Service};
use reenact_triage::{Run, Shard, State};

use super::apps::Apps;
use super::arguments::Watch;
use super::summary::{self, UNFINISHED, span};
use crate::commands::Answer;
use crate::terminal;

const FOLDER_INTERVAL: Duration = Duration::from_secs(10);
const SERVICE_INTERVAL: Duration = Duration::from_secs(900);
/// A rate limit that ends so soon is waited out, a few times at most, before the searches begin.
const SHORT_PAUSE: u64 = 60;
const MOST_PAUSES: usize = 3;

pub fn run(arguments: &Watch) -> Result<Answer> {
    let apps = Apps::open(&arguments.work)?;
    let service = service(arguments, &apps)?;
    let out = apps.out_folder("watch", "");
    super::check_apart(&arguments.reports, &out)?;
    let state = State::open(&out)?;
    let usual = service
        .as_ref()
        .map_or(FOLDER_INTERVAL, |_| SERVICE_INTERVAL);
    let interval = arguments.interval.unwrap_or(usual);
    // What the last round finished with.
    let mut settled = None;
    loop {
        let started = Instant::now();
        let (mut export, is_whole) = match (&service, Export::read(&arguments.reports)) {
            (Some(service), _) => fetch(service, &state)?,
            (None, Ok(export)) => (export, true),
            // An export may be caught while it is being replaced.
            (None, Err(error)) if settled.is_some() => {
                terminal::note(&format!("warning: {error}"));
                thread::sleep(interval);
                continue;
            }
            (None, Err(error)) => return Err(error.into()),
        };
        let digest = reenact_triage::key([format!("{export:?}")]);
        if settled.as_ref() != Some(&digest) {
            super::warn_of_faults(&export, &arguments.work);
            apps.adopt(&mut export);
            let plan = apps.plan(export);
            let run = Run::new(apps.work(&plan, &state, Shard::WHOLE)?, started);
            let mut answer = summary::conclude("Triaged", &plan, &state, run, arguments.json)?;
            if arguments.once {
                answer.exit = if is_whole { answer.exit } else { UNFINISHED };
                return Ok(answer);
            }
            settled = (run.left_undone == 0).then_some(digest);
            if !arguments.json {
                terminal::answer(&answer.text)?;
            }
        }
        terminal::show_status(&format!("Watching, every {}", span(interval)));
        thread::sleep(interval);
    }
}

fn service(arguments: &Watch, apps: &Apps) -> Result<Option<Service>> {
    if !arguments.reports.is_empty() {
        return Ok(None);
    }
    let packages = apps.matrix.packages();
    ensure!(
        packages.len() == 1,
        "a service is watched for one app, but the APKs are of {packages:?}"
    );
    let variable = |name| {
        env::var(name)
            .ok()
            .map(|it| it.trim().to_owned())
            .filter(|it| !it.is_empty())
    };
    let api = |usual| arguments.api.as_deref().unwrap_or(usual);
    if let Some(repository) = &arguments.github {
        let github = GitHub::new(api(GitHub::API), repository, variable("GITHUB_TOKEN"))?;
        return Ok(Some(Service::GitHub(github)));
    }
    let credentials = match &arguments.play_key {
        Some(path) => Credentials::key(path)?,
        None => (variable("REENACT_PLAY_TOKEN").map(Credentials::token))
            .context("--play needs --play-key, or an access token in REENACT_PLAY_TOKEN")?,
    };
    let package = packages[0];
    Ok(Some(Service::Play(Play::new(
        api(Play::API),
        package,
        credentials,
    )?)))
}

/// All that the service has sent so far, and whether that is all it has.
fn fetch(service: &Service, state: &State) -> Result<(Export, bool)> {
    let name = service.name();
    terminal::show_status(&format!("Reading {name}"));
    let mut polled = service.poll(state)?;
    for _ in 0..MOST_PAUSES {
        if let Polled::Limited(seconds @ ..=SHORT_PAUSE) = polled {
            terminal::show_status(&format!("Waiting {seconds} s for a rate limit"));
            // Times are in whole seconds.
            thread::sleep(Duration::from_secs(seconds + 1));
            polled = service.poll(state)?;
        }
    }
    match &polled {
        Polled::UpToDate => {}
        Polled::Limited(seconds) => terminal::note(&format!(
            "warning: a rate limit holds back {name} for {}; a later poll goes on from here",
            span(Duration::from_secs(*seconds))
        )),
        Polled::Unreachable(cause) => {
            let cause = terminal::one_line(cause);
            terminal::note(&format!("warning: cannot reach {name}: {cause}"));
        }
    }
    let export = Export {
        reviews: service.reviews(state)?,
        ..Export::default()
    };
    Ok((export, polled == Polled::UpToDate))
}
