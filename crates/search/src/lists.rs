//! The classes of words in `data/words.txt`.

use reenact_language::data_lines;

pub fn list(class: &str) -> impl Iterator<Item = &'static str> {
    let mut lines = data_lines(include_str!("../data/words.txt")).map(str::split_whitespace);
    let words = lines.find_map(|mut words| (words.next() == Some(class)).then_some(words));
    words.expect("the class is in the file")
}

pub fn is(class: &str, word: &str) -> bool {
    list(class).any(|it| it == word)
}
