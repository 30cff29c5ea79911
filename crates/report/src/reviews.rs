//! Reads the texts of an app's store reviews from CSV, JSON or plain lines.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::Value;

use crate::{ReportError, input};

const LIMIT_MEGABYTES: u64 = 64;
/// Names of columns and keys, in lower case and without spaces or underscores.
const TEXT_NAMES: [&str; 5] = ["reviewtext", "review", "content", "text", "body"];
const PACKAGE_NAMES: [&str; 2] = ["packagename", "package"];

/// Each text once. A table's rows about other apps are left out.
pub fn read_reviews(paths: &[PathBuf], package: &str) -> Result<Vec<String>, ReportError> {
    let mut reviews = BTreeSet::new();
    for path in paths {
        let bytes = input::read(path, "file of reviews", LIMIT_MEGABYTES)?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let found = parse(&bytes, extension.to_str().unwrap_or_default(), package);
        let refuse = |why| ReportError(format!("the file of reviews {} {why}", path.display()));
        reviews.extend(found.map_err(refuse)?);
    }
    if reviews.is_empty() && !paths.is_empty() {
        return Err(ReportError(format!(
            "no review of {package} is in the files of reviews"
        )));
    }
    Ok(reviews.into_iter().collect())
}

fn parse(bytes: &[u8], extension: &str, package: &str) -> Result<Vec<String>, String> {
    let text = input::decode(bytes);
    let mut reviews = Vec::new();
    match extension {
        _ if text.contains('\0') => return Err("is not text".into()),
        "csv" => reviews = rows(&text, package)?,
        "json" | "jsonl" => {
            for value in serde_json::Deserializer::from_str(&text).into_iter() {
                let value = value.map_err(|error| format!("is not valid JSON: {error}"))?;
                gather(&value, &mut reviews);
            }
        }
        _ => reviews.extend(text.lines().map(String::from)),
    }
    reviews.retain(|review| !review.trim().is_empty());
    Ok(reviews)
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '_'], "")
}

fn rows(text: &str, package: &str) -> Result<Vec<String>, String> {
    let invalid = |error| format!("is not valid CSV: {error}");
    let mut table = (csv::ReaderBuilder::new().flexible(true)).from_reader(text.as_bytes());
    let header: Vec<String> = table
        .headers()
        .map_err(invalid)?
        .iter()
        .map(plain)
        .collect();
    let column =
        |names: &[&str]| (names.iter()).find_map(|it| header.iter().position(|own| own == it));
    let text =
        column(&TEXT_NAMES).ok_or("has no column \"Review Text\", \"review\" or \"text\"")?;
    let app = column(&PACKAGE_NAMES);
    let mut reviews = Vec::new();
    for row in table.records() {
        let row = row.map_err(invalid)?;
        let named = app.and_then(|at| row.get(at)).unwrap_or_default().trim();
        // A debug build's package often is the store's with a suffix.
        if named.is_empty() || format!("{package}.").starts_with(&format!("{named}.")) {
            reviews.extend(row.get(text).map(String::from));
        }
    }
    Ok(reviews)
}

fn gather(value: &Value, reviews: &mut Vec<String>) {
    match value {
        Value::String(review) => reviews.push(review.clone()),
        Value::Array(list) => list.iter().for_each(|it| gather(it, reviews)),
        Value::Object(fields) => {
            let is_way =
                |name: &str| ["reviews", "data", "comments", "usercomment"].contains(&name);
            let is_wanted = |name: &str| is_way(name) || TEXT_NAMES.contains(&name);
            let wanted = fields.iter().filter(|(name, _)| is_wanted(&plain(name)));
            wanted.for_each(|(_, it)| gather(it, reviews));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_in_utf_16_gives_the_rows_of_this_app() {
        let table = "\u{feff}Package Name,Review Text\r\na.b,\"Slow,\nbut good\"\r\n\r\nc.d,Other\r\na.b,\r\n";
        let bytes: Vec<u8> = table.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(parse(&bytes, "csv", "a.b").unwrap(), ["Slow,\nbut good"]);
    }

    #[test]
    fn json_gives_the_reviews_and_not_the_replies() {
        let listed = r#"{"reviews": [{"comments": [
            {"userComment": {"text": "Good"}}, {"developerComment": {"text": "Thanks"}}]}]}"#;
        let scraped = r#"[{"content": "Good", "replyContent": "Thanks"}]"#;
        for json in [listed, scraped] {
            assert_eq!(parse(json.as_bytes(), "json", "a.b").unwrap(), ["Good"]);
        }
    }

    #[test]
    fn a_table_without_texts_is_refused() {
        assert!(parse(b"stars\n5\n", "csv", "a.b").is_err());
    }
}
