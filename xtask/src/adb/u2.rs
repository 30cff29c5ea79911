//! The fast driver's server, as a stand-in phone plays it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::Mutex;

use reenact_device::{Action, Point};
use serde_json::{Value, json};

use super::display;
use super::shell::{ALREADY_REGISTERED, inject, key, stroke};
use super::state::State;
use super::wire::Channel;

/// `Err` is what it prints as it dies.
pub fn start(state: &mut State, words: &[String]) -> Result<(), &'static str> {
    let jar = words[0].strip_prefix("CLASSPATH=").unwrap_or_default();
    if !state.kept.files.contains_key(jar) {
        return Err("java.lang.ClassNotFoundException: com.wetest.uia2.Main\n");
    }
    if state.faults.is_automated || state.u2_port.is_some() {
        return Err(ALREADY_REGISTERED);
    }
    state.u2_port = words.last().cloned();
    Ok(())
}

pub fn answer(state: &Mutex<State>, channel: Channel) -> io::Result<()> {
    let mut reader = BufReader::new(channel);
    let lines = (&mut reader).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|it| it.strip_prefix("Content-Length: "));
    let mut body = vec![0; length.and_then(|it| it.parse().ok()).unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let content = if head.first().is_some_and(|it| it.starts_with("GET /ping ")) {
        "pong".into()
    } else {
        // The real one decodes a request as ASCII.
        body.iter_mut()
            .filter(|it| !it.is_ascii())
            .for_each(|it| *it = b'?');
        let request: Value = serde_json::from_slice(&body)?;
        let method = request["method"].as_str().unwrap_or_default();
        let mut state = state.lock().unwrap();
        state.commands.push(vec!["u2".into(), method.into()]);
        match call(&mut state, method, &request["params"]) {
            Some(result) => json!({ "jsonrpc": "2.0", "id": 1, "result": result }),
            None => json!({ "error": { "code": -32001, "message": "java.lang.Exception" } }),
        }
        .to_string()
    };
    let length = content.len();
    let response = format!("HTTP/1.1 200 OK \r\nContent-Length: {length}\r\n\r\n{content}");
    reader.into_inner().write_all(response.as_bytes())
}

fn call(state: &mut State, method: &str, parameters: &Value) -> Option<Value> {
    let numbers = parameters.as_array()?.iter().filter_map(Value::as_i64);
    let numbers: Vec<_> = numbers.map(|number| number as i32).collect();
    let action = match (method, &numbers[..]) {
        // It goes on showing an app that hangs, from its cache.
        ("dumpWindowHierarchy", [_depth]) => {
            state.app.tick(250, &mut state.log);
            return Some(display::hierarchy(state, false).into());
        }
        ("getLastToast", []) => return Some(state.app.toast.clone().into()),
        ("getText", []) => {
            let field = state.app.screen.widgets.iter().find(|it| it.focused)?;
            return Some(field.text.clone().into());
        }
        ("clearLastToast", []) => {
            state.app.toast = None;
            return Some(Value::Null);
        }
        ("click", &[x, y]) => Some(Action::Tap { at: Point { x, y } }),
        ("click", &[x, y, _millis]) => Some(Action::LongPress { at: Point { x, y } }),
        ("swipe", &[x, y, to_x, to_y, steps]) => Some(stroke(
            Point { x, y },
            Point { x: to_x, y: to_y },
            steps as u32 * 5,
        )),
        ("pressKeyCode", &[code]) => key(code),
        ("setText", []) if state.app.has_focused_field() => {
            inject(
                state,
                Some(Action::Erase {
                    characters: 100_000,
                }),
            );
            let text = parameters[1].as_str()?.into();
            Some(Action::Type { text })
        }
        _ => return None,
    };
    inject(state, action);
    Some(true.into())
}
