//! `watch` on a folder and on stand-ins for GitHub and Google Play. No report here needs a device.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::UNIX_EPOCH;

use serde_json::{Value, json};
use xtask::sample::Sample;

use super::service::Service;
use crate::desk::{Desk, Reenact, apk, list, text};

fn watch(desk: &Desk) -> Reenact {
    let watch = desk.reenact("watch", &[&apk(Sample::Pantry)]);
    watch
        .env("GITHUB_TOKEN", "hub-token")
        .env("REENACT_PLAY_TOKEN", "play-token")
}

fn github(desk: &Desk, service: &Service) -> Reenact {
    watch(desk).with(["--once", "--github", "o/r", "--api", &service.url])
}

fn play(desk: &Desk, service: &Service) -> Reenact {
    watch(desk).with(["--once", "--play", "--api", &service.url])
}

fn ids(result: &Value) -> Vec<&str> {
    let mut ids: Vec<_> = list(&result["reports"])
        .iter()
        .map(|it| text(&it["id"]))
        .collect();
    ids.sort_unstable();
    ids
}

fn issue(number: u32, state: &str) -> Value {
    json!({
        "id": 900 + number, "number": number, "state": state, "comments": number % 2,
        "title": "Sorting is broken", "body": null, "user": {"login": "someone"},
        "updated_at": format!("2024-03-1{number}T00:00:00Z"),
    })
}

#[test]
fn a_report_that_arrives_in_a_folder_is_picked_up() {
    let desk = Desk::new();
    fs::create_dir(desk.path("inbox")).unwrap();
    let mut command = watch(&desk)
        .with(["--reports", "inbox", "--interval", "0.05"])
        .0;
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut says = |start: &str| lines.any(|line| line.unwrap().starts_with(start));
    let began = says("Triaged 0 reports");
    desk.write("inbox/one.md", "Sorting is broken");
    let noticed = says("Triaged 1 report");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(began && noticed);
}

#[test]
fn github_is_paged_and_then_asked_only_for_changes() {
    let service = Service::start(|url, request| match request {
        _ if request.contains("/comments") => ("200 OK".into(), json!([{"body": "Me too"}])),
        _ if request.contains("if-none-match: \"v2\"") => ("304 Not Modified".into(), Value::Null),
        _ if request.contains("state=all&since=2024-03-13T00:00:00Z") => (
            "200 OK\r\nETag: \"v2\"".into(),
            json!([issue(3, "open"), issue(2, "closed")]),
        ),
        _ if request.contains("after=c") => ("200 OK".into(), json!([issue(2, "open")])),
        _ => (
            format!("200 OK\r\nLink: <{url}/repositories/1/issues?after=c>; rel=\"next\""),
            json!([issue(3, "open"), {"number": 1, "title": "A fix", "pull_request": {}}]),
        ),
    });
    let desk = Desk::new();
    for (open, asked) in [(&["2", "3"][..], 3), (&["3"], 1), (&["3"], 1)] {
        assert_eq!(ids(&github(&desk, &service).json(0)), open);
        let requests = service.requests();
        assert_eq!(requests.len(), asked, "{requests:#?}");
        let is_proper = |it: &String| it.starts_with("GET ") && it.contains("Bearer hub-token");
        assert!(requests.iter().all(is_proper));
    }
}

#[test]
fn githubs_rate_limit_holds_from_one_run_to_the_next() {
    let service = Service::start(|url, _| {
        let reset = UNIX_EPOCH.elapsed().unwrap().as_secs() + 3000;
        let limit = format!("x-ratelimit-remaining: 0\r\nx-ratelimit-reset: {reset}");
        let head = format!("200 OK\r\n{limit}\r\nLink: <{url}/next>; rel=\"next\"");
        (head, json!([issue(2, "open")]))
    });
    let desk = Desk::new();
    assert_eq!(ids(&github(&desk, &service).json(3)), ["2"]);
    assert!(
        github(&desk, &service)
            .printed(3)
            .stderr
            .contains("rate limit")
    );
    assert_eq!(service.requests().len(), 1);
}

#[test]
fn a_refusal_is_told_and_a_link_out_of_the_api_is_not_followed() {
    let service = Service::start(|_, _| {
        (
            "401 Unauthorized".into(),
            json!({"message": "Bad credentials"}),
        )
    });
    let stderr = github(&Desk::new(), &service).printed(2).stderr;
    assert!(stderr.contains("Bad credentials") && !stderr.contains("hub-token"));

    let other = Service::start(|_, _| ("200 OK".into(), json!([])));
    let head = format!("200 OK\r\nLink: <{}/next>; rel=\"next\"", other.url);
    let service = Service::start(move |_, _| (head.clone(), json!([])));
    assert!(
        github(&Desk::new(), &service)
            .printed(2)
            .stderr
            .contains("is outside")
    );
    assert!(other.requests().is_empty());
}

fn review_page(id: &str, next: Option<&str>) -> (String, Value) {
    let comments = json!([{"userComment": {"text": "\tLovely", "starRating": 5}}]);
    let reviews = json!([{"reviewId": id, "authorName": "Ada Quill", "comments": comments}]);
    (
        "200 OK".into(),
        json!({"reviews": reviews, "tokenPagination": {"nextPageToken": next}}),
    )
}

#[test]
fn play_is_paged_with_a_service_accounts_token_and_waits_when_told() {
    let mut has_refused = false;
    let service = Service::start(move |_, request| match request {
        _ if request.starts_with("POST /token") => {
            ("200 OK".into(), json!({"access_token": "bought"}))
        }
        _ if !request.contains("token=p%2B2") => review_page("a", Some("p+2")),
        _ if std::mem::replace(&mut has_refused, true) => review_page("b", None),
        _ => (
            "429 Too Many Requests\r\nRetry-After: 1".into(),
            Value::Null,
        ),
    });
    let key = Command::new("openssl")
        .args(["genpkey", "-algorithm", "RSA"])
        .output()
        .unwrap();
    let key = json!({
        "client_email": "robot@example.org", "token_uri": format!("{}/token", service.url),
        "private_key": String::from_utf8(key.stdout).unwrap(),
    });
    let desk = Desk::new();
    desk.write("key.json", key.to_string());
    let result = play(&desk, &service)
        .with(["--play-key", "key.json"])
        .json(0);
    assert_eq!(ids(&result), ["a", "b"]);
    let requests = service.requests();
    assert!(requests[0].contains("jwt-bearer&assertion=ey"));
    let path = "GET /androidpublisher/v3/applications/org.example.pantry/reviews?";
    let pages = requests
        .iter()
        .filter(|it| it.starts_with(path) && it.contains("Bearer bought"));
    assert_eq!(pages.count(), 3);
}

#[test]
fn play_is_asked_no_more_than_its_hourly_quota() {
    let service = Service::start(|_, _| review_page("a", Some("endless")));
    let desk = Desk::new();
    for _ in 0..2 {
        assert_eq!(ids(&play(&desk, &service).json(3)), ["a"]);
    }
    assert_eq!(service.requests().len(), 200);
}
