//! How the clauses of a sentence bear on each other.

use super::clause::{Clause, Link, clauses, in_order};
use super::head::finite_at;
use super::object::place_name;
use super::recognition::{Setting, head_of};
use super::token::{Token, word_at};
use super::verb::{Class, Form};
use super::{Repetition, Sentence, action, manner};
use crate::labels::Labels;
use crate::lists::cue;
use crate::text::Section;
use crate::{Step, Verb};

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
                || matches!(clause.link, Link::Then | Link::And)
                    && last_count > 0
                    && is_label_like(clause.tokens)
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
        // "before I had typed a name"
        let was_forestalled = clause.link == Link::Before && word_at(clause.tokens, 1) == "had";
        is_avoiding = head.is_negated
            || was_forestalled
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
    // "Totals section -> the sum is wrong" only says where to look.
    if sentence.states_outcome && all.last().is_some_and(|last| last.link == Link::Arrow) {
        let is_section = |step: &mut Step| step.text.ends_with(" section");
        sentence.steps.pop_if(is_section);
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

/// "In the drawer, ..."
fn leading_place(clause: &Clause) -> Option<String> {
    let start = clause.tokens.iter().position(|token| !token.is("opener"))?;
    let (first, place) = clause.tokens[start..].split_first()?;
    let name = place_name(place).filter(|_| first.is("place") && finite_at(place).is_none());
    name.filter(|name| !cue("circumstance").is_match(&name.to_lowercase()))
}

/// The next of "tap Tools, Export, CSV".
fn is_label_like(tokens: &[Token]) -> bool {
    match tokens {
        [_] => true,
        [first, ..] => {
            tokens.len() <= 3 && (first.is_quote() || first.text.starts_with(char::is_uppercase))
        }
        [] => false,
    }
}
