//! Where the APK's menus, preferences and layouts say that a label lives, before it has been seen.

use std::collections::HashMap;

use reenact_apk::{Label, Place, PlaceKind};
use reenact_flow::Direction;
use reenact_language::words;

use crate::graph::MoveId;
use crate::moves::{Kind, Move, Role};
use crate::reading::{Reading, TaskId};
use crate::weights::fit::ARRIVED;

const MOST_HOMES: usize = 3;
/// Labels are compared only if they share the start of a word with the step, which is quick.
const SHARED_START: usize = 4;

pub struct Leads<'a> {
    places: &'a [Place],
    homes: HashMap<TaskId, Vec<(&'a Place, &'a Label)>>,
    known: HashMap<(TaskId, MoveId), f32>,
}

impl<'a> Leads<'a> {
    pub fn new(places: &'a [Place]) -> Self {
        Self {
            places,
            homes: HashMap::new(),
            known: HashMap::new(),
        }
    }

    /// From 0 to 1: how surely a move is on the way to the task's target.
    pub fn strength(&mut self, reading: &Reading, task: TaskId, id: MoveId, made: &Move) -> f32 {
        *self.known.entry((task, id)).or_insert_with(|| {
            let homes = self.homes.entry(task);
            let homes = homes.or_insert_with(|| find_homes(self.places, reading, task));
            let strengths = homes
                .iter()
                .map(|(place, label)| towards(reading, place, label, made));
            strengths.fold(0.0, f32::max)
        })
    }
}

fn find_homes<'a>(
    places: &'a [Place],
    reading: &Reading,
    task: TaskId,
) -> Vec<(&'a Place, &'a Label)> {
    let Some(target) = reading.tasks[task].phrases().next() else {
        return Vec::new();
    };
    let starts = words(target)
        .into_iter()
        .map(|it| it.chars().take(SHARED_START).collect());
    let starts: Vec<String> = starts.collect();
    let likeness = |text: &String| {
        let lower = text.to_lowercase();
        match starts.iter().any(|start| lower.contains(start)) {
            true => reading.similarity.lexical_score(target, text),
            false => 0.0,
        }
    };
    let mut homes = Vec::new();
    for place in places {
        for label in &place.labels {
            let texts = std::iter::once(&label.text).chain(&label.choices);
            let best = texts.map(likeness).fold(0.0, f32::max);
            homes.extend((best >= ARRIVED).then_some((best, place, label)));
        }
    }
    homes.sort_by(|one, other| other.0.total_cmp(&one.0));
    let best = homes.into_iter().take(MOST_HOMES);
    best.map(|(_, place, label)| (place, label)).collect()
}

fn towards(reading: &Reading, place: &Place, label: &Label, made: &Move) -> f32 {
    let mut holders = label.under.iter().chain([&label.text]);
    if made.kind == Kind::Tap && holders.any(|it| !it.is_empty() && it == made.label()) {
        return 1.0;
    }
    let by_name = match made.kind {
        Kind::Tap => reading.similarity.lexical_score(made.label(), &place.name),
        _ => 0.0,
    };
    let scrolls_on = made.kind == Kind::Scroll(Direction::Down);
    let by_kind = match place.kind {
        PlaceKind::Menu if made.opens_menu() => 0.3,
        PlaceKind::Menu if made.kind == Kind::LongPress && made.set => 0.2,
        PlaceKind::Preferences if made.kind == Kind::Tap && made.has(Role::Settings) => 0.8,
        PlaceKind::Preferences if scrolls_on && made.place.is_settings() => 0.8,
        _ => 0.0,
    };
    f32::max(by_name * by_name, by_kind)
}
