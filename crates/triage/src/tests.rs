//! Plans, work and merging, on a bench that needs no device.

mod fake;

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use reenact_apk::Manifest;
use reenact_device::FailureKind;
use reenact_flow::{FailureSummary, Outcome, Replay};
use reenact_report::Evidence;
use reenact_report::reviews::{Export, Review};
use reenact_search::Verdict;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::record::{Found, Presence, Replayed};
use crate::*;
use fake::{Fake, export_crash};

const REVIEWS: [&str; 8] = [
    "Lovely, never crashes",
    "Crashes when I tap Export",
    "It force closes when I tap Export",
    "Crashes when I tap Export",
    "Crashes when I tap Shelves",
    "Sadly it crashes when I tap Shelves",
    "Keeps crashing <script>",
    "=Sorting is broken",
];

fn plan_of(texts: &[&str], seconds: u64) -> Plan {
    let release = |number: u32| Release {
        key: number.to_string(),
        version_name: Some(format!("1.{number}")),
        version_code: Some(number),
        androids: vec![30],
        ..Release::default()
    };
    let review = |(text, id): (&&str, u32)| Review {
        id: id.to_string(),
        body: text.to_string(),
        ..Review::default()
    };
    let export = Export {
        reviews: texts.iter().zip(0..).map(review).collect(),
        ..Export::default()
    };
    let matrix = Matrix {
        releases: (0..4).map(release).collect(),
        androids: Vec::new(),
    };
    let manifest = Manifest::default();
    let apps = [(&manifest, Evidence::default()); 4];
    let policy = Policy {
        budget: Some(Duration::from_secs(seconds)),
        all_bugs: false,
    };
    Plan::new(export, matrix, &apps, policy)
}

/// Returns the tasks that were finished, sorted.
fn run(plan: &Plan, folder: &Path, shard: Shard, jobs: usize, lifetime: usize) -> Vec<String> {
    let (state, log) = (State::open(folder).unwrap(), Mutex::default());
    state.keep_plan(plan, shard).unwrap();
    let effort = Effort {
        shard,
        jobs,
        deadline: None,
    };
    let outcome = work(
        plan,
        &state,
        effort,
        || Fake {
            log: &log,
            lifetime,
        },
        |_| {},
    );
    let mut log = log.into_inner().unwrap();
    assert!(outcome.is_ok() || log.len() == lifetime);
    log.sort();
    log
}

fn run_whole(plan: &Plan, folder: &TempDir) -> Vec<String> {
    run(plan, folder.path(), Shard::WHOLE, 1, usize::MAX)
}

/// With the folder's name left out of the paths.
fn result(plan: &Plan, folder: &Path) -> Value {
    let state = State::open(folder).unwrap();
    let json = save(plan, &state, Run::default(), |it| json!(it).to_string()).unwrap();
    serde_json::from_str(&json.replace(folder.to_str().unwrap(), "")).unwrap()
}

fn report<'a>(result: &'a Value, id: &str) -> &'a Value {
    let reports = result["reports"].as_array().unwrap();
    reports.iter().find(|it| it["id"] == id).unwrap()
}

