//! One module for each command.

pub mod cache;
pub mod completions;
pub mod doctor;
pub mod explore;
pub mod export;
pub mod mcp;
pub mod replay;
pub mod reproduce;
pub mod steps;
pub mod triage;

/// What a command comes to, for people and for programs.
pub struct Answer {
    pub text: String,
    pub json: String,
    pub exit: u8,
}

impl Answer {
    /// An answer whose files could not be saved is still told, but the command fails.
    pub fn unless_lost(mut self, loss: Option<anyhow::Error>) -> Self {
        if let Some(error) = loss {
            crate::terminal::note(&format!("error: {error:#}"));
            self.exit = crate::exit::BAD_INPUT;
        }
        self
    }
}
