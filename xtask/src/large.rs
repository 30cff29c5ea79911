//! An app as large as the largest in the stores, for measuring the start and the memory.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Result;
use zip::ZipArchive;

use crate::maven::Artifacts;
use crate::sample::{Sample, archive};
use crate::workspace::{self, files, root};

/// The app loads one in so many of the added classes before its first screen.
const LOADED_SHARE: usize = 5;

/// Adds about 50 MB of dex to the `libraries` sample.
pub fn run() -> Result<()> {
    let jars = Artifacts::resolve_in("xtask/tools/pom.xml", "large")?.files;
    let (dex, added) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let mut d8 = Artifacts::resolve("android")?.java("com.android.tools.r8.D8")?;
    d8.args(["--min-api", "26", "--no-desugaring", "--output"]);
    workspace::run(d8.arg(dex.path()).args(&jars))?;

    let base = Sample::Libraries.build()?;
    let is_dex = |name: &&String| name.ends_with(".dex");
    let own = names_in(&base)?.iter().filter(is_dex).count();
    let mut bytes = 0;
    for (index, file) in files(dex.path())?.iter().enumerate() {
        let name = format!("classes{}.dex", own + index + 1);
        bytes += fs::copy(file, added.path().join(name))?;
    }
    let mut classes = Vec::new();
    for jar in &jars {
        let names = names_in(jar)?;
        let names = names.iter().filter_map(|name| name.strip_suffix(".class"));
        classes.extend(names.map(|name| name.replace('/', ".")));
    }
    let loaded: Vec<_> = classes.into_iter().step_by(LOADED_SHARE).collect();
    fs::write(added.path().join("startup.txt"), loaded.join("\n"))?;

    let apk = root().join("target/sample/large.apk");
    fs::copy(base, &apk)?;
    archive::append(&apk, added.path())?;
    let (megabytes, count) = (bytes / 1_000_000, loaded.len());
    eprintln!("Added {megabytes} MB of dex, of which {count} classes load at the start");
    println!("{}", apk.display());
    Ok(())
}

fn names_in(archive: &Path) -> Result<Vec<String>> {
    let archive = ZipArchive::new(File::open(archive)?)?;
    archive.file_names().map(|name| Ok(name?.into())).collect()
}
