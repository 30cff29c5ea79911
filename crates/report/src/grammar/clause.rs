//! A sentence to its clauses, in the order in which they happen.

use super::choice;
use super::head::Head;
use super::token::{Kind, Token, unquoted, word_at};
use super::verb::{Class, Form, verb_at};
use crate::lists::{cue, is};

/// What joins a clause to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Start,
    And,
    Or,
    /// A comma or "then".
    Then,
    Arrow,
    /// Also "if" and "after": it comes first.
    When,
    /// It comes first, and goes on.
    While,
    Before,
    Without,
    /// The means, as in "save by tapping the tick".
    By,
    /// What a crash is said to be "on" or "in".
    Occasion,
    /// A reason or an end, which is no action.
    Aside,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Clause<'a> {
    pub link: Link,
    pub tokens: &'a [Token],
    /// A comma, "and" or "then" stands before its link word, so it looks forward, not back.
    leads: bool,
}

impl Link {
    pub fn is_subordinate(self) -> bool {
        matches!(self, Self::When | Self::While | Self::Before)
    }
}

pub(super) fn clauses(sentence: &[Token]) -> Vec<Clause<'_>> {
    let mut clauses = Vec::new();
    let (mut link, mut start, mut leads, mut at) = (Link::Start, 0, true, 0);
    let is_whole = choice::is_pair(sentence);
    while !is_whole && at < sentence.len() {
        let Some((next, length)) = link_at(&sentence[start..at], &sentence[at..]) else {
            at += 1;
            continue;
        };
        let tokens = &sentence[start..at];
        let is_empty = tokens.iter().all(|token| token.is("opener"));
        if !is_empty {
            clauses.push(Clause {
                link,
                tokens,
                leads,
            });
        }
        leads = is_empty;
        // A reason goes on past "and".
        let goes_on = link == Link::Aside
            && next == Link::And
            && Head::active(&sentence[at + length..]).is_none();
        if !goes_on && (!is_empty || !matches!(next, Link::And | Link::Then)) {
            link = next;
        }
        start = at + length;
        at += length.max(1);
    }
    if start < sentence.len() {
        clauses.push(Clause {
            link,
            tokens: &sentence[start..],
            leads,
        });
    }
    clauses
}

/// The link that `rest` starts with, and how many tokens it takes.
fn link_at(before: &[Token], rest: &[Token]) -> Option<(Link, usize)> {
    let (token, after) = rest.split_first()?;
    let (word, next) = (&token.word[..], word_at(rest, 1));
    let gerund_follows =
        || verb_at(after).is_some_and(|verb| verb.form == Form::Gerund) && next != "setting";
    let follows_crash = || tells_of_crash(&before[before.len().saturating_sub(3)..]);
    let follows_article = before.last().is_some_and(|last| last.is("article"));
    Some(match word {
        _ if token.kind == Kind::Arrow => (Link::Arrow, 1),
        _ if token.kind == Kind::Comma => (starts_clause(before, after).then_some(Link::Then)?, 1),
        "then" => (Link::Then, 1),
        "and" | "&" | "but" | "and/or" if !is_one_verb(before, rest) => {
            (starts_clause(before, after).then_some(Link::And)?, 1)
        }
        "or" if Head::active(after).is_some() => (Link::Or, 1),
        "so" if next == "that" || is("subject", next) || next == "it" => (Link::Aside, 1),
        "so" if starts_clause(before, after) => (Link::Then, 1),
        "every" | "each" | "any" | "next" if next == "time" => (Link::When, 2),
        "as" if next == "soon" => (Link::When, 3.min(rest.len())),
        "after" if ["that", "this", "which"].contains(&next) => (Link::Then, 2),
        "if" | "when" | "as" if ["necessary", "needed", "required"].contains(&next) => return None,
        "once" if after.len() < 2 || next == "more" || next == "again" => return None,
        "if" | "whether"
            if before
                .last()
                .is_some_and(|last| ["check", "see"].contains(&&*last.word)) =>
        {
            return None;
        }
        _ if follows_article => return None,
        _ if token.is("when") || token.is("after") => (Link::When, 1),
        _ if token.is("while") => (Link::While, 1),
        _ if token.is("aside") => (Link::Aside, 1),
        "before" => (Link::Before, 1),
        "without" => (Link::Without, 1),
        "by" if gerund_follows() => (Link::By, 1),
        "on" if gerund_follows() && Head::active(before).is_none() => (Link::When, 1),
        // "crashes opening a recipe"
        _ if verb_at(rest).is_some_and(|verb| verb.form == Form::Gerund)
            && before
                .last()
                .is_some_and(|last| last.word.starts_with("crash")) =>
        {
            (Link::When, 0)
        }
        "on" | "in" | "at" | "from" | "with"
            if follows_crash()
                && !(word == "with" && after.first().is_some_and(Token::is_quote)) =>
        {
            (Link::Occasion, 1)
        }
        _ if !before.is_empty() && starts_unmarked(before, rest) => (Link::Then, 0),
        _ => return None,
    })
}

