//! The SQLite file in which a folder keeps its work. Each result is one transaction.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rusqlite::{Connection, OpenFlags, OptionalExtension, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::output;
use crate::record::{Done, Files, Replayed, Searched};

pub const FORMAT: u32 = 1;
const FILE: &str = "triage.db";
const LOCK: &str = ".triage.lock";
const TABLES: &str = "
    CREATE TABLE searches (key TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE replays (key TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE files (search TEXT, name TEXT, content BLOB NOT NULL, PRIMARY KEY (search, name));
    CREATE TABLE notes (key TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE inbox (source TEXT, id TEXT, json TEXT NOT NULL, PRIMARY KEY (source, id));";

pub struct State {
    pub(crate) database: Connection,
    folder: PathBuf,
    _lock: Option<File>,
}

impl State {
    /// Makes the folder if need be, and keeps other commands out of it.
    pub fn open(folder: &Path) -> Result<Self> {
        let opened = Self::create(folder);
        opened.with_context(|| {
            format!(
                "cannot use the folder {} (choose another with --out)",
                folder.display()
            )
        })
    }

    fn create(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        if let Some(name) = output::NAMES.iter().find(|it| folder.join(it).exists()) {
            ensure!(path.exists(), "it holds a {name} that no triage wrote");
        }
        fs::create_dir_all(folder)?;
        let lock = File::create(folder.join(LOCK))?;
        // Some network file systems cannot lock at all.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another triage is running in it");
        }
        let database = Connection::open(path)?;
        if format_of(&database)? == 0 {
            database.execute_batch(&format!(
                "BEGIN; {TABLES} PRAGMA user_version = {FORMAT}; COMMIT;"
            ))?;
        }
        Self::checked(database, folder, Some(lock))
    }

    /// Another run's state, from its folder or its file.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let file = if path.is_dir() {
            &path.join(FILE)
        } else {
            path
        };
        ensure!(file.is_file(), "there is no {}", file.display());
        // A run that was killed may have left a journal, which only a writer can roll back.
        let database = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        Self::checked(database, path, None)
    }

    fn checked(database: Connection, folder: &Path, lock: Option<File>) -> Result<Self> {
        let format = format_of(&database)?;
        ensure!(
            format == FORMAT,
            "its {FILE} has format {format}, and this version of Reenact reads format {FORMAT}"
        );
        Ok(Self {
            database,
            folder: folder.into(),
            _lock: lock,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn done(&self) -> Result<Done> {
        Ok(Done {
            searches: self.all("searches")?,
            replays: self.all("replays")?,
        })
    }

    fn all<Record: DeserializeOwned>(&self, table: &str) -> Result<HashMap<String, Record>> {
        let mut select = self
            .database
            .prepare(&format!("SELECT key, json FROM {table}"))?;
        let record = |row: &rusqlite::Row| {
            Ok((
                row.get(0)?,
                serde_json::from_str(row.get_ref(1)?.as_str()?)?,
            ))
        };
        select.query_and_then([], record)?.collect()
    }

    fn put(&self, table: &str, key: &str, record: &impl Serialize) -> Result<()> {
        let replace = format!("REPLACE INTO {table} VALUES (?, ?)");
        let stored = self
            .database
            .execute(&replace, [key, &serde_json::to_string(record)?]);
        stored.with_context(|| format!("cannot write to {}", self.folder.join(FILE).display()))?;
        Ok(())
    }

    pub(crate) fn keep_search(&self, key: &str, searched: &Searched, files: &Files) -> Result<()> {
        let transaction = self.database.unchecked_transaction()?;
        self.put("searches", key, searched)?;
        transaction.execute("DELETE FROM files WHERE search = ?", [key])?;
        for (name, content) in files {
            transaction.execute(
                "INSERT INTO files VALUES (?, ?, ?)",
                params![key, name, content],
            )?;
        }
        Ok(transaction.commit()?)
    }

    pub(crate) fn keep_replay(&self, key: &str, replayed: &Replayed) -> Result<()> {
        self.put("replays", key, replayed)
    }

    pub(crate) fn files(&self, search: &str) -> Result<Files> {
        let mut select = self
            .database
            .prepare("SELECT name, content FROM files WHERE search = ?")?;
        let files = select.query_map([search], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(files.collect::<Result<_, _>>()?)
    }

    pub(crate) fn file(&self, search: &str, name: &str) -> Result<Option<Vec<u8>>> {
        let select = "SELECT content FROM files WHERE search = ? AND name = ?";
        Ok(self
            .database
            .query_row(select, [search, name], |row| row.get(0))
            .optional()?)
    }

    pub(crate) fn note<Note: DeserializeOwned>(&self, key: &str) -> Result<Option<Note>> {
        let select = "SELECT json FROM notes WHERE key = ?";
        let json: Option<String> = self
            .database
            .query_row(select, [key], |row| row.get(0))
            .optional()?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    pub(crate) fn keep_note(&self, key: &str, note: &impl Serialize) -> Result<()> {
        self.put("notes", key, note)
    }
}

fn format_of(database: &Connection) -> Result<u32> {
    let format = database.pragma_query_value(None, "user_version", |row| row.get(0));
    format.map_err(|error| anyhow!("its {FILE} cannot be read: {error}"))
}
