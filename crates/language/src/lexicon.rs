use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use crate::{stem, words};

pub(crate) static LEXICON: LazyLock<Lexicon> = LazyLock::new(Lexicon::load);

/// The lines of a word list, without blank lines and `#` comments.
pub fn data_lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

pub(crate) struct Lexicon {
    pub stop_words: HashSet<&'static str>,
    pub weak_stems: HashSet<String>,
    /// From stems, joined by spaces, to the lines of the synonym list that hold them.
    pub meanings: HashMap<String, Vec<usize>>,
    pub opposites: Vec<(String, String)>,
}

impl Lexicon {
    fn load() -> Self {
        let list = |file| data_lines(file).flat_map(str::split_whitespace);
        let mut meanings: HashMap<_, Vec<_>> = HashMap::new();
        for (meaning, line) in data_lines(include_str!("../data/synonyms.txt")).enumerate() {
            for synonym in line.split(", ") {
                let stems: Vec<_> = words(synonym).iter().map(|word| stem(word)).collect();
                meanings.entry(stems.join(" ")).or_default().push(meaning);
            }
        }
        let opposites = data_lines(include_str!("../data/opposites.txt"))
            .filter_map(|line| line.split_once(' '))
            .map(|(one, other)| (stem(one), stem(other)));
        Self {
            stop_words: list(include_str!("../data/stop-words.txt")).collect(),
            weak_stems: list(include_str!("../data/weak-words.txt"))
                .map(stem)
                .collect(),
            meanings,
            opposites: opposites.collect(),
        }
    }
}
