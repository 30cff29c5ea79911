//! Windows and controls that are empty, dead or too small.

use reenact_device::{FailureKind, Screen, Surface, Widget};
use reenact_flow::{Command, Condition, Pattern, Relation, Selector};
use reenact_language::terms;

use super::scene::{called, holding};
use super::{Scene, Sighting};
use crate::lists::list;
use crate::moves::{Kind, Move, Shape, focused_field, offered, title};
use crate::reading::{Vocabulary, telling_words};
use crate::weights::judge::{MENTION, SURE_TRIGGER};

/// A device may itself shorten a longer text.
const LONGEST_WHOLE_TEXT: usize = 1500;

impl Scene<'_> {
    /// The last step opens a window with nothing in it but its title and its usual buttons.
    pub(super) fn empty(&self) -> Option<Sighting> {
        let (before, after) = (self.before(), self.after());
        let name = title(after);
        let is_new = after.surface != before.surface || after.activity != before.activity;
        let is_frame = |at: usize| {
            let mut whole = std::iter::once(at)
                .chain(after.ancestors(at))
                .map(|it| &after.widgets[it]);
            whole.any(|it| {
                it.id.ends_with("bar")
                    || it.id.starts_with("android:id/button")
                    || it.id.ends_with("topPanel")
            }) || after.widgets[at].id.to_lowercase().ends_with("title")
                && after.widgets[at].text.starts_with(&name)
        };
        let is_content = |at: usize| {
            let it = &after.widgets[at];
            let is_leaf = after.descendants(at).next().is_none();
            let is_holder = [
                "Layout",
                "ListView",
                "RecyclerView",
                "ScrollView",
                "TextView",
                "Space",
                "Group",
            ];
            let is_drawn = is_leaf
                && it.bounds.height() > after.display.height() / 50
                && !is_holder.iter().any(|name| it.class.ends_with(name));
            !is_frame(at) && (!it.text.trim().is_empty() || it.input.is_some() || is_drawn)
        };
        let holds = is_new && after.surface.is_app() && !(0..after.widgets.len()).any(is_content);
        // A list is rightly empty on a fresh install.
        let has_list = after
            .widgets
            .iter()
            .any(|it| it.class.ends_with("ListView") || it.class.ends_with("RecyclerView"));
        if !holds || self.is_starved() || has_list && after.surface == Surface::Activity {
            return None;
        }
        let mut content = Selector {
            text: Some(Pattern::new(".+")),
            ..Selector::default()
        };
        content
            .relations
            .extend((!name.is_empty()).then(|| (Relation::Below, Selector::text(&name))));
        let button = after
            .widgets
            .iter()
            .find(|it| it.id.starts_with("android:id/button") && !it.text.is_empty());
        content
            .relations
            .extend(button.map(|it| (Relation::Above, Selector::text(&it.text))));
        let healthy = content
            .find(after)
            .is_none()
            .then_some(Condition::Visible(content));
        let message = format!("{} is empty", called("window", &name));
        Some(self.sighting(FailureKind::Empty, message, healthy))
    }

    /// A control that acts on data of our own choosing may rightly do nothing, so no step may be one
    /// of "any".
    pub(super) fn no_effect(&self) -> Option<Sighting> {
        let made = self.walk.strides.get(self.last)?.made();
        let &id = self.reading.script.last()?;
        let is_named = self.reading.appraise(&made).likeness[id] >= SURE_TRIGGER;
        let is_control = made.kind == Kind::Tap
            && matches!(made.shape, Shape::Button | Shape::Row | Shape::Toggle);
        let earlier = self.walk.strides[..=self.last]
            .iter()
            .rev()
            .map(|it| &*it.before);
        let before = earlier
            .into_iter()
            .find(|it| it.surface != Surface::Popup)?;
        let is_same = |after: &Screen| {
            after.widgets == before.widgets
                && after.toasts.is_empty()
                && after.notifications == before.notifications
        };
        let has_free_choice = self.reading.report.steps.iter().any(|step| step.any);
        let holds = is_named
            && is_control
            && !has_free_choice
            && self.since().all(is_same)
            && !self.is_starved();
        let message = format!("Tapping {:?} changes nothing", made.label());
        holds.then(|| self.sighting(FailureKind::NoEffect, message, None))
    }

    pub(super) fn refused(&self) -> Option<Sighting> {
        let (at, text) = self
            .typed()
            .next_back()
            .filter(|&(at, _)| at >= self.last)?;
        let (before, after) = (self.walk.screen_after(at), self.walk.screen_after(at + 1));
        let (was, now) = (
            &before.widgets[focused_field(before)?],
            focused_field(after)?,
        );
        let field = &after.widgets[now];
        // A field may rightly reformat what it takes, but then it has taken something.
        let is_taken = field.text != was.text
            && text.chars().all(|it| {
                it.is_whitespace()
                    || field
                        .text
                        .to_lowercase()
                        .contains(&it.to_lowercase().to_string())
            });
        let is_told =
            field.text == was.text || self.reading.report.values.iter().any(|it| it == text);
        let is_hidden = field.text.contains('•');
        let made = Move::behind(before, &Command::Type(text.into()));
        let mention = self.reading.appraise(&made).mention;
        let is_alone = offered(before)
            .iter()
            .filter(|it| it.kind == Kind::Type)
            .count()
            == 1;
        let holds = field.id == was.id
            && !is_taken
            && is_told
            && !is_hidden
            && (mention >= MENTION || is_alone);
        let taken = Selector {
            focused: Some(true),
            ..holding(text)
        };
        let message = format!("The field {:?} does not take {text:?}", made.label());
        let sighting = self.sighting(
            FailureKind::InputRefused,
            message,
            Some(Condition::Visible(taken)),
        );
        holds.then_some(Sighting { at, ..sighting })
    }

    pub(super) fn no_keyboard(&self) -> Option<Sighting> {
        let after = self.after();
        focused_field(after).filter(|&at| after.widgets[at].no_keyboard)?;
        let name = Move::behind(after, &Command::Erase(1));
        let message = format!("The field {:?} brings up no keyboard", name.label());
        Some(self.sighting(FailureKind::InputRefused, message, None))
    }

    /// A button that a rotation has taken off a screen that does not scroll.
    fn pushed_off(&self) -> Option<Sighting> {
        let (before, after) = (self.walk.screen_after(self.event()?), self.after());
        let is_gone = |it: &&Widget| {
            let is_same = |now: &Widget| now.id == it.id || now.text == it.text;
            it.clickable
                && !it.text.is_empty()
                && !it.id.is_empty()
                && !after.widgets.iter().any(is_same)
        };
        let gone: Vec<&Widget> = before.widgets.iter().filter(is_gone).collect();
        let gone = gone.get(gone.len() / 2)?;
        let scrolls = after.widgets.iter().any(|it| it.scrollable);
        let message = format!("{:?} is off the screen", gone.text);
        let sighting =
            self.absence_by_steps(FailureKind::CutOff, message, Selector::text(&gone.text));
        sighting.filter(|_| before.orientation != after.orientation && !scrolls)
    }

    pub(super) fn cut_off(&self, sentence: &str, at: Option<&str>) -> Option<Sighting> {
        let after = self.after();
        let mut texts = after.widgets.iter().map(|it| it.text.trim_end());
        if let Some(end) = at.and_then(|at| texts.find_map(|text| broken_end(text, at))) {
            let ending = Pattern::new(&format!(r".+{}\s*", Pattern::literal(end).source()));
            let healthy = Condition::NotVisible(Selector {
                text: Some(ending),
                ..Selector::default()
            });
            let message = format!("A text breaks off at {end:?}");
            return Some(self.sighting(FailureKind::CutOff, message, Some(healthy)));
        }
        let (words, said) = (Vocabulary::new(sentence), terms(sentence));
        let is_of_controls = list("control").any(|word| said.iter().any(|it| it == word));
        let was_cut = |it: &Widget| {
            self.before()
                .widgets
                .iter()
                .any(|old| old.cut_off && old.id == it.id && old.text == it.text)
        };
        let is_meant = |it: &&Widget| {
            let name = telling_words(&it.text);
            let is_named = !name.is_empty() && name.iter().all(|word| words.has(word));
            it.cut_off && (is_named || is_of_controls && it.clickable && !was_cut(it))
        };
        let Some(cut) = after.widgets.iter().find(is_meant) else {
            return self.pushed_off().filter(|_| is_of_controls);
        };
        let name = [&cut.text, &cut.description]
            .into_iter()
            .find(|it| !it.is_empty());
        let message = format!("{:?} is cut off", name.map_or(cut.id_name(), |it| it));
        Some(self.sighting(FailureKind::CutOff, message, None))
    }
}

