//! What becomes of the things that the walk itself has entered.

use reenact_device::{FailureKind, Screen, Surface};
use reenact_flow::{Command, Condition, Selector};

use super::scene::holding;
use super::{Control, Scene, Sighting};
use crate::moves::{Kind, Move, Role, focused_field};
use crate::weights::fit::MATCHED;

/// A shorter text may be on a screen by chance.
const SHORTEST_ENTRY: usize = 3;
const MOST_OTHER_QUERIES: usize = 3;

impl Scene<'_> {
    /// The names that were typed once each, the latest first.
    fn entries(&self) -> impl Iterator<Item = (usize, &str)> {
        self.typed().rev().filter(|(_, text)| {
            text.chars().filter(|it| it.is_alphabetic()).count() >= SHORTEST_ENTRY
                && self
                    .typed()
                    .filter(|(_, other)| other.contains(text))
                    .count()
                    == 1
        })
    }

    pub(super) fn entry_missing(&self) -> Option<Sighting> {
        let (_, text) = self.entries().next().filter(|&(at, _)| at > self.last)?;
        let after = self.after();
        let is_list = after.surface == Surface::Activity
            && !after
                .widgets
                .iter()
                .any(|it| it.scrollable && !it.horizontal);
        let holds = is_list && holding(text).find(after).is_none() && !self.is_starved();
        let message = format!("The new entry {text:?} is not listed");
        self.absence_by_steps(FailureKind::TextMissing, message, holding(text))
            .filter(|_| holds)
    }

    /// The report's query is found nowhere but in its field, while another of its values is.
    pub(super) fn no_results(&self) -> Option<Sighting> {
        let values = &self.reading.report.values;
        let (at, query) = self
            .typed()
            .next_back()
            .filter(|it| values.iter().any(|value| value == it.1))?;
        let found = |text: &str| {
            Condition::Visible(Selector {
                index: Some(1),
                ..holding(text)
            })
        };
        let others = values.iter().filter(|it| {
            *it != query && it.contains(char::is_numeric) == query.contains(char::is_numeric)
        });
        let controls = others.take(MOST_OTHER_QUERIES).map(|other| {
            let mut commands = self.walk.commands();
            commands[at] = Command::Type(other.clone());
            Control {
                commands,
                healthy: found(other),
            }
        });
        let controls: Vec<Control> = controls.collect();
        let is_entered = holding(query).find(self.after()).is_some();
        let holds = is_entered
            && at >= self.last
            && !controls.is_empty()
            && !found(query).holds(self.after())
            && !self.is_starved();
        let message = format!("The search for {query:?} finds nothing");
        holds.then(|| Sighting {
            controls,
            ..self.sighting(FailureKind::TextMissing, message, Some(found(query)))
        })
    }

    pub(super) fn duplicated(&self) -> Option<Sighting> {
        let after = self.after();
        let (text, id) = self.entries().find_map(|(_, text)| {
            let ids = listings(after, text);
            let id = ids
                .iter()
                .find(|&id| ids.iter().filter(|&it| it == id).count() > 1)?;
            Some((text, *id))
        })?;
        let second = Selector {
            index: Some(1),
            id: Selector::id(id).id.filter(|_| !id.is_empty()),
            ..holding(text)
        };
        let message = format!("{text:?} was entered once and is listed twice");
        Some(self.sighting(
            FailureKind::Duplicated,
            message,
            Some(Condition::NotVisible(second)),
        ))
    }

    pub(super) fn unchanged(&self) -> Option<Sighting> {
        let after = self.after();
        let stale = self.deleted().or_else(|| self.renamed())?;
        let holds = after.surface == Surface::Activity && !listings(after, stale).is_empty();
        let message = format!("{stale:?} is still listed");
        let healthy = Condition::NotVisible(Selector::text(stale));
        let is_whole = Selector::text(stale).find(after).is_some();
        (holds && is_whole && !self.is_starved())
            .then(|| self.sighting(FailureKind::Unchanged, message, Some(healthy)))
    }

    /// The entry that was chosen and then deleted, with no step back from it.
    fn deleted(&self) -> Option<&str> {
        let moves: Vec<_> = self.walk.strides.iter().map(|it| it.made()).collect();
        let deletion = moves
            .iter()
            .rposition(|it| it.kind == Kind::Tap && it.has(Role::Destroy))?;
        // Only menus may lie between, or something else may be what was deleted.
        let is_way = |it: &&Move| it.opens_menu() || it.place.surface != Surface::Activity;
        let choice = moves[..deletion].iter().rfind(|it| !is_way(it))?;
        let chosen = self
            .entries()
            .find(|(_, text)| !choice.is_field() && choice.label() == *text);
        let is_told = |made| {
            self.reading
                .appraise(made)
                .fits
                .iter()
                .any(|&fit| fit >= MATCHED)
        };
        let chosen = chosen.filter(|_| is_told(&moves[deletion]) || is_told(&moves[deletion - 1]));
        chosen
            .filter(|_| !moves[deletion..].iter().any(Move::refuses))
            .map(|(_, text)| text)
    }

    /// The entry that was erased from a field for another, which was saved and shows nowhere.
    fn renamed(&self) -> Option<&str> {
        let (at, new) = self.entries().next()?;
        let erasing = &self.walk.strides[at.checked_sub(1)?].before;
        let old = &erasing.widgets[focused_field(erasing)?].text;
        let is_saved = self.walk.strides[at..]
            .iter()
            .any(|it| it.made().confirms());
        let known = self.entries().find(|(_, text)| text == old)?;
        (is_saved && holding(new).find(self.after()).is_none()).then_some(known.1)
    }
}

/// The ids of the widgets that show a text and are no fields.
fn listings<'a>(screen: &'a Screen, text: &str) -> Vec<&'a str> {
    let listed = screen
        .widgets
        .iter()
        .filter(|it| it.input.is_none() && it.text.contains(text));
    listed.map(|it| it.id_name()).collect()
}
