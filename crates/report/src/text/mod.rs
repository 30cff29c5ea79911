//! A report's lines to [`Passage`]s: the reporter's words, each with the section that holds it.

mod markup;

pub(crate) use markup::tidy;

use crate::lists::cue;

/// Reading stops past this much prose. Logs do not count.
const MOST_BYTES: usize = 32 << 10;
const LONGEST_LINE: usize = 4000;
const LONGEST_HEADING: usize = 120;
/// In words. A longer line among the details is the report going on.
const LONGEST_DETAIL: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Title,
    Description,
    Steps,
    Preconditions,
    Expected,
    Actual,
    /// The phone and the versions.
    Details,
    /// Remarks, screenshots and logs, which may mention actions but are not the account itself.
    Aside,
}

const HEADINGS: [(&str, Section); 7] = [
    ("expected-heading", Section::Expected),
    ("steps-heading", Section::Steps),
    ("actual-heading", Section::Actual),
    ("preconditions-heading", Section::Preconditions),
    ("details-heading", Section::Details),
    ("aside-heading", Section::Aside),
    ("description-heading", Section::Description),
];

/// One line without its markup.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub text: String,
    pub section: Section,
    /// Counted from 1 in the body; 0 for a title that was given apart.
    pub line: usize,
    pub item: Option<Item>,
}

impl Passage {
    /// Whether it is about the phone, or is a template's field that was left empty.
    pub fn is_detail(&self) -> bool {
        let is_empty_field = self.item == Some(Item::Bullet) && self.text.ends_with(':');
        self.section == Section::Details || is_empty_field && self.section != Section::Steps
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Numbered(u32),
    Bullet,
}

/// Details keep their heading, as in "Android version: 9".
/// The limit that these lines pass, if any.
pub(crate) fn unread(lines: &[&str]) -> Option<String> {
    let is_prose = |line: &&&str| line.split(' ').count() > LONGEST_LINE / 40;
    if lines.iter().map(|line| cut(line).len()).sum::<usize>() > MOST_BYTES {
        return Some(format!(
            "only the first {} KB of the report's prose were read",
            MOST_BYTES >> 10
        ));
    }
    let is_cut = lines
        .iter()
        .filter(is_prose)
        .any(|line| line.len() > LONGEST_LINE);
    is_cut.then(|| {
        format!("only the first {LONGEST_LINE} bytes of a long line of the report were read")
    })
}

pub(crate) fn passages(title: &str, lines: &[&str]) -> Vec<Passage> {
    let mut reader = Reader {
        passages: Vec::new(),
        section: Section::Description,
        until_gap: None,
        field: String::new(),
        last_line: 0,
    };
    reader.push(markup::plain(cut(title)), Section::Title, 0, None);
    let text = markup::without_comments(&lines.join("\n"));
    let (mut bytes, mut before) = (0, "");
    for (index, line) in text.lines().enumerate() {
        let line = cut(line);
        bytes += line.len();
        if bytes > MOST_BYTES {
            break;
        }
        reader.read(before, line, index + 1);
        before = line;
    }
    let mut passages = reader.passages;
    // In plain text, a short first line that tells of the crash is the title.
    if let [first, _, ..] = &mut passages[..]
        && first.section == Section::Description
        && first.item.is_none()
        && first.text.len() < LONGEST_HEADING
        && !first.text.contains(['.', '!'])
        && cue("crash").is_match(&first.text.to_lowercase())
    {
        first.section = Section::Title;
    }
    passages
}

fn cut(line: &str) -> &str {
    &line[..line.floor_char_boundary(LONGEST_LINE)]
}

struct Reader {
    passages: Vec<Passage>,
    section: Section,
    /// The section of a line such as "Expected: no crash", which lasts to the paragraph's end.
    until_gap: Option<Section>,
    /// The heading of a detail whose value is on a later line.
    field: String,
    /// The line on which the last passage ends.
    last_line: usize,
}

impl Reader {
    fn read(&mut self, before: &str, raw: &str, line: usize) {
        if raw.trim().is_empty() {
            self.until_gap = None;
            return;
        }
        let is_marked = pattern!(r"^\s*(?:#+ |\*\*[^*]+\*\*:?\s*$)").is_match(raw);
        let (item, rest) = markup::list_item(raw);
        let text = markup::plain(rest);
        if text.is_empty() || markup::is_code(&text) {
            return;
        }
        if item.is_none()
            && !is_marked
            && markup::wraps(before, raw)
            && let Some(last) = self
                .passages
                .last_mut()
                .filter(|_| self.last_line + 1 == line)
        {
            last.text = format!("{} {text}", last.text);
            self.last_line = line;
            return;
        }
        if let Some((section, value)) = heading(&text, is_marked, item) {
            let is_empty_field = section == Section::Details && value.is_empty() && item.is_some();
            if !is_empty_field {
                self.open(section, &text, value, line);
            }
            return;
        }
        if cue("template").is_match(&text.to_lowercase()) {
            return;
        }
        let title = text.strip_prefix("Title:").map(str::trim);
        if self.passages.is_empty()
            && self.section == Section::Description
            && (is_marked || title.is_some())
        {
            return self.push(title.unwrap_or(&text).into(), Section::Title, line, None);
        }
        if raw.trim_start().starts_with('#') && is_marked && self.section != Section::Steps {
            (self.section, self.until_gap) = (Section::Description, None);
        }
        let section = self.until_gap.unwrap_or(self.section);
        let is_sentence = text
            .split(':')
            .next()
            .unwrap_or_default()
            .split(' ')
            .count()
            > LONGEST_DETAIL
            || cue("crash").is_match(&text.to_lowercase());
        match section {
            Section::Details if is_sentence => self.push(text, Section::Description, line, item),
            Section::Details => {
                let field = std::mem::take(&mut self.field);
                self.push(format!("{field} {text}").trim().into(), section, line, item);
            }
            _ => self.push_items(text, section, line, item),
        }
    }

