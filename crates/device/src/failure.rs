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
    /// Users' flows and triage states store it.
    pub fn signature(&self) -> String {
        let exception = self.trace.root().map_or("", |root| &root.exception);
        let first = || self.trace.root()?.frames.first();
        let place = self.trace.app_frame().or_else(first);
        let place = place.map(|frame| frame.qualified_method());
        format!("{:?} {exception} {}", self.kind, place.unwrap_or_default())
    }
}

/// A signature or a method's name without the numbers of anonymous classes and lambdas, which every
/// build gives anew.
pub fn unnumbered(name: &str) -> String {
    let parts = name.split('$');
    let parts = parts.map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit()));
    Vec::from_iter(parts).join("$")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_signatures_keep_their_spelling() {
        let signature = |kind| {
            Failure {
                kind,
                trace: StackTrace::default(),
            }
            .signature()
        };
        let kinds = [
            FailureKind::Crash,
            FailureKind::NativeCrash,
            FailureKind::Anr,
        ];
        assert_eq!(kinds.map(signature), ["Crash  ", "NativeCrash  ", "Anr  "]);
    }

    #[test]
    fn only_a_builds_own_numbers_are_dropped() {
        assert_eq!(
            unnumbered("a.Main$5.lambda$run$0"),
            unnumbered("a.Main$12.lambda$run$1")
        );
        assert_ne!(unnumbered("a.Step1$1.run"), unnumbered("a.Step2$1.run"));
    }
}
