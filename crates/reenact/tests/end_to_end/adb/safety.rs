//! What is promised to the owner of a phone.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use reenact_device::{Action, Key, Surface};
use serde_json::json;
use xtask::adb::StandIn;
use xtask::sample::Sample;

use super::{Lab, RUNS_ON, refusal};
use crate::desk::{apk, check, flow, list, report, text};

#[test]
fn no_phone_is_touched_unless_it_is_asked_for_and_of_several_one_is_named() {
    let lab = Lab::new(Sample::Pantry, 34);
    let (bug, doctor) = (flow("empty-statistics"), || lab.desk.reenact("doctor", &[]));
    lab.near(lab.desk.replay(Sample::Pantry, &bug)).json(1);
    let listed = lab.near(doctor()).json(0);
    assert!(text(&check(&listed, "adb")["detail"]).starts_with(&lab.phone.serial()));

    let second = StandIn::new(&apk(Sample::Pantry), 30, RUNS_ON).unwrap();
    lab.server.attach(&second).unwrap();
    let refusal = refusal(lab.replay(&bug));
    assert!(refusal.contains("several") && refusal.contains(&second.serial()));
    assert!(second.state().commands.is_empty());

    let named = format!("adb:{}", second.serial());
    lab.near(doctor()).with(["--device", &named]).json(0);
    assert!(!second.state().commands.is_empty());
    assert!(lab.phone.state().commands.is_empty());
}

#[test]
fn an_install_that_is_there_is_neither_wiped_nor_replaced_without_consent() {
    let lab = Lab::new(Sample::Pantry, 34);
    lab.phone.state().kept.install = Some(0);
    lab.phone.state().faults.clashes = true;
    let before = lab.phone.state().kept.clone();
    let reproduce = (lab.desk).reproduce(Sample::Pantry, &report("empty-statistics"));
    let confirm = lab.near(reproduce).with(["--confirm-on", "adb"]);
    for command in [lab.replay(&flow("empty-statistics")), confirm] {
        assert!(refusal(command).contains("--replace-app"));
    }
    for change in [
        "pm clear",
        "pm install",
        "pm uninstall",
        "am force-stop",
        "input",
    ] {
        assert_eq!(lab.phone.state().count(change), 0, "{change}");
    }
    assert_eq!(lab.phone.state().kept, before);

    let replay = lab.replay(&flow("empty-statistics"));
    replay.with(["--replace-app"]).json(1);
    assert!(lab.phone.state().kept.install > Some(0));
}

#[test]
fn other_apps_are_neither_touched_nor_read_without_consent() {
    let lab = Lab::new(Sample::Pantry, 34);
    let trespasses = || {
        let is_way_out = |it: &Action| {
            matches!(
                it,
                Action::Press {
                    key: Key::Back | Key::Home
                }
            )
        };
        let received = std::mem::take(&mut lab.phone.state().app.received).into_iter();
        let outside = received.filter(|it| matches!(it.0, Surface::OtherApp | Surface::Home));
        outside.filter(|it| !is_way_out(&it.1)).count()
    };
    let wander = lab.flow(&[
        "tapOn: Add item",
        "tapOn: Take photo",
        "inputText: hello",
        "tapOn: { point: '1%,1%' }",
        "pressKey: Home",
        "swipe: { direction: LEFT }",
        "extendedWaitUntil: { visible: The owner's diary, timeout: 1 }",
    ]);
    let fenced = lab.replay(&wander).with(["--out", "pictures"]).json(1);
    // Of the launch and of two taps in the app.
    assert_eq!(list(&fenced["screenshots"]).len(), 3, "{fenced:#}");
    assert!(text(&fenced["reason"]).ends_with("shows []."), "{fenced:#}");
    assert!(text(&fenced["gaps"][0]["what"]).contains("--allow-other-apps"));
    let explore = lab.desk.reenact("explore", &[&apk(Sample::Pantry)]);
    let mut explore = lab.on(explore).with(["--actions", "25", "--budget", "20"]);
    assert!(explore.0.output().unwrap().status.code() < Some(2));
    assert_eq!(trespasses(), 0);

    lab.replay(&wander).with(["--allow-other-apps"]).json(0);
    assert_eq!(trespasses(), 3);

    lab.phone.state().faults.is_split = true;
    let beside = lab.flow(&["tapOn: { point: '50%,90%' }"]);
    lab.replay(&beside).json(0);
    let is_low_tap = |action: &Action| matches!(action, Action::Tap { at } if at.y > 700);
    assert!(!(lab.phone.state().app.received.iter()).any(|it| is_low_tap(&it.1)));
}

