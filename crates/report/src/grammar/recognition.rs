//! Whether a clause tells of an action, with a verb or without one.

use super::clause::{Clause, Link};
use super::entry;
use super::head::{Head, finite_at};
use super::name::is_content;
use super::object::core;
use super::token::{Token, source, unquoted, word_at};
use super::verb::{Class, Form, Usage, verb_at};
use crate::lists::cue;

/// The most words in a bare name, such as an item that only says "Sort order".
const LONGEST_BARE_NAME: usize = 7;

/// What the words around a clause allow it to be.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// In a list of steps or a path, a bare name is a thing to tap.
    pub takes_bare_name: bool,
    pub is_listed: bool,
    /// It continues an action, whose subject it shares.
    pub follows_action: bool,
    pub is_condition: bool,
}

pub(super) fn head_of(clause: &Clause, setting: Setting, line: &str) -> Option<Head> {
    let tokens = clause.tokens;
    if clause.link == Link::Aside {
        return None;
    }
    if let Some(head) = Head::active(tokens) {
        if head.verb.class == Class::Observe
            || head.verb.base == "make" && finite_at(&head.object).is_some()
        {
            return required_state(&head);
        }
        // Outside a list of steps it is a plea to the developer.
        if head.verb.base == "fix" && !setting.is_listed {
            return None;
        }
        if is_action(&head, clause, setting) {
            return Some(purpose_of_tool(&head).unwrap_or(head));
        }
    }
    if setting.is_condition
        && let Some(head) = Head::passive(tokens)
    {
        return Some(head);
    }
    if let Some(head) = offered_widget(tokens).filter(|_| setting.is_listed) {
        return Some(head);
    }
    let subject = &tokens[..finite_at(tokens).unwrap_or(tokens.len())];
    if is_sum(subject, line) {
        return Some(Head::implied("type", Class::Type, subject));
    }
    if subject.len() < tokens.len() {
        return None;
    }
    let has_subject = tokens[0].is("subject") || tokens[0].is("pronoun");
    if clause.link == Link::Occasion
        || setting.is_condition
            && !has_subject
            && !tokens[0].is("place")
            && clause.link != Link::Before
    {
        return occasion(tokens);
    }
    let misspelt = Head::misspelt(tokens).filter(|_| setting.is_listed && !tokens[0].is("outcome"));
    let guessed = || unknown_verb(tokens).or_else(|| bare_name(tokens, line));
    misspelt.or_else(|| {
        guessed().filter(|_| {
            setting.takes_bare_name
                && (!has_subject || tokens.len() < 3 && !tokens[0].is("pronoun"))
        })
    })
}

/// Most verbs are nouns too, as in "Search is slow".
fn is_action(head: &Head, clause: &Clause, setting: Setting) -> bool {
    let is_gesture =
        head.verb.class.is_gesture() || head.verb.class == Class::Swipe && head.object.len() > 2;
    // What follows "to see" is the purpose, whatever it states.
    let purpose = head
        .object
        .windows(2)
        .position(|it| it[0].word == "to" && it[1].word == "see");
    let finite = finite_at(&head.object[..purpose.unwrap_or(head.object.len())]);
    let starts_with_thing = head.object.first().is_some_and(|first| {
        first.is("article") || first.is("indefinite") || first.is("place") || first.is_quote()
    });
    let has_outcome_subject =
        finite.is_some_and(|at| at > 1 && ["app", "it"].contains(&&*head.object[at - 1].word));
    match head.verb.form {
        // "It crashes and I cannot save" is an outcome.
        _ if head.is_failed => clause.link == Link::Start,
        _ if head.has_subject => true,
        Form::Gerund if head.verb.base == "use" && !setting.is_condition => false,
        Form::Gerund if head.verb.base == "set" && !starts_with_thing && !setting.is_condition => {
            false
        }
        Form::Gerund => finite != Some(0) || head.verb.class != Class::Open,
        Form::Past => {
            finite.is_none()
                && (setting.is_listed
                    || setting.follows_action
                    || starts_with_thing
                    || is_gesture
                    || head.verb.class == Class::Open)
        }
        _ if finite.is_none() => {
            setting.is_listed
                || setting.follows_action
                || setting.is_condition
                || !head.object.is_empty()
                || clause.link != Link::And
        }
        _ => finite != Some(0) && (is_gesture || starts_with_thing || has_outcome_subject),
    }
}

