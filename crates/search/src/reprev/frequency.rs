//! Which words belong to this app: those that its reviews use and other apps' reviews do not.

use std::collections::HashMap;
use std::sync::LazyLock;

use reenact_language::{data_lines, stem, words};

/// The paper's corpus has 17 apps. Ours is small, so it is scaled up until it outweighs one app's
/// reviews as much, or every word of a much-reviewed app would pass.
const OTHER_APPS: f32 = 16.0;

static CORPUS: LazyLock<Counts> = LazyLock::new(|| {
    let mut counts = Counts::default();
    for line in data_lines(include_str!("../../data/reprev/review-words.txt")) {
        let (count, list) = line.split_once(": ").unwrap_or_default();
        let count = count.parse().unwrap_or_default();
        list.split(' ').for_each(|word| counts.add(word, count));
    }
    counts
});

/// How often each word is used, in any of its forms.
#[derive(Default)]
pub struct Counts {
    by_stem: HashMap<String, f32>,
    total: f32,
}

impl Counts {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = Self::default();
        texts
            .flat_map(words)
            .for_each(|word| counts.add(&word, 1.0));
        counts
    }

    fn add(&mut self, word: &str, count: f32) {
        *self.by_stem.entry(stem(word)).or_default() += count;
        self.total += count;
    }

    pub fn get(&self, word: &str) -> f32 {
        self.by_stem.get(&stem(word)).copied().unwrap_or(0.0)
    }

    /// The share of a word's uses in all reviews that falls to these: 1 if no other app has it.
    pub fn score(&self, word: &str) -> f32 {
        let scale = (OTHER_APPS * self.total / CORPUS.total).max(1.0);
        let own = self.get(word);
        own / (own + scale * CORPUS.get(word)).max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_of_this_app_alone_scores_one() {
        assert_eq!(
            Counts::of(["sourdough"].into_iter()).score("sourdough"),
            1.0
        );
    }

    #[test]
    fn a_common_word_stays_low_however_many_reviews_there_are() {
        let review = "Sync is the best thing in a long while, and sync is why I like it a lot";
        let counts = Counts::of(std::iter::repeat_n(review, 5000));
        assert!(counts.score("syncing") > 0.3);
        assert!(counts.score("the") < 0.3);
    }
}
