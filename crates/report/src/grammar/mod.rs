//! Sentences to steps, by rules.
//!
//! A passage is cut into tokens and sentences, and a sentence into clauses, which are put in the
//! order of time. A clause's head says whether it is an action, and its object gives the target.

mod action;
mod choice;
mod clause;
mod entry;
mod foreign;
mod goal;
mod head;
mod idiom;
mod manner;
mod movement;
mod name;
mod object;
mod recognition;
mod reference;
mod sentence;
mod token;
mod verb;

pub(crate) use foreign::is_foreign;
use token::{Kind, Token, source, tokenize, word_at};
use verb::{Class, verb_at};

use crate::Step;
use crate::labels::Labels;
use crate::lists::cue;
use crate::text::{Passage, Section};

const LONGEST_LABEL: usize = 8;
/// What follows this many tokens with no full stop is read as a new sentence.
const LONGEST_SENTENCE: usize = 150;

/// One sentence, read.
pub(crate) struct Sentence<'a> {
    pub passage: &'a Passage,
    pub text: &'a str,
    pub lower: String,
    pub steps: Vec<Step>,
    pub avoided: Vec<Step>,
    pub repetition: Option<Repetition>,
    /// Its quotations, and its numbers, sums and addresses.
    pub values: Vec<String>,
    /// It gives a command, or a path of labels.
    pub is_instruction: bool,
    /// One of its main clauses says what the app does.
    pub states_outcome: bool,
    pub claims_crash: bool,
}

/// "Repeat steps 2 to 4 twice."
#[derive(Clone, Copy)]
pub(crate) struct Repetition {
    /// The first and last item; all earlier steps if none is named.
    pub items: Option<(u32, u32)>,
    pub times: u32,
}

pub(crate) fn sentences<'a>(
    passages: &'a [Passage],
    labels: &Labels,
    is_foreign: bool,
) -> Vec<Sentence<'a>> {
    let mut sentences = Vec::new();
    let (mut earlier, mut follows_crash) = (Vec::new(), false);
    for passage in passages.iter().filter(|passage| !passage.is_detail()) {
        let tokens = quote_labels(
            open_asides(tokenize(&passage.text), &passage.text),
            &passage.text,
            labels,
        );
        let pieces = tokens
            .split(|token| token.kind == Kind::Stop)
            .flat_map(|piece| piece.chunks(LONGEST_SENTENCE));
        for (index, tokens) in pieces.enumerate() {
            let text = source(&passage.text, tokens);
            let is_value =
                |token: &&Token| token.is_quote() || entry::is_value(token) && token.text.len() > 1;
            let lower = text.to_lowercase().replace('’', "'");
            let is_told = passage.section != Section::Expected || cue("contrast").is_match(&lower);
            let mut sentence = Sentence {
                claims_crash: is_told
                    && (cue("crash").is_match(&cue("no-crash").replace_all(&lower, ""))
                        || cue("crash-after-all").is_match(&lower)),
                passage,
                text,
                lower,
                steps: Vec::new(),
                avoided: Vec::new(),
                repetition: None,
                values: tokens
                    .iter()
                    .filter(is_value)
                    .map(|token| token.text.clone())
                    .collect(),
                is_instruction: false,
                states_outcome: false,
            };
            let is_item =
                index == 0 && (passage.section == Section::Steps || passage.item.is_some());
            let is_example = index > 0 && word_at(tokens, 0) == "e.g.";
            if is_foreign {
                sentence.steps = foreign::steps(text, is_item, labels);
                sentence.is_instruction = is_item;
            } else {
                sentence::read(
                    &mut sentence,
                    &tokens[usize::from(is_example)..],
                    is_item,
                    labels,
                );
            }
            if is_example && let Some(before) = sentences.last_mut() {
                reference::replace_by_example(before, &sentence);
            }
            follows_crash |= sentence.claims_crash;
            if let Some(last) = sentence
                .steps
                .last_mut()
                .filter(|_| passage.section != Section::Aside)
            {
                last.before_crash = sentence.claims_crash
                    || follows_crash && cue("same-crash").is_match(&sentence.lower);
            }
            for step in &mut sentence.steps {
                reference::resolve(step, &earlier);
                labels.recognise(step);
                step.line = passage.line;
                earlier.push(step.clone());
            }
            sentence
                .avoided
                .iter_mut()
                .for_each(|step| step.line = passage.line);
            sentences.push(sentence);
        }
    }
    sentences
}

/// Makes one token of a label such as Backup and restore, where a label is to be expected.
fn quote_labels(mut tokens: Vec<Token>, line: &str, labels: &Labels) -> Vec<Token> {
    let mut at = 0;
    while at < tokens.len() {
        let points = |class: Class| {
            class.is_gesture()
                || matches!(
                    class,
                    Class::Choose | Class::Open | Class::SwitchOn | Class::SwitchOff
                )
        };
        let verb = verb_at(&tokens[at..]).filter(|verb| points(verb.class));
        let lead = verb
            .map(|verb| verb.length)
            .or((tokens[at].kind == Kind::Arrow).then_some(1));
        at += lead.unwrap_or(1);
        if lead.is_none() {
            continue;
        }
        at += tokens[at..]
            .iter()
            .take_while(|token| ["on", "the"].contains(&&*token.word))
            .count();
        let words = tokens[at..]
            .iter()
            .take(LONGEST_LABEL)
            .take_while(|token| token.kind == Kind::Word);
        let is_label = |&length: &usize| labels.has(source(line, &tokens[at..at + length]));
        let count = words.count();
        let known = (2..=count).rev().find(is_label);
        if let Some(length) = known.or_else(|| switch_label(&tokens[at..at + count])) {
            let (start, end) = (tokens[at].start, tokens[at + length - 1].end);
            tokens.splice(
                at..at + length,
                [Token::new(Kind::Quote, &line[start..end], start, end)],
            );
        }
    }
    tokens
}

/// The length of the label in "Lock after use option", whose "after" joins no clauses.
fn switch_label(words: &[Token]) -> Option<usize> {
    let length = words
        .iter()
        .position(|token| token.is("menu-word") || token.is("toggle-word"))?;
    let label = &words[..length];
    let link = label.iter().position(|token| {
        token.is("when") || token.is("after") || token.is("while") || token.word == "before"
    })?;
    let tells_of_action = |token: &Token| {
        token.is("article")
            || token.is("subject")
            || token.word.ends_with("ing")
            || ["and", "then"].contains(&&*token.word)
    };
    let is_label = label[0].text.starts_with(char::is_uppercase)
        && link + 1 < length
        && !label.iter().any(tells_of_action);
    is_label.then_some(length)
}

/// Brackets that hold a path or a further instruction are read as part of the sentence.
fn open_asides(tokens: Vec<Token>, line: &str) -> Vec<Token> {
    let open = |token: Token| {
        let instructs =
            pattern!(r"(?i)^(?:and |then |do not |don't )|[a-z]\x22? ?(?:[-=]+>|→| > )");
        if token.kind != Kind::Aside || !instructs.is_match(&token.text) {
            return vec![token];
        }
        let inside = token.start + 1;
        let mut tokens = vec![Token::new(Kind::Word, "then", token.start, inside)];
        tokens.extend(
            tokenize(&line[inside..token.end - 1])
                .into_iter()
                .map(|inner| Token {
                    start: inner.start + inside,
                    end: inner.end + inside,
                    ..inner
                }),
        );
        tokens.push(Token::new(Kind::Comma, ",", token.end, token.end));
        tokens
    };
    tokens.into_iter().flat_map(open).collect()
}