fn tells_of_crash(tokens: &[Token]) -> bool {
    let words = unquoted(tokens);
    cue("crash").is_match(&words) || cue("hang").is_match(&words)
}

/// "press and hold", "try and open"
fn is_one_verb(before: &[Token], rest: &[Token]) -> bool {
    let last = before.last().map_or("", |last| &last.word[..]);
    last == "try"
        || word_at(rest, 1).starts_with("hold")
            && verb_at(&before[before.len().saturating_sub(1)..]).is_some()
}

/// Whether what follows a comma or "and" is a new clause, not the next of a list of things.
fn starts_clause(before: &[Token], after: &[Token]) -> bool {
    let is_border =
        |token: &Token| token.kind == Kind::Comma || ["and", "or"].contains(&&*token.word);
    let piece = after.split(is_border).next().unwrap_or_default();
    let Some(first) = piece.first() else {
        return after
            .first()
            .is_none_or(|next| next.kind != Kind::Word || starts_clause(before, &after[1..]));
    };
    let head = Head::active(before);
    let last = before.last().map_or("", |last| &last.word[..]);
    let lists_labels = first.is_quote()
        && before
            .iter()
            .rfind(|token| token.kind != Kind::Comma)
            .is_some_and(Token::is_quote);
    if lists_labels || first.is("example") || first.word == "for" || is("example", last) {
        return false;
    }
    let Some(head) = head else {
        return true;
    };
    if let Some(next) = Head::active(piece) {
        // In "enter name, type and date" these are fields.
        let is_noun = next.object.is_empty()
            && ["name", "type", "comment", "note", "tag", "place", "rate"]
                .contains(&next.verb.base);
        return !is_noun;
    }
    let states = |token: &Token| {
        token.is("finite") || token.is("outcome") || token.is("subject") && token.word != "user"
    };
    let lists_things = matches!(
        head.verb.class,
        Class::Type | Class::Fill | Class::Goal | Class::Set | Class::SwitchOn | Class::SwitchOff
    );
    let opens = [
        "then", "when", "after", "while", "before", "without", "in", "on", "from", "under", "now",
        "it", "there", "if",
    ];
    piece.iter().any(states)
        || tells_of_crash(piece)
        || opens.contains(&&*first.word)
        || !lists_things
            && !head.object.is_empty()
            && !first.is_quote()
            && first.text.starts_with(char::is_lowercase)
            && piece.len() > 4
}

/// People leave out commas: "in the list I tap it", "open the menu click settings".
fn starts_unmarked(before: &[Token], rest: &[Token]) -> bool {
    let Some(last) = before.last().filter(|_| !rest[0].is_quote()) else {
        return false;
    };
    let is_lead_in = |token: &Token| {
        let lists = [
            "opener",
            "subject",
            "auxiliary",
            "attempt",
            "negation",
            "inability",
            "article",
            "indefinite",
            "place",
            "relative",
            "plenty",
            "hasty",
        ];
        lists.iter().any(|list| token.is(list))
    };
    if ["i", "you"].contains(&&*rest[0].word) {
        let is_lead = before.iter().all(|token| token.is("opener"));
        let is_apart = !is_lead
            && !last.is("relative")
            && !last.is("auxiliary")
            && Head::active(before).is_none();
        return is_apart && Head::active(rest).is_some();
    }
    let is_compound = [
        "to", "long", "double", "single", "short", "left", "right", "of", "for", "or",
    ]
    .contains(&&*last.word);
    let verb = verb_at(rest).filter(|verb| verb.form == Form::Base && rest.len() > verb.length);
    let starts = verb.is_some_and(|verb| {
        verb.class.is_gesture() && verb.base != "push" && verb.base != "touch"
            || verb.base == "select"
    });
    // In "tap select all" the second verb is the label.
    let has_object = Head::active(before)
        .is_none_or(|head| !head.object.is_empty() || head.verb.class == Class::Open);
    starts && has_object && !is_compound && !is_lead_in(last)
}

/// "A when B" is B then A, and "before A, B" is B then A.
pub(super) fn in_order(clauses: Vec<Clause<'_>>) -> Vec<Clause<'_>> {
    let mut groups: Vec<Vec<Clause>> = Vec::new();
    for clause in clauses {
        let joins = matches!(
            clause.link,
            Link::And | Link::Or | Link::By | Link::Without | Link::Arrow | Link::Aside
        );
        match groups.last_mut() {
            Some(group) if clause.link == Link::By || joins && group[0].link.is_subordinate() => {
                group.push(clause)
            }
            _ => groups.push(vec![clause]),
        }
    }
    let mut ordered: Vec<Vec<Clause>> = Vec::new();
    // Where the group before this one now stands, and whether it is a leading "before".
    let (mut previous, mut waits) = (0, false);
    for group in groups {
        let first = group[0];
        let comes_first = matches!(first.link, Link::When | Link::While) && !first.leads;
        if !comes_first && !waits {
            previous = ordered.len();
        }
        waits = first.link == Link::Before && first.leads;
        ordered.insert(previous, group);
    }
    ordered.concat()
}
