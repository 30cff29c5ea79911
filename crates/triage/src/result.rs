//! What a triage comes to. These types are the JSON that the commands print.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::Instant;

use jiff::civil::Date;
use reenact_flow::FailureSummary;
use reenact_report::reviews::{Complaint, Fault};
use reenact_search::{SCHEMA, Verdict};
use serde::{Serialize, Serializer};

use crate::failures::{Failure, failures};
use crate::output::SEARCHES;
use crate::plan::{Entry, Omission, Topic};
use crate::record::{Done, PAGE, Presence};
use crate::standing::{Next, Standing};
use crate::{Plan, Progress, Shard};

#[derive(Serialize)]
pub struct Triage<'a> {
    schema: u32,
    pub stats: Stats,
    /// The distinct failures. Those that explain the most reports come first.
    pub groups: Vec<Group<'a>>,
    /// The most informative first.
    pub(crate) reports: Vec<Report<'a>>,
    pub bad_rows: &'a [Fault],
    /// Where the files are now that somebody had edited.
    #[serde(skip)]
    pub set_aside: Vec<PathBuf>,
    /// The searches that the rest refers to.
    #[serde(skip)]
    pub(crate) searches: HashSet<&'a str>,
}

#[derive(Serialize)]
pub struct Stats {
    pub reports: usize,
    pub crashes: usize,
    pub hangs: usize,
    pub other_bugs: usize,
    pub topics: usize,
    pub reproduced: usize,
    /// Reports that still lack a search, those of other shards among them.
    pub pending: usize,
    /// Complaints that were not searched for because their APK was not given.
    pub without_apk: usize,
    #[serde(flatten)]
    pub run: Run,
}

/// What one command did, not counting what it found in the state.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Run {
    pub new_searches: usize,
    pub new_replays: usize,
    /// The searches and replays that were due when it stopped.
    pub left_undone: usize,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

impl Run {
    pub fn new(progress: Progress, started: Instant) -> Self {
        Self {
            new_searches: progress.searches,
            new_replays: progress.replays,
            left_undone: progress.due,
            seconds: (started.elapsed().as_secs_f64() * 100.0).round() / 100.0,
            shard: None,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Report<'a> {
    pub id: &'a str,
    pub text: Cow<'a, str>,
    pub claims_crash: bool,
    pub complaint: Option<Complaint>,
    /// `None` if it was not searched for.
    pub verdict: Option<Verdict>,
    pub reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stars: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<&'a str>,
    #[serde(flatten)]
    pub subject: Option<Subject<'a>>,
    #[serde(flatten)]
    pub search: Option<Box<Search<'a>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Subject<'a> {
    pub package: &'a str,
    /// Equal for the reports of one app that say the same.
    pub topic: &'a str,
    #[serde(skip)]
    pub key: &'a str,
}

#[derive(Serialize)]
pub(crate) struct Search<'a> {
    pub version: &'a str,
    pub android: u32,
    /// The report whose miss this one shares.
    pub same_as: Option<&'a str>,
    /// The `id` of the group that explains it.
    pub group: Option<usize>,
    /// The one that explains it.
    #[serde(skip)]
    pub failure: Option<&'a FailureSummary>,
    pub flow: Option<Link<'a>>,
    pub page: Link<'a>,
    pub seconds: f64,
}

#[derive(Serialize)]
pub struct Group<'a> {
    /// Its rank, from 1.
    pub id: usize,
    pub package: &'a str,
    signature: &'a str,
    /// That of each release.
    #[serde(skip)]
    signatures: BTreeSet<&'a str>,
    pub failure: &'a FailureSummary,
    /// The ids of the reports that it explains. None for a failure that was only met on the way.
    pub reports: Vec<&'a str>,
    pub flow: Link<'a>,
    pub actions: &'a [String],
    /// False if the time ran out while it was being shortened.
    pub minimal: bool,
    pub(crate) flaky: bool,
    pub(crate) page: Link<'a>,
    pub(crate) matrix: Vec<Cell<'a>>,
    pub introduced_in: Option<&'a str>,
    pub fixed_in: Option<&'a str>,
}

#[derive(Serialize)]
pub(crate) struct Cell<'a> {
    pub version: &'a str,
    pub apk: &'a str,
    pub android: u32,
    /// `None` if the flow has not been replayed there.
    pub outcome: Option<Presence>,
    pub reason: String,
}

