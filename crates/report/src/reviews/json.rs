//! The JSON of the Play Developer API, google-play-scraper and GitHub, and JSON Lines.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;
use serde_json::{Deserializer, Map, Value};

use super::fields::{self, Meaning, Row};
use super::{Review, Rows};
use crate::input::Document;

/// The keys under which an answer keeps its list.
const LISTS: [&str; 6] = ["reviews", "data", "items", "issues", "results", "reports"];
/// What an answer with no reviews is left with.
const PAGING_KEYS: [&str; 3] = ["pageInfo", "tokenPagination", "kind"];
/// The keys that mark a report with a shape of its own: ACRA's and Jira's.
const OWN_SHAPES: [&str; 4] = ["STACK_TRACE", "LOGCAT", "USER_COMMENT", "fields"];
const DEEPEST_LIST: usize = 4;

pub(super) fn is_likely(text: &str) -> bool {
    pattern!(r#"^[\s\[]*\{\s*"|^\s*\[\s*["\]]"#).is_match(text)
}

pub(super) fn read(text: &str, rows: &mut Rows) -> Result<(), String> {
    let (reviews, faults) = (rows.export.reviews.len(), rows.export.faults.len());
    // Entries are parsed one at a time, so that a large file is never held as a tree.
    let whole: Result<Vec<&RawValue>, _> = Deserializer::from_str(text).into_iter().collect();
    let is_object = |line: &str| line.starts_with('{') && line.trim_end().ends_with('}');
    let has_lines = !text.trim_start().starts_with('[') && text.lines().any(is_object);
    match whole {
        Ok(values) if !has_lines || values.len() == 1 || !text.lines().all(is_object) => {
            let mut entries = Vec::new();
            values.iter().for_each(|it| gather(it, 0, &mut entries));
            for (entry, number) in entries.into_iter().zip(1..) {
                rows.add(format_args!("entry {number}"), parse(entry));
            }
        }
        Err(error) if !has_lines => return Err(format!("is not valid JSON: {error}")),
        _ => read_lines(text, rows),
    }
    let is_all_bad = rows.export.reviews.len() == reviews && rows.export.faults.len() > faults;
    if is_all_bad {
        let first = rows.export.faults.drain(faults..).next();
        let first = first.map(|it| format!("{} {}", it.place, it.problem));
        return Err(format!("holds no review: {}", first.unwrap_or_default()));
    }
    Ok(())
}

fn read_lines(text: &str, rows: &mut Rows) {
    for (line, number) in text.lines().zip(1..).filter(|it| !it.0.trim().is_empty()) {
        let (place, mut entries) = (format_args!("line {number}"), Vec::new());
        match serde_json::from_str(line.trim_start_matches('\u{feff}')) {
            Ok(value) => gather(value, 0, &mut entries),
            Err(error) => rows.add(
                place,
                Err(format!("is not valid JSON at column {}", error.column())),
            ),
        }
        for entry in entries {
            rows.add(place, parse(entry));
        }
    }
}

fn gather<'a>(value: &'a RawValue, depth: usize, entries: &mut Vec<&'a RawValue>) {
    let inside = || {
        if value.get().starts_with('[') {
            return serde_json::from_str(value.get()).ok();
        }
        let keys: BTreeMap<String, &RawValue> = serde_json::from_str(value.get()).ok()?;
        let is_text = |key: &String| Meaning::of(key).is_some_and(|it| it.field == "body");
        let is_list = |key: &String| LISTS.iter().any(|it| it.eq_ignore_ascii_case(key));
        let lists = keys
            .iter()
            .filter(|(key, it)| is_list(key) && it.get().starts_with(['[', '{']));
        let lists: Vec<_> = lists.map(|(_, list)| *list).collect();
        let is_empty = keys.keys().all(|it| PAGING_KEYS.contains(&it.as_str()));
        (is_empty || !lists.is_empty() && !keys.keys().any(is_text)).then_some(lists)
    };
    match (depth < DEEPEST_LIST).then(inside).flatten() {
        Some(inner) => inner.iter().for_each(|it| gather(it, depth + 1, entries)),
        None => entries.push(value),
    }
}

fn parse(entry: &RawValue) -> Result<Option<Row>, String> {
    let entry = serde_json::from_str(entry.get());
    review(&entry.map_err(|error| format!("cannot be read: {error}"))?)
}

pub(super) fn review(entry: &Value) -> Result<Option<Row>, String> {
    let no_text = || "has no `text`, `content`, `body` or `title`".to_string();
    let keys = match entry {
        Value::Object(keys) if entry["pull_request"].is_null() => keys,
        Value::Object(_) | Value::Null => return Ok(None),
        Value::String(text) => {
            let cell = Meaning::of("text").map(|it| (it, text.into()));
            return Ok(fields::row(cell.into_iter().collect()));
        }
        _ => return Err(no_text()),
    };
    let mut cells: Vec<_> = known_cells(keys).collect();
    let comments = entry["comments"].as_array().into_iter().flatten();
    if let Some(comment) = comments
        .clone()
        .find_map(|it| it["userComment"].as_object())
    {
        for (meaning, cell) in known_cells(comment) {
            // The Play Developer API puts a tab between the title and the body.
            match cell.split_once('\t').zip(Meaning::of("title")) {
                Some(((title, body), as_title)) if meaning.field == "body" => cells.extend([
                    (as_title, title.to_owned().into()),
                    (meaning, body.to_owned().into()),
                ]),
                _ => cells.push((meaning, cell)),
            }
        }
    }
    if !cells
        .iter()
        .any(|it| ["body", "title"].contains(&it.0.field))
    {
        if !OWN_SHAPES.iter().any(|key| keys.contains_key(*key)) {
            return Err(no_text());
        }
        let review: Review = Document::from_json(entry).map_err(|_| no_text())?.into();
        let id = cells.iter().filter(|it| it.0.field == "id").min();
        let id = id.map(|it| it.1.to_string()).unwrap_or_default();
        return Ok(Some(Row {
            review: Review { id, ..review },
            unclear_date: None,
        }));
    }
    Ok(fields::row(cells).map(|mut row| {
        row.review.comments = Document::comments(entry);
        row
    }))
}

fn known_cells(keys: &Map<String, Value>) -> impl Iterator<Item = (Meaning, Cow<'_, str>)> {
    keys.iter().filter_map(|(key, value)| {
        // Google's times are objects.
        let cell = match value.get("seconds").unwrap_or(value) {
            Value::String(text) => text.into(),
            Value::Number(number) => number.to_string().into(),
            Value::Null => "".into(),
            _ => return None,
        };
        Some((Meaning::of(key)?, cell))
    })
}
