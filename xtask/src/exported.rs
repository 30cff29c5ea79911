//! Compiles exported tests against the real AndroidX libraries, and runs them on Robolectric.

use std::env;
use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use reenact_apk::Apk;
use tempfile::TempDir;
use zip::ZipArchive;

use crate::maestro::POM;
use crate::maven::Artifacts;
use crate::sample::Sample;
use crate::workspace::run;

/// Robolectric reaches into these.
const OPENED: [&str; 5] = [
    "java.io",
    "java.lang",
    "java.net",
    "java.util",
    "jdk.internal.access",
];

pub struct Compiled {
    scratch: TempDir,
    /// The tests, their libraries and Android.
    class_path: Vec<PathBuf>,
    /// The folder of the Android that Robolectric runs.
    android: PathBuf,
}

impl Compiled {
    /// A warning is an error.
    pub fn new(sources: &[PathBuf]) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let artifacts = Artifacts::resolve_in(POM, "androidx-test")?;
        let instrumented = artifacts.file("android-all-instrumented")?;
        let mut class_path = vec![scratch.path().join("classes")];
        for file in artifacts.files.iter().filter(|file| *file != instrumented) {
            class_path.push(match file.extension().is_some_and(|it| it == "aar") {
                true => {
                    let jar = scratch.path().join(format!("{}.jar", class_path.len()));
                    let mut aar = ZipArchive::new(File::open(file)?)?;
                    io::copy(&mut aar.by_name("classes.jar")?, &mut File::create(&jar)?)?;
                    jar
                }
                false => file.clone(),
            });
        }
        let mut javac = Command::new("javac");
        javac.args(["-J-XX:TieredStopAtLevel=1", "--release", "11", "-proc:none"]);
        javac.args([
            "-encoding",
            "UTF-8",
            "-Xlint:all,-classfile,-path",
            "-Werror",
        ]);
        javac.arg("-cp").arg(env::join_paths(&class_path)?);
        run(javac.arg("-d").arg(&class_path[0]).args(sources))?;
        Ok(Self {
            android: instrumented.parent().context("a jar has a folder")?.into(),
            scratch,
            class_path,
        })
    }

    /// Runs the classes in one JVM, and returns JUnit's words, whether they pass or fail.
    pub fn run_on(
        &self,
        sample: Sample,
        classes: &[&str],
        variables: &[(&str, &str)],
    ) -> Result<String> {
        let apk = sample.build()?;
        let app = self.scratch.path().join(format!("{sample:?}"));
        let settings = app.join("com/android/tools");
        fs::create_dir_all(&settings)?;
        let package = Apk::open(&apk)?.manifest().package.clone();
        let properties = format!(
            "android_resource_apk={}\nandroid_custom_package={package}\n",
            apk.display()
        );
        fs::write(settings.join("test_config.properties"), properties)?;
        fs::write(
            app.join("robolectric.properties"),
            "sdk=35\nqualifiers=w411dp-h891dp\n",
        )?;
        let code = app.with_extension("jar");
        let mut dex2jar = Artifacts::resolve_in(POM, "dex2jar")?
            .java("com.googlecode.dex2jar.tools.Dex2jarCmd")?;
        run(dex2jar
            .args(["--force", "--debug-info", "--output"])
            .args([&code, &apk]))?;

        let class_path = [&app, &code].into_iter().chain(&self.class_path);
        let mut java = Command::new("java");
        java.args(["-XX:TieredStopAtLevel=1", "-Drobolectric.offline=true"]);
        // dex2jar writes no stack map frames.
        java.args([
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote",
        ]);
        java.arg(format!(
            "-Drobolectric.dependency.dir={}",
            self.android.display()
        ));
        java.args(OPENED.map(|it| format!("--add-opens=java.base/{it}=ALL-UNNAMED")));
        java.arg("-cp").arg(env::join_paths(class_path)?);
        java.arg("org.junit.runner.JUnitCore").args(classes);
        let output = java.envs(variables.iter().copied()).output()?;
        Ok(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
    }
}
