//! The commands and their options. The comments here are the text of `--help`.

pub mod app;
mod replay;
mod reproduce;
mod search;
mod strategy;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::commands;
use app::api_level;
pub use app::{App, Network};
pub use replay::Replay;
pub use reproduce::Reproduce;
pub use search::Search;

/// Reproduces an Android bug from what a user wrote, with no emulator.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = include_str!("help/reenact.txt"))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object on standard output
    #[arg(long, global = true, display_order = 900)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the failure that a report describes, with its stack trace and shortest flow
    #[command(after_help = include_str!("help/reproduce.txt"))]
    Reproduce(Reproduce),
    /// Run a Maestro flow as a test
    #[command(after_help = include_str!("help/replay.txt"))]
    Replay(Replay),
    /// Show how a report is understood; needs no device
    #[command(after_help = include_str!("help/steps.txt"))]
    Steps(Steps),
    /// Look for crashes with no report; each gets a minimal flow
    #[command(after_help = include_str!("help/explore.txt"))]
    Explore(Explore),
    #[command(flatten)]
    Triage(commands::triage::Command),
    /// Write a flow as a test for the app's own repository
    #[command(after_help = include_str!("help/export.txt"))]
    Export(commands::export::Arguments),
    /// Serve these abilities to a coding agent, over MCP on the standard streams
    #[command(after_help = include_str!("help/mcp.txt"))]
    Mcp(commands::mcp::Arguments),
    /// Show what is installed, what is missing and how to mend it
    #[command(after_help = include_str!("help/doctor.txt"))]
    Doctor(Doctor),
    /// Show or clear what set-up and earlier commands have stored
    #[command(after_help = include_str!("help/cache.txt"))]
    Cache(commands::cache::Arguments),
    /// Print the script that completes these commands in a shell
    #[command(after_help = include_str!("help/completions.txt"))]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Steps {
    /// A bug report or review: text, Markdown or an issue as JSON; - reads standard input
    pub report: PathBuf,
    /// The app, whose strings tell which words are labels
    #[arg(long, value_name = "APK")]
    pub app: Option<PathBuf>,
    /// R8's or ProGuard's mapping.txt, to retrace the report's stack trace
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    #[command(flatten)]
    pub model: Model,
}

#[derive(Args)]
pub struct Explore {
    #[command(flatten)]
    pub app: App,
    /// How many actions to try
    #[arg(long, value_name = "N", default_value_t = 300)]
    pub actions: usize,
    #[command(flatten)]
    pub search: Search,
    /// The folder for the flows, screenshots and result.json [default: reenact-out/APK]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Args)]
pub struct Doctor {
    /// Do the set-up now, so that later commands work offline
    #[arg(long)]
    pub install: bool,
    /// An Android version to install; may be repeated [default: the newest]
    #[arg(long, value_name = "API", value_parser = api_level, requires = "install")]
    pub android: Vec<u32>,
    /// Check a phone or emulator instead: adb or adb:SERIAL. It is woken and sent to its home screen
    #[arg(long, value_name = "DEVICE", value_parser = app::phone, conflicts_with = "install")]
    pub device: Option<app::Phone>,
}

/// What every command that can ask a language model takes.
#[derive(Args)]
#[group(skip)]
pub struct Model {
    /// An OpenAI-compatible or Anthropic API to send the report and screens to. A key is read from
    /// REENACT_LLM_KEY
    #[arg(
        long,
        value_name = "URL",
        requires = "model",
        help_heading = "Language model"
    )]
    pub llm: Option<String>,
    /// The model's name at that API
    #[arg(
        long,
        value_name = "NAME",
        requires = "llm",
        help_heading = "Language model"
    )]
    pub model: Option<String>,
    /// The most tokens to spend
    #[arg(
        long,
        value_name = "N",
        default_value_t = 200_000,
        help_heading = "Language model"
    )]
    pub llm_tokens: u64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_in_the_help_parse() {
        let top = <Arguments as clap::CommandFactory>::command();
        for command in top.get_subcommands().chain([&top]) {
            let help = command.get_after_help().unwrap().to_string();
            let examples: Vec<_> = help
                .lines()
                .filter(|it| it.starts_with("  reenact "))
                .collect();
            assert!(!examples.is_empty());
            for example in examples {
                assert!(
                    Arguments::try_parse_from(example.split_whitespace()).is_ok(),
                    "{example}"
                );
            }
        }
    }
}
