//! The end of what a child process printed.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use reenact_device::Secrets;

const KEPT_LINES: usize = 24;
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<VecDeque<String>>>);

impl Log {
    /// Whether the user asks to see every line.
    pub fn is_wanted() -> bool {
        std::env::var_os("REENACT_LOG").is_some_and(|value| !value.is_empty() && value != "0")
    }

    /// Takes in a stream to its end. A part that ends in a carriage return is a progress meter,
    /// which only `watch` sees.
    pub fn read(&self, stream: impl Read, mut watch: impl FnMut(&str)) {
        let mut stream = BufReader::new(stream);
        let mut line = Vec::new();
        while let Ok(chunk @ [_, ..]) = stream.fill_buf() {
            for &byte in chunk {
                if byte == b'\n' || byte == b'\r' {
                    let text = String::from_utf8_lossy(&line);
                    watch(&text);
                    if byte == b'\n' {
                        self.push(&text);
                    }
                    line.clear();
                } else if line.len() < LONGEST_LINE {
                    line.push(byte);
                }
            }
            let length = chunk.len();
            stream.consume(length);
        }
        self.push(&String::from_utf8_lossy(&line));
    }

    pub fn push(&self, line: &str) {
        let line = Secrets::mask_for_log(line);
        let printable = line.chars().filter(|&c| c == '\t' || !c.is_control());
        let line: String = printable.take(LONGEST_LINE).collect();
        if line.trim().is_empty() {
            return;
        }
        if Self::is_wanted() {
            let _ = writeln!(io::stderr(), "{line}");
        }
        let mut lines = self.lines();
        if lines.len() == KEPT_LINES {
            lines.pop_front();
        }
        lines.push_back(line);
    }

    pub fn tail(&self) -> String {
        self.lines().make_contiguous().join("\n")
    }

    fn lines(&self) -> MutexGuard<'_, VecDeque<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_that_the_app_logs_is_masked() {
        Secrets::one("PIN", "s3same").keep_out_of_logs();
        let log = Log::default();
        log.read(&b"D/Login: tried s3same\n"[..], |_| {});
        assert_eq!(log.tail(), "D/Login: tried ⟦PIN⟧");
    }

    #[test]
    fn a_flood_is_bounded_and_cannot_steer_a_terminal() {
        let flood = format!("{}\n", "x".repeat(5000)).repeat(100) + "50%\r\x1b[2Jlast";
        let log = Log::default();
        log.read(flood.as_bytes(), |_| {});
        assert!(log.tail().len() <= KEPT_LINES * (LONGEST_LINE + 1));
        assert!(log.tail().ends_with("x\n[2Jlast"));
    }
}
