//! A report's steps, with those that they imply.

use std::sync::LazyLock;

use reenact_language::{data_lines, stem, terms, words};
use reenact_report::{Direction, Step, Verb, WidgetKind};

use super::vocabulary::telling_words;
use crate::lists::{is, list};
use crate::moves::{Role, Roles};

pub type TaskId = usize;

/// A pasted list is no script, and every step costs time on every screen.
const MOST_STEPS: usize = 60;
const MOST_KEYS: usize = 60;

pub struct Task {
    pub step: Step,
    /// Its index among the report's steps.
    pub origin: Option<usize>,
    pub sort: Sort,
    /// What its target is for.
    pub roles: Roles,
    /// It names a thing of this app, unlike "press Back", "save" or "select any row".
    pub is_named: bool,
    /// Its value, key by key, for a screen with a keypad.
    pub keys: Vec<TaskId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sort {
    Told,
    /// Getting to where a step is said to happen.
    Place,
    /// Picking the value, after a step has opened the setting.
    Choice,
    /// A setting that the report presupposes.
    Setting,
    /// Closing the app, so that it can be opened again.
    Exit,
    /// An expression in the report that no step types. It is for a keypad only.
    Expression,
    /// One key, with the labels that it may bear.
    Key(Vec<String>),
}

impl Task {
    pub(super) fn new(mut step: Step, origin: Option<usize>, sort: Sort) -> Self {
        let target = step.target.as_deref().unwrap_or_default();
        let mut roles = Roles::of_label(target);
        let verb = target.split_once(' ').unwrap_or_default().0;
        if step.action == Verb::Goal && is("entering", verb) {
            roles = roles.with(Role::Create);
        }
        // "Create a note" is about a button, whichever note it makes.
        step.any &= step.action != Verb::Goal && !roles.has(Role::Create);
        let has_role =
            [Role::Confirm, Role::Cancel, Role::Opener, Role::Up].map(|role| roles.has(role));
        let telling = telling_words(target).len();
        let is_generic = has_role.contains(&true) && telling <= 1 || telling == 0 && !step.literal;
        // "Select the menu item" only points back at what was named before.
        let is_of_kind = step.any
            || matches!(
                step.widget,
                Some(WidgetKind::Toggle | WidgetKind::Row | WidgetKind::Field)
            );
        step.optional |=
            step.action == Verb::Tap && is_generic && roles == Roles::default() && !is_of_kind;
        let takes_name = match step.action {
            Verb::Back => step.literal,
            other => !matches!(other, Verb::Launch | Verb::Scroll),
        };
        let mut task = Self {
            is_named: takes_name && !is_generic && !step.any && !target.is_empty(),
            roles,
            step,
            origin,
            sort,
            keys: Vec::new(),
        };
        // Which rows are moved is data.
        task.is_named &= !task.drags();
        task
    }

    /// What a widget's name is compared with.
    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        let step = &self.step;
        let is_key = matches!(self.sort, Sort::Key(_));
        let all = step.target.iter().chain(&step.alternatives);
        all.map(String::as_str).filter(move |_| !is_key)
    }

    pub fn types(&self) -> bool {
        matches!(self.step.action, Verb::Type | Verb::Set)
    }

    /// Whether it may take several actions, and not in haste.
    pub fn is_aim(&self) -> bool {
        self.step.action == Verb::Goal && !self.step.hasty
    }

    /// Whether it moves a row within its list.
    pub fn drags(&self) -> bool {
        let is_sideways = matches!(
            self.step.direction,
            Some(Direction::Left | Direction::Right)
        );
        let said = terms(&self.step.text);
        let says = |class| list(class).any(|word| said.contains(&stem(word)));
        says("dragging") && !says("slid-thing") && !is_sideways
    }

    /// Whether it speaks of a whole form, as "enter all the details" does.
    pub fn fills_form(&self) -> bool {
        let said = words(&self.step.text);
        let is_whole = said.iter().any(|word| is("whole-form", word));
        self.step.action == Verb::Type && self.step.value.is_none() && is_whole
    }

    /// Whether it happens to the whole app, on whatever screen.
    pub fn is_event(&self) -> bool {
        use Verb::*;
        let goes_back = self.step.action == Back || self.roles.has(Role::Up);
        goes_back && !self.is_named
            || matches!(self.step.action, Home | Launch | Stop | Rotate | Wait)
    }
}

