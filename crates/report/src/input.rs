//! Bytes to a title, a body and comments.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::ReportError;

pub(crate) const REPORT_LIMIT_MEGABYTES: u64 = 16;
const MOST_LINES: usize = 200_000;
const DETECTION_BYTES: usize = 256 << 10;

/// Where each known kind of JSON keeps a part, as JSON pointers.
const TITLES: [&str; 2] = ["/title", "/fields/summary"];
const BODIES: [&str; 7] = [
    "/body",
    "/description",
    "/fields/description",
    "/comments/0/userComment/text",
    "/content",
    "/text",
    "/USER_COMMENT",
];
const DETAILS: [(&str, &str); 8] = [
    ("/ANDROID_VERSION", "Android version:"),
    ("/comments/0/userComment/androidOsVersion", "API level:"),
    ("/APP_VERSION_NAME", "App version:"),
    ("/comments/0/userComment/appVersionName", "App version:"),
    ("/reviewCreatedVersion", "App version:"),
    ("/version", "App version:"),
    ("/STACK_TRACE", "Stack trace:\n"),
    ("/LOGCAT", "Logcat:\n"),
];

#[derive(Debug, Default)]
pub(crate) struct Document {
    /// Empty where the format has no field for it.
    pub title: String,
    pub body: String,
    pub comments: Vec<String>,
}

/// A file, or standard input for `-`. `what` names it in errors.
pub(crate) fn read(path: &Path, what: &str, megabytes: u64) -> Result<Vec<u8>, ReportError> {
    let refuse = |problem| ReportError(format!("the {what} {} {problem}", path.display()));
    read_within(path, megabytes).map_err(refuse)
}

/// An error follows the file's name.
pub(crate) fn read_within(path: &Path, megabytes: u64) -> Result<Vec<u8>, String> {
    let read = |bytes: &mut Vec<u8>| {
        let source: Box<dyn Read> = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        source.take((megabytes << 20) + 1).read_to_end(bytes)
    };
    let mut bytes = Vec::new();
    let problem = match read(&mut bytes) {
        Ok(length) if length as u64 <= megabytes << 20 => return Ok(bytes),
        Ok(_) => format!("is over the limit of {megabytes} MB; cut it to the part that matters"),
        Err(_) if path.starts_with("https:") || path.starts_with("http:") => {
            "is a link, and none is opened; save it to a file, as with \
             `gh issue view URL --json title,body,comments`"
                .into()
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            "does not exist; give the path of a text file, or - to read standard input".into()
        }
        Err(error) if error.kind() == ErrorKind::IsADirectory => {
            "is a folder; give the path of a text file".into()
        }
        Err(error) => format!("cannot be read: {error}"),
    };
    Err(problem)
}

/// UTF-8, or UTF-16 with a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// With `\n` for line ends. Spreadsheets also save in their region's legacy encoding.
pub(crate) fn decode_export(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes).unwrap_or_else(|error| {
        let (bytes, rest) = (error.as_bytes(), error.utf8_error().valid_up_to());
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[rest..bytes.len().min(rest + DETECTION_BYTES)], false);
        let encoding = detector.guess(None, Utf8Detection::Allow);
        encoding.decode(bytes).0.into_owned()
    });
    match text.contains('\r') || text.starts_with('\u{feff}') {
        true => pattern!(r"\r+\n|\r")
            .replace_all(text.trim_start_matches('\u{feff}'), "\n")
            .into_owned(),
        false => text,
    }
}

/// What a text holds that is one Markdown code block, as when copied from a chat; or else the text.
pub(crate) fn unfenced(text: &str) -> &str {
    let block = text
        .trim()
        .strip_prefix("```")
        .and_then(|it| it.strip_suffix("```"));
    block
        .and_then(|it| it.split_once('\n'))
        .map_or(text, |(_, inside)| inside)
}

