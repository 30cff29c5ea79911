//! One clause to its steps.

use super::head::Head;
use super::object::{aim, core, examples, is_content, join, place_name, split_place};
use super::token::{Token, source};
use super::verb::Class;
use super::{entry, idiom, manner};
use crate::labels::Labels;
use crate::{Direction, Step, Verb};

const LONGEST_GOAL: usize = 8;
const DIRECTIONS: [(&str, Direction); 4] = [
    ("up", Direction::Up),
    ("down", Direction::Down),
    ("left", Direction::Left),
    ("right", Direction::Right),
];

/// `clause` is all of the clause's tokens, and `line` the text that they point into.
pub(super) fn steps(head: &Head, clause: &[Token], line: &str, labels: &Labels) -> Vec<Step> {
    let mut step = Step::new(source(line, clause), Verb::Tap);
    manner::describe(&mut step, clause);
    let core = core(&head.object);
    if let Some(steps) = idiom::steps(&step, head, &core, labels) {
        return steps;
    }
    let class = match head.verb.class {
        Class::Type => class_of_entering(head, &core, labels),
        Class::Set if let Some(class) = class_of_switching(&core) => class,
        // "set a song as a ringtone" gives no field a value.
        Class::Set
            if core.first().is_some_and(|first| first.is("indefinite"))
                && core.iter().any(|token| token.word == "as") =>
        {
            Class::Goal
        }
        Class::Goal if head.verb.base == "turn" => class_of_switching(&core).unwrap_or(Class::Goal),
        Class::Goal
            if head.verb.base == "give"
                && core.last().is_some_and(|last| last.is("field-name")) =>
        {
            return entry::typing(step, head, &core[core.len() - 1..], line);
        }
        Class::Goal
            if head.verb.base == "do"
                && let Some(at) = core
                    .iter()
                    .position(|token| ["clicks", "taps", "presses"].contains(&&*token.word)) =>
        {
            return pointing(step, Class::Press, head, &core[at + 1..]);
        }
        class => class,
    };
    match class {
        Class::Observe | Class::Repeat => Vec::new(),
        Class::Type | Class::Fill => entry::typing(step, head, &core, line),
        Class::Set
            if !core.is_empty()
                && (head.verb.base != "rename" || core.iter().any(|token| token.word == "to")) =>
        {
            vec![entry::setting(step, head, &core, line)]
        }
        Class::Blank if let Some(step) = entry::blanking(step.clone(), head, &core) => vec![step],
        Class::Blank if head.verb.base == "keep" => Vec::new(),
        Class::Scroll | Class::Swipe => vec![movement(step, class, &core)],
        Class::Wait => vec![Step {
            action: Verb::Wait,
            value: manner::duration(clause),
            ..step
        }],
        Class::Set | Class::Blank | Class::Goal => vec![goal(step, head, &core, labels)],
        _ => pointing(step, class, head, &core),
    }
}

fn pointing(mut step: Step, class: Class, head: &Head, core: &[Token]) -> Vec<Step> {
    step.action = match class {
        Class::LongPress => Verb::LongPress,
        Class::DoubleTap => Verb::DoubleTap,
        Class::Return => Verb::Back,
        _ if manner::is_long(&step.text) => Verb::LongPress,
        _ => Verb::Tap,
    };
    let mut core = core;
    if let Class::SwitchOn | Class::SwitchOff = class {
        step.checked = Some(class == Class::SwitchOn);
        while let [rest @ .., last] = core
            && ["on", "off", "back", "to"].contains(&&*last.word)
        {
            core = rest;
        }
    }
    // "select Dark as the theme"
    if let Some(at) = core
        .iter()
        .position(|token| token.word == "as")
        .filter(|&at| at > 0 && class == Class::Choose)
    {
        step.alternatives.extend(place_name(&core[at + 1..]));
        core = &core[..at];
    }
    // "a folder, like "music""
    if let Some(at) = core
        .iter()
        .position(|token| token.is("example") && !["called", "named"].contains(&&*token.word))
        .filter(|&at| at > 0)
    {
        step.alternatives.extend(place_name(&core[at + 1..]));
        core = &core[..at];
    }
    step.alternatives.extend(examples(&head.object));
    let others = aim(&mut step, core);
    if step.target.is_none() && class != Class::Return {
        match step.alternatives.pop() {
            Some(alternative) => step.target = Some(alternative),
            // A lone "Open" or "Select" is a label.
            None if head.object.is_empty() && !class.is_gesture() && head.verb.length == 1 => {
                step.target = Some(head.verb.base.into())
            }
            None => step.any = true,
        }
    }
    let others = others.into_iter().map(|name| {
        let mut other = step.clone();
        name.put_in(&mut other);
        other
    });
    let others: Vec<_> = others.collect();
    [vec![step], others].concat()
}

