//! Clauses with a fixed meaning, such as "press Back" and "open the app".

use super::head::Head;
use super::name::join;
use super::object::{aim, place_name, split_place};
use super::token::{Kind, Token};
use super::verb::Class;
use crate::labels::Labels;
use crate::lists::cue;
use crate::{Direction, Step, Verb};

const IDIOMS: [(&str, &[Verb]); 11] = [
    ("rotate-idiom", &[Verb::Rotate]),
    ("home-idiom", &[Verb::Home]),
    ("stop-idiom", &[Verb::Stop]),
    ("back-idiom", &[Verb::Back]),
    ("menu-idiom", &[Verb::Menu]),
    ("enter-idiom", &[Verb::Enter]),
    ("restart-idiom", &[Verb::Stop, Verb::Launch]),
    ("launch-idiom", &[Verb::Launch]),
    ("notifications-idiom", &[Verb::Notifications]),
    ("refresh-idiom", &[Verb::Swipe]),
    ("idle-idiom", &[]),
];

const LEAVING: [&str; 4] = ["leave ", "exit ", "close ", "quit "];

/// None if the clause is no idiom; empty if it is one that needs no action.
pub(super) fn steps(
    step: &Step,
    head: &Head,
    core: &[Token],
    labels: &Labels,
) -> Option<Vec<Step>> {
    let clause = normal_form(head, core, labels);
    let (name, actions) = IDIOMS
        .iter()
        .find(|(name, _)| cue(name).is_match(&clause))?;
    // "open the settings of the app"
    if *name == "launch-idiom"
        && pattern!(r" (?:of|in|from|on|inside) app\b").is_match(&clause)
        && !clause.contains("install")
    {
        return None;
    }
    let make = |&action: &Verb| {
        let mut step = Step {
            action,
            ..step.clone()
        };
        match action {
            Verb::Rotate => step.direction = orientation(&clause),
            Verb::Swipe => step.direction = Some(Direction::Down),
            Verb::Back if let Some(to) = core.iter().position(|token| token.word == "to") => {
                aim(&mut step, &core[to..]);
            }
            // "Leave the settings" happens in the settings.
            Verb::Back
                if LEAVING.iter().any(|verb| clause.starts_with(verb))
                    && !clause.ends_with("keyboard") =>
            {
                step.place = place_name(core);
            }
            Verb::Back | Verb::Menu => step.place = place_name(split_place(core).1),
            _ => {}
        }
        step
    };
    // A quoted "Home" or "Enter" is a label in the app, unless it is called a key.
    let is_label = matches!(core.last(), Some(last) if last.is_quote())
        && ["home-idiom", "enter-idiom", "rotate-idiom"].contains(name)
        && head.verb.class == Class::Press;
    (!is_label).then(|| actions.iter().map(make).collect())
}

fn normal_form(head: &Head, core: &[Token], labels: &Labels) -> String {
    let is_press = head.verb.class == Class::Press;
    let lead = core
        .iter()
        .take_while(|token| is_press && ["on", "to", "at"].contains(&&*token.word));
    let words = core[lead.count()..]
        .iter()
        .filter(|token| token.kind != Kind::Comma && !token.is("article"));
    let words: Vec<_> = words.map(|token| token.text.to_lowercase()).collect();
    let object = pattern!(r"\b(?:application|program)\b")
        .replace_all(&words.join(" "), "app")
        .into_owned();
    let object = if is_press {
        object
    } else if is_app_name(head, core, labels) {
        "app".into()
    } else {
        labels.with_name_as_app(&object)
    };
    let verb = match head.verb.length {
        0 => "",
        _ if is_press => "tap",
        _ => head.verb.base,
    };
    format!("{verb} {object}").trim().into()
}

/// The last one named, as in "from portrait to landscape".
fn orientation(clause: &str) -> Option<Direction> {
    let named = pattern!(r"(from )?(landscape|horizontal|sideways|portrait|vertical)")
        .captures_iter(clause);
    let last = named.filter(|found| found.get(1).is_none()).last()?;
    Some(match &last[2] {
        "portrait" | "vertical" => Direction::Portrait,
        _ => Direction::Landscape,
    })
}

/// People call an app by other names than its label: "start MyPantry", "open Pantry Lite".
fn is_app_name(head: &Head, core: &[Token], labels: &Labels) -> bool {
    let thing = split_place(core).0;
    let name = join(thing);
    let is_proper = |token: &Token| {
        token.text.starts_with(char::is_uppercase) && !token.is("destination") && !token.is_quote()
    };
    let shares_name = thing.len() <= 2
        && labels
            .with_name_as_app(&name.to_lowercase())
            .starts_with("app ");
    let starts = [
        "launch", "relaunch", "start", "restart", "open", "reopen", "run", "close", "install",
    ]
    .contains(&head.verb.base);
    let is_coined = thing.len() == 1 && pattern!("[a-z][A-Z]").is_match(&name);
    starts
        && !labels.has(&name)
        && thing.first().is_some_and(is_proper)
        && (["launch", "relaunch", "install"].contains(&head.verb.base)
            || thing.iter().all(is_proper) && (is_coined || shares_name))
}
