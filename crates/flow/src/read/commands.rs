//! Maestro's commands, by name.

use reenact_device::{Key, Orientation, Pace, Permissions};

use super::tree::Value;
use super::{Fault, Fields, Node, Scope};
use crate::player::PATIENCE_MILLIS;
use crate::write::{HASTY_MILLIS, NEVER_SHOWN};
use crate::{Command, Condition, Direction, Filler, Gesture, Selector, Stroke};

const MAESTRO_FILLS: u16 = 8;
const MAESTRO_MOST_RETRIES: u32 = 3;
const MAESTRO_SWIPE_MILLIS: u32 = 400;

/// Each command, and the argument for which a single value stands.
const COMMANDS: [(&str, Option<&str>); 36] = [
    ("assertNotVisible", Some("text")),
    ("assertTrue", Some("condition")),
    ("assertVisible", Some("text")),
    ("back", None),
    ("clearKeychain", None),
    ("clearState", Some("appId")),
    ("copyTextFrom", Some("text")),
    ("doubleTapOn", Some("text")),
    ("eraseText", Some("charactersToErase")),
    ("extendedWaitUntil", None),
    ("hideKeyboard", None),
    ("inputRandomEmail", None),
    ("inputRandomNumber", Some("length")),
    ("inputRandomPersonName", None),
    ("inputRandomText", Some("length")),
    ("inputText", Some("text")),
    ("killApp", Some("appId")),
    ("launchApp", Some("appId")),
    ("longPressOn", Some("text")),
    ("openLink", Some("link")),
    ("pasteText", None),
    ("pressKey", Some("key")),
    ("repeat", None),
    ("retry", None),
    ("runFlow", Some("file")),
    ("scroll", None),
    ("scrollUntilVisible", None),
    ("setDarkMode", Some("value")),
    ("setOrientation", Some("orientation")),
    ("startRecording", Some("path")),
    ("stopApp", Some("appId")),
    ("stopRecording", None),
    ("swipe", None),
    ("takeScreenshot", Some("path")),
    ("tapOn", Some("text")),
    ("waitForAnimationToEnd", None),
];

const KEYS: [(&str, Option<Key>); 5] = [
    ("Back", Some(Key::Back)),
    ("Backspace", None),
    ("Enter", Some(Key::Enter)),
    ("Home", Some(Key::Home)),
    ("Remote Menu", Some(Key::Menu)),
];

const ORIENTATIONS: [(&str, Orientation); 4] = [
    ("PORTRAIT", Orientation::Portrait),
    ("LANDSCAPE_LEFT", Orientation::Landscape),
    ("LANDSCAPE_RIGHT", Orientation::Landscape),
    ("UPSIDE_DOWN", Orientation::Portrait),
];

const PERMISSIONS: [(&str, Permissions); 3] = [
    ("allow", Permissions::Allow),
    ("deny", Permissions::Deny),
    ("unset", Permissions::Ask),
];

