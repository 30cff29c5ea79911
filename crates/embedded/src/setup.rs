//! What the cache must hold before a JVM can start.

mod runtime;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reenact_cache::{
    Cache, CacheError, Entry, OnProgress, Progress, sha256_of_file, sha256_of_parts, size,
};
use reenact_device::android_release;

use crate::android_jar::{self, AndroidJar};
use crate::scratch;
use crate::{Jdk, Maven, SetupError, carried};

/// The Maven project, as paths and contents.
const SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// What is kept of a build.
const PRODUCTS: [&str; 4] = [
    "jvm.options",
    "target/device.jar",
    "target/device-hooks.jar",
    "target/lib",
];

/// What `sha256sum *.jar` prints in a build's `lib` folder.
const LIBRARIES: &str = include_str!("../data/libraries.sha256");

const BUILDS: &str = "builds";
const RUNTIMES: &str = "runtimes";
const ARCHIVES: &str = "archives";
const CLASSES: &str = "classes";

/// Not zero, so that two versions of Reenact can be used in turn.
const OTHER_BUILDS_STAY: Duration = Duration::from_secs(3600);
const TRANSLATIONS_STAY: Duration = Duration::from_secs(30 * 24 * 3600);
const OTHER_ANDROIDS_STAY: Duration = Duration::from_secs(30 * 24 * 3600);
const MOST_TRANSLATED_BYTES: u64 = 2_000_000_000;

/// What Maven fetches for a build: the libraries and its own plugins.
const BUILD_DOWNLOADS: u64 = 220_000_000;
/// The plugin through which it fetches anything.
const MAVEN_DOWNLOADS: u64 = 22_000_000;

/// The machine's part of the embedded device.
#[derive(Clone, Debug)]
pub struct Setup {
    cache: Cache,
    jdk: Jdk,
    /// Stands for the Java sources, and begins the name of every entry made from them.
    build_key: String,
    pub(crate) class_lists: Option<PathBuf>,
}

/// The code that runs on one Android version. It is safe from pruning while this value lives.
pub struct Platform {
    pub api: u32,
    pub build: Entry,
    pub android_jar: PathBuf,
    pub reference_jar: PathBuf,
}

impl Setup {
    /// Does nothing slow.
    pub fn new(cache: Cache, jdk: Jdk) -> Self {
        let parts = SOURCES
            .iter()
            .flat_map(|(path, content)| [path.as_bytes(), content]);
        let build_key = format!("{:.16}", sha256_of_parts(parts));
        Self {
            cache,
            jdk,
            build_key,
            class_lists: None,
        }
    }

    /// Has each JVM list the classes that it loads, in a file of this folder.
    pub fn listing_classes_in(mut self, folder: &Path) -> Self {
        self.class_lists = Some(folder.into());
        self
    }

    pub fn jdk(&self) -> &Jdk {
        &self.jdk
    }

    /// The API levels that run on this JDK, oldest first.
    pub fn android_versions(&self) -> Vec<u32> {
        let runnable = AndroidJar::all().filter(|jar| jar.oldest_jdk <= self.jdk.release);
        runnable.map(|jar| jar.api).collect()
    }

    pub fn is_built(&self) -> bool {
        self.cache.contains(&self.build_name())
    }

    /// The built Java side, where the binary came in a package.
    pub fn carried_build(&self) -> Option<PathBuf> {
        carried::part(&self.build_key)
    }

    /// What the first use of an API level has yet to fetch, unless Maven's repository holds it.
    pub fn bytes_to_download(&self, api: u32) -> Result<u64, SetupError> {
        let jars = [self.jar(api)?, AndroidJar::REFERENCE].into_iter();
        let missing = jars.filter(|jar| !self.cache.contains(&jar.entry_name()));
        let build = self.needs_compiler().then_some(BUILD_DOWNLOADS);
        let bytes: u64 = missing.map(|jar| jar.bytes).chain(build).sum();
        Ok(if bytes == 0 {
            0
        } else {
            bytes + MAVEN_DOWNLOADS
        })
    }

