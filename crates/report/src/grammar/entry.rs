//! Steps that give a value: typing, setting, and leaving blank.

use super::head::Head;
use super::name::{Name, is_content, join};
use super::object::{aim, examples, is_joint, place_name, split_place};
use super::token::{Kind, Token, source, tokenize, unquoted, word_at};
use super::verb::Class;
use crate::lists::named_lines;
use crate::{Step, Verb, WidgetKind};

/// One step for each field. `core` is the object without its remarks.
pub(super) fn typing(step: Step, head: &Head, core: &[Token], line: &str) -> Vec<Step> {
    let link = |is_link: &dyn Fn(&Token) -> bool| {
        let at = core
            .iter()
            .position(is_link)
            .filter(|at| at + 1 < core.len())?;
        Some((&core[..at], &core[at + 1..]))
    };
    let (text, fields) = match link(&|token| token.word == "with") {
        Some((fields, text)) if head.verb.class == Class::Fill => (text, fields),
        _ if head.verb.class == Class::Fill => (&[][..], core),
        _ => link(&|token| token.is("field-link")).unwrap_or((core, &[])),
    };
    // In "a title for the shelf" and "the price in a recipe" the first words name the field.
    let is_field_first = head.verb.class == Class::Type
        && names_field(text)
        && !fields
            .iter()
            .any(|token| is_generic(token) || token.is("field-name") || token.is_quote());
    let is_owned = is_field_first && word_at(core, text.len()) == "for";
    let is_placed = is_field_first && ["a", "an"].contains(&word_at(fields, 0));
    let (text, fields, place) = match (is_owned, is_placed) {
        (true, _) => (
            &core[..=text.len() + split_place(fields).0.len()],
            &[][..],
            None,
        ),
        (_, true) => (text, &[][..], place_name(fields)),
        _ => (text, fields, None),
    };
    let step = Step { place, ..step };
    let pieces: Vec<_> = text
        .split(is_joint)
        .filter(|piece| !piece.is_empty())
        .collect();
    let has_one_value = text
        .iter()
        .filter(|token| token.is_quote() || is_value(token))
        .count()
        == 1;
    let pieces = if has_one_value && text.iter().any(|token| token.is("example")) {
        vec![text]
    } else {
        pieces
    };
    let mut steps = Vec::new();
    if fields.is_empty() {
        steps.extend(
            pieces
                .iter()
                .map(|piece| typed(step.clone(), piece, head, false, line)),
        );
    } else {
        let step = typed(step.clone(), text, head, true, line);
        let (fields, place) = split_place(fields);
        let fields = fields
            .split(|token| token.word == "or")
            .next()
            .unwrap_or_default();
        for field in fields.split(is_joint).filter(|field| !field.is_empty()) {
            let mut step = Step {
                place: place_name(place),
                ..step.clone()
            };
            let name = Name::of(field);
            // "a name in the text box" is better known by what is typed.
            if !field
                .iter()
                .filter(|token| is_content(token))
                .all(is_generic)
            {
                name.put_in(&mut step);
            }
            steps.push(step);
        }
    }
    if steps.is_empty() {
        steps.push(step);
    }
    let example = told_value(&head.object).or_else(|| examples(&head.object).into_iter().next());
    for step in &mut steps {
        step.value = step.value.take().or(example.clone());
        (step.action, step.widget) = (Verb::Type, Some(WidgetKind::Field));
    }
    steps
}

/// Whether the words after "enter" are a field's name, not text or a description of text.
fn names_field(text: &[Token]) -> bool {
    let is_text = |token: &Token| token.is_quote() || is_value(token) || token.is("text-word");
    let is_noun = |token: &Token| {
        ["article", "value-remark", "field-name"]
            .iter()
            .any(|list| token.is(list))
    };
    text.len() > 1
        && is_noun(&text[0])
        && !text.iter().any(is_text)
        && named_character(text).is_none()
}

/// The value in a remark such as "(I typed 40, not 4)".
fn told_value(object: &[Token]) -> Option<String> {
    let mut remarks = object.iter().filter(|token| token.kind == Kind::Aside);
    remarks.find_map(|remark| {
        let head = Head::active(&tokenize(&remark.text))?;
        let gives = !head.is_negated && (head.verb.class == Class::Type || head.verb.base == "use");
        let value = head.object.into_iter().next()?;
        (gives && (value.is_quote() || is_value(&value))).then_some(value.text)
    })
}

/// Splits words such as `the name "Tea"` into a field and a value.
fn typed(mut step: Step, text: &[Token], head: &Head, has_field: bool, line: &str) -> Step {
    let first_value = text.iter().position(is_value);
    let quote = text.iter().rposition(Token::is_quote);
    let described = quote.or(first_value).unwrap_or(text.len());
    let is_name = |token: &&Token| {
        !token.is("text-word") && !token.is("example") && !token.is("value-remark")
    };
    let mut name: Vec<_> = text[..described].iter().filter(is_name).cloned().collect();
    // "phone number" is a name as a whole, and "long number" is not.
    if let [.., before, last] = &text[..described]
        && ["number", "data"].contains(&&*last.word)
        && is_content(before)
        && is_name(&before)
        && !before.is("value-quality")
    {
        name.push(last.clone());
    }
    if let Some(quote) = quote {
        step.value = Some(text[quote].text.clone());
    } else if let Some(first) = first_value {
        let length = text[first..]
            .iter()
            .take_while(|token| is_value(token))
            .count();
        step.value = Some(source(line, &text[first..first + length]).into());
    } else if let Some(character) = named_character(text) {
        step.value = Some(character.into());
        name.clear();
    } else if let ([only], [_]) = (text, &name[..])
        && (has_field || head.verb.base == "type")
        && !only.is("indefinite")
        && !only.is("field-name")
    {
        step.value = Some(only.text.clone());
        name.clear();
    }
    Name::of(&name).put_in(&mut step);
    step.any = false;
    step
}

