//! Words that point back at an earlier step.

use super::Sentence;
use crate::{Step, Verb, WidgetKind};

/// "It" is the thing of the step before, and "create another one" is the last goal again.
pub(super) fn resolve(step: &mut Step, earlier: &[Step]) {
    let is_another =
        pattern!(r"(?i)\b(?:another|a second|a new|one more)(?: one)?$").is_match(&step.text);
    let last_goal = earlier.iter().rfind(|step| step.action == Verb::Goal);
    if let Some(goal) = last_goal.filter(|_| is_another && step.action == Verb::Goal) {
        step.target.clone_from(&goal.target);
    }
    let target = step
        .target
        .as_deref()
        .filter(|_| !step.literal)
        .unwrap_or_default();
    let Some(found) = pattern!(r"(?i)^(\S+ )?(?:it|them)$").captures(target) else {
        return;
    };
    let is_thing = |step: &&Step| {
        step.target.is_some()
            && !matches!(step.action, Verb::Type | Verb::Set)
            && step.widget != Some(WidgetKind::Button)
    };
    let before = earlier.iter().rfind(is_thing);
    let verb = found.get(1).map_or("", |verb| verb.as_str());
    let resolved = format!("{verb}{}", before.and_then(thing_of).unwrap_or_default());
    step.target = Some(resolved.trim().to_string()).filter(|target| !target.is_empty());
    step.any = before.is_none_or(|before| before.any || before.action == Verb::Goal);
}

/// "Pick any shelf. For example, pick Spices" is one step.
pub(super) fn replace_by_example(before: &mut Sentence, example: &Sentence) {
    let action = example.steps.first().map(|step| step.action);
    before
        .steps
        .pop_if(|vague| vague.any && Some(vague.action) == action);
}

fn thing_of(step: &Step) -> Option<&str> {
    let target = step.target.as_deref()?;
    match step.action {
        Verb::Goal => Some(target.split_once(' ')?.1.trim_start_matches("new ")),
        _ => Some(target),
    }
}
