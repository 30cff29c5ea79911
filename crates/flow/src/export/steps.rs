//! Commands as Java statements.

use reenact_device::{Key, Orientation, Permissions, Piece, Secrets};

use super::{ExportError, Framework, Library, java};
use crate::player::{MOST_TURNS, SCROLL_MILLIS};
use crate::{Command, Condition, Direction, Flow, Gesture, Pattern, Relation, Selector};
use crate::{Spot, Stroke, Target};

const METHOD_DEPTH: usize = 2;

pub struct Steps<'a> {
    library: &'a Library,
    secrets: Secrets,
    source: String,
    depth: usize,
    launched: bool,
}

impl<'a> Steps<'a> {
    /// The body of the test. A flow's closing checks are left out: the test sees a crash itself.
    pub fn of(
        flow: &Flow,
        framework: Framework,
        library: &'a Library,
    ) -> Result<String, ExportError> {
        let mut steps = Self {
            library,
            secrets: flow.secrets(),
            source: String::new(),
            depth: METHOD_DEPTH,
            launched: false,
        };
        if framework == Framework::UiAutomator {
            steps.line("startClean();");
        }
        let opening = match flow.commands.first() {
            Some(launch @ Command::Launch { .. }) => Some(launch),
            _ => (!flow.opens_the_app()).then_some(&Command::RESUME),
        };
        for command in opening.into_iter().chain(flow.actions()) {
            steps.write(command)?;
        }
        Ok(steps.source)
    }

    fn line(&mut self, line: &str) {
        self.source += &format!("{}{line}\n", "  ".repeat(self.depth));
    }

    fn block(&mut self, head: &str, commands: &[Command], tail: &str) -> Result<(), ExportError> {
        self.line(&format!("{head} {{"));
        self.depth += 1;
        commands.iter().try_for_each(|it| self.write(it))?;
        self.depth -= 1;
        self.line(&format!("}}{tail}"));
        Ok(())
    }

    fn write(&mut self, command: &Command) -> Result<(), ExportError> {
        match command {
            Command::Group { when_all, commands } if when_all.is_empty() => {
                commands.iter().try_for_each(|it| self.write(it))
            }
            Command::Group { when_all, commands } => {
                let head = format!("if ({})", self.conditions(when_all).join(" && "));
                self.block(&head, commands, "")
            }
            Command::Repeat {
                times,
                while_all,
                commands,
            } => {
                let turn = format!("turn{}", self.depth - METHOD_DEPTH);
                let times = times.unwrap_or(MOST_TURNS).min(MOST_TURNS);
                let tests = [
                    vec![format!("{turn} < {times}")],
                    self.conditions(while_all),
                ];
                let head = format!(
                    "for (int {turn} = 0; {}; {turn}++)",
                    tests.concat().join(" && ")
                );
                self.block(&head, commands, "")
            }
            Command::Optional(inner) => {
                self.block("optionally(() ->", std::slice::from_ref(inner), ");")
            }
            Command::Secret(secrets, inner) => match &**inner {
                Command::Type(text) => {
                    self.call(inner, &format!("type({})", text_of(text, secrets)))
                }
                Command::OpenLink(link) => {
                    self.call(inner, &format!("openLink({})", text_of(link, secrets)))
                }
                _ => self.write(inner),
            },
            Command::Launch {
                clear_state,
                stop,
                permissions,
            } => {
                let is_first = !std::mem::replace(&mut self.launched, true);
                let is_fresh = is_first || *clear_state;
                let can_deny = self.library.has("denyPermissions");
                let calls = [
                    (!is_first && *clear_state, "clearState()"),
                    (!is_fresh && *stop, "stopApp()"),
                    (
                        is_fresh && *permissions == Some(Permissions::Allow),
                        "grantPermissions()",
                    ),
                    (
                        is_fresh && can_deny && *permissions == Some(Permissions::Deny),
                        "denyPermissions()",
                    ),
                    (is_fresh || *stop, "launchApp()"),
                    (!is_fresh && !stop, "returnToApp()"),
                ];
                let mut due = calls.iter().filter(|(is_due, _)| *is_due);
                due.try_for_each(|(_, call)| self.call(command, call))
            }
            // The test starts with no process and no data.
            Command::ClearState | Command::Stop if !self.launched => Ok(()),
            Command::Wait(0) => Ok(()),
            _ => {
                self.launched |= matches!(command, Command::OpenLink(_));
                let lacking =
                    || ExportError(format!("no exported test can do this yet: {command}"));
                self.call(command, &self.statement(command).ok_or_else(lacking)?)
            }
        }
    }

    fn call(&mut self, command: &Command, call: &str) -> Result<(), ExportError> {
        if !self.library.has(call.split('(').next().unwrap_or_default()) {
            return Err(ExportError(format!(
                "a test inside the app's process cannot do this: {command}; use --to uiautomator"
            )));
        }
        self.line(&format!("{call};"));
        Ok(())
    }

