use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use fancy_regex::{CompileError, Error, Regex, RegexBuilder};

const SPECIAL: &str = r"\.^$*+?()[]{}|";
const COMPILED_BYTES: usize = 1 << 20;
/// Flows may hold thousands of expressions, each that large, and use a few at a time.
const MOST_COMPILED: usize = 32;

thread_local! {
    static COMPILED: RefCell<HashMap<String, Rc<Meaning>>> = RefCell::default();
}

enum Meaning {
    /// As in Maestro, a source that is no regular expression stands for itself.
    Text,
    Expression(Box<Regex>),
    TooLarge,
}

/// What a selector's `text` or `id` holds: a regular expression that must match in full, in any
/// letter case.
#[derive(Clone, Debug)]
pub struct Pattern {
    source: String,
    /// Plain text is compared without the cost of compiling.
    is_literal: bool,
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
            is_literal: true,
            plain: text.into(),
        }
    }

    pub fn new(source: &str) -> Self {
        let expression = || Self {
            source: source.into(),
            is_literal: false,
            plain: source.into(),
        };
        unescape(source).map_or_else(expression, |text| Self::literal(&text))
    }

    /// `None` for plain text.
    fn meaning(&self) -> Option<Rc<Meaning>> {
        let look_up = |known: &mut HashMap<String, Rc<Meaning>>| {
            if !known.contains_key(&self.source) {
                if known.len() >= MOST_COMPILED {
                    known.clear();
                }
                known.insert(self.source.clone(), Meaning::of(&self.source).into());
            }
            known[&self.source].clone()
        };
        (!self.is_literal).then(|| COMPILED.with_borrow_mut(look_up))
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// The text that it stands for, unless it is a true regular expression.
    pub(crate) fn as_literal(&self) -> Option<&str> {
        matches!(self.meaning().as_deref(), None | Some(Meaning::Text)).then_some(&self.plain)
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

    /// Whether it is too large, or backtracks too long, so that no match proves nothing.
    pub(crate) fn gives_up_on(&self, value: &str) -> bool {
        self.try_match(value).is_none()
    }

    fn matches_exactly(&self, value: &str) -> bool {
        value == self.source || self.try_match(value) == Some(true)
    }

    fn try_match(&self, value: &str) -> Option<bool> {
        match self.meaning().as_deref() {
            None | Some(Meaning::Text) => Some(folded(value).eq(folded(&self.plain))),
            Some(Meaning::Expression(regex)) => regex.is_match(value).ok(),
            Some(Meaning::TooLarge) => None,
        }
    }
}

impl Meaning {
    fn of(source: &str) -> Self {
        let mut builder = RegexBuilder::new(&format!(r"(?ism)\A(?:{source})\z"));
        match builder.delegate_size_limit(COMPILED_BYTES).build() {
            Ok(regex) => Self::Expression(regex.into()),
            Err(Error::CompileError(CompileError::InnerError(it))) if it.size_limit().is_some() => {
                Self::TooLarge
            }
            Err(_) => Self::Text,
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
