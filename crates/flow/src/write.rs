//! A flow as YAML. Every text is quoted and has its scripts escaped, so it stays text.

use reenact_device::{Key, Orientation, Pace, Permissions, Secrets};

use crate::setting::{BACKGROUND, OTHER_APPS, SLOW_NETWORK, STORAGE};
use crate::{
    Command, Condition, Filler, Flow, Gesture, Pattern, Relation, Selector, Stroke, Target, script,
};

pub(crate) const FORMAT_VERSION: u32 = 1;
/// Maestro has no pause, so a flow waits in vain for a widget that no app has.
pub(crate) const NEVER_SHOWN: &str = "reenact_pause";
/// The longest `waitToSettleTimeoutMs` that counts as not waiting for the app.
pub(crate) const HASTY_MILLIS: u32 = 100;

enum Value {
    /// The command has no arguments.
    Bare,
    Scalar(String),
    Text(String),
    /// A text whose stand-ins are those of secrets.
    Private(String),
    Fields(Fields),
    Selectors(Vec<Fields>),
    Commands(Vec<Command>),
}

type Fields = Vec<(&'static str, Value)>;

impl Flow {
    pub fn to_yaml(&self) -> String {
        let quote = |text: &str| quote(text, &Secrets::default());
        let mut yaml = format!("appId: {}\n", quote(&self.app_id));
        if let Some(name) = &self.name {
            yaml += &format!("name: {}\n", quote(name));
        }
        if !self.tags.is_empty() {
            let tags: Vec<_> = self.tags.iter().map(|tag| quote(tag)).collect();
            yaml += &format!("tags: [{}]\n", tags.join(", "));
        }
        let properties = [
            ("reenact", Some(FORMAT_VERSION.to_string())),
            ("expectedFailure", self.expected_failure.clone()),
            ("android", self.android.map(|api| api.to_string())),
            ("network", SLOW_NETWORK.word(self.slow_network)),
            ("otherApps", OTHER_APPS.word(self.other_apps)),
            ("background", BACKGROUND.unusual_word(self.background)),
            ("storage", STORAGE.unusual_word(self.storage)),
        ];
        yaml += "properties:\n";
        for (key, value) in properties {
            yaml.extend(value.map(|value| format!("  {key}: {}\n", quote(&value))));
        }
        yaml += "---\n";
        write_commands(&mut yaml, &self.commands, 0, &self.secrets());
        yaml
    }
}

fn write_commands(yaml: &mut String, commands: &[Command], indent: usize, secrets: &Secrets) {
    for command in commands {
        let (name, value) = entry(command);
        *yaml += &format!("{:indent$}- {name}", "");
        write_value(yaml, &value, indent + 4, secrets);
    }
}

fn write_value(yaml: &mut String, value: &Value, indent: usize, secrets: &Secrets) {
    match value {
        Value::Bare => *yaml += "\n",
        Value::Scalar(scalar) => *yaml += &format!(": {scalar}\n"),
        Value::Text(text) => *yaml += &format!(": {}\n", quote(text, &Secrets::default())),
        Value::Private(text) => *yaml += &format!(": {}\n", quote(text, secrets)),
        Value::Fields(fields) if fields.is_empty() => *yaml += ": {}\n",
        Value::Commands(commands) if commands.is_empty() => *yaml += ": []\n",
        Value::Fields(fields) => {
            *yaml += ":\n";
            for (key, value) in fields {
                *yaml += &format!("{:indent$}{key}", "");
                write_value(yaml, value, indent + 2, secrets);
            }
        }
        Value::Commands(commands) => {
            *yaml += ":\n";
            write_commands(yaml, commands, indent, secrets);
        }
        Value::Selectors(selectors) => {
            *yaml += ":\n";
            for fields in selectors {
                for (index, (key, value)) in fields.iter().enumerate() {
                    let lead = if index == 0 { "- " } else { "  " };
                    *yaml += &format!("{:indent$}{lead}{key}", "");
                    write_value(yaml, value, indent + 4, secrets);
                }
            }
        }
    }
}

fn entry(command: &Command) -> (&'static str, Value) {
    let (name, mut fields) = arguments(command);
    let short = ["text", "key", "link", "charactersToErase", "orientation"];
    match &fields[..] {
        [] if !name.contains("Visible") && !name.ends_with("On") => (name, Value::Bare),
        [(key, _)] if short.contains(key) => (name, fields.remove(0).1),
        _ => (name, Value::Fields(fields)),
    }
}

/// A command's name and the long form of its arguments.
fn arguments(command: &Command) -> (&'static str, Fields) {
    let one = |key, value| vec![(key, value)];
    match command {
        Command::Launch {
            clear_state,
            stop,
            permissions,
        } => ("launchApp", launch(*clear_state, *stop, *permissions)),
        Command::Touch {
            gesture,
            target,
            pace,
        } => touch(*gesture, target, *pace),
        Command::Type(typed) => ("inputText", one("text", text(typed))),
        Command::TypeRandom(filler) => match filler {
            Filler::Text(length) => ("inputRandomText", one("length", plain(length))),
            Filler::Number(length) => ("inputRandomNumber", one("length", plain(length))),
            Filler::Email => ("inputRandomEmail", Vec::new()),
            Filler::PersonName => ("inputRandomPersonName", Vec::new()),
        },
        Command::Copy(selector) => ("copyTextFrom", selector_fields(selector)),
        Command::Paste => ("pasteText", Vec::new()),
        Command::Erase(count) => ("eraseText", one("charactersToErase", plain(count))),
        Command::Press(Key::Back) => ("back", Vec::new()),
        Command::Press(Key::Menu) => ("pressKey", one("key", plain("Remote Menu"))),
        Command::Press(key) => ("pressKey", one("key", plain(format!("{key:?}")))),
        Command::Scroll => ("scroll", Vec::new()),
        Command::Swipe { stroke, millis } => {
            let mut fields = match stroke {
                Stroke::Across(direction) => one("direction", upper(direction)),
                Stroke::From(from, direction) => {
                    vec![("from", selector(from)), ("direction", upper(direction))]
                }
                Stroke::Between(start, end) => vec![("start", text(start)), ("end", text(end))],
            };
            fields.push(("duration", plain(millis)));
            ("swipe", fields)
        }
        Command::ScrollUntilVisible {
            selector: element,
            direction,
        } => {
            let element = ("element", selector(element));
            let direction = ("direction", upper(direction));
            ("scrollUntilVisible", vec![element, direction])
        }
        Command::Rotate(orientation) => {
            let name = match orientation {
                Orientation::Portrait => "PORTRAIT",
                Orientation::Landscape => "LANDSCAPE_LEFT",
            };
            ("setOrientation", one("orientation", plain(name)))
        }
        Command::Kill => ("killApp", Vec::new()),
        Command::Stop => ("stopApp", Vec::new()),
        Command::ClearState => ("clearState", Vec::new()),
        Command::OpenLink(link) => ("openLink", one("link", text(link))),
        Command::SetDarkMode(on) => {
            let value = plain(if *on { "enabled" } else { "disabled" });
            ("setDarkMode", one("value", value))
        }
        Command::Wait(0) => ("waitForAnimationToEnd", Vec::new()),
        Command::Wait(millis) => {
            let vain = Command::Assert {
                condition: Condition::Visible(Selector::id(NEVER_SHOWN)),
                timeout: Some(*millis),
            };
            arguments(&Command::Optional(Box::new(vain)))
        }
        Command::Assert { condition, timeout } => match (condition, timeout) {
            (Condition::Visible(shown), None) => ("assertVisible", selector_fields(shown)),
            (Condition::NotVisible(gone), None) => ("assertNotVisible", selector_fields(gone)),
            (Condition::False, _) => ("assertTrue", one("condition", text(false))),
            (_, Some(millis)) => {
                let timeout = ("timeout", plain(millis));
                ("extendedWaitUntil", vec![check(condition), timeout])
            }
        },
        Command::Repeat {
            times,
            while_all,
            commands,
        } => {
            let mut fields = Vec::from_iter(times.map(|times| ("times", plain(times))));
            fields.extend(block("while", while_all, commands));
            ("repeat", fields)
        }
        Command::Group { when_all, commands } => ("runFlow", block("when", when_all, commands)),
        Command::Retry { retries, commands } => {
            let commands = ("commands", Value::Commands(commands.clone()));
            ("retry", vec![("maxRetries", plain(retries)), commands])
        }
        Command::Secret(_, command) => {
            let (name, mut fields) = arguments(command);
            for (_, value) in &mut fields {
                if let Value::Text(text) = value {
                    *value = Value::Private(std::mem::take(text));
                }
            }
            (name, fields)
        }
        Command::Optional(command) => {
            let (name, mut fields) = arguments(command);
            fields.retain(|(key, _)| *key != "optional");
            fields.push(("optional", plain(true)));
            (name, fields)
        }
    }
}

/// Permissions are always written, since Maestro would otherwise grant them all.
fn launch(clear_state: bool, stop: bool, permissions: Option<Permissions>) -> Fields {
    let all = permissions.map(|permissions| match permissions {
        Permissions::Ask => ("all", plain("unset")),
        Permissions::Allow => ("all", plain("allow")),
        Permissions::Deny => ("all", plain("deny")),
    });
    let mut fields = Vec::from_iter(clear_state.then(|| ("clearState", plain(true))));
    fields.extend((!stop).then(|| ("stopApp", plain(false))));
    fields.push(("permissions", Value::Fields(Vec::from_iter(all))));
    fields
}

fn touch(gesture: Gesture, target: &Target, pace: Pace) -> (&'static str, Fields) {
    let mut fields = match target {
        Target::Widget(selector) => selector_fields(selector),
        Target::Spot(spot) => vec![("point", text(spot))],
    };
    if pace == Pace::Hasty {
        fields.push(("waitToSettleTimeoutMs", plain(HASTY_MILLIS)));
    }
    match gesture {
        Gesture::Tap => ("tapOn", fields),
        Gesture::DoubleTap => ("doubleTapOn", fields),
        Gesture::LongPress => ("longPressOn", fields),
    }
}

fn block(key: &'static str, conditions: &[Condition], commands: &[Command]) -> Fields {
    let checks: Fields = conditions.iter().map(check).collect();
    let mut fields = Vec::from_iter((!checks.is_empty()).then_some((key, Value::Fields(checks))));
    fields.push(("commands", Value::Commands(commands.to_vec())));
    fields
}

fn check(condition: &Condition) -> (&'static str, Value) {
    match condition {
        Condition::Visible(shown) => ("visible", selector(shown)),
        Condition::NotVisible(gone) => ("notVisible", selector(gone)),
        Condition::False => ("true", text(false)),
    }
}

fn selector(selector: &Selector) -> Value {
    Value::Fields(selector_fields(selector))
}

fn selector_fields(own: &Selector) -> Fields {
    let pattern = |it: &Pattern| Value::Private(it.source().into());
    let parts = [
        ("text", own.text.as_ref().map(pattern)),
        ("id", own.id.as_ref().map(pattern)),
        ("index", own.index.map(plain)),
        ("enabled", own.enabled.map(plain)),
        ("checked", own.checked.map(plain)),
        ("selected", own.selected.map(plain)),
        ("focused", own.focused.map(plain)),
        ("point", own.point.map(text)),
    ];
    let relations = Relation::KEYS.map(|(key, relation)| {
        let other = own.relations.iter().find(|(kind, _)| *kind == relation);
        (key, other.map(|(_, other)| selector(other)))
    });
    let inner: Vec<_> = (own.relations.iter())
        .filter(|(kind, _)| *kind == Relation::ContainsDescendant)
        .map(|(_, other)| selector_fields(other))
        .collect();
    let inner = (!inner.is_empty()).then_some(Value::Selectors(inner));
    let all = (parts.into_iter().chain(relations)).chain([("containsDescendants", inner)]);
    all.filter_map(|(key, value)| Some((key, value?))).collect()
}

fn plain(value: impl ToString) -> Value {
    Value::Scalar(value.to_string())
}

fn upper(value: impl ToString) -> Value {
    plain(value.to_string().to_uppercase())
}

fn text(value: impl ToString) -> Value {
    Value::Text(value.to_string())
}

/// Single quotes keep the backslashes of a pattern readable, but cannot hold every character.
fn quote(text: &str, secrets: &Secrets) -> String {
    let hidden = |c: char| {
        c.is_control() || ['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'].contains(&c)
    };
    let text = script::escape(text, secrets);
    if !text.contains(hidden) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".into(),
        _ if hidden(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
