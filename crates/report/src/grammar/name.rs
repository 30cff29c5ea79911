//! A noun phrase to a widget's name and kind.

use super::token::{Kind, Token};
use crate::{Step, WidgetKind};

const KINDS: [(&str, WidgetKind); 7] = [
    ("button-word", WidgetKind::Button),
    ("field-word", WidgetKind::Field),
    ("toggle-word", WidgetKind::Toggle),
    ("tab-word", WidgetKind::Tab),
    ("menu-word", WidgetKind::MenuItem),
    ("row-word", WidgetKind::Row),
    ("screen-word", WidgetKind::Screen),
];
const LONGEST_NAME: usize = 8;

/// A widget as the reporter names it.
#[derive(Debug, Default)]
pub(super) struct Name {
    pub text: Option<String>,
    pub widget: Option<WidgetKind>,
    pub is_quoted: bool,
    pub is_any: bool,
}

impl Name {
    pub fn of(tokens: &[Token]) -> Self {
        let quote = tokens.iter().position(Token::is_quote);
        let mut words: Vec<_> = tokens.iter().filter(|token| is_content(token)).collect();
        let is_any = quote.is_none()
            && tokens
                .iter()
                .take(2)
                .any(|token| !is_content(token) && (token.is("indefinite") || token.is("plenty")));
        let widget = take_kind(&mut words);
        let text = match quote {
            Some(quote) => tokens[quote].text.clone(),
            // In "the round +" the rest only tells how it looks.
            None if let [.., sign] = words[..]
                && sign.is("sign")
                && tokens[0].is("article") =>
            {
                sign.text.clone()
            }
            None => join(words.iter().copied().take(LONGEST_NAME)),
        };
        Self {
            is_any: is_any || matches!(&words[..], [only] if only.is("row-word")),
            text: Some(text).filter(|text| !text.is_empty()),
            widget,
            is_quoted: quote.is_some(),
        }
    }

    pub fn put_in(self, step: &mut Step) {
        (step.target, step.widget) = (self.text, self.widget);
        (step.literal, step.any) = (self.is_quoted, self.is_any);
    }
}

pub(super) fn is_content(token: &Token) -> bool {
    // With a capital these are part of a name: "account A", "My recipes".
    let is_in_name = ["A", "My", "Your"].contains(&&*token.text);
    let is_filler = ["article", "indefinite", "padding", "plenty"]
        .iter()
        .any(|list| token.is(list));
    token.is_quote() || token.kind == Kind::Word && (is_in_name || !is_filler)
}

pub(super) fn join<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> String {
    let texts: Vec<_> = tokens.into_iter().map(|token| &token.text[..]).collect();
    texts.join(" ")
}

pub(super) fn kind_of(token: &Token) -> Option<WidgetKind> {
    KINDS
        .iter()
        .find(|(list, _)| token.is(list))
        .map(|(_, kind)| *kind)
}

/// Takes off the words for the widget's kind, unless they are all that names it.
fn take_kind(words: &mut Vec<&Token>) -> Option<WidgetKind> {
    // What is left of "one of the two buttons".
    if words.first().is_some_and(|first| first.word == "of") {
        words.drain(..1 + usize::from(words.len() > 2 && words[1].is("quantity")));
    }
    let word = |words: &[&Token], back: usize| {
        words
            .len()
            .checked_sub(back)
            .map_or(String::new(), |at| words[at].word.clone())
    };
    let (last, before) = (word(words, 1), word(words, 2));
    let (kind, length) = match (&before[..], &last[..]) {
        ("text" | "input", "field" | "fields" | "box" | "boxes" | "area" | "input")
        | ("edit", "text") => (Some(WidgetKind::Field), 2),
        ("check", "box" | "boxes") | ("radio", "button") => (Some(WidgetKind::Toggle), 2),
        ("menu" | "navigation", "item" | "entry" | "option") => (Some(WidgetKind::MenuItem), 2),
        ("list", "item" | "entry") => (Some(WidgetKind::Row), 2),
        // "More options" and "Add item" are labels as they stand.
        _ if words.len() == 2
            && words[0].is("label-start")
            && ![
                "button", "btn", "icon", "fab", "option", "tab", "screen", "dialog",
            ]
            .contains(&&*last) =>
        {
            (None, 0)
        }
        _ => (words.last().and_then(|last| kind_of(last)), 1),
    };
    if kind.is_some() {
        if words.len() > length && !words[words.len() - length - 1].is("quantity") {
            words.truncate(words.len() - length);
        }
        // "icon button"
        if words.len() > 1
            && words
                .last()
                .is_some_and(|last| ["icon", "fab"].contains(&&*last.word))
        {
            words.pop();
        }
        return kind;
    }
    let can_lead = |first: &&&Token| {
        [
            "tab", "button", "field", "edittext", "checkbox", "option", "icon",
        ]
        .contains(&&*first.word)
    };
    let kind = kind_of(words.first().filter(|_| words.len() > 1).filter(can_lead)?);
    words.remove(0);
    kind
}
