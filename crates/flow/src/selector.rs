use reenact_device::{Bounds, Point, Screen, Secrets, Widget};

use crate::{Pattern, Spot};

/// Longer texts tend to be content, which changes, and make a flow hard to read.
const LONGEST_LABEL: usize = 80;

/// Finds a widget as Maestro does. Every part that is set must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector {
    /// Tried against the text, the hint and the description.
    pub text: Option<Pattern>,
    /// Tried with and without the package.
    pub id: Option<Pattern>,
    /// Among the matches, from top to bottom and left to right. Negative counts from the end.
    pub index: Option<i32>,
    pub enabled: Option<bool>,
    pub checked: Option<bool>,
    pub selected: Option<bool>,
    pub focused: Option<bool>,
    pub relations: Vec<(Relation, Selector)>,
    /// Where in the widget a finger lands, if not in its middle.
    pub point: Option<Spot>,
}

/// How a widget lies to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Relation {
    Below,
    Above,
    LeftOf,
    RightOf,
    ChildOf,
    ContainsChild,
    /// A selector may have several of these.
    ContainsDescendant,
}

impl Relation {
    /// Each that stands once in a selector, with its key in a flow.
    pub(crate) const KEYS: [(&str, Self); 6] = [
        ("below", Self::Below),
        ("above", Self::Above),
        ("leftOf", Self::LeftOf),
        ("rightOf", Self::RightOf),
        ("childOf", Self::ChildOf),
        ("containsChild", Self::ContainsChild),
    ];

    fn holds(self, screen: &Screen, index: usize, anchor: usize) -> bool {
        let (own, other) = (screen.widgets[index].bounds, screen.widgets[anchor].bounds);
        match self {
            Self::Below => own.top > other.top,
            Self::Above => own.top < other.top,
            Self::LeftOf => own.left < other.left,
            Self::RightOf => own.left > other.left,
            Self::ChildOf => screen.ancestors(index).any(|above| above == anchor),
            Self::ContainsChild => screen.widgets[anchor].parent == Some(index),
            Self::ContainsDescendant => screen.ancestors(anchor).any(|above| above == index),
        }
    }
}

impl Selector {
    pub fn text(text: &str) -> Self {
        Self {
            text: Some(Pattern::literal(text)),
            ..Self::default()
        }
    }

    pub fn id(id: &str) -> Self {
        Self {
            id: Some(Pattern::literal(id)),
            ..Self::default()
        }
    }

    /// The plainest selector that finds this widget, if it has a text or an id.
    ///
    /// What a field holds, or a text with a number in it, may differ in the next run, so an id of
    /// its own goes first there.
    pub fn of(screen: &Screen, index: usize) -> Option<Self> {
        let widget = &screen.widgets[index];
        let content = widget.input.is_none().then_some(&widget.text);
        let label = (content.into_iter())
            .chain([&widget.description, &widget.hint])
            .find(|text| !text.trim().is_empty() && text.chars().count() <= LONGEST_LABEL);
        let by_text = label.map(|label| Self::text(label));
        let by_id = (!widget.id.is_empty()).then(|| Self::id(widget.id_name()));
        let by_both = by_text.clone().zip(by_id.clone()).map(|(text, id)| Self {
            text: text.text,
            ..id
        });
        let changeable = label
            .is_some_and(|label| label.len() > 2 && label.contains(|c: char| c.is_ascii_digit()));
        let ranked = if changeable {
            [by_id, by_text, by_both]
        } else {
            [by_text, by_both, by_id]
        };
        let mut found = ranked.into_iter().flatten().filter_map(|selector| {
            let matches = selector.in_reading_order(screen);
            let position = matches.iter().position(|&found| found == index)?;
            let index = (matches.len() > 1).then_some(position as i32);
            Some(Self { index, ..selector })
        });
        let first = found.next()?;
        if first.index.is_none() {
            return Some(first);
        }
        Some(found.find(|other| other.index.is_none()).unwrap_or(first))
    }

    /// The index in [`Screen::widgets`] of the widget that a touch would go to.
    pub fn find(&self, screen: &Screen) -> Option<usize> {
        let Some(index) = self.index else {
            let matches = self.matches(screen).into_iter();
            return matches.min_by_key(|&found| !screen.widgets[found].clickable);
        };
        let matches = self.in_reading_order(screen);
        let position = match usize::try_from(index) {
            Ok(position) => position,
            Err(_) => matches.len().checked_sub(index.unsigned_abs() as usize)?,
        };
        matches.get(position).copied()
    }

