//! How well a move performs a step.

use reenact_device::{InputKind, Surface};
use reenact_flow::Direction;
use reenact_language::words;
use reenact_report::{Direction as Told, PreconditionKind, Verb, WidgetKind};

use super::{Reading, Sort, Task};
use crate::moves::{Kind, Move, OVERFLOW, Role, Shape};
use crate::weights::fit::*;

/// What the search calls the things that it creates. No app has them as labels.
pub const OWN_WORDS: [&str; 3] = ["Lorem", "Ipsum", "Dolor"];

/// The one name of a move that is worth the cost of an embedding.
pub fn meaningful_name(made: &Move) -> Option<&str> {
    let is_worth = !matches!(made.shape, Shape::Key | Shape::Inert);
    made.names.first().filter(|_| is_worth).map(String::as_str)
}

pub(super) fn best(scores: impl IntoIterator<Item = f32>) -> f32 {
    scores.into_iter().fold(0.0, f32::max)
}

pub(super) fn when(condition: bool, score: f32) -> f32 {
    if condition { score } else { 0.0 }
}

impl Reading<'_> {
    pub(super) fn likeness(&self, task: &Task, made: &Move) -> f32 {
        if let Sort::Key(labels) = &task.sort {
            return key_likeness(labels, made);
        }
        let is_captioned = matches!(made.shape, Shape::Field(_) | Shape::Toggle);
        let near = if is_captioned { CAPTION } else { NEARBY_TEXT };
        let lacks_verb =
            task.roles.has(Role::Destroy) && !made.has(Role::Destroy) && made.kind == Kind::Tap;
        let factor = if lacks_verb && !task.step.literal {
            LACKS_VERB
        } else {
            1.0
        };
        factor
            * best(task.phrases().map(|phrase| {
                let lexical = |name: &String| self.similarity.lexical_score(phrase, name);
                let first = match meaningful_name(made) {
                    Some(name) => self.similarity.score(phrase, name),
                    None => best(made.names.first().map(lexical)),
                };
                let others = best(made.names.iter().skip(1).map(lexical));
                best([
                    first,
                    IDENTIFIER * others,
                    near * best(made.near.iter().map(lexical)),
                ])
            }))
    }

    pub(super) fn fit(&self, task: &Task, made: &Move, likeness: f32) -> f32 {
        let step = &task.step;
        let on_keypad = |&key: &usize| self.likeness(&self.tasks[key], made);
        match (&task.sort, &made.kind) {
            (Sort::Key(_), _) => return likeness,
            (_, Kind::Tap) if made.shape == Shape::Key && !task.keys.is_empty() => {
                return best(task.keys.iter().map(on_keypad));
            }
            (Sort::Expression, _) => return 0.0,
            (Sort::Setting, Kind::Tap) if !matches!(made.shape, Shape::Toggle | Shape::Choice) => {
                return 0.0;
            }
            (Sort::Setting, Kind::Tap) if self.is_switch_of(task, made) => {
                return likeness.max(VERB_IN_CONTEXT);
            }
            _ => {}
        }
        let touches = matches!(step.action, Verb::Tap | Verb::DoubleTap | Verb::Goal);
        let wants_menu = task.roles.has(Role::Opener) && !task.is_named;
        match (step.action, &made.kind) {
            (Verb::Type, Kind::Type) => {
                field_fit(made, likeness, ANY_OF_KIND) * kind_factor(task, made)
            }
            (Verb::Set, Kind::Type) if task.is_named && task.sort == Sort::Told => likeness,
            (Verb::Set, Kind::Type) => {
                match task.sort == Sort::Choice && made.place.surface == Surface::Activity {
                    true => SOME_ROW,
                    false => field_fit(made, likeness, ANY_OF_KIND),
                }
            }
            (Verb::Set, Kind::Tap) => self.tap_fit(task, made, likeness),
            (_, Kind::Tap) if touches => self.tap_fit(task, made, likeness),
            (_, Kind::Type) if touches && step.widget == Some(WidgetKind::Field) => {
                field_fit(made, likeness, MATCHED)
            }
            (_, Kind::Type) if touches => likeness * WRONG_SHAPE,
            (Verb::Set, Kind::Arrive) => when(
                task.sort == Sort::Told && step.value.is_some() && likeness >= ARRIVED,
                likeness,
            ),
            (Verb::Tap, Kind::Arrive) => {
                let may_be_screen = matches!(
                    step.widget,
                    None | Some(WidgetKind::Screen | WidgetKind::Tab)
                );
                when(
                    task.is_named && may_be_screen && likeness >= ARRIVED,
                    likeness,
                )
            }
            (_, Kind::Menu) if touches => when(wants_menu, SAME_ROLE),
            (_, Kind::Back) if touches => when(task.roles.has(Role::Up), SAME_ROLE),
            (Verb::LongPress, Kind::LongPress) => {
                // A toolbar's buttons take a long press too, for their tooltips.
                let is_tool =
                    made.shape == Shape::Button && made.names.len() > 1 && step.target.is_some();
                let some = if made.set && !is_tool {
                    ANY_OF_KIND
                } else {
                    SOME_ROW
                };
                let row = when(
                    made.shape == Shape::Row || !task.is_named,
                    some + own_row(made),
                );
                let is_tooltip =
                    made.shape == Shape::Button && step.widget != Some(WidgetKind::Button);
                row.max(
                    likeness
                        * if made.set && !is_tooltip {
                            1.0
                        } else {
                            WRONG_SHAPE
                        },
                )
            }
            (Verb::Menu, Kind::Menu) => IDENTIFIER,
            (Verb::Menu, Kind::Tap) => {
                let is_overflow = made.label() == OVERFLOW;
                let opener = when(made.has(Role::Opener), SAME_ROLE);
                best([
                    when(is_overflow, 1.0),
                    opener,
                    when(made.has(Role::Up), POOR_WAY),
                ])
            }
            (Verb::Back, Kind::Back) if task.is_named => SAME_ROLE,
            (Verb::Back, Kind::Back) => IDENTIFIER,
            (Verb::Back, Kind::Arrive) => when(task.is_named && likeness >= ARRIVED, likeness),
            (Verb::Back, Kind::Tap) if task.is_named => match made.shape {
                Shape::Toggle | Shape::Choice => 0.0,
                _ => likeness,
            },
            (Verb::Back, Kind::Tap) => best([
                when(likeness >= ARRIVED, likeness),
                when(made.has(Role::Up), OTHER_WAY),
                when(made.has(Role::Cancel), POOR_WAY),
            ]),
            (Verb::Enter, Kind::Tap) => when(made.confirms(), OTHER_WAY),
            (Verb::Launch, Kind::Resume) if self.presumes(PreconditionKind::ActivitiesNotKept) => {
                SAME_ROLE
            }
            (Verb::Launch, Kind::Revive) if self.presumes(PreconditionKind::ActivitiesNotKept) => {
                1.0
            }
            (Verb::Launch, Kind::Revive) | (Verb::Stop, Kind::Home) => OTHER_WAY,
            (Verb::Stop, Kind::Back) => POOR_WAY,
            (Verb::Enter, Kind::Enter)
            | (Verb::Home, Kind::Home)
            | (Verb::Launch, Kind::Resume)
            | (Verb::Stop, Kind::Stop)
            | (Verb::Rotate, Kind::Rotate)
            | (Verb::Wait, Kind::Wait)
            | (Verb::Notifications, Kind::Notifications) => 1.0,
            (Verb::Swipe | Verb::Goal, Kind::Drag) => when(task.drags(), SAME_ROLE + own_row(made)),
            (Verb::Swipe, _) if task.drags() => 0.0,
            (Verb::Scroll, &Kind::Scroll(view)) => glide_fit(step.direction, view),
            (Verb::Swipe, &Kind::Scroll(view)) => {
                glide_fit(step.direction, view.opposite()) * WRONG_STATE
            }
            (Verb::Swipe, &Kind::Swipe(finger)) => {
                let on_widget = made.widget.is_some() == (step.target.is_some() || step.any);
                glide_fit(step.direction, finger) * if on_widget { 1.0 } else { WRONG_SHAPE }
            }
            _ => 0.0,
        }
    }

    pub(super) fn is_avoided(&self, made: &Move) -> bool {
        let mut targets = self
            .report
            .avoided
            .iter()
            .filter_map(|it| it.target.as_ref());
        targets.any(|target| self.similarity.lexical_score(target, made.label()) >= IDENTIFIER)
    }
}

