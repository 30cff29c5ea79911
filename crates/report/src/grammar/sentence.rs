//! Which clauses of a sentence are actions, and how they bear on each other.

use super::clause::{Clause, Link, clauses, in_order};
use super::head::{Head, finite_at};
use super::object::{core, is_content, place_name};
use super::token::{Kind, Token, source, word_at};
use super::verb::{Class, Form, verb_at};
use super::{Repetition, Sentence, action, entry, manner};
use crate::labels::Labels;
use crate::lists::cue;
use crate::text::Section;
use crate::{Step, Verb};

/// The most words in a bare name, such as an item that only says "Sort order".
const LONGEST_BARE_NAME: usize = 7;

/// What the words around a clause allow it to be.
#[derive(Clone, Copy)]
struct Setting {
    /// In a list of steps or a path, a bare name is a thing to tap.
    takes_bare_name: bool,
    is_listed: bool,
    /// It continues an action, whose subject it shares.
    follows_action: bool,
    is_condition: bool,
}

pub(super) fn read(sentence: &mut Sentence, tokens: &[Token], is_item: bool, labels: &Labels) {
    let line = &sentence.passage.text;
    let all = in_order(clauses(tokens));
    let is_listed = is_item || sentence.passage.section == Section::Steps;
    let (mut place, mut last_count, mut is_condition, mut is_avoiding) = (None, 0, false, false);
    let mut lone_verb = None;
    for (index, clause) in all.iter().enumerate() {
        let is_joined = matches!(clause.link, Link::And | Link::Or);
        is_condition = clause.link.is_subordinate() || is_condition && is_joined;
        let is_path = clause.link == Link::Arrow
            || all
                .get(index + 1)
                .is_some_and(|next| next.link == Link::Arrow);
        let setting = Setting {
            takes_bare_name: is_path
                || clause.link == Link::Then && last_count > 0 && clause.tokens.len() <= 2
                || is_item && clause.link == Link::Start,
            is_listed: is_listed || is_path,
            follows_action: last_count > 0,
            is_condition,
        };
        let head = head_of(clause, setting, line);
        let previous = sentence.steps.len() - last_count;
        let Some(head) = head else {
            place = leading_place(clause).or(place);
            let is_main = !is_condition && clause.link != Link::Aside;
            sentence.states_outcome |= is_main && finite_at(clause.tokens).is_some();
            // "before the list has loaded"
            if clause.link == Link::Before
                && let Some(step) = sentence.steps.last_mut()
            {
                step.hasty = true;
            }
            last_count = 0;
            continue;
        };
        if head.verb.class == Class::Repeat {
            let (items, times) = manner::repetition(clause.tokens, line);
            sentence.repetition = Some(Repetition { items, times });
        }
        let mut steps = action::steps(&head, clause.tokens, line, labels);
        sentence.is_instruction |= !steps.is_empty()
            && (is_path || head.verb.form == Form::Base && !head.has_subject && !is_condition);
        if let Some(first) = steps.first_mut() {
            first.place = first.place.take().or(place.take());
        }
        is_avoiding = head.is_negated
            || clause.link == Link::Without
            || is_avoiding && clause.link == Link::Or;
        if is_avoiding {
            sentence.avoided.append(&mut steps);
        } else if clause.link == Link::Or && last_count > 0 {
            merge_choice(&mut sentence.steps[previous], lone_verb, steps);
            continue;
        } else if clause.link == Link::By && !steps.is_empty() {
            // The means is exact, and the aim only says what it is for.
            let aims = sentence
                .steps
                .drain(previous..)
                .filter_map(|aim| aim.target);
            steps[0].alternatives.extend(aims);
        }
        lone_verb = head.object.is_empty().then_some(head.verb.base);
        last_count = steps.len();
        sentence.steps.append(&mut steps);
    }
    if all.first().is_some_and(|first| first.link == Link::Before)
        && let Some(step) = sentence.steps.last_mut()
    {
        step.hasty = true;
    }
    // A sentence that is one step is that step's text, whatever it says besides.
    if let [only] = &mut sentence.steps[..]
        && is_item
    {
        only.text = sentence.text.into();
    }
}

