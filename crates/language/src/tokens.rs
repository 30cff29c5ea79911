use rust_stemmers::{Algorithm, Stemmer};

use crate::lexicon::LEXICON;

/// Lower-case words. `camelCase`, `snake_case` and digits are split, as ids are written so.
///
/// A sign is a word where it is all that a piece of the text says, as on a "+" button. Chinese and
/// Japanese give a word for each character.
pub fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let is_label_of_signs = !text.chars().any(char::is_alphanumeric);
    for piece in text.split_whitespace() {
        if piece.chars().any(char::is_alphanumeric) {
            split_piece(piece, &mut words);
        } else if let Some(sign) = sign(piece)
            && (is_label_of_signs || !["-", "–", "—", "/", "&", "|", ":"].contains(&sign))
        {
            words.push(sign.into());
        }
    }
    words
}

/// The stems of the words that are not stop words, or of all words where none would be left.
pub fn terms(text: &str) -> Vec<String> {
    content_words(&words(text)).map(|word| stem(word)).collect()
}

/// The English stem of a lower-case word.
pub fn stem(word: &str) -> String {
    match word {
        // The stemmer would merge these with "set" and "new", which label other things.
        "settings" | "setting" => "setting".into(),
        "news" => "news".into(),
        _ => Stemmer::create(Algorithm::English).stem(word).into_owned(),
    }
}

/// Whether a lower-case word carries no meaning of its own.
pub fn is_stop_word(word: &str) -> bool {
    LEXICON.stop_words.contains(word)
}

/// Whether a character is of a script that is written without spaces: Han or kana.
pub fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

pub(crate) fn content_words(words: &[String]) -> impl Iterator<Item = &String> {
    let keep_all = words.iter().all(|word| is_stop_word(word));
    words
        .iter()
        .filter(move |word| keep_all || !is_stop_word(word))
}

fn sign(piece: &str) -> Option<&str> {
    match piece.trim_matches(['"', '\'', '`', '“', '”', '‘', '’']) {
        "" => None,
        "..." | "⋮" | "⋯" | "︙" => Some("…"),
        "≡" => Some("☰"),
        "✔" => Some("✓"),
        other => Some(other),
    }
}

fn split_piece(piece: &str, words: &mut Vec<String>) {
    let characters: Vec<char> = piece.chars().collect();
    let mut word = String::new();
    for (index, &character) in characters.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| characters[before]);
        let starts =
            before.is_some_and(|before| starts_word(before, character, &characters[index + 1..]));
        if !word.is_empty() && (starts || !character.is_alphanumeric()) {
            words.push(std::mem::take(&mut word));
        }
        if character.is_alphanumeric() {
            word.extend(
                character
                    .to_lowercase()
                    .filter(|lower| lower.is_alphanumeric()),
            );
        }
    }
    if !word.is_empty() {
        words.push(word);
    }
}

fn starts_word(before: char, character: char, after: &[char]) -> bool {
    // "URLField" ends an acronym at the F, but "URLs" does not at the L.
    let ends_acronym = || after.len() > 1 && after[..2].iter().all(|next| next.is_lowercase());
    is_unspaced(character)
        || is_unspaced(before)
        || before.is_numeric() != character.is_numeric()
        || character.is_uppercase() && (before.is_lowercase() || ends_acronym())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn ids_are_split() {
        assert_eq!(
            words("btn_addURLField2"),
            ["btn", "add", "url", "field", "2"]
        );
        assert_eq!(words("Copy URLs…"), ["copy", "urls"]);
    }

    #[test]
    fn a_sign_alone_is_a_word() {
        assert_eq!(words("the \"+\" button"), ["the", "+", "button"]);
        assert_eq!(words("..."), ["…"]);
        assert_eq!(words("-"), ["-"]);
        assert_eq!(words("Import / export"), ["import", "export"]);
    }

    #[test]
    fn terms_are_stems_without_stop_words() {
        assert_eq!(terms("Deleting the notes"), terms("delete a note"));
        assert_eq!(terms("To"), ["to"]);
        assert_ne!(terms("Settings"), terms("Set"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn splitting_twice_changes_nothing(text in "[a-zA-Z0-9äÖß设置_ ]{0,40}[a-z]") {
            let once: Vec<_> = words(&text).into_iter().filter(|word| !word.contains('_')).collect();
            prop_assert_eq!(words(&once.join(" ")), once);
        }
    }
}
