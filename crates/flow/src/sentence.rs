//! Commands in words for people. Text from an app is quoted, with control characters escaped.

use std::fmt::{self, Display, Formatter};

use reenact_device::{Orientation, Pace};

use crate::{Command, Condition, Direction, Gesture, Relation, Selector, Spot, Stroke, Target};

const LONGEST_QUOTE: usize = 60;

/// Apps pad their labels with these, and nobody sees them.
const INVISIBLE: [char; 4] = ['\u{200b}', '\u{200e}', '\u{200f}', '\u{feff}'];

fn quote(text: &str) -> String {
    let mut characters = text.chars().filter(|it| !INVISIBLE.contains(it));
    let shown = String::from_iter(characters.by_ref().take(LONGEST_QUOTE));
    let rest = characters.next().map_or("", |_| "…");
    // Unlike `{:?}`, this leaves the combining marks of many scripts as they are.
    format!(
        "\"{}{rest}\"",
        shown.escape_debug().to_string().replace(r"\'", "'")
    )
}

impl Display for Command {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Launch { clear_state, .. } if *clear_state => {
                write!(out, "Open the app, freshly installed")
            }
            Self::Launch { stop: true, .. } => write!(out, "Start the app anew"),
            Self::Launch { .. } => write!(out, "Open the app again"),
            Self::Touch {
                gesture,
                target,
                pace,
            } => {
                let verb = match gesture {
                    Gesture::Tap => "Tap",
                    Gesture::DoubleTap => "Double-tap",
                    Gesture::LongPress => "Long-press",
                };
                match target {
                    Target::Widget(selector) => write!(out, "{verb} {selector}")?,
                    Target::Spot(spot) => write!(out, "{verb} at {spot}")?,
                }
                match pace {
                    Pace::Hasty => write!(out, " and go on at once"),
                    Pace::Settled => Ok(()),
                }
            }
            Self::Type(text) => write!(out, "Type {}", quote(text)),
            Self::TypeRandom(_) => write!(out, "Type a made-up value"),
            Self::Copy(selector) => write!(out, "Copy the text of {selector}"),
            Self::Paste => write!(out, "Paste the text"),
            Self::Erase(_) => write!(out, "Erase the text"),
            Self::Press(key) => write!(out, "Press {key:?}"),
            Self::Scroll => write!(out, "Scroll down"),
            Self::Swipe { stroke, .. } => match stroke {
                Stroke::Across(direction) => write!(out, "Swipe {direction}"),
                Stroke::From(selector, direction) => write!(out, "Swipe {selector} {direction}"),
                Stroke::Between(from, to) => write!(out, "Swipe from {from} to {to}"),
            },
            Self::ScrollUntilVisible {
                selector,
                direction,
            } => write!(out, "Scroll {direction} to {selector}"),
            Self::Rotate(Orientation::Portrait) => write!(out, "Rotate to portrait"),
            Self::Rotate(Orientation::Landscape) => write!(out, "Rotate to landscape"),
            Self::Kill => write!(out, "Let the system end the app's process"),
            Self::Stop => write!(out, "Force-stop the app"),
            Self::ClearState => write!(out, "Clear the app's data"),
            Self::OpenLink(link) => write!(out, "Open the link {}", quote(link)),
            Self::SetDarkMode(true) => write!(out, "Turn dark mode on"),
            Self::SetDarkMode(false) => write!(out, "Turn dark mode off"),
            Self::Wait(0) => write!(out, "Let the app settle"),
            Self::Wait(millis) => write!(out, "Wait {} s", f64::from(*millis) / 1000.0),
            Self::Assert { condition, .. } => write!(out, "Check that {condition}"),
            Self::Repeat {
                times: Some(times), ..
            } => write!(out, "Repeat {times} times"),
            Self::Repeat { .. } => write!(out, "Repeat while the condition holds"),
            Self::Group { when_all, commands } => match (when_all.first(), &commands[..]) {
                (Some(condition), _) => write!(out, "Run a flow if {condition}"),
                (None, []) => write!(out, "Run an empty flow"),
                (None, [only]) => only.fmt(out),
                (None, [first, rest @ ..]) => {
                    write!(out, "Run a flow: {first}, and {} more", rest.len())
                }
            },
            Self::Retry { retries, .. } => {
                write!(out, "Run a flow, in up to {} tries", retries + 1)
            }
            Self::Optional(command) => write!(out, "{command}, if possible"),
            Self::Secret(_, command) => command.fmt(out),
        }
    }
}

impl Display for Condition {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Visible(selector) => write!(out, "{selector} is visible"),
            Self::NotVisible(selector) => write!(out, "{selector} is not visible"),
            Self::False => write!(out, "the flow's script holds"),
        }
    }
}

impl Display for Selector {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match (&self.text, &self.id) {
            (Some(text), _) => write!(out, "{}", quote(text.plain()))?,
            (None, Some(id)) => write!(out, "id {}", quote(id.plain()))?,
            (None, None) => write!(out, "a widget")?,
        }
        let states = [
            (self.enabled, "enabled", "disabled"),
            (self.checked, "checked", "unchecked"),
            (self.selected, "selected", "not selected"),
            (self.focused, "focused", "not focused"),
        ];
        for (asked, yes, no) in states {
            if let Some(is) = asked {
                write!(out, " ({})", if is { yes } else { no })?;
            }
        }
        for (relation, other) in &self.relations {
            let words = match relation {
                Relation::Below => "below",
                Relation::Above => "above",
                Relation::LeftOf => "left of",
                Relation::RightOf => "right of",
                Relation::ChildOf => "inside",
                Relation::ContainsChild | Relation::ContainsDescendant => "that holds",
            };
            write!(out, " {words} {other}")?;
        }
        if let Some(point) = self.point {
            write!(out, " at its {point}")?;
        }
        match self.index {
            Some(index @ 0..) => write!(out, " (no. {})", index.unsigned_abs() + 1),
            Some(index) => write!(out, " (no. {} from the end)", index.unsigned_abs()),
            None => Ok(()),
        }
    }
}

/// As a flow has it.
impl Display for Spot {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Percent(x, y) => write!(out, "{x}%,{y}%"),
            Self::Pixels(point) => write!(out, "{},{}", point.x, point.y),
        }
    }
}

impl Display for Direction {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}
