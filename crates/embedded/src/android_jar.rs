//! The Android framework of each API level, pinned by version and content.

use std::fs;
use std::path::{Path, PathBuf};

use reenact_cache::{Cache, CacheError, OnProgress, Progress, link_or_copy, sha256_of_file};
use reenact_device::android_release;

use crate::scratch::Scratch;
use crate::{Jdk, Maven, SetupError};

const PINS: &str = include_str!("../data/android-jars.txt");
const POM: &str = include_str!("../data/android-jar-pom.xml");
const LOCATE: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";
pub const SHELF: &str = "android";
const FILE: &str = "android.jar";

#[derive(Clone, Copy, Debug)]
pub struct AndroidJar {
    pub api: u32,
    pub oldest_jdk: u32,
    artifact: &'static str,
    version: &'static str,
    pub bytes: u64,
    sha256: &'static str,
}

impl AndroidJar {
    /// The plain Android 15 that the device is compiled against. Robolectric's own classes mention
    /// its classes, so every JVM needs it too.
    pub const REFERENCE: Self = Self {
        api: 35,
        oldest_jdk: 17,
        artifact: "android-all",
        version: "15-robolectric-14663667-2",
        bytes: 192_180_342,
        sha256: "34ffc4b2ab328bb255d5e4752a20d50f815a739dbe4340b6819057b2f56cc132",
    };

    /// Oldest first.
    pub fn all() -> impl Iterator<Item = Self> {
        PINS.lines().filter_map(|line| {
            let mut fields = line.split(' ');
            Some(Self {
                api: fields.next()?.parse().ok()?,
                oldest_jdk: fields.next()?.parse().ok()?,
                artifact: "android-all-instrumented",
                version: fields.next()?,
                bytes: fields.next()?.parse().ok()?,
                sha256: fields.next()?,
            })
        })
    }

    /// Such as "Android 8.1".
    pub fn name(&self) -> String {
        format!("Android {}", android_release(self.api).unwrap_or_default())
    }

    pub fn entry_name(&self) -> String {
        format!("{SHELF}/{}", self.version)
    }

    /// Whether this version of Reenact has a use for an entry of the shelf.
    pub fn is_pinned(name: &str) -> bool {
        Self::all()
            .chain([Self::REFERENCE])
            .any(|jar| jar.version == name)
    }

    /// The jar's path in the cache, where it stays for as long as it is pinned.
    pub fn fetch(
        &self,
        cache: &Cache,
        jdk: &Jdk,
        progress: OnProgress,
    ) -> Result<PathBuf, SetupError> {
        let entry = cache.entry(&self.entry_name(), progress, |folder| {
            self.adopt(&self.resolve(jdk, progress)?, folder)
        })?;
        Ok(entry.path().join(FILE))
    }

    /// The jar's path in Maven's own repository.
    fn resolve(&self, jdk: &Jdk, progress: OnProgress) -> Result<PathBuf, SetupError> {
        let maven = Maven::find()?;
        let task = match self.artifact == Self::REFERENCE.artifact {
            true => "Downloading the Android that the device links against".into(),
            false => format!("Downloading {}", self.name()),
        };
        let tell = |megabytes: f64| {
            progress(Progress {
                task: &task,
                done: self.bytes.min((megabytes * 1e6) as u64),
                total: Some(self.bytes),
            })
        };
        tell(0.0);
        let project = Scratch::new()?;
        let project = project.path();
        fs::write(project.join("pom.xml"), POM).map_err(SetupError::cannot("write a pom.xml"))?;
        let version = format!("-Dandroid.jar.version={}", self.version);
        let artifact = format!("-Dandroid.jar.artifact={}", self.artifact);
        let arguments = [LOCATE, &artifact, &version, "-Dmdep.outputFile=path.txt"];
        maven.run(
            jdk,
            project,
            &arguments,
            &format!("fetching {}", self.name()),
            tell,
        )?;
        let path = fs::read_to_string(project.join("path.txt"));
        Ok(path
            .map_err(SetupError::cannot("read Maven's answer"))?
            .into())
    }

    fn adopt(&self, resolved: &Path, folder: &Path) -> Result<(), SetupError> {
        let jar = folder.join(FILE);
        let linked = resolved
            .canonicalize()
            .and_then(|from| link_or_copy(&from, &jar));
        let sha256 = linked.and_then(|()| sha256_of_file(&jar));
        match sha256.map_err(CacheError::at(&jar))? == self.sha256 {
            true => Ok(()),
            false => Err(SetupError::WrongJar(resolved.into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_from_7_to_16_is_pinned() {
        assert!(AndroidJar::all().map(|jar| jar.api).eq(24..=36));
        assert!(AndroidJar::all().all(|jar| jar.sha256.len() == 64));
    }

    #[test]
    fn a_jar_with_other_content_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let forged = folder.path().join("forged.jar");
        fs::write(&forged, "not Android").unwrap();
        let adopted = AndroidJar::all()
            .next()
            .unwrap()
            .adopt(&forged, folder.path());
        assert!(matches!(adopted, Err(SetupError::WrongJar(path)) if path == forged));
    }
}
