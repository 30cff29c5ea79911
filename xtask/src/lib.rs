//! The project's own chores, run as `cargo xtask`.
//!
//! [`sample`] builds the sample APKs; the end-to-end tests call it too.

pub mod activities;
pub mod adb;
mod batch;
pub mod bench;
pub mod demo;
pub mod embedded;
pub mod exported;
pub mod format_java;
pub mod large;
pub mod maestro;
mod maven;
mod measure;
pub mod package;
pub mod preloaded;
pub mod review_score;
pub mod sample;
pub mod steadiness;
pub mod steps_score;
pub mod sweep;
mod table;
pub mod workspace;
