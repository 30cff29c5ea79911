//! A suite for each app, with a case for each report that was to be searched for.

use std::collections::BTreeMap;

use reenact_page::junit::{Case, Outcome, Problem, Suite, to_xml};
use reenact_page::words;
use reenact_search::Verdict;

use crate::Triage;

const LONGEST_NAME: usize = 80;

pub fn xml(triage: &Triage) -> String {
    let mut suites: BTreeMap<&str, Vec<Case>> = BTreeMap::new();
    for report in &triage.reports {
        let Some(subject) = report.subject else {
            continue;
        };
        let search = report.search.as_deref();
        let outcome = match (report.verdict, search.and_then(|it| it.failure)) {
            (Some(Verdict::Reproduced), Some(failure)) => Outcome::Failed(failure.into()),
            (Some(Verdict::NotReproduced | Verdict::DifferentFailure), _) => Outcome::Passed,
            _ => Outcome::Skipped(report.reason.into()),
        };
        suites.entry(subject.package).or_default().push(Case {
            class: subject.package.into(),
            name: format!(
                "{}: {:.LONGEST_NAME$}",
                report.id,
                words::one_line(&report.text)
            ),
            seconds: search.map_or(0.0, |it| it.seconds),
            outcome,
            output: format!("{}\n{}", report.reason, report.text),
        });
    }
    // A failure that explains no report fails once, and not for each search that met it.
    for group in triage.groups.iter().filter(|it| it.reports.is_empty()) {
        suites.entry(group.package).or_default().push(Case {
            class: group.package.into(),
            name: format!("Unreported: {}", words::headline(group.failure)),
            seconds: 0.0,
            outcome: Outcome::Failed(Problem::from(group.failure)),
            output: group.actions.join("\n"),
        });
    }
    let suite = |(name, cases): (&str, _)| Suite {
        name: name.into(),
        cases,
    };
    to_xml(&Vec::from_iter(suites.into_iter().map(suite)))
}
