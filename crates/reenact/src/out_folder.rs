//! The folder that a command writes to. Nothing in it is ever overwritten or deleted.
//!
//! A ledger lists what the command wrote there last time. Those files move to `earlier/N`, unless
//! they were edited. All else stays where it is, and a new file whose name is taken gets a number.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use reenact_cache::sha256_of_file;
use reenact_search::SavedFlow;

use crate::commands::Answer;
use crate::terminal;

const DEFAULT_PARENT: &str = "reenact-out";
/// What the files of a small result take.
const LEAST_ROOM: usize = 256 << 10;
const EARLIER: &str = "earlier";

pub struct OutFolder {
    path: PathBuf,
    ledger: PathBuf,
    /// Held from the first file on, so that two commands at once do not mix their files.
    turn: Option<File>,
    /// Why the first file that could not be kept was not.
    loss: Option<anyhow::Error>,
}

impl OutFolder {
    /// `reenact-out/NAME` for an input `NAME.md`, or `reenact-out/report` for standard input.
    pub fn default_for(input: &Path) -> PathBuf {
        let stem = input.file_stem().map(|stem| stem.to_string_lossy());
        let stem = stem.filter(|stem| !stem.trim_matches(['-', '.']).is_empty());
        Path::new(DEFAULT_PARENT).join(&*stem.unwrap_or("report".into()))
    }

    /// `reenact-out/KIND-HASH` for a text with no name. Another text then cannot take its paths.
    pub fn default_for_text(kind: &str, text: &str) -> PathBuf {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(text);
        Path::new(DEFAULT_PARENT).join(format!("{kind}-{:08x}", hash as u32))
    }

