//! A search on the embedded device, and what real Android then says.

use xtask::sample::Sample;

use super::{Lab, signature};
use crate::desk::{Reenact, list, report, text};

fn reproduce(lab: &Lab) -> Reenact {
    let reproduce = (lab.desk).reproduce(Sample::Pantry, &report("rename-rotation"));
    (lab.near(reproduce)).with(["--confirm-on", "adb", "--no-pictures"])
}

#[test]
fn only_the_flow_is_replayed_on_the_phone() {
    let lab = Lab::new(Sample::Pantry, 33);
    let result = reproduce(&lab).json(0);
    let phone = format!("adb:{}", lab.phone.serial());
    assert_eq!(list(&result["confirmed_on"]), ["embedded", &phone]);
    assert!(text(&result["reason"]).ends_with(&format!("Confirmed on Android 13 ({phone}).")));
    let there = &result["confirmation"]["failure"];
    assert_eq!(signature(there), signature(&result["failure"]));
    assert_eq!(lab.phone.state().count("pm clear"), 1);
    assert_eq!(lab.phone.state().kept.install, None);
}

#[test]
fn a_failure_that_the_phone_does_not_show_is_inconclusive() {
    let lab = Lab::new(Sample::PantryFixed, 33);
    let printed = reproduce(&lab).with(["--out", "out"]).printed(3).stdout;
    assert!(printed.contains("Not confirmed on Android 13"), "{printed}");
    let last = printed.lines().last().unwrap();
    assert!(last.starts_with("Try next    reenact reproduce "), "{last}");
    assert!(last.ends_with("rename-rotation.md --device adb"), "{last}");
    assert!(lab.desk.path("out/flow.yaml").is_file());
}

#[test]
fn a_symptom_that_is_no_crash_is_confirmed_by_the_assertion_that_fails() {
    let lab = Lab::new(Sample::Pantry, 33);
    let steps = "1. Tap \"Start empty\"\n2. Tap \"Add item\"\n\nThe form is wrong.\n";
    let reproduce = (lab.desk).reproduce(Sample::Pantry, &lab.desk.write("report.md", steps));
    let reproduce = lab.near(reproduce).with(["--expect-missing", "Take photo"]);
    let result = reproduce
        .with(["--confirm-on", "adb", "--no-pictures"])
        .json(0);
    assert_eq!(result["confirmation"]["confirmed"], true, "{result:#}");
    assert!(text(&result["confirmation"]["reason"]).contains("Take photo"));
}
