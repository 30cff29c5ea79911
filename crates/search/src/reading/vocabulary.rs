use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use reenact_language::{Similarity, data_lines, is_stop_word, stem, words};

use crate::moves::Move;

/// Synonyms are sought among the first words only: a long report has one for everything.
const MOST_WORDS_WITH_SYNONYMS: usize = 80;
const SYNONYM: f32 = 0.75;

static FILLER: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let lines = data_lines(include_str!("../../data/filler.txt"));
    lines.flat_map(str::split_whitespace).map(stem).collect()
});

/// The telling words of a text.
pub struct Vocabulary {
    stems: HashSet<String>,
    first_words: Vec<String>,
    known: RefCell<HashMap<String, f32>>,
}

/// The words of a text without stop words, fillers and bare numbers.
pub fn telling_words(text: &str) -> Vec<String> {
    let mut words = words(text);
    words.retain(|word| {
        !is_stop_word(word) && !FILLER.contains(&stem(word)) && word.contains(char::is_alphabetic)
    });
    words
}

impl Vocabulary {
    pub fn new(text: &str) -> Self {
        let mut stems = HashSet::new();
        let mut first_words = telling_words(text);
        first_words.retain(|word| stems.insert(stem(word)));
        first_words.truncate(MOST_WORDS_WITH_SYNONYMS);
        Self {
            stems,
            first_words,
            known: RefCell::default(),
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.stems.contains(&stem(word))
    }

    /// The largest share of the words of one of a move's names that the text has too.
    pub fn share_of(&self, made: &Move, similarity: &Similarity) -> f32 {
        if self.stems.is_empty() {
            return 0.0;
        }
        let captions = made.near.iter().filter(|_| made.is_field());
        let shares = made.names.iter().take(2).chain(captions).map(|name| {
            let words = telling_words(name);
            let found = words.iter().map(|word| self.presence(word, similarity));
            found.sum::<f32>() / words.len().max(1) as f32
        });
        shares.fold(0.0, f32::max)
    }

    /// 1 if the text has the word, less for a synonym, and else 0.
    pub fn presence(&self, word: &str, similarity: &Similarity) -> f32 {
        let mut known = self.known.borrow_mut();
        *known.entry(word.into()).or_insert_with(|| {
            let is_synonym = |own: &String| similarity.lexical_score(own, word) >= SYNONYM;
            match self.has(word) {
                true => 1.0,
                false if self.first_words.iter().any(is_synonym) => SYNONYM,
                false => 0.0,
            }
        })
    }
}
