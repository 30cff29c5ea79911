//! R8's mapping format: `original.Class -> a.b:` and, indented, one line for each member, such as
//! `3:5:void save(int):41:43 -> c`.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use reenact_device::{Cause, Frame, StackTrace};

use crate::{ReportError, input};

const LIMIT_MEGABYTES: u64 = 1024;

/// An R8 or ProGuard `mapping.txt`. A class's members are read only when a frame needs them.
pub struct Mapping {
    text: String,
    /// By obfuscated name: the original name, and where the members are in `text`.
    classes: HashMap<String, (String, Range<usize>)>,
}

struct Method<'a> {
    obfuscated_lines: Option<(u32, u32)>,
    /// With its class, if it was inlined from another.
    name: &'a str,
    first_line: Option<u32>,
    last_line: Option<u32>,
}

impl Mapping {
    pub fn read(path: &Path) -> Result<Self, ReportError> {
        let text = input::decode(&input::read(path, "mapping file", LIMIT_MEGABYTES)?);
        Self::parse(text).ok_or_else(|| {
            ReportError(format!(
                "the mapping file {} has no line like `com.example.Main -> a.b:`; give the build's \
                 app/build/outputs/mapping/release/mapping.txt",
                path.display()
            ))
        })
    }

    pub(crate) fn parse(text: String) -> Option<Self> {
        let header = pattern!(r"(?m)^[^\s#]+ -> \S+:[ \r]*$");
        let headers: Vec<_> = header.find_iter(&text).collect();
        let ends = headers
            .iter()
            .skip(1)
            .map(|next| next.start())
            .chain([text.len()]);
        let classes = headers.iter().zip(ends).filter_map(|(header, end)| {
            let (original, short) = header.as_str().split_once(" -> ")?;
            let short = short.trim_end().trim_end_matches(':');
            Some((short.into(), (original.into(), header.end()..end)))
        });
        let classes: HashMap<_, _> = classes.collect();
        (!classes.is_empty()).then_some(Self { text, classes })
    }

    /// The trace with the names of the source code. Inlined methods get their frames back.
    pub fn retrace(&self, trace: &StackTrace) -> StackTrace {
        // A stack overflow repeats a few frames very often.
        let distinct: HashSet<_> = trace.frames().collect();
        let known = distinct.into_iter().map(|it| (it, self.frames_of(it)));
        let known: HashMap<_, _> = known.collect();
        let retrace = |cause: &Cause| Cause {
            exception: self
                .classes
                .get(&cause.exception)
                .map_or(&cause.exception, |class| &class.0)
                .clone(),
            message: cause.message.clone(),
            frames: cause
                .frames
                .iter()
                .flat_map(|frame| known[frame].clone())
                .collect(),
        };
        StackTrace {
            causes: trace.causes.iter().map(retrace).collect(),
        }
    }

    fn frames_of(&self, frame: &Frame) -> Vec<Frame> {
        let Some((class, members)) = self.classes.get(&frame.class) else {
            return vec![frame.clone()];
        };
        let members = &self.text[members.clone()];
        let file = pattern!(r#""fileName":\s*"([^"]+)""#).captures(members);
        let original = |name: &str, line| {
            let (owner, method) = name.rsplit_once('.').unwrap_or((class, name));
            let outermost = owner
                .rsplit('.')
                .next()
                .and_then(|name| name.split('$').next());
            Frame {
                class: owner.into(),
                method: method.into(),
                file: match &file {
                    Some(file) if owner == class => Some(file[1].into()),
                    _ => outermost.map(|name| format!("{name}.java")),
                },
                line,
            }
        };
        let methods: Vec<_> = members
            .lines()
            .filter_map(|line| Method::parse(line, &frame.method))
            .collect();
        let at_line = methods.iter().filter_map(|method| {
            Some(original(
                method.name,
                Some(method.original_line(frame.line?)?),
            ))
        });
        let frames: Vec<_> = at_line.collect();
        if !frames.is_empty() {
            return frames;
        }
        // With no line to go by the name is ambiguous. Of lines that share a range the last is the
        // method that was called, and the others were inlined into it.
        let same_range = |a: &Method, b: &Method| {
            a.obfuscated_lines.is_some() && a.obfuscated_lines == b.obfuscated_lines
        };
        let called = methods.chunk_by(same_range).find_map(<[_]>::last);
        vec![original(
            called.map_or(&frame.method, |method| method.name),
            frame.line,
        )]
    }
}

impl<'a> Method<'a> {
    fn parse(line: &'a str, obfuscated_name: &str) -> Option<Self> {
        let line = line
            .trim()
            .strip_suffix(obfuscated_name)?
            .strip_suffix(" -> ")?;
        let shape = pattern!(r"^(?:(\d+):(\d+):)?\S+ (\S+)\(.*\)(?::(\d+))?(?::(\d+))?$");
        let found = shape.captures(line)?;
        let number = |group| found.get(group)?.as_str().parse().ok();
        Some(Self {
            obfuscated_lines: number(1).zip(number(2)),
            name: found.get(3)?.as_str(),
            first_line: number(4),
            last_line: number(5),
        })
    }

    /// None if the obfuscated line is not this method's.
    fn original_line(&self, line: u32) -> Option<u32> {
        let (start, _) = self
            .obfuscated_lines
            .filter(|(start, end)| (start..=end).contains(&&line))?;
        Some(match (self.first_line, self.last_line) {
            (Some(first), Some(last)) => first.saturating_add(line - start).min(last),
            (Some(only), None) => only,
            _ => line,
        })
    }
}
