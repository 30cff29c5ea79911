//! Java stack traces.

use reenact_device::{Cause, FailureKind, Frame, StackTrace};

use super::system::HANG;
use super::{LogLine, Logged, Standing};

/// How many lines of a message, or of other output, may lie between an exception and its frames.
const LONGEST_MESSAGE: usize = 30;
/// The most frames that "... N more" copies back, as a short text could otherwise ask for many.
const MOST_SHARED: usize = 100;
/// In all. A short line restores many frames, so a log could otherwise fill the memory.
const MOST_RESTORED_BYTES: usize = 1 << 20;

pub(super) fn traces(lines: &mut [LogLine]) -> Vec<Logged> {
    let mut reader = Reader::default();
    for index in 0..lines.len() {
        if let Some(first) = reader.read(index, &lines[index]) {
            lines[first..=index]
                .iter_mut()
                .for_each(|line| line.is_log = true);
        }
    }
    reader.settle();
    reader.found
}

#[derive(Default)]
struct Reader<'a> {
    found: Vec<Logged>,
    /// An exception whose frames have not begun.
    pending: Option<Header<'a>>,
    /// The log tag under which frames join the last trace. Other output ends that.
    open: Option<&'a str>,
    indent: usize,
    /// The indentation of the "Suppressed:" block that is being skipped.
    suppressed: Option<usize>,
    is_announced_fatal: bool,
    /// Of the folded frames that were copied from their wrappers.
    restored_bytes: usize,
}

struct Header<'a> {
    cause: Cause,
    is_cause: bool,
    /// It can be nothing but an exception, even if no frame follows.
    is_certain: bool,
    standing: Standing,
    line: usize,
    tag: &'a str,
}

impl<'a> Reader<'a> {
    /// If the line is part of a trace: the first line that is now known to be so.
    fn read(&mut self, index: usize, line: &LogLine<'a>) -> Option<usize> {
        if self
            .pending
            .as_ref()
            .is_some_and(|header| index - header.line > LONGEST_MESSAGE)
        {
            self.settle();
        }
        // A trace that lost its line breaks has many frames in one line.
        let frames = pattern!(r"(?:^|\s)at\s+[^\s(]+\.[^\s(.]+ ?\([^()]*\)");
        let (mut rest, mut first) = (0, None);
        for found in frames.find_iter(line.message) {
            self.read_text(&line.message[rest..found.start()], index, line);
            let start = self.add_frame(parse_frame(found.as_str()), index, line);
            first = first.or(Some(start));
            rest = found.end();
        }
        let loose =
            pattern!(r"^\s*(?:at [a-z]\w*\.\S+|[\w$]+\.[\w$.<>-]+ ?\([\w ]+(?:\.\w+)?:\d+\))$");
        if rest == 0 && loose.is_match(line.message) {
            return Some(self.add_frame(parse_frame(line.message), index, line));
        }
        let text = &line.message[rest..];
        let is_jar_name = rest > 0 && !text.contains("Caused by") && !text.contains("...");
        let is_trace = !is_jar_name && self.read_text(text, index, line);
        first.or(is_trace.then_some(index))
    }

    /// Returns whether the text belongs to a trace.
    fn read_text(&mut self, text: &str, index: usize, line: &LogLine<'a>) -> bool {
        let indent = text.len() - text.trim_start().len();
        let text = text.trim();
        if let Some(found) =
            pattern!(r"^(?:\.\.\.|…)\s*(?:(\d+) (?:more|common frames omitted))?").captures(text)
        {
            if let Some(count) = found.get(1).and_then(|count| count.as_str().parse().ok()) {
                self.restore_shared(count);
            }
            let rest = text[found[0].len()..].trim();
            return rest.is_empty()
                || self.read_text(rest.trim_start_matches(['.', '…', ' ']), index, line);
        }
        // A thread dump puts locks and native frames between the frames.
        let aside =
            pattern!(r"^(?:- (?:locked|waiting|sleeping|parking) .*(?:<0x|object)|native: #)");
        if self.open.is_some() && aside.is_match(text) {
            return true;
        }
        if text.starts_with("Suppressed: ") {
            self.suppressed = Some(indent);
            return true;
        }
        self.is_announced_fatal |=
            pattern!(r"^(?:FATAL EXCEPTION|CRASH: |ACRA caught)").is_match(text);
        let Some(mut header) = Header::parse(text, index, line) else {
            if !text.is_empty() && self.open == Some(line.tag) {
                self.open = None;
            }
            return false;
        };
        if header.is_cause
            && self
                .suppressed
                .is_some_and(|block| indent >= block && block > self.indent)
        {
            return true;
        }
        let is_certain = header.is_certain;
        match &self.pending {
            Some(pending) if pending.is_certain && !is_certain => return false,
            // Android prints a wrapped exception's name in the wrapper's message.
            Some(pending)
                if !header.is_cause
                    && pending
                        .cause
                        .message
                        .as_ref()
                        .is_some_and(|message| message.ends_with(':')) =>
            {
                return is_certain;
            }
            Some(_) => self.settle(),
            None => {}
        }
        if self.is_announced_fatal && header.standing == Standing::Likely {
            header.standing = Standing::Fatal;
        }
        (self.pending, self.suppressed, self.indent) = (Some(header), None, indent);
        is_certain
    }

