//! The little of JavaScript that flows use for defaults and conditions. It can call nothing.

use super::{Context, Text};

const DEEPEST: usize = 32;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 4] = [&["||", "??"], &["&&"], &["===", "!==", "==", "!="], &["+"]];

pub enum Value {
    /// The variable of this name.
    Unset(String),
    Null,
    Flag(bool),
    Number(f64),
    Text(Text),
}

impl Value {
    fn is_true(&self) -> bool {
        match self {
            Self::Unset(_) | Self::Null => false,
            Self::Flag(flag) => *flag,
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !text.revealed().is_empty(),
        }
    }

    fn is_absent(&self) -> bool {
        matches!(self, Self::Unset(_) | Self::Null)
    }

    fn number(&self) -> Option<f64> {
        match self {
            Self::Unset(_) | Self::Null => None,
            Self::Flag(flag) => Some(u8::from(*flag).into()),
            Self::Number(number) => Some(*number),
            Self::Text(text) => match text.revealed().trim() {
                "" => Some(0.0),
                digits => digits.parse().ok(),
            },
        }
    }

    fn equals(&self, other: &Self, strictly: bool) -> bool {
        match (self, other) {
            _ if strictly && std::mem::discriminant(self) != std::mem::discriminant(other) => false,
            (Self::Text(one), Self::Text(other)) => one.revealed() == other.revealed(),
            _ if self.is_absent() => other.is_absent(),
            _ => self.number().is_some() && self.number() == other.number(),
        }
    }
}

pub fn evaluate(script: &str, context: &Context) -> Result<Value, String> {
    if script.trim().is_empty() {
        return Ok(Value::Text(Text::default()));
    }
    let mut reader = Reader {
        script,
        rest: script,
        context,
    };
    let value = reader.operation(0, 0)?;
    match reader.rest.trim().is_empty() {
        true => Ok(value),
        false => Err(reader.refusal()),
    }
}

/// A string literal with no dollar sign, which would end the script.
pub fn string(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '$' | '\n' | '\r' => format!("\\u{:04x}", u32::from(character)),
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

struct Reader<'a> {
    script: &'a str,
    rest: &'a str,
    context: &'a Context<'a>,
}

impl Reader<'_> {
    fn refusal(&self) -> String {
        format!(
            "JavaScript is not run, and {:?} is more than variables and values with ! + == != && \
             || ??; write \\${{ for the plain text",
            format!("${{{:.200}}}", self.script)
        )
    }

    fn take(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn operation(&mut self, level: usize, depth: usize) -> Result<Value, String> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.operand(depth);
        };
        let mut left = self.operation(level + 1, depth)?;
        while let Some(&operator) = operators.iter().find(|sign| self.take(sign)) {
            let right = self.operation(level + 1, depth)?;
            left = match operator {
                "||" if left.is_true() => left,
                "&&" if !left.is_true() => left,
                "??" if !left.is_absent() => left,
                "||" | "&&" | "??" => right,
                "+" => self.sum(left, right)?,
                _ => {
                    let are_equal = left.equals(&right, operator.len() == "===".len());
                    Value::Flag(are_equal != operator.starts_with('!'))
                }
            };
        }
        Ok(left)
    }

    fn sum(&self, left: Value, right: Value) -> Result<Value, String> {
        if let (Value::Number(left), Value::Number(right)) = (&left, &right) {
            return Ok(Value::Number(left + right));
        }
        let mut text = self.context.text(left)?;
        text.append(&self.context.text(right)?);
        self.context.check_length(&text)?;
        Ok(Value::Text(text))
    }

    fn operand(&mut self, depth: usize) -> Result<Value, String> {
        if depth > DEEPEST {
            return Err(format!("a script nests more than {DEEPEST} deep"));
        }
        if self.take("!") {
            return Ok(Value::Flag(!self.operand(depth + 1)?.is_true()));
        }
        let operand = if self.take("(") {
            Some(self.operation(0, depth + 1)?).filter(|_| self.take(")"))
        } else if self.take("'") {
            self.string('\'')
        } else if self.take("\"") {
            self.string('"')
        } else {
            self.word()
        };
        operand.ok_or_else(|| self.refusal())
    }

    fn word(&mut self) -> Option<Value> {
        let start = self.rest.trim_start();
        self.rest =
            start.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.".contains(c));
        Some(match &start[..start.len() - self.rest.len()] {
            "true" => Value::Flag(true),
            "false" => Value::Flag(false),
            "null" => Value::Null,
            "undefined" => Value::Unset("undefined".into()),
            "maestro.platform" => Value::Text(Text::plain("android")),
            word if word.starts_with(|c: char| c.is_ascii_digit()) => {
                Value::Number(word.parse().ok()?)
            }
            word if word.is_empty() || word.contains('.') => return None,
            name => self.context.variable(name),
        })
    }

    fn string(&mut self, quote: char) -> Option<Value> {
        let mut text = String::new();
        let mut characters = self.rest.chars();
        loop {
            text.push(match characters.next()? {
                end if end == quote => break,
                '\\' => match characters.next()? {
                    'n' => '\n',
                    't' => '\t',
                    'u' => {
                        let digits: String = characters.by_ref().take(4).collect();
                        char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                    }
                    other if other.is_alphanumeric() => return None,
                    sign => sign,
                },
                ordinary => ordinary,
            });
        }
        self.rest = characters.as_str();
        Some(Value::Text(Text::plain(text)))
    }
}
