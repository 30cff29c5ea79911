//! A result as people and test suites read it.
//!
//! A [`Dossier`] is a reproduction with its report, its app and a [`Film`] of its flow. It gives
//! the page, the comment, the animation and the [`junit`] file. Other pages share the look through
//! [`document`]. Text from a report or an app stays text in all of them.

mod comment;
mod dossier;
mod film;
mod html;
pub mod junit;
pub mod markdown;
mod story;
pub mod words;

pub use dossier::{Dossier, File};
pub use film::Film;
pub use html::document;
