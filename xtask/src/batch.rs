//! Many runs of one build of the binary, in parallel, each saved as it ends so that a batch can resume.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::measure::{Measurement, measure};
use crate::workspace::{build_reenact, root};

const SETTINGS: &str = "settings.json";

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The reenact binary [default: a fresh release build]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// Where the results go [default: target/TASK]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Keep what the last batch in that folder finished, and run the rest
    #[arg(long)]
    resume: bool,
    /// How many to run at once; times are comparable only with 1
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Kill a run that is still going after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 900)]
    time_limit: u64,
    /// Passed on to reenact
    #[arg(last = true, value_name = "REENACT OPTIONS")]
    pub passed_on: Vec<String>,
}

pub struct Batch {
    folder: PathBuf,
    /// A copy, so that a rebuild in mid-batch changes nothing.
    binary: PathBuf,
    jobs: usize,
    time_limit: Duration,
}

impl Batch {
    /// Starts or resumes a batch. `settings` is all else that results depend on.
    pub fn open(task: &str, options: &Options, settings: &[String]) -> Result<Self> {
        let source = match &options.binary {
            Some(binary) => binary.clone(),
            None => build_reenact("release")?,
        };
        let build =
            fs::read(&source).with_context(|| format!("cannot read {}", source.display()))?;
        let folder = options
            .out
            .clone()
            .unwrap_or(root().join("target").join(task));
        let binary = folder.join(format!("reenact{}", std::env::consts::EXE_SUFFIX));
        let settings = serde_json::to_string(&(task, settings))?;
        let earlier = fs::read_to_string(folder.join(SETTINGS)).ok();
        match earlier {
            Some(earlier) if options.resume => ensure!(
                earlier == settings && fs::read(&binary)? == build,
                "cannot resume: {} was measured with another binary or other options",
                folder.display()
            ),
            _ => {
                fs::create_dir_all(&folder)?;
                let is_ours = earlier.is_some() && binary.is_file();
                ensure!(
                    is_ours || fs::read_dir(&folder)?.next().is_none(),
                    "{} holds other files; name an empty folder with --out",
                    folder.display()
                );
                let runs = folder.join("runs");
                if runs.exists() {
                    fs::remove_dir_all(runs)?;
                }
                fs::write(&binary, build)?;
                fs::set_permissions(&binary, fs::metadata(source)?.permissions())?;
                fs::write(folder.join(SETTINGS), settings)?;
            }
        }
        Ok(Self {
            folder,
            binary,
            jobs: options.jobs.get(),
            time_limit: Duration::from_secs(options.time_limit),
        })
    }

    /// Runs `reenact VERB --json` with the arguments that `complete` adds, and logs it in `folder`.
    pub fn reenact(
        &self,
        verb: &str,
        folder: &Path,
        complete: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Measurement> {
        let mut command = Command::new(&self.binary);
        measure(
            complete(command.args([verb, "--json"])),
            &folder.join(verb),
            self.time_limit,
        )
    }

    /// The record of each name, in order: the saved one, or else what `work` makes of the name's
    /// index and an empty folder. `describe` gives the line of progress.
    pub fn each<Record: Serialize + DeserializeOwned>(
        &self,
        names: &[&str],
        work: impl Fn(usize, &Path) -> Result<Record> + Sync,
        describe: impl Fn(usize, &Record) -> String + Sync,
    ) -> Result<Vec<Record>> {
        let folder = |name: &str| self.folder.join("runs").join(name);
        let saved = |name: &str| -> Result<Record> {
            Ok(serde_json::from_slice(&fs::read(
                folder(name).join("record.json"),
            )?)?)
        };
        let next = AtomicUsize::new(0);
        let worker = || -> Result<()> {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(&name) = names.get(index) else {
                    return Ok(());
                };
                if saved(name).is_ok() {
                    continue;
                }
                let folder = folder(name);
                if folder.exists() {
                    fs::remove_dir_all(&folder)?;
                }
                fs::create_dir_all(&folder)?;
                let record = work(index, &folder).with_context(|| name.to_string())?;
                fs::write(folder.join("record.json"), serde_json::to_vec(&record)?)?;
                let line = describe(index, &record).replace(char::is_control, " ");
                eprintln!("[{}/{}] {name}: {line}", index + 1, names.len());
            }
        };
        thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs).map(|_| scope.spawn(worker)).collect();
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().expect("a worker panicked"))
        })?;
        names.iter().map(|name| saved(name)).collect()
    }

    /// Prints the tables and keeps them beside the runs.
    pub fn publish(&self, tables: &str) -> Result<()> {
        print!("{tables}");
        let file = self.folder.join("results.md");
        fs::write(&file, tables)?;
        eprintln!("\nSaved as {}", file.display());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A batch in `folder/out`. Its binary is never run.
    fn open(folder: &Path, resume: bool, setting: &str) -> Result<Batch> {
        let binary = folder.join("binary");
        fs::write(&binary, "build").unwrap();
        let options = Options {
            binary: Some(binary),
            out: Some(folder.join("out")),
            resume,
            jobs: NonZeroUsize::new(2).unwrap(),
            time_limit: 1,
            passed_on: Vec::new(),
        };
        Batch::open("test", &options, &[setting.into()])
    }

    fn records(batch: Result<Batch>, names: &[&str], value: u32) -> Vec<u32> {
        batch
            .unwrap()
            .each(names, |_, _| Ok(value), |_, _| String::new())
            .unwrap()
    }

    #[test]
    fn only_a_resumed_batch_keeps_finished_runs() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        assert_eq!(records(open(folder, false, "x"), &["b"], 1), [1]);
        assert_eq!(
            records(open(folder, true, "x"), &["a", "b", "c"], 2),
            [2, 1, 2]
        );
        assert!(open(folder, true, "y").is_err());
        assert_eq!(records(open(folder, false, "y"), &["a", "b"], 3), [3, 3]);
    }

    #[test]
    fn a_folder_with_other_files_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let theirs = folder.path().join("out/runs");
        fs::create_dir_all(&theirs).unwrap();
        assert!(open(folder.path(), false, "x").is_err());
        assert!(theirs.exists());
    }
}
