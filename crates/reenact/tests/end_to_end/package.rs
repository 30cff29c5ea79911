//! The binary as a release's package lays it out, with a cache of its own.

use std::path::Path;
use std::process::Command;

use reenact_embedded::Jdk;
use xtask::sample::Sample;

use crate::desk::{Desk, Reenact, apk, check, flow, list, text};

#[test]
fn a_package_builds_nothing_and_its_cache_can_be_cleared() {
    let desk = Desk::new();
    let built = Path::new(env!("CARGO_BIN_EXE_reenact"));
    let binary = xtask::package::lay_out(built, &desk.path("package")).unwrap();
    let reenact = |words: &[&str]| {
        let command = Reenact(Command::new(&binary)).with(words);
        command.env("REENACT_CACHE", desk.path("cache"))
    };

    let bare = reenact(&["doctor"]).env("PATH", "");
    let doctor = bare.env("JAVA_HOME", Jdk::find().unwrap().home).json(0);
    assert!(text(&check(&doctor, "Maven")["detail"]).contains("package/lib/reenact/maven"));

    let replay = reenact(&["replay"]).with([apk(Sample::Pantry), flow("shelf-back")]);
    let notes = replay.with(["--android", "35"]).printed(1).stderr;
    assert!(
        notes.starts_with("set-up: The device needs up to 421 MB"),
        "{notes}"
    );
    assert!(notes.contains("Downloading Android 15 (207 MB)"), "{notes}");
    assert!(!notes.contains("Building"), "{notes}");

    let own = desk.write("cache/classes/own.txt", "mine");
    let has = |cache: &serde_json::Value, name| {
        list(&cache["folders"]).iter().any(|it| it["name"] == name)
    };
    assert!(has(&reenact(&["cache"]).json(0), "classes"));
    let left = reenact(&["cache", "clear", "classes"]).json(0);
    assert!(!has(&left, "classes") && has(&left, "android"));
    assert!(
        reenact(&["cache", "clear", ".."])
            .printed(2)
            .stderr
            .contains("no folder")
    );
    assert_eq!(reenact(&["cache", "clear"]).json(0)["bytes"], 0);
    assert!(own.is_file() && binary.is_file());
}