    pub fn needs_compiler(&self) -> bool {
        !self.is_built() && self.carried_build().is_none()
    }

    /// The Java side. The folder has the name under which a package carries it.
    pub fn built(&self, progress: OnProgress) -> Result<Entry, SetupError> {
        let make = |folder: &Path| match self.carried_build() {
            Some(build) => {
                Ok(carried::link_folder(&build, folder).map_err(CacheError::at(folder))?)
            }
            None => self.build(folder, progress),
        };
        self.cache.entry(&self.build_name(), progress, make)
    }

    /// The API levels that need neither Maven nor the network any more, as a list for people.
    pub fn installed_versions(&self) -> Option<String> {
        let has = |jar: &AndroidJar| self.cache.contains(&jar.entry_name());
        let has_basis = self.is_built() && has(&AndroidJar::REFERENCE);
        let runnable = AndroidJar::all().filter(|jar| self.jar(jar.api).is_ok());
        let levels: Vec<_> = runnable
            .filter(has)
            .map(|jar| jar.api.to_string())
            .collect();
        (has_basis && !levels.is_empty()).then(|| levels.join(", "))
    }

    /// Does all that the first use of an API level would do.
    pub fn complete(&self, api: u32, progress: OnProgress) -> Result<(), SetupError> {
        self.runtime(&self.platform(api, progress)?, progress)?;
        self.tidy();
        Ok(())
    }

    pub(crate) fn jar(&self, api: u32) -> Result<AndroidJar, SetupError> {
        let text = match AndroidJar::all().find(|jar| jar.api == api) {
            Some(jar) if jar.oldest_jdk <= self.jdk.release => return Ok(jar),
            Some(jar) => format!(
                "{} needs JDK {} or later, and this is JDK {}; set JAVA_HOME to a newer one or \
                 choose another level with --android",
                jar.name(),
                jar.oldest_jdk,
                self.jdk.release
            ),
            None => {
                let named = |api| format!("{api} ({})", android_release(api).unwrap_or_default());
                let known: Vec<_> = AndroidJar::all().map(|jar| named(jar.api)).collect();
                let known = known.join(", ");
                format!("the embedded device has no API level {api}; --android takes {known}")
            }
        };
        Err(SetupError::Unsupported(text))
    }

    pub(crate) fn platform(&self, api: u32, progress: OnProgress) -> Result<Platform, SetupError> {
        if self.cache.root().to_string_lossy().contains([':', '=']) {
            let text = "Java cannot load from a path with ':' or '='; set REENACT_CACHE to another";
            return Err(SetupError::Unsupported(text.into()));
        }
        if self.needs_compiler() {
            self.jdk.require_compiler()?;
        }
        if let bytes @ 1.. = self.bytes_to_download(api)? {
            let notice = format!("The device needs up to {} of downloads, once", size(bytes));
            progress(Progress::unmeasured(&notice));
        }
        let fetch = |jar: AndroidJar| jar.fetch(&self.cache, &self.jdk, progress);

        let android_jar = fetch(self.jar(api)?).map_err(|error| match error {
            SetupError::Offline(_) | SetupError::NoMaven => self.with_alternatives(error),
            other => other,
        })?;
        // The build would fetch it too, but unchecked and with no progress to show.
        let reference_jar = fetch(AndroidJar::REFERENCE)?;
        Ok(Platform {
            api,
            build: self.built(progress)?,
            android_jar,
            reference_jar,
        })
    }

    /// Where the JVM keeps one app's translated classes, which depend on what that Android has.
    /// No other app can write there.
    pub(crate) fn classes(&self, apk_sha256: &str, api: u32) -> Result<Entry, CacheError> {
        let name = format!("{CLASSES}/{}-api{api}-{apk_sha256}", self.build_key);
        self.cache.entry(&name, &|_| {}, |_| Ok(()))
    }

