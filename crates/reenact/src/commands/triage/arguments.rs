//! The options of `triage`, `merge` and `watch`. The comments here are the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, Subcommand, value_parser};
use reenact_triage::{Date, Shard};

use crate::arguments::Search;
use crate::arguments::app::{Device, api_level, budget};

#[derive(Subcommand)]
pub enum Command {
    /// Find the crashes that many reviews or issues tell of, over versions of the app and of Android
    #[command(after_help = include_str!("help/triage.txt"))]
    Triage(Triage),
    /// Put together the results of triage's shards
    #[command(after_help = include_str!("help/merge.txt"))]
    Merge(Merge),
    /// Triage new reviews and issues as they arrive; posts nothing
    #[command(after_help = include_str!("help/watch.txt"))]
    Watch(Watch),
}

#[derive(Args)]
pub struct Triage {
    /// Reviews or issues: CSV, JSON, JSON Lines or a folder; - reads standard input. May be repeated
    #[arg(long, value_name = "FILE", required = true)]
    pub reports: Vec<PathBuf>,
    #[command(flatten)]
    pub work: Work,
    /// Do only the Ith of N shares, counted from 1; `reenact merge` joins them
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Pick and group the reports, but run no app
    #[arg(long)]
    pub dry_run: bool,
    #[arg(from_global)]
    pub json: bool,
}

#[derive(Args)]
pub struct Merge {
    /// The shards' folders, or their triage.db files
    #[arg(value_name = "DIR", required = true)]
    pub shards: Vec<PathBuf>,
    /// The folder for the state and the results
    #[arg(long, value_name = "DIR", default_value = "reenact-out/merged")]
    pub out: PathBuf,
    #[arg(from_global)]
    pub json: bool,
}

#[derive(Args)]
#[command(group = ArgGroup::new("source").required(true))]
pub struct Watch {
    /// Watch a folder of reports and exports, or one export; may be repeated
    #[arg(long, alias = "folder", value_name = "DIR", group = "source")]
    pub reports: Vec<PathBuf>,
    /// Watch a repository's open issues. A token is read from GITHUB_TOKEN
    #[arg(long, value_name = "OWNER/NAME", group = "source")]
    pub github: Option<String>,
    /// Watch the app's reviews in Google Play. Needs --play-key, or a token in REENACT_PLAY_TOKEN
    #[arg(long, group = "source")]
    pub play: bool,
    /// The JSON key of a service account that may read the app's reviews
    #[arg(long, value_name = "FILE", conflicts_with_all = ["reports", "github"])]
    pub play_key: Option<PathBuf>,
    /// The API's address, as for GitHub Enterprise. The token is sent there
    #[arg(long, value_name = "URL", conflicts_with = "reports")]
    pub api: Option<String>,
    /// The time between polls [default: 10 for a folder, else 900]
    #[arg(long, value_name = "SECONDS", value_parser = budget)]
    pub interval: Option<Duration>,
    /// Poll once and exit, as for cron
    #[arg(long, conflicts_with = "interval")]
    pub once: bool,
    #[command(flatten)]
    pub work: Work,
    #[arg(from_global)]
    pub json: bool,
}

/// What `triage` and `watch` share.
#[derive(Args)]
pub struct Work {
    /// Releases of one app or of several
    #[arg(value_name = "APK", required = true)]
    pub apks: Vec<PathBuf>,
    /// The time limit of each search [default: 10, or 40 for an issue or a trace]
    #[arg(long, value_name = "SECONDS", value_parser = budget, allow_negative_numbers = true)]
    pub budget: Option<Duration>,
    /// Also search for the reviews of other bugs than crashes and hangs, as for issues
    #[arg(long)]
    pub all_bugs: bool,
    /// Begin no search after so long; the same command goes on from there
    #[arg(long, value_name = "SECONDS", value_parser = budget)]
    pub time_limit: Option<Duration>,
    /// API levels or releases, such as 24,27,34 [default: the review's, else the app's target]
    #[arg(long, value_name = "API", value_parser = api_level, value_delimiter = ',')]
    pub android: Vec<u32>,
    /// When a version came out, such as 1.4=2024-03-14; may be repeated
    #[arg(long, value_name = "VERSION=DATE", value_parser = release_date, value_delimiter = ',')]
    pub released: Vec<(String, Date)>,
    /// How many devices to run at once [default: one for every two cores, up to 4]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    #[command(flatten)]
    pub search: Search,
    /// A folder that holds the mapping NAME.txt for each NAME.apk
    #[arg(long, value_name = "DIR", conflicts_with = "mapping")]
    pub mappings: Option<PathBuf>,
    /// The folder for the state and the results [default: reenact-out/triage-PACKAGE, or watch-PACKAGE]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub device: Device,
}

fn release_date(text: &str) -> Result<(String, Date), &'static str> {
    let parts = text.rsplit_once('=');
    let parsed = parts.and_then(|(version, date)| Some((version.into(), date.parse().ok()?)));
    parsed.ok_or("give a version's name, its code or its APK, and a date, such as 1.4=2024-03-14")
}