/// Adds the tasks of these steps, and gives their order.
pub fn script(tasks: &mut Vec<Task>, steps: &[Step], are_main: bool) -> Vec<TaskId> {
    let mut order: Vec<TaskId> = Vec::new();
    for (index, step) in steps.iter().enumerate().take(MOST_STEPS) {
        let previous = order.last().map(|&id| tasks[id].step.clone());
        if step.action == Verb::Launch && previous.is_none() {
            continue;
        }
        let implied = |action, target: Option<&String>| Step {
            target: target.cloned(),
            optional: true,
            ..Step::new(target.cloned().unwrap_or_default(), action)
        };
        let mut add = |step, origin, sort| order.push(add(tasks, Task::new(step, origin, sort)));
        let has_left = |it: &Step| matches!(it.action, Verb::Home | Verb::Stop | Verb::Back);
        if step.action == Verb::Launch && !previous.as_ref().is_some_and(has_left) {
            add(implied(Verb::Stop, None), None, Sort::Exit);
        }
        let is_there = |before: &Step| {
            let said = terms(&before.text);
            step.place
                .iter()
                .flat_map(|it| terms(it))
                .all(|term| said.contains(&term))
        };
        if step.place.is_some() && !previous.as_ref().is_some_and(is_there) {
            let going = Step {
                widget: Some(WidgetKind::Screen),
                ..implied(Verb::Tap, step.place.as_ref())
            };
            add(going, None, Sort::Place);
        }
        add(
            of_own_entry(step, &steps[..index]),
            are_main.then_some(index),
            Sort::Told,
        );
        if step.action == Verb::Set && step.target.is_some() && step.value.is_some() {
            let picking = Step {
                value: step.value.clone(),
                before_crash: step.before_crash,
                ..implied(Verb::Set, step.value.as_ref())
            };
            add(picking, None, Sort::Choice);
        }
    }
    order
}

/// After "create a list", "open your new list" is about that list, and no button that says "New".
fn of_own_entry(step: &Step, earlier: &[Step]) -> Step {
    let things = |step: &Step| {
        let mut words = telling_words(step.target.as_deref().unwrap_or_default());
        words.retain(|word| !Roles::of_label(word).has(Role::Create) && !is("own-entry", word));
        words
    };
    let makes_it = |before: &Step| {
        Roles::of_label(before.target.as_deref().unwrap_or_default()).has(Role::Create)
            && things(step)
                .iter()
                .all(|thing| terms(&before.text).contains(&stem(thing)))
    };
    let said = words(&step.text);
    let is_pointed_at = said.iter().any(|word| is("own-entry", word))
        || said.windows(2).any(|pair| pair == ["the", "new"]);
    let is_touch = matches!(step.action, Verb::Tap | Verb::LongPress)
        && step.widget != Some(WidgetKind::Button);
    match is_touch && is_pointed_at && !things(step).is_empty() && earlier.iter().any(makes_it) {
        true => Step {
            target: Some(things(step).join(" ")),
            any: true,
            literal: false,
            ..step.clone()
        },
        false => step.clone(),
    }
}

pub(super) fn add(tasks: &mut Vec<Task>, mut task: Task) -> TaskId {
    let written = task.step.value.as_ref().or(task.step.target.as_ref());
    for labels in written.and_then(|text| keys(text)).unwrap_or_default() {
        let step = Step::new(&labels[0], Verb::Tap);
        task.keys.push(tasks.len());
        tasks.push(Task {
            is_named: true,
            ..Task::new(step, None, Sort::Key(labels))
        });
    }
    tasks.push(task);
    tasks.len() - 1
}

/// The keys that spell a text, each with its possible labels. `None` if a keypad cannot.
pub(super) fn keys(text: &str) -> Option<Vec<Vec<String>>> {
    static KNOWN: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
        let lines = data_lines(include_str!("../../data/keys.txt"));
        lines.map(|it| it.split_whitespace().collect()).collect()
    });
    let text = text.to_lowercase();
    let mut rest = text.as_str();
    let mut keys = Vec::new();
    while let Some(first) = rest.chars().next() {
        let listed = KNOWN.iter().find(|labels| rest.starts_with(labels[0]));
        match listed {
            Some(labels) => keys.push(labels.iter().map(|label| label.to_string()).collect()),
            None if first.is_ascii_digit() || first == 'e' => keys.push(vec![first.to_string()]),
            None if first.is_whitespace() || first == ',' => {}
            None => return None,
        }
        rest = &rest[listed.map_or(first.len_utf8(), |labels| labels[0].len())..];
    }
    (1..=MOST_KEYS).contains(&keys.len()).then_some(keys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expression_is_spelt_in_keys_and_prose_is_not() {
        let spelt = keys("cos(1,000 * 2)").unwrap();
        let first: Vec<&str> = spelt.iter().map(|labels| &*labels[0]).collect();
        assert_eq!(first, ["cos", "(", "1", "0", "0", "0", "*", "2", ")"]);
        assert!(spelt[6].contains(&"×".to_string()));
        assert_eq!(keys("2 apples"), None);
    }
}
