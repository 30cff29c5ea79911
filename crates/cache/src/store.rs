use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::{CacheError, OnProgress, Progress};

/// Only what has a lock file is ours: REENACT_CACHE may name a folder with other uses.
const LOCKS: &str = ".locks";
const UNFINISHED: &str = ".unfinished";

/// The folder in which set-up keeps what it has made. Entries are named `shelf/name`.
#[derive(Clone, Debug)]
pub struct Cache {
    root: PathBuf,
}

/// A finished folder of the cache. No process prunes it while this value lives.
#[derive(Debug)]
pub struct Entry {
    path: PathBuf,
    _in_use: File,
}

impl Entry {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Cache {
    /// The folder that `REENACT_CACHE` names, or else the platform's.
    pub fn open() -> Result<Self, CacheError> {
        let named = std::env::var_os("REENACT_CACHE").filter(|name| !name.is_empty());
        let platform = || Some(dirs::cache_dir()?.join("reenact"));
        let root = named.map(PathBuf::from).or_else(platform);
        Self::at(&root.ok_or(CacheError::NoFolder)?)
    }

    pub fn at(root: &Path) -> Result<Self, CacheError> {
        fs::create_dir_all(root).map_err(CacheError::at(root))?;
        let root = root.canonicalize().map_err(CacheError::at(root))?;
        Ok(Self { root })
    }

    /// An absolute path without links.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn contains(&self, name: &str) -> bool {
        self.root.join(name).is_dir()
    }

    /// The entry of this name. If there is none, `make` fills an empty folder, which is then
    /// renamed: what it writes must not mention that folder's path.
    pub fn entry<Error: From<CacheError>>(
        &self,
        name: &str,
        progress: OnProgress,
        make: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<Entry, Error> {
        let path = self.root.join(name);
        let storage = || CacheError::at(&path);
        let in_use = self.hold(name).map_err(storage())?;
        // The time of the last use. A cache that cannot be written is still good to read.
        let _ = in_use.set_modified(SystemTime::now());
        if !path.is_dir() {
            let _making = self.wait_for_turn(name, progress).map_err(storage())?;
            if !path.is_dir() {
                let unfinished = self.clear_unfinished(name).map_err(storage())?;
                fs::create_dir(&unfinished).map_err(storage())?;
                make(&unfinished).inspect_err(|_| drop(fs::remove_dir_all(&unfinished)))?;
                publish(&unfinished, &path).map_err(storage())?;
            }
        }
        Ok(Entry {
            path,
            _in_use: in_use,
        })
    }

    /// In order of name.
    pub fn shelves(&self) -> Vec<String> {
        let mut shelves = names_in(&self.root.join(LOCKS));
        shelves.retain(|name| self.root.join(LOCKS).join(name).is_dir());
        shelves
    }

    /// The names on a shelf, finished or not, each with the time since it was last asked for.
    pub(crate) fn listing(&self, shelf: &str) -> Vec<(String, Duration)> {
        let listed = |lock: String| {
            let name = lock.strip_suffix(".use")?;
            let lock = self.lock_path(&format!("{shelf}/{name}"), "use");
            Some((name.to_owned(), age(&lock)?))
        };
        let locks = names_in(&self.root.join(LOCKS).join(shelf));
        locks.into_iter().filter_map(listed).collect()
    }

    /// Fails while a process holds the entry.
    pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
        let in_use = File::open(self.lock_path(name, "use"))?;
        in_use.try_lock()?;
        if in_use.metadata()?.nlink() == 0 {
            return Ok(());
        }
        // Renamed first, so that an interruption cannot leave half an entry in place.
        let unfinished = self.clear_unfinished(name)?;
        unless_absent(fs::rename(self.root.join(name), &unfinished))?;
        unless_absent(fs::remove_dir_all(unfinished))?;
        unless_absent(fs::remove_file(self.lock_path(name, "make")))?;
        fs::remove_file(self.lock_path(name, "use"))
    }

    /// Whether a chore was last begun longer ago than `pause`. If so, it counts as begun now.
    pub(crate) fn is_due(&self, chore: &str, pause: Duration) -> bool {
        let begin = || {
            self.lock_file(chore, "done")?
                .set_modified(SystemTime::now())
        };
        age(&self.lock_path(chore, "done")).is_none_or(|age| age > pause) && begin().is_ok()
    }

    fn hold(&self, name: &str) -> io::Result<File> {
        loop {
            let in_use = self.lock_file(name, "use")?;
            in_use.lock_shared()?;
            // Whoever had the lock before may have removed the entry, and this file with it.
            if in_use.metadata()?.nlink() > 0 {
                return Ok(in_use);
            }
        }
    }

    fn wait_for_turn(&self, name: &str, progress: OnProgress) -> io::Result<File> {
        let making = self.lock_file(name, "make")?;
        match making.try_lock() {
            Err(TryLockError::WouldBlock) => {
                progress(Progress::unmeasured("Waiting for another reenact command"));
                making.lock()?;
            }
            other => other?,
        }
        Ok(making)
    }

    /// A free path for the entry's work in progress, rid of what an interrupted process left.
    fn clear_unfinished(&self, name: &str) -> io::Result<PathBuf> {
        let path = self.root.join(UNFINISHED).join(name);
        create_parent(&path)?;
        unless_absent(fs::remove_dir_all(&path))?;
        Ok(path)
    }

    fn lock_path(&self, name: &str, purpose: &str) -> PathBuf {
        self.root.join(LOCKS).join(format!("{name}.{purpose}"))
    }

    fn lock_file(&self, name: &str, purpose: &str) -> io::Result<File> {
        let path = self.lock_path(name, purpose);
        create_parent(&path)?;
        let writable = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path);
        writable.or_else(|error| File::open(&path).map_err(|_| error))
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = Vec::from_iter(entries.flat_map(|it| it.file_name().into_string()));
    names.sort();
    names
}

fn age(file: &Path) -> Option<Duration> {
    let modified = file.metadata().ok()?.modified().ok()?;
    Some(modified.elapsed().unwrap_or_default())
}

fn unless_absent(outcome: io::Result<()>) -> io::Result<()> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn publish(unfinished: &Path, path: &Path) -> io::Result<()> {
    flush(unfinished)?;
    create_parent(path)?;
    fs::rename(unfinished, path)
}

/// Without this a power cut could leave the new name on files that are still empty.
fn flush(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let kind = entry.file_type()?;
        if kind.is_dir() {
            flush(&entry.path())?;
        } else if kind.is_file() {
            File::open(entry.path())?.sync_data()?;
        }
    }
    Ok(())
}
