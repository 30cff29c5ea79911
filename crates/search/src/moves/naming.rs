//! The words by which a person would call a widget or a screen.

use std::sync::{Arc, LazyLock};

use reenact_device::{Screen, Surface, Widget};

use reenact_language::words;
use regex::RegexSet;

use super::{Kind, Move, Place, Role, Roles, Shape, hash, without_digits};

const LONGEST_NAME: usize = 80;
const MOST_INNER_TEXTS: usize = 3;
/// How many widgets before or after a field its caption may stand.
const CAPTION_REACH: usize = 4;
const LISTS: [&str; 3] = ["ListView", "GridView", "RecyclerView"];

pub fn is_touchable(widget: &Widget) -> bool {
    widget.clickable || widget.long_clickable || widget.input.is_some()
}

pub fn is_list(widget: &Widget) -> bool {
    LISTS.iter().any(|list| widget.class.ends_with(list))
}

/// The widgets inside one that take no touch of their own.
pub fn parts(screen: &Screen, index: usize) -> impl Iterator<Item = usize> + '_ {
    screen.descendants(index).filter(move |&inner| {
        let mut way = std::iter::once(inner).chain(screen.ancestors(inner));
        way.find(|&above| above == index || is_touchable(&screen.widgets[above])) == Some(index)
    })
}

/// The first text that is no part of a control.
pub fn title(screen: &Screen) -> String {
    let all = &screen.widgets;
    let small = |up: usize| all[up].bounds.height() < screen.display.height() / 3;
    let in_control = |index| (screen.ancestors(index)).any(|up| all[up].clickable && small(up));
    let is_title = |&index: &usize| {
        !all[index].text.trim().is_empty() && !is_touchable(&all[index]) && !in_control(index)
    };
    let named = |&index: &usize| all[index].id_name().to_lowercase().ends_with("title");
    let in_bar = |&index: &usize| {
        let mut above = screen.ancestors(index).take(2);
        above.any(|up| all[up].id.ends_with("bar"))
    };
    let titles = || (0..all.len()).filter(is_title);
    let found = (titles().find(in_bar))
        .or_else(|| titles().take(3).find(named))
        .or_else(|| titles().next());
    found
        .map(|index| clip(&all[index].text))
        .unwrap_or_default()
}

/// `org.example.EditNoteActivity$2` gives `EditNote`.
pub fn class_words(class: &str) -> String {
    let name = class.rsplit('.').next().unwrap_or_default();
    let outer = name.split('$').next().unwrap_or_default();
    outer.replace("Activity", "").replace("Fragment", "")
}

fn clip(text: &str) -> String {
    let is_mark = |character: &char| ('\u{200b}'..='\u{200f}').contains(character);
    let seen = text.trim().chars().filter(|character| !is_mark(character));
    seen.take(LONGEST_NAME).collect()
}

