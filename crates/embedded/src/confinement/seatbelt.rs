//! Confinement on macOS: a Seatbelt profile, applied by the system's `sandbox-exec`.
#![cfg_attr(not(target_os = "macos"), allow(dead_code))]

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

use super::{Confinement, unconfined};

const SANDBOX_EXEC: &str = "/usr/bin/sandbox-exec";
const BASE: &str = include_str!("../../data/seatbelt.sb");
const NETWORK: &str = include_str!("../../data/seatbelt-network.sb");

pub fn mechanism() -> Result<&'static str, String> {
    match Path::new(SANDBOX_EXEC).is_file() {
        true => Ok("Seatbelt"),
        false => Err(format!("{SANDBOX_EXEC} is missing")),
    }
}

pub fn command(
    rights: &Confinement,
    program: &Path,
    arguments: &[OsString],
) -> io::Result<Command> {
    let mut profile = format!("{BASE}{}", if rights.network { NETWORK } else { "" });
    let mut line = define("PROGRAM", program)?.to_vec();
    let read = rights.read.iter().map(|path| (path, ""));
    let write = rights.write.iter().map(|path| (path, " file-write*"));
    for (index, (path, more)) in read.chain(write).enumerate() {
        let name = format!("PATH{index}");
        profile +=
            &format!("(allow file-read* file-map-executable{more} (subpath (param \"{name}\")))\n");
        line.extend(define(&name, path)?);
    }
    line.extend(["-p".into(), profile.into(), program.into()]);
    line.extend_from_slice(arguments);
    Ok(unconfined(Path::new(SANDBOX_EXEC), &line))
}

/// Paths go in as parameters, so that none can be read as part of the profile. Seatbelt compares
/// them with links resolved.
fn define(name: &str, path: &Path) -> io::Result<[OsString; 2]> {
    let mut definition = OsString::from(format!("{name}="));
    definition.push(path.canonicalize()?);
    Ok(["-D".into(), definition])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_cannot_add_rules_and_the_network_is_closed() {
        let folder = tempfile::tempdir().unwrap();
        let odd = folder.path().join("\"))(allow default)");
        std::fs::create_dir(&odd).unwrap();
        let rights = Confinement {
            write: vec![odd],
            ..Confinement::default()
        };
        let command = command(&rights, folder.path(), &[]).unwrap();
        let mut rest = command.get_args().skip_while(|argument| *argument != "-p");
        let profile = rest.nth(1).unwrap().to_str().unwrap();
        assert!(profile.contains("file-write* (subpath (param \"PATH0\"))"));
        assert!(!profile.contains("allow default") && !profile.contains("network"));
    }
}
