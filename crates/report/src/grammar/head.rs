//! The start of a clause: who does what.

use super::token::{Kind, Token, word_at};
use super::verb::{Class, Form, Usage, misspelt_verb_at, verb_at};
use crate::lists::is;

/// How far into a clause its verb, or the "is" of a passive, may lie.
const LONGEST_LEAD: usize = 10;

#[derive(Clone, Debug)]
pub(super) struct Head {
    pub verb: Usage,
    /// What follows the verb, or the subject of a passive.
    pub object: Vec<Token>,
    pub has_subject: bool,
    pub is_negated: bool,
    /// "I cannot ...": the action was tried.
    pub is_failed: bool,
}

impl Head {
    /// A verb after any openers, subject, auxiliaries and "try to".
    pub fn active(tokens: &[Token]) -> Option<Self> {
        let (mut has_subject, mut is_negated, mut is_failed) = (false, false, false);
        let mut at = 0;
        while at < tokens.len().min(LONGEST_LEAD) {
            let (token, next) = (&tokens[at], word_at(tokens, at + 1));
            let verb_follows = |gap| tokens.get(at + gap..).and_then(verb_at);
            let has_form = |gap, form| verb_follows(gap).is_some_and(|verb| verb.form == form);
            let tries_to = token.is("attempt")
                && (next == "to" || next == "and" && token.word == "try")
                && (has_form(2, Form::Base)
                    || token.word.starts_with("tr")
                        && tokens.get(at + 2..).and_then(misspelt_verb_at).is_some())
                && !(token.word.starts_with("go") && is_label_like(&tokens[at + 2..]));
            let tries_doing = token.is("attempt") && has_form(1, Form::Gerund);
            let is_subject = token.is("subject")
                || ["the", "a"].contains(&&*token.word) && next.starts_with("user");
            let leads_on = ["opener", "attempt", "auxiliary", "inability"]
                .iter()
                .any(|list| is(list, next));
            let is_auxiliary = token.is("auxiliary")
                && (is("negation", next)
                    || token.word == "have" && has_form(1, Form::Past)
                    || has_subject && (leads_on || verb_follows(1).is_some()));
            if tries_to {
                has_subject |= token.word.ends_with("ing");
                at += 1;
            } else if tries_doing || is_subject {
                has_subject = true;
            } else if token.is("negation") {
                is_negated = true;
            } else if token.is("inability") || token.word == "able" {
                (is_failed, is_negated, has_subject) = (true, false, true);
                at += usize::from(next == "to");
            } else if !is_auxiliary && !token.is("opener") && token.kind != Kind::Aside {
                break;
            }
            at += 1;
        }
        let rest = tokens.get(at..)?;
        // Only a verb follows "try to", so a slip there is safe to mend.
        let follows_attempt = at > 1 && word_at(tokens, at - 1) == "to";
        let verb = verb_at(rest).or_else(|| follows_attempt.then(|| misspelt_verb_at(rest))?)?;
        (verb.form != Form::Third || has_subject).then(|| Self {
            object: tokens[at + verb.length..].to_vec(),
            verb,
            has_subject,
            is_negated,
            is_failed,
        })
    }

    /// "a shelf is renamed"
    pub fn passive(tokens: &[Token]) -> Option<Self> {
        let is_being =
            |token: &Token| ["is", "are", "was", "were", "gets", "been"].contains(&&*token.word);
        let being = tokens
            .iter()
            .take(LONGEST_LEAD)
            .position(is_being)
            .filter(|&at| at > 0)?;
        let after = &tokens[being + 1..];
        let lead = after
            .iter()
            .take_while(|token| token.is("opener") || token.is("negation") || token.word == "being")
            .count();
        let verb =
            verb_at(&after[lead..]).filter(|verb| verb.form == Form::Past || verb.base == "set")?;
        // These tell what the app did.
        if verb.class == Class::Observe || ["show", "load", "use", "hide"].contains(&verb.base) {
            return None;
        }
        let subject = tokens[..being]
            .iter()
            .filter(|token| !token.is("auxiliary"));
        Some(Self {
            object: subject
                .chain(&after[lead + verb.length..])
                .cloned()
                .collect(),
            is_negated: after[..lead].iter().any(|token| token.is("negation")),
            ..Self::of(verb)
        })
    }

    pub fn misspelt(tokens: &[Token]) -> Option<Self> {
        let verb = misspelt_verb_at(tokens)?;
        Some(Self {
            object: tokens[verb.length..].to_vec(),
            ..Self::of(verb)
        })
    }

    /// A verb that the words imply, as in a path of labels.
    pub fn implied(base: &'static str, class: Class, object: &[Token]) -> Self {
        let verb = Usage {
            base,
            class,
            form: Form::Base,
            length: 0,
        };
        Self {
            object: object.to_vec(),
            ..Self::of(verb)
        }
    }

    fn of(verb: Usage) -> Self {
        Self {
            verb,
            object: Vec::new(),
            has_subject: false,
            is_negated: false,
            is_failed: false,
        }
    }
}

/// "go to Search" and "go to filter tab" name a place; "go to rename it" is an attempt.
fn is_label_like(tokens: &[Token]) -> bool {
    let has_object = tokens
        .get(1)
        .is_some_and(|next| next.is("article") || next.is("indefinite") || next.word == "it");
    !has_object || tokens[0].text.starts_with(char::is_uppercase)
}

/// Where the clause turns from an action to a statement, as at "crashes" in "tapping it crashes".
pub(super) fn finite_at(tokens: &[Token]) -> Option<usize> {
    let before_relative = tokens.iter().enumerate().take_while(|(at, token)| {
        let opens_clause = is_relative(tokens, *at)
            || token.is("subject") && token.word.len() <= 3 && token.word != "one";
        *at == 0 || !opens_clause
    });
    before_relative
        .filter(|(at, token)| {
            // "the results" and "click on results" are things.
            let follows_article = at.checked_sub(1).is_some_and(|before| {
                let before = &tokens[before];
                before.is("place")
                    || before.word == "to"
                    || before.is("article") && before.word != "this"
            });
            let is_last_noun = ["results", "leads", "states", "moves"].contains(&&*token.word)
                && at + 1 == tokens.len();
            token.is("finite") && !follows_article && !is_last_noun
        })
        .map(|(at, _)| at)
        .next()
}

/// After a preposition, "that" only points: "the tab of that item".
pub(super) fn is_relative(tokens: &[Token], at: usize) -> bool {
    let before = at
        .checked_sub(1)
        .map_or("", |before| word_at(tokens, before));
    let points = tokens[at].word == "that"
        && (is("place", before) || ["of", "for", "to", "with"].contains(&before));
    tokens[at].is("relative") && !points
}
