//! The sample APKs, built from `sample/` into `target/sample/` with no Android SDK.

pub(crate) mod archive;
mod libraries;
mod recipe;
mod split;
mod toolchain;

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::workspace::{files, root};

#[derive(clap::Args)]
pub struct Options {
    /// Which ones [default: all]
    samples: Vec<Sample>,
}

pub fn run(options: &Options) -> Result<()> {
    let samples = match options.samples.as_slice() {
        [] => Sample::value_variants(),
        chosen => chosen,
    };
    for sample in samples {
        println!("{}", sample.build()?.display());
    }
    Ok(())
}

/// One build of one of the sample apps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Sample {
    /// The sample app, with its planted bugs
    Pantry,
    /// The same sources with every bug mended
    PantryFixed,
    /// Pantry through R8, in two dex files, with its mapping beside it
    PantryOptimised,
    /// Pantry as bundletool splits it, with its app bundle beside it
    PantrySplit,
    /// An app with a planted symptom of each kind that is no crash
    Planner,
    /// The same sources with every bug mended
    PlannerFixed,
    /// Starts the real WorkManager, Firebase and Play services libraries
    Libraries,
    /// Shows in text what Android's documentation promises
    Conformance,
}

impl Sample {
    /// Builds it unless it is up to date, and returns its path. Safe to call from many processes.
    pub fn build(self) -> Result<PathBuf> {
        let folder = root().join("target/sample");
        let output = folder.join(self.file_name());
        let stamp = folder.join(format!(".{}.inputs", self.file_name()));
        let inputs = self.fingerprint()?;
        let is_current =
            || output.is_file() && fs::read_to_string(&stamp).is_ok_and(|built| built == inputs);
        if is_current() {
            return Ok(output);
        }
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join(".lock"))?;
        lock.lock()?;
        if !is_current() {
            eprintln!("Building {}", self.file_name());
            let scratch = tempfile::tempdir_in(&folder)?;
            let built = recipe::follow(self, scratch.path())
                .with_context(|| format!("cannot build {}", self.file_name()))?;
            for file in built {
                fs::rename(
                    &file,
                    output.with_extension(file.extension().unwrap_or_default()),
                )?;
            }
            fs::write(&stamp, &inputs)?;
        }
        Ok(output)
    }

    fn file_name(self) -> &'static str {
        match self {
            Self::Pantry => "pantry.apk",
            Self::PantryFixed => "pantry-fixed.apk",
            Self::PantryOptimised => "pantry-optimised.apk",
            Self::PantrySplit => "pantry-split.apks",
            Self::Planner => "planner.apk",
            Self::PlannerFixed => "planner-fixed.apk",
            Self::Libraries => "libraries.apk",
            Self::Conformance => "conformance.apk",
        }
    }

    /// The folder with its manifest, `res` and `src`.
    fn sources(self) -> PathBuf {
        root().join(match self {
            Self::Conformance => "sample/conformance",
            Self::Libraries => "sample/libraries",
            Self::Planner | Self::PlannerFixed => "sample/planner",
            _ => "sample/pantry",
        })
    }

    /// Changes whenever the app's sources, the tools' versions or this module do.
    fn fingerprint(self) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        let recipe = root().join("xtask/src/sample");
        for input in [self.sources(), root().join("sample/pom.xml"), recipe] {
            let is_flow = |file: &Path| file.extension().is_some_and(|its| its == "yaml");
            for file in files(&input)?.iter().filter(|file| !is_flow(file)) {
                (file, fs::read(file)?).hash(&mut hasher);
            }
        }
        Ok(format!("{:016x}", hasher.finish()))
    }
}
