//! `explore` over a folder of apps: how many the device can run, and what it meets in them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::batch::{self, Batch};
use crate::measure::Measurement;
use crate::table::{figure, markdown, median};
use crate::workspace::files_of_type;

#[derive(clap::Args)]
pub struct Options {
    /// APKs, or folders of them
    #[arg(required = true)]
    apks: Vec<PathBuf>,
    /// How many actions to spend on each app
    #[arg(long, value_name = "N", default_value_t = 300)]
    actions: u32,
    #[command(flatten)]
    batch: batch::Options,
}

pub fn run(options: &Options) -> Result<()> {
    let mut apks = Vec::new();
    for path in &options.apks {
        for extension in ["apk", "apks", "xapk"] {
            apks.extend(files_of_type(path, extension)?);
        }
    }
    let names = apks.iter().map(|apk| apk.file_stem()?.to_str());
    let names: Vec<&str> = names
        .collect::<Option<_>>()
        .context("a file's name is not Unicode")?;
    ensure!(!names.is_empty(), "there is no APK in those paths");
    let distinct = BTreeSet::from_iter(&names).len();
    ensure!(
        distinct == names.len(),
        "two of those APKs have the same name"
    );

    let mut arguments = vec!["--actions".into(), options.actions.to_string()];
    arguments.extend(options.batch.passed_on.iter().cloned());
    let batch = Batch::open("sweep", &options.batch, &arguments)?;
    let runs = batch.each(
        &names,
        |index, folder| {
            batch.reenact("explore", folder, |command| {
                command
                    .arg(&apks[index])
                    .arg("--out")
                    .arg(folder.join("out"))
                    .args(&arguments)
            })
        },
        |index, run| {
            let [_, launched, crashes, gaps, ..] = row(names[index], run);
            format!("launched: {launched}, crashes: {crashes}, fatal gaps: {gaps}")
        },
    )?;
    batch.publish(&tables(&names, &runs))
}

fn tables(names: &[&str], runs: &[Measurement]) -> String {
    let mut rows = Vec::new();
    let mut crashes = Vec::new();
    let mut gaps = BTreeMap::<_, BTreeSet<&str>>::new();
    for (&name, run) in names.iter().zip(runs) {
        rows.push(row(name, run));
        for failure in list(run, "failures") {
            crashes.push([
                name.into(),
                text(&failure["exception"]),
                text(&failure["app_frame"]),
            ]);
        }
        for gap in list(run, "gaps") {
            let key = (!is_fatal(&gap), text(&gap["kind"]), text(&gap["what"]));
            gaps.entry(key).or_default().insert(name);
        }
    }
    let gaps = gaps.into_iter().map(|((harmless, kind, what), apps)| {
        let first = apps.first().copied().unwrap_or_default();
        let what = what.chars().take(120).collect();
        [
            yes_or_no(!harmless),
            kind,
            what,
            apps.len().to_string(),
            first.into(),
        ]
    });
    let gaps: Vec<_> = gaps.collect();

    let count = |test: fn(&&Measurement) -> bool| runs.iter().filter(test).count().to_string();
    let typical = |field| {
        figure(
            median(runs.iter().filter_map(|run| statistic(run, field))),
            1,
        )
    };
    let totals = [
        runs.len().to_string(),
        count(|run| run.result["launched"] == true),
        count(|run| run.result["ended_on_gap"] == true),
        crashes.len().to_string(),
        gaps.len().to_string(),
        typical("median_action_ms"),
        typical("median_reset_ms"),
    ];
    let app_header = [
        "App",
        "Launched",
        "Crashes",
        "Fatal gaps",
        "Action ms",
        "Reset ms",
        "Seconds",
        "Peak MB",
        "Error",
    ];
    let totals_header = [
        "Apps",
        "Launched",
        "Ended a walk on a gap",
        "Crashes",
        "Gaps",
        "Median action ms",
        "Median reset ms",
    ];
    [
        markdown(app_header, &rows),
        markdown(["App", "Crash", "Where"], &crashes),
        markdown(["Fatal", "Kind", "Gap", "Apps", "First app"], &gaps),
        markdown(totals_header, &[totals]),
    ]
    .join("\n")
}

fn row(name: &str, run: &Measurement) -> [String; 9] {
    let answered = run.result["launched"].is_boolean();
    [
        name.into(),
        yes_or_no(run.result["launched"] == true),
        list(run, "failures").count().to_string(),
        list(run, "gaps").filter(is_fatal).count().to_string(),
        figure(statistic(run, "median_action_ms"), 1),
        figure(statistic(run, "median_reset_ms"), 0),
        figure(Some(run.seconds), 1),
        figure(Some(run.peak_megabytes), 0),
        if answered {
            String::new()
        } else {
            run.last_words.clone()
        },
    ]
}

fn list<'a>(run: &'a Measurement, field: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    run.result[field].as_array().into_iter().flatten()
}

fn statistic(run: &Measurement, field: &str) -> Option<f64> {
    run.result["stats"][field].as_f64()
}

fn is_fatal(gap: &&Value) -> bool {
    gap["fatal"] == true
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or("-").into()
}

fn yes_or_no(answer: bool) -> String {
    if answer { "yes" } else { "no" }.into()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_gap_that_two_apps_meet_is_counted_once() {
        let run = |launched: bool, fatal: bool| Measurement {
            result: json!({"launched": launched, "ended_on_gap": fatal, "gaps": [{"what": "radio", "fatal": fatal}]}),
            ..Measurement::default()
        };
        let runs = [run(true, true), run(false, true), run(true, false)];
        let text = tables(&["a", "b", "c"], &runs).replace(' ', "");
        assert!(
            text.contains("|yes|-|radio|2|a|\n|no|-|radio|1|c|\n"),
            "{text}"
        );
        assert!(text.ends_with("|3|2|2|0|2|-|-|\n"), "{text}");
    }
}
