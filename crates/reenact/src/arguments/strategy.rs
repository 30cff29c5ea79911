//! The strategies, and the options that go with each.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::Reproduce;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Strategy {
    /// Follow the report, and fill in the steps that it leaves out
    Guided,
    /// RepRev: search depth first, where the report's words point
    Reprev,
    /// AdbGPT: let a language model choose each action; needs --llm and --model
    Adbgpt,
    /// Act at random, as a baseline
    Random,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Ablation {
    OneStep,
    ReviewProcessing,
    FewShot,
    ChainOfThought,
}

impl Reproduce {
    /// Refuses an option that the strategy would ignore, where that would mislead.
    pub fn check(&self) -> Result<()> {
        let is_adbgpt = self.strategy == Strategy::Adbgpt;
        ensure!(
            !is_adbgpt || self.model.llm.is_some(),
            "--strategy adbgpt needs a language model: give --llm URL and --model NAME, such as \
             --llm http://localhost:11434/v1 --model llama3.1"
        );
        ensure!(
            is_adbgpt || self.strategy == Strategy::Guided || self.model.llm.is_none(),
            "this strategy asks no model; drop --llm, or choose guided or adbgpt"
        );
        let owner = self.without.map(|part| match part {
            Ablation::OneStep | Ablation::ReviewProcessing => Strategy::Reprev,
            Ablation::FewShot | Ablation::ChainOfThought => Strategy::Adbgpt,
        });
        ensure!(
            owner.is_none_or(|owner| owner == self.strategy),
            "--without names a part that this strategy does not have"
        );
        Ok(())
    }
}

impl From<Ablation> for reenact_search::Ablation {
    fn from(ablation: Ablation) -> Self {
        match ablation {
            Ablation::OneStep => Self::OneStep,
            Ablation::ReviewProcessing => Self::ReviewProcessing,
            Ablation::FewShot => Self::FewShot,
            Ablation::ChainOfThought => Self::ChainOfThought,
        }
    }
}

impl From<Strategy> for reenact_search::Strategy {
    fn from(strategy: Strategy) -> Self {
        match strategy {
            Strategy::Guided => Self::Guided,
            Strategy::Reprev => Self::Reprev,
            Strategy::Adbgpt => Self::Adbgpt,
            Strategy::Random => Self::Random,
        }
    }
}
