//! CSV, with any separator and any rows above its header.

use std::cmp::Reverse;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::Rows;
use super::fields::{self, Meaning, Row};

const SEPARATORS: [u8; 4] = *b",;\t|";
const MOST_ROWS_ABOVE: usize = 30;

pub(super) struct Header {
    separator: u8,
    columns: Vec<Option<Meaning>>,
    /// Where the first row begins, in bytes.
    end: usize,
}

impl Header {
    /// Of the first rows under each separator, the one that names the most known columns. In
    /// what may be plain lines, one such name further down is taken for a review's own word.
    pub fn find(text: &str, is_table: bool) -> Option<Self> {
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            let mut reader = reader(text, separator);
            let headers = std::iter::from_fn(move || {
                let record = reader.records().next()?.ok()?;
                Some(Self {
                    separator,
                    columns: record.iter().map(Meaning::of).collect(),
                    end: reader.position().byte() as usize,
                })
            });
            let headers = headers.take(MOST_ROWS_ABOVE).enumerate();
            let likely = headers.filter(|(row, it)| is_table || *row == 0 || it.known() > 1);
            likely.map(|(_, header)| header)
        });
        let with_text = candidates.filter(|header| header.text_column().is_some());
        with_text.min_by_key(|it| (Reverse(it.known()), it.end))
    }

    fn known(&self) -> usize {
        self.columns.iter().flatten().count()
    }

    fn text_column(&self) -> Option<usize> {
        let known = (self.columns.iter().zip(0..)).filter_map(|(it, at)| Some(((*it)?, at)));
        let bodies = known.filter(|(meaning, _)| meaning.field == "body");
        bodies.min().map(|(_, at)| at)
    }

    fn row(&self, record: &StringRecord) -> Result<Option<Row>, String> {
        let (cells, wanted) = (record.len(), self.columns.len());
        let is_blank = |cell: &str| cell.trim().is_empty();
        if let [Some(only)] = self.columns[..] {
            // With one column, nothing made its writer quote a comma.
            let whole = record.iter().collect::<Vec<_>>().join(",");
            return Ok(fields::row(vec![(only, whole.into())]));
        }
        let is_short = self.text_column().is_some_and(|at| cells <= at);
        if is_short && !record.iter().all(is_blank) || !record.iter().skip(wanted).all(is_blank) {
            return Err(format!("has {cells} cells where the header has {wanted}"));
        }
        // Files that were joined end to end repeat their header.
        let mut pairs = self.columns.iter().zip(record);
        if pairs.all(|(meaning, cell)| meaning.is_none() || *meaning == Meaning::of(cell)) {
            return Ok(None);
        }
        let known =
            (self.columns.iter().zip(record)).filter_map(|(it, cell)| Some(((*it)?, cell.into())));
        Ok(fields::row(known.collect()))
    }
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false);
    builder.flexible(true).from_reader(text.as_bytes())
}

pub(super) fn read(text: &str, header: &Header, rows: &mut Rows) {
    let lines_in = |piece: &str| piece.bytes().filter(|&it| it == b'\n').count();
    let mut line = 1 + lines_in(&text[..header.end]);
    let mut rest = &text[header.end..];
    let (mut records, mut record) = (reader(rest, header.separator), StringRecord::new());
    let mut start = 0;
    while records.read_record(&mut record).unwrap_or(false) {
        let end = records.position().byte() as usize;
        let written = rest[start..end].trim_start_matches('\n');
        line += end - start - written.len();
        let place = format_args!("line {line}");
        match written.trim_end().find('\n') {
            // The open quote has swallowed the next rows, so they are read again.
            Some(first_end) if !closes_its_quotes(written, header.separator) => {
                rows.add(place, Err("has a quote that is not closed".into()));
                rest = &rest[end - written.len() + first_end + 1..];
                (records, start) = (reader(rest, header.separator), 0);
                line += 1;
            }
            _ => {
                rows.add(place, header.row(&record));
                start = end;
                line += lines_in(written);
            }
        }
    }
}

/// Whether every quoted cell ends at a separator or with the row.
fn closes_its_quotes(row: &str, separator: u8) -> bool {
    let (mut rest, separator) = (row.trim_end_matches('\n'), char::from(separator));
    loop {
        if rest.starts_with('"') {
            let Some(cell) = pattern!(r#"^(?:"[^"]*")+ *"#).find(rest) else {
                return false;
            };
            rest = &rest[cell.end()..];
            if !rest.is_empty() && !rest.starts_with(separator) {
                return false;
            }
        }
        match rest.split_once(separator) {
            Some((_, after)) => rest = after,
            None => return true,
        }
    }
}
