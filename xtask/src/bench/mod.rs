//! The benchmark: real reports through the real binary, scored against the crashes they are about.

mod case;
mod controls;
mod score;
mod summary;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::batch::{self, Batch};
use crate::measure::Measurement;
use case::Case;
use score::Score;

#[derive(clap::Args)]
pub struct Options {
    /// The folder that holds cases/
    corpus: PathBuf,
    /// The folder that holds the cases' APKs
    apks: PathBuf,
    /// offline, network, non-crash, all, the controls unrelated and other-version, or the ids of cases
    #[arg(default_value = "offline")]
    cases: Vec<String>,
    #[command(flatten)]
    batch: batch::Options,
}

/// What one case gave.
#[derive(Serialize, Deserialize)]
struct Record {
    reproduce: Measurement,
    /// Absent when no flow was written.
    replay: Option<Measurement>,
}

impl Record {
    fn verdict(&self) -> &str {
        self.reproduce.result["verdict"].as_str().unwrap_or("error")
    }

    /// Whether the flow did under `replay` what it did in the search: fail alike, or pass.
    fn replays(&self) -> Option<bool> {
        let (found, again) = (&self.reproduce.result, &self.replay.as_ref()?.result);
        if found["failure"]["exception"] == "" {
            // A check's flow fails at its assertion, if it can have one.
            return (again["outcome"] != "passed").then(|| again["outcome"] == "failed");
        }
        let outcome = if found["failure"].is_null() {
            "passed"
        } else {
            "failed"
        };
        let same = |field: &str| found["failure"][field] == again["failure"][field];
        Some(again["outcome"] == outcome && same("exception") && same("app_frame"))
    }
}

pub fn run(options: &Options) -> Result<()> {
    let cases = Case::select(&options.corpus, &options.cases)?;
    for case in &cases {
        let apk = options.apks.join(&case.apk);
        ensure!(apk.is_file(), "{} needs {}", case.id, apk.display());
    }
    let batch = Batch::open("bench", &options.batch, &options.batch.passed_on)?;
    let ids: Vec<&str> = cases.iter().map(|case| case.id.as_str()).collect();
    let records = batch.each(
        &ids,
        |index, folder| attempt(&batch, options, &cases[index], folder),
        |index, record| {
            let score = Score::of(&cases[index], &record.reproduce.result).label();
            format!(
                "{} ({score}) in {:.1} s",
                record.verdict(),
                record.reproduce.seconds
            )
        },
    )?;
    batch.publish(&summary::tables(&cases, &records))
}

fn attempt(batch: &Batch, options: &Options, case: &Case, folder: &Path) -> Result<Record> {
    let apk = options.apks.join(&case.apk);
    let reproduce = batch.reenact("reproduce", folder, |command| {
        command
            .arg(&apk)
            .arg(&case.report)
            .arg("--out")
            .arg(folder.join("out"));
        let passed_on = &options.batch.passed_on;
        if passed_on.iter().any(|option| option.ends_with("reprev")) {
            for table in case.reviews(&options.corpus) {
                command.arg("--reviews").arg(table);
            }
        }
        command.args(passed_on)
    })?;
    let replay = |flow| batch.reenact("replay", folder, |command| command.arg(&apk).arg(flow));
    let replay = reproduce.result["flow"].as_str().map(replay).transpose()?;
    Ok(Record { reproduce, replay })
}
