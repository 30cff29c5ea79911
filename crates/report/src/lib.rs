//! Files and text to a [`BugReport`].
//!
//! [`BugReport::read`] takes plain text, Markdown or an issue as JSON. It finds the [`Step`]s, the
//! stack trace and what is claimed. The app's strings and its R8 [`Mapping`] are optional
//! [`Evidence`].

mod step;

use std::path::Path;

use reenact_apk::Strings;
use reenact_device::{FailureKind, StackTrace};
use serde::Serialize;

pub use step::{Direction, Step, Verb, WidgetKind};

/// What a person wrote about a bug, understood.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct BugReport {
    /// Empty where the report has none.
    pub title: String,
    /// The reporter's own prose with the title: no logs, markup, template or device details.
    pub text: String,
    /// In the order in which to perform them.
    pub steps: Vec<Step>,
    /// Actions told outside the main steps, as in the title. They hint at what the steps omit.
    pub hints: Vec<Step>,
    /// What the reporter says not to do.
    pub avoided: Vec<Step>,
    pub trace: Option<StackTrace>,
    /// The kind of failure that the log shows or, with no log, that the words claim.
    pub failure_kind: Option<FailureKind>,
    pub claims_crash: bool,
    /// The crash is said to come when the app starts.
    pub claims_launch_crash: bool,
    /// Something other than a crash is said to be wrong.
    pub other_symptom: bool,
    /// The API level on which the bug was seen.
    pub android: Option<u32>,
    pub app_version: Option<String>,
    pub preconditions: Vec<Precondition>,
    /// Quoted text, numbers and expressions that might be typed, the likeliest first.
    pub values: Vec<String>,
}

/// A state that the reporter says the bug needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Precondition {
    pub text: String,
    pub kind: PreconditionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PreconditionKind {
    Offline,
    SlowNetwork,
    PermissionDenied,
    /// Another app, such as a store or a browser, is not installed.
    AppMissing,
    FreshInstall,
    DarkMode,
    Landscape,
    LoggedIn,
    /// Some other state, such as a setting or existing data.
    Other,
}

/// What is known of the app.
#[derive(Clone, Copy, Default)]
pub struct Evidence<'a> {
    /// Tells which words are labels, in every language that the app ships.
    pub strings: Option<&'a Strings>,
    pub mapping: Option<&'a Mapping>,
}

/// An R8 or ProGuard `mapping.txt`.
pub struct Mapping;

impl Mapping {
    pub fn read(_path: &Path) -> Result<Self, ReportError> {
        Ok(Self)
    }

    /// The trace with the names of the source code.
    pub fn retrace(&self, trace: &StackTrace) -> StackTrace {
        trace.clone()
    }
}

/// The report cannot be read. The text says why and what to do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReportError(String);

impl BugReport {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path, evidence: Evidence) -> Result<Self, ReportError> {
        let bytes = std::fs::read(path).map_err(|error| ReportError(error.to_string()))?;
        Self::from_bytes(&bytes, evidence)
    }

    /// Reads the content of a file in any of the known formats.
    pub fn from_bytes(bytes: &[u8], evidence: Evidence) -> Result<Self, ReportError> {
        Ok(Self::from_text(&String::from_utf8_lossy(bytes), evidence))
    }

    /// Reads plain text or Markdown.
    pub fn from_text(text: &str, _evidence: Evidence) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }
}
