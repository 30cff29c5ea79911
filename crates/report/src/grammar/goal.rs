//! Aims that may take several actions, such as "create a shelf".

use super::head::Head;
use super::name::{is_content, join};
use super::object::{aim, examples, place_name, split_place};
use super::token::{Kind, Token, word_at};
use super::verb::Form;
use super::{choice, entry, manner};
use crate::labels::Labels;
use crate::lists::is;
use crate::{Step, Verb};

const LONGEST_GOAL: usize = 8;

pub(super) fn step(
    mut step: Step,
    head: &Head,
    core: &[Token],
    line: &str,
    labels: &Labels,
) -> Step {
    let whole = format!("{} {}", head.verb.base, join(core));
    if core.is_empty() || labels.has(&whole) || is_written_as_label(head, core, line) {
        // "Save" alone, or the very words of a label.
        let whole = whole.trim();
        let written = if step.text.eq_ignore_ascii_case(whole) {
            step.text.clone()
        } else {
            whole.into()
        };
        return step.with_target(written);
    }
    let is_bare = head.verb.base == "use" || head.verb.base == "try";
    if is_bare && core.iter().any(Token::is_quote) {
        aim(&mut step, core);
        return step;
    }
    let (thing, place) = split_place(core);
    let naming = thing
        .iter()
        .position(|token| ["named", "called", "titled", "with"].contains(&&*token.word))
        .filter(|_| head.verb.base != "open");
    let is_value = |token: &&Token| {
        token.is_quote()
            || entry::is_value(token)
                && token.text.len() > 1
                && !token.text.starts_with(char::is_uppercase)
    };
    let is_named = |token: &&Token| {
        naming.is_some()
            && token.start > thing[naming.unwrap_or(0)].start
            && thing[naming.unwrap_or(0)].word != "with"
    };
    let value = core
        .iter()
        .find(is_value)
        .or_else(|| thing.iter().find(is_named))
        .or_else(|| {
            choice::option_in(&core[core.iter().position(|token| token.word == "with")?..])
        });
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
    let words = bare_thing(thing).iter().filter(|token| is_content(token));
    let target = format!("{verb} {}", join(words.take(LONGEST_GOAL)));
    step.target = Some(target.trim().to_string()).filter(|target| !target.is_empty());
    step.place = place_name(place);
    step.any = thing.first().is_some_and(|first| first.is("indefinite"));
    step.action = Verb::Goal;
    step
}

/// Labels are written in title case, or with an ellipsis, and with no article.
fn is_written_as_label(head: &Head, core: &[Token], line: &str) -> bool {
    let has_capital = |token: &Token| token.text.starts_with(char::is_uppercase);
    let verb = head.verb.base.split(' ').next().unwrap_or_default();
    let is_title = core.len() > 1 && core.iter().all(has_capital) && !is("takes-title", verb);
    let trails_off = |last: &Token| matches!(line[last.end..].trim_end(), "..." | "…");
    head.verb.form == Form::Base
        && head.verb.length > 0
        && !head.has_subject
        && core
            .iter()
            .all(|token| token.kind == Kind::Word && is_content(token))
        && (is_title || core.len() <= 2 && core.last().is_some_and(trails_off))
}

/// Without the "a second" of "a second shelf", or a remark such as ", each with a note".
fn bare_thing(thing: &[Token]) -> &[Token] {
    let starts_remark = |&at: &usize| {
        thing[at].kind == Kind::Comma
            && (!matches!(&*thing[at].text, "," | ":")
                || ["each", "both", "all"].contains(&word_at(thing, at + 1)))
    };
    match &thing[..(1..thing.len()).find(starts_remark).unwrap_or(thing.len())] {
        [a, ordinal, rest @ ..]
            if a.word == "a"
                && ordinal.is("further")
                && !rest.is_empty()
                && rest[0].word != "one" =>
        {
            rest
        }
        thing => thing,
    }
}
