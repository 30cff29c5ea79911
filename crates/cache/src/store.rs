use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::{CacheError, OnProgress, Progress};

/// Lock files are never removed: a process that had one open would then lock a file of its own.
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
        let in_use = self.lock_file(name, "use").map_err(storage())?;
        in_use.lock_shared().map_err(storage())?;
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

    /// Removes the entries of a shelf that no process holds and that are stale, given their name
    /// and the time since they were last asked for. It is housekeeping: what cannot go stays.
    pub fn prune(&self, shelf: &str, is_stale: impl Fn(&str, Duration) -> bool) {
        let folders = [
            self.root.join(shelf),
            self.root.join(UNFINISHED).join(shelf),
        ];
        for entry in folders.iter().flat_map(fs::read_dir).flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let _ = self.remove_if(&format!("{shelf}/{name}"), |idle| is_stale(&name, idle));
        }
    }

    fn remove_if(&self, name: &str, is_stale: impl Fn(Duration) -> bool) -> io::Result<()> {
        // A folder with no lock file is not ours: REENACT_CACHE may name a folder with other uses.
        let in_use = File::open(self.lock_path(name, "use"))?;
        if !is_stale(in_use.metadata()?.modified()?.elapsed().unwrap_or_default()) {
            return Ok(());
        }
        in_use.try_lock()?;
        // Renamed first, so that an interruption cannot leave half an entry in place.
        let unfinished = self.clear_unfinished(name)?;
        fs::rename(self.root.join(name), &unfinished)?;
        fs::remove_dir_all(unfinished)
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
        match fs::remove_dir_all(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Ok(path),
        }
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
