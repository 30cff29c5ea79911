//! aapt2, javac and D8 or R8, each set up as every sample needs it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::archive;
use crate::maven::Artifacts;
use crate::workspace::run;

const MINIMUM_API: &str = "24";
const TARGET_API: &str = "35";

pub struct Toolchain {
    pub aapt2: PathBuf,
    /// Android's framework classes and resources, in place of the SDK's `android.jar`.
    android: PathBuf,
    artifacts: Artifacts,
}

impl Toolchain {
    pub fn fetch(scratch: &Path) -> Result<Self> {
        let artifacts = Artifacts::resolve("android")?;
        let aapt2 = archive::unpack(artifacts.file("aapt2")?, &scratch.join("aapt2"))?;
        let aapt2 = aapt2.join(format!("aapt2{}", env::consts::EXE_SUFFIX));
        #[cfg(unix)]
        std::fs::set_permissions(&aapt2, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Ok(Self {
            aapt2,
            android: artifacts.file("android-all")?.into(),
            artifacts,
        })
    }

    /// Compiles a `res` folder into `output`.
    pub fn compile_resources(&self, folder: &Path, output: PathBuf) -> Result<PathBuf> {
        let mut command = Command::new(&self.aapt2);
        command.args(["compile", "--legacy", "--dir"]).arg(folder);
        run(command.arg("-o").arg(&output))?;
        Ok(output)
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

    pub fn javac(&self, libraries: &[PathBuf], output: &Path) -> Result<Command> {
        let mut command = Command::new("javac");
        command.args(["-J-XX:TieredStopAtLevel=1", "--release", "11", "-g"]);
        // The framework's class files name annotations that its jar leaves out.
        command.args(["-Xlint:all,-classfile", "-Werror"]);
        command.args(["-encoding", "UTF-8", "-proc:none"]);
        let class_path = env::join_paths(libraries.iter().chain(&self.artifacts.files))?;
        command.arg("-cp").arg(class_path).arg("-d").arg(output);
        Ok(command)
    }

    pub fn d8(&self, output: &Path) -> Result<Command> {
        self.dexer("com.android.tools.r8.D8", output)
    }

    pub fn r8(&self, output: &Path) -> Result<Command> {
        let mut command = self.dexer("com.android.tools.r8.R8", output)?;
        // R8 must see `java.*`, which the framework's jar leaves to the JDK.
        let settings = run(Command::new("java").args(["-XshowSettings:properties", "-version"]))?;
        let mut lines = settings.lines();
        let jdk = lines.find_map(|line| line.trim().strip_prefix("java.home = "));
        command.args([
            "--release",
            "--lib",
            jdk.context("java did not say where it is")?,
        ]);
        Ok(command)
    }

    fn dexer(&self, class: &str, output: &Path) -> Result<Command> {
        let mut command = self.artifacts.java(class)?;
        command.args(["--min-api", MINIMUM_API]);
        command.arg("--lib").arg(&self.android);
        command.arg("--output").arg(output);
        Ok(command)
    }
}
