//! The checkout's folders, and the programs that are run in it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

/// The top folder of the checkout.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask lies inside the checkout")
}

/// The files at or under `folder` in order of name, without those of `target` folders.
pub(crate) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || entry.file_name() != "target") {
        let entry = entry?;
        if entry.path().is_file() {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}

/// Those of [`files`] that have the extension.
pub(crate) fn files_of_type(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = files(folder)?;
    found.retain(|file| file.extension().is_some_and(|its| its == extension));
    Ok(found)
}

/// Runs a tool and returns all that it printed, which is shown only if it fails.
pub(crate) fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output().with_context(|| {
        format!("cannot run `{program}`; a JDK (17 or later) and Maven must be on the PATH")
    })?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(output.status.success(), "`{program}` failed:\n{printed}");
    Ok(printed)
}

/// Builds `reenact` in one of Cargo's profiles and returns the path of the binary.
pub(crate) fn build_reenact(profile: &str) -> Result<PathBuf> {
    let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--package", "reenact", "--profile", profile])
        .arg("--message-format=json-render-diagnostics")
        .current_dir(root())
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "reenact did not build");
    for message in serde_json::Deserializer::from_slice(&output.stdout).into_iter() {
        let message: serde_json::Value = message?;
        if let Some(binary) = message["executable"].as_str() {
            return Ok(binary.into());
        }
    }
    bail!("Cargo named no binary")
}
