//! The whole search, from a report's text to a verdict, on a fake app.

mod fake;
mod papers;

use reenact_apk::Manifest;
use reenact_flow::{Flow, Outcome, replay};
use reenact_language::Similarity;
use reenact_report::{BugReport, Evidence};

use crate::{App, Options, Reproduction, SearchError, Strategy, Verdict, choose_android};
use fake::{Bug, Bug::*, Fake, trace_of};

const ALL_CRASHES: [Bug; 7] = [
    BackFromSettings,
    BlankServings,
    ShareRecipe,
    SoundsThenOpen,
    RotateInEditor,
    Licences,
    Keypad,
];

/// Each bug, a report of it, and the shortest way to it.
const CASES: [(Bug, &str, usize); 7] = [
    (
        BackFromSettings,
        "The app crashes when I press back in the settings.",
        4,
    ),
    (
        BlankServings,
        "1. Add a recipe\n2. Enter a name\n3. Leave servings empty\n4. Save\n5. Crash",
        6,
    ),
    (
        ShareRecipe,
        "Long press a recipe and choose Share. It force closes.",
        8,
    ),
    (
        SoundsThenOpen,
        "1. Enable sounds in Settings\n2. Go back\n3. Tap any recipe\nThe app crashes.",
        11,
    ),
    (
        RotateInEditor,
        "Tap New recipe, then rotate the phone: crash",
        4,
    ),
    (Licences, "Opening the licenses crashes the app", 5),
    (
        Keypad,
        "1. Open the converter\n2. Enter \"3 ! %\"\n3. It crashes",
        4,
    ),
];

fn manifest() -> Manifest {
    Manifest {
        package: "org.example".into(),
        min_sdk: 26,
        target_sdk: 31,
        ..Manifest::default()
    }
}

fn with_app<T>(run: impl FnOnce(&App) -> T) -> T {
    run(&App {
        manifest: &manifest(),
        places: &[],
        strings: None,
        limitations: &[],
    })
}

fn search_with(bugs: &[Bug], text: &str, options: &Options) -> Result<Reproduction, SearchError> {
    let report = BugReport::from_text(text, Evidence::default());
    let (device, similarity) = (&mut Fake::new(bugs), Similarity::lexical());
    let watcher = &mut device.watcher();
    with_app(|app| crate::reproduce::reproduce(device, app, &report, &similarity, options, watcher))
}

fn search(bugs: &[Bug], text: &str) -> Reproduction {
    search_with(bugs, text, &Options::default()).unwrap()
}

fn outcome(bugs: &[Bug], flow: &Flow) -> Outcome {
    let flow = Flow::from_yaml(&flow.to_yaml()).unwrap();
    let replayed = replay(
        &mut Fake::new(bugs),
        &flow,
        &flow.profile(30),
        &mut |_, _| (),
    );
    replayed.unwrap().outcome
}

fn assert_shows(result: &Reproduction, bug: Bug) {
    assert_eq!(
        result.verdict,
        Verdict::Reproduced,
        "{bug:?}: {}",
        result.reason
    );
    assert_eq!(
        result.failure.as_ref().unwrap().trace,
        trace_of(bug).to_string()
    );
}

#[test]
fn each_report_gives_a_minimal_flow_that_fails_on_the_bug_and_passes_on_the_fix() {
    for (bug, text, actions) in CASES {
        let result = search(&[bug], text);
        assert_shows(&result, bug);
        assert_eq!(result.flow_actions, Some(actions), "{bug:?}");
        let flow = result.flow.unwrap().flow;
        assert_eq!(flow.actions().count(), actions);
        assert_eq!(outcome(&[bug], &flow), Outcome::Failed);
        assert_eq!(outcome(&[], &flow), Outcome::Passed);
    }
}

#[test]
fn another_crash_of_the_same_app_is_never_the_reported_one() {
    for (bug, text, _) in CASES {
        for other in ALL_CRASHES
            .into_iter()
            .chain([AtLaunch])
            .filter(|&it| it != bug)
        {
            let result = search(&[other], text);
            assert_ne!(
                result.verdict,
                Verdict::Reproduced,
                "{other:?} taken for {bug:?}"
            );
        }
    }
}

#[test]
fn a_trace_alone_finds_its_crash_among_others() {
    let result = search(
        &ALL_CRASHES,
        &format!("It crashed:\n{}", trace_of(ShareRecipe)),
    );
    assert_shows(&result, ShareRecipe);
}