/// The move of one kind on one widget.
pub fn describe(screen: &Screen, place: &Arc<Place>, index: usize, kind: Kind) -> Move {
    let widget = &screen.widgets[index];
    let inner: Vec<&Widget> = parts(screen, index).map(|at| &screen.widgets[at]).collect();
    let whole = || std::iter::once(widget).chain(inner.iter().copied());
    let shape = shape(screen, index, whole().any(is_switch));

    let own_text = widget.input.is_none().then_some(&widget.text);
    let own = own_text
        .into_iter()
        .chain([&widget.description, &widget.hint]);
    let mut names = tidy(own);
    let inner_texts = inner.iter().map(|part| &part.text);
    let mut near = tidy(inner_texts.chain(inner.iter().map(|part| &part.description)));
    near.truncate(MOST_INNER_TEXTS);
    if names.is_empty() && !near.is_empty() {
        names.push(near.remove(0));
    }
    // A bare switch in the app bar runs the whole screen.
    let is_in_bar = || {
        screen
            .ancestors(index)
            .any(|up| screen.widgets[up].id.ends_with("bar"))
    };
    if names.is_empty() && shape == Shape::Toggle && is_in_bar() {
        names.push(if widget.checked { "stop" } else { "start" }.into());
    }
    let label = names.first().cloned().unwrap_or_default();
    let is_chooser = widget.class.ends_with("Spinner") || widget.class.ends_with("Switch");
    if label.is_empty() || is_chooser || widget.input.is_some() {
        near.extend(caption(screen, index));
    }
    let fields = || screen.widgets.iter().filter(|it| it.input.is_some());
    if widget.input.is_some() && place.surface == Surface::Dialog && fields().count() == 1 {
        near.push(place.title.clone());
    }

    let mut identifiers = vec![identifier(widget), widget.clues.clone()];
    if label.is_empty() {
        identifiers.extend(
            inner
                .iter()
                .flat_map(|it| [identifier(it), it.clues.clone()]),
        );
    }
    let identifiers = tidy(identifiers.iter().take(6));
    let mut roles = dialog_role(widget, place.surface);
    if !matches!(shape, Shape::Field(_) | Shape::Toggle | Shape::Inert) {
        let labelled = names.iter().map(|name| Roles::of_label(name));
        // "I forgot my password" does not log in, though its id may be `login_forgot_password`.
        let counts = |name: &&String| label.is_empty() || words(name).len() <= 2;
        let identified = identifiers
            .iter()
            .filter(counts)
            .map(|name| Roles::of_identifier(name));
        roles = labelled.chain(identified).fold(roles, Roles::and);
    }
    if roles.has(Role::Create) && sends_form(screen, index) {
        roles = roles.with(Role::Confirm);
    }
    names.extend(identifiers);
    names.extend(kind_of_value(&label).map(String::from));

    let set = match kind {
        Kind::LongPress => widget.long_clickable,
        _ => whole().any(|part| part.checked) || widget.input.is_some() && !widget.text.is_empty(),
    };
    // Each page of a wizard has its own "Next", and each list its own "+".
    let is_of_page =
        roles.has(Role::Confirm) || roles.has(Role::Create) && label.len() <= "Add".len();
    let page = is_of_page.then(|| without_digits(&place.title));
    let is_twin = |other: &&Widget| {
        other.input.is_some() && other.id == widget.id && other.hint == widget.hint
    };
    let ordinal = (widget.input).map(|_| {
        (
            &widget.hint,
            screen.widgets[..index].iter().filter(is_twin).count(),
        )
    });
    let family = hash((&kind, place.key(), &widget.id, &widget.class, page, ordinal));
    let is_content = place.surface == Surface::Activity && is_content(screen, index, &inner);
    let is_content = is_content || matches!(shape, Shape::Inert);
    Move {
        key: hash((
            family,
            &label,
            near.first().filter(|_| label.is_empty()),
            set,
        )),
        kin: hash((family, (!is_content).then(|| without_digits(&label)))),
        kind,
        widget: Some(index),
        shape,
        names,
        near,
        roles,
        set,
        place: place.clone(),
    }
}

/// A button under the fields of a form that has no other way to be sent.
fn sends_form(screen: &Screen, index: usize) -> bool {
    let (above, below) = screen.widgets.split_at(index);
    let is_field = |it: &&Widget| it.input.is_some();
    let confirms = |it: &Widget| {
        let mut labels = [&it.text, &it.description].into_iter();
        it.clickable && labels.any(|label| Roles::of_label(label).has(Role::Confirm))
    };
    below[0].class.ends_with(".Button")
        && above.iter().filter(is_field).count() > 1
        && !below.iter().any(|it| is_field(&it))
        && !screen.widgets.iter().any(confirms)
}

/// A button that shows a date or a time is called so.
fn kind_of_value(label: &str) -> Option<&'static str> {
    static KINDS: LazyLock<RegexSet> = LazyLock::new(|| {
        let date = r"^(?:[0-9]+[./-][0-9]+[./-][0-9]+|[A-Za-z0-9,. ]{5,} 20[0-9][0-9])$";
        RegexSet::new([date, r"^[0-9]{1,2}:[0-9]{2}.?[AP]M$"]).expect("the patterns are valid")
    });
    let kind = KINDS.matches(label).into_iter().next()?;
    Some(["date", "time"][kind])
}

