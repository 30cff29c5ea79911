//! What to type.

use fastrand::Rng;
use reenact_device::InputKind;
use reenact_language::{data_lines, words};

use crate::moves::{Move, Shape};
use crate::reading::{Cue, OWN_WORDS, Reading};
use crate::weights::follow::{HINTED_HOSTILITY, HINTED_VALUE, HOSTILITY};

const MOST_REPORTED_VALUES: usize = 6;
const LONG_TEXT: usize = 300;

pub struct Values {
    /// The report's own values and those that it hints at.
    hinted: Vec<String>,
    hostile: Vec<String>,
    /// The chance that a form gets a hostile value.
    pub hostility: f32,
}

/// The lines `word word = value` of a data file.
fn entries(file: &'static str) -> impl Iterator<Item = (Vec<&'static str>, String)> {
    data_lines(file).filter_map(|line| {
        let (words, value) = line.split_once(" =")?;
        let value = value.trim().replace("{space}", " ");
        let value = value.replace("{long}", &"w".repeat(LONG_TEXT));
        Some((words.split_whitespace().collect(), value))
    })
}

impl Values {
    pub fn new(reading: &Reading) -> Self {
        let hinted = hostile().filter(|(words, _)| words.iter().any(|word| reading.says(word)));
        let mut hinted: Vec<String> = hinted.map(|(_, value)| value).collect();
        let is_hinted = !hinted.is_empty() || reading.cues.has(Cue::Typing);
        let reported = reading.report.values.iter().take(MOST_REPORTED_VALUES);
        hinted.extend(reported.cloned());
        Self {
            hinted,
            hostile: hostile().map(|(_, value)| value).collect(),
            hostility: if is_hinted {
                HINTED_HOSTILITY
            } else {
                HOSTILITY
            },
        }
    }

    pub fn hostile(&self, rng: &mut Rng) -> String {
        let is_hinted = !self.hinted.is_empty() && rng.f32() < HINTED_VALUE;
        let values = if is_hinted {
            &self.hinted
        } else {
            &self.hostile
        };
        rng.choice(values).cloned().unwrap_or_default()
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
    let mut known = entries(include_str!("../data/field-values.txt"));
    let found = known.find(|(words, _)| names.iter().any(|name| words.contains(&&**name)));
    found.map_or_else(
        || OWN_WORDS[earlier % OWN_WORDS.len()].into(),
        |(_, value)| value,
    )
}

fn hostile() -> impl Iterator<Item = (Vec<&'static str>, String)> {
    entries(include_str!("../data/hostile-values.txt"))
}

pub fn is_hostile(text: &str) -> bool {
    hostile().any(|(_, value)| value == text)
}
