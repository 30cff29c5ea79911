//! The picking of crash reviews, scored against BECLoMA's labels beside the keyword "crash".

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use reenact_cache::sha256_of_parts;
use reenact_report::Evidence;
use reenact_report::reviews::{Complaint, Review};
use serde::Deserialize;

use crate::table::{figure, markdown};

/// The class of problem reports. The crash label is unset in every other.
const LABELLED_CLASS: &str = "1";

#[derive(clap::Args)]
pub struct Options {
    /// becloma-labelled.csv
    labels: PathBuf,
    /// Also print the crash reviews that are picked among the rows with no crash label
    #[arg(long)]
    unlabelled: bool,
}

#[derive(Deserialize)]
struct Row {
    package_name: String,
    review: String,
    classification: String,
    #[serde(rename = "IS_CRASH_BUG")]
    is_crash: u8,
}

impl Row {
    /// The patterns were written from the other half of the packages.
    fn is_held_out(&self) -> bool {
        sha256_of_parts([&self.package_name]).as_str() >= "8"
    }

    fn has_keyword(&self) -> bool {
        self.review.to_lowercase().contains("crash")
    }

    fn is_picked(&self) -> bool {
        let review = Review {
            body: self.review.clone(),
            ..Review::default()
        };
        matches!(
            review.complaint(Evidence::default()),
            Some((Complaint::Crash, _))
        )
    }
}

pub fn run(options: &Options) -> Result<()> {
    let mut rows: Vec<Row> =
        (csv::Reader::from_path(&options.labels)?.deserialize()).collect::<Result<_, _>>()?;
    let mut seen = HashSet::new();
    rows.retain(|row| {
        seen.insert(
            Vec::from_iter(row.review.split_whitespace())
                .join(" ")
                .to_lowercase(),
        )
    });
    let (labelled, others): (Vec<_>, Vec<_>) = rows
        .iter()
        .partition(|row| row.classification == LABELLED_CLASS);
    let (held_out, tuning): (Vec<_>, Vec<_>) =
        labelled.iter().copied().partition(|row| row.is_held_out());
    let mut lines = Vec::new();
    for (name, rows) in [
        ("held out", &held_out),
        ("tuning", &tuning),
        ("both", &labelled),
    ] {
        lines.push(score([name, "keyword"], rows, Row::has_keyword));
        lines.push(score([name, "Reenact"], rows, Row::is_picked));
    }
    let header = [
        "Packages",
        "Filter",
        "Rows",
        "Crashes",
        "Precision",
        "Recall",
        "F1",
    ];
    print!("{}", markdown(header, &lines));
    if options.unlabelled {
        for row in others.iter().filter(|row| row.is_picked()) {
            println!("{:?}", row.review);
        }
    }
    Ok(())
}

fn score([packages, filter]: [&str; 2], rows: &[&Row], picks: fn(&Row) -> bool) -> [String; 7] {
    let picked: Vec<_> = rows.iter().copied().filter(|row| picks(row)).collect();
    let crashes = |rows: &[&Row]| rows.iter().filter(|row| row.is_crash == 1).count();
    let ratio =
        |part: usize, whole: usize| figure((whole > 0).then(|| part as f64 / whole as f64), 3);
    let (right, all) = (crashes(&picked), crashes(rows));
    [
        packages.into(),
        filter.into(),
        rows.len().to_string(),
        all.to_string(),
        ratio(right, picked.len()),
        ratio(right, all),
        ratio(2 * right, picked.len() + all),
    ]
}
