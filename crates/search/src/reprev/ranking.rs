//! The informative words of a review, and the score that they give a widget.

use std::collections::{BTreeSet, HashMap};

use reenact_device::Screen;
use reenact_language::{Similarity, is_stop_word, words};

use super::frequency::Counts;
use super::normalise::{Labels, is_content_word};
use super::patterns::involved;
use crate::moves::Move;
use crate::{Ablation, App, Options};

/// The paper's threshold for the frequency score.
const INFORMATIVE: f32 = 0.3;
/// For the paper's cosine of 0.6 in word2vec: what [`Similarity::score`] makes of 0.55 in ours.
const SIMILAR: f32 = 0.33;
/// These bound the cost of scoring a screen.
const MOST_INFORMATIVE: usize = 150;
const MOST_WIDGET_WORDS: usize = 12;

/// The words that stand for a widget. Its whole text is one of them, to meet a review's label.
pub type Representation = BTreeSet<String>;

pub struct Ranking<'a> {
    informative: Vec<String>,
    /// How often each word stands on the app's widgets.
    in_app: Counts,
    similarity: &'a Similarity,
    /// For a widget's word: what it is worth to each informative word.
    worth: HashMap<String, Vec<f32>>,
}

impl<'a> Ranking<'a> {
    pub fn new(review: &str, app: &App, similarity: &'a Similarity, options: &Options) -> Self {
        let strings = app.strings.iter().flat_map(|strings| strings.iter());
        let strings = strings.filter_map(|(_, all)| Some(&*all.first()?.text));
        let laid_out = app.places.iter().flat_map(|place| &place.labels);
        let texts: BTreeSet<&str> = strings.chain(laid_out.map(|it| &*it.text)).collect();
        let mut informative = match options.ablation {
            Some(Ablation::ReviewProcessing) => words(review),
            _ => informative(review, &Labels::new(texts.iter().copied()), options.reviews),
        };
        let mut seen = BTreeSet::new();
        informative.retain(|word| seen.insert(word.clone()));
        informative.truncate(MOST_INFORMATIVE);
        crate::trace!("informative words: {informative:?}");
        Self {
            informative,
            in_app: Counts::of(texts.into_iter()),
            similarity,
            worth: HashMap::new(),
        }
    }

    /// Embeds a screen's words in one batch.
    pub fn prepare<'w>(&'w self, widgets: impl Iterator<Item = &'w Representation>) {
        let new = widgets.flatten().filter(|it| !self.worth.contains_key(*it));
        let single = new.chain(&self.informative).filter(|it| !it.contains(' '));
        self.similarity.prepare(single.map(String::as_str));
    }

    /// The sum, over the informative words, of the best that any word of the widget is worth.
    pub fn score(&mut self, widget: &Representation) -> f32 {
        let mut best = vec![0.0_f32; self.informative.len()];
        for word in widget {
            if !self.worth.contains_key(word) {
                let worth = self.informative.iter().map(|it| self.worth(it, word));
                self.worth.insert(word.clone(), worth.collect());
            }
            let pairs = best.iter_mut().zip(&self.worth[word]);
            pairs.for_each(|(best, &worth)| *best = best.max(worth));
        }
        best.iter().sum()
    }

    fn worth(&self, informative: &str, word: &str) -> f32 {
        if informative.contains(' ') || word.contains(' ') {
            return f32::from(informative == word);
        }
        match self.similarity.score(informative, word) {
            likeness @ SIMILAR.. => likeness / self.in_app.get(word).max(1.0),
            _ => 0.0,
        }
    }
}

/// The words of the grammatical patterns, and then those with a high frequency score.
fn informative(review: &str, labels: &Labels, reviews: &[String]) -> Vec<String> {
    let clauses = labels.normalise(review);
    let in_patterns = clauses.iter().flat_map(|clause| involved(clause));
    let own = Counts::of(reviews.iter().map(String::as_str).chain([review]));
    let is_telling = |word: &String| {
        word.chars().count() > 1 && is_content_word(word) && own.score(word) > INFORMATIVE
    };
    let frequent = words(review).into_iter().filter(is_telling);
    in_patterns.map(String::from).chain(frequent).collect()
}

/// The words of a widget's text or, if it has none, those of its description and id.
pub fn represent(screen: &Screen, made: &Move) -> Representation {
    let has_text = made.widget.is_some_and(|index| {
        let mut whole = std::iter::once(index).chain(screen.descendants(index));
        !made.is_field() && whole.any(|at| !screen.widgets[at].text.trim().is_empty())
    });
    let names = &made.names[..made.names.len().min(if has_text { 1 } else { usize::MAX })];
    let single = names.iter().flat_map(|name| words(name));
    let single = single.filter(|word| !is_stop_word(word));
    let whole = names.first().map(|name| words(name).join(" "));
    single.take(MOST_WIDGET_WORDS).chain(whole).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_apps_reviews_make_a_word_outside_any_pattern_informative() {
        let labels = Labels::new(std::iter::empty());
        let read = |reviews: &[String]| informative("Sync crashes", &labels, reviews);
        assert!(read(&[]).is_empty());
        assert_eq!(read(&vec!["I love the sync".into(); 200]), ["sync"]);
    }

    #[test]
    fn a_word_on_many_widgets_counts_for_less() {
        let similarity = Similarity::lexical();
        let mut ranking = Ranking {
            informative: vec!["export".into(), "recipe".into()],
            in_app: Counts::of(["New recipe", "Share recipe", "Export"].into_iter()),
            similarity: &similarity,
            worth: HashMap::new(),
        };
        let mut score = |text| ranking.score(&words(text).into_iter().collect());
        let scores = ["Export recipe", "Export", "Share recipe", "About"].map(&mut score);
        assert_eq!(scores, [1.5, 1.0, 0.5, 0.0]);
    }
}