/// Starts a run that changes all that can be changed and then waits. Returns when it has.
fn start_changing(lab: &Lab) -> Child {
    let flow = lab.flow(&[
        "setOrientation: LANDSCAPE_LEFT",
        "extendedWaitUntil: { visible: Never, timeout: 100000 }",
    ]);
    lab.desk.write("photo.png", "picture");
    let options = [
        "--network",
        "off",
        "--file",
        "photo.png",
        "--driver",
        "fast",
    ];
    let mut replay = lab.replay(&flow).with(options);
    let child = replay.0.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let mut child = child.unwrap();
    let rotation = || {
        lab.phone
            .state()
            .kept
            .settings
            .get("system user_rotation")
            .cloned()
    };
    while rotation().as_deref() != Some("1") {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(50));
    }
    let kept = lab.phone.state().kept.clone();
    assert_eq!(kept.settings["connectivity airplane-mode"], "enabled");
    assert_eq!(kept.settings["global wifi_on"], "0");
    assert_eq!(kept.settings["global animator_duration_scale"], "0");
    assert_eq!(kept.files["/sdcard/Download/photo.png"], b"picture");
    child
}

#[test]
fn changes_are_undone_on_ctrl_c_and_at_the_next_start_after_a_kill() {
    let lab = Lab::new(Sample::Pantry, 34);
    let before = lab.phone.state().kept.clone();

    let mut interrupted = start_changing(&lab);
    assert!(refusal(lab.replay(&flow("shelf-back"))).contains("another Reenact"));
    // SAFETY: it only sends a signal, to a child that has not been waited for.
    unsafe { libc::kill(interrupted.id() as i32, libc::SIGINT) };
    assert_eq!(interrupted.wait().unwrap().signal(), Some(libc::SIGINT));
    assert_eq!(lab.phone.state().kept, before);

    let kill = || {
        let mut killed = start_changing(&lab);
        killed.kill().unwrap();
        killed.wait().unwrap();
    };
    kill();
    lab.phone.state().faults.lacks_services = true;
    assert!(refusal(lab.replay(&flow("shelf-back"))).contains("not ready"));
    lab.phone.state().faults.lacks_services = false;
    let printed = lab.replay(&flow("empty-statistics")).printed(1);
    assert!(printed.stderr.contains("they are now undone"));
    assert_eq!(lab.phone.state().kept, before);

    // An install that the owner has made since is not ours to remove.
    kill();
    lab.phone.state().kept.install = Some(0);
    lab.doctor().json(0);
    assert_eq!(lab.phone.state().kept.install.take(), Some(0));
    assert_eq!(lab.phone.state().kept, before);
}

#[test]
fn a_file_of_the_owner_is_not_overwritten() {
    let lab = Lab::new(Sample::Pantry, 34);
    let path = "/sdcard/Download/notes.txt";
    (lab.phone.state().kept.files).insert(path.into(), "theirs".into());
    lab.desk.write("notes.txt", "ours");
    let replay = lab.replay(&flow("shelf-back"));
    assert!(refusal(replay.with(["--file", "notes.txt"])).contains("already"));
    assert_eq!(lab.phone.state().kept.files[path], b"theirs");
}

#[test]
fn a_pulled_cable_is_told_of_and_loses_nothing() {
    let lab = Lab::new(Sample::Pantry, 34);
    let before = lab.phone.state().kept.clone();
    lab.phone.state().faults.unplugs_after_crashes = Some(1);
    let reproduce = (lab.desk).reproduce(Sample::Pantry, &report("rename-rotation"));
    let result = lab.on(reproduce).json(3);
    assert!(
        text(&result["reason"]).contains("check the cable"),
        "{result:#}"
    );
    let found = &list(&result["by_catch"])[0];
    assert_eq!(found["exception"], "java.lang.NullPointerException");
    assert!(lab.desk.path(text(&found["flow"])).is_file());
    assert!(text(&check(&lab.doctor().json(2), "Phone")["detail"]).contains("is offline"));

    lab.server.attach(&lab.phone).unwrap();
    lab.doctor().json(0);
    assert_eq!(lab.phone.state().kept, before);
}

#[test]
fn typed_text_and_links_never_become_commands() {
    let lab = Lab::new(Sample::Pantry, 24);
    let typed = || {
        let received = std::mem::take(&mut lab.phone.state().app.received).into_iter();
        let pieces = received.filter_map(|(_, action)| match action {
            Action::Type { text } => Some(text),
            _ => None,
        });
        pieces.collect::<String>()
    };
    let typing = |text: &str| {
        let (input, link) = (json!(text), json!(format!("pantry://{text:.99}")));
        let (input, link) = (format!("inputText: {input}"), format!("openLink: {link}"));
        lab.flow(&["tapOn: Add item", "tapOn: { id: name }", &input, &link])
    };
    let hostile = "'; reboot; \"$(id)\" `id` | id & \\ 100%s >x *".to_string() + &"'".repeat(200);
    lab.replay(&typing(&hostile)).json(0);
    assert_eq!(typed(), hostile);
    assert_eq!(lab.phone.state().count("reboot"), 0);

    let foreign = "Käse'; id 🧀";
    let refused = lab.replay(&typing(foreign)).json(125);
    assert!(text(&refused["reason"]).contains("--driver fast"));
    assert_eq!(typed(), "");
    let fast = lab.replay(&typing(foreign)).with(["--driver", "fast"]);
    assert!(
        fast.printed(0)
            .stderr
            .contains("anyone on the phone's network")
    );
    assert_eq!(typed(), foreign);
}
