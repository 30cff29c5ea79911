//! Where the APK's menus, preferences and layouts say that a label lives, before it has been seen.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use reenact_apk::{Label, Place, PlaceKind};
use reenact_flow::Direction;
use reenact_language::{terms, words};

use super::{Reading, Sort, Task, TaskId};
use crate::moves::{Kind, Move, Role};
use crate::weights::fit::ARRIVED;
use crate::weights::interest::{LEAD_TO_MENU, LEAD_TO_SETTINGS};

const MOST_HOMES: usize = 3;
/// Labels are compared only if they share the start of a word with the step, which is quick.
const SHARED_START: usize = 4;

/// The indices of a place and of a label in it.
type Home = (usize, usize);

pub struct Leads<'a> {
    places: &'a [Place],
    /// For each task, found when it is first needed.
    homes: Vec<OnceCell<Vec<Home>>>,
    known: RefCell<HashMap<(TaskId, u64), f32>>,
}

impl<'a> Leads<'a> {
    pub fn new(places: &'a [Place], tasks: usize) -> Self {
        Self {
            places,
            homes: vec![OnceCell::new(); tasks],
            known: RefCell::default(),
        }
    }
}

impl Reading<'_> {
    fn homes(&self, task: TaskId) -> &[Home] {
        self.leads.homes[task].get_or_init(|| find_homes(self.leads.places, self, task))
    }
    /// Whether the APK has the task's target as a label.
    pub fn is_in_app(&self, task: TaskId) -> bool {
        !self.homes(task).is_empty()
    }

    /// Whether a switch stands under headings that name the task's setting.
    pub(super) fn is_switch_of(&self, task: &Task, made: &Move) -> bool {
        let mut labels = self.leads.places.iter().flat_map(|place| &place.labels);
        labels.any(|label| label.text == made.label() && is_on_path(task, label))
    }

    /// From 0 to 1: how surely a move is on the way to the task's target.
    pub fn lead(&self, task: TaskId, made: &Move) -> f32 {
        let mut known = self.leads.known.borrow_mut();
        *known.entry((task, made.key)).or_insert_with(|| {
            let places = self.leads.places;
            let homes = self
                .homes(task)
                .iter()
                .map(|&(at, label)| (&places[at], &places[at].labels[label]));
            homes
                .map(|(place, label)| towards(self, place, label, made))
                .fold(0.0, f32::max)
        })
    }
}

fn find_homes(places: &[Place], reading: &Reading, task: TaskId) -> Vec<Home> {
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
    for (at, place) in places.iter().enumerate() {
        for (index, label) in place.labels.iter().enumerate() {
            let texts = std::iter::once(&label.text).chain(&label.choices);
            let best = texts.map(likeness).fold(0.0, f32::max);
            let is_setting = reading.tasks[task].sort == Sort::Setting;
            let is_home = best >= ARRIVED || is_setting && is_on_path(&reading.tasks[task], label);
            homes.extend(is_home.then_some((best, at, index)));
        }
    }
    homes.sort_by(|one, other| other.0.total_cmp(&one.0));
    let best = homes.into_iter().take(MOST_HOMES);
    best.map(|(_, place, label)| (place, label)).collect()
}

/// "File export" may be the switch "Daily" under "Export" and "To a file".
fn is_on_path(task: &Task, label: &Label) -> bool {
    let wanted = terms(task.phrases().next().unwrap_or_default());
    let path = terms(&format!("{} {}", label.under.join(" "), label.id));
    wanted.len() > 1 && !label.id.is_empty() && wanted.iter().all(|it| path.contains(it))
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
        PlaceKind::Menu if made.opens_menu() => LEAD_TO_MENU,
        PlaceKind::Menu if made.kind == Kind::LongPress && made.set => LEAD_TO_MENU,
        PlaceKind::Preferences if made.kind == Kind::Tap && made.has(Role::Settings) => {
            LEAD_TO_SETTINGS
        }
        PlaceKind::Preferences if scrolls_on && made.place.is_settings() => LEAD_TO_SETTINGS,
        _ => 0.0,
    };
    f32::max(by_name * by_name, by_kind)
}