#[test]
fn a_crash_that_does_not_fit_keeps_its_flow() {
    let result = search(&[BackFromSettings], "Tapping Converter crashes the app");
    assert_eq!(result.verdict, Verdict::DifferentFailure);
    assert_eq!(
        outcome(&[BackFromSettings], &result.flow.unwrap().flow),
        Outcome::Failed
    );
}

#[test]
fn a_crash_on_the_way_is_not_the_one_at_the_end() {
    let text = "1. Open Settings\n2. Tap Licences\n3. Tap \"Print\"\n4. Crash";
    let result = search(&[Licences], text);
    assert_eq!(result.verdict, Verdict::DifferentFailure);
    assert!(
        result.reason.contains("fails already at"),
        "{}",
        result.reason
    );
}

#[test]
fn the_same_plain_ending_in_another_kind_of_app_does_not_fit() {
    let text = "1. Add a playlist\n2. Type a name\n3. Tap Save\n4. Crash";
    assert_eq!(
        search(&[BlankServings], text).verdict,
        Verdict::DifferentFailure
    );
}

#[test]
fn a_crash_at_launch_fits_a_report_of_one() {
    let result = search(&[AtLaunch], "Crashes on startup every time");
    assert_shows(&result, AtLaunch);
    assert_eq!(result.flow_actions, Some(0));
}

#[test]
fn a_report_of_another_symptom_is_never_answered_with_a_crash() {
    let text = "1. Open Settings\n2. Tap Licences\n3. The text is cut off";
    assert_ne!(search(&[Licences], text).verdict, Verdict::Reproduced);
    let result = search(&[], text);
    assert_eq!(result.verdict, Verdict::StepsCompleted);
    assert_eq!(outcome(&[], &result.flow.unwrap().flow), Outcome::Passed);
}

#[test]
fn a_gap_is_inconclusive_only_where_it_blocks_a_step() {
    let blocked = search(
        &[GapInSettings],
        "Open Settings and tap Licences. It crashes.",
    );
    assert_eq!(blocked.verdict, Verdict::Inconclusive);
    assert!(blocked.reason.contains("no telephony service"));
    let free = search(&[GapInSettings], "Tapping Converter crashes the app");
    assert_eq!(free.verdict, Verdict::NotReproduced);
}

#[test]
fn a_miss_says_where_it_stuck() {
    let result = search(&[], "1. Open Settings\n2. Tap \"Cloud sync\"\n3. Crash");
    assert_eq!(result.verdict, Verdict::NotReproduced);
    let matched: Vec<bool> = result.steps.iter().map(|step| step.matched).collect();
    assert_eq!(matched, [true, false]);
    assert!(result.questions[0].contains("Cloud sync"));
}

#[test]
fn a_flaky_failure_says_how_often_it_recurred() {
    let result = search(&[FlakyLicences], "Opening the licenses crashes the app");
    assert_shows(&result, FlakyLicences);
    let recurrence = result.recurrence.unwrap();
    assert!(recurrence.failures < recurrence.replays);
}

#[test]
fn the_same_seed_gives_the_same_search() {
    let options = Options {
        seed: 7,
        strategy: Strategy::Random,
        ..Options::default()
    };
    for options in [options, Options::default()] {
        let run = || search_with(&[Licences], CASES[5].1, &options).unwrap();
        let (one, other) = (run(), run());
        assert_shows(&one, Licences);
        assert_eq!(one.stats.actions, other.stats.actions);
        assert_eq!(one.flow.unwrap().flow, other.flow.unwrap().flow);
    }
}

#[test]
fn a_setup_flow_starts_every_flow_and_must_run() {
    let run = |label: &str| {
        let yaml = format!("appId: org.example\n---\n- launchApp\n- tapOn: {label}");
        let setup = Flow::from_yaml(&yaml).unwrap();
        let options = Options {
            setup: Some(&setup),
            ..Options::default()
        };
        search_with(&[Licences], CASES[5].1, &options)
    };
    let flow = run("Got it").unwrap().flow.unwrap().flow;
    assert!(flow.to_yaml().contains("runFlow"));
    assert_eq!(outcome(&[Licences], &flow), Outcome::Failed);
    assert!(matches!(run("Log in"), Err(SearchError::Setup(_))));
}

