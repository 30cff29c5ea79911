//! The steps from a sample's sources to its APK.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::toolchain::Toolchain;
use super::{Sample, archive};
use crate::workspace::{files_of_type, run};

/// Builds the sample inside `scratch` and returns the finished file.
pub fn follow(sample: Sample, scratch: &Path) -> Result<PathBuf> {
    let tools = Toolchain::fetch(scratch)?;
    let sources = sample.sources();
    let [generated, classes, dex] = ["generated", "classes", "dex"].map(|name| scratch.join(name));
    for folder in [&generated, &classes, &dex] {
        fs::create_dir(folder)?;
    }

    let apk = scratch.join("app.apk");
    let resources = scratch.join("resources.zip");
    run(&mut tools.compile_resources(&sources.join("res"), &resources))?;
    let mut link = tools.link_resources(&sources.join("AndroidManifest.xml"), &apk);
    run(link.arg("--java").arg(&generated).arg(resources))?;

    if sample != Sample::Conformance {
        write_variant(&generated, sample == Sample::PantryFixed)?;
    }
    let mut javac = tools.javac(&classes);
    javac.arg("-cp").arg(&tools.android);
    javac.args(files_of_type(&sources, "java")?);
    run(javac.args(files_of_type(&generated, "java")?))?;

    run(tools
        .dexer("D8", &dex)
        .args(files_of_type(&classes, "class")?))?;
    archive::append(&apk, &dex)?;
    Ok(apk)
}

fn write_variant(folder: &Path, fixed: bool) -> Result<()> {
    let source = format!(
        "package org.example.pantry;\nfinal class Variant {{ static final boolean FIXED = {fixed}; }}\n"
    );
    Ok(fs::write(folder.join("Variant.java"), source)?)
}
