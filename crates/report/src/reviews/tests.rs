use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::*;

const PLAY_HEADER: &str = "Package Name,App Version Code,App Version Name,Reviewer Language,\
    Review Submit Date and Time,Review Submit Millis Since Epoch,Star Rating,Review Title,\
    Review Text,Developer Reply Text,Review Link";
const PLAY_ROWS: &str = "\
    a.b,14,1.4,fr,2024-03-14T09:26:53Z,1710408413000,1,Déçu,\"Ça plante à l'entrée,\nvite\",Thanks,\
    https://play.example/?reviewId=gp:A1&x=y\n\
    a.b,14,1.4,en,2024-03-15T09:26:53Z,1710494813000,5,,,,\n";

fn try_read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Export, String> {
    let mut export = Export::default();
    export.add_file(Path::new(name), bytes.into())?;
    export.settle_ids();
    Ok(export)
}

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Export {
    try_read(name, bytes).unwrap()
}

fn texts(export: &Export) -> Vec<String> {
    export.reviews.iter().map(Review::text).collect()
}

fn places(export: &Export) -> Vec<&str> {
    export.faults.iter().map(|it| &it.place[..]).collect()
}

#[test]
fn the_play_consoles_table_gives_the_reviews_that_have_words() {
    let table = format!("\u{feff}{PLAY_HEADER}\n{PLAY_ROWS}");
    let wide: Vec<_> = table.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let review = Review {
        id: "gp:A1".into(),
        title: "Déçu".into(),
        body: "Ça plante à l'entrée,\nvite".into(),
        package: Some("a.b".into()),
        version_name: Some("1.4".into()),
        version_code: Some(14),
        date: Some(Date::constant(2024, 3, 14)),
        stars: Some(1),
        url: Some("https://play.example/?reviewId=gp:A1&x=y".into()),
        ..Review::default()
    };
    assert_eq!(read("a.csv", wide).reviews, [review]);
}

#[test]
fn a_table_that_was_saved_again_reads_the_same() {
    let clean = format!("{PLAY_HEADER}\n{PLAY_ROWS}");
    let with = |separator| {
        clean
            .replace(',', separator)
            .replace(&format!("ée{separator}"), "ée,")
    };
    for saved in [
        with(";").into_bytes(),
        with("\t").into_bytes(),
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!(
            "Reviews for March\n\n{}\n\n{PLAY_ROWS},,,\n",
            PLAY_HEADER.to_uppercase()
        )
        .into_bytes(),
        format!("{clean}{clean}").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(&clean).0.into_owned(),
    ] {
        assert_eq!(read("a.csv", saved), read("a.csv", clean.clone()));
    }
}

#[test]
fn a_bad_row_is_named_by_its_line_and_the_rest_go_on() {
    let table = "id,text\n1,\"one\nmore\"\n\n2,two,extra\n3,\"open\n4,four\n5,\"five\"\n6\n";
    let export = read("a.csv", table);
    assert_eq!(texts(&export), ["one\nmore", "four", "five"]);
    assert_eq!(places(&export), ["line 5", "line 6", "line 9"]);

    let export = read(
        "a.jsonl",
        "{\"text\": \"one\"}\n{\"text\": \n{\"stars\": 1}\n{\"Text\": \"two\"}",
    );
    assert_eq!(texts(&export), ["one", "two"]);
    assert_eq!(places(&export), ["line 2", "line 3"]);
}

#[test]
fn the_play_developer_api_gives_the_comment_and_not_the_reply() {
    let comment = json!({
        "text": "Bad\tIt closes", "lastModified": {"seconds": "1710408413"}, "starRating": 2,
        "androidOsVersion": 34, "appVersionCode": 14,
    });
    let comments = json!([{"userComment": comment}, {"developerComment": {"text": "Sorry"}}]);
    let page = json!({"reviews": [{"reviewId": "r", "authorName": "N", "comments": comments}]});
    let review = Review {
        id: "r".into(),
        title: "Bad".into(),
        body: "It closes".into(),
        version_code: Some(14),
        android: Some(34),
        date: Some(Date::constant(2024, 3, 14)),
        stars: Some(2),
        ..Review::default()
    };
    assert_eq!(read("a.json", format!("{page:#}{{}}")).reviews, [review]);
}