#[test]
fn exploring_gives_each_failure_once_and_tells_of_gaps() {
    let explore = |bugs| {
        let (device, options) = (&mut Fake::new(bugs), Options::default());
        let watcher = &mut device.watcher();
        with_app(|app| crate::explore::explore(device, app, 600, &options, watcher)).unwrap()
    };
    let found = explore(&[Licences, ShareRecipe, RotateInEditor]);
    assert!(found.launched && !found.ended_on_gap);
    let mut lengths: Vec<usize> = found.failures.iter().map(|it| it.flow_actions).collect();
    lengths.sort();
    assert_eq!(lengths, [4, 5, 8]);
    assert!(explore(&[GapInSettings]).ended_on_gap);
    assert!(!explore(&[AtLaunch]).launched);
}

#[test]
fn the_result_has_the_documented_fields() {
    let json = serde_json::to_value(search(&[BackFromSettings], CASES[0].1)).unwrap();
    assert_eq!(json["verdict"], "reproduced");
    assert_eq!(json["failure"]["kind"], "crash");
    assert_eq!(
        json["failure"]["exception"],
        "java.lang.IllegalStateException"
    );
    assert_eq!(json["flow_actions"], 4);
    assert!(json["flow"].is_null() && json["stats"]["resets"].is_u64());
    assert!(
        json["steps"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["matched"] == true)
    );
}

#[test]
fn android_follows_the_report_where_the_app_can_run_on_it() {
    let choose = |reported| choose_android(reported, &manifest(), &[24, 30, 35]);
    assert_eq!(
        [Some(35), Some(24), Some(19), None].map(choose),
        [35, 30, 30, 30].map(Some)
    );
    assert_eq!(choose_android(None, &manifest(), &[24]), None);
    let old = Manifest {
        min_sdk: 9,
        target_sdk: 15,
        ..manifest()
    };
    let choose = |reported| choose_android(reported, &old, &[24, 26, 35]);
    assert_eq!(
        [Some(24), Some(19), None].map(choose),
        [24, 26, 26].map(Some)
    );
}

#[test]
fn chatty_prose_fits_by_its_words_and_only_its_own_crash() {
    let text = "So I was using my thumb on a new recipe, the phone went sideways and the app dies.";
    assert_shows(&search(&[RotateInEditor, Licences], text), RotateInEditor);
    let others = [BlankServings, ShareRecipe, Licences];
    assert_ne!(search(&others, text).verdict, Verdict::Reproduced);
}

#[test]
fn a_memory_answers_a_second_report_of_the_same_bug_and_no_other() {
    let memory = crate::Memory::default();
    let options = Options {
        memory: Some(&memory),
        ..Options::default()
    };
    let search = |text| search_with(&[Licences, ShareRecipe], text, &options).unwrap();
    assert_shows(&search("Opening the licences crashes the app"), Licences);
    let again = search("It crashes when I tap Licences");
    assert_shows(&again, Licences);
    assert_eq!(again.stats.actions, 0);
    assert_shows(&search(CASES[2].1), ShareRecipe);
    assert_ne!(search(CASES[0].1).verdict, Verdict::Reproduced);
}

#[test]
fn each_action_names_its_step_or_is_inferred() {
    let found = search(&[ShareRecipe], CASES[2].1);
    let steps: Vec<_> = found.actions.iter().map(|action| action.step).collect();
    assert_eq!(steps.len(), CASES[2].2);
    assert!(steps.starts_with(&[None]) && steps.ends_with(&[Some(0), Some(1)]));
    let miss = search(&[], CASES[2].1);
    let furthest = miss.furthest.unwrap().flow;
    assert_eq!(miss.actions.len(), furthest.actions().count());
    assert!(miss.map.screens.len() > miss.furthest_screen.unwrap());
}

#[test]
fn a_crash_that_needs_another_value_than_the_reported_one_does_not_fit() {
    let text =
        "1. Tap New recipe\n2. Type \"Soup\" in Name\n3. Type 4 in Servings\n4. Save\n5. Crash";
    assert_eq!(
        search(&[BlankServings], text).verdict,
        Verdict::DifferentFailure
    );
}

#[test]
fn the_search_ends_after_the_actions_that_it_is_given() {
    let options = Options {
        most_actions: Some(30),
        ..Options::default()
    };
    let result = search_with(&[], CASES[2].1, &options).unwrap();
    assert_eq!(
        (result.verdict, result.stats.actions),
        (Verdict::NotReproduced, 30)
    );
}

#[test]
fn a_crash_on_deleting_is_not_one_on_sharing() {
    let text = "The app crashes after you delete a recipe that you wanted to share";
    assert_eq!(
        search(&[ShareRecipe], text).verdict,
        Verdict::DifferentFailure
    );
}
