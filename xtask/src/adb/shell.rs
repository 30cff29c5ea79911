//! A stand-in phone's shell, and its small tools.

use reenact_device::{Action, Key, Orientation, Point};

use super::state::State;
use super::{display, managers};

pub const ALREADY_REGISTERED: &str =
    "java.lang.IllegalStateException: UiAutomationService a.b$Proxy@1 already registered!\n";

/// Runs commands that `;`, `&`, `|` or a line break separate.
pub fn run(state: &mut State, script: &str) -> Vec<u8> {
    let (mut output, mut piped) = (Vec::new(), Vec::new());
    for (command, separator) in split(script, &mut state.strays) {
        let words = shlex::split(&command).unwrap_or_default();
        let borrowed: Vec<_> = words.iter().map(String::as_str).collect();
        let printed = match borrowed[..] {
            ["screencap", "-p"] => {
                let warning = b"[Warning] Multiple displays were found.\n";
                Some([&warning[..], &state.app.screenshot()].concat())
            }
            ["grep", ..] => Some(std::mem::take(&mut piped)),
            _ => tool(state, &borrowed).map(Vec::from),
        };
        let printed = printed.unwrap_or_else(|| {
            state.strays.push(command);
            b"/system/bin/sh: inaccessible or not found\n".into()
        });
        state.commands.push(words);
        match separator {
            '|' => piped = printed,
            _ => output.extend(printed),
        }
    }
    output
}

fn split(script: &str, strays: &mut Vec<String>) -> Vec<(String, char)> {
    let (mut commands, mut command) = (Vec::new(), String::new());
    let (mut quote, mut is_escaped) = (None, false);
    for letter in script.chars().chain([';']) {
        match (letter, quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            (_, Some(open)) if letter == open => quote = None,
            (_, Some('\'')) => {}
            ('\\', _) => is_escaped = true,
            ('$' | '`', _) | ('<' | '>' | '(' | '*', None) => strays.push(script.into()),
            ('\'' | '"', None) => quote = Some(letter),
            (';' | '&' | '|' | '\n', None) => {
                commands.push((std::mem::take(&mut command), letter));
                continue;
            }
            _ => {}
        }
        command.push(letter);
    }
    commands
}

/// `None` for what this Android does not have.
fn tool(state: &mut State, words: &[&str]) -> Option<String> {
    let mut output = String::new();
    match *words {
        ["settings" | "pm" | "am" | "cmd", ..] if state.faults.lacks_services => {
            output = "cmd: Can't find service: settings\n".into();
        }
        ["true" | "wait"] | ["sleep" | "rmdir", _] | ["wm", "dismiss-keyguard"] => {}
        ["echo", text] => output = format!("{text}\n"),
        ["log", "-t", tag, text] => state.log.write(900, 'I', tag, text),
        ["getprop", name] => output = property(state, name) + "\n",
        ["rm", "-f", path] if state.faults.fails_dumps && path.ends_with(".xml") => {}
        ["rm", "-f", path] => drop(state.kept.files.remove(path)),
        ["ls", "-d", path] if state.kept.files.contains_key(path) => output = format!("{path}\n"),
        ["cat", path] if state.kept.files.contains_key(path) => {
            output = String::from_utf8_lossy(&state.kept.files[path]).into();
        }
        [name @ ("ls" | "cat"), .., path] => {
            output = format!("{name}: {path}: No such file or directory\n");
        }
        ["uiautomator", "dump", path] => output = dump(state, path),
        ["input", ..] if state.faults.blocks_injection => {
            output = "java.lang.SecurityException: Injecting to another application requires \
                      INJECT_EVENTS permission\n"
                .into();
        }
        ["input", ref rest @ ..] => input(state, rest)?,
        ["settings", "get", "secure", "android_id"] => output = format!("{}\n", state.identity),
        ["settings", "get", table, key] => {
            let value = state.kept.settings.get(&format!("{table} {key}"));
            output = format!("{}\n", value.map_or("null", String::as_str));
        }
        ["settings", "put", table, key, value] => {
            set(state, &format!("{table} {key}"), Some(value))
        }
        ["settings", "delete", table, key] => {
            set(state, &format!("{table} {key}"), None);
            output = "Deleted 1 rows\n".into();
        }
        ["dumpsys", "window", section] => output = display::dumpsys_window(state, section),
        ["dumpsys", "input_method"] => {
            output = format!(
                "  mShowRequested=true mInputShown={}\n",
                state.app.shows_keyboard
            );
        }
        ["dumpsys", "dropbox", "--print", "data_app_anr"] => output = state.log.dropbox.clone(),
        _ => return managers::tool(state, words),
    }
    Some(output)
}

