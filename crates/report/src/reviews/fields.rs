//! Named cells to a [`Review`], for tables and JSON alike.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{Review, date};
use crate::lists::named_lines;
use crate::versions::api_of_release;

/// A smaller number is the name of a release.
const LOWEST_API_LEVEL: u32 = 18;
const LONGEST_ID: usize = 200;
/// The Play Developer API's name, under which even a small number is an API level.
const API_LEVEL_NAME: &str = "androidosversion";

static MEANINGS: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
    let mut meanings = HashMap::new();
    for (field, names) in named_lines(include_str!("../../data/review-fields.txt")) {
        for (rank, name) in names.split(' ').enumerate() {
            meanings.insert(name, Meaning { rank, field, name });
        }
    }
    meanings
});

/// What a column or key holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Meaning {
    /// Of two names for one field, the lower is the better.
    rank: usize,
    pub field: &'static str,
    name: &'static str,
}

impl Meaning {
    pub fn of(name: &str) -> Option<Self> {
        let letters = name.chars().filter(char::is_ascii_alphanumeric);
        let plain: String = letters.map(|it| it.to_ascii_lowercase()).collect();
        MEANINGS.get(plain.as_str()).copied()
    }
}

pub(super) struct Row {
    pub review: Review,
    pub unclear_date: Option<String>,
}

/// `None` for a row with no words, such as a bare rating.
pub(super) fn row(mut cells: Vec<(Meaning, Cow<str>)>) -> Option<Row> {
    cells.sort_by_key(|(meaning, _)| *meaning);
    let all = |field: &'static str| {
        let own = cells.iter().filter(move |it| it.0.field == field);
        own.map(|(meaning, cell)| (meaning.name, cell.trim()))
    };
    let filled = |field| all(field).map(|it| it.1).filter(|it| !it.is_empty());
    let first = |field| filled(field).next();
    // An empty review is not made up for by a lesser column, which may hold anything.
    let body = tidy(all("body").next().map_or("", |it| it.1));
    let title = tidy(first("title").unwrap_or_default());
    if body.is_empty() && title.is_empty() {
        return None;
    }
    let url = filled("url").find(|it| it.starts_with("https://") || it.starts_with("http://"));
    let id = first("id").or_else(|| {
        let linked = pattern!(r"(?:reviewId|ReviewPlace:id)=([^&\s]+)").captures(url?)?;
        Some(linked.get(1)?.as_str())
    });
    let date = filled("date").find_map(date::parse);
    let unclear = first("date").filter(|_| date.is_none());
    Some(Row {
        review: Review {
            id: format!("{:.LONGEST_ID$}", id.unwrap_or_default()),
            title,
            body,
            comments: Vec::new(),
            package: filled("package")
                .find(|it| it.contains('.'))
                .map(Into::into),
            version_name: first("version-name").map(Into::into),
            version_code: first("version-code").and_then(whole_number),
            android: all("android").find_map(api_level),
            date,
            stars: first("stars").and_then(|it| whole_number(it)?.try_into().ok()),
            url: url.map(Into::into),
        },
        unclear_date: unclear.map(|it| format!("has the unclear date \"{it:.40}\"")),
    })
}

/// The same text whichever system saved it, or terminal coloured it.
pub(super) fn tidy(text: &str) -> String {
    let text = pattern!(r"\x1b\[[\d;]*m|\x00").replace_all(text, "");
    let text = text.trim().replace("\r\n", "\n").replace('\r', "\n");
    match text.is_ascii() || is_nfc(&text) {
        true => text,
        false => text.nfc().collect(),
    }
}

/// A spreadsheet may have written 1204 as "1204.0" or "1,204".
fn whole_number(cell: &str) -> Option<u32> {
    let zeros = [".0", ",0", ".00", ",00"];
    let whole = zeros.iter().find_map(|it| cell.strip_suffix(it));
    let is_separator = |it: char| ",.'’".contains(it) || it.is_whitespace();
    let mut groups = whole.unwrap_or(cell).split(is_separator);
    let first = groups.next()?.to_string();
    let digits = groups.try_fold(first, |all, it| (it.len() == 3).then(|| all + it));
    digits?.parse().ok()
}

fn api_level((name, cell): (&str, &str)) -> Option<u32> {
    let number = cell.trim_start_matches(|it: char| !it.is_ascii_digit());
    let is_level = |&it: &u32| it >= LOWEST_API_LEVEL || name == API_LEVEL_NAME;
    (whole_number(number).filter(is_level)).or_else(|| api_of_release(number))
}
