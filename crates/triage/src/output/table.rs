//! One row of CSV for each report, safe to open in a spreadsheet.

use std::io::{self, Write};

use reenact_page::words;

use crate::Triage;

const HEADER: [&str; 16] = [
    "id",
    "complaint",
    "verdict",
    "group",
    "failure",
    "text",
    "topic",
    "same_as",
    "package",
    "version",
    "android",
    "date",
    "stars",
    "reason",
    "flow",
    "page",
];
/// Excel's cells hold 32,767 UTF-16 units, and a character may take two.
const LONGEST_CELL: usize = 16_000;

pub fn write(triage: &Triage, mut out: impl Write) -> io::Result<()> {
    // Excel reads UTF-8 only after this mark.
    out.write_all("\u{feff}".as_bytes())?;
    let mut builder = csv::WriterBuilder::new();
    // With every cell quoted, a spreadsheet that also splits at semicolons finds no new cell.
    let mut table = builder
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(out);
    table.write_record(HEADER)?;
    for report in &triage.reports {
        let (subject, search) = (report.subject, report.search.as_deref());
        let failure = search.and_then(|it| it.failure).map(words::headline);
        let cells: [&str; HEADER.len()] = [
            report.id,
            &words::of_json(report.complaint),
            &words::of_json(report.verdict),
            &words::of_json(search.and_then(|it| it.group)),
            &failure.unwrap_or_default(),
            &report.text,
            subject.map_or("", |it| it.topic),
            search.and_then(|it| it.same_as).unwrap_or_default(),
            subject.map_or("", |it| it.package),
            search.map_or("", |it| it.version),
            &words::of_json(search.map(|it| it.android)),
            &words::of_json(report.date),
            &words::of_json(report.stars),
            report.reason,
            &words::of_json(search.and_then(|it| it.flow).map(|it| it.relative())),
            &words::of_json(search.map(|it| it.page.relative())),
        ];
        table.write_record(cells.map(inert))?;
    }
    table.flush()
}

/// On one line, and with an apostrophe before whatever could begin a formula. That includes what
/// follows a semicolon, where Excel splits the line in much of Europe, quotes or not.
fn inert(text: &str) -> String {
    let mut cell = String::with_capacity(text.len() + 1);
    let mut may_begin = true;
    for character in text.chars().take(LONGEST_CELL) {
        let character = if character.is_control() {
            ' '
        } else {
            character
        };
        if may_begin && matches!(character, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠') {
            cell.push('\'');
        }
        may_begin =
            character == ';' || may_begin && (character == '"' || character.is_whitespace());
        cell.push(character);
    }
    cell
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_begins_a_formula() {
        assert_eq!(inert("=1+1"), "'=1+1");
        assert_eq!(inert("\t@SUM(A1)"), " '@SUM(A1)");
        assert_eq!(inert("bad;-2\n+3"), "bad;'-2 +3");
        assert_eq!(inert("2 + 2 = 5"), "2 + 2 = 5");
    }
}
