use std::path::PathBuf;

use clap::Args;

use crate::inputs::Variables;

/// What every command that searches takes.
#[derive(Args)]
pub struct Search {
    /// A flow to run after every fresh install, such as a log-in
    #[arg(long, value_name = "FLOW")]
    pub setup: Option<PathBuf>,
    #[command(flatten)]
    pub variables: Variables,
    /// R8's or ProGuard's mapping.txt, to retrace stack traces
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    /// Seeds the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}
