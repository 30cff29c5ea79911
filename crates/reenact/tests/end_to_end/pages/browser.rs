//! Headless Chromium, through its DevTools protocol on a pipe.

use std::io::{BufRead, BufReader, Split, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

/// Chromium reads descriptor 3 and writes 4. Its sandbox does not start for root, as in CI.
const START: &str = "exec chromium --headless --no-sandbox --disable-background-networking \
    --disable-component-update --remote-debugging-pipe --user-data-dir=\"$0\" \
    3<&0 4>&1 </dev/null >/dev/null 2>&1";

pub struct Browser {
    process: Child,
    messages: Split<BufReader<ChildStdout>>,
    last_id: u64,
    session: Option<Value>,
    pub events: Vec<Value>,
}

impl Browser {
    pub fn start(profile: &Path) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", START]).arg(profile);
        let mut process = shell
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut browser = Self {
            messages: BufReader::new(process.stdout.take().unwrap()).split(0),
            process,
            last_id: 0,
            session: None,
            events: Vec::new(),
        };
        let mut target = browser.ask("Target.createTarget", json!({ "url": "about:blank" }));
        target["flatten"] = true.into();
        browser.session = Some(browser.ask("Target.attachToTarget", target)["sessionId"].take());
        for domain in ["Page", "Network", "Log"] {
            browser.ask(&format!("{domain}.enable"), json!({}));
        }
        browser
    }

    pub fn open(&mut self, file: &Path) {
        let url = format!("file://{}", file.display());
        self.ask("Page.navigate", json!({ "url": url }));
        while self.value("location.protocol == 'file:' && document.readyState") != "complete" {}
    }

    pub fn emulate(&mut self, width: u32, scheme: &str) {
        let metrics =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.ask("Emulation.setDeviceMetricsOverride", metrics);
        let features = json!([{ "name": "prefers-color-scheme", "value": scheme }]);
        self.ask(
            "Emulation.setEmulatedMedia",
            json!({ "features": features }),
        );
    }

    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            _ => panic!("no code for {key}"),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text });
            self.ask("Input.dispatchKeyEvent", event);
        }
    }

    pub fn value(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true });
        let mut answer = self.ask("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{answer:#}");
        answer["result"]["value"].take()
    }

    /// What `script` gives for each element, as `it`, that the selector finds.
    pub fn each(&mut self, selector: &str, script: &str) -> Value {
        self.value(&format!(
            "[...document.querySelectorAll({selector:?})].map(it => {script})"
        ))
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        const GONE: &str = "Chromium did not answer; install it, as with `apt install chromium`";
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        write!(self.process.stdin.as_ref().unwrap(), "{request}\0").expect(GONE);
        loop {
            let message = self.messages.next().expect(GONE).unwrap();
            let mut message: Value = serde_json::from_slice(&message).unwrap();
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method}: {message:#}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }
}

impl Drop for Browser {
    /// Chromium ends when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
