//! Many reviews or issues, from a store's export, a tracker's or a folder.
//!
//! [`Export::read`] yields a [`Review`] for each row and a [`Fault`] for each that is bad. Only the
//! fields of a `Review` are read, so a reviewer's name goes no further than the file.

mod complaint;
mod date;
mod fields;
mod json;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use reenact_device::Secrets;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::input::{self, Document};
use crate::{BugReport, Evidence, ReportError, reading};
pub use complaint::Complaint;

const LIMIT_MEGABYTES: u64 = 512;
const EXPORT_EXTENSIONS: [&str; 5] = ["csv", "tsv", "json", "jsonl", "ndjson"];
/// In a folder, such a file is one report.
const REPORT_EXTENSIONS: [&str; 5] = ["", "md", "markdown", "txt", "log"];

/// What one person wrote, and what the store or tracker knows of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review {
    /// The source's own, or else `row-N`. No two of an [`Export`] share one.
    pub id: String,
    pub title: String,
    pub body: String,
    pub comments: Vec<String>,
    pub package: Option<String>,
    pub version_name: Option<String>,
    pub version_code: Option<u32>,
    /// The API level.
    pub android: Option<u32>,
    pub date: Option<Date>,
    pub stars: Option<u8>,
    /// Always `http` or `https`.
    pub url: Option<String>,
}

impl Review {
    /// One entry of a known kind of JSON. `None` for a pull request or a rating with no words.
    pub fn from_json(entry: &serde_json::Value) -> Option<Self> {
        json::review(entry).ok().flatten().map(|row| row.review)
    }

    /// The title and the body.
    pub fn text(&self) -> String {
        let text = format!("{}\n{}", self.title, self.body);
        text.trim().into()
    }

    /// Hides the secrets that its words happen to hold.
    pub fn mask(&mut self, secrets: &Secrets) {
        for text in [&mut self.title, &mut self.body]
            .into_iter()
            .chain(&mut self.comments)
        {
            *text = secrets.mask(text);
        }
    }

    pub fn understand(&self, evidence: Evidence) -> BugReport {
        let document = Document {
            title: self.title.clone(),
            body: self.body.clone(),
            comments: self.comments.clone(),
        };
        let mut report = reading::report(&document, evidence);
        report.android = self.android.or(report.android);
        report.app_version = self.version_name.clone().or(report.app_version);
        report
    }

    /// It names no app, or this one. A debug build's package often is the store's with a suffix.
    pub fn may_be_of(&self, package: &str) -> bool {
        let rest = |named: &String| package.strip_prefix(named.as_str());
        (self.package.iter())
            .all(|it| rest(it).is_some_and(|it| it.is_empty() || it.starts_with('.')))
    }
}

/// A row that was left out, or read only in part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub file: String,
    /// Such as "line 7". Empty for a whole file.
    pub place: String,
    pub problem: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = if self.place.is_empty() { "" } else { ", " };
        write!(out, "{}{comma}{} {}", self.file, self.place, self.problem)
    }
}

/// The reviews of some files, in the files' order.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Export {
    pub reviews: Vec<Review>,
    pub faults: Vec<Fault>,
    /// Rows whose date is left unset, because it can be read in two ways or in none.
    pub unclear_dates: Vec<Fault>,
}

impl Export {
    /// Reads files, folders, and standard input for `-`.
    pub fn read(paths: &[PathBuf]) -> Result<Self, ReportError> {
        let mut export = Self::default();
        for path in paths {
            if path.is_dir() {
                export.add_folder(path);
            } else {
                let bytes = input::read(path, "file of reviews", LIMIT_MEGABYTES)?;
                let refuse = |why| format!("the file of reviews {} {why}", path.display());
                let added = export.add_file(path, bytes);
                added.map_err(|why| ReportError(refuse(why)))?;
            }
        }
        export.settle_ids();
        Ok(export)
    }

