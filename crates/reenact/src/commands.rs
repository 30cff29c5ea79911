//! One module for each command.

pub mod doctor;
pub mod explore;
pub mod replay;
pub mod reproduce;
pub mod steps;

/// What a command comes to, for people and for programs.
pub struct Answer {
    pub text: String,
    pub json: String,
    pub exit: u8,
}
