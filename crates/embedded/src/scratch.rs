//! Private temporary folders that do not outlive the command.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::SetupError;

const PREFIX: &str = "reenact-scratch-";
const PRIVATE: u32 = 0o700;

/// A younger folder may be about to get its lock.
const ABANDONED_AFTER: Duration = Duration::from_secs(10);

static EXISTING: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Removed when dropped.
pub struct Scratch {
    path: PathBuf,
    _in_use: File,
}

impl Scratch {
    pub fn new() -> Result<Self, SetupError> {
        let parent = std::env::temp_dir();
        let task = format!("make a folder in {} (TMPDIR)", parent.display());
        Self::within(&parent).map_err(SetupError::cannot(task))
    }

    fn within(parent: &Path) -> io::Result<Self> {
        let mut existing = existing();
        let folder = tempfile::Builder::new()
            .prefix(PREFIX)
            .permissions(Permissions::from_mode(PRIVATE))
            .tempdir_in(parent.canonicalize()?)?;
        let in_use = File::open(&folder)?;
        in_use.lock()?;
        let path = folder.keep();
        existing.insert(path.clone());
        Ok(Self {
            path,
            _in_use: in_use,
        })
    }

    /// Absolute and without links.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut existing = existing();
        existing.remove(&self.path);
        remove(&self.path);
    }
}

/// Keeps the lock, so that no thread makes another.
pub fn remove_all() {
    let existing = existing();
    existing.iter().for_each(|path| remove(path));
    std::mem::forget(existing);
}

/// Removes the folders of commands that were killed outright.
pub fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX);
        if is_ours && is_abandoned(&entry).unwrap_or(false) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

fn is_abandoned(entry: &fs::DirEntry) -> io::Result<bool> {
    let facts = entry.metadata()?;
    let age = facts.modified()?.elapsed().unwrap_or_default();
    Ok(facts.is_dir() && age > ABANDONED_AFTER && File::open(entry.path())?.try_lock().is_ok())
}

fn remove(path: &Path) {
    if fs::remove_dir_all(path).is_err() {
        let _ = open_up(path).and_then(|()| fs::remove_dir_all(path));
    }
}

/// An app may make folders that even their owner cannot list. Its links are not followed.
fn open_up(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(PRIVATE))?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            open_up(&entry.path())?;
        }
    }
    Ok(())
}

fn existing() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    EXISTING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn removal_does_not_follow_an_apps_links() {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("letter"), "").unwrap();
        let scratch = Scratch::new().unwrap();
        let path = scratch.path().to_owned();
        std::os::unix::fs::symlink(&home, path.join("link")).unwrap();
        drop(scratch);
        assert!(!path.exists() && home.path().join("letter").exists());
    }

    #[test]
    fn only_our_folders_that_nobody_holds_are_swept() {
        let parent = tempfile::tempdir().unwrap();
        let held = Scratch::within(parent.path()).unwrap();
        let abandoned = parent.path().join(format!("{PREFIX}old"));
        let foreign = parent.path().join("other");
        for folder in [held.path(), &abandoned, &foreign] {
            fs::create_dir_all(folder).unwrap();
            let folder = File::open(folder).unwrap();
            folder.set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        remove_abandoned(parent.path());
        assert!(held.path().exists() && foreign.exists() && !abandoned.exists());
    }
}
