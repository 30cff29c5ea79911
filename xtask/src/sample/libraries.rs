//! Real AARs and jars from Maven, taken apart for linking into an app.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::archive;
use super::toolchain::Toolchain;
use crate::maven::Artifacts;
use crate::workspace::run;

#[derive(Default)]
pub struct Libraries {
    pub jars: Vec<PathBuf>,
    pub compiled_resources: Vec<PathBuf>,
    /// Each needs an `R` class of its own.
    pub packages: Vec<String>,
    manifests: Vec<PathBuf>,
}

impl Libraries {
    pub fn fetch(tools: &Toolchain, scratch: &Path) -> Result<Self> {
        let mut all = Self::default();
        for (index, file) in Artifacts::resolve("libraries")?.files.iter().enumerate() {
            if file.extension().is_some_and(|extension| extension == "aar") {
                let folder = archive::unpack(file, &scratch.join(format!("library-{index}")))?;
                all.add_aar(tools, &folder)
                    .with_context(|| file.display().to_string())?;
            } else {
                all.jars.push(file.clone());
            }
        }
        Ok(all)
    }

    fn add_aar(&mut self, tools: &Toolchain, folder: &Path) -> Result<()> {
        self.jars.push(folder.join("classes.jar"));
        let manifest = folder.join("AndroidManifest.xml");
        let resources = folder.join("res");
        if resources.is_dir() {
            let compiled = tools.compile_resources(&resources, folder.with_extension("zip"))?;
            self.compiled_resources.push(compiled);
        }
        let text = fs::read_to_string(&manifest)?;
        let package = text
            .split("package=\"")
            .nth(1)
            .and_then(|rest| rest.split('"').next());
        self.packages
            .push(package.context("it names no package")?.into());
        self.manifests.push(manifest);
        Ok(())
    }

    /// The app's manifest with the libraries' providers, services and permissions added.
    pub fn merge_into(&self, manifest: PathBuf, scratch: &Path) -> Result<PathBuf> {
        if self.manifests.is_empty() {
            return Ok(manifest);
        }
        let merged = scratch.join("AndroidManifest.xml");
        let mut merger =
            Artifacts::resolve("manifest-merger")?.java("com.android.manifmerger.Merger")?;
        merger.arg("--main").arg(manifest).arg("--out").arg(&merged);
        merger.arg("--libs").arg(env::join_paths(&self.manifests)?);
        run(merger.arg("--remove-tools-declarations"))?;
        Ok(merged)
    }
}
