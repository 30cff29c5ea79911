//! Typing, and seeing a form or a dialog through.

use reenact_device::{Pace, Surface};
use reenact_flow::{Command, Halt};

use super::Pilot;
use crate::graph::MoveId;
use crate::moves::{Kind, Move, Role, Roles, Shape, focused_field};
use crate::values::{share_out, valid};
use crate::weights::follow::{CHANCE_OF_SAME_NAME, CHANCE_TO_FILL, EVEN};

const MOST_FIELDS: usize = 10;
/// A field that the report speaks of gets so many hostile values for each that another gets.
const TOLD_FIELD_TURNS: usize = 3;
/// Maestro erases a count of characters, and a field's content may be longer in the next run.
const LEAST_ERASED: u32 = 50;

impl Pilot<'_, '_, '_> {
    pub fn feels_hostile(&mut self) -> bool {
        !self.style.is_plain && self.chance(self.guided.values.hostility)
    }

    /// Whether to fill a form's other fields before sending it.
    pub fn feels_thorough(&mut self) -> bool {
        self.style.is_plain || self.chance(CHANCE_TO_FILL)
    }

    /// Puts a value in place of what a field holds. With none given, it chooses one.
    pub fn type_into(
        &mut self,
        id: MoveId,
        value: Option<&str>,
        hostile: bool,
    ) -> Result<(), Halt> {
        let Some(field) = self.offer(id) else {
            return Ok(());
        };
        let filled = self.fillings.entry(field.kin).or_default();
        *filled += 1;
        let earlier = *filled - 1;
        let value = match value {
            _ if hostile => self.guided.values.hostile(&field),
            Some(value) => value.into(),
            // The same name twice is a classic.
            None if earlier > 0 && !self.style.is_plain && self.chance(CHANCE_OF_SAME_NAME) => {
                valid(&field, 0)
            }
            None => valid(&field, earlier),
        };
        self.edited.push(field.kin);
        let focusing = field.commands(&self.screen);
        self.record(id, |walker| {
            walker.perform_all(&focusing)?;
            let screen = walker.screen();
            let Some(focused) = focused_field(&screen).map(|at| &screen.widgets[at]) else {
                return Ok(());
            };
            if !focused.text.is_empty() {
                let held = focused.text.chars().count() as u32;
                walker.perform(Command::Erase(held.max(LEAST_ERASED)))?;
            }
            match value.is_empty() {
                true => Ok(()),
                false => walker.perform(Command::Type(value)),
            }
        })?;
        Ok(())
    }

    /// Sets a date or a time on a picker's wheels, each part on the wheel that holds its like.
    /// Says whether the screen is such a picker.
    pub fn type_in_parts(&mut self, value: &str) -> Result<bool, Halt> {
        let wheels = self
            .moves
            .iter()
            .filter(|(_, it)| it.kind == Kind::Type && it.set);
        let wheels = wheels.filter_map(|(_, it)| Some((it.kin, &self.screen.widgets[it.widget?])));
        let wheels = wheels.filter(|(_, widget)| widget.id.to_lowercase().contains("picker"));
        let (kins, held): (Vec<u64>, Vec<&str>) = wheels.map(|(kin, it)| (kin, &*it.text)).unzip();
        let parts = share_out(value, &held);
        for (wheel, part) in &parts {
            if let Some(id) = self.find(|it| it.kin == kins[*wheel]) {
                self.type_into(id, Some(part), false)?;
            }
        }
        if let Some(enter) = self
            .find(|it| it.kind == Kind::Enter)
            .filter(|_| !parts.is_empty())
        {
            self.make(enter, Pace::Settled)?;
        }
        Ok(!parts.is_empty())
    }

    fn is_blank(&self, offered: &Move) -> bool {
        offered.kind == Kind::Type && !offered.set && !self.edited.contains(&offered.kin)
    }

    pub fn has_blanks(&self) -> bool {
        self.find(|offered| self.is_blank(offered)).is_some()
    }

    /// Puts the name that a step gives its new entry into the first empty field.
    pub fn name_entry(&mut self, name: &str) -> Result<(), Halt> {
        match self.find(|offered| self.is_blank(offered)) {
            Some(field) => self.type_into(field, Some(name), false),
            None => Ok(()),
        }
    }

    /// Fills the empty fields that were not left so on purpose. One may get a hostile value.
    pub fn fill_blanks(&mut self, hostile: bool) -> Result<(), Halt> {
        let place = self.screen.surface;
        let fields = self.moves.iter().filter(|(_, it)| it.kind == Kind::Type);
        let fields = fields.filter(|(_, it)| !self.edited.contains(&it.kin));
        let victim = fields.min_by_key(|(id, field)| {
            let appraisal = self.appraisal(*id);
            let is_told = appraisal.mention.max(appraisal.trace_mention) > 0.0;
            self.guided.values.given(field) / if is_told { TOLD_FIELD_TURNS } else { 1 }
        });
        let victim = victim.map(|(_, field)| field.kin).filter(|_| hostile);
        let is_victim = |offered: &Move| offered.kind == Kind::Type && Some(offered.kin) == victim;
        for _ in 0..MOST_FIELDS {
            let is_due =
                |it: &Move| self.is_blank(it) || is_victim(it) && !self.edited.contains(&it.kin);
            let due = self.find(is_due).filter(|_| self.screen.surface == place);
            let Some((id, field)) = due.and_then(|id| Some((id, self.offer(id)?))) else {
                break;
            };
            self.type_into(id, None, is_victim(&field))?;
        }
        let is_quoted = |it: &Move| {
            it.kind == Kind::Tap
                && it.shape == Shape::Toggle
                && !it.set
                && self.reading().quotes(it.label())
        };
        if let Some(switch) = self.find(is_quoted).filter(|_| !self.edited.is_empty()) {
            self.make(switch, Pace::Settled)?;
        }
        Ok(())
    }

    /// The button that sends off this screen's form or answers its question. Of several, the one
    /// that the report speaks of, or else the first.
    pub fn confirmation(&self) -> Option<MoveId> {
        let is_form = self.moves.iter().any(|(_, it)| it.kind == Kind::Type);
        let creates = |it: &Move| is_form && it.kind == Kind::Tap && it.has(Role::Create);
        let ranked = self
            .moves
            .iter()
            .filter(|(_, it)| it.confirms() || creates(it));
        let ranked = ranked.filter(|(id, _)| !self.appraisal(*id).avoided);
        let best = ranked.min_by_key(|(id, it)| {
            let record = &self.graph().records()[*id];
            (
                record.deaths > 0,
                !it.confirms(),
                it.widget
                    .is_none_or(|at| self.screen.widgets[at].id != "android:id/button1"),
                self.appraisal(*id).mention == 0.0,
            )
        });
        let best = best.map(|&(id, _)| id);
        // A notice that can only be closed, or whose offer has been seen to end the app.
        let is_notice = self.screen.surface == Surface::Dialog && !is_form;
        let is_stuck = match best {
            Some(id) => self.graph().records()[id].deaths > 0,
            None => self.is_before_first_step,
        };
        let closing = self.find(|it| it.kind == Kind::Tap && it.has(Role::Cancel));
        closing.filter(|_| is_notice && is_stuck).or(best)
    }

    /// Fills in what is blank, if asked to, and sends the form off in the way that it offers.
    pub fn submit(&mut self, fill: bool, pace: Pace) -> Result<(), Halt> {
        if fill {
            let hostile = self.feels_hostile();
            self.fill_blanks(hostile)?;
        }
        let is_dialog = self.screen.surface == Surface::Dialog;
        let enter = self.find(|it| it.kind == Kind::Enter);
        let is_query = |it: &Move| {
            it.names
                .iter()
                .any(|name| Roles::of_identifier(name).has(Role::Search))
        };
        let is_search = self.find(|it| it.is_field() && is_query(it)).is_some();
        if let Some(id) = self.confirmation() {
            self.make(id, pace)?;
        } else if let Some(id) = enter.filter(|_| is_dialog || is_search || self.chance(EVEN)) {
            self.make(id, Pace::Settled)?;
        }
        self.edited.clear();
        Ok(())
    }
}
