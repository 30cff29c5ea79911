//! The project's own chores, run as `cargo xtask`.
//!
//! [`sample`] builds the sample APKs; the end-to-end tests call it too.

pub mod demo;
pub mod format_java;
mod maven;
pub mod sample;
pub mod workspace;