    /// Returns the line at which the frame's exception was named, if this is its first frame.
    fn add_frame(&mut self, frame: Option<Frame>, index: usize, line: &LogLine) -> usize {
        let mut first = index;
        if let Some(header) = self
            .pending
            .take_if(|header| header.tag == line.tag || line.tag.is_empty())
        {
            // A sentence that names the exception stays the reporter's.
            first = if header.is_certain {
                header.line
            } else {
                index
            };
            self.begin(header);
        }
        let is_ours = self
            .open
            .is_some_and(|tag| tag == line.tag || line.tag.is_empty());
        if is_ours
            && self.suppressed.is_none()
            && let Some([.., cause]) = self.causes()
        {
            cause.frames.extend(frame);
        }
        first
    }

    fn settle(&mut self) {
        if let Some(header) = self.pending.take().filter(|header| header.is_certain) {
            self.begin(header);
        }
    }

    fn begin(&mut self, header: Header<'a>) {
        self.open = Some(header.tag);
        if let Some(last) = self.found.last_mut().filter(|_| header.is_cause) {
            return last.trace.causes.push(header.cause);
        }
        self.is_announced_fatal = false;
        self.found.push(Logged {
            kind: if header.cause.exception == HANG {
                FailureKind::Anr
            } else {
                FailureKind::Crash
            },
            standing: header.standing,
            trace: StackTrace {
                causes: vec![header.cause],
            },
        });
    }

    fn restore_shared(&mut self, count: usize) {
        self.settle();
        let mut restored = self.restored_bytes;
        // A shortened wrapper does not end with the frames that were folded.
        if self.suppressed.is_none()
            && self.open.take().is_some()
            && let Some([.., wrapper, cause]) = self.causes()
            && let Some(start) = wrapper
                .frames
                .len()
                .checked_sub(count)
                .filter(|&start| start > 0)
        {
            let fits = |frame: &&Frame| {
                let file = frame.file.as_ref().map_or(0, String::len);
                restored += size_of::<Frame>() + frame.class.len() + frame.method.len() + file;
                restored <= MOST_RESTORED_BYTES
            };
            let shared = wrapper.frames[start..].iter().take(MOST_SHARED);
            cause.frames.extend(shared.take_while(fits).cloned());
        }
        self.restored_bytes = restored;
    }

    fn causes(&mut self) -> Option<&mut [Cause]> {
        Some(&mut self.found.last_mut()?.trace.causes)
    }
}

impl<'a> Header<'a> {
    fn parse(text: &str, index: usize, line: &LogLine<'a>) -> Option<Self> {
        let whole = pattern!(
            r#"^(?<lead>Caused by:? |(?:Non-fatal|Fatal) Exception: |Exception(?: in thread "[^"]*"|:)? )?(?<name>[\w$]+(?:\.[A-Za-z_][\w$]*)+|[A-Z]\w+(?:Exception|Error))(?:\s*:\s*(?<message>.*))?$"#
        );
        let within = pattern!(
            r"(?<name>(?:[a-z]\w*\.)+[A-Z][\w$]*(?:Exception|Error))\b(?:: (?<message>.*))?"
        );
        let main_thread = pattern!(r#"^(?:"main" (?:prio|tid)=|main \(\w+\):tid=)"#);
        let (mut cause, mut lead, mut is_certain) = (Cause::default(), "", false);
        if main_thread.is_match(text) {
            cause.exception = HANG.into();
        } else {
            let found = whole.captures(text);
            let is_whole = found.is_some();
            let found = found.or_else(|| within.captures(text))?;
            let part = |name| found.name(name).map_or("", |part| part.as_str());
            cause.exception = part("name").into();
            cause.message = Some(part("message").to_string()).filter(|text| !text.is_empty());
            lead = part("lead");
            let is_named =
                pattern!(r"\.[\w$]*(?:Exception|Error|Throwable)$").is_match(part("name"));
            is_certain = is_whole && (is_named || !lead.is_empty());
        }
        let standing = if line.is_mild || lead.starts_with("Non-fatal") {
            Standing::Handled
        } else if lead.starts_with("Fatal") || ["AndroidRuntime", "ACRA"].contains(&line.tag) {
            Standing::Fatal
        } else {
            Standing::Likely
        };
        Some(Self {
            cause,
            is_cause: lead.starts_with("Caused"),
            is_certain,
            standing,
            line: index,
            tag: line.tag,
        })
    }
}

/// A line that was cut short may lack its method. None if it lacks the class too.
fn parse_frame(text: &str) -> Option<Frame> {
    let text = text.trim();
    let text = text
        .strip_prefix("at")
        .filter(|rest| rest.starts_with(char::is_whitespace))
        .unwrap_or(text);
    let (name, source) = text.split_once('(').unwrap_or((text, ""));
    // A desktop JVM puts the module first, as in `java.base/java.lang.Thread.run`.
    let (class, method) = name.trim().rsplit('/').next()?.rsplit_once('.')?;
    if method.is_empty() && !class.contains(char::is_uppercase) {
        return None;
    }
    let source = source.strip_suffix(')').unwrap_or_default();
    let (file, line) = source.rsplit_once(':').unwrap_or((source, ""));
    Some(Frame {
        class: class.into(),
        method: method.into(),
        file: (!["", "Unknown Source"].contains(&file)).then(|| file.into()),
        line: line.parse().ok(),
    })
}
