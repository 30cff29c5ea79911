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
    /// A dialog, typed text, a selection or a scroll position did not last.
    StateLost,
    /// A message or a wrong value shows.
    TextShown,
    /// What should show does not.
    TextMissing,
    /// A dialog, menu or screen holds nothing.
    Empty,
    /// What was entered once is listed twice.
    Duplicated,
    /// What was deleted or edited still shows as it was.
    Unchanged,
    /// A control does nothing.
    NoEffect,
    /// A field does not take what is typed.
    InputRefused,
    /// A text or a control does not fit its place.
    CutOff,
}

impl FailureKind {
    /// Whether a check of the screen finds it. The app lives on, and there is no stack trace.
    pub fn is_check(self) -> bool {
        !matches!(self, Self::Crash | Self::NativeCrash | Self::Anr)
    }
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
