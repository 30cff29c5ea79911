//! Maestro runs `${...}` in any text as JavaScript, and reads `\${...}` as the plain text.

mod expression;

use std::collections::BTreeMap;
use std::rc::Rc;

use reenact_device::{Piece, Secrets};

use crate::Environment;
use expression::Value;

/// A text in which stand-ins take the place of secrets.
#[derive(Clone, Default)]
pub struct Text {
    pub shown: String,
    pub secrets: Secrets,
}

impl Text {
    pub fn plain(text: impl ToString) -> Self {
        Self {
            shown: text.to_string(),
            secrets: Secrets::default(),
        }
    }

    fn secret(name: &str, value: &str) -> Self {
        Self {
            shown: Secrets::stand_in(name),
            secrets: Secrets::one(name, value),
        }
    }

    pub fn revealed(&self) -> String {
        self.secrets.reveal(&self.shown)
    }

    fn append(&mut self, more: &Self) {
        self.shown += &more.shown;
        self.secrets.add(&more.secrets);
    }
}

/// Those of each flow, the outermost first. Nested flows share them, since there may be many of both.
pub type Variables = Vec<Rc<BTreeMap<String, Text>>>;

/// What becomes of a variable that has no value.
#[derive(Clone, Copy)]
pub enum Unset {
    Refused,
    /// As in JavaScript, which suits a condition.
    Undefined,
    /// A secret whose value is yet to come.
    Awaited,
}

/// What scripts are worked out with.
pub struct Context<'a> {
    /// The flow's own, which hide the environment's as they do in Maestro.
    pub variables: &'a Variables,
    pub environment: &'a Environment,
    pub unset: Unset,
    /// The most bytes that a text may come to.
    pub limit: usize,
}

impl Context<'_> {
    /// Works out each script in a text.
    pub fn expand(&self, text: &str) -> Result<Text, String> {
        let mut expanded = Text::default();
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            let escaped = rest.strip_prefix('\\').and_then(script_length);
            let taken = if let Some(length) = escaped {
                expanded.shown.push_str(&rest[1..=length]);
                length + 1
            } else if let Some(length) = script_length(rest) {
                let value = expression::evaluate(&rest[2..length - 1], self)?;
                expanded.append(&self.text(value)?);
                length
            } else {
                expanded.shown.push(character);
                character.len_utf8()
            };
            self.check_length(&expanded)?;
            rest = &rest[taken..];
        }
        Ok(expanded)
    }

    fn variable(&self, name: &str) -> Value {
        let outer = || Some(Text::secret(name, self.environment.value(name)?));
        let own = self.variables.iter().rev().find_map(|it| it.get(name));
        let text = own.cloned().or_else(outer);
        text.map_or_else(|| Value::Unset(name.into()), Value::Text)
    }

    fn text(&self, value: Value) -> Result<Text, String> {
        Ok(match (value, self.unset) {
            (Value::Text(text), _) => text,
            (Value::Flag(flag), _) => Text::plain(flag),
            (Value::Number(number), _) => Text::plain(number),
            (Value::Null, _) => Text::plain("null"),
            (Value::Unset(_), Unset::Undefined) => Text::plain("undefined"),
            (Value::Unset(name), Unset::Awaited) => Text::secret(&name, ""),
            (Value::Unset(name), Unset::Refused) => {
                return Err(format!(
                    "the variable {name} has no value; set it in the shell and pass \
                     `--env {name}`, or set it under the flow's `env`"
                ));
            }
        })
    }

    fn check_length(&self, text: &Text) -> Result<(), String> {
        match text.shown.len() > self.limit {
            true => Err(format!("the flow's text grows past {} bytes", self.limit)),
            false => Ok(()),
        }
    }
}

/// The length of the `${...}` with which `text` starts. Maestro's runs to the last brace before
/// the next dollar sign.
fn script_length(text: &str) -> Option<usize> {
    let body = text.strip_prefix("${")?.split('$').next()?;
    Some(body.rfind('}')? + "${}".len())
}

/// Text that Maestro will take as it stands, but for the stand-ins, which become variables.
pub fn escape(text: &str, secrets: &Secrets) -> String {
    let pieces = secrets.pieces(text);
    if !pieces.iter().any(|it| matches!(it, Piece::Secret { .. })) {
        let escape = |(at, character)| match script_length(&text[at..]) {
            Some(_) => format!("\\{character}"),
            None => String::from(character),
        };
        return text.char_indices().map(escape).collect();
    }
    // Beside a variable, these would escape it or be taken for a part of it.
    let is_awkward = |piece: &Piece| match piece {
        Piece::Plain(text) => text.ends_with('\\') || text.contains('}'),
        Piece::Secret { .. } => false,
    };
    if pieces.iter().any(is_awkward) {
        let terms = pieces.iter().map(|piece| match piece {
            Piece::Plain(text) => expression::string(text),
            Piece::Secret { name } => name.to_string(),
        });
        return format!("${{{}}}", terms.collect::<Vec<_>>().join(" + "));
    }
    let written = pieces.iter().map(|piece| match piece {
        Piece::Plain(text) => text.to_string(),
        Piece::Secret { name } => format!("${{{name}}}"),
    });
    written.collect()
}
