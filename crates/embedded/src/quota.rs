//! Keeps an app from filling the machine's disk.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

const MOST_BYTES: u64 = 1 << 30;
const MOST_FILES: u64 = 50_000;
const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

/// The folders that a JVM may write to.
pub struct Quota {
    pub folders: Vec<PathBuf>,
    /// The size of what the device itself puts there.
    pub granted_bytes: u64,
}

/// Looks at the folders until it is dropped.
pub struct Watch {
    excess: Arc<OnceLock<String>>,
    _keeper: mpsc::Sender<()>,
}

#[derive(Default)]
struct Usage {
    bytes: u64,
    files: u64,
}

impl Quota {
    pub fn watch(self, stop: impl FnOnce() + Send + 'static) -> Watch {
        let (keeper, dropped) = mpsc::channel();
        let excess = Arc::new(OnceLock::new());
        let found = Arc::clone(&excess);
        thread::spawn(move || {
            while dropped.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                if let Some(text) = self.excess() {
                    found.get_or_init(|| text);
                    return stop();
                }
            }
        });
        Watch {
            excess,
            _keeper: keeper,
        }
    }

    fn excess(&self) -> Option<String> {
        let mut usage = Usage::default();
        let mut folders = self.folders.clone();
        while let Some(folder) = folders.pop().filter(|_| usage.files <= MOST_FILES) {
            usage.add(&folder, &mut folders);
        }
        if usage.bytes > MOST_BYTES + self.granted_bytes {
            Some(format!("{} GB", MOST_BYTES >> 30))
        } else {
            (usage.files > MOST_FILES).then(|| format!("{MOST_FILES} files"))
        }
    }
}

impl Watch {
    /// The limit for which the JVM was stopped, such as "1 GB".
    pub fn excess(&self) -> Option<&str> {
        self.excess.get().map(String::as_str)
    }
}

impl Usage {
    /// Follows no link, and counts a sparse file by the room that it takes.
    fn add(&mut self, folder: &Path, below: &mut Vec<PathBuf>) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let Ok(facts) = entry.metadata() else {
                continue;
            };
            self.bytes += facts.blocks() * 512;
            self.files += 1;
            if facts.is_dir() {
                below.push(entry.path());
            }
        }
    }
}
