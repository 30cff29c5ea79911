//! The resident server of openatx's uiautomator2, spoken to by JSON-RPC over an adb stream.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use reenact_cache::{Cache, Download, OnProgress};
use reenact_device::{DeviceError, Point};
use serde_json::{Value, json};

use super::{Driver, Dump, LONG_PRESS_MILLIS};
use crate::link::Link;
use crate::log::Feed;
use crate::{Hierarchy, Result, gist, unavailable};

const JAR: Download = Download {
    title: "the fast driver",
    file_name: "u2.jar",
    url: "https://github.com/openatx/android-uiautomator-server-jar/releases/download/0.4.1/u2.jar",
    sha256: "87c8ac9505970d42aa5922baa90114808fda6f47f9e5fbd4caa0f621c2c8d30d",
    bytes: 3_708_402,
};
/// Not the server's usual port, so that one which the user runs is not taken for ours.
const PORT: u16 = 9018;
const START_PATIENCE: Duration = Duration::from_secs(30);
/// The server's own limit of 50 cuts deep layouts off without a word.
const DEEPEST: u32 = 200;
const MILLIS_PER_SWIPE_STEP: u32 = 5;
/// Android takes two taps that are closer than 40 ms for a bounce.
const BETWEEN_TAPS: Duration = Duration::from_millis(60);
/// A selector's mask for `focused` and `instance`. Without the second, `setText` taps the field.
const FIRST_FOCUSED: u32 = 0x2_0000 | 0x100_0000;

const BETWEEN_DUMPS: Duration = Duration::from_millis(100);
/// A display that has changed is settled when it then stays the same for so long.
const QUIET: Duration = Duration::from_millis(200);
/// One that has not changed may belong to an app that has yet to react.
const REACTION: Duration = Duration::from_millis(600);
/// A timer or a video never settles.
const LONGEST_SETTLING: Duration = Duration::from_secs(2);

pub struct Fast {
    /// `None` while it is being replaced.
    server: Option<Feed>,
    last: Hierarchy,
}

impl Fast {
    /// Where the server's jar must be before [`Fast::start`].
    pub const PATH: &str = "/data/local/tmp/reenact-u2.jar";

    /// The server makes it.
    pub const FOLDER: &str = "/data/local/tmp/u2";

    pub fn download(cache: &Cache, progress: OnProgress) -> Result<PathBuf> {
        cache.download(&JAR, progress).map_err(unavailable)
    }

    pub fn start(link: &Link) -> Result<Self> {
        Ok(Self {
            server: Some(serve(link)?),
            last: Hierarchy::default(),
        })
    }

    /// For a call that does no harm if it is made twice.
    fn ask(&mut self, link: &Link, method: &str, parameters: Value) -> Result<Value> {
        if let Ok(result) = call(link, method, &parameters)? {
            return Ok(result);
        }
        self.restart(link)?;
        call(link, method, &parameters)?.map_err(|cause| failed(link, &cause))
    }

    /// A touch that failed may still have landed, so it is not made again. The next dump mends the
    /// server, and shows what happened.
    fn act(&mut self, link: &Link, method: &str, parameters: Value) -> Result<()> {
        call(link, method, &parameters).map(drop)
    }

    fn restart(&mut self, link: &Link) -> Result<()> {
        self.server = None;
        link.pause(REACTION)?;
        self.server = Some(serve(link)?);
        Ok(())
    }
}

impl Driver for Fast {
    fn dump(&mut self, link: &Link) -> Result<Dump> {
        let xml = self.ask(link, "dumpWindowHierarchy", json!([false, DEEPEST]))?;
        self.last = xml.as_str().and_then(Hierarchy::parse).unwrap_or_default();
        Ok(match self.last.packages().next() {
            Some(_) => Dump::Read(self.last.clone()),
            None => Dump::Nothing,
        })
    }

    fn quiet_dump(&mut self, link: &Link) -> Result<Dump> {
        let started = Instant::now();
        let mut settled = started + REACTION;
        loop {
            let before = std::mem::take(&mut self.last);
            let dump = self.dump(link)?;
            if !self.last.is_like(&before) {
                settled = Instant::now() + QUIET;
            }
            if Instant::now() >= settled.min(started + LONGEST_SETTLING) {
                return Ok(dump);
            }
            link.pause(BETWEEN_DUMPS)?;
        }
    }

    fn tap(&mut self, link: &Link, at: Point) -> Result<()> {
        self.act(link, "click", json!([at.x, at.y]))
    }

