//! An empty folder in which to run the binary, and what came of a run.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use xtask::sample::Sample;

pub fn apk(sample: Sample) -> PathBuf {
    sample.build().unwrap()
}

/// A file under `sample/`.
pub fn sample_file(path: &str) -> PathBuf {
    xtask::workspace::root().join("sample").join(path)
}

pub fn report(bug: &str) -> PathBuf {
    sample_file(&format!("reports/{bug}.md"))
}

pub fn flow(bug: &str) -> PathBuf {
    sample_file(&format!("flows/{bug}.yaml"))
}

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::write(&path, content).unwrap();
        path
    }

    /// A flow for the conformance app: a fresh start, then `commands`.
    pub fn conformance_flow(&self, commands: &[&str]) -> PathBuf {
        let start = "appId: org.example.conformance\n---\n- launchApp: { clearState: true }";
        self.write(
            "flow.yaml",
            format!("{start}\n- {}\n", commands.join("\n- ")),
        )
    }

    pub fn reenact(&self, verb: &str, files: &[&Path]) -> Reenact {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reenact"));
        command.arg(verb).args(files);
        command.current_dir(self.0.path()).stdin(Stdio::null());
        Reenact(command)
    }

    pub fn reproduce(&self, sample: Sample, report: &Path) -> Reenact {
        self.reenact("reproduce", &[&apk(sample), report])
    }

    pub fn replay(&self, sample: Sample, flow: &Path) -> Reenact {
        self.reenact("replay", &[&apk(sample), flow])
    }

    /// Does the one-time set-up for the sample apps' Android, and returns the cache folder.
    pub fn set_up(&self) -> String {
        let doctor = self
            .reenact("doctor", &[])
            .with(["--install", "--android", "35"])
            .json(0);
        check(&doctor, "Cache")["detail"].as_str().unwrap().into()
    }
}

/// One of the checks that `doctor --json` lists.
pub fn check<'a>(doctor: &'a Value, name: &str) -> &'a Value {
    list(&doctor["checks"])
        .iter()
        .find(|check| check["name"] == name)
        .expect(name)
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

pub struct Reenact(pub Command);

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Reenact {
    pub fn with(mut self, options: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.0.args(options);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    /// Runs it, and insists on the exit code.
    #[track_caller]
    pub fn printed(mut self, code: i32) -> Printed {
        let output = self.0.output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            output.status.code(),
            Some(code),
            "{:?}\n{stdout}\n{stderr}",
            self.0
        );
        Printed { stdout, stderr }
    }

    /// Runs it with `--json`, and insists on the exit code and on exactly one JSON value.
    #[track_caller]
    pub fn json(self, code: i32) -> Value {
        serde_json::from_str(&self.with(["--json"]).printed(code).stdout).unwrap()
    }
}