fn movement(mut step: Step, class: Class, core: &[Token]) -> Step {
    let direction_of = |token: &Token| {
        let word = match token
            .word
            .trim_end_matches("wards")
            .trim_end_matches("ward")
        {
            "top" => "up",
            "bottom" | "end" => "down",
            other => other,
        };
        DIRECTIONS
            .iter()
            .find(|(name, _)| *name == word)
            .map(|(_, direction)| *direction)
    };
    if let Some(at) = core.iter().rposition(|token| direction_of(token).is_some()) {
        let is_origin = core[..at]
            .iter()
            .rev()
            .find(|token| !token.is("article"))
            .is_some_and(|before| before.word == "from");
        step.direction = direction_of(&core[at]).map(|direction| {
            if is_origin {
                opposite(direction)
            } else {
                direction
            }
        });
    }
    let is_thing = |token: &&Token| {
        direction_of(token).is_none()
            && ![
                "side", "edge", "way", "all", "bit", "little", "away", "of", "screen", "around",
            ]
            .contains(&&*token.word)
    };
    let thing: Vec<_> = core.iter().filter(is_thing).cloned().collect();
    let lead = thing
        .iter()
        .take_while(|token| !is_content(token) || token.is("place") || token.word == "to")
        .count();
    let thing = &thing[lead..];
    let end = thing
        .iter()
        .rposition(|token| is_content(token) && !token.is("place") && token.word != "to");
    aim(&mut step, &thing[..end.map_or(0, |end| end + 1)]);
    step.action = if class == Class::Scroll {
        Verb::Scroll
    } else {
        Verb::Swipe
    };
    step
}

fn opposite(direction: Direction) -> Direction {
    match direction {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        _ => Direction::Left,
    }
}

fn goal(mut step: Step, head: &Head, core: &[Token], labels: &Labels) -> Step {
    let whole = format!("{} {}", head.verb.base, join(core));
    if core.is_empty() || labels.has(&whole) {
        // "Save" alone, or the very words of a label.
        return step.with_target(whole.trim());
    }
    let is_bare = head.verb.base == "use" || head.verb.base == "try";
    if is_bare && core.iter().any(Token::is_quote) {
        aim(&mut step, core);
        return step;
    }
    let (thing, place) = split_place(core);
    let naming = thing
        .iter()
        .position(|token| ["named", "called", "titled", "with"].contains(&&*token.word));
    let is_value =
        |token: &&Token| token.is_quote() || entry::is_value(token) && token.text.len() > 1;
    let is_named = |token: &&Token| {
        naming.is_some()
            && token.start > thing[naming.unwrap_or(0)].start
            && thing[naming.unwrap_or(0)].word != "with"
    };
    let value = core
        .iter()
        .find(is_value)
        .or_else(|| thing.iter().find(is_named));
    step.value = value
        .map(|value| value.text.clone())
        .or_else(|| examples(&head.object).into_iter().next());
    let thing = &thing[..naming.unwrap_or(thing.len())];
    let (count, thing) = manner::counted(thing);
    step.repeat = step.repeat.max(count);
    let verb = match head.verb.base {
        "do" | "perform" | "use" | "try" | "trigger" => "",
        verb => verb,
    };
    let words = thing.iter().filter(|token| is_content(token));
    let target = format!("{verb} {}", join(words.take(LONGEST_GOAL)));
    step.target = Some(target.trim().to_string()).filter(|target| !target.is_empty());
    step.place = place_name(place);
    step.any = thing.first().is_some_and(|first| first.is("indefinite"));
    step.action = Verb::Goal;
    step
}

/// One enters text, but also a screen; one inserts text, but also a picture.
fn class_of_entering(head: &Head, core: &[Token], labels: &Labels) -> Class {
    let has_field = core.iter().skip(1).any(|token| token.is("field-link"));
    let names_text = core.iter().any(|token| {
        token.is("text-word")
            || token.is("field-word")
            || token.is("field-name")
            || entry::is_value(token)
    });
    let is_destination = |token: &Token| {
        token.is("destination")
            || token.is_quote()
                && (labels.has(&token.text)
                    || crate::lists::is("destination", &token.text.to_lowercase()))
    };
    let thing = split_place(core).0;
    match head.verb.base {
        "enter"
            if !names_text
                && thing.last().is_some_and(|last| {
                    is_destination(last)
                        && !(has_field && last.is_quote() && labels.has(&last.text))
                }) =>
        {
            Class::Open
        }
        "enter" if core.first().is_some_and(|first| first.is("plenty")) && !names_text => {
            Class::Goal
        }
        "insert" | "put" | "provide" if !names_text && !core.iter().any(Token::is_quote) => {
            Class::Goal
        }
        _ => Class::Type,
    }
}

/// "turn sound off", "set it to on"
fn class_of_switching(core: &[Token]) -> Option<Class> {
    match &core.last()?.word[..] {
        "on" => Some(Class::SwitchOn),
        "off" => Some(Class::SwitchOff),
        _ => None,
    }
}
