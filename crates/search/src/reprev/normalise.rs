//! A review as tokens, in which each label of the app is one noun and each action has one form.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use reenact_language::{data_lines, stem, words};

/// A longer string of the app is a message, which no reviewer quotes as a name.
const LONGEST_LABEL: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A standard action, such as "click". It heads a pattern and names no widget.
    Action,
    /// A verb such as "crash". It too names no widget.
    Failure,
    Verb,
    Be,
    Determiner,
    Preposition,
    Subject,
    Link,
    Filler,
    Noun,
    /// A label of the app: the paper's word "button".
    Label,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// Lower-case words: several for a label, the standard form for an action.
    pub text: String,
    pub class: Class,
}

struct Lexicon {
    written: HashMap<&'static str, Class>,
    /// By stem, with the standard form of an action.
    inflected: HashMap<String, (Class, Option<&'static str>)>,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let lists = |file: &'static str| {
        let lines = data_lines(file).filter_map(|line| line.split_once(": "));
        lines.flat_map(|(name, list)| list.split(", ").map(move |word| (name, word)))
    };
    let (mut written, mut inflected) = (HashMap::new(), HashMap::new());
    for (name, word) in lists(include_str!("../../data/reprev/word-classes.txt")) {
        let class = match name {
            "failure" => Class::Failure,
            "verb" => Class::Verb,
            "be" => Class::Be,
            "determiner" => Class::Determiner,
            "preposition" => Class::Preposition,
            "subject" => Class::Subject,
            "link" => Class::Link,
            _ => Class::Filler,
        };
        if matches!(class, Class::Failure | Class::Verb) {
            inflected.insert(stem(word), (class, None));
        } else {
            written.insert(word, class);
        }
    }
    for (standard, word) in lists(include_str!("../../data/reprev/action-words.txt")) {
        inflected.insert(stem(word), (Class::Action, Some(standard)));
    }
    Lexicon { written, inflected }
});

/// Whether a word is of a class that could name something on a screen.
pub fn is_content_word(word: &str) -> bool {
    let class = LEXICON.inflected.get(&stem(word)).map(|known| known.0);
    !LEXICON.written.contains_key(word) && matches!(class, None | Some(Class::Verb))
}

/// The texts of the app's widgets.
pub struct Labels(HashSet<Vec<String>>);

impl Labels {
    pub fn new<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let is_name = |label: &Vec<String>| {
            label.len() <= LONGEST_LABEL && label.iter().any(|word| is_content_word(word))
        };
        Self(texts.map(words).filter(is_name).collect())
    }

    /// The tokens of each clause.
    pub fn normalise(&self, review: &str) -> Vec<Vec<Token>> {
        let review = review.replace("->", " to ").replace(['>', '→'], " to ");
        let clauses = review.split(['\n', '!', '?', ';', '(', ')']);
        let clauses = clauses.flat_map(|it| it.split(". ").flat_map(|it| it.split(", ")));
        clauses.map(|clause| self.tokens(&words(clause))).collect()
    }

    fn tokens(&self, mut rest: &[String]) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        while let Some(word) = rest.first() {
            let is_label = |&length: &usize| self.0.contains(&rest[..length]);
            let length = (1..=rest.len().min(LONGEST_LABEL)).rev().find(is_label);
            let before = tokens.iter().rfind(|it| it.class != Class::Filler);
            let mut token = classify(word, before.map(|it| it.class));
            // A label of one word may be the clause's own verb, as "add" is in "add a photo".
            if let Some(length) = length.filter(|&it| it > 1 || token.class == Class::Noun) {
                (token.text, token.class) = (rest[..length].join(" "), Class::Label);
            }
            tokens.push(token);
            rest = &rest[length.unwrap_or(1)..];
        }
        tokens
    }
}

fn classify(word: &str, before: Option<Class>) -> Token {
    let follows_head = matches!(before, Some(Class::Action | Class::Determiner));
    let (class, standard) = match LEXICON.inflected.get(&stem(word)) {
        _ if LEXICON.written.contains_key(word) => (LEXICON.written[word], None),
        Some((Class::Action | Class::Verb, _)) if follows_head => (Class::Noun, None),
        Some(&known) => known,
        None if before == Some(Class::Subject) => (Class::Verb, None),
        None if before == Some(Class::Be) && word.ends_with("ed") => (Class::Verb, None),
        None if before == Some(Class::Link) && word.ends_with("ing") => (Class::Verb, None),
        None => (Class::Noun, None),
    };
    let text = standard.unwrap_or(word).into();
    Token { text, class }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_becomes_one_noun_and_an_action_its_standard_form() {
        let labels = Labels::new(["Maps: Cycle routes", "Cycle"].into_iter());
        let tokens = labels.normalise("Crashes when accessing maps:cycle routes");
        let read: Vec<_> = (tokens[0].iter().map(|it| (&*it.text, it.class))).collect();
        assert_eq!(
            read[2..],
            [
                ("click", Class::Action),
                ("maps cycle routes", Class::Label)
            ]
        );
    }
}
