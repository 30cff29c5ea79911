//! Which lines of the system's log tell of a failure of one app.

use reenact_device::{Cause, Failure, FailureKind, StackTrace};
use reenact_report::log::failure_in_log;

use crate::word_after;

/// The tags that are read. No other line leaves the phone.
pub const TAGS: &str = "AndroidRuntime:E ACRA:E libc:F DEBUG:I am_crash:I am_anr:I am_proc_start:I";

/// The kernel's name for a process is the end of its real one.
const KERNEL_NAME: usize = 15;

/// A line of `logcat -v threadtime`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub pid: &'a str,
    pub tag: &'a str,
    pub message: &'a str,
}

impl<'a> Line<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim_end_matches(['\r', '\n']);
        let (head, message) = line.split_once(": ")?;
        let [_date, _time, pid, _thread, _level, tag] =
            head.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Self { pid, tag, message })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Incident {
    /// A Java or native crash with its stack, as far as that has been written.
    Crash(Failure),
    /// A native crash whose stack is still to come.
    Signal(Failure),
    /// A process with a name like the app's got a fatal signal. Later lines tell whose it was.
    Rumour,
    /// An ANR. Its stack is not in the log.
    Hang { pid: String, reason: String },
}

impl Incident {
    /// The first in any process of the package.
    pub fn find(log: &str, package: &str) -> Option<Self> {
        let lines: Vec<_> = log.lines().filter_map(Line::parse).collect();
        let named: Vec<_> = lines.iter().filter_map(|it| started(it, package)).collect();
        let is_ours = |it: &str| it.split(':').next() == Some(package) || named.contains(&it);
        java_crash(&lines, &is_ours)
            .or_else(|| native_crash(&lines, package, &is_ours))
            .or_else(|| {
                let fields = event(&lines, "am_anr", &is_ours)?;
                Some(Self::Hang {
                    pid: fields[1].into(),
                    reason: fields.get(4..)?.join(","),
                })
            })
    }
}

/// The process that this line starts for a part of the app. It may have any name. A web page's
/// renderer is started in the app's name too, but is not the app.
fn started<'a>(line: &Line<'a>, package: &str) -> Option<&'a str> {
    let fields: Vec<_> = line.message.split(',').collect();
    let ("am_proc_start", &[_, _, _, process, _, part]) = (line.tag, &fields[..]) else {
        return None;
    };
    let owner = part.trim_start_matches('{').split('/').next();
    (owner == Some(package) && !process.contains(":sandboxed_process")).then_some(process)
}

/// The lines of a log that later ones need: those that name the app's processes.
pub fn starts(log: &str, package: &str) -> String {
    let is_start =
        |text: &&str| Line::parse(text).is_some_and(|it| started(&it, package).is_some());
    log.split_inclusive('\n').filter(is_start).collect()
}

type IsOurs<'a> = &'a dyn Fn(&str) -> bool;

/// Before Android 8, an app's own handler keeps the system from logging the crash. ACRA logs it.
fn java_crash(lines: &[Line], is_ours: IsOurs) -> Option<Incident> {
    let process = |line: &Line| match line.tag {
        "AndroidRuntime" if line.message.starts_with("Process: ") => {
            word_after(line.message, "Process: ").is_some_and(is_ours)
        }
        "ACRA" if line.message.starts_with("ACRA caught a") => {
            word_after(line.message, " for ").is_some_and(|it| is_ours(it.trim_end_matches('.')))
        }
        _ => false,
    };
    let start = lines.iter().position(process)?;
    // Another thread may crash before the process is gone.
    let text = entry(&lines[start..], |it| it.starts_with("FATAL EXCEPTION"));
    let text = text.split_once('\n').map_or("", |(_process, trace)| trace);
    let failure = failure_in_log(text).filter(|it| it.kind == FailureKind::Crash);
    let first_line = text.lines().next().unwrap_or_default();
    let (exception, message) = first_line.split_once(": ").unwrap_or((first_line, ""));
    let bare = || frameless(FailureKind::Crash, exception, message);
    Some(Incident::Crash(failure.unwrap_or_else(bare)))
}