/// A drawer's entries are checked texts too, and switch nothing.
fn is_switch(part: &Widget) -> bool {
    part.checkable && !part.class.ends_with("CheckedTextView")
}

fn tidy<'a>(texts: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut texts: Vec<_> = texts.map(|text| clip(text)).collect();
    texts.retain(|text| !text.is_empty());
    texts.dedup();
    texts
}

/// The framework's own ids, such as `text1`, say nothing of the app.
fn identifier(widget: &Widget) -> String {
    match widget.id.starts_with("android:") && !widget.id.contains("search") {
        true => String::new(),
        false => widget.id_name().replace("picker", "_picker"),
    }
}

fn dialog_role(widget: &Widget, surface: Surface) -> Roles {
    let roles = Roles::default();
    match widget.id.as_str() {
        "android:id/button1" => roles.with(Role::Confirm),
        "android:id/button2" => roles.with(Role::Cancel),
        "android:id/up" | "android:id/home" => roles.with(Role::Up),
        _ if surface == Surface::Dialog
            && widget.clickable
            && Roles::of_label(&widget.text).has(Role::Create) =>
        {
            roles.with(Role::Confirm)
        }
        _ => roles,
    }
}

fn shape(screen: &Screen, index: usize, checkable: bool) -> Shape {
    let widget = &screen.widgets[index];
    let mut above = screen.ancestors(index).map(|up| &screen.widgets[up]);
    let holder = above.find(|up| is_list(up) || up.scrollable || is_touchable(up));
    let is_wide = |holder: &Widget| widget.bounds.width() * 4 >= holder.bounds.width();
    let is_choice = widget.class.ends_with("CheckedTextView") || widget.class.contains("Radio");
    let is_choice = is_choice && is_touchable(widget);
    match widget.input {
        Some(kind) => Shape::Field(kind),
        None if is_choice => Shape::Choice,
        None if checkable => Shape::Toggle,
        None if !is_touchable(widget) => Shape::Inert,
        None if holder.is_some_and(|it| (is_list(it) || it.scrollable) && is_wide(it))
            && !widget.class.ends_with("Button") =>
        {
            Shape::Row
        }
        None => Shape::Button,
    }
}

/// A list's rows hold the user's data, unless they are preferences or a drawer's entries.
fn is_content(screen: &Screen, index: usize, inner: &[&Widget]) -> bool {
    let is_entry = |part: &&Widget| part.id == "android:id/title" || part.id.contains("menu_item");
    let mut above = screen.ancestors(index).map(|up| &screen.widgets[up]);
    let list = above.find(|up| is_list(up));
    let is_navigation = |list: &Widget| list.id.contains("drawer") || list.id.contains("nav");
    list.is_some_and(|list| !is_navigation(list)) && !inner.iter().any(is_entry)
}

/// The text that stands for a widget with none: its frame's hint, or what is beside or above it.
fn caption(screen: &Screen, index: usize) -> Option<String> {
    let all = &screen.widgets;
    let mut frames = screen.ancestors(index).take(2).map(|up| &all[up].hint);
    if let Some(hint) = frames.find(|hint| !hint.is_empty()) {
        return Some(clip(hint));
    }
    // An icon and the word under it.
    let parent = all[index].parent.filter(|_| all[index].input.is_none());
    let family: Vec<usize> = parent
        .iter()
        .flat_map(|&up| screen.descendants(up))
        .take(3)
        .collect();
    if let [icon, word] = family[..]
        && icon == index
        && !all[word].text.is_empty()
        && !is_touchable(&all[word])
    {
        return Some(clip(&all[word].text));
    }
    let own = all[index].bounds;
    let around = index.saturating_sub(CAPTION_REACH)..all.len().min(index + CAPTION_REACH + 1);
    let texts = all[around].iter().filter(|other| {
        !other.text.trim().is_empty() && !is_touchable(other) && other.bounds.top < own.bottom
    });
    let nearest = texts.min_by_key(|other| {
        let above = (own.top - other.bounds.bottom).max(0);
        (
            above,
            other.bounds.left > own.left,
            other.bounds.left.abs_diff(own.left),
        )
    });
    nearest.map(|other| clip(&other.text))
}
