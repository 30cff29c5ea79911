//! A zip file from a stranger: nothing is unpacked without a limit.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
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

pub(crate) struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    names: Vec<String>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let metadata = path.metadata()?;
        if !metadata.is_file() {
            return Err(Problem::NotAFile);
        }
        within("the file", metadata.len(), FILE_LIMIT)?;
        Self::new(BufReader::new(File::open(path)?))
    }

    fn new(mut source: BufReader<File>) -> Result<Self, Problem> {
        let mut magic = Vec::new();
        Read::by_ref(&mut source).take(2).read_to_end(&mut magic)?;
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
        let mut bytes = Vec::with_capacity(self.size(name, megabytes)? as usize);
        self.unpack(name, megabytes, |piece| {
            bytes.extend_from_slice(piece);
            Ok(())
        })?;
        Ok(bytes)
    }

    /// An APK inside a bundle may be too large for the memory, so it goes to a file in `folder`.
    pub fn copy_nested(
        &self,
        name: &str,
        to: io::Result<File>,
        folder: &Path,
    ) -> Result<File, Problem> {
        let cannot_unpack = |cause| Problem::CannotUnpack {
            folder: folder.into(),
            cause,
        };
        let mut file = to.map_err(cannot_unpack)?;
        self.unpack(name, NESTED_LIMIT, |piece| {
            file.write_all(piece).map_err(cannot_unpack)
        })?;
        Ok(file)
    }

    pub fn open_nested(&self, name: &str) -> Result<Self, Problem> {
        let mut file = self.copy_nested(name, tempfile::tempfile(), &std::env::temp_dir())?;
        file.rewind()?;
        Self::new(BufReader::new(file))
    }

    fn unpack(
        &self,
        name: &str,
        megabytes: u64,
        mut take: impl FnMut(&[u8]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let size = self.size(name, megabytes)?;
        let mut zip = self.zip();
        let entry = zip.by_name(name).map_err(|error| damaged(name, error))?;
        let (mut entry, mut piece) = (entry.take(size + 1), [0; 1 << 16]);
        while let length @ 1.. = entry
            .read(&mut piece)
            .map_err(|error| damaged(name, error))?
        {
            take(&piece[..length])?;
        }
        match entry.limit() {
            1 => Ok(()),
            _ => Err(damaged(name, "it is not of the size that it declares")),
        }
    }

    fn zip(&self) -> MutexGuard<'_, ZipArchive<BufReader<File>>> {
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
