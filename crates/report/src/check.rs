//! What is wrong, where it is no crash, as something that a screen can show or refute.

use serde::{Deserialize, Serialize};

use crate::grammar::Sentence;
use crate::labels::Labels;
use crate::lists::cue;
use crate::text::Section;
use crate::{Step, Verb};

const MOST_CHECKS: usize = 12;

/// A symptom after the report's last step. It holds when the bug shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "check", rename_all = "snake_case")]
pub enum Check {
    /// The screen loses some state.
    Lost { state: State },
    /// The steps bring up this text.
    Shown { text: String },
    /// A toast or an error dialog says about what this sentence does.
    Announced { sentence: String },
    /// This label or number should show, and does not.
    Missing { text: String },
    /// What was just entered is not listed.
    EntryMissing,
    /// What was entered once is listed twice.
    Duplicated,
    /// What was deleted or renamed is still listed.
    Unchanged,
    /// A dialog, menu or screen holds nothing.
    Empty,
    /// A search finds nothing.
    NoResults,
    /// The last tap does nothing.
    NoEffect,
    /// A field does not take what is typed.
    Refused,
    /// A field brings up no keyboard.
    NoKeyboard,
    /// What this sentence names does not fit its place, or a text breaks off at its quotation.
    CutOff {
        sentence: String,
        at: Option<String>,
    },
    /// The user's own word that a healthy app shows this text, or does not.
    Expected { text: String, visible: bool },
}

