//! The two things that a build does to zip files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::workspace::files;

pub fn unpack(archive: &Path, folder: &Path) -> Result<PathBuf> {
    ZipArchive::new(File::open(archive)?)?.extract(folder)?;
    Ok(folder.into())
}

/// Adds the files under `folder` to an archive, under their paths from there.
pub fn append(archive: &Path, folder: &Path) -> Result<()> {
    let mut writer = ZipWriter::new_append(File::options().read(true).write(true).open(archive)?)?;
    for file in files(folder)? {
        writer.start_file_from_path(file.strip_prefix(folder)?, SimpleFileOptions::default())?;
        std::io::Write::write_all(&mut writer, &fs::read(&file)?)?;
    }
    writer.finish()?;
    Ok(())
}
