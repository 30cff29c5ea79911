//! An app bundle and its split APKs, made by bundletool as Google Play makes them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use zip::ZipWriter;

use super::archive;
use super::toolchain::Toolchain;
use crate::maven::Artifacts;
use crate::workspace::run;

/// `resources` is what aapt2 linked in its protobuf format. Returns the `.apks` and the `.aab`.
pub fn build(
    tools: &Toolchain,
    resources: &Path,
    dex: &Path,
    scratch: &Path,
) -> Result<Vec<PathBuf>> {
    let layout = archive::unpack(resources, &scratch.join("base"))?;
    fs::create_dir(layout.join("manifest"))?;
    fs::rename(
        layout.join("AndroidManifest.xml"),
        layout.join("manifest/AndroidManifest.xml"),
    )?;
    fs::rename(dex, layout.join("dex"))?;
    let [module, bundle, splits] =
        ["base.zip", "app.aab", "app.apks"].map(|name| scratch.join(name));
    ZipWriter::new(File::create(&module)?).finish()?;
    archive::append(&module, &layout)?;

    let artifacts = Artifacts::resolve("bundletool")?;
    let bundletool = || artifacts.java("com.android.tools.build.bundletool.BundleToolMain");
    let flag = |name: &str, path: &Path| format!("--{name}={}", path.display());
    run(bundletool()?
        .arg("build-bundle")
        .args([flag("modules", &module), flag("output", &bundle)]))?;
    let paths = [
        flag("bundle", &bundle),
        flag("output", &splits),
        flag("aapt2", &tools.aapt2),
    ];
    run(bundletool()?.arg("build-apks").args(paths))?;
    Ok(vec![splits, bundle])
}
