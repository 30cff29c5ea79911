//! The cache folder, and one-time set-up that survives an interruption or a second process.
//!
//! A [`Cache`] holds named folders. [`Cache::entry`] makes one the first time it is asked for, and
//! [`Cache::download`] does so for a file that a [`Download`] pins. Each yields an [`Entry`], which
//! [`Cache::prune`] leaves alone for as long as it is held. Slow work tells its [`Progress`].

mod digest;
mod download;
mod room;
mod share;
mod store;
pub mod web;

use std::io;
use std::path::{Path, PathBuf};

pub use digest::{sha256_of_file, sha256_of_parts};
pub use download::Download;
pub use room::Shelf;
pub use share::link_or_copy;
pub use store::{Cache, Entry};

/// How far a piece of set-up has come. Nothing is told when there is nothing to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    /// What is going on, such as "Downloading Android 14".
    pub task: &'a str,
    /// The bytes done so far.
    pub done: u64,
    /// The bytes in all, for work that can be measured.
    pub total: Option<u64>,
}

impl<'a> Progress<'a> {
    /// Work whose length is not known.
    pub fn unmeasured(task: &'a str) -> Self {
        Self {
            task,
            done: 0,
            total: None,
        }
    }
}

/// A size for people, such as "207 MB" or "1.6 GB".
pub fn size(bytes: u64) -> String {
    match bytes {
        ..999_500 => format!("{:.0} kB", bytes as f64 / 1e3),
        999_500..999_500_000 => format!("{:.0} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}

/// Receives the progress of set-up.
pub type OnProgress<'a> = &'a (dyn Fn(Progress<'_>) + Sync);

#[derive(Debug, thiserror::Error)]
pub enum CacheError {
    #[error("this system names no cache folder; set REENACT_CACHE to one")]
    NoFolder,
    #[error(
        "cannot use the cache at {}: {cause}; make room there or set REENACT_CACHE to another folder",
        path.display()
    )]
    Storage { path: PathBuf, cause: io::Error },
    #[error(
        "cannot download {url}: {cause}; the first use needs the network (HTTPS_PROXY names a proxy)"
    )]
    Network { url: String, cause: String },
    #[error("{url} is not the file that was expected: its sha256 is {found}, not {expected}")]
    WrongFile {
        url: String,
        found: String,
        expected: String,
    },
}

impl CacheError {
    /// For `map_err` on work with a file of the cache.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + use<> {
        let path = path.to_owned();
        |cause| Self::Storage { path, cause }
    }
}
