//! The screens that a search has seen, coarse enough for a person to take in.

use std::collections::HashMap;

use reenact_device::{Screen, Surface};
use reenact_flow::Command;

use crate::moves::{Place, class_words};

const MOST_SCREENS: usize = 200;

/// A tree: each screen hangs from the one on which it was first opened.
#[derive(Clone, Debug, Default)]
pub struct ScreenMap {
    /// Each after the screen that led to it.
    pub screens: Vec<SeenScreen>,
    by_place: HashMap<u64, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenScreen {
    /// Its title, or else its activity's name.
    pub title: String,
    pub activity: String,
    pub surface: Surface,
    /// The index of the screen that first led here, and the action, as a sentence.
    pub way: Option<(usize, String)>,
    /// How many actions ended here.
    pub visits: usize,
}

impl ScreenMap {
    pub(crate) fn note(&mut self, before: &Screen, command: &Command, after: &Screen) {
        if after.surface == Surface::Home {
            return;
        }
        let place = Place::of(after);
        if let Some(&known) = self.by_place.get(&place.key()) {
            self.screens[known].visits += 1;
        } else if self.screens.len() < MOST_SCREENS {
            let is_start = matches!(command, Command::Launch { .. });
            let from = self.find(before).filter(|_| !is_start);
            self.by_place.insert(place.key(), self.screens.len());
            self.screens.push(SeenScreen {
                title: match place.title.is_empty() {
                    true => class_words(&place.activity),
                    false => place.title,
                },
                activity: place.activity,
                surface: place.surface,
                way: from.map(|from| (from, command.to_string())),
                visits: 1,
            });
        }
    }

    /// The index of a screen in [`Self::screens`].
    pub fn find(&self, screen: &Screen) -> Option<usize> {
        self.by_place.get(&Place::of(screen).key()).copied()
    }
}
