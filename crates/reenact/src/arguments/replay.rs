use std::path::PathBuf;

use clap::Args;

use super::App;
use crate::inputs::Variables;

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    pub app: App,
    /// A Maestro flow, such as `reproduce` writes, or a folder of them. Each has the whole budget
    pub flow: PathBuf,
    #[command(flatten)]
    pub variables: Variables,
    /// Of a folder, run only the flows with one of these tags
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    pub include_tags: Vec<String>,
    /// Of a folder, leave out the flows with one of these tags
    #[arg(long, value_name = "TAGS", value_delimiter = ',')]
    pub exclude_tags: Vec<String>,
    /// R8's or ProGuard's mapping.txt, to retrace stack traces
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    /// Write the outcomes as JUnit XML to this .xml file
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// A folder for a screenshot of each action, replay.json and replay.xml (JUnit)
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}
