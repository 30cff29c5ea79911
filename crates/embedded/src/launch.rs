//! The JVM's command line, and the rights that go with it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use reenact_apk::Apk;
use reenact_cache::Progress;

use crate::confinement::unconfined;
use crate::jvm::{Jvm, Kind};
use crate::log::Log;
use crate::quota::Quota;
use crate::scratch::Scratch;
use crate::setup::Platform;
use crate::{Confinement, Jdk, Setup, SetupError};

const ARCHIVE_OPTION: &str = "-XX:SharedArchiveFile=";

/// What the user grants an app, and who hears of set-up.
#[derive(Clone)]
pub struct Options {
    /// Put into the device's shared storage.
    pub files: Vec<PathBuf>,
    /// A profile may ask for the machine's real network.
    pub allow_network: bool,
    /// The app may run where the system cannot confine it.
    pub allow_unconfined: bool,
    pub progress: Arc<dyn Fn(Progress<'_>) + Send + Sync>,
}

/// Starts JVMs for one app.
pub struct Launcher {
    setup: Setup,
    options: Options,
    confined: bool,
    oldest_api: u32,
    apks: Vec<PathBuf>,
    apk_sha256: String,
    /// Holds a bundle's APKs, which the app must not be able to change.
    _unpacked: Scratch,
}

impl Launcher {
    /// Finds what is wrong with the options before anything slow is done.
    pub fn new(setup: Setup, apk: &Apk, mut options: Options) -> Result<Self, SetupError> {
        let confined = is_confined(Confinement::mechanism(), options.allow_unconfined)?;
        options.files = user_files(&options.files)?;
        let unpacked = Scratch::new()?;
        let apks = apk.files(unpacked.path())?;
        Ok(Self {
            apks: apks
                .iter()
                .map(|path| real(path))
                .collect::<Result<_, _>>()?,
            apk_sha256: apk.sha256().into(),
            setup,
            options,
            confined,
            oldest_api: apk.manifest().min_sdk,
            _unpacked: unpacked,
        })
    }

    /// Does any set-up that is due, and returns while the JVM boots.
    pub fn launch(&self, kind: Kind) -> Result<Jvm, SetupError> {
        if kind.network && !self.options.allow_network {
            let text = "the real network is asked for; pass --network host to allow it";
            return Err(SetupError::Unsupported(text.into()));
        }
        let (android, oldest) = (self.setup.jar(kind.api)?.name(), self.oldest_api);
        if kind.api < oldest {
            let text = format!("the app cannot run on {android}; pass --android {oldest} or later");
            return Err(SetupError::Unsupported(text));
        }
        let progress = &*self.options.progress;
        let platform = self.setup.platform(kind.api, progress)?;
        let runtime = self.setup.runtime(&platform, progress)?;
        let scratch = Scratch::new()?;
        let classes = self.setup.classes(&self.apk_sha256, kind.api)?;
        let files = runtime.files.path();
        let mut line = CommandLine::new(self.setup.jdk(), &platform, files, scratch.path());
        if let Some(archive) = runtime.archive() {
            line.options.push(joined(ARCHIVE_OPTION, &archive));
            line.rights.read.push(archive);
        }
        if let Some(folder) = &self.setup.class_lists {
            let list = folder.join(&self.apk_sha256);
            line.options.push(joined("-XX:DumpLoadedClassList=", &list));
            line.rights.write.push(folder.clone());
        }
        line.rights.network = kind.network;
        line.readable("--runtime", files);
        line.writable("--classes", classes.path());
        for apk in &self.apks {
            line.readable("--apk", apk);
        }
        for file in &self.options.files {
            line.readable("--file", file);
        }
        let command = line.command(self.confined)?;
        let sizes = self.options.files.iter().flat_map(|file| file.metadata());
        let quota = Quota {
            folders: vec![scratch.path().into(), classes.path().into()],
            granted_bytes: sizes.map(|facts| facts.len()).sum(),
        };
        let jvm = Jvm::start(command, kind, (scratch, platform, runtime, classes));
        self.setup.tidy();
        Ok(jvm.map_err(SetupError::cannot("start Java"))?.within(quota))
    }
}

fn is_confined(
    mechanism: Result<&str, String>,
    allow_unconfined: bool,
) -> Result<bool, SetupError> {
    match mechanism {
        Err(reason) if !allow_unconfined => Err(SetupError::NoConfinement(reason)),
        mechanism => Ok(mechanism.is_ok()),
    }
}

fn real(path: &Path) -> Result<PathBuf, SetupError> {
    let task = format!("read {}", path.display());
    path.canonicalize().map_err(SetupError::cannot(task))
}

/// A folder is refused: it would be too easy to hand over a whole home.
fn user_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, SetupError> {
    let mut files: Vec<PathBuf> = Vec::new();
    for path in paths {
        let file = real(path)?;
        let fault = if !file.is_file() {
            "is not a file; give --file once for each file"
        } else if files.contains(&file) {
            continue;
        } else if files
            .iter()
            .any(|other| other.file_name() == file.file_name())
        {
            "has the name of another --file, and they share one folder; rename one"
        } else {
            let task = format!("read {}", path.display());
            std::fs::File::open(&file).map_err(SetupError::cannot(task))?;
            files.push(file);
            continue;
        };
        return Err(SetupError::Unsupported(format!(
            "{} {fault}",
            path.display()
        )));
    }
    Ok(files)
}

/// Every path gets its right as it is added, so that the two cannot drift apart.
pub struct CommandLine {
    java: PathBuf,
    scratch: PathBuf,
    /// The JVM's own, which an archive's maker and its users must share.
    options: Vec<OsString>,
    arguments: Vec<OsString>,
    rights: Confinement,
}

impl CommandLine {
    pub fn new(jdk: &Jdk, platform: &Platform, runtime: &Path, scratch: &Path) -> Self {
        let build = platform.build.path();
        let class_path = [
            build.join("device.jar"),
            runtime.join("preloaded.jar"),
            platform.android_jar.clone(),
            build.join("lib/*"),
            platform.reference_jar.clone(),
        ];
        let mut options = vec![joined("@", &build.join("jvm.options"))];
        options.extend(Log::is_wanted().then(|| "-Dreenact.log=true".into()));
        options.extend([
            joined("-Djava.io.tmpdir=", scratch),
            joined("-Duser.home=", scratch),
            joined("-Xbootclasspath/a:", &build.join("device-hooks.jar")),
            "-cp".into(),
            class_path
                .map(PathBuf::into_os_string)
                .join(OsStr::new(":")),
        ]);
        let arguments = vec![
            joined("-javaagent:", &build.join("device.jar")),
            "reenact.Main".into(),
            "--api".into(),
            platform.api.to_string().into(),
        ];
        let mut read = jdk.files();
        read.extend([build.into(), platform.reference_jar.clone()]);
        let mut line = Self {
            java: jdk.java(),
            scratch: scratch.into(),
            options,
            arguments,
            rights: Confinement {
                read,
                write: vec![scratch.into()],
                network: false,
            },
        };
        line.readable("--android", &platform.android_jar);
        line
    }

