//! What `steps`, `explore`, `doctor`, `replay` and `reproduce` promise to people and scripts.

use std::fs::File;
use std::path::Path;

use xtask::sample::Sample;

use crate::desk::{Desk, apk, check, list, report, text};

#[test]
fn steps_reads_an_issue_form_and_needs_no_java() {
    let desk = Desk::new();
    let steps = desk
        .reenact("steps", &[&report("shelf-back")])
        .env("PATH", "")
        .env("JAVA_HOME", "");
    let result = steps.json(0);
    assert_eq!(result["claims_crash"], true);
    assert!(result["trace"].is_null());
    let [.., choose, back] = list(&result["steps"]) else {
        panic!("too few steps: {result:#}");
    };
    assert_eq!(
        [&choose["action"], &choose["target"], &back["action"]],
        ["tap", "Choose shelf", "back"]
    );
}

#[test]
fn steps_reads_a_trace_from_standard_input() {
    let desk = Desk::new();
    let mut steps = desk.reenact("steps", &[Path::new("-")]);
    steps
        .0
        .stdin(File::open(report("empty-statistics")).unwrap());
    let result = steps.json(0);
    assert_eq!(result["claims_crash"], true);
    assert!(list(&result["steps"]).is_empty(), "{result:#}");
    let trace = result["trace"].to_string();
    assert!(trace.contains("java.lang.ArithmeticException") && trace.contains("averageQuantity"));
}

#[test]
fn explore_finds_a_planted_bug_and_writes_a_flow_for_it() {
    let desk = Desk::new();
    let result = desk.reenact("explore", &[&apk(Sample::Pantry)]).json(1);
    assert_eq!(result["launched"], true);
    assert!(result["stats"]["median_action_ms"].is_number());
    assert!(result["stats"]["median_reset_ms"].is_number());
    let first = &list(&result["failures"])[0];
    assert!(
        text(&first["app_frame"]).starts_with("org.example.pantry."),
        "{result:#}"
    );
    let again = desk
        .replay(Sample::Pantry, &desk.path(text(&first["flow"])))
        .json(1);
    assert_eq!(again["failure"]["app_frame"], first["app_frame"]);
}

#[test]
fn explore_finds_nothing_in_the_fixed_build() {
    let result = Desk::new()
        .reenact("explore", &[&apk(Sample::PantryFixed)])
        .json(0);
    assert_eq!(result["launched"], true);
    assert_eq!(result["ended_on_gap"], false, "{result:#}");
    assert!(list(&result["failures"]).is_empty());
}

#[test]
fn doctor_tells_what_is_pending_from_what_is_done() {
    let desk = Desk::new();
    let fresh = desk
        .reenact("doctor", &[])
        .env("REENACT_CACHE", desk.path("cache"))
        .json(0);
    assert_eq!(fresh["ready"], true);
    assert_eq!(check(&fresh, "Device")["status"], "pending");
    desk.set_up();
    let done = desk.reenact("doctor", &[]).json(0);
    assert!(
        list(&done["checks"])
            .iter()
            .all(|check| check["status"] == "ok"),
        "{done:#}"
    );
}

#[test]
fn doctor_names_missing_tools() {
    let desk = Desk::new();
    let doctor = desk
        .reenact("doctor", &[])
        .env("PATH", "")
        .env("JAVA_HOME", "")
        .json(2);
    assert_eq!(doctor["ready"], false);
    for tool in ["JDK", "Maven"] {
        assert_eq!(check(&doctor, tool)["status"], "missing");
        assert!(text(&check(&doctor, tool)["detail"]).contains("install"));
    }
}

#[test]
fn replay_fails_on_a_false_assertion_and_cannot_tell_when_a_widget_is_gone() {
    let desk = Desk::new();
    for (command, code, outcome) in [
        ("assertVisible", 1, "failed"),
        ("tapOn", 125, "cannot_tell"),
    ] {
        let flow = desk.conformance_flow(&[&format!("{command}: No such words")]);
        let result = desk.replay(Sample::Conformance, &flow).json(code);
        assert_eq!(result["outcome"], outcome);
        assert!(result["failure"].is_null());
    }
}

#[test]
fn reproduce_tells_a_person_the_crash_the_steps_and_the_flow() {
    let desk = Desk::new();
    let said = desk
        .reproduce(Sample::Pantry, &report("shelf-back"))
        .printed(0)
        .stdout;
    let flow = "reenact-out/shelf-back/flow.yaml";
    for words in [
        "Reproduced",
        "NullPointerException",
        "EditorActivity.java",
        "Back",
        flow,
    ] {
        assert!(said.contains(words), "no {words:?} in:\n{said}");
    }
    assert!(desk.path(flow).is_file());
}

#[test]
fn a_report_of_no_crash_has_its_steps_completed() {
    let desk = Desk::new();
    let words = "The colours are wrong\n\n1. Tap \"Add examples\"\n2. Tap \"Rice\"\n\nThe title is too dark.\n";
    let result = desk
        .reproduce(Sample::Pantry, &desk.write("colours.md", words))
        .json(5);
    assert_eq!(result["verdict"], "steps_completed");
    assert!(result["failure"].is_null());
    assert!(
        list(&result["steps"])
            .iter()
            .all(|step| step["matched"] == true)
    );
}
