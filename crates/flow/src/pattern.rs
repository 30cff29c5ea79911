use std::hash::{Hash, Hasher};

use fancy_regex::{CompileError, Error, Regex, RegexBuilder};

const SPECIAL: &str = r"\.^$*+?()[]{}|";
const COMPILED_BYTES: usize = 1 << 20;

/// What a selector's `text` or `id` holds: a regular expression that must match in full, in any
/// letter case.
#[derive(Clone, Debug)]
pub struct Pattern {
    source: String,
    /// `None` for plain text, which is compared without the cost of compiling.
    regex: Option<Box<Regex>>,
    /// The text that it stands for, or else the source.
    plain: String,
}

impl Pattern {
    /// Matches this text and no other.
    pub fn literal(text: &str) -> Self {
        let mut source = String::new();
        for character in text.chars() {
            if SPECIAL.contains(character) {
                source.push('\\');
            }
            source.push(character);
        }
        Self {
            source,
            regex: None,
            plain: text.into(),
        }
    }

    /// As in Maestro, a source that is no regular expression stands for itself.
    pub fn new(source: &str) -> Self {
        Self::checked(source).unwrap_or_else(|| Self::compiled(source, None))
    }

    /// `None` for a regular expression that is too large to compile.
    pub(crate) fn checked(source: &str) -> Option<Self> {
        if let Some(text) = unescape(source) {
            return Some(Self::literal(&text));
        }
        let regex = RegexBuilder::new(&format!(r"(?ism)\A(?:{source})\z"))
            .delegate_size_limit(COMPILED_BYTES)
            .build();
        let is_too_large = matches!(
            &regex,
            Err(Error::CompileError(CompileError::InnerError(it))) if it.size_limit().is_some()
        );
        (!is_too_large).then(|| Self::compiled(source, regex.ok()))
    }

    fn compiled(source: &str, regex: Option<Regex>) -> Self {
        Self {
            source: source.into(),
            regex: regex.map(Box::new),
            plain: source.into(),
        }
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The text that it stands for, unless it is a true regular expression.
    pub(crate) fn as_literal(&self) -> Option<&str> {
        self.regex.is_none().then_some(&self.plain)
    }

    /// For people: without the escapes, if it is plain text.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    /// An absent value matches nothing. A line break also matches a space.
    pub fn matches(&self, value: &str) -> bool {
        !value.is_empty()
            && (self.matches_exactly(value)
                || value.contains('\n') && self.matches_exactly(&value.replace('\n', " ")))
    }

    /// Whether it backtracks past the limit on this value, so that no match proves nothing.
    pub(crate) fn gives_up_on(&self, value: &str) -> bool {
        self.regex
            .as_ref()
            .is_some_and(|regex| regex.is_match(value).is_err())
    }

    fn matches_exactly(&self, value: &str) -> bool {
        value == self.source
            || match &self.regex {
                Some(regex) => regex.is_match(value).unwrap_or(false),
                None => folded(value).eq(folded(&self.plain)),
            }
    }
}

fn folded(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars().flat_map(char::to_lowercase)
}

/// The text that a source stands for, if every special character in it is escaped.
fn unescape(source: &str) -> Option<String> {
    let mut text = String::new();
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => characters.next().filter(|&next| SPECIAL.contains(next))?,
            special if SPECIAL.contains(special) => return None,
            ordinary => ordinary,
        });
    }
    Some(text)
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Eq for Pattern {}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.source.hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_in_full_and_in_any_case() {
        assert!(Pattern::new("sav.*").matches("SAVE note"));
        assert!(!Pattern::new("sav.").matches("Save note"));
        assert!(Pattern::new("(?!Cancel).*").matches("Save"));
        assert!(Pattern::new("two lines").matches("Two\nlines"));
    }

    #[test]
    fn a_literal_is_no_expression() {
        assert!(Pattern::literal("a.c (1+1)").matches("A.c (1+1)"));
        assert!(!Pattern::literal("a.c").matches("abc"));
    }

    #[test]
    fn an_equal_text_matches_whatever_it_means_as_an_expression() {
        assert!(Pattern::new("1+1").matches("1+1"));
        assert!(Pattern::new("Total (").matches("total ("));
    }
}
