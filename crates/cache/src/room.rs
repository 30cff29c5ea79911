//! How much room the cache takes, and what gives it back. An entry that a process holds stays.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use walkdir::WalkDir;

use crate::{Cache, CacheError};

/// Measuring a shelf reads the size of every file on it, which no command should often pay for.
const BETWEEN_TRIMS: Duration = Duration::from_secs(600);
/// The unit of `st_blocks`.
const BLOCK: u64 = 512;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shelf {
    pub name: String,
    pub entries: usize,
    /// On the disk. A file that several shelves share counts for the first.
    pub bytes: u64,
}

impl Cache {
    /// The shelves that hold something, in order of name.
    pub fn usage(&self) -> Vec<Shelf> {
        let mut counted = HashSet::new();
        let measure = |shelf: String| {
            let names = self.listing(&shelf).into_iter();
            let names = names.map(|(name, _)| format!("{shelf}/{name}"));
            let names: Vec<_> = names.filter(|name| self.contains(name)).collect();
            Shelf {
                entries: names.len(),
                bytes: names
                    .iter()
                    .map(|name| self.bytes(name, &mut counted))
                    .sum(),
                name: shelf,
            }
        };
        let shelves = self.shelves().into_iter().map(measure);
        shelves.filter(|shelf| shelf.entries > 0).collect()
    }

    /// Removes the entries of a shelf that are stale, given their name and the time since they were
    /// last asked for. It is housekeeping: what cannot go stays.
    pub fn prune(&self, shelf: &str, is_stale: impl Fn(&str, Duration) -> bool) {
        for (name, idle) in self.listing(shelf) {
            if is_stale(&name, idle) {
                let _ = self.remove(&format!("{shelf}/{name}"));
            }
        }
    }

    /// Keeps a shelf within `most_bytes`, by pruning the entries that were used longest ago.
    pub fn trim(&self, shelf: &str, most_bytes: u64) {
        if !self.is_due(shelf, BETWEEN_TRIMS) {
            return;
        }
        let mut listing = self.listing(shelf);
        listing.sort_by_key(|(_, idle)| *idle);
        let (mut counted, mut bytes) = (HashSet::new(), 0);
        for (name, _) in listing {
            let name = format!("{shelf}/{name}");
            let own = self.bytes(&name, &mut counted);
            if bytes + own <= most_bytes || self.remove(&name).is_err() {
                bytes += own;
            }
        }
    }

    /// Removes every entry of a shelf.
    pub fn clear(&self, shelf: &str) -> Result<(), CacheError> {
        for (name, _) in self.listing(shelf) {
            let name = format!("{shelf}/{name}");
            match self.remove(&name) {
                Err(held) if matches!(held.kind(), ErrorKind::WouldBlock | ErrorKind::NotFound) => {
                }
                outcome => outcome.map_err(CacheError::at(&self.root().join(name)))?,
            }
        }
        Ok(())
    }

    fn bytes(&self, name: &str, counted: &mut HashSet<u64>) -> u64 {
        let files = WalkDir::new(self.root().join(name)).into_iter().flatten();
        let files = files.flat_map(|file| file.metadata());
        let files = files.filter(|file| counted.insert(file.ino()));
        files.map(|file| file.blocks() * BLOCK).sum()
    }
}