/// Of two fields that a step names alike, the empty one is the one still to be filled.
fn field_fit(made: &Move, likeness: f32, least: f32) -> f32 {
    (least + (1.0 - least) * likeness) * if made.set { WRONG_STATE } else { 1.0 }
}

/// A number is likelier meant for a field that takes numbers, and a word cannot go into one.
fn kind_factor(task: &Task, made: &Move) -> f32 {
    let is_numeric = matches!(
        made.shape,
        Shape::Field(InputKind::Number | InputKind::Decimal)
    );
    let wants_number = match &task.step.value {
        Some(value) if value.contains(char::is_alphabetic) && is_numeric => return WRONG_STATE,
        Some(value) => value.parse::<f64>().is_ok(),
        None => words(&task.step.text).iter().any(|word| word == "number"),
    };
    if wants_number && !is_numeric {
        WRONG_STATE
    } else {
        1.0
    }
}

pub fn own_row(made: &Move) -> f32 {
    let mut texts = made.names.iter().chain(&made.near);
    let is_own = texts.any(|text| OWN_WORDS.iter().any(|own| text.contains(own)));
    when(is_own, OWN_ROW)
}

fn glide_fit(told: Option<Told>, made: Direction) -> f32 {
    match (told, made) {
        (Some(Told::Up), Direction::Up)
        | (Some(Told::Down), Direction::Down)
        | (Some(Told::Left), Direction::Left)
        | (Some(Told::Right), Direction::Right) => 1.0,
        (None, Direction::Down | Direction::Left) => SAME_ROLE,
        (None, _) => OTHER_WAY,
        // People say "swipe left" for either direction.
        _ => SOME_ROW,
    }
}

/// Signs mean nothing to a language model, so a key is matched by its listed labels alone.
fn key_likeness(labels: &[String], made: &Move) -> f32 {
    if made.kind != Kind::Tap || made.shape != Shape::Key {
        return 0.0;
    }
    let label = made.label().to_lowercase().replace(' ', "");
    let in_name = |name: &String| {
        words(name)
            .iter()
            .any(|it| it.len() > 1 && labels.contains(it))
    };
    match labels.contains(&label) {
        true => 1.0,
        false => when(made.names.iter().any(in_name), WRONG_SHAPE),
    }
}
