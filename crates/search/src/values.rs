//! What to type.

use std::collections::HashMap;
use std::sync::LazyLock;

use reenact_device::InputKind;
use reenact_language::{data_lines, words};

use crate::moves::{Move, Shape};
use crate::reading::{Cue, OWN_WORDS, Reading};
use crate::weights::follow::{HINTED_HOSTILITY, HOSTILITY};

const MOST_REPORTED_VALUES: usize = 6;
const LONG_TEXT: usize = 300;

pub struct Values {
    /// The report's own values and those that it hints at.
    hinted: Vec<String>,
    hostile: Vec<String>,
    /// By the field's kin.
    given: HashMap<u64, usize>,
    /// The chance that a form gets a hostile value.
    pub hostility: f32,
}

/// A line `word word = value` of a data file.
type Entry = (Vec<&'static str>, String);

static VALID: LazyLock<Vec<Entry>> =
    LazyLock::new(|| entries(include_str!("../data/field-values.txt")));
static HOSTILE: LazyLock<Vec<Entry>> =
    LazyLock::new(|| entries(include_str!("../data/hostile-values.txt")));

fn entries(file: &'static str) -> Vec<Entry> {
    let entries = data_lines(file).filter_map(|line| {
        let (words, value) = line.split_once(" =")?;
        let value = value.trim().replace("{space}", " ");
        let value = value.replace("{long}", &"w".repeat(LONG_TEXT));
        Some((words.split_whitespace().collect(), value))
    });
    entries.collect()
}

impl Values {
    pub fn new(reading: &Reading) -> Self {
        let hinted = HOSTILE
            .iter()
            .filter(|(words, _)| words.iter().any(|word| reading.says(word)));
        let mut hinted: Vec<String> = hinted.map(|(_, value)| value.clone()).collect();
        let is_hinted = !hinted.is_empty() || reading.cues.has(Cue::Typing);
        let reported = reading.report.values.iter().take(MOST_REPORTED_VALUES);
        hinted.extend(reported.cloned());
        Self {
            hinted,
            given: HashMap::new(),
            hostile: HOSTILE.iter().map(|(_, value)| value.clone()).collect(),
            hostility: if is_hinted {
                HINTED_HOSTILITY
            } else {
                HOSTILITY
            },
        }
    }

    /// The next hostile value for a field. Those that the report gives or hints at come first, and
    /// then take turns with the rest.
    pub fn hostile(&mut self, field: &Move) -> String {
        let given = self.given.entry(field.kin).or_default();
        let turn = std::mem::replace(given, *given + 1);
        let (values, at) = match turn.checked_sub(self.hinted.len()) {
            None => (&self.hinted, turn),
            Some(later) if self.hinted.is_empty() => (&self.hostile, later),
            Some(later) if later % 2 == 0 => (&self.hostile, later / 2),
            Some(later) => (&self.hinted, later / 2),
        };
        values[at % values.len()].clone()
    }

    /// How many hostile values a field has had.
    pub fn given(&self, field: &Move) -> usize {
        self.given.get(&field.kin).copied().unwrap_or(0)
    }
}

/// A value that the field is likely to take. `earlier` counts its fillings so far.
pub fn valid(field: &Move, earlier: usize) -> String {
    let names = field.names.iter().chain(&field.near);
    let mut names: Vec<String> = names.flat_map(|name| words(name)).collect();
    let kind = match field.shape {
        Shape::Field(InputKind::Number | InputKind::Decimal) => {
            names.retain(|name| ["port", "pin", "year"].contains(&name.as_str()));
            "number"
        }
        Shape::Field(InputKind::Email) => "email",
        Shape::Field(InputKind::Url) => "url",
        Shape::Field(InputKind::Phone) => "phone",
        Shape::Field(InputKind::Password) => "password",
        Shape::Field(InputKind::DateTime) => "date",
        _ => "",
    };
    names.push(kind.into());
    let mut known = VALID.iter();
    let found = known.find(|(words, _)| names.iter().any(|name| words.contains(&&**name)));
    match found {
        // Meter readings and the like must rise.
        Some((words, value)) if words.contains(&"number") => value
            .parse()
            .map_or(value.clone(), |first: usize| (first + earlier).to_string()),
        Some((_, value)) => value.clone(),
        None => OWN_WORDS[earlier % OWN_WORDS.len()].into(),
    }
}

pub fn is_hostile(text: &str) -> bool {
    HOSTILE.iter().any(|(_, value)| value == text)
}

/// Gives each part of a date or time to the first free wheel that holds something of its kind: a
/// year, a name or a small number. The larger units come first, as they limit the smaller.
pub fn share_out(value: &str, wheels: &[&str]) -> Vec<(usize, String)> {
    let kind = |text: &str| match text.parse::<u32>() {
        Ok(1000..) => 0,
        Err(_) => 1,
        Ok(_) => 2,
    };
    let mut shared: Vec<(usize, String)> = Vec::new();
    for part in value
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty())
    {
        let is_free =
            |&at: &usize| kind(wheels[at]) == kind(part) && shared.iter().all(|it| it.0 != at);
        if let Some(at) = (0..wheels.len()).find(is_free) {
            let length = if kind(part) == 1 {
                wheels[at].chars().count()
            } else {
                part.len()
            };
            shared.push((at, part.chars().take(length).collect()));
        }
    }
    shared.sort_by_key(|(_, part)| kind(part));
    shared
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_shared_out_among_the_wheels() {
        let shared = share_out("5 October, 1999", &["Mar", "12", "2025"]);
        assert_eq!(
            shared,
            [(2, "1999".into()), (0, "Oct".into()), (1, "5".into())]
        );
        assert_eq!(
            share_out("23:59", &["10", "00"]),
            [(0, "23".into()), (1, "59".into())]
        );
    }
}
