use std::path::PathBuf;

use clap::Args;

use super::App;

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