/// A search's file, which JSON shows as its path.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    folder: &'a Path,
    search: &'a str,
    name: &'a str,
}

impl Link<'_> {
    pub(crate) fn relative(&self) -> String {
        format!("{SEARCHES}/{}/{}", self.search, self.name)
    }

    pub fn path(&self) -> String {
        self.folder.join(self.relative()).display().to_string()
    }
}

impl Serialize for Link<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.path().serialize(serializer)
    }
}

impl<'a> Triage<'a> {
    pub(crate) fn new(plan: &'a Plan, done: &'a Done, folder: &'a Path, run: Run) -> Self {
        let standings = plan
            .topics
            .iter()
            .flat_map(|it| Standing::of_topic(it, done));
        let standings: Vec<_> = standings.collect();
        let failures = failures(&standings, &plan.matrix, done);
        let groups = failures.iter().zip(1..);
        let groups: Vec<_> = groups
            .map(|(it, id)| Group::new(it, id, plan, folder))
            .collect();

        let topics = (plan.topics.iter()).flat_map(|it| std::iter::repeat_n(it, it.members.len()));
        let mut reports = Vec::with_capacity(plan.entries.len());
        let searched = topics.zip(&standings);
        reports
            .extend(searched.map(|(topic, it)| Report::searched(topic, it, plan, &groups, folder)));
        let mut omitted: Vec<_> = plan
            .entries
            .iter()
            .filter(|it| it.omission.is_some())
            .collect();
        omitted.sort_by_key(|it| (it.complaint.is_none(), it.complaint));
        reports.extend(omitted.into_iter().map(Report::new));

        let count = |wanted| {
            reports
                .iter()
                .filter(|it| it.complaint == Some(wanted))
                .count()
        };
        let lacks_apk = |it: &&Entry| it.omission == Some(Omission::OtherApp);
        let answers = standings.iter().flat_map(|it| &it.results);
        Self {
            schema: SCHEMA,
            stats: Stats {
                reports: reports.len(),
                crashes: count(Complaint::Crash),
                hangs: count(Complaint::Hang),
                other_bugs: count(Complaint::Bug),
                topics: plan.topics.len(),
                reproduced: groups.iter().map(|it| it.reports.len()).sum(),
                pending: standings
                    .iter()
                    .filter(|it| it.next != Next::Nothing)
                    .count(),
                without_apk: plan.entries.iter().filter(lacks_apk).count(),
                run,
            },
            searches: answers.map(|it| &it.attempt.key[..]).collect(),
            groups,
            reports,
            bad_rows: &plan.faults,
            set_aside: Vec::new(),
        }
    }

    /// The words and the number of reports of each topic that has not been searched for.
    pub fn open_topics(&self) -> impl Iterator<Item = (&str, usize)> {
        let topics = self
            .reports
            .chunk_by(|one, next| one.subject == next.subject);
        let open = topics.filter(|same| same[0].verdict.is_none());
        open.filter_map(|same| Some((same[0].subject?.topic, same.len())))
    }
}

impl<'a> Report<'a> {
    fn new(entry: &'a Entry) -> Self {
        let review = &entry.review;
        Self {
            id: &review.id,
            text: match review.title.is_empty() {
                true => Cow::from(&review.body),
                false => review.text().into(),
            },
            claims_crash: entry.complaint == Some(Complaint::Crash),
            complaint: entry.complaint,
            verdict: None,
            reason: (entry.omission)
                .map_or("It has not been searched for yet.", Omission::sentence),
            date: review.date,
            stars: review.stars,
            url: review.url.as_deref(),
            subject: None,
            search: None,
        }
    }

