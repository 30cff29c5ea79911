//! Whose fault the end of a process is: a gap is never the app's crash, nor the other way round.

use serde_json::Value;
use xtask::sample::Sample;

use crate::desk::{Desk, list, text};

fn tap_fault(button: &str, code: i32) -> Value {
    let desk = Desk::new();
    let flow = desk.conformance_flow(&["tapOn: Faults", &format!("tapOn: {button}")]);
    desk.replay(Sample::Conformance, &flow).json(code)
}

#[track_caller]
fn assert_gap(result: &Value, kind: &str) {
    assert!(result["failure"].is_null(), "{result:#}");
    let mut gaps = list(&result["gaps"]).iter();
    assert!(
        gaps.any(|gap| gap["fatal"] == true && gap["kind"] == kind),
        "{result:#}"
    );
}

#[test]
fn a_native_method_is_a_gap() {
    assert_gap(&tap_fault("Native code", 125), "native_code");
}

#[test]
fn a_null_from_a_service_that_we_lack_is_a_gap() {
    assert_gap(&tap_fault("Rare service", 125), "system");
}

#[test]
fn a_report_that_leads_through_a_gap_is_inconclusive() {
    let desk = Desk::new();
    let report = desk.write(
        "report.md",
        "1. Tap \"Faults\"\n2. Tap \"Rare service\"\n\nThe app crashes.\n",
    );
    let result = desk
        .reproduce(Sample::Conformance, &report)
        .with(["--budget", "20"])
        .json(3);
    assert_eq!(result["verdict"], "inconclusive");
    assert_gap(&result, "system");
}

#[test]
fn the_apps_own_handler_cannot_hide_a_crash() {
    let result = tap_fault("Hidden crash", 1);
    let failure = &result["failure"];
    assert_eq!(
        failure["exception"], "java.lang.IllegalStateException",
        "{result:#}"
    );
    assert_eq!(failure["message"], "planted");
    assert!(text(&failure["app_frame"]).starts_with("org.example.conformance.Faults.fail("));
}
