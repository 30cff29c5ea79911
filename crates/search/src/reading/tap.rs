//! How well a tap performs a step: by its name, by what it is for, or by its kind.

use reenact_device::Surface;
use reenact_language::{stem, terms, words};
use reenact_report::{Verb, WidgetKind};

use super::fit::{best, own_row, when};
use super::vocabulary::telling_words;
use super::{Reading, Sort, Task};
use crate::moves::{Move, Role, Roles, Shape, class_words};
use crate::weights::fit::*;
use crate::weights::judge::{TRIGGER, VERY_WORDS};

const VERBS: [Role; 4] = [Role::Create, Role::Destroy, Role::Edit, Role::Cancel];

impl Reading<'_> {
    pub(super) fn tap_fit(&self, task: &Task, made: &Move, likeness: f32) -> f32 {
        let step = &task.step;
        let by_name = self
            .by_name(task, made, likeness)
            .max(self.by_role(task, made));
        let by_name = match self.is_of_other_thing(task, made) {
            true => by_name.min(SAME_VERB),
            false => by_name,
        };
        let is_wrong_state = made.shape == Shape::Toggle && step.checked == Some(made.set);
        let is_inert = made.shape == Shape::Inert;
        by_name.max(by_kind(task, made, likeness))
            * if is_wrong_state { WRONG_STATE } else { 1.0 }
            * if is_inert { NEARBY_TEXT } else { 1.0 }
    }

    fn by_name(&self, task: &Task, made: &Move, likeness: f32) -> f32 {
        let step = &task.step;
        let (label, said) = (
            terms(&telling_words(made.label()).join(" ")),
            terms(&step.text),
        );
        let is_said = !label.is_empty()
            && label.iter().all(|it| said.contains(it))
            && task.roles.has(Role::Destroy) == made.has(Role::Destroy);
        let shape = match () {
            () if shape_agrees(task, made) => 1.0,
            () if step.widget == Some(WidgetKind::Toggle) && made.shape == Shape::Button => {
                NO_SWITCH
            }
            () => WRONG_SHAPE,
        };
        let named = likeness.max(when(is_said, IN_STEP_TEXT)) * shape;
        // "Create a trip" is not done by the tab "Trips", though that may be on the way.
        let lacks = |role| task.roles.has(role) && !made.has(role) && !made.confirms();
        let is_aimless = step.action == Verb::Goal && (lacks(Role::Create) || lacks(Role::Edit));
        match is_aimless && likeness < VERY_WORDS {
            true => named.min(POOR_WAY),
            false => named,
        }
    }

    fn by_role(&self, task: &Task, made: &Move) -> f32 {
        let label = telling_words(made.label());
        let both = |role| task.roles.has(role) && made.has(role);
        let same_verb = VERBS.into_iter().any(both);
        let same_role = both(Role::Confirm) || both(Role::Opener) && !task.is_named;
        // After "select the note", a bare "Delete" can only be about that note. A drawer's "Trash"
        // is a place.
        let target = words(task.phrases().next().unwrap_or_default());
        let is_entry = made.shape == Shape::Row && made.place.surface == Surface::Activity;
        let is_bare_verb = match (&label[..], target.first()) {
            ([only], Some(verb)) if words(made.label()).len() <= 2 => {
                let least = if is_entry { VERY_WORDS } else { ARRIVED };
                self.similarity.lexical_score(verb, only) >= least
            }
            _ => false,
        };
        // With the form on the screen, "enter a trip" is done by "Save trip".
        let saves_it = task.step.action == Verb::Goal
            && task.roles.has(Role::Create)
            && made.confirms()
            && names_thing(task, made.label());
        let is_bare = same_verb && label.len() <= 1;
        let is_in_context = (both(Role::Destroy) || both(Role::Edit)) && is_bare_verb
            || is_bare && is_about(task, made)
            || saves_it;
        best([
            when(is_in_context, VERB_IN_CONTEXT),
            when(same_role && !task.step.literal, SAME_ROLE),
            when(is_bare && !both(Role::Destroy), IN_STEP_TEXT),
            when(same_role || same_verb, SAME_VERB),
        ])
    }

    /// "Create a tag" is not done by "Add photo".
    fn is_of_other_thing(&self, task: &Task, made: &Move) -> bool {
        let same_verb = VERBS.iter().any(|&it| task.roles.has(it) && made.has(it));
        if task.step.action != Verb::Goal || !same_verb || made.names.is_empty() {
            return false;
        }
        let is_label = !made.label().contains(['_', ':']);
        let (wanted, offered) = (objects(&task.step.text), objects(made.label()));
        let is_wanted =
            |word: &String| (wanted.iter()).any(|it| self.similarity.score(it, word) >= TRIGGER);
        let has_object = !objects(task.phrases().next().unwrap_or_default()).is_empty();
        is_label && has_object && !offered.is_empty() && !offered.iter().any(is_wanted)
    }
}

fn is_row(made: &Move) -> bool {
    made.shape == Shape::Row && made.place.surface != Surface::Popup || made.shape == Shape::Choice
}

fn shape_agrees(task: &Task, made: &Move) -> bool {
    match task.step.widget {
        Some(WidgetKind::Toggle) => matches!(made.shape, Shape::Toggle | Shape::Choice),
        Some(WidgetKind::Row) => is_row(made),
        Some(WidgetKind::Field) => false,
        _ => !task.step.any || is_row(made),
    }
}

fn by_kind(task: &Task, made: &Move, likeness: f32) -> f32 {
    let (step, agrees) = (&task.step, shape_agrees(task, made));
    let names_kind = matches!(step.widget, Some(WidgetKind::Toggle | WidgetKind::Row));
    let may_be_data = task.is_named
        && task.sort == Sort::Told
        && step.action != Verb::Set
        && !task.roles.has(Role::Create)
        && !task.roles.has(Role::Destroy);
    match () {
        () if agrees && (step.any || names_kind && !task.is_named) => ANY_OF_KIND + own_row(made),
        // A switch is known by half its name.
        () if agrees && step.widget == Some(WidgetKind::Toggle) => {
            SOME_ROW + (1.0 - SOME_ROW) * likeness
        }
        () if agrees && names_kind || is_row(made) && may_be_data => {
            SOME_ROW + when(!step.literal, own_row(made))
        }
        () => 0.0,
    }
}

/// The words of a text that are no verbs of every app.
fn objects(text: &str) -> Vec<String> {
    let mut words = telling_words(text);
    words.retain(|word| Roles::of_label(word) == Roles::default());
    words
}

fn names_thing(task: &Task, text: &str) -> bool {
    let (things, text) = (
        objects(task.phrases().next().unwrap_or_default()),
        terms(text),
    );
    things.iter().any(|thing| text.contains(&stem(thing)))
}

/// Whether the widget's ids or its screen name the thing that the step acts on.
fn is_about(task: &Task, made: &Move) -> bool {
    let activity = class_words(&made.place.activity);
    names_thing(
        task,
        &[&*made.names.join(" "), &made.place.title, &activity].join(" "),
    )
}
