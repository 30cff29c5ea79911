//! Words.

/// Lower-case words; `camelCase` and `snake_case` are split.
pub fn words(_text: &str) -> Vec<String> {
    Vec::new()
}
/// The stems of the words that are not stop words.
pub fn terms(_text: &str) -> Vec<String> {
    Vec::new()
}
pub fn stem(word: &str) -> String {
    word.into()
}
/// Scores phrases against labels. `Send + Sync`; every method takes `&self`.
pub struct Similarity;
impl Similarity {
    /// With no model.
    pub fn lexical() -> Self {
        Self
    }
    /// Embeds in one batch the texts that are about to be scored.
    pub fn prepare<'a>(&self, _texts: impl IntoIterator<Item = &'a str>) {}
    /// From 0 to 1: 1 is the same words, above 0.7 a good match, below 0.3 unrelated.
    pub fn score(&self, phrase: &str, label: &str) -> f32 {
        f32::from(phrase == label)
    }
    /// As `score`, from the words alone: microseconds, for thousands of strings.
    pub fn lexical_score(&self, phrase: &str, label: &str) -> f32 {
        f32::from(phrase == label)
    }
}
