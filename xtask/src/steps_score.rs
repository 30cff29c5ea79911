//! Scores the reading of reports against the labelled steps in a corpus's `s2r` folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use reenact_language::terms;
use reenact_report::{BugReport, Evidence, Step};
use serde::Deserialize;
use serde::de::DeserializeOwned;

const DEVELOPMENT: &str = "development_set";
const TEST: &str = "test_set";

#[derive(clap::Args)]
pub struct Options {
    /// The corpus's folder
    corpus: PathBuf,
    /// List the mistakes on the development split and on the individual steps
    #[arg(long)]
    mistakes: bool,
}

#[derive(Deserialize)]
struct LabelledReport {
    set: String,
    sentences: Vec<LabelledSentence>,
}

#[derive(Deserialize)]
struct LabelledSentence {
    /// "0" for the title, else the paragraph's number, a dot and the sentence's.
    id: String,
    text: String,
    labels: Vec<String>,
}

#[derive(Deserialize)]
struct EulerRow {
    #[serde(rename = "Individual Step")]
    step: String,
}

/// Model-labelled. `step` counts the rows of EULER's table that have an individual step.
#[derive(Deserialize)]
struct LabelledStep {
    step: usize,
    action: String,
    target: Option<String>,
    value: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = options.corpus.join("s2r");
    let reports: Vec<LabelledReport> = read_lines(&folder.join("astrobr-sentence-labels.jsonl"))?;
    for split in [DEVELOPMENT, TEST] {
        let reports = reports.iter().filter(|report| report.set == split);
        let outcomes: Vec<_> = reports.flat_map(LabelledReport::outcomes).collect();
        let count = |is_step, is_found| {
            let outcomes = outcomes.iter();
            outcomes
                .filter(|(sentence, found)| sentence.is_step() == is_step && *found == is_found)
                .count() as f64
        };
        let (right, extra, missed) = (count(true, true), count(false, true), count(true, false));
        if options.mistakes && split == DEVELOPMENT {
            for (sentence, found) in outcomes
                .iter()
                .filter(|(sentence, found)| sentence.is_step() != *found)
            {
                println!(
                    "{} {:?}",
                    if *found { "extra " } else { "missed" },
                    sentence.text
                );
            }
        }
        println!(
            "Step sentences, {split}: F1 {:.3} ({right} right, {extra} extra, {missed} missed)",
            2.0 * right / (2.0 * right + extra + missed)
        );
    }
    let rows = csv::Reader::from_path(folder.join("euler-steps.csv"))?.into_deserialize();
    let mut rows = rows.collect::<Result<Vec<EulerRow>, _>>()?;
    rows.retain(|row| !row.step.is_empty());
    let key = include_str!("../data/euler-key.jsonl")
        .lines()
        .map(serde_json::from_str);
    let key = key.collect::<Result<Vec<LabelledStep>, _>>()?;
    let mut right = 0;
    for label in &key {
        let text = &rows
            .get(label.step)
            .context("the table has too few steps")?
            .step;
        let read = first_step(text);
        if read.as_ref().is_some_and(|step| label.agrees_with(step)) {
            right += 1;
        } else if options.mistakes {
            let read = read.map(|it| (it.action, it.target, it.value));
            println!(
                "{text:?}: {read:?}, not {:?}",
                (&label.action, &label.target, &label.value)
            );
        }
    }
    let share = 100.0 * right as f64 / key.len() as f64;
    println!(
        "Action, target and value: {right} of {} ({share:.1}%)",
        key.len()
    );
    Ok(())
}

fn read_lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let context = || format!("cannot read {}", path.display());
    let text = fs::read_to_string(path).with_context(context)?;
    text.lines()
        .map(|line| serde_json::from_str(line).with_context(context))
        .collect()
}

impl LabelledReport {
    /// Each sentence, and whether the reader took a step from it. The report is written out with
    /// a sentence to a line, so that a step's line names its sentence.
    fn outcomes(&self) -> Vec<(&LabelledSentence, bool)> {
        let (mut lines, mut numbers, mut paragraph) = (Vec::new(), Vec::new(), None);
        for sentence in &self.sentences {
            let this = sentence.id.split('.').next();
            if paragraph.is_some() && paragraph != this {
                lines.push(String::new());
            }
            paragraph = this;
            let mark = if sentence.id == "0" { "# " } else { "" };
            lines.push(format!(
                "{mark}{}",
                sentence.text.replace(['\r', '\n'], " ")
            ));
            numbers.push(lines.len());
        }
        let report = BugReport::from_text(&lines.join("\n"), Evidence::default());
        let is_found = |line| {
            report
                .steps
                .iter()
                .chain(&report.avoided)
                .any(|step| step.line == line)
        };
        self.sentences
            .iter()
            .zip(numbers.into_iter().map(is_found))
            .collect()
    }
}

impl LabelledSentence {
    fn is_step(&self) -> bool {
        self.labels.iter().any(|label| label == "S2R")
    }
}

/// Read alone, as an item of a list and without the app.
fn first_step(text: &str) -> Option<Step> {
    let text = format!("Steps to reproduce:\n1. {text}");
    BugReport::from_text(&text, Evidence::default())
        .steps
        .into_iter()
        .next()
}

impl LabelledStep {
    /// Targets agree when their stems do, without stop words. Values must be equal.
    fn agrees_with(&self, step: &Step) -> bool {
        serde_json::to_value(step.action).is_ok_and(|action| action == self.action)
            && step.target.as_deref().map(terms) == self.target.as_deref().map(terms)
            && step.value == self.value
    }
}
