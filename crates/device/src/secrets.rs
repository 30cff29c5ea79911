//! Values that an app is given and that nobody else may see.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{PoisonError, RwLock};

const OPEN: char = '⟦';
const CLOSE: char = '⟧';
/// A shorter value would turn up by chance inside other words.
const SHORTEST_INSIDE_A_WORD: usize = 4;
/// An app that cuts a value short, or echoes it key by key, shows its beginning.
const SHORTEST_BEGINNING: usize = 6;

/// A log belongs to the whole process, and so does the list of what it must not show.
static UNLOGGED: RwLock<Vec<Secrets>> = RwLock::new(Vec::new());

/// Values by name. In any text that is shown or kept, `⟦NAME⟧` stands for the value.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Secrets(BTreeMap<String, String>);

/// A part of a text with stand-ins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Plain(&'a str),
    Secret { name: &'a str },
}

impl Secrets {
    pub fn one(name: &str, value: &str) -> Self {
        Self([(name.into(), value.into())].into())
    }

    pub fn stand_in(name: &str) -> String {
        format!("{OPEN}{name}{CLOSE}")
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn add(&mut self, more: &Self) {
        self.0.extend(more.0.clone());
    }

    /// Splits a text at the stand-ins of these secrets. Others are plain text.
    pub fn pieces<'a>(&self, text: &'a str) -> Vec<Piece<'a>> {
        let mut pieces = Vec::new();
        let mut taken = 0;
        for (at, open) in text.match_indices(OPEN) {
            let rest = &text[at + open.len()..];
            let is_named =
                |name: &&str| (rest.strip_prefix(name)).is_some_and(|it| it.starts_with(CLOSE));
            if let Some(name) = self.names().find(is_named) {
                pieces.push(Piece::Plain(&text[taken..at]));
                pieces.push(Piece::Secret {
                    name: &rest[..name.len()],
                });
                taken = at + open.len() + name.len() + CLOSE.len_utf8();
            }
        }
        pieces.push(Piece::Plain(&text[taken..]));
        pieces.retain(|piece| *piece != Piece::Plain(""));
        pieces
    }

    /// Puts the values back, each as `write` has it.
    pub fn reveal_as(&self, text: &str, write: impl Fn(&str) -> String) -> String {
        let revealed = |piece| match piece {
            Piece::Plain(text) => text.into(),
            Piece::Secret { name } => write(&self.0[name]),
        };
        self.pieces(text).into_iter().map(revealed).collect()
    }

    pub fn reveal(&self, text: &str) -> String {
        self.reveal_as(text, str::to_owned)
    }

    /// Puts a stand-in for each value, also where the app has changed its form in a usual way.
    pub fn mask(&self, text: &str) -> String {
        let all = self.0.iter();
        let forms: Vec<_> = all.map(|(name, value)| (name, forms(value))).collect();
        let mut masked = String::new();
        let mut at = 0;
        while let Some(character) = text[at..].chars().next() {
            let echoes = forms.iter().flat_map(|(name, forms)| {
                (forms.iter()).filter_map(move |form| Some((echo(text, at, form)?, name)))
            });
            match echoes.max() {
                Some((length, name)) => {
                    masked += &Self::stand_in(name);
                    at += length;
                }
                None => {
                    masked.push(character);
                    at += character.len_utf8();
                }
            }
        }
        masked
    }

    /// From now on [`Secrets::mask_for_log`] hides these too.
    pub fn keep_out_of_logs(&self) {
        let mut all = UNLOGGED.write().unwrap_or_else(PoisonError::into_inner);
        if !all.contains(self) {
            all.push(self.clone());
        }
    }

    pub fn mask_for_log(line: &str) -> String {
        let all = UNLOGGED.read().unwrap_or_else(PoisonError::into_inner);
        (all.iter()).fold(line.into(), |line, secrets| secrets.mask(&line))
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_set().entries(self.names()).finish()
    }
}

/// The value as it is, line by line, inside a quoted string, and inside a URL or a form.
fn forms(value: &str) -> Vec<String> {
    let quoted = value.replace('\\', r"\\").replace('"', "\\\"");
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let encoded: String = value.bytes().map(encode).collect();
    let mut forms = vec![value.into(), quoted, encoded.replace("%20", "+"), encoded];
    forms.extend(value.lines().map(|line| line.trim().into()));
    forms.retain(|form| !form.trim().is_empty());
    forms.sort();
    forms.dedup();
    forms
}

/// The length of the echo of `form` that starts at `at`: all of it in any letter case, its digits
/// in groups, or its beginning.
fn echo(text: &str, at: usize, form: &str) -> Option<usize> {
    let rest = &text[at..];
    let is_short = form.chars().nth(SHORTEST_INSIDE_A_WORD - 1).is_none();
    let may_be_grouped = !is_short && form.bytes().all(|byte| byte.is_ascii_digit());
    let is_filler = |&(at, it): &(usize, char)| may_be_grouped && at > 0 && " -()".contains(it);
    let mut shown = rest.char_indices().filter(|it| !is_filler(it));
    let (mut end, mut beginning, mut is_exact) = (0, None, true);
    for (wanted, count) in form.chars().zip(1..) {
        let is_alike = |&(_, it): &(usize, char)| it.to_lowercase().eq(wanted.to_lowercase());
        let Some((offset, character)) = shown.next().filter(is_alike) else {
            return beginning;
        };
        end = offset + character.len_utf8();
        is_exact &= character == wanted;
        if is_exact && count >= SHORTEST_BEGINNING {
            beginning = Some(end);
        }
    }
    let in_word = text[..at].ends_with(char::is_alphanumeric)
        || rest[end..].starts_with(char::is_alphanumeric);
    (!is_short || !in_word).then_some(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_echoes_are_masked() {
        for (value, echo, masked) in [
            ("hunter2", "bad:HUNTER2!", "bad:⟦S⟧!"),
            (
                "p@ss word",
                "?a=p%40ss+word&b=p%40ss%20word",
                "?a=⟦S⟧&b=⟦S⟧",
            ),
            ("a\"b\\c", r#"{"a\"b\\c"}"#, "{\"⟦S⟧\"}"),
            ("correct horse", "correct h…, corr", "⟦S⟧…, corr"),
            ("41112222", "card 4111 2222 ", "card ⟦S⟧ "),
            ("first\nsecond", "second", "⟦S⟧"),
            ("al", "Total for al", "Total for ⟦S⟧"),
            ("", "anything", "anything"),
        ] {
            assert_eq!(Secrets::one("S", value).mask(echo), masked);
        }
    }

    #[test]
    fn the_longest_value_wins_and_comes_back() {
        let mut secrets = Secrets::one("USER", "alice");
        secrets.add(&Secrets::one("MAIL", "alice@example.org"));
        let text = "⟦OTHER⟧ alice <alice@example.org>";
        assert_eq!(secrets.mask(text), "⟦OTHER⟧ ⟦USER⟧ <⟦MAIL⟧>");
        assert_eq!(secrets.reveal(&secrets.mask(text)), text);
        assert!(!format!("{secrets:?}").contains("alice"));
    }
}
