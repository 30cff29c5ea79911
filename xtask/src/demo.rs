//! From a fresh clone to a reproduced bug.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::sample::Sample;
use crate::workspace::{build_reenact, root};

#[derive(clap::Args)]
pub struct Options {
    /// The name of a report in sample/reports
    #[arg(default_value = "shelf-back")]
    bug: String,
}

pub fn run(options: &Options) -> Result<()> {
    let report = format!("sample/reports/{}.md", options.bug);
    ensure!(root().join(&report).is_file(), "there is no {report}");
    let apk = Sample::Pantry.build()?;
    let apk = apk.strip_prefix(root())?;
    // The dev profile shares its optimised dependencies with xtask and the tests.
    let reenact = build_reenact("dev")?;
    eprintln!("\n$ reenact reproduce {} {report}", apk.display());
    let mut command = Command::new(reenact);
    command.arg("reproduce").arg(apk).arg(report);
    let status = command.current_dir(root()).status()?;
    ensure!(status.success(), "the bug was not reproduced ({status})");
    Ok(())
}