/// "set the unit to miles", "change it from A to B", "set 3 May as the date"
pub(super) fn setting(mut step: Step, head: &Head, core: &[Token], line: &str) -> Step {
    let position = |word: &str| {
        core.iter()
            .position(|token| token.word == word)
            .filter(|at| at + 1 < core.len())
    };
    let (thing, value) = if let Some(to) = position("to").or(position("=")) {
        (
            &core[..position("from").unwrap_or(to).min(to)],
            &core[to + 1..],
        )
    } else if let Some(r#as) = position("as") {
        let (before, after) = (&core[..r#as], &core[r#as + 1..]);
        let is_given = |words: &[Token]| {
            words
                .iter()
                .any(|token| token.is_quote() || is_value(token))
        };
        if is_given(after) || !is_given(before) {
            (before, after)
        } else {
            (after, before)
        }
    } else {
        match core.split_last() {
            Some((last, thing))
                if !thing.is_empty()
                    && last.is_quote()
                    && !thing
                        .iter()
                        .any(|token| token.is("place") || token.is("article")) =>
            {
                (thing, std::slice::from_ref(last))
            }
            _ => (core, &[][..]),
        }
    };
    aim(&mut step, thing);
    let (value, place) = split_place(value);
    step.place = step.place.or(place_name(place));
    let value = value
        .split(|token| token.word == "or")
        .next()
        .unwrap_or_default();
    step.value = match value.iter().find(|token| token.is_quote()) {
        Some(quote) => Some(quote.text.clone()),
        None if value.iter().any(is_blank) => Some(String::new()),
        None if value.is_empty() || Name::of(value).is_any => {
            examples(&head.object).into_iter().next()
        }
        None if value.iter().all(is_value) => Some(source(line, value).into()),
        None => Some(join(
            value
                .iter()
                .filter(|token| is_content(token) && !token.is("example")),
        )),
    };
    step.action = Verb::Set;
    step
}

/// "leave the title empty", "clear the search field"
pub(super) fn blanking(mut step: Step, head: &Head, core: &[Token]) -> Option<Step> {
    let field: Vec<_> = core
        .iter()
        .filter(|token| !is_blank(token) && token.word != "line")
        .cloned()
        .collect();
    aim(&mut step, &field);
    let clears_field =
        step.widget == Some(WidgetKind::Field) || step.target.as_deref() == Some("text");
    let is_blanking =
        field.len() < core.len() || clears_field && !["leave", "keep"].contains(&head.verb.base);
    (step.action, step.widget, step.value) =
        (Verb::Type, Some(WidgetKind::Field), Some(String::new()));
    is_blanking.then_some(step)
}

/// A number, address, sum or sign: no English word.
pub(super) fn is_value(token: &Token) -> bool {
    let is_ordinal = pattern!(r"^\d+(?:st|nd|rd|th)$").is_match(&token.word);
    let has_code = token
        .text
        .contains(|letter: char| letter.is_ascii_digit() || letter == '@')
        || token.text.contains("://");
    let is_sign = !token.text.contains(char::is_alphabetic) && token.word != "&";
    token.kind == Kind::Word && !is_ordinal && (has_code || is_sign)
}

fn is_blank(token: &Token) -> bool {
    ["empty", "blank", "unfilled", "nothing"].contains(&&*token.word)
}

fn is_generic(token: &Token) -> bool {
    token.is("field-word") || token.is("text-word") || token.word == "box"
}

/// "a comma", "an emoji"
fn named_character(text: &[Token]) -> Option<&'static str> {
    let words = unquoted(text);
    let words = words.trim_start_matches("a ").trim_start_matches("an ");
    let mut characters = named_lines(include_str!("../../data/characters.txt"));
    let is_named = |name: &str| {
        words
            .strip_prefix(name)
            .is_some_and(|rest| ["", "s", " sign", " character", " symbol"].contains(&rest))
    };
    characters
        .find(|(name, _)| is_named(name))
        .map(|(_, character)| character)
}

/// For "save it with the price left blank": the blanking, and the words before "with".
pub(super) fn blank_condition<'a>(
    step: &Step,
    head: &Head,
    core: &'a [Token],
) -> Option<(Step, &'a [Token])> {
    let with = core.iter().position(|token| token.word == "with")?;
    let condition = &core[with + 1..];
    let field: Vec<_> = condition
        .iter()
        .filter(|token| token.word != "left")
        .cloned()
        .collect();
    let blank = blanking(Step::new(&step.text, Verb::Type), head, &field);
    Some((
        blank.filter(|_| condition.iter().any(is_blank) && head.verb.class != Class::Fill)?,
        &core[..with],
    ))
}
