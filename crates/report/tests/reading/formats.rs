use std::path::Path;

use reenact_report::{BugReport, Evidence};
use serde_json::json;

use crate::{brief, read};

fn from_bytes(bytes: impl AsRef<[u8]>) -> Result<BugReport, String> {
    BugReport::from_bytes(bytes.as_ref(), Evidence::default()).map_err(|error| error.to_string())
}

#[test]
fn a_legacy_encoding_is_read() {
    let report =
        reenact_report::BugReport::from_bytes(b"Tap \"Caf\xe9\". It crashes", Default::default());
    assert_eq!(report.unwrap().steps[0].target.as_deref(), Some("Café"));
}

#[test]
fn windows_files_read_as_clean_ones() {
    let text = "# Crash\n\n1. Tap “Tools”\n2. Tap Export\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(from_bytes(wide), Ok(read(text)));
    assert_eq!(from_bytes(windows), Ok(read(text)));
}

#[test]
fn decomposed_accents_read_as_composed_ones() {
    assert_eq!(from_bytes("Tap Cafe\u{301}"), Ok(read("Tap Café")));
}

#[test]
fn an_issues_comments_give_steps_and_the_trace() {
    let comments = json!([
        {"body": "1. Tap Spam\n2. Tap Spam", "isMinimized": true},
        {"body": "1. Tap Tools\n2. Tap Export"},
        {"body": "java.io.IOException\n at org.example.Export.run(Export.java:3)"},
    ]);
    let issue = json!({"title": "Crash when exporting", "body": "Help", "comments": comments});
    let report = from_bytes(issue.to_string()).unwrap();
    assert_eq!(brief(&report.steps), "tap Tools; tap Export");
    assert_eq!(report.trace.unwrap().app_frame().unwrap().method, "run");
}

#[test]
fn a_rest_issue_may_have_no_body() {
    let issue = json!({"title": "Crash on rotation", "body": null, "comments": 2});
    assert_eq!(
        brief(&from_bytes(issue.to_string()).unwrap().steps),
        "rotate"
    );
}

#[test]
fn acra_is_read_in_both_forms() {
    let trace = "java.io.IOException: full\n\tat org.example.Export.run(Export.java:3)";
    let json =
        json!({"ANDROID_VERSION": "11", "USER_COMMENT": "I tapped Export", "STACK_TRACE": trace});
    let pairs = format!(
        "ANDROID_VERSION=11\nBUILD.TYPE=press this\nUSER_COMMENT=I tapped Export\nSTACK_TRACE={trace}"
    );
    for text in [json.to_string(), pairs] {
        let report = from_bytes(text).unwrap();
        assert_eq!(
            (report.android, brief(&report.steps)),
            (Some(30), "tap Export".into())
        );
        assert_eq!(
            report.trace.unwrap().root().unwrap().exception,
            "java.io.IOException"
        );
    }
}

#[test]
fn each_refusal_names_its_cause() {
    for (bytes, cause) in [
        (&b" \r\n"[..], "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not text"),
        (b"PK\x03\x04", "is an APK"),
        (b"{\"title\": \"Cra", "not valid JSON"),
        (b"{\"name\": 1}", "no `title` or `body`"),
        (b"[{\"title\": \"a\"}, {\"title\": \"b\"}]", "list of 2"),
        (&vec![b'a'; 17 << 20], "limit of 16 MB"),
        (&vec![b'\n'; 300_000], "limit of 200000 lines"),
    ] {
        assert!(from_bytes(bytes).unwrap_err().contains(cause), "{cause}");
    }
    let missing = BugReport::read(Path::new("absent.md"), Evidence::default()).unwrap_err();
    assert!(missing.to_string().contains("absent.md does not exist"));
}

#[test]
fn a_part_that_is_not_read_is_told() {
    let unread = |text: &str| reenact_report::BugReport::from_text(text, Default::default()).unread;
    assert_eq!(unread("Tap Save and it crashes."), None);
    assert!(
        unread(&"Some words.\n\n".repeat(4000))
            .unwrap()
            .contains("32 KB")
    );
    assert!(
        unread(&"Some words. ".repeat(400))
            .unwrap()
            .contains("long line")
    );
    assert!(
        unread(&"1. Tap Save\n".repeat(300))
            .unwrap()
            .contains("200 steps")
    );
}
