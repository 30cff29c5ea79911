//! The work that set-up does once for each Android, so that no start of a JVM has to.

use std::fs;
use std::path::{Path, PathBuf};

use reenact_cache::{CacheError, Entry, OnProgress, Progress, sha256_of_parts};

use super::{ARCHIVES, Platform, RUNTIMES, Setup};
use crate::child::Child;
use crate::launch::CommandLine;
use crate::scratch::Scratch;
use crate::{Confinement, SetupError};

const ARCHIVE: &str = "classes.jsa";

/// It is safe from pruning while this value lives.
pub struct Runtime {
    /// Android's native library, fonts and data, and its preloaded classes, linked.
    pub files: Entry,
    archive: Entry,
}

impl Runtime {
    /// The JVM's own image of the preloaded classes. Not every JVM can make one.
    pub fn archive(&self) -> Option<PathBuf> {
        Some(self.archive.path().join(ARCHIVE)).filter(|file| file.is_file())
    }
}

impl Setup {
    pub(crate) fn runtime(
        &self,
        platform: &Platform,
        progress: OnProgress,
    ) -> Result<Runtime, SetupError> {
        let android = self.jar(platform.api)?.name();
        let name = format!("{}-api{}", self.build_key, platform.api);
        let unpack = |folder: &Path| {
            progress(Progress::unmeasured(&format!("Unpacking {android}")));
            let scratch = Scratch::new()?;
            let mut line = CommandLine::new(&self.jdk, platform, folder, scratch.path());
            line.writable("--prepare", folder);
            let task = format!("unpacking {android}");
            run(&line)?.map_err(|log| SetupError::Failed { task, log })?;
            Ok::<_, SetupError>(self.cache.share_large_files(folder)?)
        };
        let files = format!("{RUNTIMES}/{name}");
        let files = self.cache.entry(&files, progress, unpack)?;
        let dump = |folder: &Path| {
            progress(Progress::unmeasured(&format!("Preloading {android}")));
            let scratch = Scratch::new()?;
            let line = CommandLine::new(&self.jdk, platform, files.path(), scratch.path());
            let archive = folder.join(ARCHIVE);
            if run(&line.archiving(files.path(), &archive))?.is_err() {
                let _ = fs::remove_file(archive);
            }
            Ok::<_, SetupError>(())
        };
        let archive = format!("{ARCHIVES}/{name}-{:.16}", self.archive_key(platform)?);
        let archive = self.cache.entry(&archive, progress, dump)?;
        Ok(Runtime { files, archive })
    }

    /// A JVM refuses an archive that another made, or whose jars have been moved or touched.
    fn archive_key(&self, platform: &Platform) -> Result<String, CacheError> {
        let name = format!("{RUNTIMES}/{}-api{}", self.build_key, platform.api);
        let jars = [
            platform.build.path().join("device.jar"),
            self.cache.root().join(name).join("preloaded.jar"),
            platform.android_jar.clone(),
        ];
        let mut facts = vec![format!("{:?}", self.jdk)];
        for jar in jars {
            let changed = jar.metadata().and_then(|facts| facts.modified());
            facts.push(format!(
                "{jar:?} {:?}",
                changed.map_err(CacheError::at(&jar))?
            ));
        }
        Ok(sha256_of_parts(facts.iter().map(String::as_bytes)))
    }
}

/// `Ok(Err)` has the end of its log.
fn run(line: &CommandLine) -> Result<Result<(), String>, SetupError> {
    // No app runs here, so a system without confinement needs no consent.
    let command = line.command(Confinement::mechanism().is_ok())?;
    Child::run(command, |_| {}).map_err(SetupError::cannot("start Java"))
}
