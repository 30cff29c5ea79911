//! A walk that has done a report's steps, as the checks look at it.

use reenact_device::{FailureKind, Screen, Surface, Widget};
use reenact_flow::{Command, Condition, Pattern, Selector};
use reenact_report::Verb;

use super::{Control, Sighting};
use crate::moves::{Kind, Shape};
use crate::reading::{Alignment, Deed, Reading, Sort, deeds, own_row};
use crate::walker::{Stride, Walk};
use crate::weights::judge::TRIGGER;

const MOST_CONTROLS: usize = 12;

pub struct Scene<'a> {
    pub(super) reading: &'a Reading<'a>,
    pub(super) walk: &'a Walk,
    deeds: Vec<Deed>,
    alignment: Alignment,
    /// The stride that performs the last step.
    pub(super) last: usize,
}

impl<'a> Scene<'a> {
    /// `None` unless the walk holds every step.
    pub fn new(reading: &'a Reading<'a>, walk: &'a Walk) -> Option<Self> {
        let deeds = deeds(walk);
        let alignment = reading.align(&deeds);
        let last = alignment.deeds.iter().flatten().last();
        let last = last.map_or(0, |&deed| deeds[deed].done.saturating_sub(1));
        reading.is_complete(&alignment.matched).then_some(Self {
            reading,
            walk,
            deeds,
            alignment,
            last,
        })
    }

    /// Whether each step that names something was done to that thing, and not to a mere likeness.
    pub fn is_faithful(&self) -> bool {
        self.first_guess().is_none()
    }

    /// The words of a step that was done to a mere likeness, and the label of that.
    pub fn first_guess(&self) -> Option<(&str, &str)> {
        let mut script = self.reading.script.iter().zip(&self.alignment.deeds);
        script.find_map(|(&id, deed)| {
            let task = &self.reading.tasks[id];
            let is_needed = task.sort == Sort::Told && task.is_named && !task.step.optional;
            let made = &self.deeds[deed.filter(|_| is_needed)?].made;
            let appraisal = self.reading.appraise(made);
            let may_be_data = match made.shape {
                Shape::Row => {
                    !matches!(task.step.action, Verb::Goal | Verb::Set) || own_row(made) > 0.0
                }
                Shape::Field(_) | Shape::Key => true,
                _ => false,
            };
            let is_true = appraisal.likeness[id].max(appraisal.fits[id]) >= TRIGGER
                || may_be_data && !task.step.literal
                || task.step.action == Verb::Back;
            (!is_true).then(|| (&*task.step.text, made.label()))
        })
    }

    /// The screen that the last step met.
    pub(super) fn before(&self) -> &'a Screen {
        self.walk.screen_after(self.last)
    }

    pub(super) fn after(&self) -> &'a Screen {
        &self.walk.end
    }

    /// The screens from the last step on.
    pub(super) fn since(&self) -> impl Iterator<Item = &'a Screen> {
        (self.last + 1..=self.walk.strides.len()).map(|done| self.walk.screen_after(done))
    }

    pub(super) fn toasts(&self) -> impl Iterator<Item = &'a String> {
        self.since().flat_map(|screen| &screen.toasts)
    }

    /// Whether something may be absent only because this device has no network or draws no pages.
    pub(super) fn is_starved(&self) -> bool {
        let is_opaque = |it: &Widget| {
            ["WebView", "SurfaceView", "TextureView"]
                .iter()
                .any(|name| it.class.ends_with(name))
        };
        self.since().any(|screen| screen.connections > 0)
            || self.after().widgets.iter().any(is_opaque)
    }

    /// The texts that the walk has typed, each with its stride.
    pub(super) fn typed(&self) -> impl DoubleEndedIterator<Item = (usize, &'a str)> + use<'a> {
        let strides = self.walk.strides.iter().enumerate();
        strides.filter_map(|(at, stride)| match &stride.command {
            Command::Type(text) => Some((at, text.as_str())),
            _ => None,
        })
    }

    /// The first of the rotations, leavings and returns with which the walk ends.
    pub(super) fn event(&self) -> Option<usize> {
        let is_event = |stride: &Stride| {
            use Kind::*;
            matches!(
                stride.made().kind,
                Rotate | Home | Resume | Revive | DarkMode | Wait
            )
        };
        let strides = &self.walk.strides;
        let run = strides
            .iter()
            .rposition(|it| !is_event(it))
            .map_or(0, |at| at + 1);
        let first = (run..strides.len()).find(|&at| strides[at].made().kind != Kind::Wait)?;
        let (before, after) = (&strides[first].before, self.after());
        let stays = before.activity == after.activity && after.surface.is_app();
        (stays && before.surface != Surface::Home).then_some(first)
    }

    /// Whether only typing and waiting lie between a step and this stride.
    pub(super) fn follows_a_step(&self, stride: usize) -> bool {
        let done = self
            .alignment
            .deeds
            .iter()
            .flatten()
            .map(|&at| self.deeds[at].done);
        let previous = done.filter(|&done| done <= stride).max().unwrap_or(0);
        let mut between = self.walk.strides[previous..stride].iter().map(Stride::made);
        between.all(|it| {
            it.is_field()
                || matches!(it.kind, Kind::Wait | Kind::Scroll(_))
                || it.place.surface == Surface::System
        })
    }

    pub(super) fn sighting(
        &self,
        kind: FailureKind,
        message: String,
        healthy: Option<Condition>,
    ) -> Sighting {
        Sighting {
            kind,
            message,
            at: self.last,
            healthy,
            is_fleeting: false,
            controls: Vec::new(),
        }
    }

    /// A sighting that counts only if leaving out some of the steps before the last makes all well.
    pub(super) fn absence_by_steps(
        &self,
        kind: FailureKind,
        message: String,
        wanted: Selector,
    ) -> Option<Sighting> {
        let (commands, healthy) = (self.walk.commands(), Condition::Visible(wanted));
        let controls = (0..self.last).take(MOST_CONTROLS).map(|kept| Control {
            commands: [&commands[..kept], &commands[self.last..]].concat(),
            healthy: healthy.clone(),
        });
        let controls: Vec<Control> = controls.collect();
        (!controls.is_empty()).then(|| Sighting {
            controls,
            ..self.sighting(kind, message, Some(healthy))
        })
    }
}

/// Finds any widget that has this text in it.
pub(super) fn holding(text: &str) -> Selector {
    Selector {
        text: Some(Pattern::new(&format!(
            ".*{}.*",
            Pattern::literal(text).source()
        ))),
        ..Selector::default()
    }
}

/// "The dialog" with its title, if it has one.
pub(super) fn called(noun: &str, title: &str) -> String {
    match title {
        "" => format!("The {noun}"),
        title => format!("The {noun} {title:?}"),
    }
}
