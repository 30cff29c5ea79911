//! One triage, as the store holds it. It names files and a few options, never a command line, so
//! whoever submits it cannot give an app a worker's files or network.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

const FORMAT: u32 = 1;

/// They mean what they mean to `reenact triage`.
#[derive(Args, Clone, Default, Serialize, Deserialize)]
pub struct Options {
    /// Releases of one app or of several
    #[arg(value_name = "APK", required = true)]
    apks: Vec<PathBuf>,
    /// Reviews or issues: CSV, JSON, JSON Lines or a folder; may be repeated
    #[arg(long, value_name = "FILE", required = true)]
    reports: Vec<PathBuf>,
    /// The time limit of each search
    #[arg(long, value_name = "SECONDS")]
    budget: Option<String>,
    /// Also search for the reviews of other bugs than crashes and hangs
    #[arg(long)]
    all_bugs: bool,
    /// API levels or releases, such as 24,27,34
    #[arg(long, value_name = "API")]
    android: Vec<String>,
    /// When a version came out, such as 1.4=2024-03-14; may be repeated
    #[arg(long, value_name = "VERSION=DATE")]
    released: Vec<String>,
    /// Seeds the searches' random choices
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// A flow in one file, to run after every fresh install
    #[arg(long, value_name = "FLOW")]
    setup: Option<PathBuf>,
    /// A folder that holds the mapping NAME.txt for each NAME.apk
    #[arg(long, value_name = "DIR")]
    mappings: Option<PathBuf>,
    /// A file to put in the device's shared storage; may be repeated
    #[arg(long, value_name = "FILE")]
    file: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    format: u32,
    pub shards: u32,
    /// With paths inside the folder in which a worker lays out the files.
    pub options: Options,
    pub files: Vec<Input>,
}

#[derive(Serialize, Deserialize)]
pub struct Input {
    pub path: PathBuf,
    pub sha256: String,
    /// An APK stays in the store for later jobs. The rest may hold people's names, and goes.
    pub is_apk: bool,
    /// Where the client has it.
    #[serde(skip)]
    pub source: PathBuf,
}

/// The names of a job's objects.
pub struct Objects<'a>(pub &'a str);

impl Objects<'_> {
    pub fn job(&self) -> String {
        format!("jobs/{}/job.json", self.0)
    }

    pub fn input(&self, input: &Input) -> String {
        match input.is_apk {
            true => format!("apks/{}", input.sha256),
            false => format!("jobs/{}/inputs/{}", self.0, input.sha256),
        }
    }

    /// The client's state from before this job.
    pub fn earlier(&self) -> String {
        format!("jobs/{}/earlier.db", self.0)
    }

    pub fn checkpoint(&self, shard: u32) -> String {
        format!("jobs/{}/checkpoint-{shard}.db", self.0)
    }

    pub fn result(&self, shard: u32) -> String {
        format!("jobs/{}/shard-{shard}.db", self.0)
    }
}

impl Options {
    fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let lists = [&mut self.apks, &mut self.reports, &mut self.file];
        lists
            .into_iter()
            .flatten()
            .chain(&mut self.setup)
            .chain(&mut self.mappings)
    }

    /// Those of `reenact triage`, with the paths taken from `folder`.
    pub fn arguments(&self, folder: &Path) -> Vec<OsString> {
        let mut arguments = Vec::from_iter(self.apks.iter().map(|it| folder.join(it).into()));
        arguments.extend(self.all_bugs.then(|| "--all-bugs".into()));
        for (option, paths) in [
            ("--reports", &self.reports[..]),
            ("--file", &self.file),
            ("--setup", self.setup.as_slice()),
            ("--mappings", self.mappings.as_slice()),
        ] {
            arguments.extend(
                paths
                    .iter()
                    .flat_map(|it| [option.into(), folder.join(it).into()]),
            );
        }
        for (option, values) in [
            ("--budget", self.budget.as_slice()),
            ("--seed", self.seed.as_slice()),
            ("--android", &self.android),
            ("--released", &self.released),
        ] {
            arguments.extend(values.iter().map(|it| format!("{option}={it}").into()));
        }
        arguments
    }
}

impl Job {
    pub fn new(mut options: Options, shards: u32) -> Result<Self> {
        let (mut files, apks) = (Vec::new(), options.apks.len());
        for (path, number) in options.paths().zip(0..) {
            let name = path.file_name().unwrap_or("folder".as_ref());
            let inside = Path::new(&number.to_string()).join(name);
            let is_shown = |it: &walkdir::DirEntry| {
                it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.')
            };
            for entry in WalkDir::new(&path)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(is_shown)
            {
                let source = entry?.into_path();
                if source.is_file() {
                    files.push(Input {
                        path: inside.iter().chain(source.strip_prefix(&path)?).collect(),
                        sha256: sha256(File::open(&source)?)?,
                        is_apk: number < apks,
                        source,
                    });
                }
            }
            *path = inside;
        }
        Ok(Self {
            format: FORMAT,
            shards,
            options,
            files,
        })
    }

    /// Writes it, and returns its id, which is equal for equal work.
    pub fn write(&self, path: &Path) -> Result<String> {
        let json = serde_json::to_vec(self)?;
        std::fs::write(path, &json)?;
        Ok(sha256(&json[..])?[..32].into())
    }

    pub fn read(path: &Path) -> Result<Self> {
        let job = serde_json::from_slice(&std::fs::read(path)?).ok();
        let job = job.filter(|job: &Self| job.format == FORMAT);
        let mut job = job.context("the job is of another version of reenact-cluster")?;
        let stays_inside = |path: &Path| {
            path.components()
                .all(|it| matches!(it, Component::Normal(_)))
        };
        let is_sound = |it: &Input| {
            stays_inside(&it.path) && it.sha256.chars().all(|it| it.is_ascii_hexdigit())
        };
        ensure!(
            job.options.paths().all(|it| stays_inside(it)) && job.files.iter().all(is_sound),
            "the job names a file outside its folder"
        );
        Ok(job)
    }
}

fn sha256(mut content: impl io::Read) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut content, &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jobs_files_keep_their_names_and_stay_inside_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let (apk, saved) = (
            folder.path().join("app.apk"),
            folder.path().join("job.json"),
        );
        std::fs::write(&apk, "app").unwrap();
        let options = Options {
            apks: vec![apk],
            budget: Some("5".into()),
            ..Options::default()
        };
        let mut job = Job::new(options, 2).unwrap();
        job.write(&saved).unwrap();
        let arguments = Job::read(&saved).unwrap().options.arguments("in".as_ref());
        assert_eq!(arguments, ["in/0/app.apk", "--budget=5"]);

        job.options.file.push("../elsewhere".into());
        job.write(&saved).unwrap();
        assert!(Job::read(&saved).is_err());
    }
}
