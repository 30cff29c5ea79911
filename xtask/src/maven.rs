//! Tools and libraries from Maven, as the profiles of two poms name them.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::workspace::{root, run};

/// The files of one profile, where they lie in Maven's local repository.
pub(crate) struct Artifacts {
    pub files: Vec<PathBuf>,
}

impl Artifacts {
    /// What builds the sample apps.
    pub fn resolve(profile: &str) -> Result<Self> {
        Self::resolve_in("sample/pom.xml", profile)
    }

    /// Has Maven fetch the profile, unless its answer for this pom still holds.
    pub fn resolve_in(name: &str, profile: &str) -> Result<Self> {
        let pom = root().join(name);
        let folder = root().join("target/maven");
        let list = folder.join(profile);
        if let Some(known) = Self::remembered(&list, &pom) {
            return Ok(known);
        }
        eprintln!("Fetching the \"{profile}\" files of {name} with Maven");
        fs::create_dir_all(&folder)?;
        // Two Mavens at once may spoil a download.
        let turn = fs::File::create(folder.join(".lock"))?;
        turn.lock()?;
        let answer = tempfile::NamedTempFile::new_in(&folder)?.into_temp_path();
        let (maven, platform) = match env::consts::OS {
            "windows" => ("mvn.cmd", "windows"),
            "macos" => ("mvn", "osx"),
            _ => ("mvn", "linux"),
        };
        run(Command::new(maven)
            .args(["--batch-mode", "--quiet", "--activate-profiles", profile])
            .arg("--file")
            .arg(&pom)
            .arg("dependency:build-classpath")
            .arg(format!("-Dplatform={platform}"))
            .arg(format!("-Dmdep.outputFile={}", answer.display())))?;
        answer.persist(&list)?;
        Self::read(&list)
    }

    fn remembered(list: &Path, pom: &Path) -> Option<Self> {
        let modified = |file: &Path| fs::metadata(file).and_then(|file| file.modified()).ok();
        let known = Self::read(list).ok()?;
        let whole = known.files.iter().all(|file| file.is_file());
        (whole && modified(list)? >= modified(pom)?).then_some(known)
    }

    fn read(list: &Path) -> Result<Self> {
        let files = env::split_paths(fs::read_to_string(list)?.trim()).collect();
        Ok(Self { files })
    }

    /// The command that runs a class's `main` with these files as the class path.
    pub fn java(&self, class: &str) -> Result<Command> {
        let mut command = Command::new("java");
        command.args(["-XX:TieredStopAtLevel=1", "-cp"]);
        command.arg(env::join_paths(&self.files)?).arg(class);
        Ok(command)
    }

    /// The file of an artifact, which Maven keeps in `ARTIFACT/VERSION/`.
    pub fn file(&self, artifact: &str) -> Result<&Path> {
        let mut files = self.files.iter().map(PathBuf::as_path);
        files
            .find(|file| {
                file.ancestors()
                    .nth(2)
                    .is_some_and(|up| up.ends_with(artifact))
            })
            .with_context(|| format!("the pom does not name {artifact}"))
    }
}
