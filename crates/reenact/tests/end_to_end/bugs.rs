//! Each planted bug of the sample app: from its report, and by its flow.

use std::fs;

use serde_json::Value;
use xtask::sample::Sample;

use crate::desk::{Desk, flow, report, sample_file, text};

struct Bug {
    name: &'static str,
    /// The root cause of a crash, or `None` for an ANR.
    exception: Option<&'static str>,
    /// The app's first method in the trace.
    method: &'static str,
    /// The length of a flow that follows the report with nothing to spare.
    most_actions: u64,
}

impl Bug {
    #[track_caller]
    fn assert_is(&self, failure: &Value) {
        let kind = if self.exception.is_some() {
            "crash"
        } else {
            "anr"
        };
        assert_eq!(failure["kind"], kind, "{failure:#}");
        if let Some(exception) = self.exception {
            assert_eq!(failure["exception"], exception, "{failure:#}");
        }
        let frame = text(&failure["app_frame"]);
        assert!(
            frame.starts_with(&format!("org.example.pantry.{}(", self.method)),
            "{failure:#}"
        );
        assert!(text(&failure["trace"]).contains(frame));
    }

    fn assert_flow_tells_the_builds_apart(&self, flow: &std::path::Path) {
        let desk = Desk::new();
        let buggy = desk.replay(Sample::Pantry, flow).json(1);
        assert_eq!(buggy["outcome"], "failed");
        assert!(buggy["failure"].is_object(), "{buggy:#}");
        self.assert_is(&buggy["failure"]);
        assert_eq!(
            desk.replay(Sample::PantryFixed, flow).json(0)["outcome"],
            "passed"
        );
    }

    fn assert_reproduced(&self) {
        let desk = Desk::new();
        let result = desk.reproduce(Sample::Pantry, &report(self.name)).json(0);
        assert_eq!(result["verdict"], "reproduced");
        self.assert_is(&result["failure"]);
        let written = desk.path(text(&result["flow"]));
        let yaml = fs::read_to_string(&written).unwrap();
        assert!(
            result["flow_actions"].as_u64().unwrap() <= self.most_actions,
            "{yaml}"
        );
        let saved = fs::read(written.with_file_name("result.json")).unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&saved).unwrap(), result);
        self.assert_flow_tells_the_builds_apart(&written);
    }
}

macro_rules! bugs {
    ($($module:ident: $name:literal, $exception:expr, $method:literal, $most_actions:literal;)*) => {
        const NAMES: &[&str] = &[$($name),*];
        $(mod $module {
            const BUG: super::Bug = super::Bug {
                name: $name,
                exception: $exception,
                method: $method,
                most_actions: $most_actions,
            };

            #[test]
            fn the_report_is_reproduced() {
                BUG.assert_reproduced();
            }

            #[test]
            fn the_flow_fails_only_on_the_buggy_build() {
                BUG.assert_flow_tells_the_builds_apart(&super::flow(BUG.name));
            }
        })*
    };
}

bugs! {
    backup_freeze: "backup-freeze", None, "SettingsActivity.backUp", 4;
    contacts_denied: "contacts-denied",
        Some("java.lang.SecurityException"), "ShoppingListActivity.contactNames", 5;
    duplicate_name: "duplicate-name",
        Some("android.database.sqlite.SQLiteConstraintException"), "ItemProvider.insert", 9;
    empty_quantity: "empty-quantity",
        Some("java.lang.NumberFormatException"), "EditorActivity.save", 5;
    empty_statistics: "empty-statistics",
        Some("java.lang.ArithmeticException"), "StatisticsActivity.averageQuantity", 3;
    no_camera: "no-camera",
        Some("android.content.ActivityNotFoundException"), "EditorActivity.takePhoto", 3;
    rename_rotation: "rename-rotation",
        Some("java.lang.NullPointerException"), "RenameDialog.onCreateDialog", 4;
    shelf_back: "shelf-back",
        Some("java.lang.NullPointerException"), "EditorActivity.onActivityResult", 4;
    shopping_return: "shopping-return",
        Some("java.util.concurrent.RejectedExecutionException"), "ShoppingListActivity.onStart", 5;
}

#[test]
fn every_report_and_flow_is_tested() {
    for (folder, file_of) in [("reports", report as fn(&str) -> _), ("flows", flow)] {
        let files = fs::read_dir(sample_file(folder)).unwrap();
        let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        files.sort();
        assert_eq!(
            files,
            NAMES.iter().map(|name| file_of(name)).collect::<Vec<_>>()
        );
    }
}

/// A miss spends its whole budget, so these take only one report of each shape.
fn assert_not_reproduced_on_the_fixed_build(bug: &str) {
    let desk = Desk::new();
    let result = desk
        .reproduce(Sample::PantryFixed, &report(bug))
        .with(["--budget", "20"])
        .json(1);
    assert_eq!(result["verdict"], "not_reproduced");
    assert!(result["failure"].is_null(), "{result:#}");
    assert!(result["stats"]["actions"].as_u64() > Some(0), "{result:#}");
}

#[test]
fn steps_are_not_reproduced_on_the_fixed_build() {
    assert_not_reproduced_on_the_fixed_build("shelf-back");
}

#[test]
fn a_trace_is_not_reproduced_on_the_fixed_build() {
    assert_not_reproduced_on_the_fixed_build("empty-statistics");
}

#[test]
fn other_crashes_are_not_passed_off_as_the_one_in_the_trace() {
    let desk = Desk::new();
    let trace = "java.lang.IllegalStateException: no rows\n\
        \tat org.example.pantry.PantryActivity.onLoadFinished(PantryActivity.java:60)\n";
    let report = desk.write(
        "absent.md",
        format!("Add an item, tap Choose shelf, press back.\n{trace}"),
    );
    let result = desk
        .reproduce(Sample::Pantry, &report)
        .with(["--budget", "30"])
        .json(4);
    assert_eq!(result["verdict"], "different_failure");
    assert!(desk.path(text(&result["flow"])).is_file());
}
