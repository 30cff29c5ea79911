/// A line with whatever logcat, Monkey or Markdown put before its message taken off.
pub(super) struct LogLine<'a> {
    pub raw: &'a str,
    /// With its indentation.
    pub message: &'a str,
    /// Empty where the line has no logcat prefix.
    pub tag: &'a str,
    /// It was logged below the level of an error.
    pub is_mild: bool,
    pub is_log: bool,
}

impl<'a> LogLine<'a> {
    pub fn new(raw: &'a str) -> Self {
        let margin = pattern!(r"^(?:\s*(?:>|`+|//|<pre>|<code>))*").find(raw);
        let rest = &raw[margin.map_or(0, |margin| margin.end())..];
        let time = pattern!(
            r"^\s*(?:\[ )?(?:(?:\d{4}-)?\d\d-\d\d[ T]+\d\d:\d\d:\d\d[.:]\d+(?: ?[+-]\d{4})?|\d{10}\.\d{3}):?\s+"
        );
        let time = time.find(rest);
        let rest = &rest[time.map_or(0, |time| time.end())..];
        let prefix = Self::prefix(rest, time.is_some());
        let (level, tag, message) = prefix.unwrap_or(("E", "", rest));
        let marker = pattern!(
            r"^\s*(?://|(?:FATAL EXCEPTION|Process: \S+, PID|-+ beginning of |\*\*\* \*\*\*|Build fingerprint:|\| \w+[= ]|native: #))"
        );
        Self {
            raw,
            message: message.trim_end().trim_end_matches('`'),
            tag,
            is_mild: "VDIW".contains(level),
            is_log: time.is_some() || prefix.is_some() || marker.is_match(raw),
        }
    }

    /// The level, the tag and the message.
    fn prefix(line: &str, has_time: bool) -> Option<(&str, &str, &str)> {
        let brief = pattern!(
            r"^\s*(?:[\d\s-]*/?[\w.:?]+\s+)?(?<level>[VDIWEFA])/(?<tag>[\w.$/ -]+?)\s*(?:\(\s*\d+\))?(?::|﹕) ?"
        );
        let threadtime = pattern!(r"^(?:\w+\s+){0,3}?(?<level>[VDIWEFA]) (?<tag>[^:]*?)\s*: ?");
        let studio = pattern!(r"^\d+-\d+\s+(?<tag>\S+)\s+\S+\s+(?<level>[VDIWEFA])(?:  |$)");
        // With no time, "I" and "A" are likelier to start a sentence.
        let bare = pattern!(r"^\s*(?:\d+\s+){0,2}(?<level>[VDWEF]) (?<tag>[\w.-]+)\s*: ?");
        let forms = if has_time {
            &[threadtime, brief, studio][..]
        } else {
            &[brief, bare]
        };
        let found = forms.iter().find_map(|form| form.captures(line))?;
        let part = |name| found.name(name).map(|part| part.as_str());
        Some((part("level")?, part("tag")?, &line[found.get(0)?.end()..]))
    }
}

/// Some lines are known only by those before them.
pub(super) fn spread_context(lines: &mut [LogLine]) {
    let dump = pattern!(r"^\s*(?:\*\*\* \*\*\*|----- pid \d|Fatal signal \d|DALVIK THREADS)");
    let sentence =
        pattern!(r#"^(?:#+ |\d+\. |\*\*\w)|^[A-Za-z][^:=/]*\b(?:I|the|it|when|this) [^=/]*$"#);
    let (mut is_mild, mut is_in_dump) = (false, false);
    for line in lines {
        // Android Studio indents the later lines of an entry in place of their prefix.
        let continues = line.tag.is_empty() && line.message.starts_with("  ");
        is_mild = line.is_mild || is_mild && continues;
        line.is_mild = is_mild;
        // A tombstone or thread dump has too many kinds of line to list: it lasts until prose.
        let ends_dump = line.raw.trim() == "```" || is_in_dump && sentence.is_match(line.raw);
        is_in_dump = dump.is_match(line.message) || is_in_dump && !ends_dump;
        line.is_log |= is_in_dump;
    }
}
