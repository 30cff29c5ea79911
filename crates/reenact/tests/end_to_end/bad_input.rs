//! Bad input gets exit 2 and one message that names the cause.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use xtask::sample::Sample;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::desk::{Desk, Reenact, apk, report};

#[track_caller]
fn assert_refused(reenact: Reenact, words: &[&str]) {
    let printed = reenact.printed(2);
    assert_eq!(printed.stdout, "");
    assert_eq!(printed.stderr.lines().count(), 1, "{}", printed.stderr);
    for words in words {
        assert!(
            printed.stderr.contains(words),
            "no {words:?} in: {}",
            printed.stderr
        );
    }
}

#[track_caller]
fn assert_apk_refused(desk: &Desk, apk: &Path, cause: &str) {
    let name = apk.file_name().unwrap().to_str().unwrap();
    assert_refused(
        desk.reenact("reproduce", &[apk, &report("shelf-back")]),
        &[name, cause],
    );
    assert!(!desk.path("reenact-out").exists());
}

#[test]
fn a_missing_apk() {
    let desk = Desk::new();
    assert_apk_refused(&desk, &desk.path("absent.apk"), "does not exist");
}

#[test]
fn a_file_that_is_not_an_apk() {
    let desk = Desk::new();
    assert_apk_refused(
        &desk,
        &desk.write("page.apk", "<html>Sign in</html>"),
        "not an APK",
    );
}

#[test]
fn a_truncated_apk() {
    let desk = Desk::new();
    let whole = fs::read(apk(Sample::Pantry)).unwrap();
    assert_apk_refused(
        &desk,
        &desk.write("half.apk", &whole[..whole.len() / 2]),
        "truncated",
    );
}

#[test]
fn an_app_bundle() {
    let bundle = apk(Sample::PantrySplit).with_extension("aab");
    assert_apk_refused(&Desk::new(), &bundle, "bundletool");
}

#[test]
fn an_apk_with_no_launcher_activity() {
    let desk = Desk::new();
    let hidden = desk.path("hidden.apk");
    let mut original = ZipArchive::new(File::open(apk(Sample::Pantry)).unwrap()).unwrap();
    let mut copy = ZipWriter::new(File::create(&hidden).unwrap());
    for name in ["AndroidManifest.xml", "resources.arsc", "classes.dex"] {
        let mut bytes = Vec::new();
        original
            .by_name(name)
            .unwrap()
            .read_to_end(&mut bytes)
            .unwrap();
        if name == "AndroidManifest.xml" {
            let word: Vec<u8> = "LAUNCHER"
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect();
            let at = bytes
                .windows(word.len())
                .position(|seen| seen == word)
                .unwrap();
            bytes[at] = b'X';
        }
        copy.start_file(name, SimpleFileOptions::default()).unwrap();
        copy.write_all(&bytes).unwrap();
    }
    copy.finish().unwrap();
    assert_apk_refused(&desk, &hidden, "no launcher activity");
}

#[test]
fn a_missing_report() {
    let desk = Desk::new();
    assert_refused(
        desk.reproduce(Sample::Pantry, Path::new("absent.md")),
        &["absent.md", "not exist"],
    );
}

#[test]
fn an_empty_report() {
    let desk = Desk::new();
    let blank = desk.write("blank.md", " \r\n\n");
    assert_refused(
        desk.reproduce(Sample::Pantry, &blank),
        &["blank.md", "empty"],
    );
}

#[test]
fn a_malformed_flow() {
    let desk = Desk::new();
    for (commands, cause) in [("- tapOn: [Save", "line"), ("- pinch: Save", "pinch")] {
        let flow = desk.write(
            "broken.yaml",
            format!("appId: org.example.pantry\n---\n{commands}\n"),
        );
        assert_refused(desk.replay(Sample::Pantry, &flow), &["broken.yaml", cause]);
    }
}

#[test]
fn a_flow_for_another_app() {
    let desk = Desk::new();
    let flow = desk.conformance_flow(&["back"]);
    assert_refused(
        desk.replay(Sample::Pantry, &flow),
        &["org.example.conformance"],
    );
}

#[test]
fn no_jdk() {
    let desk = Desk::new();
    let reproduce = desk.reproduce(Sample::Pantry, &report("shelf-back"));
    assert_refused(
        reproduce.env("PATH", "").env("JAVA_HOME", ""),
        &["JDK", "install"],
    );
}