impl Document {
    /// An error follows the words "the report".
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() as u64 > REPORT_LIMIT_MEGABYTES << 20 {
            return Err(format!("is over the limit of {REPORT_LIMIT_MEGABYTES} MB"));
        }
        let text: String = decode(bytes).nfc().collect();
        if text.lines().nth(MOST_LINES).is_some() {
            return Err(format!(
                "is over the limit of {MOST_LINES} lines; cut it to the part that matters"
            ));
        }
        let is_garbage = |&letter: &char| letter == '\0' || letter == char::REPLACEMENT_CHARACTER;
        if bytes.starts_with(b"PK\x03\x04") {
            return Err("is an APK or another zip file, not text; the APK comes first and the report second".into());
        }
        if bytes.starts_with(b"%PDF")
            || text.chars().filter(is_garbage).count() * 8 > text.chars().count()
        {
            return Err("is not text; save it as UTF-8 text, Markdown or an issue's JSON".into());
        }
        // With no valid character beyond ASCII, the invalid ones are of a legacy encoding.
        let is_legacy = text.chars().all(|it| it.is_ascii() || is_garbage(&it));
        let text = match is_legacy && str::from_utf8(bytes).is_err() {
            true => decode_export(bytes.into()),
            false => text,
        };
        let json = unfenced(&text);
        let document = match serde_json::from_str(json) {
            Ok(json @ (Value::Object(_) | Value::Array(_))) => Self::from_json(&json)?,
            Err(error) if pattern!(r#"^\s*(?://.*\s*)*\[?\s*\{\s*""#).is_match(json) => {
                return Err(format!("is not valid JSON: {error}"));
            }
            _ => Self::from_text(&text),
        };
        let says = |part: &String| part.chars().any(char::is_alphanumeric);
        if !says(&document.title) && !says(&document.body) && !document.comments.iter().any(says) {
            return Err(
                "is empty of words; write what was done and what went wrong, or paste a stack trace".into(),
            );
        }
        Ok(document)
    }

    pub fn from_text(text: &str) -> Self {
        let is_acra = text.contains("STACK_TRACE=");
        let body = if is_acra {
            acra_to_text(text)
        } else {
            text.into()
        };
        Self {
            body,
            ..Self::default()
        }
    }

    pub fn from_json(json: &Value) -> Result<Self, String> {
        if let Some(list) = json.as_array().or(json["reviews"].as_array()) {
            return match &list[..] {
                [only] => Self::from_json(only),
                _ => Err(format!(
                    "is a list of {} entries; give one issue or review",
                    list.len()
                )),
            };
        }
        let text = |pointer: &&str| match json.pointer(pointer)? {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        };
        let (title, mut body) = (TITLES.iter().find_map(text), BODIES.iter().find_map(text));
        for (pointer, label) in DETAILS {
            if let Some(detail) = text(&pointer) {
                *body.get_or_insert_default() += &format!("\n\n{label} {detail}");
            }
        }
        if title.is_none() && body.is_none() {
            return Err("is JSON with no `title` or `body`; make it with `gh issue view NUMBER --json title,body,comments`".into());
        }
        Ok(Self {
            title: title.unwrap_or_default(),
            body: body.unwrap_or_default(),
            comments: Self::comments(json),
        })
    }

    /// Those of an issue that are not hidden.
    pub fn comments(issue: &Value) -> Vec<String> {
        // The REST API gives a count here.
        let comments = issue["comments"].as_array().into_iter().flatten();
        let shown = comments.filter(|comment| comment["isMinimized"] != true);
        shown
            .filter_map(|comment| Some(comment["body"].as_str()?.into()))
            .collect()
    }
}

/// ACRA's `KEY=value` form, with only the fields that tell of the crash.
fn acra_to_text(report: &str) -> String {
    let entry = pattern!(r"^([A-Z][A-Z_]{3,})(?:\.[^=]*)?=(.*)");
    let mut is_wanted = true;
    let mut text = String::new();
    for line in report.lines() {
        let mut line = line.to_string();
        if let Some(found) = entry.captures(&line) {
            let is_key = |pointer: &str| pointer[1..] == found[1];
            let label = DETAILS
                .iter()
                .find(|(pointer, _)| is_key(pointer))
                .map(|known| known.1);
            let label = label.or(is_key("/USER_COMMENT").then_some("Description:"));
            is_wanted = label.is_some();
            let value = found[2].replace("\\n", "\n").replace("\\t", "\t");
            line = format!("{} {value}", label.unwrap_or_default());
        }
        if is_wanted {
            text += &line;
        }
        text.push('\n');
    }
    text
}
