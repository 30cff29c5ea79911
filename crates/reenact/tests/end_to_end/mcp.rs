//! `reenact mcp`, spoken to as a client does.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};
use xtask::sample::Sample;

use crate::desk::{Desk, apk, list, report, text};

struct Client {
    server: Child,
    lines: Lines<BufReader<ChildStdout>>,
    last_id: u64,
    progress: Vec<Value>,
}

impl Client {
    fn start(desk: &Desk) -> Self {
        let mut mcp = desk.reenact("mcp", &[]);
        let mut server = mcp
            .0
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut client = Self {
            lines: BufReader::new(server.stdout.take().unwrap()).lines(),
            server,
            last_id: 0,
            progress: Vec::new(),
        };
        let hello = json!({
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": { "name": "test", "version": "1" },
        });
        client.ask("initialize", hello);
        assert_eq!(client.answer()["serverInfo"]["name"], "reenact");
        client.send(json!({ "method": "notifications/initialized" }));
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        writeln!(self.server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) {
        self.last_id += 1;
        self.send(json!({ "id": self.last_id, "method": method, "params": params }));
    }

    /// Insists that every line of standard output is a message.
    fn next(&mut self) -> Option<Value> {
        let message: Value = serde_json::from_str(&self.lines.next()?.unwrap()).unwrap();
        assert_eq!(message["jsonrpc"], "2.0");
        if message["method"] == "notifications/progress" {
            self.progress.push(message["params"].clone());
        }
        Some(message)
    }

    fn answer(&mut self) -> Value {
        let id = self.last_id;
        let answer = std::iter::from_fn(|| self.next()).find(|message| message["id"] == id);
        let answer = answer.expect("an answer");
        assert!(answer["error"].is_null(), "{answer:#}");
        answer["result"].clone()
    }

    fn begin(&mut self, tool: &str, arguments: Value) {
        let meta = json!({ "progressToken": self.last_id + 1 });
        self.ask(
            "tools/call",
            json!({ "name": tool, "arguments": arguments, "_meta": meta }),
        );
    }

    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.begin(tool, arguments);
        let result = self.answer();
        assert_eq!(result["isError"], false, "{result:#}");
        result
    }

    #[track_caller]
    fn told(&mut self, tool: &str, arguments: Value) -> String {
        text(&self.call(tool, arguments)["content"][0]["text"]).into()
    }

    #[track_caller]
    fn assert_refuses(&mut self, tool: &str, arguments: Value, cause: &str) {
        self.begin(tool, arguments);
        let result = self.answer();
        assert_eq!(result["isError"], true, "{result:#}");
        assert!(
            text(&result["content"][0]["text"]).contains(cause),
            "{result:#}"
        );
    }

    fn outcome(&mut self, sample: Sample, flow: &Path) -> Value {
        let replay = self.call("replay", json!({ "apk": apk(sample), "flow": flow }));
        replay["structuredContent"]["outcome"].clone()
    }

    fn end(mut self) {
        drop(self.server.stdin.take());
        while self.next().is_some() {}
        assert!(self.server.wait().unwrap().success());
    }
}

#[test]
fn an_agent_reproduces_a_bug_and_proves_the_fix() {
    let desk = Desk::new();
    let mut client = Client::start(&desk);
    let report = std::fs::read_to_string(report("shelf-back")).unwrap();
    let found = client.call(
        "reproduce",
        json!({ "apk": apk(Sample::Pantry), "text": report }),
    );
    let found = &found["structuredContent"];
    assert_eq!(found["verdict"], "reproduced");
    let flow = Path::new(text(&found["flow"]));
    assert_eq!(client.outcome(Sample::PantryFixed, flow), "passed");
    client.end();
}