    fn open(&mut self, section: Section, text: &str, value: &str, line: usize) {
        self.until_gap = None;
        if value.is_empty() {
            self.field = format!("{}:", text.trim_end_matches(':'));
            self.section = section;
        } else if section == Section::Details {
            self.field.clear();
            self.push(text.into(), section, line, None);
        } else {
            match section {
                Section::Steps | Section::Description => self.section = section,
                _ => self.until_gap = Some(section),
            }
            let (item, value) = markup::list_item(value);
            if !cue("template").is_match(&value.to_lowercase()) {
                self.push_items(value.into(), section, line, item);
            }
        }
    }

    /// A list may be written in one line: "1. Open the app 2. Tap Save".
    fn push_items(&mut self, text: String, section: Section, line: usize, mut item: Option<Item>) {
        let mut rest = &text[..];
        loop {
            let next = match item {
                Some(Item::Numbered(number)) => number + 1,
                _ => 1,
            };
            let find = |number: u32| {
                let marks = [format!(" {number}. "), format!(" {number}) ")];
                marks.iter().find_map(|mark| rest.split_once(mark))
            };
            let Some((before, after)) = find(next).filter(|_| next > 1 || find(2).is_some()) else {
                return self.push(rest.into(), section, line, item);
            };
            self.push(before.into(), section, line, item);
            (rest, item) = (after, Some(Item::Numbered(next)));
        }
    }

    fn push(&mut self, text: String, section: Section, line: usize, item: Option<Item>) {
        if !text.is_empty() {
            self.last_line = line;
            self.passages.push(Passage {
                text,
                section,
                line,
                item,
            });
        }
    }
}

/// The section that a line opens, and what follows the heading in that line.
fn heading(text: &str, is_marked: bool, item: Option<Item>) -> Option<(Section, &str)> {
    let (name, value) = match pattern!(r"\s*(?::-?|：| = )\s*|\?\s+").find(text) {
        Some(colon) => (&text[..colon.start()], &text[colon.end()..]),
        None => (text, ""),
    };
    // In a list, "Settings" or "Version" alone is a thing to tap.
    if name.len() > LONGEST_HEADING || item.is_some() && !is_marked && name == text {
        return None;
    }
    let name = pattern!(r"\(.*\)").replace(name, "").to_lowercase();
    let name = name.trim_matches(|letter: char| !letter.is_alphanumeric());
    let (_, section) = HEADINGS
        .iter()
        .find(|(known, _)| cue(known).is_match(name))?;
    Some((*section, value))
}