    fn searched(
        topic: &'a Topic,
        standing: &Standing<'a>,
        plan: &'a Plan,
        groups: &[Group],
        folder: &'a Path,
    ) -> Self {
        let mut report = Self::new(&plan.entries[standing.member.entry]);
        report.subject = Some(Subject {
            package: &topic.package,
            topic: &topic.words,
            key: &topic.key,
        });
        let Some(answer) = standing.best() else {
            return report;
        };
        let (searched, on) = (answer.searched, answer.attempt.configuration);
        let is_own = answer.entry == standing.member.entry;
        let link = |name| Link {
            folder,
            search: &answer.attempt.key,
            name,
        };
        let explained =
            (searched.failure.as_ref()).filter(|_| searched.verdict == Verdict::Reproduced);
        let explains = |group: &&Group| {
            group.package == topic.package
                && explained.is_some_and(|it| group.signatures.contains(&it.signature[..]))
        };
        (report.verdict, report.reason) = (Some(searched.verdict), &searched.reason);
        report.search = Some(Box::new(Search {
            version: plan.matrix.name_of(on.release),
            android: on.android,
            same_as: (!is_own).then_some(&plan.entries[answer.entry].review.id),
            group: groups.iter().find(explains).map(|it| it.id),
            failure: explained.map(|it| &it.failure),
            flow: explained.map(|it| link(&it.file)),
            page: link(PAGE),
            seconds: if is_own { searched.seconds } else { 0.0 },
        }));
        report
    }
}

impl<'a> Group<'a> {
    fn new(failure: &Failure<'a>, id: usize, plan: &'a Plan, folder: &'a Path) -> Self {
        let (matrix, found) = (&plan.matrix, failure.best.found);
        let link = |name| Link {
            folder,
            search: &failure.best.attempt.key,
            name,
        };
        let cell = |cell: &crate::failures::Cell| Cell {
            version: matrix.name_of(cell.configuration.release),
            apk: &matrix.releases[cell.configuration.release].file,
            android: cell.configuration.android,
            outcome: cell.replayed.as_ref().map(|it| it.outcome),
            reason: (cell.replayed.as_ref().map(|it| it.reason.clone())).unwrap_or_default(),
        };
        let (introduced, fixed) = failure.span();
        let ids = failure
            .entries
            .iter()
            .map(|&at| &plan.entries[at].review.id[..]);
        Self {
            id,
            package: failure.package,
            signature: &found.signature,
            signatures: failure.signatures.clone(),
            failure: &found.failure,
            reports: ids.collect(),
            flow: link(&found.file),
            actions: &found.actions,
            minimal: !found.is_rough,
            flaky: found.is_flaky,
            page: link(PAGE),
            matrix: failure.cells.iter().map(cell).collect(),
            introduced_in: introduced.map(|it| matrix.name_of(it)),
            fixed_in: fixed.map(|it| matrix.name_of(it)),
        }
    }

    /// Such as "1.2 affected, 1.3 cannot tell". Empty for a single release.
    pub fn releases(&self) -> String {
        let releases = Vec::from_iter(self.matrix.chunk_by(|one, next| one.apk == next.apk));
        let told = releases.iter().filter(|_| releases.len() > 1).map(|cells| {
            let outcome = cells.iter().filter_map(|it| it.outcome).min();
            format!("{} {}", cells[0].version, Presence::words(outcome))
        });
        Vec::from_iter(told).join(", ")
    }

    /// Such as "came in with 1.3, gone in 1.5". Empty where the replays show neither.
    pub fn span(&self) -> String {
        let introduced = self.introduced_in.map(|it| format!("came in with {it}"));
        let fixed = self.fixed_in.map(|it| format!("gone in {it}"));
        Vec::from_iter(introduced.into_iter().chain(fixed)).join(", ")
    }
}
