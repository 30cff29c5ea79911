//! A zip file from a stranger: nothing is unpacked without a limit.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use zip::ZipArchive;

use crate::Problem;

/// Limits, in megabytes.
const FILE_LIMIT: u64 = 2048;
const UNPACKED_LIMIT: u64 = 4096;
const NESTED_LIMIT: u64 = 1024;
pub(crate) const DEX_LIMIT: u64 = 128;
pub(crate) const TABLE_LIMIT: u64 = 128;
pub(crate) const XML_LIMIT: u64 = 8;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

pub(crate) struct Archive {
    zip: Mutex<ZipArchive<Box<dyn Source>>>,
    names: Vec<String>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(Problem::NotAFile);
        }
        within("the file", metadata.len(), FILE_LIMIT)?;
        Self::new(Box::new(BufReader::new(File::open(path)?)))
    }

    fn new(mut source: Box<dyn Source>) -> Result<Self, Problem> {
        let mut magic = Vec::new();
        source.by_ref().take(2).read_to_end(&mut magic)?;
        match &magic[..] {
            b"PK" => {}
            b"" => return Err(Problem::NotAnApk("it is empty")),
            _ => return Err(Problem::NotAnApk("it is not a zip archive")),
        }
        let zip = ZipArchive::new(source).map_err(|_| Problem::Truncated)?;
        let unpacked = zip.decompressed_size().unwrap_or_default();
        let unpacked = unpacked.try_into().unwrap_or(u64::MAX);
        within("its unpacked size", unpacked, UNPACKED_LIMIT)?;
        Ok(Self {
            names: zip.file_names().flatten().map(String::from).collect(),
            zip: Mutex::new(zip),
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip().index_for_name(name).is_some()
    }

    pub fn dex_names(&self) -> impl Iterator<Item = &str> {
        self.names()
            .filter(|name| name.starts_with("classes") && name.ends_with(".dex"))
    }

    /// The unpacked size that an entry declares, if it is within the limit.
    pub fn size(&self, name: &str, megabytes: u64) -> Result<u64, Problem> {
        let size = self.zip().by_name(name).map(|entry| entry.size());
        within(name, size.map_err(|error| damaged(name, error))?, megabytes)
    }

    pub fn read(&self, name: &str, megabytes: u64) -> Result<Vec<u8>, Problem> {
        let size = self.size(name, megabytes)?;
        let mut zip = self.zip();
        let entry = zip.by_name(name).map_err(|error| damaged(name, error))?;
        let mut bytes = Vec::with_capacity(size as usize);
        let read = entry.take(size + 1).read_to_end(&mut bytes);
        if read.map_err(|error| damaged(name, error))? as u64 != size {
            return Err(damaged(name, "it is not of the size that it declares"));
        }
        Ok(bytes)
    }

    /// An APK inside a bundle.
    pub fn read_nested(&self, name: &str) -> Result<Vec<u8>, Problem> {
        self.read(name, NESTED_LIMIT)
    }

    pub fn open_nested(&self, name: &str) -> Result<Self, Problem> {
        Self::new(Box::new(Cursor::new(self.read_nested(name)?)))
    }

    fn zip(&self) -> MutexGuard<'_, ZipArchive<Box<dyn Source>>> {
        self.zip.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn within(what: &str, bytes: u64, megabytes: u64) -> Result<u64, Problem> {
    if bytes <= megabytes << 20 {
        return Ok(bytes);
    }
    let what = what.escape_debug().to_string();
    Err(Problem::TooLarge { what, megabytes })
}

pub(crate) fn damaged(name: &str, cause: impl std::fmt::Display) -> Problem {
    Problem::Damaged(format!("{} cannot be read ({cause})", name.escape_debug()))
}