fn native_crash(lines: &[Line], package: &str, is_ours: IsOurs) -> Option<Incident> {
    let is_header =
        |line: &Line| line.tag == "DEBUG" && word_after(line.message, ">>> ").is_some_and(is_ours);
    let tombstone = lines
        .iter()
        .position(is_header)
        .and_then(|start| failure_in_log(&entry(&lines[start..], |it| it.starts_with("*** ***"))));
    if let Some(failure) = tombstone {
        return Some(match failure.trace.frames().count() {
            0 => Incident::Signal(failure),
            _ => Incident::Crash(failure),
        });
    }
    let is_signal = |line: &&Line| line.tag == "libc" && line.message.starts_with("Fatal signal");
    let mut signals = lines.iter().filter(is_signal);
    let short_name = &package[package.len().saturating_sub(KERNEL_NAME)..];
    // The event's pid is the system server's, so only the name ties a signal to it.
    if event(lines, "am_crash", is_ours).is_some_and(|it| it.get(4) == Some(&"Native crash")) {
        let ours = signals.find(|it| it.message.contains(short_name));
        let told = ours.and_then(|it| failure_in_log(it.message));
        let bare = || frameless(FailureKind::NativeCrash, "Native crash", "");
        return Some(Incident::Signal(told.unwrap_or_else(bare)));
    }
    // Before Android 8 the line names only the thread.
    let may_be_ours = |it: &Line| it.message.contains(short_name) || !it.message.contains(", pid ");
    signals.any(may_be_ours).then_some(Incident::Rumour)
}

/// The messages of the first line's writer, up to the next that `begins_another`.
fn entry(lines: &[Line], begins_another: impl Fn(&str) -> bool) -> String {
    let is_same = |line: &&Line| (line.pid, line.tag) == (lines[0].pid, lines[0].tag);
    let messages = lines.iter().filter(is_same).map(|line| line.message);
    let own: Vec<_> = messages.take_while(|it| !begins_another(it)).collect();
    own.join("\n")
}

/// The fields of an event of the activity manager. The third is always the process.
fn event<'a>(lines: &[Line<'a>], tag: &str, is_ours: IsOurs) -> Option<Vec<&'a str>> {
    let events = lines.iter().filter(|line| line.tag == tag);
    events
        .map(|line| line.message.trim_matches(['[', ']']).split(',').collect())
        .find(|fields: &Vec<_>| fields.get(2).is_some_and(|process| is_ours(process)))
}

fn frameless(kind: FailureKind, exception: &str, message: &str) -> Failure {
    let causes = vec![Cause {
        exception: exception.into(),
        message: (!message.is_empty()).then(|| message.into()),
        frames: Vec::new(),
    }];
    let trace = StackTrace { causes };
    Failure { kind, trace }
}

