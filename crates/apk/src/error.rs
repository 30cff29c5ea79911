use std::io;
use std::path::{Path, PathBuf};

/// An APK cannot be used. The text names the file, the cause and what to do.
#[derive(Debug, thiserror::Error)]
#[error("{} {problem}", path.display())]
pub struct ApkError {
    pub path: PathBuf,
    pub problem: Problem,
}

/// What is wrong with an APK. Each text follows the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("does not exist; give the path of an APK file")]
    Missing,
    #[error(
        "is not a file; give the path of an APK, such as app/build/outputs/apk/debug/app-debug.apk"
    )]
    NotAFile,
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error(
        "is not an APK: {0}; give the .apk file that you would install on a phone, before any other file"
    )]
    NotAnApk(&'static str),
    #[error("is truncated: it starts as an APK but its end is missing; download or build it again")]
    Truncated,
    #[error("is damaged: {0}; download or build it again")]
    Damaged(String),
    #[error(
        "is an Android App Bundle, which cannot be installed; make an APK with `./gradlew assembleDebug`, or with `bundletool build-apks --mode=universal --bundle=APP.aab --output=APP.apks`"
    )]
    AppBundle,
    #[error("is only the split `{0}` of an app; give the base APK, or the whole .apks or .xapk")]
    LoneSplit(String),
    #[error(
        "has no code (classes.dex); give a full build of the app, not a resource package or a copy from a system image"
    )]
    NoCode,
    #[error(
        "has no launcher activity, so there is no screen to start from; give the app's own APK, not a test, plug-in or service APK"
    )]
    NoLauncher,
    #[error(
        "is too large: {what} is over the limit of {megabytes} MB, as in a zip bomb; if it is a real app, give a smaller build"
    )]
    TooLarge { what: String, megabytes: u64 },
    #[error("cannot be unpacked into {}: {cause}; make room there", folder.display())]
    CannotUnpack { folder: PathBuf, cause: io::Error },
}

impl Problem {
    pub(crate) fn at(self, path: &Path) -> ApkError {
        ApkError {
            path: path.into(),
            problem: self,
        }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error),
        }
    }
}
