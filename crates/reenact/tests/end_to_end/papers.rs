//! The strategies `reprev` and `adbgpt`, and the client of a language model.

use serde_json::json;
use xtask::sample::Sample;

use crate::desk::{Desk, Reenact, report, text};
use crate::model_server::{ModelServer, Request, Response};

const KEY: &str = "a-secret-key";
const SHELF_STEPS: &str = "1. [Tap] [\"Choose shelf\"]\n2. [Tap] [\"Back\"]";

fn steps(desk: &Desk) -> Reenact {
    (desk.reenact("steps", &[&report("shelf-back")]))
        .env("REENACT_CACHE", desk.path("cache"))
        .env("REENACT_LLM_KEY", KEY)
}

fn adbgpt(desk: &Desk, server: &ModelServer) -> Reenact {
    (desk.reproduce(Sample::Pantry, &report("shelf-back")))
        .with(["--strategy", "adbgpt"])
        .with(server.options())
}

/// Picks the step's component by its text, and knows the two steps that are missing.
fn follow_the_shelf_report(request: &Request, _: usize) -> Response {
    let Some((page, step)) = request.question().split_once("</html>") else {
        return Response::saying(SHELF_STEPS);
    };
    let id = |label: &str| {
        let line = page
            .lines()
            .find(|line| line.to_lowercase().contains(&label.to_lowercase()))?;
        line.split([' ', '>']).nth(1)
    };
    Response::saying(&match id(step.split('"').nth(1).unwrap()) {
        Some(id) => format!("It is there. [{id}]"),
        None => format!(
            "[MISSING] [{}]",
            id("start empty").or(id("add item")).unwrap()
        ),
    })
}

#[test]
fn reprev_reproduces_a_review_with_the_apps_other_reviews() {
    let desk = Desk::new();
    let review = desk.write(
        "review.txt",
        "Crashes whenever I open the statistics. One star",
    );
    desk.write("reviews.csv", "Review Text\nNice statistics\nHandy\n");
    let found = (desk.reproduce(Sample::Pantry, &review))
        .with(["--strategy", "reprev", "--reviews", "reviews.csv"])
        .json(0);
    assert_eq!(
        found["failure"]["exception"],
        "java.lang.ArithmeticException"
    );
}

#[test]
fn adbgpt_reproduces_a_report_and_a_rerun_is_free() {
    let (desk, server) = (Desk::new(), ModelServer::start(follow_the_shelf_report));
    let found = adbgpt(&desk, &server).json(0);
    assert_eq!(found["flow_actions"], 4);
    assert_eq!(
        (
            &found["llm"]["input_tokens"],
            &found["llm"]["output_tokens"]
        ),
        (&json!(500), &json!(50))
    );

    let again = adbgpt(&desk, &server).json(0);
    assert_eq!(
        (
            &again["llm"]["input_tokens"],
            &again["llm"]["cached_answers"]
        ),
        (&json!(0), &json!(5))
    );
    assert_eq!(server.requests().len(), 5);
}

#[test]
fn a_model_that_fails_in_mid_search_makes_it_inconclusive() {
    let server = ModelServer::start(|_, number| match number {
        0 => Response::saying(SHELF_STEPS),
        _ => Response::refusing("402 Payment Required", "no credit"),
    });
    let found = adbgpt(&Desk::new(), &server)
        .with(["--without", "few-shot"])
        .json(3);
    assert!(text(&found["reason"]).contains("no credit"));
    assert_eq!(
        server.requests()[1].body["messages"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn adbgpt_without_a_model_says_what_it_needs() {
    let desk = Desk::new();
    let run = desk.reproduce(Sample::Pantry, &report("shelf-back"));
    let run = run.with(["--strategy", "adbgpt"]);
    assert!(run.printed(2).stderr.contains("--llm URL and --model NAME"));
}

#[test]
fn a_busy_server_and_a_malformed_answer_are_asked_again() {
    let server = ModelServer::start(|_, number| match number {
        0 => Response::refusing("429 Too Many Requests\r\nRetry-After: 0", "slow down"),
        1 => Response::refusing("400 Bad Request", "temperature is not supported"),
        2 => Response::saying("Certainly!"),
        _ => Response::saying(SHELF_STEPS),
    });
    let read = steps(&Desk::new()).with(server.options()).json(0);
    assert_eq!(read["steps"][0]["target"], "Choose shelf");
    assert_eq!(read["llm"]["malformed_answers"], 1);
    let last = server.requests().pop().unwrap();
    assert!(last.head.starts_with("post /v1/chat/completions"));
    assert!(last.head.contains(&format!("authorization: bearer {KEY}")));
}

#[test]
fn anthropics_protocol_is_spoken_at_a_messages_url() {
    let server = ModelServer::start(|_, _| Response {
        head: "200 OK",
        body: json!({
            "content": [{ "type": "text", "text": SHELF_STEPS }],
            "usage": { "input_tokens": 7, "output_tokens": 3 },
        }),
    });
    let url = format!("{}/messages", server.url);
    let read = steps(&Desk::new())
        .with(["--llm", &url, "--model", "any"])
        .json(0);
    assert_eq!(
        (&read["llm"]["input_tokens"], &read["steps"][1]["target"]),
        (&json!(7), &json!("Back"))
    );
    let Request { head, body } = &server.requests()[0];
    assert!(head.contains(&format!("x-api-key: {KEY}")) && head.contains("anthropic-version"));
    assert!(body["system"].is_string() && body["messages"][0]["role"] == "user");
}

#[test]
fn what_cannot_be_mended_is_told_without_the_key() {
    type Script = fn(&Request, usize) -> Response;
    let cases: [(Script, &str, usize); 4] = [
        (
            |_, _| Response::refusing("401 Unauthorized", KEY),
            "status 401",
            1,
        ),
        (
            |_, _| Response::refusing("503 Busy\r\nRetry-After: 9999", "later"),
            "status 503",
            1,
        ),
        (
            |_, _| Response::refusing("307 Moved\r\nLocation: /other", ""),
            "status 307",
            1,
        ),
        (|_, _| Response::saying("Certainly!"), "no usable answer", 3),
    ];
    for (script, told, requests) in cases {
        let server = ModelServer::start(script);
        let stderr = steps(&Desk::new()).with(server.options()).printed(2).stderr;
        assert!(stderr.contains(told) && !stderr.contains(KEY), "{stderr}");
        assert_eq!(server.requests().len(), requests);
    }
}

#[test]
fn nothing_is_sent_past_the_token_cap() {
    let (desk, server) = (Desk::new(), ModelServer::start(follow_the_shelf_report));
    let run = steps(&desk)
        .with(server.options())
        .with(["--llm-tokens", "500"]);
    assert!(run.printed(2).stderr.contains("cap of 500 tokens"));
    assert!(server.requests().is_empty());
}
