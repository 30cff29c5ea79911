//! What a report is about, so that those which say the same are searched for once.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use reenact_apk::Strings;
use reenact_language::{data_lines, is_stop_word, stem, words};
use reenact_report::{BugReport, Step, Verb};

/// Longer strings are messages, whose words could be any.
const LONGEST_LABEL_WORDS: usize = 4;

/// What each part of a report adds to its information.
const TRACE: usize = 100;
const LABELLED_STEP: usize = 4;
const STEP: usize = 2;
const MOST_STEPS: usize = 8;

static FILLER: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let lines = data_lines(include_str!("../data/review-filler.txt"));
    lines.flat_map(str::split_whitespace).map(stem).collect()
});

/// The stems of the words on an app's buttons and menus.
#[derive(Default)]
pub struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub fn of(strings: &Strings) -> Self {
        let english = strings.iter().filter_map(|(_, all)| all.first());
        Self::of_labels(
            english.map(|it| it.text.as_str()),
            strings.app_name.as_deref(),
        )
    }

    fn of_labels<'a>(labels: impl Iterator<Item = &'a str>, app_name: Option<&str>) -> Self {
        let short = labels
            .map(words)
            .filter(|it| it.len() <= LONGEST_LABEL_WORDS);
        let mut stems: HashSet<_> = short.flatten().map(|word| stem(&word)).collect();
        for word in words(app_name.unwrap_or_default()) {
            stems.remove(&stem(&word));
        }
        Self(stems)
    }
}

/// Reports with equal parts say the same.
pub struct Gist {
    /// From a stem, or another mark, to how people are shown it.
    parts: BTreeMap<String, String>,
    /// The more, the likelier a search is to succeed.
    pub information: usize,
    /// The part of that which is the action said to cause the fault.
    pub trigger: usize,
}

impl Gist {
    pub fn of(report: &BugReport, vocabulary: &Vocabulary) -> Self {
        let steps = steps_to_the_fault(report);
        let named = steps
            .iter()
            .flat_map(|it| [&it.target, &it.place, &it.value]);
        let named = telling_words(named.flatten());
        let mut parts = telling_words(report.crash_sentences.iter());
        parts.extend(named.clone());
        // The app's own words tell two faults apart; a reviewer's other words mostly differ by chance.
        parts.retain(|stem, _| vocabulary.0.contains(stem));
        if parts.is_empty() {
            parts = named;
        }
        let mut mark = |text: String| parts.insert(format!(":{text}"), text);
        for gesture in steps.iter().filter_map(|step| gesture(step.action)) {
            mark(gesture.into());
        }
        if report.claims_launch_crash {
            mark("at launch".into());
        }
        if let Some(trace) = &report.trace {
            let exception = trace.root().map_or("", |root| &root.exception);
            let frame = trace.app_frame().map(|it| it.qualified_method());
            mark(format!("{exception} {}", frame.unwrap_or_default()));
        }
        let worth = |step: &&Step| if step.literal { LABELLED_STEP } else { STEP };
        let information = match parts.is_empty() {
            true => 0,
            false => {
                let steps: usize = steps.iter().take(MOST_STEPS).map(worth).sum();
                1 + steps + report.preconditions.len() + TRACE * report.trace.iter().len()
            }
        };
        let trigger = steps.iter().filter(|it| it.before_crash).map(worth).max();
        Self {
            parts,
            information,
            trigger: trigger.unwrap_or_default(),
        }
    }

    pub fn marks(&self) -> impl Iterator<Item = &str> {
        self.parts.keys().map(String::as_str)
    }

    pub fn words(&self) -> String {
        match self.parts.is_empty() {
            true => "no details".into(),
            false => Vec::from_iter(self.parts.values().cloned()).join(", "),
        }
    }
}

/// What follows the crash is the reviewer's attempts at a cure.
fn steps_to_the_fault(report: &BugReport) -> Vec<&Step> {
    let last = report.steps.iter().rposition(|step| step.before_crash);
    let end = last.map_or(report.steps.len(), |last| last + 1);
    report.steps[..end].iter().collect()
}

fn telling_words<'a>(texts: impl Iterator<Item = &'a String>) -> BTreeMap<String, String> {
    let all = texts.flat_map(|text| words(text));
    // Numbers are mostly those of versions and phones.
    let all = all.filter(|it| it.len() > 1 && !it.starts_with(char::is_numeric));
    let stemmed = all.filter(|it| !is_stop_word(it)).map(|it| (stem(&it), it));
    stemmed.filter(|it| !FILLER.contains(&it.0)).collect()
}

/// The actions that say something even with no target.
fn gesture(action: Verb) -> Option<&'static str> {
    match action {
        Verb::Back => Some("back"),
        Verb::Home => Some("leave the app"),
        Verb::LongPress => Some("long press"),
        Verb::Menu => Some("menu"),
        Verb::Rotate => Some("rotate"),
        Verb::Scroll => Some("scroll"),
        Verb::Swipe => Some("swipe"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use reenact_report::Evidence;

    use super::*;

    fn gist(text: &str) -> Gist {
        let vocabulary = Vocabulary::of_labels(["Export", "Shelves"].into_iter(), None);
        Gist::of(
            &BugReport::from_text(text, Evidence::default()),
            &vocabulary,
        )
    }

    #[test]
    fn other_words_for_one_fault_have_one_gist() {
        let marks = |text| Vec::from_iter(gist(text).marks().map(String::from));
        let export = marks("Crashes when I tap Export");
        assert_eq!(
            marks("Rubbish, exporting force closes it every time"),
            export
        );
        assert_ne!(marks("Crashes when I open the shelves"), export);
        assert_ne!(marks("Crashes when I tap Export and then rotate"), export);
        assert_eq!(marks("Keeps crashing, please fix"), [""; 0]);
    }

    #[test]
    fn a_trace_tells_more_than_steps_and_steps_more_than_anger() {
        let information = [
            "java.io.IOException\n at org.example.Export.run(Export.java:3)",
            "Open the shelves and tap Export. It crashes",
            "Crashes when I tap Export",
            "Crashes all the time!!!",
        ];
        let information = information.map(|text| gist(text).information);
        assert!(
            information.is_sorted_by(|one, next| one > next),
            "{information:?}"
        );
    }
}
