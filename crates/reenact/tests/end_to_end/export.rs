//! Exported tests, compiled against AndroidX and run on Robolectric.

use std::fs;
use std::path::{Path, PathBuf};

use xtask::exported::Compiled;
use xtask::sample::Sample;

use crate::desk::{Desk, flow, sample_file, text};
use crate::runner::{HOSTILE, hostile_flow};

/// Every command and selector that both kinds of test have.
const WIDE: &str = "appId: org.example.pantry
properties: { expectedFailure: 'Crash */ \\u000a class X {' }
---
- launchApp
- doubleTapOn: { id: 'row.*', index: -1, enabled: true, selected: false, focused: false }
- tapOn: { text: '${MAESTRO_USER}.*', below: a, above: b, leftOf: c, rightOf: d, optional: true }
- longPressOn: { point: '10,20' }
- swipe: { from: { childOf: a, containsChild: b, containsDescendants: [c] }, direction: LEFT }
- swipe: { start: '10%,20%', end: '30%,40%' }
- scroll
- scrollUntilVisible: { element: { id: a, checked: true } }
- repeat: { while: { notVisible: a }, commands: [repeat: { times: 2, commands: [back] }] }
- runFlow: { when: { visible: a }, commands: [pressKey: Enter, pressKey: Remote Menu] }
- openLink: 'pantry://${MAESTRO_USER}'
- extendedWaitUntil: { notVisible: a, timeout: 4000000000 }
- setOrientation: PORTRAIT
";
const OUTSIDE_ONLY: &str = "- killApp\n- stopApp\n- clearState\n- setDarkMode: enabled
- launchApp: { clearState: true, permissions: { all: deny } }\n";

const GREETING: &str = "appId: org.example.pantry
---
- launchApp: { permissions: { all: unset } }
- tapOn: Add examples
- longPressOn: { id: name, below: Coffee }
- tapOn: Rename
- tapOn: { id: name }
- eraseText
- inputText: Dear ${MAESTRO_USER}
- tapOn: OK
- assertVisible: dear a.*e
";

fn export(desk: &Desk, flow: &Path, to: &str, name: &str) -> PathBuf {
    let export = desk.reenact("export", &[flow]);
    let result = export
        .with(["--to", to, "--name", name, "--out", "tests"])
        .json(0);
    desk.path(text(&result["path"]))
}

#[test]
fn exported_tests_compile_and_the_espresso_one_is_red_on_the_bug_and_green_on_the_fix() {
    let desk = Desk::new();
    let hostile = desk.write("hostile.yaml", hostile_flow().to_yaml());
    let wide = desk.write("wide.yaml", WIDE);
    let wider = desk.write("wider.yaml", [WIDE, OUTSIDE_ONLY].concat());
    let mut sources = vec![
        export(&desk, &flow("rename-rotation"), "espresso", "Rotation"),
        export(
            &desk,
            &desk.write("greeting.yaml", GREETING),
            "espresso",
            "Secret",
        ),
        export(&desk, &hostile, "espresso", "Hostile"),
        export(&desk, &hostile, "uiautomator", HOSTILE),
        export(&desk, &wide, "espresso", "Wide"),
        export(&desk, &wider, "uiautomator", "Wider"),
    ];
    for entry in fs::read_dir(sample_file("flows")).unwrap() {
        let flow = entry.unwrap().path();
        for to in ["espresso", "uiautomator"] {
            sources.push(export(&desk, &flow, to, &format!("{to} {}", sources.len())));
        }
    }
    let tests = Compiled::new(&sources).unwrap();

    let classes =
        ["Rotation", "Secret", "Hostile"].map(|it| format!("org.example.pantry.{it}Test"));
    let classes = classes.each_ref().map(String::as_str);
    let red = tests.run_on(Sample::Pantry, &classes[..1], &[]).unwrap();
    for words in [
        "Failures: 1",
        "NullPointerException",
        "RenameDialog.onCreateDialog",
    ] {
        assert!(red.contains(words), "no {words:?} in:\n{red}");
    }
    let green = tests.run_on(Sample::PantryFixed, &classes, &[("MAESTRO_USER", "alice")]);
    assert!(
        green.as_ref().unwrap().contains("OK (3 tests)"),
        "{}",
        green.unwrap()
    );
}

#[test]
fn what_espresso_cannot_do_is_refused_and_no_file_is_replaced() {
    let desk = Desk::new();
    let killing = desk.conformance_flow(&["killApp"]);
    let refusal = desk
        .reenact("export", &[&killing])
        .with(["--to", "espresso"]);
    assert!(refusal.printed(2).stderr.contains("--to uiautomator"));

    let test = export(&desk, &killing, "uiautomator", "Mine");
    fs::write(&test, "edited").unwrap();
    let again = desk.reenact("export", &[&killing]);
    let again = again.with(["--to", "uiautomator", "--name", "Mine", "--out", "tests"]);
    assert!(again.printed(2).stderr.contains("MineTest.java"));
    assert_eq!(fs::read_to_string(test).unwrap(), "edited");
}
