//! A result as people and test suites read it.

pub mod junit;
pub mod words;
