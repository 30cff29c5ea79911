//! Files and text to a [`BugReport`].
//!
//! [`BugReport::read`] takes plain text, Markdown or an issue as JSON. It finds the [`Step`]s, the
//! stack trace and what is claimed. The app's strings and its R8 [`Mapping`] are optional
//! [`Evidence`].

#[macro_use]
mod lists;

mod account;
mod check;
mod claims;
mod grammar;
mod input;
mod labels;
pub mod log;
mod mapping;
mod reading;
pub mod reviews;
mod settings;
mod step;
mod text;
mod versions;

use std::path::Path;

use reenact_apk::Strings;
use reenact_device::{FailureKind, Secrets, StackTrace};
use serde::Serialize;

pub use check::{Check, State};
use input::Document;
pub use mapping::Mapping;
pub use reading::MOST_COMMENTS;
pub use reviews::read_reviews;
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
    /// The sentences that claim it, the title among them.
    pub crash_sentences: Vec<String>,
    /// The crash is said to come when the app starts.
    pub claims_launch_crash: bool,
    /// Something other than a crash, such as a hang, is said to be wrong. A crash may be too.
    pub other_symptom: bool,
    /// What a screen would show of that symptom. Any one of them confirms it.
    pub checks: Vec<Check>,
    /// The API level on which the bug was seen.
    pub android: Option<u32>,
    pub app_version: Option<String>,
    pub preconditions: Vec<Precondition>,
    /// The app's own switches among them, as steps.
    pub settings: Vec<Step>,
    /// Quoted text, numbers and expressions that might be typed, the likeliest first.
    pub values: Vec<String>,
    /// A limit that kept a part of it from being read, as a sentence.
    pub unread: Option<String>,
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
    /// "Don't keep activities" is on, or memory is short.
    ActivitiesNotKept,
    LargeFile,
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

/// The report cannot be read. The text says why and what to do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReportError(String);

impl BugReport {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path, evidence: Evidence) -> Result<Self, ReportError> {
        Self::read_masked(path, evidence, &Secrets::default())
    }

    /// The same, with each secret that the report spells out replaced by its name.
    pub fn read_masked(
        path: &Path,
        evidence: Evidence,
        secrets: &Secrets,
    ) -> Result<Self, ReportError> {
        let bytes = input::read(path, "report", input::REPORT_LIMIT_MEGABYTES)?;
        let name = match path.to_str() {
            Some("-") => "on standard input".into(),
            _ => path.display().to_string(),
        };
        let mut document = Document::from_bytes(&bytes)
            .map_err(|problem| ReportError(format!("the report {name} {problem}")))?;
        let texts = [&mut document.title, &mut document.body].into_iter();
        for text in texts.chain(&mut document.comments) {
            *text = secrets.mask(text);
        }
        Ok(reading::report(&document, evidence))
    }

    /// Reads the content of a file in any of the known formats.
    pub fn from_bytes(bytes: &[u8], evidence: Evidence) -> Result<Self, ReportError> {
        let document = Document::from_bytes(bytes)
            .map_err(|problem| ReportError(format!("the report {problem}")))?;
        Ok(reading::report(&document, evidence))
    }

    /// Takes the user's word for what a healthy app shows, in place of the checks that were read.
    pub fn expect(&mut self, visible: &[String], missing: &[String]) {
        let expect = |visible| {
            move |text: &String| Check::Expected {
                text: text.clone(),
                visible,
            }
        };
        let checks = visible
            .iter()
            .map(expect(true))
            .chain(missing.iter().map(expect(false)));
        if visible.len() + missing.len() > 0 {
            self.checks = checks.collect();
            self.other_symptom = true;
        }
    }

    /// Reads plain text or Markdown.
    pub fn from_text(text: &str, evidence: Evidence) -> Self {
        reading::report(&Document::from_text(text), evidence)
    }
}
