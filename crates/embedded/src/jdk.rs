use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::SetupError;

const OLDEST: u32 = 17;

/// The machine's Java development kit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jdk {
    pub home: PathBuf,
    /// Such as "17.0.15+6".
    pub version: String,
    /// Such as 17.
    pub release: u32,
}

impl Jdk {
    /// The one that `JAVA_HOME` names, or else the one on the `PATH`.
    pub fn find() -> Result<Self, SetupError> {
        let java = match std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            Some(home) => Path::new(&home).join("bin/java"),
            None => which::which("java").map_err(|_| SetupError::NoJava)?,
        };
        let broken = |cause: String| SetupError::BrokenJava {
            java: java.clone(),
            cause,
        };
        // What is on the PATH may be a version manager's script: only Java knows where it lives.
        let output = Command::new(&java)
            .args(["-XshowSettings:properties", "-version"])
            .output()
            .map_err(|error| broken(error.to_string()))?;
        let text = String::from_utf8_lossy(&output.stderr);
        let jdk = Self::from_settings(&text);
        // A JVM that cannot start says why on standard output.
        let printed = String::from_utf8_lossy(&output.stdout);
        let said = text.lines().next().or(printed.lines().last());
        let said = said.unwrap_or("it says nothing");
        jdk.ok_or_else(|| broken(said.into()))?.checked()
    }

    fn from_settings(text: &str) -> Option<Self> {
        let property = |name: &str| {
            let mut lines = text.lines();
            lines.find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
        };
        let release = property("java.specification.version")?;
        Some(Self {
            home: property("java.home")?.into(),
            version: property("java.runtime.version")?.into(),
            release: release.trim_start_matches("1.").parse().ok()?,
        })
    }

    fn checked(self) -> Result<Self, SetupError> {
        if self.release < OLDEST {
            let Self { home, version, .. } = self;
            return Err(SetupError::OldJava { home, version });
        }
        Ok(self)
    }

    /// Only building the Java side needs one, so a package runs on a JRE.
    pub fn require_compiler(&self) -> Result<(), SetupError> {
        match self.home.join("bin/javac").is_file() {
            true => Ok(()),
            false => Err(SetupError::NoCompiler(self.home.clone())),
        }
    }

    pub fn java(&self) -> PathBuf {
        self.home.join("bin/java")
    }

    /// All that a JVM reads of its own. Distributions keep parts elsewhere and link to them.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = vec![self.home.clone()];
        for part in ["conf", "lib"] {
            collect_link_targets(&self.home.join(part), &mut files);
        }
        // Conda's JDK loads libraries from its environment's `lib`.
        if self.home.ends_with("lib/jvm") {
            files.extend(self.home.parent().map(Path::to_owned));
        }
        files
    }
}

fn collect_link_targets(folder: &Path, targets: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        match entry.file_type() {
            Ok(kind) if kind.is_symlink() => targets.extend(entry.path().canonicalize()),
            Ok(kind) if kind.is_dir() => collect_link_targets(&entry.path(), targets),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jdk(home: &Path, release: &str) -> Result<Jdk, SetupError> {
        let text = format!(
            "Property settings:\n    java.home = {}\n    java.runtime.version = {release}.1\n    \
             java.specification.version = {release}\n",
            home.display()
        );
        Jdk::from_settings(&text).unwrap().checked()
    }

    #[test]
    fn a_jdk_must_be_recent_and_have_a_compiler() {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        assert!(matches!(jdk(home, "1.8"), Err(SetupError::OldJava { .. })));
        assert!(matches!(jdk(home, "11"), Err(SetupError::OldJava { .. })));
        assert!(jdk(home, "21").unwrap().require_compiler().is_err());
        fs::create_dir(home.join("bin")).unwrap();
        fs::write(home.join("bin/javac"), "").unwrap();
        assert!(jdk(home, "21").unwrap().require_compiler().is_ok());
    }
}
