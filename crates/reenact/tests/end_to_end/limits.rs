//! Input that is small on the disk and huge once read, under a cap on memory and processor time.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desk::{Desk, Reenact, report};

const HEADER: &str = "appId: org.example\n---\n";

/// With 400 MB of data and a minute.
fn capped(verb: &str, file: &Path) -> Reenact {
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        r#"ulimit -d 400000 && ulimit -t 60 && exec "$0" "$@""#,
    ]);
    shell.args([env!("CARGO_BIN_EXE_reenact"), verb]).arg(file);
    Reenact(shell)
}

#[test]
fn a_bomb_in_an_apk_or_a_bundle_is_refused() {
    for (entry, cause) in [
        ("AndroidManifest.xml", "over the limit"),
        ("../base.apk", "not an APK"),
    ] {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(entry, SimpleFileOptions::default()).unwrap();
        let megabyte = vec![0; 1 << 20];
        (0..400).for_each(|_| zip.write_all(&megabyte).unwrap());
        let desk = Desk::new();
        let bomb = desk.write("bomb.apk", zip.finish().unwrap().into_inner());
        let steps = capped("steps", &report("shelf-back"))
            .with(["--app"])
            .with([bomb]);
        assert!(steps.printed(2).stderr.contains(cause));
    }
}

#[test]
fn a_report_with_no_end_is_refused() {
    let printed = capped("steps", Path::new("/dev/zero")).printed(2);
    assert!(printed.stderr.contains("limit of 16 MB"));
}

#[test]
fn prose_that_is_not_read_is_told_of() {
    let desk = Desk::new();
    let long = desk.write("long.md", "Some words on my phone.\n\n".repeat(1500));
    assert!(
        capped("steps", &long)
            .printed(0)
            .stderr
            .starts_with("warning: ")
    );
}

#[test]
fn folded_frames_do_not_multiply() {
    let head = "java.lang.Error: x\n\tat a.B.c(B.java:1)\n";
    let long = format!("\tat a.{}.c(B.java:1)\n", "B".repeat(2000)).repeat(100);
    let causes = format!("Caused by: {head}\t... 100 more\n").repeat(3000);
    let desk = Desk::new();
    capped(
        "steps",
        &desk.write("log.txt", format!("{head}{long}{causes}")),
    )
    .printed(0);
}

#[test]
fn a_flow_that_nests_recurs_or_multiplies_is_refused() {
    let desk = Desk::new();
    let doubling = (0..40).map(|it| format!("- &a{} [*a{it}, *a{it}]\n", it + 1));
    for (commands, cause) in [
        (
            format!("- {}back{}", "[".repeat(100), "]".repeat(100)),
            "deep",
        ),
        ("- runFlow: flow.yaml".into(), "runs itself"),
        (
            format!("- &a0 back\n{}", String::from_iter(doubling)),
            "too long",
        ),
        ("- back\n".repeat(200_000), "larger than 1 MB"),
    ] {
        let flow = desk.write("flow.yaml", format!("{HEADER}{commands}"));
        let said = capped("export", &flow)
            .with(["--to", "espresso"])
            .printed(2)
            .stderr;
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn expressions_are_not_all_compiled_at_once() {
    let taps = String::from_iter((0..500).map(|it| format!("- tapOn: '{it} \\w{{1,15}}'\n")));
    let desk = Desk::new();
    let flow = desk.write("flow.yaml", format!("{HEADER}{taps}"));
    capped("export", &flow)
        .with(["--to", "espresso"])
        .printed(0);
}
