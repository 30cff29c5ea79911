//! The archive of a release: the binary, the built Java side and a Maven. It needs only a JRE.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use reenact_cache::{Cache, Progress, sha256_of_file, size};
use reenact_embedded::carried::{PACKAGE_PARTS, link_folder};
use reenact_embedded::{Jdk, Setup};

use crate::maven::Artifacts;
use crate::workspace::{self, build_reenact, root};

const DOCUMENTS: [&str; 5] = [
    "README.md",
    "ARCHITECTURE.md",
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "LICENSE",
];

#[derive(clap::Args)]
pub struct Options {
    /// A `reenact` that was built from this checkout [default: a release build, made now]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// The folder for the archive and its checksum [default: target/package]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let binary = (options.binary.clone()).map_or_else(|| build_reenact("release"), Ok)?;
    let out = (options.out.clone()).unwrap_or_else(|| root().join("target/package"));
    let name = format!("reenact-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(&out)?;
    let staging = tempfile::tempdir_in(&out)?;
    lay_out(&binary, &staging.path().join(&name))?;
    let file = format!("{name}.tar.gz");
    let archive = out.join(&file);
    let mut tar = Command::new("tar");
    tar.args(["--owner=0", "--group=0", "-czf"])
        .arg(&archive)
        .arg("-C")
        .arg(staging.path());
    workspace::run(tar.arg(&name))?;
    let checksum = format!("{}  {file}\n", sha256_of_file(&archive)?);
    fs::write(out.join(format!("{file}.sha256")), checksum)?;
    println!(
        "{} ({})",
        archive.display(),
        size(archive.metadata()?.len())
    );
    Ok(())
}

/// Makes `folder` what the archive unpacks to, and returns the path of its binary.
pub fn lay_out(binary: &Path, folder: &Path) -> Result<PathBuf> {
    let (packaged, parts) = (folder.join("bin/reenact"), folder.join(PACKAGE_PARTS));
    fs::create_dir_all(folder.join("bin"))?;
    fs::copy(binary, &packaged).with_context(|| format!("cannot copy {}", binary.display()))?;
    let tell = |progress: Progress| eprintln!("{}", progress.task);
    let build = Setup::new(Cache::open()?, Jdk::find()?).built(&tell)?;
    let key = build.path().file_name().expect("an entry has a name");
    link_folder(build.path(), &parts.join(key))?;
    let maven = Artifacts::resolve_in("xtask/tools/pom.xml", "package")?;
    let mut maven = zip::ZipArchive::new(File::open(maven.file("apache-maven")?)?)?;
    maven.extract_unwrapped_root_dir(parts.join("maven"), zip::read::root_dir_common_filter)?;
    for document in DOCUMENTS {
        fs::copy(root().join(document), folder.join(document))?;
    }
    link_folder(&root().join("docs"), &folder.join("docs"))?;
    ensure!(
        finds_its_build(&packaged)?,
        "{} was built from other Java sources than this checkout's",
        binary.display()
    );
    Ok(packaged)
}

fn finds_its_build(binary: &Path) -> Result<bool> {
    let empty = tempfile::tempdir()?;
    let mut doctor = Command::new(binary);
    let output = doctor
        .args(["doctor", "--json"])
        .env("REENACT_CACHE", empty.path())
        .output()?;
    let diagnosis: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let mut checks = diagnosis["checks"].as_array().into_iter().flatten();
    Ok(checks.any(|check| check["name"] == "Device" && check["status"] == "ok"))
}
