//! What is to be searched for, decided before any app is run.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use reenact_apk::Manifest;
use reenact_report::reviews::{Complaint, Export, Fault, Review};
use reenact_report::{BugReport, Evidence};
use serde::{Deserialize, Serialize};

use crate::topic::{Gist, Vocabulary};
use crate::{Configuration, Matrix, key};

/// A review names a place or two, which a warm device reaches soon or never.
const REVIEW_BUDGET: Duration = Duration::from_secs(10);
/// For a report with a trace or with this many steps.
const ACCOUNT_BUDGET: Duration = Duration::from_secs(40);
const ACCOUNT_STEPS: usize = 3;

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub(crate) matrix: Matrix,
    pub(crate) entries: Vec<Entry>,
    /// The most promising first.
    pub(crate) topics: Vec<Topic>,
    pub(crate) faults: Vec<Fault>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub review: Review,
    pub complaint: Option<Complaint>,
    /// `None` for the member of a topic.
    pub omission: Option<Omission>,
}

/// Why a review is not searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Omission {
    Faultless,
    Stepless,
    OtherApp,
    Unrunnable,
}

/// Reports that say the same of one app.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Topic {
    pub key: String,
    pub package: String,
    pub words: String,
    /// The most informative first.
    pub members: Vec<Member>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    /// An index into [`Plan::entries`].
    pub entry: usize,
    pub information: usize,
    pub budget: Duration,
    /// In the order in which to make them.
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// Equal wherever a search would be given the same, in this export or a later one.
    pub key: String,
    pub configuration: Configuration,
}

impl Omission {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Faultless => "It reports no fault.",
            Self::Stepless => "It reports no crash or hang, and lists no steps to follow.",
            Self::OtherApp => "It names no app, or one whose APK was not given.",
            Self::Unrunnable => "Its releases run on none of the chosen Android versions.",
        }
    }
}

impl Plan {
    /// `apps` has one item for each release of the matrix. `budget` is that of every search.
    pub fn new(
        export: Export,
        matrix: Matrix,
        apps: &[(&Manifest, Evidence)],
        budget: Option<Duration>,
    ) -> Self {
        let knowledge = |package| {
            let newest = matrix.releases_of(package).pop();
            let evidence = newest.map(|at| apps[at].1).unwrap_or_default();
            let vocabulary = evidence.strings.map(Vocabulary::of).unwrap_or_default();
            (package, evidence, vocabulary)
        };
        let known: Vec<_> = matrix.packages().into_iter().map(knowledge).collect();
        let mut topics: HashMap<String, Topic> = HashMap::new();
        let mut place = |review: &Review, entry| {
            let is_clear = review.package.is_some() || known.len() == 1;
            let app = known.iter().find(|it| is_clear && review.may_be_of(it.0));
            let Some((complaint, report)) =
                review.complaint(app.map(|it| it.1).unwrap_or_default())
            else {
                return (None, Some(Omission::Faultless));
            };
            let omitted = |why| (Some(complaint), Some(why));
            let Some(report) = report.filter(|it| complaint != Complaint::Bug || is_account(it))
            else {
                return omitted(Omission::Stepless);
            };
            let Some((package, _, vocabulary)) = app else {
                return omitted(Omission::OtherApp);
            };
            let configurations = matrix.configurations(package, review, &report, |at| apps[at].0);
            if configurations.is_empty() {
                return omitted(Omission::Unrunnable);
            }
            let gist = Gist::of(&report, vocabulary);
            let kind = format!("{package} {complaint:?}");
            let topic = topics.entry(key([&kind[..]].into_iter().chain(gist.marks())));
            let topic = topic.or_insert_with_key(|key| Topic {
                key: key.clone(),
                package: package.to_string(),
                words: gist.words(),
                members: Vec::new(),
            });
            let usual = if is_account(&report) {
                ACCOUNT_BUDGET
            } else {
                REVIEW_BUDGET
            };
            let attempt = |it| Attempt::new(review, it, &matrix);
            topic.members.push(Member {
                entry,
                information: gist.information,
                budget: budget.unwrap_or(usual),
                attempts: configurations.into_iter().map(attempt).collect(),
            });
            (Some(complaint), None)
        };
        let entry = |(review, at)| {
            let (complaint, omission) = place(&review, at);
            Entry {
                review,
                complaint,
                omission,
            }
        };
        let entries: Vec<_> = export.reviews.into_iter().zip(0..).map(entry).collect();
        Self {
            topics: ranked(topics.into_values().collect(), &entries),
            matrix,
            entries,
            faults: export.faults,
        }
    }
}

impl Attempt {
    fn new(review: &Review, configuration: Configuration, matrix: &Matrix) -> Self {
        let release = &matrix.releases[configuration.release].key;
        let android = configuration.android.to_string();
        let parts = [release, &android, &review.title, &review.body];
        Self {
            key: key(parts.into_iter().chain(&review.comments)),
            configuration,
        }
    }
}

fn is_account(report: &BugReport) -> bool {
    report.trace.is_some() || report.steps.len() >= ACCOUNT_STEPS
}

fn ranked(mut topics: Vec<Topic>, entries: &[Entry]) -> Vec<Topic> {
    for topic in &mut topics {
        // Of two that tell as much, the shorter has fewer words to mislead a search.
        let length = |it: &Member| entries[it.entry].review.body.len();
        (topic.members).sort_by_key(|it| (Reverse(it.information), length(it)));
    }
    topics.sort_by_key(|topic| {
        let (first, size) = (&topic.members[0], topic.members.len());
        // What many people report is likelier to be real.
        let worth = first.information * (1 + size.ilog2() as usize);
        (entries[first.entry].complaint, Reverse(worth), first.entry)
    });
    topics
}