#[test]
fn scrapers_and_trackers_give_their_ids() {
    let entries = json!([
        {"reviewId": "p", "content": "one", "replyContent": "Thanks"},
        {"id": "n", "title": null, "text": "two"},
        {"id": 900, "number": 7, "title": "three", "body": null, "comments": [{"body": "Me too"}]},
        {"number": 8, "title": "A fix", "pull_request": {}},
        {"key": "J-1", "fields": {"summary": "four"}},
    ]);
    let export = read("a.json", json!([entries, null]).to_string());
    let ids: Vec<_> = export.reviews.iter().map(|it| &it.id).collect();
    assert_eq!(ids, ["p", "n", "7", "J-1"]);
    assert_eq!(texts(&export), ["one", "two", "three", "four"]);
    assert_eq!(export.reviews[2].comments, ["Me too"]);
}

#[test]
fn a_folder_gives_its_reports_and_exports() {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in [
        ("a.md", "one\ntwo"),
        ("b.csv", "text\nthree, four\nfive"),
        ("c.txt", ""),
        ("d.png", "x"),
        (".e.md", "x"),
    ] {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    let export = Export::read(&[folder.path().into()]).unwrap();
    assert_eq!(texts(&export), ["one\ntwo", "three, four", "five"]);
    assert_eq!(export.reviews[0].id, "a");
    assert!(export.faults[0].to_string().contains("c.txt is empty"));
}

#[test]
fn plain_lines_are_not_taken_for_a_table() {
    let lines = ["Fine", "Crashes on call, text, mail", "Slow"];
    assert_eq!(texts(&read("a.txt", lines.join("\n"))), lines);
}

#[test]
fn each_refusal_names_its_cause() {
    for (name, content, cause) in [
        ("a.csv", "stars\n5\n", "no column"),
        ("a.csv", " \n", "is empty"),
        ("a.xlsx", "PK\x03\x04", "workbook"),
        ("a.json", "[{\"text\": ", "not valid JSON"),
        ("a.json", "[{\"version\": 1}]", "entry 1 has no `text`"),
        ("a.json", &"[".repeat(100_000), "not valid JSON"),
    ] {
        assert!(
            try_read(name, content).unwrap_err().contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn complaints_are_told_from_praise() {
    for (text, wanted) in [
        ("It force closes on save", Some(Complaint::Crash)),
        ("Pantry keeps stopping", Some(Complaint::Crash)),
        ("I can't save without it crashing", Some(Complaint::Crash)),
        (
            "Five stars if it didn't crash so often",
            Some(Complaint::Crash),
        ),
        ("The app just closes down", Some(Complaint::Crash)),
        ("It freezes on the shelves", Some(Complaint::Hang)),
        ("Never crashes, but sorting is broken", Some(Complaint::Bug)),
        (
            "1. Tap Sort\n2. Tap Date\n3. Tap Done",
            Some(Complaint::Bug),
        ),
        ("Never crashes and no bugs. Can't live without it", None),
        ("I haven't had a single crash", None),
        ("Please add a dark theme", None),
    ] {
        let review = Review {
            body: text.into(),
            ..Review::default()
        };
        let found = review.complaint(Evidence::default());
        assert_eq!(found.map(|it| it.0), wanted, "{text}");
    }
}

#[test]
fn a_code_fence_and_colours_are_not_part_of_an_export() {
    let export = read(
        "a.csv",
        "```csv\nid,text\n1,\x1b[32mCrashes\x1b[0m\0\n```\n",
    );
    assert_eq!(
        (texts(&export), export.faults),
        (vec!["Crashes".into()], vec![])
    );
    let issue = Document::from_bytes(b"```json\n{\"title\": \"Crash\"}\n```");
    assert_eq!(issue.unwrap().title, "Crash");
    assert!(Document::from_bytes(b"// saved\n{\"title\": \"Crash\"}").is_err());
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_table_that_is_written_reads_back(
        bodies in prop::collection::vec("[a-cé][a-cé,;\"\t\n ]{0,12}[a-c]", 1..6),
        separator in prop::sample::select(&b",;\t|"[..]),
    ) {
        let mut table = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        table.write_record(["stars", "text"]).unwrap();
        bodies.iter().for_each(|body| table.write_record(["1", body]).unwrap());
        let export = read("a.csv", table.into_inner().unwrap());
        prop_assert_eq!((texts(&export), export.faults), (bodies, vec![]));
    }

    #[test]
    fn no_text_makes_the_readers_panic(rest in "[a1é,\"\n\r{}\\[\\]:/ -]{0,40}") {
        let _ = try_read("a.csv", format!("date,text\n{rest}"));
        let _ = try_read("a.json", rest);
    }
}
