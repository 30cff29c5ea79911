//! The real binary on the sample apps, which these tests build for themselves.
//!
//! They share the user's cache, so only the first run downloads anything.

mod adb;
mod bad_input;
mod bugs;
mod builds;
mod commands;
mod confinement;
mod conformance;
mod damage;
mod desk;
mod device;
mod export;
mod gaps;
#[cfg(unix)]
mod interruption;
mod limits;
mod mcp;
mod model_server;
mod package;
mod pages;
mod papers;
mod planner;
mod runner;
mod triage;
