//! A report in another language: the app's labels in it, and a few words for gestures.

use super::token::{Token, tokenize};
use crate::labels::Labels;
use crate::lists::{cue, is};
use crate::{Step, Verb};

const GESTURES: [(&str, Verb); 8] = [
    ("foreign-launch", Verb::Launch),
    ("foreign-long-press", Verb::LongPress),
    ("foreign-double-tap", Verb::DoubleTap),
    ("foreign-type", Verb::Type),
    ("foreign-rotate", Verb::Rotate),
    ("foreign-back", Verb::Back),
    ("foreign-scroll", Verb::Scroll),
    ("foreign-swipe", Verb::Swipe),
];

/// Whether more of the unquoted words are plainly foreign than plainly English.
pub(crate) fn is_foreign(text: &str) -> bool {
    let (mut foreign, mut english) = (0, 0);
    let tokens: Vec<_> = text.lines().flat_map(tokenize).collect();
    for (at, Token { word, .. }) in tokens.iter().enumerate() {
        if is("foreign", word)
            || word.contains(|letter: char| letter.is_alphabetic() && letter > '\u{36f}')
        {
            foreign += 1;
        } else if word.len() > 1
            && (reenact_language::is_stop_word(word)
                || super::verb::verb_at(&tokens[at..]).is_some())
        {
            english += 1;
        }
    }
    foreign > english
}

/// A list's item that names nothing known is kept as a goal.
pub(super) fn steps(sentence: &str, is_item: bool, labels: &Labels) -> Vec<Step> {
    let mut steps = Vec::new();
    for piece in pieces(sentence) {
        let lower = piece.to_lowercase();
        let gesture = GESTURES.iter().find(|(name, _)| cue(name).is_match(&lower));
        let action = gesture.map_or(Verb::Tap, |(_, action)| *action);
        let tokens = tokenize(piece);
        let quotes = tokens
            .iter()
            .filter(|token| token.is_quote() && !token.text.is_empty());
        let mut named: Vec<_> = quotes.map(|quote| quote.text.clone()).collect();
        let is_outcome = cue("crash").is_match(&lower);
        let mut step = Step::new(piece, action);
        if action == Verb::Type {
            let value = named
                .iter()
                .position(|quote| labels.english(quote).is_none());
            step.value = value.map(|at| named.remove(at));
        }
        if named.is_empty() {
            named = labels.found_in(&cue("crash").replace_all(&lower, " "));
        }
        match action {
            Verb::Tap if named.is_empty() && is_item && !is_outcome => {
                steps.push(Step::new(piece, Verb::Goal).with_target(piece));
            }
            Verb::Tap => steps.extend(named.into_iter().map(|label| Step {
                literal: true,
                ..step.clone().with_target(label)
            })),
            Verb::LongPress | Verb::DoubleTap | Verb::Type => {
                step.target = named.into_iter().next();
                step.any = step.target.is_none();
                steps.push(step);
            }
            _ => steps.push(step),
        }
    }
    steps
}

/// Splits at commas, arrows and "then", but not inside a quotation.
fn pieces(sentence: &str) -> Vec<&str> {
    let tokens = tokenize(sentence);
    let is_quoted = |at: usize| {
        tokens
            .iter()
            .any(|token| token.is_quote() && (token.start..token.end).contains(&at))
    };
    let (mut pieces, mut start) = (Vec::new(), 0);
    for found in cue("foreign-break")
        .find_iter(sentence)
        .filter(|found| !is_quoted(found.start()))
    {
        pieces.push(sentence[start..found.start()].trim());
        start = found.end();
    }
    pieces.push(sentence[start..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