/// "make sure that sound is enabled", "have a note", "have the list open"
fn required_state(head: &Head) -> Option<Head> {
    let object = &head.object[usize::from(word_at(&head.object, 0) == "that")..];
    let state_at = |at: usize| {
        let is_state = |verb: &Usage| verb.form == Form::Past || verb.base == "open";
        Some((at, verb_at(&object[at..=at]).filter(is_state)?))
    };
    match head.verb.base {
        "make sure" | "make" | "ensure" => Head::passive(object)
            .or_else(|| Head::active(object).and_then(|inner| required_state(&inner))),
        "have" if let Some((at, verb)) = (1..object.len()).find_map(state_at) => Some(Head {
            verb,
            ..Head::implied("", Class::Goal, &object[..at])
        }),
        "have" if !head.has_subject && head.verb.form == Form::Base => {
            Some(Head::implied("create", Class::Goal, object))
        }
        _ => None,
    }
}

/// What follows "crash on" or "after": "rotation", "note deletion", "the export screen".
fn occasion(tokens: &[Token]) -> Option<Head> {
    let words = core(tokens);
    if words.is_empty() || cue("circumstance").is_match(&unquoted(&words)) {
        return None;
    }
    if let Some(at) = words
        .iter()
        .position(|token| ["click", "clicks", "tap", "taps", "press"].contains(&&*token.word))
    {
        let thing = if at + 1 < words.len() {
            &words[at + 1..]
        } else {
            &words[..at]
        };
        return Some(Head::implied("tap", Class::Press, thing));
    }
    Some(Head::implied("use", Class::Goal, &words))
}

fn bare_name(tokens: &[Token], line: &str) -> Option<Head> {
    let lead = tokens
        .iter()
        .take_while(|token| token.is("place") || token.is("opener") && tokens.len() > 1)
        .count();
    let is_lone_place = lead > 0 && tokens[0].is("place") && !line.contains(['>', '→']);
    let words = &tokens[lead..];
    let text = unquoted(words);
    let is_outcome = words.iter().any(|token| {
        token.is("outcome")
            || token.is("subject") && token.word != "user" && token.word != "users"
            || token.is("negation") && words.len() > 1
    }) || cue("crash").is_match(&text)
        || cue("symptom").is_match(&text)
        || cue("hang").is_match(&text);
    let is_short =
        (1..=LONGEST_BARE_NAME).contains(&words.iter().filter(|token| is_content(token)).count());
    let is_lead_in = line.ends_with(':') && source(line, tokens).len() + 1 >= line.len();
    (is_short && !is_outcome && !is_lone_place && !is_lead_in)
        .then(|| Head::implied("tap", Class::Choose, words))
}

/// "there is a button to add a shelf"
fn offered_widget(tokens: &[Token]) -> Option<Head> {
    let there = (0..tokens.len())
        .find(|&at| word_at(tokens, at) == "there" && word_at(tokens, at + 1) == "is")?;
    let rest = &tokens[there + 2..];
    let to = rest.iter().position(|token| token.word == "to")?;
    let last = rest[..to].last()?;
    let is_widget = last.is_quote() || last.is("button-word") || last.is("sign");
    let is_offered = rest[0].is("article") && is_widget && verb_at(&rest[to + 1..]).is_some();
    is_offered.then(|| Head::implied("tap", Class::Press, &rest[..to]))
}

/// "use the left thumb to swipe"
fn purpose_of_tool(head: &Head) -> Option<Head> {
    let to = head.object.iter().position(|token| token.word == "to");
    let names_widget = head.object[..to?]
        .iter()
        .any(|token| token.is_quote() || token.is("button-word"));
    Head::active(&head.object[to? + 1..]).filter(|_| head.verb.base == "use" && !names_widget)
}

/// A sum that stands alone, or that "gives" something, is there to be typed.
fn is_sum(tokens: &[Token], line: &str) -> bool {
    tokens.iter().all(entry::is_value)
        && pattern!(r"[\d)] ?[+×*^÷%!] ?[\d(√-]|[a-z√]\(-?\d").is_match(source(line, tokens))
}

/// No list has every verb. In a step, a word before "the" or "to the" is one.
fn unknown_verb(tokens: &[Token]) -> Option<Head> {
    let (first, rest) = tokens.split_first()?;
    let is_known = [
        "place",
        "article",
        "indefinite",
        "outcome",
        "opener",
        "plenty",
        "quantity",
    ]
    .iter()
    .any(|list| first.is(list));
    if is_known || first.is_quote() || reenact_language::is_stop_word(&first.word) {
        return None;
    }
    match (word_at(rest, 0), word_at(rest, 1)) {
        ("to" | "into", "the") => Some(Head::implied("go to", Class::Open, &rest[1..])),
        ("the" | "a" | "an" | "any" | "some" | "your", _) => {
            Some(Head::implied("use", Class::Goal, tokens))
        }
        _ => None,
    }
}
