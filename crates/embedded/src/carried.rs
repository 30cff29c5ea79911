//! What a release's package carries beside the binary: the built Java side, and a Maven.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use reenact_cache::link_or_copy;

/// Where the parts lie in a package, whose binary is `bin/reenact`.
pub const PACKAGE_PARTS: &str = "lib/reenact";

/// `None` for a binary that Cargo installed.
pub fn part(name: &str) -> Option<PathBuf> {
    let binary = env::current_exe().ok()?.canonicalize().ok()?;
    let part = binary.ancestors().nth(2)?.join(PACKAGE_PARTS).join(name);
    part.exists().then_some(part)
}

/// Gives the folder `to` all that the folder `from` holds.
pub fn link_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        match from.is_dir() {
            true => link_folder(&from, &to)?,
            false => link_or_copy(&from, &to)?,
        }
    }
    Ok(())
}
