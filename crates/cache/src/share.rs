use std::fs;
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::{Cache, CacheError, sha256_of_file};

const SHELF: &str = "shared";
const WORTH_SHARING: u64 = 256 << 10;

/// The links in other entries outlive the shelf's own, so forgetting a file only costs room.
const REMEMBERED: Duration = Duration::from_secs(7 * 24 * 3600);

/// A copy is made only where the file system allows no hard link.
pub fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}

impl Cache {
    /// Makes the large files of an unfinished entry share their room with equal files of other
    /// entries. They must never be written again.
    pub fn share_large_files(&self, folder: &Path) -> Result<(), CacheError> {
        self.share_below(folder)?;
        self.prune(SHELF, |_, idle| idle > REMEMBERED);
        Ok(())
    }

    fn share_below(&self, path: &Path) -> Result<(), CacheError> {
        let storage = || CacheError::at(path);
        let facts = path.symlink_metadata().map_err(storage())?;
        if facts.is_dir() {
            for entry in fs::read_dir(path).map_err(storage())? {
                self.share_below(&entry.map_err(storage())?.path())?;
            }
        } else if facts.is_file() && facts.len() >= WORTH_SHARING {
            let name = format!("{SHELF}/{}", sha256_of_file(path).map_err(storage())?);
            let shared = self.entry(&name, &|_| {}, |folder| {
                link_or_copy(path, &folder.join("file")).map_err(storage())
            })?;
            fs::remove_file(path).map_err(storage())?;
            link_or_copy(&shared.path().join("file"), path).map_err(storage())?;
        }
        Ok(())
    }
}
