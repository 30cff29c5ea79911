//! Keeps a stranger's program from the user's files, network and other processes.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(any(target_os = "macos", test))]
mod seatbelt;
#[cfg(target_os = "linux")]
mod seccomp;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

#[cfg(target_os = "linux")]
use linux as platform;
#[cfg(target_os = "macos")]
use seatbelt as platform;

/// The whole environment of the program. Without a locale a JVM can name only ASCII files.
const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

/// All that a program may touch, apart from the system's libraries.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    /// Files and folders, the program's own among them.
    pub read: Vec<PathBuf>,
    /// Folders to read and write.
    pub write: Vec<PathBuf>,
    /// IP sockets, with the files that DNS and TLS need.
    pub network: bool,
}

impl Confinement {
    /// The name of this system's means of confinement, or why it has none.
    pub fn mechanism() -> Result<&'static str, String> {
        platform::mechanism()
    }

    /// A command that runs `program`, an absolute path, in confinement. The caller may set its
    /// folder and streams; arguments and variables added later have no effect.
    pub fn command(&self, program: &Path, arguments: &[OsString]) -> io::Result<Command> {
        platform::command(self, program, arguments)
    }
}

/// A command that lacks only the user's environment.
pub(crate) fn unconfined(program: &Path, arguments: &[OsString]) -> Command {
    let mut command = crate::child::command(program);
    command.args(arguments).env_clear().envs([LOCALE]);
    command
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod platform {
    use super::*;

    pub fn mechanism() -> Result<&'static str, String> {
        Err("only Linux and macOS are supported".into())
    }

    pub fn command(_: &Confinement, _: &Path, _: &[OsString]) -> io::Result<Command> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
