//! A client for chat models behind OpenAI's or Anthropic's protocol.

mod endpoint;
mod transport;

use std::cell::Cell;
use std::fs;
use std::time::{Duration, Instant};

use reenact_cache::{Cache, CacheError, sha256_of_parts};
use serde::Serialize;

pub use endpoint::Endpoint;

const SHELF: &str = "answers";
const ANSWER_FILE: &str = "answer.txt";
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);
/// Fewer than is usual, so that an estimate errs towards the cap.
const BYTES_PER_TOKEN: u64 = 3;

/// Whatever answers a conversation.
pub trait Chat {
    fn answer(&self, conversation: &Conversation, deadline: Instant) -> Result<String, ChatError>;
}

#[derive(Clone, Debug)]
pub struct Conversation {
    pub system: String,
    /// The user's and the model's in turn, the user's first and last.
    pub turns: Vec<String>,
    /// In tokens.
    pub longest_answer: u64,
}

/// What a model has cost. An answer from the cache costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Usage {
    pub requests: u64,
    pub cached_answers: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum ChatError {
    #[error("the model's address {0}")]
    Address(String),
    #[error("the model at {url} failed: {cause}")]
    Server { url: String, cause: String },
    #[error("the next question could pass the cap of {0} tokens, which --llm-tokens raises")]
    TokenCap(u64),
    #[error("the time ran out while the model was answering")]
    OutOfTime,
    #[error(transparent)]
    Cache(#[from] CacheError),
}

/// A model on a server. Its answers are kept, so the same question is paid for once.
pub struct ChatModel {
    endpoint: Endpoint,
    agent: ureq::Agent,
    cache: Cache,
    token_cap: u64,
    usage: Cell<Usage>,
}

impl ChatModel {
    /// Sends nothing yet.
    pub fn new(endpoint: Endpoint, cache: Cache, token_cap: u64) -> Self {
        cache.prune(SHELF, |_, idle| idle > KEPT_FOR);
        Self {
            agent: transport::agent(&endpoint),
            endpoint,
            cache,
            token_cap,
            usage: Cell::default(),
        }
    }

    pub fn name(&self) -> &str {
        &self.endpoint.model
    }

    pub fn usage(&self) -> Usage {
        self.usage.get()
    }

    fn ask(&self, conversation: &Conversation, deadline: Instant) -> Result<String, ChatError> {
        let estimate = |text: &String| (text.len() as u64).div_ceil(BYTES_PER_TOKEN);
        let texts = conversation.turns.iter().chain([&conversation.system]);
        let (asked, mut usage) = (texts.map(estimate).sum(), self.usage());
        let spent = usage.input_tokens.saturating_add(usage.output_tokens);
        if asked + conversation.longest_answer > self.token_cap.saturating_sub(spent) {
            return Err(ChatError::TokenCap(self.token_cap));
        }
        let request = self.endpoint.request(conversation);
        let reply = transport::send(&self.agent, &self.endpoint, request, deadline)?;
        let output = reply.output_tokens.unwrap_or_else(|| estimate(&reply.text));
        usage.requests += 1;
        usage.input_tokens =
            (usage.input_tokens).saturating_add(reply.input_tokens.unwrap_or(asked));
        usage.output_tokens = usage.output_tokens.saturating_add(output);
        self.usage.set(usage);
        Ok(reply.text)
    }
}

impl Chat for ChatModel {
    fn answer(&self, conversation: &Conversation, deadline: Instant) -> Result<String, ChatError> {
        let request = self.endpoint.request(conversation).to_string();
        let name = format!(
            "{SHELF}/{}",
            sha256_of_parts([&self.endpoint.url, &request])
        );
        let before = self.usage();
        let entry = self.cache.entry(&name, &|_| (), |folder| {
            let answer = self.ask(conversation, deadline)?;
            fs::write(folder.join(ANSWER_FILE), answer).map_err(CacheError::at(folder))?;
            Ok::<_, ChatError>(())
        })?;
        if self.usage() == before {
            let cached_answers = before.cached_answers + 1;
            self.usage.set(Usage {
                cached_answers,
                ..before
            });
        }
        let path = entry.path().join(ANSWER_FILE);
        Ok(fs::read_to_string(&path).map_err(CacheError::at(&path))?)
    }
}
