/// Whether two different lower-case words are likely one word, mistyped in one of them.
///
/// A changed letter in a short word makes another word ("note", "none"), so the shorter the word,
/// the fewer kinds of slip count. First letters are rarely mistyped.
pub fn is_misspelling(one: &str, other: &str) -> bool {
    let (length, other_length) = (one.chars().count(), other.chars().count());
    let longer = length.max(other_length);
    if one == other
        || longer < 4
        || length.abs_diff(other_length) > 2
        || one.chars().next() != other.chars().next()
        || !one.chars().chain(other.chars()).all(char::is_alphabetic)
    {
        return false;
    }
    match strsim::osa_distance(one, other) {
        1 if longer >= 7 || longer >= 5 && length != other_length => true,
        1 => strsim::levenshtein(one, other) == 2,
        2 => longer >= 10,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropped_and_swapped_letters_are_slips() {
        for (typed, meant) in [
            ("setings", "settings"),
            ("clcik", "click"),
            ("calender", "calendar"),
        ] {
            assert!(is_misspelling(typed, meant), "{typed}");
        }
    }

    #[test]
    fn other_words_are_not() {
        for (one, other) in [
            ("note", "none"),
            ("share", "shape"),
            ("import", "export"),
            ("10000", "1000"),
        ] {
            assert!(!is_misspelling(one, other), "{one}");
        }
    }
}