#[test]
fn an_agent_drives_to_a_bug_by_hand() {
    const HOSTILE: &str = "<b>\"a\\\" ${1+1} (.*) 🙂";
    let desk = Desk::new();
    let mut client = Client::start(&desk);
    let screen = client.told("open", json!({ "apk": apk(Sample::Pantry) }));
    let button = screen
        .lines()
        .find(|line| line.to_lowercase().contains("\"start empty\""));
    let number = button.expect(&screen).split(['[', ']']).nth(1).unwrap();
    client.told(
        "act",
        json!({ "action": "tap", "widget": number.parse::<u32>().unwrap() }),
    );
    client.assert_refuses(
        "act",
        json!({ "action": "tap", "label": "Nil" }),
        "does not show",
    );
    client.assert_refuses(
        "act",
        json!({ "action": "tap", "widget": 999 }),
        "no widget 999",
    );
    client.told("act", json!({ "action": "tap", "label": "Add item" }));
    client.told(
        "act",
        json!({ "action": "type", "id": "name", "text": HOSTILE }),
    );
    assert!(
        client
            .told("screen", json!({}))
            .contains(&format!("{HOSTILE:?}"))
    );
    client.told("act", json!({ "action": "expect", "label": HOSTILE }));
    let picture = &client.call("screenshot", json!({}))["content"][0];
    assert!(text(&picture["data"]).starts_with("iVBORw0KGgo"));
    client.told("act", json!({ "action": "erase", "id": "quantity" }));
    let crash = client.told("act", json!({ "action": "tap", "label": "Save" }));
    assert!(
        crash.contains("The app failed: NumberFormatException"),
        "{crash}"
    );
    client.assert_refuses("act", json!({ "action": "back" }), "the app has ended");

    client.told("save_flow", json!({ "out": "kept" }));
    let flow = desk.path("kept/flow.yaml");
    let replay = client.call(
        "replay",
        json!({ "apk": apk(Sample::Pantry), "flow": flow }),
    );
    assert_eq!(replay["structuredContent"]["expected"], true, "{replay:#}");
    assert!(
        client
            .told("reset", json!({}))
            .contains("Welcome to Pantry")
    );
    client.end();
}

#[test]
fn a_long_call_tells_its_progress_and_can_be_cancelled() {
    let desk = Desk::new();
    let mut client = Client::start(&desk);
    let apk = apk(Sample::PantryFixed);
    client.begin(
        "reproduce",
        json!({ "apk": apk, "text": "It crashes", "budget": 3600 }),
    );
    let is_searching = |it: &Value| text(&it["message"]).starts_with("Searching");
    while !client.progress.iter().any(is_searching) || client.progress.len() < 2 {
        assert!(client.next().unwrap()["id"].is_null());
    }
    assert!(
        client
            .progress
            .is_sorted_by(|a, b| a["progress"].as_f64() < b["progress"].as_f64())
    );

    let (mut system, server) = (System::new().unwrap(), Pid::from_u32(client.server.id()));
    let mut has_child = || {
        let kind = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, kind);
        let mut all = system.processes().values();
        all.any(|it| it.parent() == Some(server) && it.status() != ProcessStatus::Zombie)
    };
    assert!(has_child());
    let params = json!({ "requestId": client.last_id });
    client.send(json!({ "method": "notifications/cancelled", "params": params }));
    let has_ended = (0..600).any(|_| {
        thread::sleep(Duration::from_millis(100));
        !has_child()
    });
    assert!(has_ended);
    let steps = client.call("steps", json!({ "text": "Tap Save and it crashes" }));
    assert_eq!(steps["structuredContent"]["claims_crash"], true);
    client.end();
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let desk = Desk::new();
    let mut client = Client::start(&desk);
    client.ask("tools/list", json!({}));
    let tools = client.answer();
    assert_eq!(list(&tools["tools"]).len(), 9);
    client.assert_refuses("screen", json!({}), "call `open` first");
    client.assert_refuses("open", json!({ "apk": "absent.apk" }), "absent.apk");
    client.assert_refuses("open", json!({ "apk": "a.apk", "android": 3 }), "API level");
    client.assert_refuses("steps", json!({}), "either `report`");
    client.assert_refuses("steps", json!({ "report": "--help" }), "--help");
    client.end();
}