impl Check {
    /// Whether it looks for the reporter's own words, which no screen shows by chance.
    pub fn is_quoted(&self) -> bool {
        match self {
            Self::Shown { text } => text.contains(char::is_alphabetic),
            Self::CutOff { at, .. } => at.is_some(),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Dialog,
    /// A menu may be a popup or a dialog.
    Menu,
    Text,
    Selection,
    Scroll,
    /// The screen itself.
    Screen,
}

const STATES: [(&str, State); 5] = [
    ("lost-menu", State::Menu),
    ("lost-dialog", State::Dialog),
    ("lost-text", State::Text),
    ("lost-selection", State::Selection),
    ("lost-scroll", State::Scroll),
];

const PLAIN: [(&str, Check); 8] = [
    ("no-keyboard", Check::NoKeyboard),
    ("no-results", Check::NoResults),
    ("empty", Check::Empty),
    ("refused", Check::Refused),
    ("duplicated", Check::Duplicated),
    ("unchanged", Check::Unchanged),
    ("entry-missing", Check::EntryMissing),
    ("no-effect", Check::NoEffect),
];

/// With one of these, a quotation only names the thing that has the symptom.
const STATES_OTHER: [&str; 6] = [
    "denial",
    "lost",
    "empty",
    "duplicated",
    "no-effect",
    "cut-off",
];

/// The checks that the reporter's words allow.
pub(crate) fn checks(sentences: &[Sentence], steps: &[Step], labels: &Labels) -> Vec<Check> {
    let last_step = steps.last().map_or(0, |step| step.line);
    let mut found = Vec::new();
    for sentence in sentences {
        let (passage, says) = (sentence.passage, |name| cue(name).is_match(&sentence.lower));
        let is_told = steps.iter().any(|step| step.line == passage.line);
        let is_on_the_way = passage.line < last_step
            && (is_told || passage.section == Section::Steps || passage.item.is_some());
        let is_aside = matches!(passage.section, Section::Aside | Section::Preconditions);
        if is_on_the_way || is_aside || says("works") && !says("symptom") {
            continue;
        }
        // "Show the total" as a title asks for something.
        let is_request =
            passage.section == Section::Title && (sentence.is_instruction || says("request"));
        let read = match passage.section == Section::Expected || is_request || says("expectation") {
            true => wishes(sentence, steps, labels),
            false => complaints(sentence, steps),
        };
        for check in read {
            if !found.contains(&check) && found.len() < MOST_CHECKS {
                found.push(check);
            }
        }
    }
    // The error of "see the error" must be about what the title says.
    let title = sentences
        .iter()
        .find(|it| it.passage.section == Section::Title);
    let sees_error = sentences
        .iter()
        .any(|it| cue("sees-error").is_match(&it.lower));
    found.extend(title.filter(|_| sees_error).map(|title| Check::Announced {
        sentence: title.text.into(),
    }));
    let wished = sentences
        .iter()
        .filter(|it| it.passage.section == Section::Expected);
    let wished: Vec<&String> = wished.flat_map(|it| &it.values).collect();
    found.retain(|check| !matches!(check, Check::Shown { text } if wished.contains(&text)));
    // What is there is better evidence than what is not.
    found.sort_by_key(|check| matches!(check, Check::Missing { .. } | Check::NoEffect));
    found
}

fn complaints(sentence: &Sentence, steps: &[Step]) -> Vec<Check> {
    let says = |name| cue(name).is_match(&sentence.lower);
    let mut checks = if says("lost") {
        losses(sentence)
    } else {
        Vec::new()
    };
    let plain = PLAIN.iter().filter(|(name, _)| says(name));
    checks.extend(plain.map(|(_, check)| check.clone()));
    if says("cut-off") {
        let cut = cue("cut-off")
            .find(&sentence.lower)
            .map_or(0, |it| it.end());
        let follows = |value: &&String| sentence.lower[cut..].contains(&value.to_lowercase());
        checks.push(Check::CutOff {
            sentence: sentence.text.into(),
            at: sentence.values.iter().find(follows).cloned(),
        });
    }
    if checks.is_empty() && says("announces") {
        checks.push(Check::Announced {
            sentence: sentence.text.into(),
        });
    }
    let unquoted = |text: String, value: &String| text.replace(&value.to_lowercase(), "");
    let own_words = sentence
        .values
        .iter()
        .fold(sentence.lower.clone(), unquoted);
    if !STATES_OTHER
        .iter()
        .any(|name| cue(name).is_match(&own_words))
    {
        checks.extend(shown(sentence, steps).map(|text| Check::Shown { text }));
        let junk = cue("junk-value").find(sentence.text);
        checks.extend(junk.map(|it| Check::Shown {
            text: it.as_str().into(),
        }));
    }
    checks
}

fn wishes(sentence: &Sentence, steps: &[Step], labels: &Labels) -> Vec<Check> {
    let says = |name| cue(name).is_match(&sentence.lower);
    if says("denial") {
        return if says("lost") {
            losses(sentence)
        } else {
            Vec::new()
        };
    }
    let mut checks = if says("kept") {
        losses(sentence)
    } else {
        Vec::new()
    };
    // People misquote, and a misquotation is missing from a healthy app too.
    let is_exact = |text: &String| labels.has(text) || text.parse::<f64>().is_ok();
    let wanted = shown(sentence, steps).filter(is_exact);
    checks.extend(wanted.map(|text| Check::Missing { text }));
    checks
}

fn losses(sentence: &Sentence) -> Vec<Check> {
    let named = STATES
        .iter()
        .filter(|(name, _)| cue(name).is_match(&sentence.lower));
    let mut states: Vec<State> = named.map(|&(_, state)| state).collect();
    // "The text in the dialog is lost" is not about the dialog.
    if states.len() > 1
        && pattern!(r"\b(?:in|of|from|inside) (?:\S+ ){1,3}(?:dialog|pop|menu)")
            .is_match(&sentence.lower)
    {
        states.retain(|state| !matches!(state, State::Dialog | State::Menu));
    }
    if states.is_empty() && cue("lost-screen").is_match(&sentence.lower) {
        states.push(State::Screen);
    }
    states
        .into_iter()
        .map(|state| Check::Lost { state })
        .collect()
}

/// The quotations and numbers that a sentence says the screen shows.
fn shown<'a>(sentence: &'a Sentence, steps: &'a [Step]) -> impl Iterator<Item = String> + 'a {
    let is_shown = |value: &&String| {
        let is_same = |own: &Option<String>| {
            own.as_ref()
                .is_some_and(|it| it.eq_ignore_ascii_case(value))
        };
        let is_step = |step: &Step| {
            is_same(&step.value) || step.action != Verb::Wait && is_same(&step.target)
        };
        let Some((before, after)) = sentence.lower.split_once(&value.to_lowercase()) else {
            return false;
        };
        let is_mark = |it: char| "\"'`“”‘„«»".contains(it);
        let (before, after) = (
            before.trim_end_matches(is_mark),
            after.trim_start_matches(is_mark),
        );
        (cue("shows").is_match(before) || cue("appears").is_match(after))
            && !cue("names-widget").is_match(after)
            && !steps.iter().any(is_step)
    };
    sentence.values.iter().filter(is_shown).cloned()
}
