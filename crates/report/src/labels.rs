//! What the app's own strings say about a report's words.

use std::cell::OnceCell;
use std::collections::HashMap;

use reenact_apk::Strings;
use reenact_language::is_unspaced;

use crate::lists::is;
use crate::{Step, Verb};

/// Longer strings are messages, not labels.
const LONGEST_LABEL_BYTES: usize = 80;
const LONGEST_LABEL_WORDS: usize = 12;

pub(crate) struct Labels<'a> {
    strings: Option<&'a Strings>,
    /// From a label in lower case to the English one. Most reports need only the first.
    in_english: HashMap<String, &'a str>,
    in_other_languages: OnceCell<HashMap<String, &'a str>>,
    /// In lower case.
    app_names: Vec<String>,
}

impl<'a> Labels<'a> {
    /// The report's own text may tell the app's name, as in "Pantry version: 2.1".
    pub fn new(strings: Option<&'a Strings>, text: &str) -> Self {
        let mention = pattern!(
            r"(?m)^([A-Z][\w:.-]*(?: [A-Z][\w-]*){0,2}) [Vv]ersion\b|Unfortunately,? ([^,.]{2,30}) has stopped|(?:^|[.,] )([A-Z][\w-]+) (?:crashes|has stopped)"
        );
        let mentioned = mention
            .captures_iter(text)
            .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()));
        let known = strings.and_then(|strings| strings.app_name.as_deref());
        let mentioned = mentioned.filter(|_| known.is_none());
        let names = known.into_iter().chain(mentioned).map(str::to_lowercase);
        let without_article = |name: String| {
            [
                name.trim_start_matches("a ")
                    .trim_start_matches("the ")
                    .to_string(),
                name,
            ]
        };
        Self {
            strings,
            in_english: index(strings, 0..1),
            in_other_languages: OnceCell::new(),
            app_names: names
                .flat_map(without_article)
                .filter(|name: &String| {
                    !name.is_empty() && !is("destination", name) && name != "it"
                })
                .collect(),
        }
    }

    /// Whether the text is a label on an English phone.
    pub fn has(&self, text: &str) -> bool {
        self.in_english.contains_key(&key(text))
    }

    /// The English label for a label in any language.
    pub fn english(&self, text: &str) -> Option<&'a str> {
        let key = key(text);
        self.in_english
            .get(&key)
            .or_else(|| self.translations().get(&key))
            .copied()
    }

    /// The English for the labels that a foreign text holds, in order, the longest at each place.
    pub fn found_in(&self, text: &str) -> Vec<String> {
        let word = pattern!(
            r"[\u{3040}-\u{30ff}\u{3400}-\u{9fff}]|[^\s\u{3040}-\u{30ff}\u{3400}-\u{9fff},.;:!?()]+"
        );
        let words: Vec<_> = word.find_iter(text).collect();
        let (mut found, mut at) = (Vec::new(), 0);
        while at < words.len() {
            let label = (1..=LONGEST_LABEL_WORDS.min(words.len() - at))
                .rev()
                .find_map(|length| {
                    let text = &text[words[at].start()..words[at + length - 1].end()];
                    let shortest = if text.starts_with(is_unspaced) { 2 } else { 3 };
                    let is_word =
                        text.chars().count() >= shortest && !is("foreign", text) && text != "app"
                            || text == "ok";
                    Some((length, self.english(text).filter(|_| is_word)?))
                });
            found.extend(label.map(|(_, english)| english.to_string()));
            at += label.map_or(1, |(length, _)| length);
        }
        found
    }

    /// Marks a target that is a label, and puts a foreign one into English if it is quoted or
    /// stands alone.
    pub fn recognise(&self, step: &mut Step) {
        let Some(target) = step.target.as_ref().filter(|_| !step.any) else {
            return;
        };
        if self.has(target) {
            step.literal = step.action != Verb::Goal || step.literal;
        } else if (step.literal || !target.is_ascii() || *target == step.text)
            && let Some(english) = self.english(target)
        {
            step.alternatives
                .extend(step.target.replace(english.into()));
            step.literal = true;
        }
    }

    /// A lower-case object that starts with the app's name, with "app" in its place.
    pub fn with_name_as_app(&self, object: &str) -> String {
        let squeezed = |text: &str| text.replace(|letter: char| !letter.is_alphanumeric(), "");
        let ends = object
            .match_indices(' ')
            .map(|(at, _)| at)
            .chain([object.len()]);
        let is_name = |&end: &usize| {
            self.app_names
                .iter()
                .any(|name| squeezed(name) == squeezed(&object[..end]))
        };
        match ends.take(5).filter(is_name).last() {
            Some(end) => format!("app{}", object[end..].trim_start_matches(" app")),
            None => object.into(),
        }
    }

    fn translations(&self) -> &HashMap<String, &'a str> {
        self.in_other_languages
            .get_or_init(|| index(self.strings, 1..usize::MAX))
    }
}

/// `translations` says which of each string's translations to take; the first is the English.
fn index(strings: Option<&Strings>, translations: std::ops::Range<usize>) -> HashMap<String, &str> {
    let mut index = HashMap::new();
    // Libraries' strings come last, so that the app's own English wins where both have a word.
    let (libraries, own): (Vec<_>, Vec<_>) =
        strings
            .into_iter()
            .flat_map(Strings::iter)
            .partition(|(name, _)| {
                [
                    "abc_",
                    "mtrl_",
                    "material_",
                    "m3c_",
                    "common_google",
                    "exo_",
                ]
                .iter()
                .any(|prefix| name.starts_with(prefix))
            });
    for (_, all) in own.into_iter().chain(libraries) {
        let texts = all.iter().take(translations.end).skip(translations.start);
        for translation in texts.filter(|one| one.text.len() <= LONGEST_LABEL_BYTES) {
            index
                .entry(key(&translation.text))
                .or_insert(&all[0].text[..]);
        }
    }
    index.remove("");
    index
}

fn key(label: &str) -> String {
    label
        .trim()
        .trim_end_matches(['.', '…', ':', '!', '?', ' '])
        .to_lowercase()
}
