//! google-java-format over the project's Java.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::maven::Artifacts;
use crate::workspace::{self, files_of_type, root};

#[derive(clap::Args)]
pub struct Options {
    /// Change nothing, and fail if a file is not formatted
    #[arg(long)]
    check: bool,
    /// Files or folders [default: all Java in crates/ and sample/]
    paths: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let everything = [root().join("crates"), root().join("sample")];
    let paths = match options.paths.as_slice() {
        [] => &everything,
        paths => paths,
    };
    let mut sources = Vec::new();
    for path in paths {
        sources.extend(files_of_type(path, "java")?);
    }
    ensure!(!sources.is_empty(), "there is no Java file in those paths");

    let formatter = Artifacts::resolve("formatter")?;
    let mut command = Command::new("java");
    command.args(["-XX:TieredStopAtLevel=1", "-jar"]);
    command.arg(formatter.file("google-java-format")?);
    if options.check {
        workspace::run(
            command
                .args(["--dry-run", "--set-exit-if-changed"])
                .args(sources),
        )
        .context("some Java is not formatted; run `cargo xtask format-java`")?;
    } else {
        workspace::run(command.arg("--replace").args(sources))?;
    }
    Ok(())
}
