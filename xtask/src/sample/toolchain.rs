//! aapt2, javac and D8, each set up as every sample needs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::archive;
use crate::maven::Artifacts;

const MINIMUM_API: &str = "24";
const TARGET_API: &str = "35";

pub struct Toolchain {
    aapt2: PathBuf,
    r8: PathBuf,
    /// Android's framework classes and resources, in place of the SDK's `android.jar`.
    pub android: PathBuf,
}

impl Toolchain {
    pub fn fetch(scratch: &Path) -> Result<Self> {
        let artifacts = Artifacts::resolve("android")?;
        let aapt2 = archive::unpack(artifacts.file("aapt2")?, &scratch.join("aapt2"))?;
        let aapt2 = aapt2.join(format!("aapt2{}", std::env::consts::EXE_SUFFIX));
        #[cfg(unix)]
        fs::set_permissions(&aapt2, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Ok(Self {
            aapt2,
            r8: artifacts.file("r8")?.into(),
            android: artifacts.file("android-all")?.into(),
        })
    }

    pub fn compile_resources(&self, folder: &Path, output: &Path) -> Command {
        let mut command = Command::new(&self.aapt2);
        command.args(["compile", "--dir"]).arg(folder);
        command.arg("-o").arg(output);
        command
    }

    pub fn link_resources(&self, manifest: &Path, output: &Path) -> Command {
        let mut command = Command::new(&self.aapt2);
        command.args(["link", "--min-sdk-version", MINIMUM_API]);
        command.args(["--target-sdk-version", TARGET_API]);
        command.arg("-I").arg(&self.android);
        command.arg("--manifest").arg(manifest);
        command.arg("-o").arg(output);
        command
    }

    pub fn javac(&self, output: &Path) -> Command {
        let mut command = Command::new("javac");
        command.args(["-J-XX:TieredStopAtLevel=1", "--release", "11", "-g"]);
        // The framework's class files name annotations that its jar leaves out.
        command.args(["-encoding", "UTF-8", "-Xlint:all,-classfile", "-Werror"]);
        command.arg("-d").arg(output);
        command
    }

    /// `D8` or `R8`, which take the same arguments.
    pub fn dexer(&self, name: &str, output: &Path) -> Command {
        let mut command = Command::new("java");
        command
            .args(["-XX:TieredStopAtLevel=1", "-cp"])
            .arg(&self.r8);
        command.arg(format!("com.android.tools.r8.{name}"));
        command.args(["--min-api", MINIMUM_API]);
        command.arg("--lib").arg(&self.android);
        command.arg("--output").arg(output);
        command
    }
}
