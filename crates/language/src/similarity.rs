use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::ModelFiles;
use crate::embedder::{Embedder, Embedding};
use crate::lexical::Phrase;

/// The cosines that the model gives to unrelated short phrases, and to paraphrases.
const UNRELATED_COSINE: f32 = 0.3;
const PARAPHRASE_COSINE: f32 = 0.9;
/// The most that meaning alone can score: the very words are better evidence.
const MEANING_ALONE: f32 = 0.8;
/// How much of the distance to 1 the weaker kind of evidence can close.
const AGREEMENT: f32 = 0.4;
/// What is left of a score between opposites, such as "import notes" and "Export notes".
const CONTRADICTION: f32 = 0.5;
/// The memory is emptied past this many texts, as a screen may show endless new ones.
const MOST_REMEMBERED: usize = 30_000;

/// Scores phrases against labels, and remembers the work for each text.
#[derive(Default)]
pub struct Similarity {
    phrases: Mutex<HashMap<String, Arc<Phrase>>>,
    meanings: Mutex<Meanings>,
}

#[derive(Default)]
struct Meanings {
    embedder: Option<Embedder>,
    known: HashMap<Vec<String>, Embedding>,
    fault: Option<String>,
}

impl Similarity {
    /// With no model: scores come from the words alone.
    pub fn lexical() -> Self {
        Self::default()
    }

    /// Returns at once. The model loads on a thread, and the first score that needs it waits, so
    /// that no score depends on timing.
    pub fn with_model(files: ModelFiles) -> Self {
        let similarity = Self::default();
        locked(&similarity.meanings).embedder = Some(Embedder::start(files));
        similarity
    }

    /// Why the model could not be used, if it failed. Scores are lexical from then on.
    pub fn fault(&self) -> Option<String> {
        locked(&self.meanings).fault.clone()
    }

    /// Embeds in one batch the texts that are about to be scored, which is quicker than singly.
    pub fn prepare<'a>(&self, texts: impl IntoIterator<Item = &'a str>) {
        let phrases: Vec<_> = texts.into_iter().map(|text| self.phrase(text)).collect();
        locked(&self.meanings).learn(&phrases);
    }

    /// From 0 to 1: 1 is the same words, above 0.7 a good match, below 0.3 unrelated.
    pub fn score(&self, phrase: &str, label: &str) -> f32 {
        self.score_with(phrase, label, |pair| locked(&self.meanings).closeness(pair))
    }

    /// As [`Similarity::score`], from the words alone: quick enough for all of an app's strings.
    pub fn lexical_score(&self, phrase: &str, label: &str) -> f32 {
        self.score_with(phrase, label, |_| 0.0)
    }

    fn score_with(&self, phrase: &str, label: &str, meaning: impl Fn(&Pair) -> f32) -> f32 {
        let pair = [self.phrase(phrase), self.phrase(label)];
        let lexical = pair[0].score(&pair[1]);
        if lexical == 1.0 {
            return 1.0;
        }
        let meaning = meaning(&pair);
        let (stronger, weaker) = (lexical.max(meaning), lexical.min(meaning));
        let score = stronger + AGREEMENT * weaker * (1.0 - stronger);
        if score > 0.0 && pair[0].contradicts(&pair[1]) {
            score * CONTRADICTION
        } else {
            score
        }
    }

    fn phrase(&self, text: &str) -> Arc<Phrase> {
        let mut phrases = locked(&self.phrases);
        if let Some(phrase) = phrases.get(text) {
            return phrase.clone();
        }
        if phrases.len() >= MOST_REMEMBERED {
            phrases.clear();
        }
        let phrase = Arc::new(Phrase::new(text));
        phrases.insert(text.into(), phrase.clone());
        phrase
    }
}

type Pair = [Arc<Phrase>; 2];

impl Meanings {
    fn closeness(&mut self, pair: &Pair) -> f32 {
        if !pair.iter().all(|phrase| has_meaning(phrase)) {
            return 0.0;
        }
        self.learn(pair);
        let [Some(one), Some(other)] = pair.each_ref().map(|phrase| self.known.get(&phrase.words))
        else {
            return 0.0;
        };
        let share = (one.cosine(other) - UNRELATED_COSINE) / (PARAPHRASE_COSINE - UNRELATED_COSINE);
        MEANING_ALONE * share.clamp(0.0, 1.0)
    }

    fn learn(&mut self, phrases: &[Arc<Phrase>]) {
        let Some(embedder) = &self.embedder else {
            return;
        };
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        let mut new: Vec<_> = phrases
            .iter()
            .filter(|phrase| has_meaning(phrase) && !self.known.contains_key(&phrase.words))
            .map(|phrase| phrase.words.clone())
            .collect();
        if new.is_empty() {
            return;
        }
        new.sort();
        new.dedup();
        match embedder.embed(new.iter().map(|words| words.join(" ")).collect()) {
            Ok(embeddings) => self.known.extend(new.into_iter().zip(embeddings)),
            Err(cause) => {
                self.fault = Some(format!("the sentence-embedding model failed: {cause}"));
                self.embedder = None;
            }
        }
    }
}

/// The model knows English only, and finds any two numbers, signs or single letters alike.
fn has_meaning(phrase: &Phrase) -> bool {
    let is_word = |word: &String| word.len() > 1 && word.bytes().all(|b| b.is_ascii_alphabetic());
    phrase.words.iter().any(is_word)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn score(phrase: &str, label: &str) -> f32 {
        Similarity::lexical().score(phrase, label)
    }

    #[test]
    fn the_same_words_score_one_however_they_are_written() {
        assert_eq!(score("add note", "ADD NOTE…"), 1.0);
        assert_eq!(score("log in", "Login"), 1.0);
        assert_eq!(score("add note", "addNote"), 1.0);
    }

    #[test]
    fn synonyms_slips_and_ids_match_well() {
        for (phrase, label) in [
            ("preferences", "Settings"),
            ("three dots", "More options"),
            ("+", "Add"),
            ("create a recipe", "New recipe"),
            ("calender", "Calendar"),
            ("share", "action_share"),
            ("sign in", "Log in"),
        ] {
            assert!(score(phrase, label) > 0.7, "{phrase}");
        }
    }

    #[test]
    fn opposites_and_strangers_match_badly() {
        for (phrase, label) in [
            ("import recipes", "Export recipes"),
            ("level 2", "Level 3"),
            ("save button", "Cancel button"),
            ("", ""),
        ] {
            assert!(score(phrase, label) < 0.3, "{phrase}");
        }
    }

    #[test]
    fn the_very_word_beats_a_synonym_and_a_longer_label() {
        assert!(score("delete", "Deleting") > score("delete", "Remove"));
        assert!(score("delete", "Remove") > score("delete", "Delete every old backup"));
    }

    #[test]
    fn a_model_that_cannot_load_is_told_and_words_still_count() {
        let similarity = Similarity::with_model(ModelFiles {
            network: "absent.onnx".into(),
            tokenizer: "absent.json".into(),
        });
        assert!(similarity.score("remove", "Delete") > 0.7);
        assert!(similarity.fault().is_some());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn scores_lie_between_zero_and_one(phrase in "\\PC{0,30}", label in "[a-d +]{0,30}") {
            prop_assert!((0.0..=1.0).contains(&score(&phrase, &label)));
            prop_assert!((0.0..=1.0).contains(&score(&label, &phrase)));
        }
    }
}
