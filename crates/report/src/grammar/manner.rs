//! How often, how fast and how long.

use super::token::{Kind, Token, source, word_at};
use crate::Step;

/// What "a few" and "many times" are taken for, and the most that any count is.
const A_FEW: u32 = 3;
const MANY: u32 = 5;
const MOST: u32 = 100;
const NUMBERS: [&str; 11] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

pub(super) fn describe(step: &mut Step, clause: &[Token]) {
    let unquoted = clause.iter().filter(|token| !token.is_quote());
    let text = unquoted
        .map(|token| token.text.to_lowercase())
        .collect::<Vec<_>>()
        .join(" ");
    step.repeat = times(&text).unwrap_or(1);
    step.optional =
        pattern!(r"\boptional|\bwant(?:s|ed)? to|\b(?:if|as|when) (?:necessary|needed|required|asked|prompted)")
            .is_match(&text);
    step.hasty = clause.iter().any(|token| token.is("hasty"));
}

/// The count in a lower-case text such as "three times".
pub(super) fn times(text: &str) -> Option<u32> {
    let count = pattern!(
        r"\b(?:(twice)|(thrice)|(\w+) (?:more )?(?:times|(?:fast |quick |rapid )?(?:clicks|taps))|(\d+)x|x(\d+)|repeatedly|over and over|back and forth)\b"
    );
    let found = count.captures(text)?;
    let word = (3..=5)
        .find_map(|group| found.get(group))
        .map(|word| word.as_str());
    match word {
        _ if found.get(1).is_some() => Some(2),
        _ if found.get(2).is_some() => Some(3),
        Some("few" | "couple" | "of" | "some") => Some(A_FEW),
        Some("several" | "multiple" | "many" | "numerous") | None => Some(MANY),
        Some(word) => number(word),
    }
}

/// The count at the start of "two notes" or "a few notes", and the words after it.
pub(super) fn counted(thing: &[Token]) -> (u32, &[Token]) {
    let lead = thing
        .iter()
        .take_while(|token| ["a", "at", "least"].contains(&&*token.word))
        .count();
    let is_plural = thing
        .iter()
        .skip(lead + 1)
        .any(|token| token.word.ends_with('s'));
    let count = match thing.get(lead) {
        Some(token) if token.is("plenty") => Some(A_FEW),
        Some(token) if token.word == "some" => Some(2),
        _ => number(word_at(thing, lead)),
    };
    match count.filter(|_| is_plural) {
        Some(count) => (count, &thing[lead + 1..]),
        None => (1, thing),
    }
}

/// In seconds, for "wait 2 minutes".
pub(super) fn duration(clause: &[Token]) -> Option<String> {
    let words: Vec<_> = clause
        .iter()
        .filter(|token| token.kind != Kind::Quote)
        .map(|token| token.text.to_lowercase())
        .collect();
    let text = words.join(" ");
    let found =
        pattern!(r"\b(\d+|[a-z]+ ) ?(s|secs?|seconds?|mins?|minutes?|hours?)\b").captures(&text)?;
    let amount = match found[1].trim() {
        "few" | "some" | "several" | "of" => A_FEW,
        other => other.parse().ok().or(number(other)).unwrap_or(1),
    };
    let unit = match &found[2][..1] {
        "s" => 1,
        "m" => 60,
        _ => 3600,
    };
    Some(amount.saturating_mul(unit).to_string())
}

/// "press it for a long time"
pub(super) fn is_long(clause: &str) -> bool {
    pattern!(r"\bfor (?:a )?(?:long|while|(?:few|\d+) seconds)").is_match(clause)
}

/// For "repeat steps 2 to 4 twice": the numbers of the items, and how many more times.
pub(super) fn repetition(clause: &[Token], line: &str) -> (Option<(u32, u32)>, u32) {
    let text = source(line, clause).to_lowercase();
    let range = pattern!(
        r"(?:steps? #?|repeat )(\d+)(?: ?(?:-|–|to|and|through|&|,) ?(?:step )?#?(\d+))?( times)?"
    )
    .captures(&text);
    let range = range
        .filter(|found| found.get(3).is_none())
        .and_then(|found| {
            let first = found[1].parse().ok()?;
            Some((
                first,
                found
                    .get(2)
                    .map_or(Some(first), |last| last.as_str().parse().ok())?,
            ))
        });
    (range, times(&text).unwrap_or(1))
}

fn number(word: &str) -> Option<u32> {
    let spelled = || {
        NUMBERS
            .iter()
            .position(|name| *name == word)
            .map(|at| at as u32)
    };
    word.parse()
        .ok()
        .or_else(spelled)
        .map(|number: u32| number.clamp(1, MOST))
}
