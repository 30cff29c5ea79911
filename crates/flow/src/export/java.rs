//! Any text as a part of Java source, where it stays text.

const KEYWORDS: &str = include_str!("../../data/java-keywords.txt");
const MOST_WORDS: usize = 12;
const LONGEST_WORD: usize = 16;

/// In ASCII, but for letters and digits: they keep a label readable and cannot reorder a line.
pub fn string(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".into(),
        // The compiler replaces a Unicode escape before it reads the line, so it cannot hide these.
        _ if character.is_ascii_control() => format!("\\{:03o}", u32::from(character)),
        _ if character.is_ascii() || character.is_alphanumeric() => character.into(),
        _ => (character.encode_utf16(&mut [0; 2]).iter())
            .map(|unit| format!("\\u{unit:04x}"))
            .collect(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Keeps what names of classes and methods are made of. A backslash is live even in a comment.
pub fn comment(text: &str) -> String {
    text.replace(
        |it: char| !it.is_ascii_alphanumeric() && !" ._$".contains(it),
        "?",
    )
}

/// `None` if no app could have this id.
pub fn package(app_id: &str) -> Option<String> {
    let part = |part: &str| {
        let is_name = part.starts_with(|it: char| it.is_ascii_alphabetic())
            && part
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '_');
        let is_keyword = KEYWORDS.split_whitespace().any(|word| word == part);
        is_name.then(|| format!("{part}{}", if is_keyword { "_" } else { "" }))
    };
    let parts: Option<Vec<_>> = app_id.split('.').map(part).collect();
    Some(parts?.join("."))
}

/// Of a test class and its method.
pub fn names(title: &str) -> (String, String) {
    let words = title.split(|it: char| !it.is_ascii_alphanumeric());
    let words = words.filter(|word| !word.is_empty()).take(MOST_WORDS);
    let capitalised =
        |word: &str| format!("{}{:.LONGEST_WORD$}", word[..1].to_uppercase(), &word[1..]);
    let mut name: String = words.map(capitalised).collect();
    if !name.starts_with(char::is_alphabetic) {
        name.insert_str(0, "Flow");
    }
    (format!("{name}Test"), format!("test{name}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_and_any_apps_id_make_names() {
        assert_eq!(names("issue-10: back!").0, "Issue10BackTest");
        assert_eq!(names("10 */ 打开").0, "Flow10Test");
        assert_eq!(package("org.native.app").unwrap(), "org.native_.app");
        assert_eq!(package("a; class B {}"), None);
    }
}
