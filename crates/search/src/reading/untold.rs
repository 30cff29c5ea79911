//! Actions that a report needs and that its steps leave out.

use reenact_language::terms;
use reenact_report::{BugReport, Check, Direction, State, Step, Verb, WidgetKind};

use super::tasks::{add, keys};
use super::{Sort, Task, TaskId};

/// Has the report's first expression tapped out, unless a step does that. Steps that tap it key by
/// key get the keys that they skip.
pub fn add_expression(tasks: &mut Vec<Task>, script: &mut Vec<TaskId>, values: &[String]) {
    let is_formula = |value: &&String| {
        let is_operator =
            |key: &Vec<String>| !key[0].starts_with(|c: char| c.is_numeric() || c == '.');
        keys(value).is_some_and(|keys| keys.len() > 2 && keys.iter().any(is_operator))
    };
    let is_told = tasks.iter().any(|task| task.keys.len() > 2);
    let Some(formula) = values.iter().find(is_formula).filter(|_| !is_told) else {
        return;
    };
    let step = Step {
        value: Some(formula.clone()),
        optional: true,
        before_crash: true,
        ..Step::new("", Verb::Type)
    };
    let whole = add(tasks, Task::new(step, None, Sort::Expression));
    let mut told = script.iter().copied().peekable();
    let merged = tasks[whole].keys.iter().map(|&key| {
        let is_it = |&id: &TaskId| matches!(tasks[id].keys[..], [own] if tasks[own].sort == tasks[key].sort);
        told.next_if(is_it).unwrap_or(key)
    });
    let merged: Vec<TaskId> = merged.collect();
    match told.next().is_none() && script.len() > 1 {
        true => *script = merged,
        false => script.push(whole),
    }
}

/// Gives a check something to look at: text or a scroll position to lose, or text to refuse.
pub fn prepare_checks(tasks: &mut Vec<Task>, script: &mut Vec<TaskId>, checks: &[Check]) {
    for check in checks {
        let has = |verb| script.iter().any(|&id| tasks[id].step.action == verb);
        let events = script.iter().rev().take_while(|&&id| tasks[id].is_event());
        let before_events = script.len() - events.count();
        let last = script.last().map(|&id| &tasks[id].step);
        let ends_on_field =
            last.is_some_and(|it| it.widget == Some(WidgetKind::Field) && it.action == Verb::Tap);
        let (at, verb) = match check {
            Check::Lost { state: State::Text }
                if !has(Verb::Type) && before_events < script.len() =>
            {
                (before_events, Verb::Type)
            }
            Check::Lost {
                state: State::Scroll,
            } if !has(Verb::Scroll) && !script.is_empty() => {
                (before_events.min(script.len() - 1), Verb::Scroll)
            }
            Check::Refused if ends_on_field => (script.len(), Verb::Type),
            _ => continue,
        };
        let step = Step {
            target: last
                .and_then(|it| it.target.clone())
                .filter(|_| ends_on_field),
            direction: (verb == Verb::Scroll).then_some(Direction::Down),
            optional: true,
            ..Step::new("", verb)
        };
        script.insert(at, add(tasks, Task::new(step, None, Sort::Told)));
    }
}

/// Has a setting made first that the report only presupposes, as in "with autosave enabled".
pub fn add_settings(tasks: &mut Vec<Task>, script: &mut Vec<TaskId>, report: &BugReport) {
    for step in report.settings.iter().rev() {
        let wanted = terms(step.target.as_deref().unwrap_or_default());
        let is_told = |told: &Step| {
            told.checked.is_some() && terms(&told.text).iter().any(|it| wanted.contains(it))
        };
        if !report.steps.iter().any(is_told) && !script.is_empty() {
            script.insert(0, add(tasks, Task::new(step.clone(), None, Sort::Setting)));
        }
    }
}

/// A last step that types no stated value gets the code, number or address that the report quotes.
pub fn give_last_value(tasks: &mut [Task], script: &[TaskId], report: &BugReport) {
    let is_code = |value: &&String| {
        let is_given = report
            .steps
            .iter()
            .any(|it| it.value.as_ref() == Some(value));
        !is_given && !value.contains([' ', '/']) && value.contains(char::is_numeric)
    };
    let last = script.iter().rfind(|&&id| tasks[id].sort == Sort::Told);
    let step = last.map(|&id| &mut tasks[id].step);
    if let Some(step) = step.filter(|it| it.action == Verb::Type && it.value.is_none()) {
        step.value = report
            .values
            .iter()
            .find(is_code)
            .filter(|_| report.other_symptom)
            .cloned();
    }
}
