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
