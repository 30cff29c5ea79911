//! All that the program prints. Text from an app or a report cannot steer the terminal.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use reenact_cache::{Progress, size};
pub use reenact_page::words::one_line;
use reenact_page::words::{printable, steers};
use serde::Serialize;

const SPINNER: &str = "{spinner} {elapsed:>3} {wide_msg}";
const METER: &str = "{spinner} {msg} [{wide_bar}] {decimal_bytes}/{decimal_total_bytes}";
const FRAME: Duration = Duration::from_millis(100);

/// The one line of live progress, on standard error. It is drawn only on a terminal.
static LIVE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// With this variable set, progress also goes to standard error as lines that start so.
pub const PROGRESS_VARIABLE: &str = "REENACT_PROGRESS";
pub const PROGRESS_LEAD: &str = "progress: ";

/// Prints a command's result.
pub fn answer(text: &str) -> io::Result<()> {
    clear_progress();
    if text.is_empty() {
        return Ok(());
    }
    unless_unread(writeln!(io::stdout(), "{}", printable(text.trim_end())))
}

/// Prints a result that is too large to copy about, as [`json`] would have made it.
pub fn answer_with_json_file(path: &Path) -> io::Result<()> {
    clear_progress();
    let (file, mut out) = (File::open(path)?, BufWriter::new(io::stdout().lock()));
    let mut lines = BufReader::new(file).lines();
    let printed = lines.try_for_each(|line| writeln!(out, "{}", escaped(line?)));
    unless_unread(printed.and_then(|()| out.flush()))
}

/// It is no error that the reader, such as `head`, has seen enough.
fn unless_unread(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Prints a remark or an error.
pub fn note(text: &str) {
    clear_progress();
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Shows what the command is doing now.
pub fn show_status(text: &str) {
    show(text, None);
}

/// Set-up may take minutes, so each task leaves a line, with its size, before it starts.
pub fn show_setup(progress: Progress) {
    if status().as_deref() != Some(progress.task) {
        let size = progress.total.map(|it| format!(" ({})", size(it)));
        note(&format!(
            "set-up: {}{}",
            progress.task,
            size.unwrap_or_default()
        ));
    }
    show(progress.task, progress.total).set_position(progress.done);
}

/// What is shown now.
pub fn status() -> Option<String> {
    live().as_ref().map(ProgressBar::message)
}

pub fn clear_progress() {
    if let Some(bar) = live().take() {
        bar.finish_and_clear();
    }
}

fn show(text: &str, total: Option<u64>) -> ProgressBar {
    let mut live = live();
    if let Some(other_kind) = live.take_if(|bar| bar.length() != total) {
        other_kind.finish_and_clear();
    }
    let bar = live.get_or_insert_with(|| {
        let bar = total.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
        let style = ProgressStyle::with_template(if total.is_some() { METER } else { SPINNER });
        bar.set_style(
            style
                .expect("the templates are valid")
                .progress_chars("=> "),
        );
        bar.enable_steady_tick(FRAME);
        bar
    });
    let text = one_line(text);
    if text != bar.message() && std::env::var_os(PROGRESS_VARIABLE).is_some() {
        let _ = writeln!(io::stderr(), "{PROGRESS_LEAD}{text}");
    }
    bar.set_message(text);
    bar.clone()
}

fn live() -> MutexGuard<'static, Option<ProgressBar>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// JSON that is safe to print and loses nothing: serde leaves some control characters as they are.
pub fn json(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(escaped(serde_json::to_string_pretty(value)?) + "\n")
}

fn escaped(json: String) -> String {
    if !json.contains(steers) {
        return json;
    }
    let mut safe = String::new();
    for character in json.chars() {
        match steers(character) {
            true => safe += &format!("\\u{:04x}", character as u32),
            false => safe.push(character),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOSTILE: &str = "a\x1b[2J\u{9b}1m\r\x07\x7f\u{202e}é\n\tb";

    #[test]
    fn nothing_that_steers_is_printed() {
        assert_eq!(printable(HOSTILE), "a�[2J�1m����é\n\tb");
        assert!(!one_line(HOSTILE).contains(char::is_control));
    }

    #[test]
    fn json_is_printable_and_reads_back_the_same() {
        let text = json(&HOSTILE).unwrap();
        assert_eq!(printable(&text), text);
        assert_eq!(serde_json::from_str::<String>(&text).unwrap(), HOSTILE);
    }
}
