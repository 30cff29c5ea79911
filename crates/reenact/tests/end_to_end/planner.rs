//! Symptoms that are no crash, and crashes that need an unusual phone. The reports are
//! model-written. They share one JVM for each build, which the command line cannot do.

use std::time::Duration;

use reenact_apk::Apk;
use reenact_device::Device;
use reenact_device::FailureKind::{self, *};
use reenact_embedded::EmbeddedDevice;
use reenact_flow::{Flow, Outcome, replay};
use reenact_language::Similarity;
use reenact_report::{BugReport, Evidence};
use reenact_search::{Options, Reproduction, Verdict};
use xtask::sample::Sample;

use crate::desk::{Desk, apk};

const SYMPTOMS: [(FailureKind, &str); 19] = [
    (
        StateLost,
        "1. Open Week\n2. Press back\n\nThe main screen disappears.",
    ),
    (
        TextMissing,
        "1. Open Agenda\n2. Type a room in Search\n\nThere are no results for `b12`, only for `B12`.",
    ),
    (
        CutOff,
        "1. Open Agenda\n2. Tap Guide\n\nThe text is cut off at \"Ta\".",
    ),
    (
        CutOff,
        "1. Open Agenda\n2. Check Compact\n3. Rotate the phone\n\nA button is off the screen.",
    ),
    (
        InputRefused,
        "1. Open Agenda\n2. Tap Invite\n3. Tap the Guest field\n\nThe keyboard does not appear.",
    ),
    (
        StateLost,
        "1. Open Settings\n2. Tap Sort order\n3. Rotate the phone\n\nThe dialog disappears.",
    ),
    (
        StateLost,
        "1. Open Notes\n2. Rotate the phone\n\nThe text that I typed is gone.",
    ),
    (
        StateLost,
        "1. Open Settings\n2. Check Reminders\n3. Rotate the phone\n\nThe checkbox resets.",
    ),
    (
        StateLost,
        "1. Open Holidays\n2. Rotate the phone\n\nThe scroll position is lost.",
    ),
    (
        TextShown,
        "1. Open Budget\n2. Tap Average\n\nThe result is wrong: NaN.",
    ),
    (
        TextShown,
        "1. Open Tools\n2. Tap Print\n\nA toast says that the printer was not found.",
    ),
    (
        TextMissing,
        "1. Open Tools\n2. Tap \"Back up\"\n\nIt should show \"Backup complete\".",
    ),
    (
        TextMissing,
        "1. Tap Archive\n2. Add a task\n\nThe new task does not appear in the list.",
    ),
    (
        Duplicated,
        "1. Open Tags\n2. Add a tag\n\nThe tag is listed twice.",
    ),
    (
        Unchanged,
        "1. Add a task\n2. Long press the task\n3. Tap Delete\n\nThe task is still there.",
    ),
    (
        Empty,
        "1. Open Settings\n2. Tap About\n\nThe dialog is empty.",
    ),
    (NoEffect, "1. Open Tools\n2. Tap Today\n\nNothing happens."),
    (
        InputRefused,
        "I cannot enter a negative amount.\n\n1. Open Budget\n2. Type \"-5\" in Amount",
    ),
    (
        CutOff,
        "1. Open the app\n2. Open Budget\n\nThe monthly total is cut off.",
    ),
];

/// Each with its root exception.
const CRASHES: [(&str, &str); 5] = [
    (
        "UnsupportedOperationException",
        "1. Open Week\n2. Drag a day to another place\n3. Crash",
    ),
    (
        "IllegalStateException",
        "1. Open Notes\n2. Press the home button\n3. Crash",
    ),
    (
        "NullPointerException",
        "Open Tools, tap Sync and quickly press back. The app crashes.",
    ),
    (
        "OutOfMemoryError",
        "1. Put a large file on the sdcard\n2. Open Tools\n3. Tap Import\n4. Choose the large file\n5. Crash",
    ),
    (
        "IllegalStateException",
        "1. Open Holidays\n2. Tap the Filter field\n3. Crash",
    ),
];

struct Build {
    apk: Apk,
    device: EmbeddedDevice,
}

impl Build {
    fn new(sample: Sample) -> Self {
        let (apk, device) = xtask::embedded::open(&apk(sample)).unwrap();
        Self { apk, device }
    }

    fn reproduce(&mut self, text: &str) -> Reproduction {
        let evidence = Evidence {
            strings: Some(self.apk.strings()),
            mapping: None,
        };
        let report = BugReport::from_text(text, evidence);
        let options = Options {
            budget: Duration::from_secs(120),
            ..Options::default()
        };
        let words = Similarity::lexical();
        reenact_search::reproduce(
            &mut self.device,
            &self.apk,
            &report,
            &words,
            &options,
            &mut drop,
        )
        .unwrap()
    }

    fn replay(&mut self, flow: &Flow) -> Outcome {
        let flow = Flow::from_yaml(&flow.to_yaml()).unwrap();
        self.device.set_deadline(None);
        replay(&mut self.device, &flow, &flow.profile(35), &mut |_, _| ())
            .unwrap()
            .outcome
    }
}

#[test]
fn each_check_holds_on_the_bug_and_not_on_the_fix() {
    let (mut buggy, mut fixed) = (
        Build::new(Sample::Planner),
        Build::new(Sample::PlannerFixed),
    );
    let mut faults = Vec::new();
    for (kind, text) in SYMPTOMS {
        let found = buggy.reproduce(text);
        let flow = found.flow.map(|saved| saved.flow).unwrap_or_default();
        let on_the_bug = match found.reason.contains("passes with or without the bug") {
            true => Outcome::Passed,
            false => Outcome::Failed,
        };
        let seen = (
            found.verdict,
            found.failure.map(|it| it.kind),
            buggy.replay(&flow),
            fixed.reproduce(text).verdict,
            fixed.replay(&flow),
        );
        let wanted = (
            Verdict::Reproduced,
            Some(kind),
            on_the_bug,
            Verdict::StepsCompleted,
            Outcome::Passed,
        );
        faults.extend((seen != wanted).then(|| format!("{text}\n{seen:?}\n{}", flow.to_yaml())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_crash_is_found_on_the_phone_and_at_the_pace_that_it_needs() {
    let (mut buggy, mut fixed) = (
        Build::new(Sample::Planner),
        Build::new(Sample::PlannerFixed),
    );
    for (exception, text) in CRASHES {
        let found = buggy.reproduce(text);
        assert_eq!(found.verdict, Verdict::Reproduced, "{text}");
        assert!(
            found.failure.unwrap().exception.ends_with(exception),
            "{text}"
        );
        let flow = found.flow.unwrap().flow;
        assert_eq!(
            (buggy.replay(&flow), fixed.replay(&flow)),
            (Outcome::Failed, Outcome::Passed),
            "{text}"
        );
    }
}

#[test]
fn the_user_can_say_what_a_healthy_app_shows() {
    let desk = Desk::new();
    let report = desk.write("report.md", "1. Open Tools\n2. Tap Today");
    for (option, text, kind) in [
        ("--expect-visible", "Wednesday", "text_missing"),
        ("--expect-missing", "Ready", "text_shown"),
    ] {
        let found = desk
            .reproduce(Sample::Planner, &report)
            .with([option, text])
            .json(0);
        assert_eq!(found["failure"]["kind"], kind);
    }
    desk.reproduce(Sample::PlannerFixed, &report)
        .with(["--expect-visible", "Wednesday"])
        .json(5);
}
