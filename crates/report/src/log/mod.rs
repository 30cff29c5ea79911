//! Pasted logs: the failure that they show, and which lines are not the reporter's words.

mod java;
mod line;
mod system;

use reenact_device::{Failure, FailureKind, StackTrace};

use line::LogLine;

/// A failure that a log shows.
#[derive(Clone, Debug)]
pub(crate) struct Logged {
    pub trace: StackTrace,
    pub kind: FailureKind,
    pub standing: Standing,
}

/// How sure it is that a failure ended the app. Of several, the surest is the report's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// The app caught it and logged it.
    Handled,
    /// A bare trace, or a hang.
    Likely,
    Fatal,
}

/// Every failure in the text, in order, and the text's lines with those of logs left empty.
pub(crate) fn separate(text: &str) -> (Vec<Logged>, Vec<&str>) {
    let mut lines: Vec<_> = text.lines().map(LogLine::new).collect();
    line::spread_context(&mut lines);
    let mut failures = java::traces(&mut lines);
    // Chromium aborts over an exception in its Java side, and logs that exception just before.
    let is_rethrown = text.contains("Please include Java exception stack");
    match (system::native_crash(&mut lines), failures.last_mut()) {
        (Some(_), Some(cause)) if is_rethrown => cause.standing = Standing::Fatal,
        (native, _) => failures.extend(native),
    }
    failures.extend(system::hang(&lines));
    let prose = lines
        .iter()
        .map(|line| if line.is_log { "" } else { line.raw });
    (failures, prose.collect())
}

/// The failure that a log shows, if it shows one.
pub fn failure_in_log(text: &str) -> Option<Failure> {
    let Logged { kind, trace, .. } = likeliest(separate(text).0)?;
    Some(Failure { kind, trace })
}

/// The surest failure, then one with frames, then the first.
pub(crate) fn likeliest(failures: Vec<Logged>) -> Option<Logged> {
    let rank = |failure: &Logged| {
        let has_frames = failure.trace.frames().next().is_some();
        (
            failure.standing != Standing::Handled,
            has_frames,
            failure.standing,
        )
    };
    failures.into_iter().rev().max_by_key(rank)
}
