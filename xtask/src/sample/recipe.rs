//! The steps from a sample's sources to its APK.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::libraries::Libraries;
use super::toolchain::Toolchain;
use super::{Sample, archive, split};
use crate::workspace::{files_of_type, run};

/// Builds the sample inside `scratch` and returns the finished files, one for each extension.
pub fn follow(sample: Sample, scratch: &Path) -> Result<Vec<PathBuf>> {
    let tools = Toolchain::fetch(scratch)?;
    let libraries = match sample {
        Sample::Libraries => Libraries::fetch(&tools, scratch)?,
        _ => Libraries::default(),
    };
    let build = Build {
        sample,
        tools,
        libraries,
        scratch,
    };
    let apk = build.link_resources()?;
    let mut code = build.compile_java()?;
    code.extend_from_slice(&build.libraries.jars);

    let dex = build.folder("dex")?;
    let mut finished = vec![apk.clone()];
    if sample == Sample::PantryOptimised {
        finished.push(build.optimise(&code, &dex)?);
    } else {
        run(build.tools.d8(&dex)?.args(code))?;
    }
    if sample == Sample::PantrySplit {
        return split::build(&build.tools, &apk, &dex, scratch);
    }
    archive::append(&apk, &dex)?;
    Ok(finished)
}

struct Build<'a> {
    sample: Sample,
    tools: Toolchain,
    libraries: Libraries,
    scratch: &'a Path,
}

impl Build<'_> {
    fn folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.scratch.join(name);
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// Returns an APK without code, and leaves `R.java` and R8's rules in the scratch folder.
    fn link_resources(&self) -> Result<PathBuf> {
        let sources = self.sample.sources();
        let apk = self.scratch.join("app.apk");
        let manifest = self
            .libraries
            .merge_into(sources.join("AndroidManifest.xml"), self.scratch)?;
        let mut link = self.tools.link_resources(&manifest, &apk);
        link.arg(
            self.tools
                .compile_resources(&sources.join("res"), self.scratch.join("res.zip"))?,
        );
        link.arg("--java").arg(self.folder("generated")?);
        link.arg("--proguard").arg(self.scratch.join("keep.pro"));
        for resources in &self.libraries.compiled_resources {
            link.args(["--auto-add-overlay", "-R"]).arg(resources);
        }
        if !self.libraries.packages.is_empty() {
            link.args(["--extra-packages", &self.libraries.packages.join(":")]);
        }
        if self.sample == Sample::PantrySplit {
            link.arg("--proto-format");
        }
        run(&mut link)?;
        Ok(apk)
    }

    /// Returns the class files.
    fn compile_java(&self) -> Result<Vec<PathBuf>> {
        let (generated, classes) = (self.folder("generated")?, self.folder("classes")?);
        let sources = self.sample.sources();
        let app = sources.file_name().unwrap_or_default().display();
        let fixed = matches!(self.sample, Sample::PantryFixed | Sample::PlannerFixed);
        let variant = format!("final class Variant {{ static final boolean FIXED = {fixed}; }}");
        fs::write(
            generated.join("Variant.java"),
            format!("package org.example.{app}; {variant}"),
        )?;
        let mut javac = self.tools.javac(&self.libraries.jars, &classes)?;
        javac.args(files_of_type(&self.sample.sources(), "java")?);
        run(javac.args(files_of_type(&generated, "java")?))?;
        files_of_type(&classes, "class")
    }

    /// Shrinks, inlines and renames as a release build does, and returns the mapping.
    fn optimise(&self, code: &[PathBuf], dex: &Path) -> Result<PathBuf> {
        let (sources, mapping) = (self.sample.sources(), self.scratch.join("app.mapping"));
        let mut r8 = self.tools.r8(dex)?;
        r8.arg("--pg-conf").arg(self.scratch.join("keep.pro"));
        r8.arg("--pg-conf").arg(sources.join("optimise.pro"));
        // Classes that a startup profile leaves out go into a second dex file.
        r8.arg("--startup-profile")
            .arg(sources.join("startup-profile.txt"));
        run(r8.arg("--pg-map-output").arg(&mapping).args(code))?;
        Ok(mapping)
    }
}
