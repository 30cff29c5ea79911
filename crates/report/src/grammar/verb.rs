use std::collections::HashMap;
use std::sync::LazyLock;

use reenact_language::is_misspelling;

use super::token::Token;
use crate::lists::named_lines;

const VERBS: &str = include_str!("../../data/verbs.txt");
const LONGEST_VERB: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Press,
    Choose,
    Open,
    SwitchOn,
    SwitchOff,
    LongPress,
    DoubleTap,
    Type,
    Fill,
    Set,
    Blank,
    Scroll,
    Swipe,
    Return,
    Wait,
    Repeat,
    Observe,
    Goal,
}

const CLASSES: [(&str, Class); 18] = [
    ("press", Class::Press),
    ("choose", Class::Choose),
    ("open", Class::Open),
    ("switch-on", Class::SwitchOn),
    ("switch-off", Class::SwitchOff),
    ("long-press", Class::LongPress),
    ("double-tap", Class::DoubleTap),
    ("type", Class::Type),
    ("fill", Class::Fill),
    ("set", Class::Set),
    ("blank", Class::Blank),
    ("scroll", Class::Scroll),
    ("swipe", Class::Swipe),
    ("return", Class::Return),
    ("wait", Class::Wait),
    ("repeat", Class::Repeat),
    ("observe", Class::Observe),
    ("goal", Class::Goal),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Base,
    /// "taps"
    Third,
    Gerund,
    Past,
}

/// A verb as it was found in a text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Usage {
    pub base: &'static str,
    pub class: Class,
    pub form: Form,
    /// In tokens.
    pub length: usize,
}

/// By base form, and by each form of a single word.
struct Verbs {
    classes: HashMap<&'static str, Class>,
    forms: HashMap<String, (&'static str, Form)>,
}

static KNOWN: LazyLock<Verbs> = LazyLock::new(|| {
    let (mut classes, mut forms) = (HashMap::new(), HashMap::new());
    for (name, entries) in named_lines(VERBS) {
        let class = CLASSES.iter().find(|(known, _)| *known == name);
        for entry in entries.split(", ") {
            if let Some((_, class)) = class {
                classes.insert(entry, *class);
                let inflected = entry
                    .split(' ')
                    .filter(|word| word.len() > 3 || entry.starts_with(word) || *word == "tap");
                for word in inflected {
                    forms.extend(inflections(word).map(|(text, form)| (text, (word, form))));
                }
            } else if let Some((past, base)) = entry.split_once(' ') {
                forms.insert(past.into(), (base, Form::Past));
            }
        }
    }
    forms.retain(|text, _| !classes.contains_key(&text[..]));
    Verbs { classes, forms }
});

impl Class {
    /// These are seldom nouns, so they start a clause even where no comma tells so.
    pub fn is_gesture(self) -> bool {
        matches!(self, Self::Press | Self::LongPress | Self::DoubleTap)
    }
}

/// The longest verb that the tokens start with.
pub(super) fn verb_at(tokens: &[Token]) -> Option<Usage> {
    let words: Vec<_> = tokens
        .iter()
        .take(LONGEST_VERB)
        .map(|token| &token.word[..])
        .collect();
    // "click/tap"
    let either = || {
        let (first, second) = words.first()?.split_once('/')?;
        lookup(&[second]).and(lookup(&[first]))
    };
    lookup(&words).or_else(either)
}

/// As [`verb_at`], for a first word with a slip in it.
pub(super) fn misspelt_verb_at(tokens: &[Token]) -> Option<Usage> {
    let (first, rest) = tokens.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let verbs = named_lines(VERBS).flat_map(|(_, entries)| entries.split(", "));
    // With a letter more at its end a verb is another word: "editor", "player", "starts".
    let mut meant =
        verbs.filter(|verb| !first.word.starts_with(verb) && is_misspelling(&first.word, verb));
    // "tab on the left" is a noun.
    let is_position = rest.last().is_some_and(|last| last.is("position"));
    let takes_thing = rest[0].is("article") || rest[0].is_quote() || rest[0].word == "on";
    let meant = sound_alike(&first.word)
        .filter(|_| takes_thing && !is_position)
        .or_else(|| meant.next())?;
    let rest = rest
        .iter()
        .take(LONGEST_VERB - 1)
        .map(|token| &token.word[..]);
    lookup(&std::iter::once(meant).chain(rest).collect::<Vec<_>>())
}

/// The verb for a slip that is too short, or too good a word, for a check of spelling to find.
fn sound_alike(word: &str) -> Option<&'static str> {
    named_lines(include_str!("../../data/slips.txt"))
        .find(|(_, slips)| slips.split(' ').any(|slip| slip == word))
        .map(|(verb, _)| verb)
}

fn lookup(words: &[&str]) -> Option<Usage> {
    let base = |word: &&str| KNOWN.forms.get(*word).copied();
    (1..=words.len()).rev().find_map(|length| {
        let words = &words[..length];
        // Only the first word is inflected, except in "long pressed" and "tapping and holding".
        let is_compound = ["long", "double"].contains(&words[0]) || words.contains(&"and");
        let parts = words.iter().enumerate().map(|(index, word)| {
            base(word)
                .filter(|_| index == 0 || is_compound)
                .unwrap_or((word, Form::Base))
        });
        let (bases, forms): (Vec<_>, Vec<_>) = parts.unzip();
        let (base, class) = KNOWN.classes.get_key_value(&bases.join(" ")[..])?;
        Some(Usage {
            base,
            class: *class,
            form: forms
                .into_iter()
                .find(|form| *form != Form::Base)
                .unwrap_or(Form::Base),
            length,
        })
    })
}

/// More forms than English has: a wrong one is never met, or is a misspelling worth knowing.
fn inflections(verb: &str) -> impl Iterator<Item = (String, Form)> {
    let doubled = format!("{verb}{}", &verb[verb.len() - 1..]);
    let stem = verb.strip_suffix('e').unwrap_or(verb);
    let before_e = verb
        .strip_suffix('y')
        .map_or(stem.into(), |start| format!("{start}i"));
    [
        (format!("{verb}s"), Form::Third),
        (format!("{before_e}es"), Form::Third),
        (format!("{verb}ing"), Form::Gerund),
        (format!("{stem}ing"), Form::Gerund),
        (format!("{doubled}ing"), Form::Gerund),
        (format!("{stem}ed"), Form::Past),
        (format!("{before_e}ed"), Form::Past),
        (format!("{doubled}ed"), Form::Past),
    ]
    .into_iter()
}
