//! One clause to its steps.

use super::head::Head;
use super::name::join;
use super::object::{aim, core, examples, place_name, split_place};
use super::token::{Token, source, word_at};
use super::verb::{Class, Form, verb_at};
use super::{choice, entry, goal, idiom, manner, movement};
use crate::labels::Labels;
use crate::lists::{cue, is};
use crate::{Step, Verb, WidgetKind};

/// `clause` is all of the clause's tokens, and `line` the text that they point into.
pub(super) fn steps(head: &Head, clause: &[Token], line: &str, labels: &Labels) -> Vec<Step> {
    let mut step = Step::new(source(line, clause), Verb::Tap);
    manner::describe(&mut step, clause);
    let core = core(&head.object);
    if let Some(steps) = idiom::steps(&step, head, &core, labels) {
        return steps;
    }
    if let Some((blank, rest)) = entry::blank_condition(&step, head, &core) {
        let action = steps(
            &Head {
                object: rest.to_vec(),
                ..head.clone()
            },
            clause,
            line,
            labels,
        );
        // A form is opened before its field is left blank, and sent after.
        let opens_form = ["add", "create", "make"].contains(&head.verb.base);
        return if opens_form {
            [action, vec![blank]]
        } else {
            [vec![blank], action]
        }
        .concat();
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
        // "open in browser" names a command, not a place.
        Class::Open if head.verb.base == "open" && ["in", "with"].contains(&word_at(&core, 0)) => {
            Class::Goal
        }
        Class::Choose
            if !labels.has(&join(&core))
                && let Some(step) = choice::step(&step, head, &core) =>
        {
            return vec![step];
        }
        // "check the history tab" ticks nothing.
        Class::SwitchOn
            if head.verb.base == "check"
                && core
                    .last()
                    .is_some_and(|last| last.is("screen-word") || last.is("tab-word")) =>
        {
            Class::Open
        }
        // "call it Spices"
        Class::Set
            if word_at(&core, 0) == "it"
                && core.len() > 1
                && ["name", "call"].contains(&head.verb.base) =>
        {
            let value = source(line, &core[1..]).trim_matches(['"', '\'', '“', '”']);
            (step.action, step.widget) = (Verb::Type, Some(WidgetKind::Field));
            step.value = Some(value.into());
            return vec![step.with_target("name")];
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
        Class::Scroll | Class::Swipe => vec![movement::step(step, class, &core)],
        Class::Wait => vec![Step {
            action: Verb::Wait,
            value: manner::duration(clause),
            ..step
        }],
        Class::Set | Class::Blank | Class::Goal => {
            vec![goal::step(step, head, &core, line, labels)]
        }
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
    // In "go back to try again" nothing is named. "Tap to Save" is a slip for "tap on".
    let is_purpose = class != Class::Press
        && word_at(core, 0) == "to"
        && verb_at(&core[1..]).is_some_and(|verb| {
            verb.form == Form::Base && core[1].word == core[1].text && core.len() > verb.length + 1
        });
    let mut core = if is_purpose { &[] } else { core };
    if let Class::SwitchOn | Class::SwitchOff = class {
        step.checked = Some(class == Class::SwitchOn);
        // It may be the phone's switch, for which the report's preconditions stand.
        step.optional |= cue("phone-switch").is_match(&join(core).to_lowercase());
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
    // "a shelf, like "spices""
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

/// One enters text, but also a screen; one inserts text, but also a picture.
fn class_of_entering(head: &Head, core: &[Token], labels: &Labels) -> Class {
    let has_field = core
        .iter()
        .any(|token| token.word == "into" || token.word == "as");
    let thing = split_place(core).0;
    let names_text = core.iter().any(|token| token.is("field-word"))
        || thing
            .iter()
            .any(|token| token.is("text-word") || token.is("field-name") || entry::is_value(token));
    let is_destination = |token: &Token| {
        token.is("destination")
            || token.is_quote()
                && (labels.has(&token.text) || is("destination", &token.text.to_lowercase()))
    };
    match head.verb.base {
        "enter" if !names_text && !has_field && thing.last().is_some_and(is_destination) => {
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
