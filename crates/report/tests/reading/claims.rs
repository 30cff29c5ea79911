use reenact_device::FailureKind;
use reenact_report::PreconditionKind::*;

use crate::read;

#[test]
fn a_crash_is_claimed_in_many_words() {
    for text in [
        "It force closes",
        "Pantry keeps stopping",
        "The app just closes itself",
        "NPE in export",
        "闪退",
    ] {
        assert!(read(text).claims_crash, "{text}");
    }
    for text in [
        "It doesn't crash, but the sum is off",
        "Turn off crash reporting",
        "The timer stops at ten",
    ] {
        assert!(!read(text).claims_crash, "{text}");
    }
}

#[test]
fn a_crash_at_launch_is_told_from_one_on_opening_a_screen() {
    assert!(read("Crashes as soon as I open it").claims_launch_crash);
    assert!(read("1. Open the app\n2. It crashes").claims_launch_crash);
    assert!(!read("Crashes when I open the shelves").claims_launch_crash);
    assert!(!read("Crashes on start of a timer").claims_launch_crash);
}

#[test]
fn any_complaint_but_a_crash_is_another_symptom() {
    for text in [
        "1. Tap Sort\n2. Tap Date\n3. The rows are upside down",
        "# Ugly icon\n1. Tap Tools\n2. Tap Help",
    ] {
        assert!(read(text).other_symptom, "{text}");
    }
    assert!(!read("1. Tap Sort, a list appears\n2. Tap Date\n3. See the result").other_symptom);
    let hang = read("It freezes when I tap Sort");
    assert_eq!(
        (hang.failure_kind, hang.claims_crash, hang.other_symptom),
        (Some(FailureKind::Anr), false, true)
    );
}

#[test]
fn the_android_version_is_where_the_bug_was_seen() {
    for (text, api) in [
        ("OS: Android 8.1.0", 27),
        ("on android 8", 26),
        ("### Android version\n\n12L", 32),
        ("Emulator, API level 30", 30),
        ("My tablet has Marshmallow", 23),
        ("Works fine on Android 9. Crashes on Android 13.", 33),
    ] {
        assert_eq!(read(text).android, Some(api), "{text}");
    }
}

#[test]
fn the_apps_version_is_not_androids() {
    let report = read("Android version: 7.1\nKernel version: 3.10\nPantry version: 2.4.1-beta2");
    assert_eq!(report.app_version.as_deref(), Some("2.4.1-beta2"));
}

#[test]
fn preconditions_and_values_are_kept() {
    let report = read(
        "In airplane mode, deny the camera permission. A price of 1e99 or \"n/a\" crashes it.",
    );
    let kinds: Vec<_> = report.preconditions.iter().map(|one| one.kind).collect();
    assert_eq!(kinds, [Offline, PermissionDenied]);
    assert_eq!(report.values, ["1e99", "n/a"]);
}

#[test]
fn a_crash_may_be_told_under_what_was_expected() {
    let text = "1. Tap Save\n\n**Expected**\nThe list. Instead the app is gone.";
    assert!(reenact_report::BugReport::from_text(text, Default::default()).claims_crash);
}
