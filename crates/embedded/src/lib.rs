//! [`Device`](reenact_device::Device) on a JVM.
//!
//! An [`EmbeddedDevice`] speaks to a child JVM, which a [`Confinement`] keeps from the user's files
//! and network, and replaces it when it is lost. The JVM's code is the Maven project in `android/`,
//! which the binary carries. [`Setup`] builds it and fetches each Android on first use, with the
//! machine's [`Jdk`] and [`Maven`]. A program that ends on a signal calls [`shut_down`] first.

mod android_jar;
mod blame;
pub mod carried;
mod child;
mod confinement;
mod device;
mod jdk;
mod jvm;
mod launch;
mod log;
mod maven;
mod protocol;
mod quota;
mod scratch;
mod setup;

use std::io;
use std::path::PathBuf;

use reenact_cache::CacheError;
use reenact_device::DeviceError;

pub use confinement::Confinement;
pub use device::EmbeddedDevice;
pub use jdk::Jdk;
pub use launch::Options;
pub use maven::Maven;
pub use setup::Setup;

/// Ends every child process and removes every scratch folder. The caller must then end the
/// process: other threads that use a device block for good.
pub fn shut_down() {
    child::kill_all();
    scratch::remove_all();
}

/// Why there is no device. Each text says what to do.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("no Java was found; {INSTALL_JDK}")]
    NoJava,
    #[error("{} does not run ({cause}); {INSTALL_JDK}", java.display())]
    BrokenJava { java: PathBuf, cause: String },
    #[error("the Java at {} is a JRE, and set-up needs a compiler; {INSTALL_JDK}", .0.display())]
    NoCompiler(PathBuf),
    #[error("the Java at {} is version {version}, which is too old; {INSTALL_JDK}", home.display())]
    OldJava { home: PathBuf, version: String },
    #[error(
        "Maven (mvn) is not on the PATH, and set-up needs it; install it, as with \
         `apt install maven` or `brew install maven`"
    )]
    NoMaven,
    #[error(
        "Maven could not download what set-up needs; connect to the network, or name your proxy \
         or mirror in ~/.m2/settings.xml, and run the command again. Maven said:\n{0}"
    )]
    Offline(String),
    #[error("set-up failed while {task}; `reenact doctor` checks the tools. From the log:\n{log}")]
    Failed { task: String, log: String },
    #[error(
        "{} does not have the pinned sha256; remove it from Maven's repository and run the command again",
        .0.display()
    )]
    WrongJar(PathBuf),
    #[error(
        "this system cannot confine an app ({0}), so the app could read your files and use your \
         network; pass --allow-unconfined to accept that risk"
    )]
    NoConfinement(String),
    #[error("{0}")]
    Unsupported(String),
    #[error("cannot {task}: {cause}")]
    System { task: String, cause: io::Error },
    #[error(transparent)]
    Cache(#[from] CacheError),
    #[error(transparent)]
    Apk(#[from] reenact_apk::ApkError),
}

const INSTALL_JDK: &str = "install JDK 17 or later, as with `apt install default-jdk` or \
    `brew install openjdk`, and put it on the PATH or set JAVA_HOME to it";

impl SetupError {
    /// For `map_err`. The task follows "cannot".
    fn cannot(task: impl Into<String>) -> impl FnOnce(io::Error) -> Self {
        let task = task.into();
        |cause| Self::System { task, cause }
    }
}

impl From<SetupError> for DeviceError {
    fn from(error: SetupError) -> Self {
        Self::Unavailable(error.to_string())
    }
}
