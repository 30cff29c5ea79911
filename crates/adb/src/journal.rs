//! What has been changed on a phone, written to this machine's disk before it is changed.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;

use reenact_cache::{Cache, CacheError, sha256_of_parts};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::facts::Facts;
use crate::link::{Link, quoted};
use crate::{Result, gist, package, unavailable};

const VERSION: u32 = 1;

/// One change, with what is needed to undo it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum Change {
    Setting {
        table: String,
        key: String,
        was: Option<String>,
    },
    NightMode {
        was: String,
    },
    AirplaneModeOn,
    WifiOff,
    /// An app that was not there. The stamp tells our install from one that the user made since.
    /// There is none until the install is done.
    App {
        package: String,
        stamp: Option<String>,
    },
    File {
        path: String,
    },
    /// It is removed only if it is empty.
    Folder {
        path: String,
    },
}

#[derive(Serialize, Deserialize)]
struct Saved<Changes> {
    version: u32,
    changes: Changes,
}

/// Its holder is the only one to use the phone.
pub struct Journal {
    path: PathBuf,
    changes: Vec<Change>,
    _lock: File,
}

impl Journal {
    /// It holds what an earlier run could not undo.
    pub fn open(cache: &Cache, link: &Link, facts: &Facts) -> Result<Self> {
        let folder = cache.root().join("adb");
        let name = format!("{:.16}", sha256_of_parts([&facts.identity]));
        let path = folder.join(name).with_extension("json");
        let storage = |cause| unavailable(CacheError::at(&path)(cause));
        fs::create_dir_all(&folder).map_err(storage)?;
        let lock = File::create(path.with_extension("lock")).map_err(storage)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                unavailable(format!("another Reenact is using {}", link.serial))
            }
            TryLockError::Error(cause) => storage(cause),
        })?;
        let changes = match fs::read(&path) {
            Ok(bytes) => read(&bytes).map_err(|problem| {
                unavailable(format!(
                    "{} lists changes to undo on {}, but {problem}; undo them by hand and remove it",
                    path.display(),
                    link.serial
                ))
            })?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(cause) => return Err(storage(cause)),
        };
        Ok(Self {
            path,
            changes,
            _lock: lock,
        })
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Of several changes to one thing, the first knows what to go back to. Says if this is it.
    pub fn record(&mut self, change: Change) -> Result<bool> {
        if self.changes.iter().any(|known| known.covers(&change)) {
            return Ok(false);
        }
        self.changes.push(change);
        self.save().map(|()| true)
    }

    /// For a change that was undone, or that the phone refused.
    pub fn forget_last(&mut self) -> Result<()> {
        self.changes.pop();
        self.save()
    }

    /// For a change that could be described in full only once it was made.
    pub fn amend_last(&mut self, change: Change) -> Result<()> {
        self.changes.pop();
        self.record(change).map(drop)
    }

    /// Undoes everything, the latest first. Returns a sentence for each thing that stays as it is.
    /// After an error, the journal keeps what is still to be undone.
    pub fn restore(&mut self, link: &Link) -> Result<Vec<String>> {
        let mut leftovers = Vec::new();
        while let Some(change) = self.changes.last() {
            leftovers.extend(change.undo(link)?);
            self.forget_last()?;
        }
        Ok(leftovers)
    }

    fn save(&self) -> Result<()> {
        let write = || {
            if self.changes.is_empty() {
                return fs::remove_file(&self.path);
            }
            let mut file = NamedTempFile::new_in(self.path.with_file_name(""))?;
            file.write_all(&serde_json::to_vec_pretty(&Saved {
                version: VERSION,
                changes: &self.changes,
            })?)?;
            file.as_file().sync_all()?;
            file.persist(&self.path).map(drop).map_err(|it| it.error)
        };
        write().map_err(|cause| unavailable(CacheError::at(&self.path)(cause)))
    }
}

fn read(bytes: &[u8]) -> std::result::Result<Vec<Change>, String> {
    let damaged = |error| format!("it is damaged ({error})");
    let saved: Saved<serde_json::Value> = serde_json::from_slice(bytes).map_err(damaged)?;
    match saved.version {
        VERSION => serde_json::from_value(saved.changes).map_err(damaged),
        other => Err(format!("its format, {other}, is of another Reenact")),
    }
}

/// How Android's tools say no.
pub fn is_refusal(answer: &str) -> bool {
    let signs = ["Exception", "Error", "Failure", "Unknown command", "denied"];
    signs.iter().any(|sign| answer.contains(sign))
}

impl Change {
    fn covers(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Setting { key, .. }, Self::Setting { key: other, .. }) => key == other,
            (Self::NightMode { .. }, Self::NightMode { .. }) => true,
            _ => self == later,
        }
    }

    /// Returns a sentence if it stays as it is.
    pub fn undo(&self, link: &Link) -> Result<Option<String>> {
        let serial = &link.serial;
        let script = match self {
            Self::Setting { table, key, was } => {
                let name = format!("{} {}", quoted(table)?, quoted(key)?);
                match was {
                    _ if setting(link, table, key)?.as_ref() == Ok(was) => return Ok(None),
                    Some(value) => format!("settings put {name} {}", quoted(value)?),
                    // Deleting a scale leaves its last value in force.
                    None if key.ends_with("_scale") => {
                        format!("settings put {name} 1; settings delete {name}")
                    }
                    None => format!("settings delete {name}"),
                }
            }
            Self::NightMode { was } => format!("cmd uimode night {}", quoted(was)?),
            Self::AirplaneModeOn => "cmd connectivity airplane-mode disable".into(),
            Self::WifiOff => "svc wifi enable".into(),
            Self::App { package, stamp } => match (package::stamp(link, package)?, stamp) {
                (Some(now), Some(ours)) if now == *ours => {
                    format!("pm uninstall {}", quoted(package)?)
                }
                (Some(_), None) => {
                    return Ok(Some(format!(
                        "a run was cut off while it installed {package} on {serial}; unless you have \
                     installed it since, remove it with `adb uninstall {package}`"
                    )));
                }
                _ => return Ok(None),
            },
            Self::File { path } => format!("rm -f {}", quoted(path)?),
            Self::Folder { path } => format!("rmdir {}", quoted(path)?),
        };
        let answer = link.ask(&script)?;
        let is_undone = match self {
            Self::Setting { table, key, was } => setting(link, table, key)?.as_ref() == Ok(was),
            _ => !is_refusal(&answer),
        };
        Ok((!is_undone).then(|| format!("{serial} did not obey `{script}`. {}", gist(&answer))))
    }
}

/// A setting's value, if it has one. `Ok(Err)` is what the phone said in place of it.
pub fn setting(
    link: &Link,
    table: &str,
    key: &str,
) -> Result<std::result::Result<Option<String>, String>> {
    let answer = link.ask(&format!("settings get {} {}", quoted(table)?, quoted(key)?))?;
    Ok(match answer.lines().last().unwrap_or_default() {
        _ if is_refusal(&answer) => Err(gist(&answer)),
        "null" => Ok(None),
        value => Ok(Some(value.into())),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_of_another_format_is_not_guessed_at() {
        let of_version = |version| {
            let text = format!(r#"{{"version":{version},"changes":[{{"change":"wifi_off"}}]}}"#);
            read(text.as_bytes())
        };
        assert_eq!(of_version(1).unwrap(), [Change::WifiOff]);
        assert!(of_version(2).unwrap_err().contains("another Reenact"));
        assert!(read(b"{").unwrap_err().contains("damaged"));
    }
}