    /// An error follows the file's name.
    fn add_file(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), String> {
        let extension = extension(path);
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("is a workbook, an APK or another archive; give CSV or JSON".into());
        }
        if extension == "md" {
            return self.add_report(path.file_name().unwrap_or_default().as_ref(), &bytes);
        }
        let mut text = input::decode_export(bytes);
        // A few are padding, as databases leave it.
        match text.matches('\0').count() {
            0 => {}
            few if few == 1 || few * 300 < text.len() => text.retain(|it| it != '\0'),
            _ => return Err("is not text; save it as CSV or JSON in UTF-8".into()),
        }
        let text = input::unfenced(&text);
        let rows = &mut Rows {
            export: self,
            file: path.display().to_string(),
        };
        let is_table = EXPORT_EXTENSIONS.contains(&extension.as_str());
        if text.trim().is_empty() {
            Err("is empty".into())
        } else if extension.contains("json") || json::is_likely(text) {
            json::read(text, rows)
        } else if let Some(header) = table::Header::find(text, is_table) {
            table::read(text, &header, rows);
            Ok(())
        } else if is_table {
            Err(
                "has no column \"Review Text\", \"review\", \"text\", \"content\" or \"body\"; \
                 give one of these names to the column that holds the words"
                    .into(),
            )
        } else {
            let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
            self.reviews.extend(lines.map(|line| Review {
                body: line.into(),
                ..Review::default()
            }));
            Ok(())
        }
    }

    fn add_report(&mut self, name: &Path, bytes: &[u8]) -> Result<(), String> {
        self.reviews.push(Review {
            id: name.with_extension("").display().to_string(),
            ..Document::from_bytes(bytes)?.into()
        });
        Ok(())
    }

    /// A file that cannot be read is a fault, and the others go on.
    fn add_folder(&mut self, folder: &Path) {
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(is_shown) {
            let (path, added) = match &entry {
                Ok(entry) => (entry.path(), self.add_member(folder, entry.path())),
                Err(error) => (
                    error.path().unwrap_or(folder),
                    Err(format!("cannot be read: {error}")),
                ),
            };
            self.faults.extend(added.err().map(|problem| Fault {
                file: path.display().to_string(),
                place: String::new(),
                problem,
            }));
        }
    }

    fn add_member(&mut self, folder: &Path, path: &Path) -> Result<(), String> {
        let extension = extension(path);
        let name = path.strip_prefix(folder).unwrap_or(path);
        let read = |limit| input::read_within(path, limit);
        if !path.is_file() {
            Ok(())
        } else if REPORT_EXTENSIONS.contains(&extension.as_str()) {
            self.add_report(name, &read(input::REPORT_LIMIT_MEGABYTES)?)
        } else if EXPORT_EXTENSIONS.contains(&extension.as_str()) {
            let before = self.reviews.len();
            self.add_file(path, read(LIMIT_MEGABYTES)?)?;
            if let [only] = &mut self.reviews[before..]
                && only.id.is_empty()
            {
                only.id = name.with_extension("").display().to_string();
            }
            Ok(())
        } else {
            Ok(())
        }
    }

    /// Drops a review that overlapping exports repeat, and tells apart others that share an id.
    fn settle_ids(&mut self) {
        let mut holders: HashMap<String, usize> = HashMap::new();
        let mut kept: Vec<Review> = Vec::with_capacity(self.reviews.len());
        for (mut review, number) in std::mem::take(&mut self.reviews).into_iter().zip(1..) {
            if review.id.is_empty() {
                review.id = format!("row-{number}");
            }
            let first = holders.get(&review.id).map(|&at| &kept[at]);
            if first.is_some_and(|it| it.package == review.package && it.text() == review.text()) {
                continue;
            }
            while holders.contains_key(&review.id) {
                review.id += &format!("-{number}");
            }
            holders.insert(review.id.clone(), kept.len());
            kept.push(review);
        }
        self.reviews = kept;
    }
}

impl From<Document> for Review {
    fn from(document: Document) -> Self {
        Self {
            title: document.title,
            body: fields::tidy(&document.body),
            comments: document.comments,
            ..Self::default()
        }
    }
}

/// Where the rows of one file go.
struct Rows<'a> {
    export: &'a mut Export,
    file: String,
}

impl Rows<'_> {
    /// `None` is a row with no words, and an error follows the row's place.
    fn add(&mut self, place: impl fmt::Display, row: Result<Option<fields::Row>, String>) {
        let fault = |problem| Fault {
            file: self.file.clone(),
            place: place.to_string(),
            problem,
        };
        match row {
            Ok(Some(row)) => {
                self.export.reviews.push(row.review);
                self.export
                    .unclear_dates
                    .extend(row.unclear_date.map(fault));
            }
            Ok(None) => {}
            Err(problem) => self.export.faults.push(fault(problem)),
        }
    }
}

fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Each text once. A table's rows about other apps are left out.
pub fn read_reviews(paths: &[PathBuf], package: &str) -> Result<Vec<String>, ReportError> {
    let export = Export::read(paths)?;
    let own = export.reviews.iter().filter(|it| it.may_be_of(package));
    let texts: BTreeSet<_> = own.map(Review::text).collect();
    if texts.is_empty() && !paths.is_empty() {
        return Err(ReportError(format!(
            "no review of {package} is in the files of reviews"
        )));
    }
    Ok(texts.into_iter().collect())
}