#[test]
fn a_failure_is_grouped_and_placed_among_the_releases() {
    let (plan, folder) = (plan_of(&REVIEWS, 1), TempDir::new().unwrap());
    run_whole(&plan, &folder);
    let result = result(&plan, folder.path());
    let group = &result["groups"][0];
    assert_eq!(group["reports"], json!(["1", "3", "2"]));
    assert_eq!(
        [&group["introduced_in"], &group["fixed_in"]],
        ["1.1", "1.3"]
    );
    assert_eq!(report(&result, "2")["version"], "1.2");
    assert_eq!(report(&result, "5")["same_as"], "4");
    assert_eq!(report(&result, "0")["verdict"], Value::Null);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read(INDEX).contains("crashing &lt;script&gt;"));
    assert!(read(CSV).contains("\"'=Sorting"));
    assert!(read(CSV).contains(r#""reproduced","1","IOException""#));
    assert!(read(JUNIT).contains(r#"tests="6" failures="3""#));
}

#[test]
fn a_class_that_another_release_numbers_anew_makes_no_second_group() {
    let (mut plan, folder) = (plan_of(&REVIEWS, 1), TempDir::new().unwrap());
    let members = plan.topics.iter_mut().flat_map(|it| &mut it.members);
    for member in members.filter(|it| it.entry == 2) {
        member.attempts.retain(|it| it.configuration.release == 1);
    }
    run_whole(&plan, &folder);
    let result = result(&plan, folder.path());
    assert_eq!(
        [
            &report(&result, "1")["version"],
            &report(&result, "2")["version"]
        ],
        ["1.2", "1.1"]
    );
    assert_eq!(result["groups"].as_array().unwrap().len(), 1);
    assert_eq!(report(&result, "2")["group"], result["groups"][0]["id"]);
}

#[test]
fn a_table_that_was_edited_is_set_aside() {
    let (plan, folder) = (plan_of(&REVIEWS, 1), TempDir::new().unwrap());
    result(&plan, folder.path());
    std::fs::write(folder.path().join(CSV), "owner").unwrap();
    result(&plan, folder.path());
    result(&plan, folder.path());
    let read = |name| std::fs::read_to_string(folder.path().join(name)).ok();
    assert_eq!(read("triage.edited-1.csv").as_deref(), Some("owner"));
    assert_eq!(
        [read("triage.edited-2.csv"), read("index.edited-1.html")],
        [None, None]
    );
}

#[test]
fn a_replay_clears_a_release_only_if_its_flow_could_have_failed() {
    let presence = |outcome, kind, is_flaky, asserts| {
        let found = Found {
            signature: String::new(),
            failure: FailureSummary {
                kind,
                ..export_crash()
            },
            file: String::new(),
            yaml: String::new(),
            actions: Vec::new(),
            is_flaky,
            is_rough: false,
            asserts,
        };
        let replay = Replay {
            outcome,
            reason: String::new(),
            failure: None,
            expected: None,
            gaps: Vec::new(),
        };
        Replayed::new(replay, &found).outcome
    };
    let (crash, check) = (FailureKind::Crash, FailureKind::StateLost);
    assert_eq!(
        presence(Outcome::Passed, crash, false, false),
        Presence::NotAffected
    );
    assert_eq!(
        presence(Outcome::Passed, crash, true, false),
        Presence::CannotTell
    );
    assert_eq!(
        presence(Outcome::Passed, check, false, false),
        Presence::CannotTell
    );
    assert_eq!(
        presence(Outcome::Failed, check, false, true),
        Presence::Affected
    );
}

#[test]
fn a_search_that_fails_does_not_hold_up_the_others() {
    let plan = plan_of(&["Crashes when I tap Poison", REVIEWS[1]], 1);
    let folder = TempDir::new().unwrap();
    let (state, log) = (State::open(folder.path()).unwrap(), Mutex::default());
    let effort = Effort {
        shard: Shard::WHOLE,
        jobs: 1,
        deadline: None,
    };
    let bench = || Fake {
        log: &log,
        lifetime: usize::MAX,
    };
    let error = work(&plan, &state, effort, bench, |_| {}).unwrap_err();
    assert!(
        error.to_string().starts_with("the search for 0 "),
        "{error}"
    );
    drop(state);
    let stats = &result(&plan, folder.path())["stats"];
    assert_eq!([&stats["reproduced"], &stats["pending"]], [1, 1]);
}

#[test]
fn one_odd_wording_does_not_decide_for_a_large_topic() {
    let texts = [
        ". perhaps",
        ". So very sad",
        ". So very, very sad",
        ". So very, very, very sad",
    ];
    let texts = texts.map(|end| format!("{}{end}", REVIEWS[1]));
    let plan = plan_of(&texts.each_ref().map(String::as_str), 1);
    let folder = TempDir::new().unwrap();
    run_whole(&plan, &folder);
    let result = result(&plan, folder.path());
    assert_eq!(result["stats"]["topics"], 1);
    assert_eq!(result["groups"][0]["reports"], json!(["1", "2", "3"]));
}

#[test]
fn reproduced_is_not_passed_to_a_report_that_says_the_same() {
    let plan = plan_of(
        &[REVIEWS[1], "Crashes when I tap Export. Or perhaps not"],
        1,
    );
    let folder = TempDir::new().unwrap();
    run_whole(&plan, &folder);
    let result = result(&plan, folder.path());
    assert_eq!(result["stats"]["topics"], 1);
    assert_eq!(report(&result, "0")["verdict"], "reproduced");
    assert_eq!(report(&result, "1")["verdict"], "different_failure");
}

#[test]
fn a_new_export_costs_only_its_new_rows_and_a_larger_budget_only_the_misses() {
    let folder = TempDir::new().unwrap();
    run_whole(&plan_of(&REVIEWS, 1), &folder);
    let longer = [&["Crashes when I tap Help"], &REVIEWS[..]].concat();
    let tasks = run_whole(&plan_of(&longer, 1), &folder);
    assert_eq!(tasks, [0, 1, 2, 3].map(|it| format!("{} {it}", longer[0])));
    let tasks = run_whole(&plan_of(&REVIEWS[..2], 2), &folder);
    assert_eq!(tasks, [format!("{} 3", REVIEWS[1])]);
}

#[test]
fn merging_refuses_a_missing_shard_and_one_of_another_plan() {
    let root = TempDir::new().unwrap();
    let folders = ["1", "2"].map(|name| root.path().join(name));
    for (folder, number) in folders.iter().zip(1..) {
        let plan = plan_of(&REVIEWS[..number as usize], 1);
        run(&plan, folder, Shard { number, count: 2 }, 1, usize::MAX);
    }
    let refusal = |folders| {
        format!(
            "{:#}",
            merge(folders, &root.path().join("all")).err().unwrap()
        )
    };
    assert!(refusal(&folders[..1]).contains("shard 2/2 is missing"));
    assert!(refusal(&folders).contains("other APKs, reports or options"));
}

#[test]
fn a_folder_in_use_of_another_format_or_with_the_users_files_is_refused() {
    let refusal = |folder: &TempDir| format!("{:#}", State::open(folder.path()).err().unwrap());
    let folder = TempDir::new().unwrap();
    let state = State::open(folder.path()).unwrap();
    assert!(refusal(&folder).contains("another triage is running"));
    state
        .database
        .pragma_update(None, "user_version", 99)
        .unwrap();
    drop(state);
    assert!(refusal(&folder).contains("format 99"));

    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join(INDEX), "mine").unwrap();
    assert!(refusal(&folder).contains("index.html that no triage wrote"));
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_run_that_is_cut_short_loses_and_repeats_nothing(lifetime in 0..14_usize) {
        let (plan, [whole, cut]) = (plan_of(&REVIEWS, 1), [(); 2].map(|()| TempDir::new().unwrap()));
        let mut tasks = run(&plan, cut.path(), Shard::WHOLE, 1, lifetime);
        tasks.extend(run_whole(&plan, &cut));
        let searches = |mut tasks: Vec<String>| {
            tasks.retain(|it| !it.starts_with("tapOn"));
            tasks.sort();
            tasks
        };
        prop_assert_eq!(searches(tasks), searches(run_whole(&plan, &whole)));
        prop_assert_eq!(result(&plan, cut.path()), result(&plan, whole.path()));
    }

    #[test]
    fn any_shards_and_jobs_come_to_the_result_of_one(count in 1..5_u32, jobs in 1..4_usize) {
        let (plan, root, whole) = (plan_of(&REVIEWS, 1), TempDir::new().unwrap(), TempDir::new().unwrap());
        let folders: Vec<_> = (1..=count).map(|it| root.path().join(it.to_string())).collect();
        for (folder, number) in folders.iter().zip(1..) {
            run(&plan, folder, Shard { number, count }, jobs, usize::MAX);
        }
        let all = root.path().join("all");
        let (merged, _) = merge(&folders, &all).unwrap();
        run_whole(&plan, &whole);
        prop_assert_eq!(result(&merged, &all), result(&plan, whole.path()));
    }
}
