//! Good files, cut and spliced at random. Each reader must answer or refuse, and never panic.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another run.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use reenact_flow::{Flow, Framework};
use reenact_report::reviews::Export;
use reenact_report::{BugReport, Evidence, Mapping};

use crate::desk::{Desk, sample_file};

const TRACE: &str = "03-14 10:00:00.123 77 77 E AndroidRuntime: FATAL EXCEPTION: main
java.lang.RuntimeException: Unable to start
\tat a.b.c(SourceFile:12)
Caused by: java.lang.NullPointerException
\tat a.b.d(Unknown Source:3)
\t... 1 more
ANR in org.example (org.example/.Main)
\"main\" prio=5 tid=1 Blocked
  at a.b.c(B.java:12)
signal 11 (SIGSEGV), code 1
    #00 pc 0001f4 /data/app/lib/arm/libx.so (run+4)
";
const MAPPING: &str = "# compiler: R8
org.example.Main -> a.b:
# {\"id\":\"sourceFile\",\"fileName\":\"Main.kt\"}
    int count -> a
    10:14:void org.example.Shelf.load(int):30:34 -> c
    10:14:void onCreate(android.os.Bundle):7 -> c
    void save() -> d
";
const EXPORTS: [(&str, &str); 3] = [
    (
        "a.csv",
        "Package Name,App Version Code,Review Submit Date and Time,Star Rating,Review Text\n\
               org.example,3,2024-03-14T10:00:00Z,1,\"Crashes, when I tap \"\"Export\"\"\"\n",
    ),
    (
        "a.json",
        r#"{"reviews":[{"reviewId":"a","comments":[{"userComment":{"text":"Bad\tIt freezes",
        "lastModified":{"seconds":"1710410400"},"starRating":1,"androidOsVersion":34}}]}]}"#,
    ),
    (
        "a.jsonl",
        r#"{"number":3,"title":"Crash","body":"1. Tap Save","createdAt":"14 Mar 2024"}"#,
    ),
];
/// What the formats give a meaning to, and what breaks arithmetic or slicing.
const SPLINTERS: [&str; 24] = [
    "",
    "\n",
    "\n  ",
    "\t",
    " ",
    ":",
    ",",
    "\"",
    "'",
    "-",
    "(",
    ")",
    "[",
    "{",
    "${",
    "&a ",
    "*a",
    "0",
    "4294967295",
    "99999999999999999999",
    "İ",
    "😀",
    "\u{301}",
    "```",
];

fn files(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sample_file(folder)).unwrap();
    let mut texts = Vec::from_iter(entries.flat_map(|it| fs::read_to_string(it?.path())));
    texts.sort();
    texts
}

/// Each edit puts a splinter, and a piece from elsewhere in the text, in place of a few characters.
fn damaged(texts: Vec<String>) -> impl Strategy<Value = String> {
    let edit = (
        any::<[Index; 2]>(),
        0..6usize,
        select(&SPLINTERS[..]),
        prop_oneof![Just(0), 0..40usize],
    );
    (select(texts), prop::collection::vec(edit, 1..5)).prop_map(|(text, edits)| {
        let mut text = Vec::from_iter(text.chars());
        for ([at, from], cut, splinter, copied) in edits {
            let [at, from] = [at, from].map(|it| it.index(text.len() + 1));
            let piece = text[from..].iter().copied().take(copied);
            let new = Vec::from_iter(splinter.chars().chain(piece));
            text.splice(at..text.len().min(at + cut), new);
        }
        String::from_iter(text)
    })
}

fn flows() -> Vec<String> {
    [
        files("flows"),
        vec![include_str!("every-command.yaml").into()],
    ]
    .concat()
}

fn exports() -> impl Strategy<Value = (&'static str, String)> {
    select(&EXPORTS[..]).prop_flat_map(|(name, text)| (Just(name), damaged(vec![text.into()])))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_flow_that_is_read_can_be_written_and_exported(text in damaged(flows())) {
        if let Ok(flow) = Flow::from_yaml(&text) {
            let _ = flow.export(Framework::UiAutomator, "Test");
            let again = Flow::from_yaml(&flow.to_yaml()).map_err(|error| error.to_string());
            prop_assert_eq!(again.map(|it| it.commands), Ok(flow.commands));
        }
    }

    #[test]
    fn a_report(text in damaged(files("reports"))) {
        BugReport::from_text(&text, Evidence::default());
    }

    #[test]
    fn a_log_with_its_mapping(log in damaged(vec![TRACE.into()]), mapping in damaged(vec![MAPPING.into()])) {
        let desk = Desk::new();
        let mapping = Mapping::read(&desk.write("mapping.txt", mapping)).ok();
        BugReport::from_text(&log, Evidence { mapping: mapping.as_ref(), ..Evidence::default() });
    }

    #[test]
    fn an_export_of_reviews((name, text) in exports()) {
        let desk = Desk::new();
        let export = Export::read(&[desk.write(name, text)]);
        for review in export.iter().flat_map(|it| &it.reviews) {
            review.complaint(Evidence::default());
        }
    }
}