fn property(state: &State, name: &str) -> String {
    match name {
        "ro.build.version.sdk" => return state.api.to_string(),
        "sys.boot_completed" => "1",
        "ro.product.manufacturer" => "Example",
        "ro.product.model" => "StandIn",
        "ro.product.cpu.abilist" => "x86_64,x86",
        "ro.kernel.qemu" if state.is_emulator && state.api < 31 => "1",
        "ro.boot.qemu" if state.is_emulator && state.api >= 31 => "1",
        _ => "",
    }
    .into()
}

fn dump(state: &mut State, path: &str) -> String {
    if state.faults.is_automated || state.u2_port.is_some() {
        state.log.crash(77, "uiautomator", ALREADY_REGISTERED);
        return "Killed \n".into();
    }
    // The dumper ends by locking the rotation that the display had, if it was locked.
    if state.kept.settings["system accelerometer_rotation"] == "0" {
        let is_turned = state.app.screen.orientation == Orientation::Landscape;
        set(
            state,
            "system user_rotation",
            Some(if is_turned { "1" } else { "0" }),
        );
    }
    state.app.tick(1000, &mut state.log);
    if state.faults.is_restless && state.app.screen.surface.is_app() {
        return "ERROR: could not get idle state.\n".into();
    }
    let fails = state.faults.fails_dumps && state.count("uiautomator") % 2 == 1;
    if fails || state.app.hang.is_some() {
        return "ERROR: null root node returned by UiTestAutomationBridge.\n".into();
    }
    let xml = display::hierarchy(state, true);
    state.kept.files.insert(path.into(), xml.into());
    format!("UI hierchary dumped to: {path}\n")
}

fn input(state: &mut State, words: &[&str]) -> Option<()> {
    let numbers: Vec<i32> = words.iter().filter_map(|it| it.parse().ok()).collect();
    match (words, &numbers[..]) {
        (["text", text], _) if text.is_ascii() => {
            let text = text.replace("%s", " ");
            inject(state, Some(Action::Type { text }));
        }
        (["tap", ..], &[x, y]) => inject(state, Some(Action::Tap { at: Point { x, y } })),
        (["swipe", ..], &[x, y, to_x, to_y, millis]) => {
            let stroke = stroke(Point { x, y }, Point { x: to_x, y: to_y }, millis as u32);
            inject(state, Some(stroke));
        }
        (["keyevent", ..], codes) => codes.iter().for_each(|&code| inject(state, key(code))),
        _ => return None,
    }
    Some(())
}

/// Other processes crash all the while, one of them with a name much like the app's.
pub fn inject(state: &mut State, action: Option<Action>) {
    let neighbour = format!("{}.debug", state.app.manifest.package);
    let trace = "java.lang.IllegalStateException: not ours\n\tat other.App.run(App.java:1)";
    state.log.crash(66, &neighbour, trace);
    state.app.input(action, &mut state.log);
}

pub fn stroke(from: Point, to: Point, millis: u32) -> Action {
    match from == to {
        true => Action::LongPress { at: from },
        false => Action::Swipe { from, to, millis },
    }
}

pub fn key(code: i32) -> Option<Action> {
    let key = match code {
        3 => Key::Home,
        4 => Key::Back,
        66 => Key::Enter,
        67 => return Some(Action::Erase { characters: 1 }),
        82 => Key::Menu,
        _ => return None,
    };
    Some(Action::Press { key })
}

pub fn set(state: &mut State, name: &str, value: Option<&str>) {
    let was = match value {
        Some(value) => state.kept.settings.insert(name.into(), value.into()),
        None => state.kept.settings.remove(name),
    };
    if was.as_deref() != value
        && let Some(action) = effect(name, value.unwrap_or_default())
    {
        state.app.perform(&action, &mut state.log);
    }
}

/// What a setting does to the app.
pub fn effect(name: &str, value: &str) -> Option<Action> {
    Some(match name {
        "system user_rotation" => Action::Rotate {
            to: match value {
                "1" | "3" => Orientation::Landscape,
                _ => Orientation::Portrait,
            },
        },
        "uimode night" => Action::SetDarkMode { on: value == "yes" },
        _ => return None,
    })
}
