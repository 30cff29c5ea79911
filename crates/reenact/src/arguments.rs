//! The commands and their options. The comments here are the text of `--help`.

mod strategy;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use reenact_device::android_release;

use strategy::{Ablation, Strategy};

/// A smaller number is taken for the name of a release: `--android 14` is not API level 14.
const LOWEST_API_LEVEL: u32 = 21;
const LONGEST_BUDGET: f64 = 7.0 * 24.0 * 3600.0;

/// Reproduces an Android bug from what a user wrote, with no emulator.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = include_str!("help/reenact.txt"))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object on standard output
    #[arg(long, global = true)]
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
    /// Show what is installed, what is missing and how to mend it
    #[command(after_help = include_str!("help/doctor.txt"))]
    Doctor(Doctor),
}

#[derive(Args)]
pub struct Reproduce {
    #[command(flatten)]
    pub app: App,
    /// A bug report or review: text, Markdown or an issue as JSON; - reads standard input
    pub report: PathBuf,
    /// How to search
    #[arg(long, value_enum, default_value = "guided")]
    pub strategy: Strategy,
    /// The app's other reviews, for reprev: CSV, JSON or one a line; may be repeated
    #[arg(long, value_name = "FILE")]
    pub reviews: Vec<PathBuf>,
    /// The part of reprev or adbgpt to leave out, as its paper does to measure it
    #[arg(long, value_enum, hide = true)]
    pub without: Option<Ablation>,
    #[command(flatten)]
    pub search: Search,
    /// The folder for the flow, screenshot and result.json [default: reenact-out/REPORT]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub model: Model,
}

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    pub app: App,
    /// A Maestro flow, such as `reproduce` writes
    pub flow: PathBuf,
    /// R8's or ProGuard's mapping.txt, to retrace stack traces
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    /// A folder for a screenshot of each action, and replay.json
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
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
}

/// What every command that runs an app takes.
#[derive(Args)]
pub struct App {
    /// The app: an .apk, or split APKs as .apks or .xapk
    pub apk: PathBuf,
    /// The time limit, not counting set-up
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = budget)]
    #[arg(allow_negative_numbers = true)]
    pub budget: Duration,
    /// The API level, such as 34, or release, such as 8.1 [default: the report's or flow's, else
    /// the app's target]
    #[arg(long, value_name = "API", value_parser = api_level, help_heading = "Device")]
    pub android: Option<u32>,
    /// The app's network [default: off, or slow where a search or flow needs it]
    #[arg(long, value_enum, help_heading = "Device")]
    pub network: Option<Network>,
    /// A file to put in the device's shared storage; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Device")]
    pub file: Vec<PathBuf>,
    /// Run the app even if this system cannot keep it from your files and network
    #[arg(long, help_heading = "Device")]
    pub allow_unconfined: bool,
}

/// What every command that searches takes.
#[derive(Args)]
pub struct Search {
    /// A flow to run after every fresh install, such as a log-in
    #[arg(long, value_name = "FLOW")]
    pub setup: Option<PathBuf>,
    /// R8's or ProGuard's mapping.txt, to retrace stack traces
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    /// Seeds the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Network {
    /// Requests fail at once
    Off,
    /// Requests hang, as on a bad connection
    Slow,
    /// This machine's real network, its local services included
    Host,
}

impl From<Network> for reenact_device::Network {
    fn from(network: Network) -> Self {
        match network {
            Network::Off => Self::Off,
            Network::Slow => Self::Slow,
            Network::Host => Self::Host,
        }
    }
}

fn budget(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_BUDGET);
    let hint = || format!("give a number of seconds above 0, up to {LONGEST_BUDGET}");
    seconds.map(Duration::from_secs_f64).ok_or_else(hint)
}

fn api_level(text: &str) -> Result<u32, String> {
    let is_named = |name: &str| name.eq_ignore_ascii_case(text) || name == format!("{text}.0");
    let mut releases = (LOWEST_API_LEVEL..).map_while(|api| Some((api, android_release(api)?)));
    let release = || Some(releases.find(|(_, name)| is_named(name))?.0);
    let level = text.parse().ok().filter(|&api| api >= LOWEST_API_LEVEL);
    let hint = || "give an API level, such as 34, or a release, such as 8.1".into();
    level.or_else(release).ok_or_else(hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn android_is_a_level_or_a_release() {
        let levels = ["34", "14", "8.1", "7", "12l"].map(|text| api_level(text).unwrap());
        assert_eq!(levels, [34, 34, 27, 24, 32]);
        assert!(api_level("oreo").is_err() && api_level("3").is_err());
    }

    #[test]
    fn a_budget_is_a_sane_number_of_seconds() {
        assert_eq!(budget("1.5"), Ok(Duration::from_millis(1500)));
        assert!(
            ["0", "-1", "NaN", "inf", "1e99", "2m"]
                .iter()
                .all(|text| budget(text).is_err())
        );
    }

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
