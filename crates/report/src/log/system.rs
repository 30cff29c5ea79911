//! Failures that the system reports: a fatal signal, and an app that does not respond.

use reenact_device::{Cause, FailureKind, Frame, StackTrace};

use super::{LogLine, Logged, Standing};

/// What stands for the exception in the trace of a hang.
pub(super) const HANG: &str = "ANR";

/// The signal stands for the exception, a library for the class and a symbol for the method.
pub(super) fn native_crash(lines: &mut [LogLine]) -> Option<Logged> {
    let signal = pattern!(r"^\s*(?:Fatal )?signal \d+ \((SIG[A-Z]+)\)(?:,? (.*))?");
    let frame = pattern!(
        r"^\s*#(\d+)\s+pc (?:0x)?([0-9a-f]+)\s+(\S+)(?: \(offset \w+\))?(?: \((.+?)\+\d+\))?"
    );
    let (mut cause, mut is_first_stack) = (None::<Cause>, true);
    for line in lines {
        if let Some(found) = signal.captures(line.message) {
            cause.get_or_insert_with(|| Cause {
                exception: found[1].into(),
                message: found.get(2).map(|details| details.as_str().into()),
                frames: Vec::new(),
            });
        } else if let Some(found) = frame.captures(line.message) {
            if let Some(cause) = &mut cause {
                is_first_stack &= found[1].parse() == Ok(cause.frames.len());
                cause.frames.extend(is_first_stack.then(|| {
                    Frame {
                        class: found[3].rsplit('/').next().unwrap_or_default().into(),
                        method: found
                            .get(4)
                            .map_or(&found[2], |symbol| symbol.as_str())
                            .into(),
                        file: Some(found[3].into()),
                        line: None,
                    }
                }));
            }
        } else if let Some(message) = line.message.trim().strip_prefix("Abort message: ")
            && let Some(cause) = cause.as_mut().filter(|cause| cause.frames.is_empty())
        {
            cause.message = Some(message.trim_matches('\'').into());
        } else {
            continue;
        }
        line.is_log = true;
    }
    Some(logged(cause?, FailureKind::NativeCrash, Standing::Fatal))
}

/// A hang as logcat announces it, with no stack.
pub(super) fn hang(lines: &[LogLine]) -> Option<Logged> {
    let notice = pattern!(r"^\s*(?:ANR in \w+\.|Application is not responding: |NOT RESPONDING: )");
    let at = lines
        .iter()
        .position(|line| notice.is_match(line.message))?;
    let mut next = lines[at..].iter().take(4);
    let reason = next.find_map(|line| Some(line.message.split_once("Reason: ")?.1));
    let cause = Cause {
        exception: HANG.into(),
        message: Some(reason.unwrap_or(lines[at].message).trim().into()),
        frames: Vec::new(),
    };
    Some(logged(cause, FailureKind::Anr, Standing::Likely))
}

fn logged(cause: Cause, kind: FailureKind, standing: Standing) -> Logged {
    Logged {
        trace: StackTrace {
            causes: vec![cause],
        },
        kind,
        standing,
    }
}