/// The last words of a text that ends with the quoted ones, or in the middle of the paragraph that
/// they open.
fn broken_end<'a>(text: &'a str, quoted: &'a str) -> Option<&'a str> {
    if text
        .strip_suffix(quoted)
        .is_some_and(|rest| rest.len() > quoted.len())
    {
        return Some(quoted);
    }
    let (_, paragraph) = text
        .rsplit_once('\n')
        .filter(|_| text.len() < LONGEST_WHOLE_TEXT)?;
    let rest = paragraph
        .trim_start_matches(|it: char| !it.is_alphanumeric())
        .strip_prefix(quoted)?;
    // A paragraph that ends its sentences would end its last.
    let is_broken = rest.contains(". ") && rest.ends_with(char::is_alphabetic);
    let (start, _) = rest.rmatch_indices(' ').nth(2).filter(|_| is_broken)?;
    Some(&rest[start + 1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_breaks_off_at_or_after_the_quoted_words() {
        assert_eq!(broken_end("Just press Ta", "Ta"), Some("Ta"));
        let text = "Keys\n- Tab: Goes on. Hold it to go";
        assert_eq!(broken_end(text, "Tab"), Some("it to go"));
        assert_eq!(broken_end(&format!("{text} back."), "Tab"), None);
        assert_eq!(broken_end(text, "Hold"), None);
    }
}
