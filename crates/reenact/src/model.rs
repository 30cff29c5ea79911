//! The language model that the options name, and what it has cost.

use anyhow::Result;
use reenact_cache::Cache;
use reenact_language::{ChatModel, Endpoint, Usage};
use reenact_report::Step;
use reenact_search::Adviser;
use serde::Serialize;

use crate::arguments;
use crate::prose::count;

/// `None` without `--llm`: then nothing can be sent.
pub fn open(arguments: &arguments::Model) -> Result<Option<ChatModel>> {
    let (Some(url), Some(name)) = (&arguments.llm, &arguments.model) else {
        return Ok(None);
    };
    let endpoint = Endpoint::new(url, name)?;
    Ok(Some(ChatModel::new(
        endpoint,
        Cache::open()?,
        arguments.llm_tokens,
    )))
}

/// The `llm` of a result.
#[derive(Serialize)]
pub struct Consultation {
    model: String,
    #[serde(flatten)]
    usage: Usage,
    malformed_answers: u32,
    /// As the model extracted them.
    steps: Vec<String>,
}

impl Consultation {
    pub fn new(model: &ChatModel, adviser: &Adviser) -> Self {
        let text = |step: &Step| step.text.clone();
        Self {
            model: model.name().into(),
            usage: model.usage(),
            malformed_answers: adviser.malformed(),
            steps: adviser.steps().iter().map(text).collect(),
        }
    }

    pub fn summary(&self) -> String {
        let Self { model, usage, .. } = self;
        format!(
            "{model}: {} tokens in and {} out, {}, {} cached, {} malformed",
            usage.input_tokens,
            usage.output_tokens,
            count(usage.requests as usize, "request"),
            usage.cached_answers,
            self.malformed_answers,
        )
    }
}