impl Scope<'_> {
    pub(super) fn commands(&self, list: &Node) -> Result<Vec<Command>, Fault> {
        list.items()?.iter().map(|it| self.command(it)).collect()
    }

    fn command(&self, node: &Node) -> Result<Command, Fault> {
        let (name, arguments) = match &node.value {
            Value::Scalar(name) => (name.as_str(), None),
            Value::Map(entries) if entries.len() == 1 => {
                (entries[0].0.scalar()?, Some(&entries[0].1))
            }
            _ => return Err(node.fault("one command belongs here, with its arguments indented")),
        };
        let Some(&(name, short)) = COMMANDS.iter().find(|(known, _)| *known == name) else {
            let known = COMMANDS.map(|(name, _)| name).join(", ");
            let what = format!("the command {name:?} is not supported; these are: {known}");
            return Err(node.fault(what));
        };
        let owner = format!("`{name}`");
        let mut fields = match arguments {
            Some(arguments) => Fields::of(&owner, arguments, short)?,
            None => Fields::none(&owner, node),
        };
        let optional = self.maybe(fields.take("optional"), Self::flag)?;
        fields.ignore(&["label"]);
        let outer = self.secrets.take();
        let mut command = self.named(name, &mut fields)?;
        fields.finish()?;
        let secrets = self.secrets.replace(outer);
        if !secrets.is_empty() {
            command = Command::Secret(secrets, Box::new(command));
        }
        Ok(match command {
            _ if optional != Some(true) => command,
            Command::Assert {
                condition: Condition::Visible(selector),
                timeout: Some(millis),
            } if selector == Selector::id(NEVER_SHOWN) => Command::Wait(millis),
            _ => Command::Optional(Box::new(command)),
        })
    }

    fn named(&self, name: &str, fields: &mut Fields) -> Result<Command, Fault> {
        let assert = |condition| Command::Assert {
            condition,
            timeout: None,
        };
        Ok(match name {
            "launchApp" => self.launch(fields)?,
            "tapOn" => self.touch(Gesture::Tap, fields)?,
            "doubleTapOn" => self.touch(Gesture::DoubleTap, fields)?,
            "longPressOn" => self.touch(Gesture::LongPress, fields)?,
            "inputText" => Command::Type(self.private_text(fields.need("text")?)?),
            "inputRandomText" => Command::TypeRandom(Filler::Text(self.length(fields)?)),
            "inputRandomNumber" => Command::TypeRandom(Filler::Number(self.length(fields)?)),
            "inputRandomEmail" => Command::TypeRandom(Filler::Email),
            "inputRandomPersonName" => Command::TypeRandom(Filler::PersonName),
            "copyTextFrom" => Command::Copy(self.selector_in(fields)?),
            "pasteText" => Command::Paste,
            "eraseText" => {
                let count = self.maybe(fields.take("charactersToErase"), Self::number)?;
                Command::Erase(count.unwrap_or(Command::USUAL_ERASURE))
            }
            "pressKey" => {
                let key = self.choice(fields.need("key")?, &KEYS)?;
                key.map_or(Command::Erase(1), Command::Press)
            }
            "back" => Command::Press(Key::Back),
            "scroll" => Command::Scroll,
            "swipe" => self.swipe(fields)?,
            "scrollUntilVisible" => {
                fields.ignore(&["timeout", "speed", "visibilityPercentage", "centerElement"]);
                fields.ignore(&["waitToSettleTimeoutMs"]);
                let direction = self.maybe(fields.take("direction"), Self::direction)?;
                Command::ScrollUntilVisible {
                    selector: self.selector(fields.need("element")?)?,
                    direction: direction.unwrap_or(Direction::Down),
                }
            }
            "setOrientation" => {
                Command::Rotate(self.choice(fields.need("orientation")?, &ORIENTATIONS)?)
            }
            "killApp" => self.own_app(fields).map(|()| Command::Kill)?,
            "stopApp" => self.own_app(fields).map(|()| Command::Stop)?,
            "clearState" => self.own_app(fields).map(|()| Command::ClearState)?,
            "openLink" => {
                fields.ignore(&["autoVerify"]);
                if self.maybe(fields.take("browser"), Self::flag)? == Some(true) {
                    return Err(fields.fault("cannot open a `browser`"));
                }
                Command::OpenLink(self.private_text(fields.need("link")?)?)
            }
            "setDarkMode" => {
                let modes = [("enabled", true), ("disabled", false)];
                Command::SetDarkMode(self.choice(fields.need("value")?, &modes)?)
            }
            "assertVisible" => assert(Condition::Visible(self.selector_in(fields)?)),
            "assertNotVisible" => assert(Condition::NotVisible(self.selector_in(fields)?)),
            "assertTrue" => match self.is_true(fields.need("condition")?)? {
                true => Command::Wait(0),
                false => Command::Assert {
                    condition: Condition::False,
                    timeout: Some(0),
                },
            },
            "extendedWaitUntil" => self.wait_until(fields)?,
            "repeat" => self.repeat(fields)?,
            "runFlow" => self.group(fields)?,
            "retry" => {
                let retries = self.maybe(fields.take("maxRetries"), Self::number)?;
                Command::Retry {
                    retries: retries.unwrap_or(1).min(MAESTRO_MOST_RETRIES),
                    commands: self.subflow(fields)?,
                }
            }
            // The rest change nothing in the app.
            _ => {
                fields.ignore(&["timeout", "path", "cropOn"]);
                Command::Wait(0)
            }
        })
    }

    fn length(&self, fields: &mut Fields) -> Result<u16, Fault> {
        let length = self.maybe(fields.take("length"), Self::number)?;
        Ok(length.filter(|&length| length > 0).unwrap_or(MAESTRO_FILLS))
    }

    fn own_app(&self, fields: &mut Fields) -> Result<(), Fault> {
        match fields.take("appId") {
            Some(named) if Some(self.text(named)?.as_str()) != self.app_id => {
                Err(named.refuse("is another app than the flow's, which is not supported"))
            }
            _ => Ok(()),
        }
    }

    fn launch(&self, fields: &mut Fields) -> Result<Command, Fault> {
        self.own_app(fields)?;
        fields.ignore(&["clearKeychain"]);
        let permissions = match fields.take("permissions") {
            None => Some(Permissions::Allow),
            Some(node) => {
                let mut each = Fields::of("`permissions`, which takes only `all`", node, None)?;
                let all = each.take("all").map(|all| self.choice(all, &PERMISSIONS));
                each.finish()?;
                all.transpose()?
            }
        };
        Ok(Command::Launch {
            clear_state: self.maybe(fields.take("clearState"), Self::flag)? == Some(true),
            stop: self.maybe(fields.take("stopApp"), Self::flag)? != Some(false),
            permissions,
        })
    }

    fn touch(&self, gesture: Gesture, fields: &mut Fields) -> Result<Command, Fault> {
        fields.ignore(&["delay", "retryTapIfNoChange", "waitUntilVisible"]);
        let target = self.target_in(fields)?;
        let pace = match self.maybe(fields.take("waitToSettleTimeoutMs"), Self::number)? {
            Some(0..=HASTY_MILLIS) => Pace::Hasty,
            _ => Pace::Settled,
        };
        let touch = Command::touch(gesture, target).paced(pace);
        Ok(match self.maybe(fields.take("repeat"), Self::number)? {
            None => touch,
            times => Command::Repeat {
                times,
                while_all: Vec::new(),
                commands: vec![touch],
            },
        })
    }

    fn swipe(&self, fields: &mut Fields) -> Result<Command, Fault> {
        fields.ignore(&["waitToSettleTimeoutMs"]);
        let stroke = match self.maybe(fields.take("direction"), Self::direction)? {
            Some(direction) => match fields.take("from") {
                Some(from) => Stroke::From(self.selector(from)?, direction),
                None => Stroke::Across(direction),
            },
            None => Stroke::Between(
                self.spot(fields.need("start")?)?,
                self.spot(fields.need("end")?)?,
            ),
        };
        let millis = self.maybe(fields.take("duration"), Self::number)?;
        let millis = millis.unwrap_or(MAESTRO_SWIPE_MILLIS);
        Ok(Command::Swipe { stroke, millis })
    }

    fn wait_until(&self, fields: &mut Fields) -> Result<Command, Fault> {
        let Ok([condition]) = <[Condition; 1]>::try_from(self.conditions_in(fields)?) else {
            return Err(fields.fault("needs either `visible` or `notVisible`"));
        };
        let timeout = self.maybe(fields.take("timeout"), Self::number)?;
        let timeout = timeout.or(Some(PATIENCE_MILLIS));
        Ok(Command::Assert { condition, timeout })
    }

    fn repeat(&self, fields: &mut Fields) -> Result<Command, Fault> {
        let times = self.maybe(fields.take("times"), Self::number)?;
        let commands = self.commands(fields.need("commands")?)?;
        let Some(while_all) = self.guard(fields.take("while"))? else {
            return Ok(Command::Wait(0));
        };
        if times.is_none() && while_all.is_empty() {
            return Err(fields.fault("needs `times` or `while`"));
        }
        Ok(Command::Repeat {
            times,
            while_all,
            commands,
        })
    }

    fn group(&self, fields: &mut Fields) -> Result<Command, Fault> {
        let Some(when_all) = self.guard(fields.take("when"))? else {
            fields.ignore(&["env", "file", "commands"]);
            return Ok(Command::Wait(0));
        };
        let commands = self.subflow(fields)?;
        Ok(Command::Group { when_all, commands })
    }

    fn subflow(&self, fields: &mut Fields) -> Result<Vec<Command>, Fault> {
        let scope = self.with_variables(fields.take("env"))?;
        match fields.take("file") {
            Some(file) => scope.included(file),
            None => scope.commands(fields.need("commands")?),
        }
    }
}