    /// Where a finger lands on a widget of these bounds.
    pub(crate) fn aim(&self, bounds: Bounds) -> Point {
        let Some(offset) = self.point.map(|spot| spot.on(bounds)) else {
            return bounds.center();
        };
        Point {
            x: bounds.left.saturating_add(offset.x),
            y: bounds.top.saturating_add(offset.y),
        }
    }

    /// Whether it finds a widget or, if it is a text alone, a toast.
    pub fn is_shown(&self, screen: &Screen) -> bool {
        let toast = |text: &String| Widget {
            text: text.clone(),
            ..Widget::default()
        };
        let may_be_toast = self.text.is_some() && self.relations.is_empty() && self.index.is_none();
        self.find(screen).is_some()
            || may_be_toast && screen.toasts.iter().any(|text| self.fits(&toast(text)))
    }

    /// With the values in place of their stand-ins, as plain text.
    pub(crate) fn revealed(&self, secrets: &Secrets) -> Self {
        if secrets.is_empty() {
            return self.clone();
        }
        let escaped = |value: &str| Pattern::literal(value).source().into();
        let reveal = |it: &Pattern| Pattern::new(&secrets.reveal_as(it.source(), escaped));
        let relations = self.relations.iter();
        Self {
            text: self.text.as_ref().map(reveal),
            id: self.id.as_ref().map(reveal),
            relations: (relations.map(|(kind, other)| (*kind, other.revealed(secrets)))).collect(),
            ..*self
        }
    }

    /// Whether a pattern of it could not be matched against some text of the screen.
    pub(crate) fn gives_up_on(&self, screen: &Screen) -> bool {
        let gives_up = |pattern: &Pattern| {
            let widgets = screen.widgets.iter();
            let texts = widgets.flat_map(|it| [&it.text, &it.hint, &it.description, &it.id]);
            texts
                .chain(&screen.toasts)
                .any(|text| pattern.gives_up_on(text))
        };
        self.text.iter().chain(&self.id).any(gives_up)
            || self
                .relations
                .iter()
                .any(|(_, other)| other.gives_up_on(screen))
    }

    /// Every widget to which another may be related.
    fn anchors(&self, screen: &Screen) -> Vec<usize> {
        match self.index {
            Some(_) => Vec::from_iter(self.find(screen)),
            None => self.matches(screen),
        }
    }

    fn in_reading_order(&self, screen: &Screen) -> Vec<usize> {
        let mut matches = self.matches(screen);
        matches.sort_by_key(|&found| {
            let bounds = screen.widgets[found].bounds;
            (bounds.top, bounds.left)
        });
        matches
    }

    /// Of two matches that hold one another, only the inner counts.
    fn matches(&self, screen: &Screen) -> Vec<usize> {
        let mut fits: Vec<bool> = screen.widgets.iter().map(|w| self.fits(w)).collect();
        if self.text.is_some() || self.id.is_some() {
            for index in 0..fits.len() {
                if fits[index] {
                    screen.ancestors(index).for_each(|up| fits[up] = false);
                }
            }
        }
        let mut matches: Vec<usize> = (0..fits.len()).filter(|&index| fits[index]).collect();
        for (relation, other) in &self.relations {
            let anchors = other.anchors(screen);
            let centre = |index: usize| screen.widgets[index].bounds.center();
            let distance = |index: usize| {
                let related = (anchors.iter()).filter(|&&it| relation.holds(screen, index, it));
                let own = centre(index);
                let apart = |other: Point| {
                    u64::from(own.x.abs_diff(other.x)) + u64::from(own.y.abs_diff(other.y))
                };
                related.map(|&anchor| apart(centre(anchor))).min()
            };
            matches.retain(|&index| distance(index).is_some());
            matches.sort_by_cached_key(|&index| distance(index));
        }
        matches
    }

    fn fits(&self, widget: &Widget) -> bool {
        let texts = [&widget.text, &widget.hint, &widget.description];
        let has_text = |pattern: &Pattern| texts.iter().any(|text| pattern.matches(text));
        let has_id = |id: &Pattern| id.matches(widget.id_name()) || id.matches(&widget.id);
        let states = [
            (self.enabled, !widget.disabled),
            (self.checked, widget.checked),
            (self.selected, widget.selected),
            (self.focused, widget.focused),
        ];
        self.text.as_ref().is_none_or(has_text)
            && self.id.as_ref().is_none_or(has_id)
            && states.iter().all(|&(asked, is)| asked != Some(!is))
    }
}