    /// Removes what other versions of Reenact, and killed commands, left behind.
    pub(crate) fn tidy(&self) {
        for shelf in [BUILDS, RUNTIMES, ARCHIVES, CLASSES] {
            self.cache.prune(shelf, |name, idle| {
                match name.starts_with(&self.build_key) {
                    true => [ARCHIVES, CLASSES].contains(&shelf) && idle > TRANSLATIONS_STAY,
                    false => idle > OTHER_BUILDS_STAY,
                }
            });
        }
        self.cache.trim(CLASSES, MOST_TRANSLATED_BYTES);
        self.cache.prune(android_jar::SHELF, |name, idle| {
            idle > OTHER_ANDROIDS_STAY && !AndroidJar::is_pinned(name)
        });
        scratch::remove_abandoned(&std::env::temp_dir());
    }

    fn with_alternatives(&self, error: SetupError) -> SetupError {
        match self.installed_versions() {
            Some(levels) => SetupError::Unsupported(format!(
                "{error}\nThese API levels are installed, and --android can choose one: {levels}"
            )),
            None => error,
        }
    }

    fn build_name(&self) -> String {
        format!("{BUILDS}/{}", self.build_key)
    }

    fn build(&self, folder: &Path, progress: OnProgress) -> Result<(), SetupError> {
        let maven = Maven::find()?;
        progress(Progress::unmeasured(
            "Building the embedded device with Maven",
        ));
        let project = folder.join("project");
        let storage = || CacheError::at(&project);
        for (name, content) in SOURCES {
            let path = project.join(name);
            let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
            parent
                .and_then(|()| fs::write(&path, content))
                .map_err(storage())?;
        }
        let arguments = ["--batch-mode", "-Dmaven.test.skip", "package"];
        maven.run(
            &self.jdk,
            &project,
            &arguments,
            "building the device",
            |_| {},
        )?;
        check_pins(&project.join("target/lib"))?;
        for product in PRODUCTS {
            let kept = folder.join(product.trim_start_matches("target/"));
            fs::rename(project.join(product), kept).map_err(storage())?;
        }
        fs::remove_dir_all(&project).map_err(storage())?;
        Ok(self.cache.share_large_files(folder)?)
    }
}

fn check_pins(libraries: &Path) -> Result<(), SetupError> {
    for entry in fs::read_dir(libraries).map_err(CacheError::at(libraries))? {
        let jar = entry.map_err(CacheError::at(libraries))?;
        let sha256 = sha256_of_file(&jar.path()).map_err(CacheError::at(libraries))?;
        let line = format!("{sha256}  {}", jar.file_name().display());
        if !LIBRARIES.lines().any(|pinned| pinned == line) {
            return Err(SetupError::WrongJar(jar.file_name().into()));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_with_other_content_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let (_, name) = LIBRARIES.lines().next().unwrap().split_once("  ").unwrap();
        fs::write(folder.path().join(name), "not a library").unwrap();
        let checked = check_pins(folder.path());
        assert!(matches!(checked, Err(SetupError::WrongJar(jar)) if jar == Path::new(name)));
    }

    fn setup(folder: &Path, release: u32) -> Setup {
        let jdk = Jdk {
            home: folder.into(),
            version: String::new(),
            release,
        };
        Setup::new(Cache::at(folder).unwrap(), jdk)
    }

    #[test]
    fn android_16_needs_a_newer_jdk() {
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (setup(folder.path(), 17), setup(folder.path(), 21));
        assert_eq!(old.android_versions().last(), Some(&35));
        assert_eq!(new.android_versions().last(), Some(&36));
        assert!(old.jar(36).unwrap_err().to_string().contains("JDK 21"));
        assert!(new.jar(14).unwrap_err().to_string().contains("34 (14)"));
    }

    #[test]
    fn the_binary_carries_the_sources_and_no_product() {
        assert!(SOURCES.iter().any(|(path, _)| *path == "pom.xml"));
        assert!(!SOURCES.iter().any(|(path, _)| path.starts_with("target")));
    }
}