    fn double_tap(&mut self, link: &Link, at: Point) -> Result<()> {
        self.tap(link, at)?;
        link.pause(BETWEEN_TAPS)?;
        self.tap(link, at)
    }

    fn long_press(&mut self, link: &Link, at: Point) -> Result<()> {
        self.act(link, "click", json!([at.x, at.y, LONG_PRESS_MILLIS]))
    }

    fn swipe(&mut self, link: &Link, from: Point, to: Point, millis: u32) -> Result<()> {
        let steps = (millis / MILLIS_PER_SWIPE_STEP).max(2);
        self.act(link, "swipe", json!([from.x, from.y, to.x, to.y, steps]))
    }

    fn press(&mut self, link: &Link, key: u32) -> Result<()> {
        self.act(link, "pressKeyCode", json!([key]))
    }

    /// The field is asked for its text, because a dump has dots in place of emoji.
    fn add_text(&mut self, link: &Link, text: &str, is_empty: bool) -> Result<bool> {
        let field = json!({
            "mask": FIRST_FOCUSED, "focused": true, "instance": 0,
            "childOrSibling": [], "childOrSiblingSelector": []
        });
        let held = match is_empty {
            true => Ok("".into()),
            false => call(link, "getText", &json!([field]))?,
        };
        let Ok(Value::String(held)) = held else {
            return Ok(false);
        };
        Ok(call(link, "setText", &json!([field, held + text]))? == Ok(Value::Bool(true)))
    }

    fn take_toast(&mut self, link: &Link) -> Result<Option<String>> {
        let Value::String(toast) = self.ask(link, "getLastToast", json!([]))? else {
            return Ok(None);
        };
        self.ask(link, "clearLastToast", json!([]))?;
        Ok(Some(toast))
    }

    fn has_cache(&self) -> bool {
        true
    }
}

fn serve(link: &Link) -> Result<Feed> {
    let path = Fast::PATH;
    let script = format!("CLASSPATH={path} app_process / com.wetest.uia2.Main -p {PORT}");
    // The server prints whatever the user copies, so nothing else of its output is kept.
    let server = Feed::start(link, &script, |it| it.contains("already registered"))?;
    let started = Instant::now();
    while started.elapsed() < START_PATIENCE {
        match server.lines.try_recv() {
            Ok(_) => return Err(failed(link, "something else automates the device")),
            Err(TryRecvError::Disconnected) => {
                link.run("true")?;
                return Err(failed(
                    link,
                    "its server ended at once; something else may automate the device",
                ));
            }
            Err(TryRecvError::Empty) => {}
        }
        if http(link, "GET /ping", "").is_ok_and(|answer| answer == "pong") {
            return Ok(server);
        }
        link.pause(BETWEEN_DUMPS)?;
    }
    Err(failed(link, "its server does not answer"))
}

/// `Ok(Err)` is a fault of the server, and not of the link.
fn call(
    link: &Link,
    method: &str,
    parameters: &Value,
) -> Result<std::result::Result<Value, String>> {
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": parameters });
    let answer = match http(link, "POST /jsonrpc/0", &ascii(&request)) {
        Ok(answer) => answer,
        Err(error) => return link.check().map(|()| Err(error.to_string())),
    };
    let mut reply: Value = serde_json::from_str(&answer).unwrap_or_default();
    let result = reply.get_mut("result").map(Value::take);
    Ok(result.ok_or_else(|| gist(reply["error"]["message"].as_str().unwrap_or("no reply"))))
}

fn http(link: &Link, request: &str, body: &str) -> io::Result<String> {
    let mut stream = link.open(&format!("tcp:{PORT}"))?;
    let message = format!(
        "{request} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(message.as_bytes())?;
    let response = stream.rest()?;
    let response = String::from_utf8_lossy(&response);
    Ok(response.split_once("\r\n\r\n").unwrap_or_default().1.into())
}

/// The server decodes a request as ASCII.
fn ascii(value: &Value) -> String {
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    value.to_string().encode_utf16().map(escaped).collect()
}

fn failed(link: &Link, cause: &str) -> DeviceError {
    let serial = &link.serial;
    unavailable(format!("the fast driver failed on {serial}: {cause}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_text_travels_as_ascii(text: String) {
            let sent = ascii(&json!([text]));
            prop_assert!(sent.is_ascii());
            prop_assert_eq!(serde_json::from_str::<Value>(&sent).unwrap(), json!([text]));
        }
    }
}
