use std::path::PathBuf;

use clap::Args;

use super::strategy::{Ablation, Strategy};
use super::{App, Model, Search};
use crate::session::second_opinion;

#[derive(Args)]
pub struct Reproduce {
    #[command(flatten)]
    pub app: App,
    /// A bug report or review: text, Markdown or an issue as JSON; - reads standard input
    pub report: PathBuf,
    /// A text that the healthy app shows after the steps; may be repeated
    #[arg(long, value_name = "TEXT", value_parser = visible_text)]
    pub expect_visible: Vec<String>,
    /// A text that the healthy app does not show after the steps; may be repeated
    #[arg(long, value_name = "TEXT", value_parser = visible_text)]
    pub expect_missing: Vec<String>,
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
    /// The folder for the flow, report.html and the other results [default: reenact-out/REPORT]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Leave out the screenshots and flow.gif, which cost one more replay
    #[arg(long)]
    pub no_pictures: bool,
    #[command(flatten)]
    pub confirm: second_opinion::Arguments,
    #[command(flatten)]
    pub model: Model,
}

fn visible_text(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("give a text that a screen can show"),
        text => Ok(text.into()),
    }
}
