//! Both drivers on every form of Android's answers, faults included.

use std::fs::{self, File};
use std::io::Write;

use xtask::sample::Sample;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Lab, refusal, signature};
use crate::desk::{apk, check, flow, report, text};

const ARITHMETIC: &str = "ArithmeticException StatisticsActivity.averageQuantity";
const HANG: &str = "ANR SettingsActivity.backUp";
const ROTATION: &str = "NullPointerException RenameDialog.onCreateDialog";
const DUPLICATE: &str = "SQLiteConstraintException ItemProvider.insert";
const DENIED: &str = "SecurityException ShoppingListActivity.contactNames";

fn assert_flows_fail(lab: &Lab, trials: &[(u32, &str, &str)]) {
    let before = lab.phone.state().kept.clone();
    for &(api, bug, expected) in trials {
        lab.phone.state().api = api;
        let result = lab.replay(&flow(bug)).json(1);
        assert_eq!(signature(&result["failure"]), expected, "{result:#}");
        assert_eq!(result["profile"]["android"], api);
        assert_eq!(lab.phone.state().kept, before, "after {bug}");
    }
}

#[test]
fn a_phone_of_any_version_gets_the_stock_driver() {
    let lab = Lab::new(Sample::Pantry, 24);
    let trials = [
        (24, "duplicate-name", DUPLICATE),
        (26, "contacts-denied", DENIED),
        (28, "backup-freeze", HANG),
        (29, "rename-rotation", ROTATION),
        (33, "contacts-denied", DENIED),
        (36, "empty-statistics", ARITHMETIC),
    ];
    assert_flows_fail(&lab, &trials);
    assert_eq!(lab.phone.state().count("CLASSPATH="), 0);
}

#[test]
fn an_emulator_gets_the_fast_driver() {
    let lab = Lab::new(Sample::Pantry, 24);
    lab.phone.state().is_emulator = true;
    let trials = [
        (24, "rename-rotation", ROTATION),
        (30, "backup-freeze", HANG),
        (34, "duplicate-name", DUPLICATE),
    ];
    assert_flows_fail(&lab, &trials);
    assert_eq!(lab.phone.state().count("uiautomator"), 0);

    let broken = lab.replay(&flow("empty-statistics"));
    let printed = broken.env("REENACT_U2_JAR", "absent.jar").printed(1);
    assert!(printed.stderr.contains("using the slower stock driver"));
    assert!(printed.stdout.contains("ArithmeticException"));
}

#[test]
fn a_report_is_reproduced_with_its_picture() {
    let lab = Lab::new(Sample::Pantry, 34);
    let reproduce = (lab.desk).reproduce(Sample::Pantry, &report("rename-rotation"));
    let result = lab.on(reproduce).with(["--no-pictures"]).json(0);
    assert_eq!(signature(&result["failure"]), ROTATION);
    assert_eq!(
        result["confirmed_on"][0],
        format!("adb:{}", lab.phone.serial())
    );
    let picture = fs::read(lab.desk.path(text(&result["screenshot"]))).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));
}

#[test]
fn a_hang_keeps_its_stack_when_android_stops_storing_them() {
    let lab = Lab::new(Sample::Pantry, 33);
    lab.phone.state().log.anr_allowance = 1;
    fs::create_dir(lab.desk.path("flows")).unwrap();
    let freeze = fs::read(flow("backup-freeze")).unwrap();
    for name in ["flows/first.yaml", "flows/second.yaml"] {
        lab.desk.write(name, &freeze);
    }
    let result = lab.replay(&lab.desk.path("flows")).json(1);
    let second = &result["flows"][1];
    assert_eq!(signature(&second["failure"]), HANG, "{result:#}");
    assert!(text(&second["gaps"][0]["what"]).contains("withheld"));
}

#[test]
fn splits_notices_failed_dumps_and_stale_files_change_nothing() {
    let lab = Lab::new(Sample::Pantry, 35);
    lab.phone.state().faults.fails_dumps = true;
    lab.phone.state().app.is_old = true;
    let base = fs::read(apk(Sample::Pantry)).unwrap();
    let bundle = lab.desk.path("pantry.xapk");
    let mut zip = ZipWriter::new(File::create(&bundle).unwrap());
    let parts = [
        ("base.apk", &base[..]),
        ("config.arm64_v8a.apk", b"arm"),
        ("config.x86_64.apk", b"intel"),
    ];
    for (name, content) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap();
    let replay = (lab.desk).reenact("replay", &[&bundle, &flow("empty-statistics")]);
    assert_eq!(signature(&lab.on(replay).json(1)["failure"]), ARITHMETIC);
    assert_eq!(lab.phone.state().parts, [base.len(), "intel".len()]);

    lab.phone.state().app.is_old = false;
    lab.phone.state().faults.is_restless = true;
    let unread = lab.replay(&lab.flow(&["assertVisible: Pantry"])).json(125);
    assert!(text(&unread["reason"]).contains("--driver fast can"));
}

#[test]
fn doctor_tells_what_keeps_a_phone_from_being_used() {
    let lab = Lab::new(Sample::Pantry, 23);
    for (key, value) in [("accelerometer_rotation", "0"), ("user_rotation", "1")] {
        (lab.phone.state().kept.settings).insert(format!("system {key}"), value.into());
    }
    let before = lab.phone.state().kept.clone();
    let healthy = lab.doctor().json(0);
    assert!(text(&check(&healthy, "Phone")["detail"]).contains("Android 6.0"));
    assert_eq!(check(&healthy, "Screen")["status"], "ok");
    let complaint = |name| text(&check(&lab.doctor().json(2), name)["detail"]).to_string();

    lab.phone.state().faults.is_automated = true;
    assert!(complaint("Screen").contains("Appium"));
    lab.phone.state().faults.is_locked = true;
    assert!(complaint("Input").contains("unlock it"));
    lab.phone.state().faults.blocks_injection = true;
    assert!(complaint("Input").contains("USB debugging (Security settings)"));
    lab.phone.state().api = 22;
    assert!(complaint("Phone").contains("6.0 or later"));
    assert_eq!(lab.phone.state().kept, before);

    lab.phone.state().faults.is_unauthorized = true;
    lab.server.attach(&lab.phone).unwrap();
    assert!(complaint("Phone").contains("Allow USB debugging?"));
    let listed = lab.near(lab.desk.reenact("doctor", &[])).json(0);
    assert!(text(&check(&listed, "adb")["detail"]).contains("is unauthorized"));
}

#[test]
fn what_a_phone_cannot_be_is_refused_before_any_change() {
    let lab = Lab::new(Sample::Pantry, 26);
    let before = lab.phone.state().kept.clone();
    let pantry = apk(Sample::Pantry);
    for (options, cause) in [
        (["--android", "34"], "runs Android 8.0"),
        (["--network", "slow"], "needs the embedded device"),
        (["--network", "off"], "cannot turn airplane mode on"),
    ] {
        let explore = lab.on(lab.desk.reenact("explore", &[&pantry]));
        let refusal = refusal(explore.with(options));
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(lab.phone.state().kept, before);
    assert_eq!(lab.phone.state().count("pm install"), 0);
}
