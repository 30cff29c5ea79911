//! A result as people and test suites read it.
