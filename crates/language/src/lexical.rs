//! How alike two phrases are, from their words alone.

use crate::lexicon::LEXICON;
use crate::tokens::content_words;
use crate::{is_misspelling, is_stop_word, stem, words};

const SAME_STEM: f32 = 0.97;
/// "Checklists" and `btn_checkLists`.
const JOINED: f32 = 0.9;
const SYNONYM: f32 = 0.82;
const MISSPELLING: f32 = 0.82;
const ABBREVIATION: f32 = 0.7;
/// The weight of a word such as "button", against 1 for any other.
const WEAK_WORD: f32 = 0.2;
/// A label that lacks a word of the phrase is a worse match than one that has a word more.
const PHRASE_SHARE: f32 = 0.6;
/// Only the start of a long text is compared: what names a widget comes first.
const MOST_WORDS: usize = 40;
const LONGEST_IDIOM: usize = 3;

/// A text made ready for comparing.
pub(crate) struct Phrase {
    pub words: Vec<String>,
    terms: Vec<Term>,
    /// The terms with idioms such as "three dots" as one, where there is an idiom.
    idioms: Option<Vec<Term>>,
}

struct Term {
    word: String,
    stem: String,
    weight: f32,
    meanings: &'static [usize],
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        let mut words = words(text);
        words.truncate(MOST_WORDS);
        let terms = content_words(&words).map(|word| Term::new(word.clone(), stem(word)));
        Self {
            terms: terms.collect(),
            idioms: join_idioms(&words),
            words,
        }
    }

    pub fn score(&self, label: &Self) -> f32 {
        if self.words.is_empty() || label.words.is_empty() {
            return 0.0;
        }
        if self.letters().eq(label.letters()) {
            return 1.0;
        }
        if self.telling_letters().next().is_some()
            && self.telling_letters().eq(label.telling_letters())
            && self.terms.len() != label.terms.len()
        {
            return self.score_by_words(label).max(JOINED);
        }
        self.score_by_words(label)
    }

    fn score_by_words(&self, label: &Self) -> f32 {
        let pairs = self
            .readings()
            .flat_map(|ours| label.readings().map(move |theirs| (ours, theirs)));
        let scores = pairs.map(|(ours, theirs)| {
            coverage(ours, theirs).powf(PHRASE_SHARE)
                * coverage(theirs, ours).powf(1.0 - PHRASE_SHARE)
        });
        scores.fold(0.0, f32::max).min(SAME_STEM)
    }

    /// Whether the two say opposite things, or name different numbers.
    pub fn contradicts(&self, other: &Self) -> bool {
        let opposed = |one: &str, opposite: &str| {
            self.has(one) && other.has(opposite) && !self.has(opposite) && !other.has(one)
        };
        let mut opposites = LEXICON.opposites.iter();
        let both_count = self.numbers().next().is_some() && other.numbers().next().is_some();
        both_count && !self.numbers().any(|number| other.has(number))
            || opposites.any(|(one, other)| opposed(one, other) || opposed(other, one))
    }

    /// Without spaces, so that "check box" and "Checkbox" are equal.
    fn letters(&self) -> impl Iterator<Item = u8> {
        self.words.iter().flat_map(|word| word.bytes())
    }

    fn telling_letters(&self) -> impl Iterator<Item = u8> {
        let telling = self.terms.iter().filter(|term| term.weight > WEAK_WORD);
        telling.flat_map(|term| term.word.bytes())
    }

    fn readings(&self) -> impl Iterator<Item = &[Term]> {
        std::iter::once(&self.terms[..]).chain(self.idioms.as_deref())
    }

    fn has(&self, stem: &str) -> bool {
        self.terms.iter().any(|term| term.stem == stem)
    }

    fn numbers(&self) -> impl Iterator<Item = &String> {
        let is_number = |word: &&String| word.starts_with(|first: char| first.is_ascii_digit());
        self.words.iter().filter(is_number)
    }
}

impl Term {
    fn new(word: String, stem: String) -> Self {
        let is_weak = LEXICON.weak_stems.contains(&stem);
        Self {
            weight: if is_weak { WEAK_WORD } else { 1.0 },
            meanings: LEXICON.meanings.get(&stem).map_or(&[], Vec::as_slice),
            word,
            stem,
        }
    }

    fn likeness(&self, other: &Self) -> f32 {
        if self.stem == other.stem {
            1.0
        } else if self.meanings.iter().any(|one| other.meanings.contains(one)) {
            SYNONYM
        } else if !self.meanings.is_empty() && !other.meanings.is_empty() {
            // Two known words are not slips for each other.
            0.0
        } else if is_misspelling(&self.word, &other.word) {
            MISSPELLING
        } else if self.abbreviates(other) || other.abbreviates(self) {
            ABBREVIATION
        } else {
            0.0
        }
    }

    fn abbreviates(&self, longer: &Self) -> bool {
        self.word.len() >= 4
            && self.word.starts_with(char::is_alphabetic)
            && longer.word.starts_with(&self.word)
    }
}

/// The share of `these` that `those` account for.
fn coverage(these: &[Term], those: &[Term]) -> f32 {
    let best = |term: &Term| {
        those
            .iter()
            .map(|other| term.likeness(other))
            .fold(0.0, f32::max)
    };
    let found: f32 = these.iter().map(|term| term.weight * best(term)).sum();
    found / these.iter().map(|term| term.weight).sum::<f32>()
}

fn join_idioms(words: &[String]) -> Option<Vec<Term>> {
    let stems: Vec<_> = words.iter().map(|word| stem(word)).collect();
    let (mut terms, mut at, mut joined) = (Vec::new(), 0, false);
    while at < words.len() {
        let is_idiom = |&length: &usize| {
            let stems = stems.get(at..at + length);
            stems.is_some_and(|stems| LEXICON.meanings.contains_key(&stems.join(" ")))
        };
        let length = (2..=LONGEST_IDIOM).rev().find(is_idiom).unwrap_or(1);
        if length > 1 || !is_stop_word(&words[at]) {
            let span = at..at + length;
            terms.push(Term::new(
                words[span.clone()].concat(),
                stems[span].join(" "),
            ));
        }
        joined |= length > 1;
        at += length;
    }
    joined.then_some(terms)
}
