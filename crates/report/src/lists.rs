//! The word lists of `data/`. In each file a line is a name, a colon and entries.

use std::collections::{HashMap, HashSet};
use std::sync::{LazyLock, OnceLock};

use reenact_language::data_lines;
use regex::Regex;

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::lists::compile($source));
        &*PATTERN
    }};
}

static WORDS: LazyLock<HashMap<&str, HashSet<&str>>> = LazyLock::new(|| {
    let mut lists: HashMap<_, HashSet<_>> = HashMap::new();
    for (name, words) in named_lines(include_str!("../data/words.txt")) {
        lists.entry(name).or_default().extend(words.split(' '));
    }
    lists
});

/// The lines of one name, and their pattern once it has been needed.
type Cue = (Vec<&'static str>, OnceLock<Regex>);

const CUE_FILES: [&str; 6] = [
    include_str!("../data/checks.txt"),
    include_str!("../data/claims.txt"),
    include_str!("../data/headings.txt"),
    include_str!("../data/idioms.txt"),
    include_str!("../data/other-languages.txt"),
    include_str!("../data/preconditions.txt"),
];

static CUES: LazyLock<HashMap<&str, Cue>> = LazyLock::new(|| {
    let mut cues: HashMap<_, (Vec<_>, _)> = HashMap::new();
    for (name, source) in CUE_FILES.into_iter().flat_map(named_lines) {
        cues.entry(name).or_default().0.push(source);
    }
    cues
});

pub(crate) fn named_lines(file: &str) -> impl Iterator<Item = (&str, &str)> {
    data_lines(file).filter_map(|line| line.split_once(": "))
}

/// Whether a lower-case word is in a list of `words.txt`.
pub(crate) fn is(list: &str, word: &str) -> bool {
    WORDS[list].contains(word)
}

/// The pattern that the lines of a name make together. It is written for lower-case text.
pub(crate) fn cue(name: &str) -> &'static Regex {
    let (sources, pattern) = &CUES[name];
    pattern.get_or_init(|| compile(&sources.join("|")))
}

/// Classes and word borders are made ASCII: Unicode's take many times as long to compile.
pub(crate) fn compile(source: &str) -> Regex {
    let source = source
        .replace(r"\w", "[0-9A-Za-z_]")
        .replace(r"\d", "[0-9]")
        .replace(r"\b", r"(?-u:\b)");
    Regex::new(&source).expect("the crate's own patterns are valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_stands_in_two_files() {
        for name in CUES.keys() {
            let has_it = |file: &&&str| named_lines(file).any(|it| it.0 == *name);
            assert_eq!(CUE_FILES.iter().filter(has_it).count(), 1, "{name}");
        }
    }

    #[test]
    fn every_cue_compiles_and_needs_some_text() {
        for name in CUES.keys() {
            assert!(!cue(name).is_match(""), "{name}");
        }
    }
}
