//! `triage` and `merge` on the sample app.

mod service;
mod watch;

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};
use xtask::sample::Sample;

use crate::desk::{Desk, Reenact, apk, list, text};

const REVIEWS: &str = "id;name;stars;review\n\
    a;Ada Quill;5;Lovely, and it never crashes\n\
    b;Bo Quill;1;Crashes every time I save an item with the quantity left blank\n\
    c;Cy Quill;1;too;many;cells\n\
    d;Di Quill;2;It force closes when I save an item with the quantity left blank\n";

/// The mended build stands for the older release, so that no search has to run out of time.
fn triage(desk: &Desk) -> Reenact {
    let apks = [Sample::PantryFixed, Sample::Pantry].map(apk);
    let reenact = desk.reenact("triage", &[&apks[0], &apks[1]]);
    reenact.with(["--reports", "reviews.csv", "--budget", "120", "--jobs", "1"])
}

fn verdicts(result: &Value) -> Value {
    let reports = list(&result["reports"]).iter();
    Value::from_iter(reports.map(|it| (text(&it["id"]), it["verdict"].clone())))
}

#[test]
fn reviews_come_to_one_failure_and_a_killed_run_goes_on() {
    let desk = Desk::new();
    desk.write("reviews.csv", REVIEWS);
    let mut first = triage(&desk).with(["--out", "out"]).0;
    let mut first = first.stdout(Stdio::null()).spawn().unwrap();
    let state = || fs::read(desk.path("out/triage.db")).unwrap_or_default();
    let has_result = || {
        String::from_utf8_lossy(&state()).contains("\"reproduced\"")
            && !desk.path("out/triage.db-journal").exists()
    };
    while !has_result() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    first.kill().unwrap();
    first.wait().unwrap();

    let result = triage(&desk).with(["--out", "out"]).json(0);
    assert!(
        result["stats"]["new_searches"].as_u64() < Some(2),
        "{result:#}"
    );
    assert_eq!(
        verdicts(&result),
        json!({"a": null, "b": "reproduced", "d": "reproduced"})
    );
    assert_eq!(result["bad_rows"][0]["place"], "line 4");
    let group = &result["groups"][0];
    assert_eq!(
        group["failure"]["exception"],
        "java.lang.NumberFormatException"
    );
    assert_eq!(group["matrix"][0]["outcome"], "not_affected", "{group:#}");
    assert_eq!(group["introduced_in"], "pantry.apk");
    for file in ["flow", "page"] {
        assert!(desk.path(text(&group[file])).is_file());
    }
    assert!(!format!("{result}{}", String::from_utf8_lossy(&state())).contains("Quill"));

    let again = triage(&desk).with(["--out", "out"]).json(0);
    assert_eq!(
        [
            &again["stats"]["new_searches"],
            &again["stats"]["new_replays"]
        ],
        [0, 0]
    );
    assert_eq!(again["groups"], result["groups"]);
}

#[test]
fn shards_merge_and_a_vague_review_is_not_reproduced() {
    let desk = Desk::new();
    desk.write(
        "reviews.txt",
        "Keeps crashing, useless\nCrashes all the time\nNice\n",
    );
    for shard in ["1", "2"] {
        let triage = desk.reenact("triage", &[&apk(Sample::Pantry)]);
        let triage = triage.with(["--reports", "reviews.txt", "--budget", "3", "--out", shard]);
        triage.with(["--shard", &format!("{shard}/2")]).json(0);
    }
    let missing = desk.reenact("merge", &[]).with(["1"]).printed(2);
    assert!(missing.stderr.contains("shard 2/2 is missing"));
    let result = desk.reenact("merge", &[]).with(["1", "2"]).json(0);
    let stats = &result["stats"];
    let figures = ["crashes", "topics", "pending", "reproduced"].map(|it| &stats[it]);
    assert_eq!(figures, [2, 1, 0, 0]);
    assert!(desk.path(text(&result["reports"][1]["page"])).is_file());
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    desk.write("reviews.csv", "stars\n5\n");
    assert!(triage(&desk).printed(2).stderr.contains("has no column"));
    desk.write("reviews.csv", REVIEWS);
    for (options, cause) in [
        (["--android", "21"], "no APK given can run on Android 5.0"),
        (["--released", "9.9=2024-01-01"], "version of no APK"),
        (["--shard", "0/2"], "I from 1 to N"),
        (["--reports", "."], "would be read as reports"),
    ] {
        assert!(
            triage(&desk)
                .with(options)
                .printed(2)
                .stderr
                .contains(cause),
            "{cause}"
        );
    }
    assert!(!desk.path("reenact-out").exists());
}