    fn statement(&self, command: &Command) -> Option<String> {
        if command.selector().is_some_and(|it| it.point.is_some()) {
            return None;
        }
        Some(match command {
            Command::Touch {
                gesture, target, ..
            } => {
                let verb = match gesture {
                    Gesture::Tap => "tap",
                    Gesture::DoubleTap => "doubleTap",
                    Gesture::LongPress => "longPress",
                };
                match target {
                    Target::Widget(selector) => format!("{verb}({})", self.selector(selector)),
                    Target::Spot(spot) => format!("{verb}At({})", point(*spot)),
                }
            }
            Command::Type(text) => format!("type({})", java::string(text)),
            Command::OpenLink(link) => format!("openLink({})", java::string(link)),
            Command::Erase(characters) => format!("erase({})", int(*characters)),
            Command::Press(key @ (Key::Back | Key::Enter | Key::Home | Key::Menu)) => {
                format!("press{key:?}()")
            }
            Command::Scroll => format!("swipe({}, {SCROLL_MILLIS})", across(Direction::Up)),
            Command::Swipe { stroke, millis } => match (stroke, int(*millis)) {
                (Stroke::Across(side), millis) => format!("swipe({}, {millis})", across(*side)),
                (Stroke::From(selector, side), millis) => {
                    format!(
                        "swipe(locate({}), {}, {millis})",
                        self.selector(selector),
                        toward(*side)
                    )
                }
                (Stroke::Between(from, to), millis) => {
                    format!("drag({}, {}, {millis})", point(*from), point(*to))
                }
            },
            Command::ScrollUntilVisible {
                selector,
                direction,
            } => {
                let (selector, stroke) = (self.selector(selector), across(direction.opposite()));
                format!("swipeUntilVisible({selector}, {stroke})")
            }
            Command::Rotate(Orientation::Portrait) => "rotateToPortrait()".into(),
            Command::Rotate(Orientation::Landscape) => "rotateToLandscape()".into(),
            Command::Kill => "killApp()".into(),
            Command::Stop => "stopApp()".into(),
            Command::ClearState => "clearState()".into(),
            Command::SetDarkMode(on) => format!("setDarkMode({on})"),
            Command::Wait(millis) => format!("pause({})", int(*millis)),
            Command::Assert { condition, timeout } => {
                let timeout = timeout.map(|millis| format!(", {}", int(millis)));
                self.check("assert", condition, &timeout.unwrap_or_default())
            }
            _ => return None,
        })
    }

    fn conditions(&self, all: &[Condition]) -> Vec<String> {
        let check = |condition| self.check("is", condition, ", SHORT_PATIENCE_MILLIS");
        all.iter().map(check).collect()
    }

    fn check(&self, verb: &str, condition: &Condition, rest: &str) -> String {
        match condition {
            Condition::Visible(it) => format!("{verb}Visible({}{rest})", self.selector(it)),
            Condition::NotVisible(it) => format!("{verb}NotVisible({}{rest})", self.selector(it)),
            Condition::False => format!("{verb}Visible(node -> false{rest})"),
        }
    }

    fn selector(&self, own: &Selector) -> String {
        let patterns = [("text", &own.text), ("id", &own.id)].into_iter();
        let patterns = patterns.filter_map(|(name, it)| Some(self.pattern(name, it.as_ref()?)));
        let states = [
            ("enabled", own.enabled),
            ("checked", own.checked),
            ("selected", own.selected),
            ("focused", own.focused),
        ];
        let states = (states.into_iter()).filter_map(|(name, is)| Some(format!("{name}({})", is?)));
        let relations = own.relations.iter().map(|(relation, other)| {
            let known = Relation::KEYS.iter().find(|(_, kind)| kind == relation);
            format!(
                "{}({})",
                known.map_or("holds", |(name, _)| name),
                self.selector(other)
            )
        });
        let parts = patterns.chain(states).chain(relations);
        let all = parts.reduce(|all, part| format!("{all}.and({part})"));
        let all = all.unwrap_or_else(|| "node -> true".into());
        let beside = own
            .relations
            .iter()
            .rfind(|(kind, _)| *kind <= Relation::RightOf);
        match (own.index, beside) {
            (Some(index), _) => format!("nth({index}, {all})"),
            (None, Some((_, anchor))) => format!("nearestTo({}, {all})", self.selector(anchor)),
            (None, None) => all,
        }
    }

    fn pattern(&self, name: &str, pattern: &Pattern) -> String {
        if let Some(text) = pattern.as_literal() {
            return format!("{name}({})", text_of(text, &self.secrets));
        }
        let quoted = |secret: String| format!("Pattern.quote({secret})");
        format!(
            "{name}Matching({})",
            sum(pattern.source(), &self.secrets, quoted)
        )
    }
}

fn text_of(text: &str, secrets: &Secrets) -> String {
    sum(text, secrets, |secret| secret)
}

/// The plain parts of a text, and between them the calls that fetch its secrets.
fn sum(text: &str, secrets: &Secrets, wrap: impl Fn(String) -> String) -> String {
    let term = |piece| match piece {
        Piece::Plain(text) => java::string(text),
        Piece::Secret { name } => wrap(format!("secret({})", java::string(name))),
    };
    let terms = secrets.pieces(text).into_iter().map(term);
    (terms.reduce(|all, term| format!("{all} + {term}"))).unwrap_or_else(|| java::string(""))
}

fn int(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

fn point(spot: Spot) -> String {
    match spot {
        Spot::Percent(x, y) => format!("percent({x}, {y})"),
        Spot::Pixels(point) => format!("new Point({}, {})", point.x, point.y),
    }
}

fn toward(direction: Direction) -> String {
    format!("Toward.{}", direction.to_string().to_uppercase())
}

fn across(direction: Direction) -> String {
    format!("{}, {}", point(direction.start()), toward(direction))
}
