//! The words after a verb: what is acted on, where it is, and how.

use super::head::{finite_at, is_relative};
use super::name::{Name, kind_of};
use super::token::{Kind, Token, tokenize, word_at};
use super::verb::{Form, verb_at};
use crate::Step;
use crate::lists::is;

const LONGEST_ALIAS: usize = 4;

/// Fills in the step's target, place and alternatives. Returns the further targets of a list.
pub(super) fn aim(step: &mut Step, object: &[Token]) -> Vec<Name> {
    let lead = object
        .iter()
        .take_while(|token| token.is("place") || token.word == "to" || token.is("padding"));
    let object = &object[lead.count()..];
    // "a folder with many files" is any folder.
    let is_described = object
        .first()
        .is_some_and(|first| first.is("indefinite") || first.is("article"));
    let with = object
        .iter()
        .position(|token| is_described && token.word == "with");
    let object = &object[..with
        .filter(|&at| !object[at..].iter().any(Token::is_quote))
        .unwrap_or(object.len())];
    let (mut thing, mut place) = split_place(object);
    // "the field for the price"
    if thing
        .iter()
        .all(|token| token.is("article") || kind_of(token).is_some())
        && word_at(object, thing.len()) == "for"
    {
        (thing, place) = split_place(place);
    } else if let [before @ .., last] = thing
        && last.is_quote()
        && place.is_empty()
        && before
            .last()
            .is_some_and(|word| ["menu", "drawer", "settings"].contains(&&*word.word))
    {
        place = before;
    }
    let is_or = |token: &Token| token.word == "or" || token.word == "/";
    let mut choices = thing.split(is_or);
    let first = choices.next().unwrap_or_default();
    step.alternatives
        .extend(choices.filter_map(|choice| Name::of(choice).text));
    step.place = place_name(place);
    let is_list = first.iter().filter(|token| token.is_quote()).count() > 1
        || first.iter().any(|token| token.kind == Kind::Comma);
    let mut names = first
        .split(|token| is_list && is_joint(token))
        .map(Name::of)
        .filter(|name| name.text.is_some());
    names.next().unwrap_or_default().put_in(step);
    names.collect()
}

pub(super) fn is_joint(token: &Token) -> bool {
    token.kind == Kind::Comma || token.word == "and" || token.word == "&"
}

/// The thing, and what follows "in", "on", "of" and the like.
pub(super) fn split_place(object: &[Token]) -> (&[Token], &[Token]) {
    let is_place = |at: usize| {
        let (token, before) = (&object[at], &object[at - 1]);
        let is_particle = ["log", "sign", "check", "add", "zoom"].contains(&&*before.word);
        // "the menu of a song" is found at the song, but "list of songs" is a name.
        let owns = ["of", "for", "to"].contains(&&*token.word)
            && !before.is("indefinite")
            && !before.is("plenty")
            && (before.is_quote() || kind_of(before).is_some() || is_determiner(&object[at + 1]));
        token.is("place") && !is_particle
            || owns
            || token.word == "next" && object[at + 1].word == "to"
    };
    match (1..object.len().saturating_sub(1)).find(|&at| is_place(at)) {
        Some(at) => (&object[..at], &object[at + 1..]),
        None => (object, &[]),
    }
}

/// None for a mere position, such as "the top right corner".
pub(super) fn place_name(place: &[Token]) -> Option<String> {
    let is_position = |token: &Token| {
        token.is("position")
            || token.is("article")
            || token.is("place")
            || token.word == "to"
            || token.word == "for"
    };
    let start = place.iter().position(|token| !is_position(token))?;
    Name::of(split_place(&place[start..]).0).text
}

/// The object without remarks, counts, examples and whatever follows it: a purpose, a relative
/// clause or a statement.
pub(super) fn core(object: &[Token]) -> Vec<Token> {
    let mut words: Vec<_> = object
        .iter()
        .filter(|token| token.kind != Kind::Aside)
        .cloned()
        .collect();
    if let Some(finite) = finite_at(&words) {
        // The statement's subject goes with it: "the app just", "it force".
        let mut end = finite;
        for class in [
            &["always", "just", "force", "suddenly"][..],
            &["app", "application", "it", "nothing"],
            &["the"],
        ] {
            end -= usize::from(end > 1 && class.contains(&&*words[end - 1].word));
        }
        words.truncate(end);
    }
    let ends = |at: usize| {
        let (token, next) = (&words[at], word_at(&words, at + 1));
        let verb =
            verb_at(&words[at + 1..]).filter(|verb| verb.form == Form::Base && verb.base != "be");
        let is_purpose = token.word == "to"
            && verb.is_some_and(|verb| {
                next == words[at + 1].text
                    && (at + 1 + verb.length < words.len()
                        || !["none", "name", "type"].contains(&next))
            });
        is_purpose
            || is_relative(&words, at)
            || token.word == "like" && is("article", next) && at + 2 == words.len()
            || ["you", "i", "containing", "contain", "if", "so"].contains(&&*token.word)
            || token.word == "as"
                && ["needed", "necessary", "usual", "well", "shown"].contains(&next)
            || token.word == "in" && next == "order"
            || next == "times"
            || next == "time" && (token.word == "second" || token.word == "more")
            || at + 1 == words.len() && token.is("outcome")
    };
    let end = (1..words.len()).find(|&at| ends(at)).unwrap_or(words.len());
    words.truncate(end);
    while words.last().is_some_and(|last| {
        last.kind == Kind::Comma
            || last.is("padding")
            || last.word == "e.g."
            || last.is("article") && words.len() > 1 && last.text != "A"
    }) {
        words.pop();
    }
    words
}

/// What a remark in brackets gives as an example or another name: `(e.g. "tea")`, `(three dots)`.
pub(super) fn examples(object: &[Token]) -> Vec<String> {
    let example = |aside: &Token| {
        let tokens = tokenize(&aside.text);
        let first = tokens.first()?;
        let is_remark = |token: &Token| {
            token.is("finite")
                || token.is("negation")
                || token.is("when")
                || token.word.starts_with("optional")
                || ["maybe", "preferably", "see", "any", "other"].contains(&&*token.word)
        };
        if tokens.iter().any(is_remark) || first.is("place") {
            return None;
        }
        let rest: Vec<_> = tokens
            .iter()
            .filter(|token| !token.is("example") && !["for", "or"].contains(&&*token.word))
            .cloned()
            .collect();
        let name = Name::of(split_place(&rest).0);
        name.text
            .filter(|text| name.is_quoted || text.split(' ').count() <= LONGEST_ALIAS)
    };
    object
        .iter()
        .filter(|token| token.kind == Kind::Aside)
        .filter_map(example)
        .collect()
}

fn is_determiner(token: &Token) -> bool {
    token.is("article")
        || token.is("indefinite")
        || token.is("quantity")
        || token.word.parse::<u8>().is_ok()
}