/// An ANR, with the main thread's stack if the system's reports of ANRs hold one for that process.
pub fn hang(reports: &str, package: &str, pid: &str, reason: &str) -> Failure {
    let stack = || {
        let (names_app, start) = (
            format!("\nPackage: {package} "),
            format!("----- pid {pid} at "),
        );
        let mut own = reports
            .rsplit("\n==========")
            .filter(|it| it.contains(&names_app));
        let threads = own.find_map(|report| report.split_once(&start))?.1;
        let threads = threads.split("\n----- ").next()?;
        let main = threads[threads.find("\n\"main\" ")? + 1..]
            .split("\n\n")
            .next()?;
        failure_in_log(main)?.trace.causes.pop()
    };
    let mut failure = frameless(FailureKind::Anr, "ANR", reason);
    failure.trace.causes[0].frames = stack().map(|it| it.frames).unwrap_or_default();
    failure
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const APP: &str = "org.example.notebook";

    fn log(lines: &[(u32, &str, &str)]) -> String {
        let line = |(pid, tag, message): &(u32, &str, &str)| {
            format!("01-04 10:00:00.000 {pid:5} {pid:5} E {tag:8}: {message}\r\n")
        };
        lines.iter().map(line).collect()
    }

    fn crash_in(process: &str) -> Option<String> {
        let named = format!("Process: {process}, PID: 7");
        let log = log(&[
            (7, "AndroidRuntime", "FATAL EXCEPTION: main"),
            (7, "AndroidRuntime", &named),
            (8, "AndroidRuntime", "java.lang.Error: of another process"),
            (7, "AndroidRuntime", "a.b: first"),
            (7, "AndroidRuntime", "\tat x.Y.z(Y.java:3)"),
            (7, "AndroidRuntime", "FATAL EXCEPTION: worker"),
            (
                7,
                "AndroidRuntime",
                "java.lang.IllegalStateException: second",
            ),
        ]);
        match Incident::find(&log, APP)? {
            Incident::Crash(failure) => Some(failure.signature()),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn only_the_processes_of_the_app_count() {
        assert_eq!(crash_in(APP).unwrap(), "Crash a.b x.Y.z");
        assert!(crash_in("org.example.notebook:sync").is_some());
        assert_eq!(crash_in("org.example.notebook.debug"), None);
        assert_eq!(crash_in("org.example"), None);
    }

    #[test]
    fn a_process_with_a_name_of_its_own_is_known_by_its_start() {
        let is_ours = |process: &str, part: &str| {
            let start = format!("[0,7,10060,{process},service,{{{part}/x.Y}}]");
            let earlier = starts(&log(&[(1, "am_proc_start", &start)]), APP);
            let crash = log(&[(7, "AndroidRuntime", &format!("Process: {process}, PID: 7"))]);
            Incident::find(&(earlier + &crash), APP).is_some()
        };
        assert!(is_ours("com.vendor.push", APP));
        assert!(!is_ours("com.vendor.push", "org.example.other"));
        assert!(!is_ours("com.android.webview:sandboxed_process0", APP));
    }

    #[test]
    fn a_native_crash_is_known_by_its_tombstone() {
        let signal = "Fatal signal 11 (SIGSEGV), code 1 in tid 9 (GL), pid 7 (xample.notebook)";
        let header = "pid: 7, ppid: 1, tid: 9, name: GL  >>> org.example.notebook <<<";
        let lines = [
            (7, "libc", signal),
            (20, "DEBUG", header),
            (20, "DEBUG", "signal 11 (SIGSEGV), code 1, fault addr 0x0"),
            (20, "DEBUG", "  #00 pc 0a1c  /data/app/libink.so (draw+12)"),
        ];
        let after = |count| Incident::find(&log(&lines[..count]), APP).unwrap();
        assert_eq!(after(1), Incident::Rumour);
        assert!(matches!(after(3), Incident::Signal(_)));
        let expected = "NativeCrash SIGSEGV libink.so.draw";
        assert!(matches!(after(4), Incident::Crash(it) if it.signature() == expected));
        assert_eq!(Incident::find(&log(&lines), "org.example.other"), None);
    }

    #[test]
    fn a_hang_gets_the_stack_of_its_own_process() {
        let event = "[0,7,org.example.notebook,1,Input dispatching timed out (a, b)]";
        let found = Incident::find(&log(&[(1, "am_anr", event)]), APP);
        let Some(Incident::Hang { pid, reason }) = found else {
            panic!("{found:?}");
        };
        assert_eq!(reason, "Input dispatching timed out (a, b)");
        let reports = "=====\nPackage: org.example.notebook v1\n\
            ----- pid 7 at now -----\n\"main\" prio=5 tid=1 Sleeping\n  | group=\"main\"\n\
            \x20 at java.lang.Thread.sleep(Native method)\n  - sleeping on <0x1> (a java.lang.Object)\n\
            \x20 at x.Y.save(Y.java:3)\n\n\"other\" tid=2\n  at x.Y.run(Y.java:9)\n\
            ----- pid 70 at now -----\n\"main\" prio=5 tid=1\n  at p.Q.r(Q.java:1)\n";
        assert_eq!(
            hang(reports, APP, &pid, &reason).signature(),
            "Anr ANR x.Y.save"
        );
        for (package, pid) in [(APP, "8"), ("org.example", "7")] {
            assert_eq!(hang(reports, package, pid, "").trace.frames().count(), 0);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn lines_that_do_not_name_the_app_are_no_failure(
            tag in "AndroidRuntime|ACRA|DEBUG|am_anr|am_crash",
            message in r"(Process: |ACRA caught a| for |>>> |org\.example|[\[\],: é7]){0,9}",
        ) {
            prop_assert_eq!(Incident::find(&log(&[(7, &tag, &message)]), APP), None);
        }
    }
}
