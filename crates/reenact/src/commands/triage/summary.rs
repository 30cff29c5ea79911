//! A triage's progress and result, in words for people.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use reenact_triage::{CSV, Group, INDEX, JSON, JUNIT, Plan, Progress, Run, State, Triage};

use crate::commands::Answer;
use crate::prose::{self, Prose, count};
use crate::{exit, terminal};

/// The same command has more to do.
pub const UNFINISHED: u8 = 3;
const SHOWN_GROUPS: usize = 10;
const SHOWN_ACTIONS: usize = 8;
/// A log has no live progress, so it gets a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub fn progress() -> impl FnMut(Progress) {
    let mut logged = Instant::now();
    move |progress| {
        let done = progress.searches + progress.replays;
        let left = progress
            .time_left
            .map(|it| format!(", about {} left", span(it)));
        let line = format!(
            "{done} of {} searches and replays, {} found{}",
            done + progress.due,
            count(progress.failures, "failure"),
            left.unwrap_or_default()
        );
        if !io::stderr().is_terminal() && logged.elapsed() >= LOG_INTERVAL {
            terminal::note(&line);
            logged = Instant::now();
        }
        terminal::show_status(&line);
    }
}

pub fn span(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..90 => format!("{seconds} s"),
        seconds @ ..5400 => format!("{} min", seconds.div_ceil(60)),
        seconds => format!("{:.1} h", seconds as f64 / 3600.0),
    }
}

/// Saves the results and tells of them. The JSON may be tens of megabytes, so it is printed here,
/// from its file.
pub fn conclude(
    verb: &str,
    plan: &Plan,
    state: &State,
    run: Run,
    wants_json: bool,
) -> Result<Answer> {
    terminal::show_status("Writing the results");
    let text = reenact_triage::save(plan, state, run, |it| describe(verb, it, state.folder()))?;
    if wants_json {
        terminal::answer_with_json_file(&state.folder().join(JSON))?;
    }
    Ok(Answer {
        text,
        json: String::new(),
        exit: if run.left_undone > 0 {
            UNFINISHED
        } else {
            exit::SUCCESS
        },
    })
}

fn describe(verb: &str, triage: &Triage, folder: &Path) -> String {
    let (stats, mut text) = (&triage.stats, Prose::default());
    let shard = stats
        .run
        .shard
        .map(|it| format!(" as shard {it}"))
        .unwrap_or_default();
    let reports = count(stats.reports, "report");
    text.line(
        0,
        &format!("{verb} {reports}{shard} in {:.1} s", stats.run.seconds),
    );
    text.line(
        1,
        &format!(
            "{} of a crash, {} of a hang, {} of another bug; {} to search for",
            stats.crashes,
            stats.hangs,
            stats.other_bugs,
            count(stats.topics, "topic")
        ),
    );
    let failures = count(triage.groups.len(), "distinct failure");
    if stats.pending == 0 || stats.run.new_searches + triage.groups.len() > 0 {
        text.line(1, &format!("{} reproduced, {failures}", stats.reproduced));
    }
    for (number, noun, what) in [
        (stats.pending, "report", "not yet searched for in full"),
        (
            stats.without_apk,
            "report",
            "left out for naming no app, or one whose APK was not given",
        ),
        (triage.bad_rows.len(), "bad row", "left out"),
    ] {
        if number > 0 {
            text.line(1, &format!("{} {what}", count(number, noun)));
        }
    }
    for group in triage.groups.iter().take(SHOWN_GROUPS) {
        describe_group(group, &mut text);
    }
    let topics = triage.open_topics().take(SHOWN_GROUPS);
    let topics = topics.map(|(words, size)| format!("{words} ({})", count(size, "report")));
    text.list("The next topics to search for", topics);
    for path in &triage.set_aside {
        terminal::note(&format!(
            "note: the file that was edited is now {}",
            path.display()
        ));
    }
    text.blank();
    if triage.groups.len() > SHOWN_GROUPS {
        let more = triage.groups.len() - SHOWN_GROUPS;
        text.line(0, &format!("The page has {more} more."));
        text.blank();
    }
    for (label, name) in [
        ("Page", INDEX),
        ("CSV", CSV),
        ("JSON", JSON),
        ("JUnit", JUNIT),
    ] {
        text.file(label, Some(&folder.join(name)));
    }
    text.finish()
}

fn describe_group(group: &Group, text: &mut Prose) {
    text.blank();
    text.line(
        0,
        &format!("{}. {}", group.id, prose::headline(group.failure)),
    );
    let mut facts = vec![match group.reports.len() {
        0 => "Tied to no report".into(),
        number => format!("Explains {}", count(number, "report")),
    }];
    facts.extend(Some(group.span()).filter(|it| !it.is_empty()));
    facts.extend((!group.minimal).then(|| "not shortened in the time given".into()));
    text.line(1, &facts.join("; "));
    let releases = group.releases();
    if !releases.is_empty() {
        text.line(1, &releases);
    }
    let (early, last) = (group.actions).split_at(group.actions.len().saturating_sub(SHOWN_ACTIONS));
    match (early.len(), last.join(" > ")) {
        _ if last.is_empty() => text.line(1, "Open the app"),
        (0, all) => text.line(1, &all),
        (early, last) => text.line(1, &format!("({}) > {last}", count(early, "earlier action"))),
    }
    text.line(1, &group.flow.path());
}
