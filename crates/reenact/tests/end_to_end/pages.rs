//! The files that `reproduce` writes for people. The page is tried in Chromium.

mod browser;

use std::fs;

use serde_json::{Value, json};
use xtask::sample::Sample;

use crate::desk::{Desk, list, report, text};
use browser::Browser;

const HOSTILE: &str = r#"<script>document.title=1</script> ${1+1} 'a\b' (.*) @ann "c" & 🙂"#;

fn open(desk: &Desk, result: &Value) -> Browser {
    let mut browser = Browser::start(&desk.path("browser"));
    browser.open(&desk.path(text(&result["page"])));
    browser
}

fn read(desk: &Desk, path: &Value) -> String {
    fs::read_to_string(desk.path(text(path))).unwrap()
}

#[track_caller]
fn assert_fits_every_reader(browser: &mut Browser) {
    browser.each("details", "it.open = true");
    for (width, scheme, is_dark) in [(320, "dark", true), (1400, "light", false)] {
        browser.emulate(width, scheme);
        let root = "document.documentElement";
        assert_eq!(
            browser.value(&format!("{root}.scrollWidth - {root}.clientWidth")),
            0
        );
        let red = |colour| format!("getComputedStyle(document.body).{colour}.match(/\\d+/)[0]");
        let script = format!("{} - {} > 0", red("color"), red("backgroundColor"));
        assert_eq!(browser.value(&script), is_dark);
    }
    assert_eq!(
        browser.each("script, [src]:not([src^='data:'])", "it.outerHTML"),
        json!([])
    );
    for event in &browser.events {
        assert_ne!(event["method"], "Log.entryAdded", "{event:#}");
        if let Some(url) = event["params"]["request"]["url"].as_str() {
            assert!(
                url.starts_with("data:") || url.ends_with("/report.html"),
                "{url}"
            );
        }
    }
}

#[test]
fn a_crash_is_shown_action_by_action_and_text_stays_text() {
    let desk = Desk::new();
    let issue = json!({ "title": format!("Crash {HOSTILE}"), "body": fs::read_to_string(report("shelf-back")).unwrap() });
    let issue = desk.write("<i>&\"a\".json", issue.to_string());
    let result = desk.reproduce(Sample::Pantry, &issue).json(0);
    let mut browser = open(&desk, &result);

    let actions = list(&result["actions"]);
    let texts: Value = actions.iter().map(|it| it["text"].clone()).collect();
    assert_eq!(browser.each("#steps li", "it.textContent"), texts);
    let rows = browser.each(
        "#steps tbody tr",
        "[...it.cells].map(cell => cell.textContent)",
    );
    assert_eq!(rows[0][0], "inferred", "{rows:#}");
    assert!(
        list(&rows).contains(&json!(["Tap \"Choose shelf\"", "Tap \"Choose shelf\""])),
        "{rows:#}"
    );
    let drawn = browser.each("#pictures img", "it.naturalWidth > 0");
    assert_eq!(drawn, json!(vec![true; actions.len()]));
    // Every action but the last, Back, has a widget.
    assert_eq!(
        list(&browser.each(".mark rect", "0")).len(),
        actions.len() - 1
    );
    let frames = browser.each("#trace .frames li", "it.textContent");
    assert_eq!(frames[0], result["failure"]["app_frame"]);
    let facts = browser.each(".facts", "it.innerText");
    assert!(
        ["Pantry 1.4", "Android 15"]
            .iter()
            .all(|it| text(&facts[0]).contains(it))
    );

    let enlarged = |browser: &mut Browser| browser.each(":popover-open", "it.id");
    browser.press("Tab");
    browser.press("Enter");
    assert_eq!(enlarged(&mut browser), json!(["shot-0"]));
    browser.press("Escape");
    assert_eq!(enlarged(&mut browser), json!([]));
    actions.iter().for_each(|_| browser.press("Tab"));
    browser.press("Enter");
    assert_eq!(browser.each("#trace details", "it.open"), json!([true]));

    let title = browser.each("h1", "it.textContent");
    assert_eq!(title, json!([format!("Crash {HOSTILE}")]));
    assert_eq!(
        browser.each("#sources bdi", "it.textContent"),
        json!(["<i>&\"a\".json"])
    );
    assert_fits_every_reader(&mut browser);

    let junit = json!(read(&desk, &result["junit"]));
    let case = format!(
        "(it => [it.getAttribute('name'), it.firstElementChild.textContent])\
         (new DOMParser().parseFromString({junit}, 'text/xml').querySelector('testcase'))"
    );
    let expected = json!(["<i>&\"a\".json", result["failure"]["trace"]]);
    assert_eq!(browser.value(&case), expected);
    let comment = read(&desk, &result["comment"]);
    assert!(
        comment.starts_with("**Reproduced** in Pantry 1.4 on Android 15"),
        "{comment}"
    );
    assert!(comment.contains(&read(&desk, &result["flow"])), "{comment}");
    let animation = fs::read(desk.path(text(&result["animation"]))).unwrap();
    assert!(animation.starts_with(b"GIF89a"));
}

#[test]
fn a_report_that_no_check_can_judge_shows_before_and_after_and_no_secret() {
    let desk = Desk::new();
    let report = "# The colours of hunter2 are ugly\n\n1. Tap \"Add item\"\n";
    let setup = "appId: org.example.pantry\n---\n- launchApp\n- tapOn: Add examples\n\
        - assertNotVisible: ${WORD}\n";
    desk.write("setup.yaml", setup);
    let result = desk
        .reproduce(Sample::PantryFixed, &desk.write("ugly.md", report))
        .with(["--setup", "setup.yaml", "--env", "WORD=hunter2"])
        .json(5);
    let page = read(&desk, &result["page"]);
    assert!(page.contains("The colours of") && !page.contains("of hunter2"));
    let mut browser = open(&desk, &result);
    let pictures = browser.each("#evidence img", "it.src");
    assert!(matches!(list(&pictures), [before, after] if before != after));
    assert!(read(&desk, &result["junit"]).contains("<skipped"));
    assert_fits_every_reader(&mut browser);
}

#[test]
fn a_miss_shows_how_far_it_came() {
    let desk = Desk::new();
    let steps = "# It looks wrong\n\n1. Tap \"Add examples\"\n2. Tap \"Xylophone @ann ${1}\"\n";
    let result = desk
        .reproduce(Sample::PantryFixed, &desk.write("miss.md", steps))
        .json(1);
    assert!(read(&desk, &result["furthest"]).contains("Add examples"));
    let mut browser = open(&desk, &result);
    assert_eq!(
        browser.each("#steps .warn", "it.textContent"),
        json!(["not done"])
    );
    assert_eq!(
        list(&browser.each("#end img, #map .furthest", "0")).len(),
        2
    );
    assert!(list(&browser.each("#map li li", "0")).len() > 1);
    let comment = read(&desk, &result["comment"]);
    assert!(
        comment.contains("- [ ] Tap \"Xylophone `@ann` `${1}`\""),
        "{comment}"
    );
    assert_fits_every_reader(&mut browser);
}