/// "check or uncheck the box" is one step, and "tap A or tap B" one with an alternative.
fn merge_choice(first: &mut Step, lone_verb: Option<&str>, others: Vec<Step>) {
    let Some(mut other) = others.into_iter().next() else {
        return;
    };
    let Some(verb) = lone_verb else {
        return first.alternatives.extend(other.target);
    };
    let goal = other.target.as_ref().filter(|_| other.action == Verb::Goal);
    if let Some((_, thing)) = goal.and_then(|goal| goal.split_once(' ')) {
        let with_first_verb = format!("{verb} {thing}");
        other
            .alternatives
            .extend(other.target.replace(with_first_verb));
    }
    other.text = format!("{} or {}", first.text, other.text);
    *first = Step {
        checked: None,
        ..other
    };
}

fn head_of(clause: &Clause, setting: Setting, line: &str) -> Option<Head> {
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
        if is_action(&head, clause, setting) {
            return Some(purpose_of_tool(&head).unwrap_or(head));
        }
    }
    if setting.is_condition
        && let Some(head) = Head::passive(tokens)
    {
        return Some(head);
    }
    let subject = &tokens[..finite_at(tokens).unwrap_or(tokens.len())];
    if is_sum(subject, line) {
        return Some(Head::implied("type", Class::Type, subject));
    }
    if subject.len() < tokens.len() {
        return None;
    }
    let has_subject =
        tokens[0].is("subject") || ["it", "this", "that", "there"].contains(&&*tokens[0].word);
    if clause.link == Link::Occasion
        || setting.is_condition && !has_subject && clause.link != Link::Before
    {
        return occasion(tokens);
    }
    let misspelt = Head::misspelt(tokens).filter(|_| setting.is_listed && !tokens[0].is("outcome"));
    misspelt.or_else(|| bare_name(tokens, line).filter(|_| setting.takes_bare_name))
}

/// Most verbs are nouns too, as in "Search is slow".
fn is_action(head: &Head, clause: &Clause, setting: Setting) -> bool {
    let is_gesture = head.verb.class.is_gesture();
    let finite = finite_at(&head.object);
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
            finite.is_none() && (setting.is_listed || setting.follows_action || starts_with_thing)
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

/// "make sure that sound is enabled", "have a note"
fn required_state(head: &Head) -> Option<Head> {
    let object = &head.object[usize::from(word_at(&head.object, 0) == "that")..];
    match head.verb.base {
        "make sure" | "make" | "ensure" => Head::passive(object)
            .or_else(|| Head::active(object).and_then(|inner| required_state(&inner))),
        "have"
            if let [thing @ .., last] = object
                && let Some(verb) =
                    verb_at(std::slice::from_ref(last)).filter(|verb| verb.form == Form::Past) =>
        {
            Some(Head {
                verb,
                ..Head::implied("", Class::Goal, thing)
            })
        }
        "have" if !head.has_subject && head.verb.form == Form::Base => {
            Some(Head::implied("create", Class::Goal, object))
        }
        _ => None,
    }
}

/// What follows "crash on" or "after": "rotation", "note deletion", "the export screen".
fn occasion(tokens: &[Token]) -> Option<Head> {
    let words = core(tokens);
    let text = words
        .iter()
        .map(|token| &token.word[..])
        .collect::<Vec<_>>()
        .join(" ");
    if words.is_empty() || cue("circumstance").is_match(&text) {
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
    let unquoted = words.iter().filter(|token| token.kind == Kind::Word);
    let text = unquoted
        .map(|token| &token.word[..])
        .collect::<Vec<_>>()
        .join(" ");
    let is_outcome = words.iter().any(|token| {
        token.is("outcome")
            || token.is("subject") && token.word != "user" && token.word != "users"
            || (token.is("negation") || token.word == "works") && words.len() > 1
    }) || cue("crash").is_match(&text)
        || cue("symptom").is_match(&text)
        || cue("hang").is_match(&text);
    let is_short =
        (1..=LONGEST_BARE_NAME).contains(&words.iter().filter(|token| is_content(token)).count());
    let is_lead_in = line.ends_with(':') && source(line, tokens).len() + 1 >= line.len();
    (is_short && !is_outcome && !is_lone_place && !is_lead_in)
        .then(|| Head::implied("tap", Class::Choose, words))
}

/// "In the drawer, ..."
fn leading_place(clause: &Clause) -> Option<String> {
    let start = clause.tokens.iter().position(|token| !token.is("opener"))?;
    let (first, place) = clause.tokens[start..].split_first()?;
    let name = place_name(place).filter(|_| first.is("place") && finite_at(place).is_none());
    name.filter(|name| !cue("circumstance").is_match(&name.to_lowercase()))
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
