//! The benchmark's tables: a row for each case, then totals for each set.

use super::Record;
use super::case::{Case, Set};
use super::score::Score;
use crate::table::{figure, markdown, median, quantile};

struct Row<'a> {
    case: &'a Case,
    record: &'a Record,
    score: Score,
}

pub fn tables(cases: &[Case], records: &[Record]) -> String {
    let mut rows = Vec::new();
    for (case, record) in cases.iter().zip(records) {
        let score = Score::of(case, &record.reproduce.result);
        rows.push(Row {
            case,
            record,
            score,
        });
    }
    let header = [
        "Case", "Verdict", "Crash", "Replay", "Seconds", "Actions", "Flow", "Peak MB", "Found",
    ];
    let each = markdown(header, &rows.iter().map(Row::cells).collect::<Vec<_>>());

    let mut groups = Vec::new();
    for set in Set::ALL {
        let members: Vec<&Row> = rows.iter().filter(|row| row.case.set() == set).collect();
        let (researchers, users): (Vec<&Row>, Vec<&Row>) = members
            .iter()
            .partition(|row| row.case.is_researcher_steps());
        if !members.is_empty() {
            groups.push(totals(set.name(), &members));
        }
        if !researchers.is_empty() && !users.is_empty() {
            groups.push(totals("- users' words", &users));
            groups.push(totals("- researcher steps *", &researchers));
        }
    }
    let header = [
        "Set",
        "Cases",
        "Right",
        "Unchecked",
        "Doubtful",
        "False claims",
        "Bad replays",
        "Errors",
        "Median s",
        "90% s",
        "Median actions",
        "Total s",
        "Peak MB",
    ];
    format!(
        "{each}\n{}\n* marks a researcher's steps. Medians and 90% are over right and unchecked cases.\n",
        markdown(header, &groups)
    )
}

impl Row<'_> {
    fn cells(&self) -> [String; 9] {
        let run = &self.record.reproduce;
        let mark = if self.case.is_researcher_steps() {
            " *"
        } else {
            ""
        };
        let replay = match self.record.replays() {
            Some(true) => "same",
            Some(false) => "DIFFERS",
            None => "-",
        };
        [
            format!("{}{mark}", self.case.id),
            self.record.verdict().into(),
            self.score.label().into(),
            replay.into(),
            figure(Some(run.seconds), 1),
            figure(self.actions(), 0),
            figure(run.result["flow_actions"].as_f64(), 0),
            figure(Some(run.peak_megabytes), 0),
            self.found().chars().take(80).collect(),
        ]
    }

    fn actions(&self) -> Option<f64> {
        self.record.reproduce.result["stats"]["actions"].as_f64()
    }

    /// The failure in short, or else why there is none.
    fn found(&self) -> String {
        let run = &self.record.reproduce;
        let failure = &run.result["failure"];
        let Some(exception) = failure["exception"].as_str() else {
            return run.result["reason"]
                .as_str()
                .unwrap_or(&run.last_words)
                .into();
        };
        if exception.is_empty() {
            return failure["message"].as_str().unwrap_or_default().into();
        }
        let frame = failure["app_frame"].as_str().unwrap_or_default();
        let place = frame.find('(').map_or("", |start| &frame[start..]);
        format!(
            "{} {place}",
            exception.rsplit('.').next().unwrap_or_default()
        )
    }
}

fn totals(name: &str, rows: &[&Row]) -> [String; 13] {
    let count =
        |test: &dyn Fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count().to_string();
    let solved = rows
        .iter()
        .filter(|row| matches!(row.score, Score::Right | Score::Unchecked));
    let seconds = |row: &&Row| row.record.reproduce.seconds;
    let peaks = rows.iter().map(|row| row.record.reproduce.peak_megabytes);
    [
        name.into(),
        rows.len().to_string(),
        count(&|row| row.score == Score::Right),
        count(&|row| row.score == Score::Unchecked),
        count(&|row| row.score == Score::Doubtful),
        count(&|row| row.score == Score::FalseClaim),
        count(&|row| row.record.replays() == Some(false)),
        count(&|row| row.record.verdict() == "error"),
        figure(median(solved.clone().map(seconds)), 1),
        figure(quantile(solved.clone().map(seconds), 0.9), 1),
        figure(median(solved.filter_map(|row| row.actions())), 0),
        figure(Some(rows.iter().map(seconds).sum()), 0),
        figure(peaks.reduce(f64::max), 0),
    ]
}
