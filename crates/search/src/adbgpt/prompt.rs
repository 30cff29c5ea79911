//! A prompt: the task, worked examples with their reasoning, and the question.

use reenact_language::Conversation;

use crate::Ablation;

/// A file holds the task, and then each example as its question, reasoning and answer.
pub struct Prompt {
    file: &'static str,
    longest_answer: u64,
}

pub const EXTRACTION: Prompt = Prompt {
    file: include_str!("../../data/adbgpt/extraction.txt"),
    longest_answer: 1024,
};

pub const GUIDANCE: Prompt = Prompt {
    file: include_str!("../../data/adbgpt/guidance.txt"),
    longest_answer: 512,
};

pub const CHECKING: Prompt = Prompt {
    file: include_str!("../../data/checking.txt"),
    longest_answer: 256,
};

impl Prompt {
    pub fn asking(&self, question: String, ablation: Option<Ablation>) -> Conversation {
        let mut sections = self.file.split("\n=== ");
        let task = sections.next().unwrap_or_default();
        let parts: Vec<&str> = sections
            .filter_map(|it| Some(it.split_once('\n')?.1.trim()))
            .collect();
        let mut turns = Vec::new();
        for &[question, reasoning, answer] in parts.as_chunks().0 {
            match ablation {
                Some(Ablation::FewShot) => {}
                Some(Ablation::ChainOfThought) => turns.extend([question.into(), answer.into()]),
                _ => turns.extend([question.into(), format!("{reasoning}\n{answer}")]),
            }
        }
        turns.push(question);
        Conversation {
            system: task.into(),
            turns,
            longest_answer: self.longest_answer,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::answer::{Pick, pick, steps};
    use super::*;

    fn answers(prompt: &Prompt, ablation: Option<Ablation>) -> Vec<String> {
        let turns = prompt.asking("question".into(), ablation).turns;
        turns.into_iter().skip(1).step_by(2).collect()
    }

    #[test]
    fn the_examples_answer_in_the_form_that_is_read() {
        let lists = answers(&EXTRACTION, None).into_iter();
        let lengths: Vec<_> = lists.map(|it| steps(&it).unwrap().len()).collect();
        assert_eq!(lengths, [7, 5, 4]);
        let picks: Vec<_> = answers(&GUIDANCE, None)
            .iter()
            .map(|it| pick(it).unwrap())
            .collect();
        assert_eq!(picks, [Pick::Target(3), Pick::Way(2), Pick::Way(3)]);
    }

    #[test]
    fn the_ablations_drop_the_examples_or_their_reasoning() {
        assert!(answers(&GUIDANCE, Some(Ablation::FewShot)).is_empty());
        assert_eq!(
            answers(&GUIDANCE, Some(Ablation::ChainOfThought))[0],
            "[id=3]"
        );
    }
}