    /// Makes sure that the folder can be written, before there is a result to lose. It is made
    /// only with its first file.
    pub fn open(path: PathBuf, command: &str) -> Result<Self> {
        let existing = path
            .ancestors()
            .find(|path| path.symlink_metadata().is_ok());
        let tried = tempfile::tempfile_in(existing.unwrap_or(Path::new(".")));
        let tried = tried.and_then(|mut file| file.write_all(&vec![1; LEAST_ROOM]));
        tried.with_context(|| cannot_write(&path))?;
        Ok(Self {
            ledger: path.join(format!(".reenact-{command}")),
            path,
            turn: None,
            loss: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the path that the file got.
    pub fn save(&mut self, stem: &str, extension: &str, content: &[u8]) -> Result<PathBuf> {
        let saved = self.write(stem, extension, content);
        saved.with_context(|| cannot_write(&self.path))
    }

    /// As `save`, but an error waits for [`Self::conclude`], so that the result is still told.
    pub fn keep(&mut self, stem: &str, extension: &str, content: &[u8]) -> Option<PathBuf> {
        let saved = self.save(stem, extension, content);
        saved.map_err(|error| self.loss.get_or_insert(error)).ok()
    }

    /// Sets the flow's path, and returns that of its screenshot if it has one.
    pub fn keep_flow(&mut self, stem: &str, saved: &mut SavedFlow) -> Option<PathBuf> {
        let yaml = saved.flow.to_yaml();
        saved.path = self.keep(stem, "yaml", yaml.as_bytes());
        if saved.path.is_none() {
            terminal::note(&format!("# {stem}.yaml, which could not be saved\n{yaml}"));
        }
        self.keep(stem, "png", saved.screenshot.as_ref()?)
    }

    pub fn conclude(self, answer: Answer) -> Answer {
        answer.unless_lost(self.loss)
    }

    fn write(&mut self, stem: &str, extension: &str, content: &[u8]) -> io::Result<PathBuf> {
        if self.turn.is_none() {
            fs::create_dir_all(&self.path)?;
            let turn = File::open(&self.path)?;
            // Some network file systems cannot lock a folder.
            let _ = turn.lock();
            self.turn = Some(turn);
            self.set_aside_earlier_files()?;
        }
        let name = |number| match number {
            1 => format!("{stem}.{extension}"),
            _ => format!("{stem}-{number}.{extension}"),
        };
        let (number, mut file) =
            first_free(|number| File::create_new(self.path.join(name(number))))?;
        let path = self.path.join(name(number));
        let mut finish = || {
            file.write_all(content)?;
            let mut ledger = File::options()
                .append(true)
                .create(true)
                .open(&self.ledger)?;
            ledger.write_all(format!("{} {}\n", sha256_of_file(&path)?, name(number)).as_bytes())
        };
        // Half a file would pass for one of the user's.
        finish().inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(path)
    }

    fn set_aside_earlier_files(&self) -> io::Result<()> {
        if !self.ledger.is_symlink() && !self.ledger.exists() {
            return Ok(());
        }
        let is_as_written = |&(sha256, name): &(&str, &str)| {
            let now = || sha256_of_file(&self.path.join(name));
            !name.contains('/') && now().is_ok_and(|now| now == sha256)
        };
        let ledger = fs::read_to_string(&self.ledger).unwrap_or_default();
        let entries = ledger.lines().filter_map(|line| line.split_once(' '));
        let earlier = self.path.join(EARLIER);
        fs::create_dir_all(&earlier)?;
        let (number, ()) = first_free(|number| fs::create_dir(earlier.join(number.to_string())))?;
        for (_, name) in entries.filter(is_as_written) {
            fs::rename(
                self.path.join(name),
                earlier.join(format!("{number}/{name}")),
            )?;
        }
        let moved = earlier.join(number.to_string());
        terminal::note(&format!(
            "note: the last run's files are now in {}",
            moved.display()
        ));
        fs::remove_file(&self.ledger)
    }
}

fn first_free<Made>(make: impl Fn(u32) -> io::Result<Made>) -> io::Result<(u32, Made)> {
    let mut number = 1;
    loop {
        match make(number) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            outcome => return Ok((number, outcome?)),
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!(
        "cannot write to the folder {} (choose another with --out)",
        path.display()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save_flow(folder: &Path, text: &str) -> PathBuf {
        let mut out = OutFolder::open(folder.into(), "test").unwrap();
        out.save("flow", "yaml", text.as_bytes()).unwrap()
    }

    fn read(path: PathBuf) -> String {
        fs::read_to_string(path).unwrap()
    }

    #[test]
    fn a_new_run_takes_the_name_and_keeps_the_earlier_file() {
        let folder = tempfile::tempdir().unwrap();
        let first = save_flow(folder.path(), "first");
        assert_eq!(save_flow(folder.path(), "second"), first);
        assert_eq!(read(first), "second");
        assert_eq!(read(folder.path().join("earlier/1/flow.yaml")), "first");
    }

    #[test]
    fn edited_files_and_the_users_own_stay_in_place() {
        let folder = tempfile::tempdir().unwrap();
        let edited = save_flow(folder.path(), "first");
        fs::write(&edited, "edited").unwrap();
        let own = folder.path().join("flow-2.yaml");
        fs::write(&own, "own").unwrap();
        assert!(save_flow(folder.path(), "second").ends_with("flow-3.yaml"));
        assert_eq!([read(edited), read(own)], ["edited", "own"]);
    }

    #[test]
    fn a_file_that_cannot_be_kept_changes_the_exit_code_and_not_the_answer() {
        let folder = tempfile::tempdir().unwrap();
        let mut out = OutFolder::open(folder.path().join("x".repeat(300)), "test").unwrap();
        assert_eq!(out.keep("result", "json", b"{}"), None);
        let answer = out.conclude(Answer {
            text: "Reproduced".into(),
            json: String::new(),
            exit: 0,
        });
        assert_eq!((&answer.text[..], answer.exit), ("Reproduced", 2));
    }

    #[test]
    fn the_default_stays_inside_its_parent() {
        let default = |input| OutFolder::default_for(Path::new(input));
        assert_eq!(
            default("bugs/issue-10.md"),
            Path::new("reenact-out/issue-10")
        );
        assert_eq!(default("-"), Path::new("reenact-out/report"));
        assert_eq!(default("...md"), Path::new("reenact-out/report"));
    }
}
