//! From an export to a [`Plan`].

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use reenact_apk::Manifest;
use reenact_report::reviews::{Complaint, Export, Review};
use reenact_report::{BugReport, Evidence};

use crate::plan::{Attempt, Entry, Member, Omission, Topic};
use crate::topic::{Gist, Vocabulary};
use crate::{Configuration, Matrix, Plan, key};

/// A review names a place or two, which a warm device reaches soon or never.
const REVIEW_BUDGET: Duration = Duration::from_secs(10);
/// For an issue, which may list many steps, and for a trace, which tells when to stop.
const ACCOUNT_BUDGET: Duration = Duration::from_secs(40);

/// One odd wording should not decide for many reports, so each doubling of a topic earns a trial.
const MOST_TRIALS: usize = 4;

/// What the user may choose of a plan.
#[derive(Clone, Copy, Default)]
pub struct Policy {
    /// That of every search, in place of the usual ones.
    pub budget: Option<Duration>,
    /// Also searches for the reviews of a bug that is neither a crash nor a hang.
    pub all_bugs: bool,
}

struct Planner<'a> {
    matrix: &'a Matrix,
    releases: &'a [(&'a Manifest, Evidence<'a>)],
    policy: Policy,
    apps: Vec<App<'a>>,
}

/// A package, as its newest release speaks.
struct App<'a> {
    package: &'a str,
    evidence: Evidence<'a>,
    vocabulary: Vocabulary,
}

impl Plan {
    /// `releases` has one item for each of the matrix's.
    pub fn new(
        export: Export,
        matrix: Matrix,
        releases: &[(&Manifest, Evidence)],
        policy: Policy,
    ) -> Self {
        let app = |package| {
            let newest = matrix.releases_of(package).pop();
            let evidence = newest.map(|at| releases[at].1).unwrap_or_default();
            App {
                package,
                evidence,
                vocabulary: evidence.strings.map(Vocabulary::of).unwrap_or_default(),
            }
        };
        let planner = Planner {
            matrix: &matrix,
            releases,
            policy,
            apps: matrix.packages().into_iter().map(app).collect(),
        };
        let mut topics: HashMap<String, Topic> = HashMap::new();
        let entry = |(review, at): (Review, usize)| {
            let app = planner.app_of(&review);
            let told = review.complaint(app.map(|it| it.evidence).unwrap_or_default());
            let complaint = told.as_ref().map(|it| it.0);
            let told = told.ok_or(Omission::Faultless);
            let placed = told.and_then(|told| planner.place(&review, at, told, app));
            let placed = placed.map(|(topic, member)| {
                topics
                    .entry(topic.key.clone())
                    .or_insert(topic)
                    .members
                    .push(member);
            });
            Entry {
                review,
                complaint,
                omission: placed.err(),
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

impl Planner<'_> {
    fn app_of(&self, review: &Review) -> Option<&App<'_>> {
        let is_clear = review.package.is_some() || self.apps.len() == 1;
        self.apps
            .iter()
            .find(|it| is_clear && review.may_be_of(it.package))
    }

    /// The topic comes with no members.
    fn place(
        &self,
        review: &Review,
        entry: usize,
        (complaint, report): (Complaint, Option<BugReport>),
        app: Option<&App>,
    ) -> Result<(Topic, Member), Omission> {
        let is_wanted =
            complaint != Complaint::Bug || self.policy.all_bugs || review.is_written_up();
        if !is_wanted {
            return Err(Omission::Stepless);
        }
        let app = app.ok_or(Omission::OtherApp)?;
        let report = report.unwrap_or_else(|| review.understand(app.evidence));
        if complaint == Complaint::Bug && report.steps.is_empty() {
            return Err(Omission::Stepless);
        }
        let manifest = |at: usize| self.releases[at].0;
        let configurations = (self.matrix).configurations(app.package, review, &report, manifest);
        if configurations.is_empty() {
            return Err(Omission::Unrunnable);
        }
        let gist = Gist::of(&report, &app.vocabulary);
        let kind = format!("{} {complaint:?}", app.package);
        let topic = Topic {
            key: key([&kind[..]].into_iter().chain(gist.marks())),
            package: app.package.into(),
            words: gist.words(),
            members: Vec::new(),
            trials: 1,
        };
        let is_account = is_account(review, &report);
        let usual = if is_account {
            ACCOUNT_BUDGET
        } else {
            REVIEW_BUDGET
        };
        let attempt = |it| Attempt::new(review, it, self.matrix);
        let member = Member {
            entry,
            information: gist.information,
            // Among reviews that say the same, further steps are mostly other complaints.
            clarity: if is_account {
                gist.information + gist.trigger
            } else {
                gist.trigger
            },
            budget: self.policy.budget.unwrap_or(usual),
            attempts: configurations.into_iter().map(attempt).collect(),
        };
        Ok((topic, member))
    }
}

/// An issue or a trace, unlike a store review's line or two.
pub fn is_account(review: &Review, report: &BugReport) -> bool {
    report.trace.is_some() || review.is_written_up()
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

fn ranked(mut topics: Vec<Topic>, entries: &[Entry]) -> Vec<Topic> {
    for topic in &mut topics {
        // The shorter has fewer words to mislead a search.
        let length = |it: &Member| entries[it.entry].review.body.len();
        (topic.members).sort_by_key(|it| (Reverse(it.clarity), length(it)));
        if topic.members[0].information > 0 {
            topic.trials = (topic.members.len().ilog2() as usize).clamp(1, MOST_TRIALS);
        }
    }
    topics.sort_by_cached_key(|topic| {
        let (first, size) = (&topic.members[0], topic.members.len());
        let information = topic.members.iter().map(|it| it.information).max();
        // What many people report is likelier to be real.
        let worth = information.unwrap_or_default() * (1 + size.ilog2() as usize);
        (entries[first.entry].complaint, Reverse(worth), first.entry)
    });
    topics
}
