use serde::{Deserialize, Serialize};

use crate::StackTrace;

/// The app's own failure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub kind: FailureKind,
    pub trace: StackTrace,
}

impl Failure {
    /// Equal for two showings of one bug: the kind, the root exception and the app's method.
    pub fn signature(&self) -> String {
        let exception = self.trace.root().map_or("", |root| &root.exception);
        let first = || self.trace.root()?.frames.first();
        let place = self.trace.app_frame().or_else(first);
        let place = place.map(|frame| frame.qualified_method());
        format!("{:?} {exception} {}", self.kind, place.unwrap_or_default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    Crash,
    NativeCrash,
    Anr,
}

/// A failure of the device. It is never shown as the app's crash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    pub kind: GapKind,
    /// What is lacking, in a line for a person.
    pub what: String,
    /// It ended the app's process.
    pub fatal: bool,
    /// The crash that followed from it.
    pub trace: Option<StackTrace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GapKind {
    /// A part of the system gave an answer that a phone would not.
    System,
    NativeCode,
    WebView,
    /// A class or method could not be translated or linked.
    Linkage,
    /// The device itself hung or died, and was replaced.
    DeviceLost,
}
