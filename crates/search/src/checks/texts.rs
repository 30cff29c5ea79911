//! Texts and values that show, or do not.

use reenact_device::{FailureKind, Screen, Surface};
use reenact_flow::{Condition, Pattern, Selector};
use reenact_language::{stem, terms};

use super::scene::holding;
use super::{Scene, Sighting};
use crate::moves::{Shape, offered, title};
use crate::reading::telling_words;

/// The share of a toast's words that the reporter must have used for it.
const LEAST_SHARED: f32 = 0.5;
const LEAST_MESSAGE_WORDS: usize = 5;
/// A text that is not much longer than the quotation in it is told whole.
const LONGEST_FRAME: usize = 20;

impl Scene<'_> {
    pub(super) fn against_expectation(&self, text: &str, visible: bool) -> Option<Sighting> {
        let selector = holding(text);
        let is_there = self.shows(&selector);
        Some(match (visible, is_there) {
            (true, false) => self.absence(text, selector),
            (false, true) => self.presence(text, selector),
            _ => return None,
        })
    }

    /// The text must be the steps' doing: not typed, and not there from the start.
    pub(super) fn shown(&self, text: &str) -> Option<Sighting> {
        let selector = quoted(text);
        let is_old = self
            .walk
            .strides
            .first()
            .is_some_and(|first| selector.find(&first.before).is_some());
        let is_ours = self.typed().any(|(_, typed)| typed.contains(text));
        let holds = self.shows(&selector) && !is_old && !is_ours && !self.is_starved();
        let there = selector
            .find(self.after())
            .map(|at| &*self.after().widgets[at].text);
        let there = there.filter(|it| it.len() < 2 * text.len() + LONGEST_FRAME);
        holds.then(|| self.presence(there.unwrap_or(text), selector))
    }

    pub(super) fn announced(&self, sentence: &str) -> Option<Sighting> {
        let said = terms(sentence);
        let after = self.after();
        let is_error =
            after.surface == Surface::Dialog && terms(&title(after)).contains(&stem("error"));
        let complaints = after.widgets.iter().filter(|_| is_error).map(|it| &it.text);
        let toast = self.toasts().chain(complaints).find(|toast| {
            // What follows a colon is a name or a value, which no reporter repeats.
            let lead = toast.split([':', '/']).next().unwrap_or_default();
            let words = terms(&telling_words(lead).join(" "));
            let shared = words.iter().filter(|word| said.contains(word)).count();
            shared > 1 && shared as f32 >= LEAST_SHARED * words.len() as f32
        })?;
        let lead = toast.split(|it: char| it.is_ascii_digit()).next()?;
        (!self.is_starved()).then(|| self.presence(toast, holding(lead)))
    }

    /// A label may lie further down, and a number depends on what was entered. So this needs a
    /// screen that does not scroll and, for a number, a keypad that shows the report's expression.
    pub(super) fn missing(&self, text: &str) -> Option<Sighting> {
        let (selector, after) = (quoted(text), self.after());
        let is_decisive = match text.parse::<f64>() {
            Ok(_) => has_keypad(after) && self.shows_expression(),
            Err(_) => !after.widgets.iter().any(|it| it.scrollable),
        };
        let was_seen = self.since().any(|screen| selector.find(screen).is_some());
        let holds = is_decisive && !was_seen && !self.shows(&selector) && !self.is_starved();
        (holds && after.surface.is_app()).then(|| self.absence(text, selector))
    }

    /// Keys may stand for several signs, so the display has the last word on what was entered.
    fn shows_expression(&self) -> bool {
        let values = self.reading.report.values.iter();
        let mut told = values
            .map(|it| outline(it))
            .filter(|it| it.contains(['(', ')', '+', '?']));
        told.any(|told| {
            self.after()
                .widgets
                .iter()
                .any(|it| outline(&it.text) == told)
        })
    }

    fn shows(&self, selector: &Selector) -> bool {
        let is_toast = |pattern: &Pattern| self.toasts().any(|toast| pattern.matches(toast));
        selector.find(self.after()).is_some() || selector.text.iter().any(is_toast)
    }

    fn presence(&self, text: &str, selector: Selector) -> Sighting {
        let (message, is_fleeting) = (
            format!("The screen shows {text:?}"),
            selector.find(self.after()).is_none(),
        );
        let sighting = self.sighting(
            FailureKind::TextShown,
            message,
            Some(Condition::NotVisible(selector)),
        );
        Sighting {
            is_fleeting,
            ..sighting
        }
    }

    fn absence(&self, text: &str, selector: Selector) -> Sighting {
        let message = format!("The screen does not show {text:?}");
        self.sighting(
            FailureKind::TextMissing,
            message,
            Some(Condition::Visible(selector)),
        )
    }
}

/// Finds a quotation as whole words: "12" is not in "120" or "1.12", nor "NaN" in "finance".
fn quoted(text: &str) -> Selector {
    let literal = |text| Pattern::literal(text).source().to_string();
    let text = text.trim_end_matches(['.', '!']);
    // The counts in a whole message are the reporter's own.
    let is_message = text
        .split(' ')
        .filter(|it| it.contains(char::is_alphabetic))
        .count()
        >= LEAST_MESSAGE_WORDS;
    // What follows it in brackets may be a link of its own.
    let text = text
        .split_once(" (")
        .filter(|_| is_message)
        .map_or(text, |it| it.0);
    let words = text.split(' ').map(|word| match word.parse::<u32>() {
        Ok(_) if is_message => r"\d+".into(),
        _ => literal(word),
    });
    let text = Vec::from_iter(words).join(" ");
    let source = format!(r"(.*[^\p{{L}}\d.,])?{text}([.,]?([^\p{{L}}\d.,].*)?)");
    Selector {
        text: Some(Pattern::new(&source)),
        ..Selector::default()
    }
}

/// An expression's digits, brackets and plus signs. Apps draw the other signs in their own ways.
fn outline(text: &str) -> String {
    let signs = text
        .chars()
        .filter(|it| !it.is_whitespace() && !it.is_alphabetic() && !",.".contains(*it));
    let outlined = signs.map(|it| {
        if it.is_ascii_digit() || "()+".contains(it) {
            it
        } else {
            '?'
        }
    });
    outlined.collect()
}

fn has_keypad(screen: &Screen) -> bool {
    offered(screen).iter().any(|it| it.shape == Shape::Key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expression_is_known_in_other_signs_but_not_with_one_left_out() {
        assert_eq!(outline("(1000 * 2) - 3"), outline("(1,000×2)−3"));
        assert_ne!(outline("(1+2)%"), outline("(12)%"));
        assert_ne!(outline("1+2)*3"), outline("1+2(*3"));
    }

    #[test]
    fn a_quotation_is_found_as_whole_words() {
        let finds = |quote, text| quoted(quote).text.unwrap().matches(text);
        assert!(finds("12", "12") && finds("12", "Total: 12 items") && finds("NaN", "NaN km."));
        assert!(finds("Could not save.", "Error: could not save") && finds("(a+b)", "x = (a+b)."));
        assert!(!finds("12", "120") && !finds("12", "1.12") && !finds("12", "12.5"));
        assert!(!finds("NaN", "finance") && !finds("2 tasks left", "3 tasks left"));
        assert!(finds(
            "You have 2 tasks left to do",
            "You have 31 tasks left to do"
        ));
    }
}
