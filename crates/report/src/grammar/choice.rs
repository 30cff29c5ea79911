//! A setting and its option, named with no verb of setting: "Theme: Dark", "language Dutch".

use super::entry::is_value;
use super::head::Head;
use super::name::{Name, is_content, kind_of};
use super::token::{Kind, Token};
use crate::{Step, Verb};

const LONGEST_SETTING: usize = 3;

/// `core` is the object of a verb of choosing, or a bare name.
pub(super) fn step(step: &Step, head: &Head, core: &[Token]) -> Option<Step> {
    let (setting, option) = match core {
        [setting @ .., to, option]
            if to.word == "to"
                && option.is_quote()
                && !option.text.starts_with(char::is_lowercase) =>
        {
            (setting, option.text.clone())
        }
        // With two capitals it is one label: "Font Size".
        [setting, option]
            if setting.is("choice-word") && setting.text == setting.word && is_option(option) =>
        {
            (&core[..1], option.text.clone())
        }
        _ if head.verb.length == 0 => {
            let colon = core.iter().position(is_colon)?;
            let is_border = |token: &Token| token.kind == Kind::Comma || token.word == "or";
            (
                &core[..colon],
                Name::of(core[colon + 1..].split(is_border).next()?).text?,
            )
        }
        _ => return None,
    };
    let mut step = Step {
        action: Verb::Set,
        value: Some(option),
        ..step.clone()
    };
    Name::of(setting).put_in(&mut step);
    (is_setting(setting) && step.target.is_some()).then_some(step)
}

/// Whether a sentence is a setting, a colon and options, and so is one clause.
pub(super) fn is_pair(sentence: &[Token]) -> bool {
    let Some(colon) = sentence.iter().position(is_colon) else {
        return false;
    };
    let (setting, options) = (&sentence[..colon], &sentence[colon + 1..]);
    let is_listed = |token: &Token| {
        token.text == ","
            || token.word == "or"
            || token.is_quote()
            || token.kind == Kind::Word
                && token
                    .text
                    .contains(|letter: char| letter.is_uppercase() || letter.is_numeric())
    };
    setting.last().is_some_and(|last| last.is("choice-word"))
        && is_setting(setting)
        && Head::active(setting).is_none()
        && !options.is_empty()
        && options.iter().all(is_listed)
        && Head::active(options).is_none_or(|head| head.object.is_empty())
}

/// The option in "with EUR currency" or "with format: PDF".
pub(super) fn option_in(words: &[Token]) -> Option<&Token> {
    let at = words.iter().position(|token| token.is("choice-word"))?;
    let after = words[at + 1..].iter().find(|token| !is_colon(token));
    after
        .into_iter()
        .chain(words[..at].last())
        .find(|token| is_option(token))
}

fn is_setting(words: &[Token]) -> bool {
    words.len() <= LONGEST_SETTING
        && words
            .iter()
            .all(|token| is_content(token) && !token.is("place"))
}

/// Not the second word of a name such as "Theme Settings".
fn is_option(token: &Token) -> bool {
    let is_name = token.kind == Kind::Word && token.text.starts_with(char::is_uppercase);
    (is_name || is_value(token)) && kind_of(token).is_none() && !token.is("destination")
}

fn is_colon(token: &Token) -> bool {
    token.kind == Kind::Comma && token.text == ":"
}
