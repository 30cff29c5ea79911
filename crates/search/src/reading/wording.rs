//! A report's prose as short phrases, for when its steps were read badly or not at all.

use reenact_language::Similarity;
use reenact_report::BugReport;

use super::vocabulary::telling_words;

/// Each phrase costs an embedding, so the words far from the claim go first.
const MOST_WORDS: usize = 60;

pub struct Wording {
    /// Each telling word, and each two that follow one another.
    phrases: Vec<Phrase>,
}

struct Phrase {
    text: String,
    /// It stands in a sentence that claims the crash, or in the one before.
    is_at_crash: bool,
}

/// How like a name the likest phrase is: of the whole report, and of those at the crash.
#[derive(Clone, Copy, Debug, Default)]
pub struct Naming {
    pub anywhere: f32,
    pub at_crash: f32,
}

impl Naming {
    pub fn or(self, other: Self) -> Self {
        Self {
            anywhere: self.anywhere.max(other.anywhere),
            at_crash: self.at_crash.max(other.at_crash),
        }
    }
}

impl Wording {
    pub fn new(report: &BugReport, similarity: &Similarity) -> Self {
        let lines = report.text.lines().flat_map(|line| line.split(". "));
        let sentences: Vec<&str> = lines.filter(|it| !it.trim().is_empty()).collect();
        let claims = |at: usize| {
            let mut last_steps = report.steps.iter().filter(|step| step.before_crash);
            sentences.get(at).is_some_and(|sentence| {
                let is_in = |told: &String| sentence.contains(told.trim_end_matches('.'));
                report.crash_sentences.iter().any(is_in) || last_steps.any(|it| is_in(&it.text))
            })
        };
        let is_at_crash = |at| claims(at) || claims(at + 1) && !claims_by_itself(sentences[at + 1]);
        let mut order: Vec<usize> = (0..sentences.len()).collect();
        order.sort_by_key(|&at| !is_at_crash(at));
        let (mut phrases, mut room) = (Vec::new(), MOST_WORDS);
        for at in order {
            // The store is named as a thing that the phone lacks, and plays nothing.
            let mut words = telling_words(&sentences[at].replace("Google Play", ""));
            words.truncate(room);
            room -= words.len();
            let texts = words.windows(1).chain(words.windows(2));
            phrases.extend(texts.map(|words| Phrase {
                text: words.join(" "),
                is_at_crash: is_at_crash(at),
            }));
        }
        similarity.prepare(phrases.iter().map(|phrase| phrase.text.as_str()));
        Self { phrases }
    }

    pub fn naming(&self, name: &str, similarity: &Similarity) -> Naming {
        let name = telling_words(name).join(" ");
        let each = self.phrases.iter().map(|phrase| {
            let score = similarity.score(&phrase.text, &name);
            Naming {
                anywhere: score,
                at_crash: if phrase.is_at_crash { score } else { 0.0 },
            }
        });
        each.fold(Naming::default(), Naming::or)
    }

    /// The single words at the crash.
    pub fn words_at_crash(&self) -> impl Iterator<Item = &str> {
        let at_crash = self.phrases.iter().filter(|it| it.is_at_crash);
        at_crash.map(|it| &*it.text).filter(|it| !it.contains(' '))
    }
}

/// A claim as short as "It crashes" leaves the cause to the sentence before.
fn claims_by_itself(sentence: &str) -> bool {
    const LEAST_WORDS: usize = 8;
    telling_words(sentence).len() >= LEAST_WORDS
}