    /// Makes it write an archive of the runtime's preloaded classes, in place of running Android.
    pub fn archiving(mut self, runtime: &Path, archive: &Path) -> Self {
        self.arguments = vec![
            "-Xshare:dump".into(),
            joined("-XX:SharedClassListFile=", &runtime.join("preloaded.txt")),
            joined(ARCHIVE_OPTION, archive),
        ];
        self.rights.read.push(runtime.into());
        self.rights
            .write
            .extend(archive.parent().map(Path::to_owned));
        self
    }

    fn readable(&mut self, option: &str, path: &Path) {
        self.arguments.extend([option.into(), path.into()]);
        self.rights.read.push(path.into());
    }

    pub fn writable(&mut self, option: &str, folder: &Path) {
        self.arguments.extend([option.into(), folder.into()]);
        self.rights.write.push(folder.into());
    }

    pub fn command(&self, confined: bool) -> Result<Command, SetupError> {
        let arguments = [&self.options[..], &self.arguments].concat();
        let command = match confined {
            true => self.rights.command(&self.java, &arguments),
            false => Ok(unconfined(&self.java, &arguments)),
        };
        let mut command = command.map_err(SetupError::cannot("confine Java"))?;
        command.current_dir(&self.scratch);
        Ok(command)
    }
}

fn joined(prefix: &str, path: &Path) -> OsString {
    [OsStr::new(prefix), path.as_os_str()].into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_confinement_only_the_flag_lets_an_app_run() {
        let refusal = is_confined(Err("no Landlock".into()), false).unwrap_err();
        assert!(refusal.to_string().contains("--allow-unconfined"));
        assert!(!is_confined(Err("no Landlock".into()), true).unwrap());
        assert!(is_confined(Ok("Landlock"), true).unwrap());
    }

    #[test]
    fn folders_and_namesakes_are_not_handed_over() {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [first, second] = folders.each_ref().map(|folder| folder.path().join("a.txt"));
        for file in [&first, &second] {
            std::fs::write(file, "").unwrap();
        }
        assert_eq!(
            user_files(&[first.clone(), first.clone()]).unwrap().len(),
            1
        );
        assert!(user_files(&[first, second]).is_err());
        assert!(user_files(&[folders[0].path().into()]).is_err());
    }
}
