//! The system's log as a stream. Marks that we write into it tell how far it has been read, so the
//! user's log is never cleared and no clock is trusted.

use std::io::{BufRead, BufReader, Read};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use crate::incident::{Line, TAGS};
use crate::link::{GLANCE, Link};
use crate::{Result, unavailable};

const MARK_TAG: &str = "reenact";
/// A mark can be missed, as before logcat has started, so it is written again.
const FIRST_PATIENCE: Duration = Duration::from_millis(250);
const MOST_TRIES: u32 = 7;
const LONGEST_LINE: u64 = 16 << 10;
const MOST_WAITING_LINES: usize = 10_000;
const MOST_BYTES: usize = 4 << 20;

/// Lines from a program that runs on the phone. Dropping it hangs the program up.
pub struct Feed {
    socket: TcpStream,
    pub lines: Receiver<String>,
}

impl Feed {
    pub fn start(link: &Link, script: &str, keeps: fn(&str) -> bool) -> Result<Self> {
        let socket = link.start(script)?;
        let mut reader = BufReader::new(socket.try_clone().map_err(|it| link.blame(it))?);
        let (sender, lines) = mpsc::sync_channel(MOST_WAITING_LINES);
        thread::spawn(move || {
            let mut bytes = Vec::new();
            while let Ok(1..) = (&mut reader)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut bytes)
            {
                let line = String::from_utf8_lossy(&bytes).into_owned();
                if keeps(&line) && sender.send(line).is_err() {
                    break;
                }
                bytes.clear();
            }
        });
        Ok(Self { socket, lines })
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

pub struct Log {
    feed: Feed,
    /// What has been read and not yet dealt with.
    pub text: String,
    /// The last mark. It starts from the time, to differ from those of earlier runs.
    mark: u128,
}

impl Log {
    /// Follows the log from now on.
    pub fn follow(link: &Link) -> Result<Self> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let mut log = Self {
            feed: Self::feed(link)?,
            text: String::new(),
            mark: now.as_micros(),
        };
        log.catch_up(link)?;
        log.text.clear();
        Ok(log)
    }

    fn feed(link: &Link) -> Result<Feed> {
        let buffers = "-b main -b system -b crash -b events";
        let script = format!("logcat -v threadtime {buffers} -T 1 {TAGS} {MARK_TAG}:I '*:S'");
        Feed::start(link, &script, |_| true)
    }

    pub fn catch_up(&mut self, link: &Link) -> Result<()> {
        self.run_and_catch_up(link, "true").map(drop)
    }

    /// Runs a script, and then reads all that was logged before its end.
    pub fn run_and_catch_up(&mut self, link: &Link, script: &str) -> Result<String> {
        self.mark += 1;
        let mark = format!("log -t {MARK_TAG} {}", self.mark);
        let output = link.run(&format!("{script}; {mark}"))?;
        for doubling in 0..MOST_TRIES {
            if self.read_to_mark(link, FIRST_PATIENCE * (1 << doubling))? {
                return Ok(output);
            }
            link.run(&mark)?;
        }
        Err(unavailable(format!(
            "the log of {} stays silent, so no crash could be seen; in its Developer options, set \
             \"Logger buffer sizes\" to a size other than Off",
            link.serial
        )))
    }

    fn read_to_mark(&mut self, link: &Link, patience: Duration) -> Result<bool> {
        let (started, mark) = (Instant::now(), self.mark.to_string());
        while started.elapsed() < patience {
            link.check()?;
            match self.feed.lines.recv_timeout(GLANCE) {
                Ok(text) => match Line::parse(&text) {
                    Some(line) if line.tag == MARK_TAG && line.message.trim() == mark => {
                        return Ok(true);
                    }
                    Some(line) if line.tag != MARK_TAG && self.text.len() < MOST_BYTES => {
                        self.text += &text;
                    }
                    _ => {}
                },
                Err(RecvTimeoutError::Timeout) => {}
                // logd drops a reader that falls behind.
                Err(RecvTimeoutError::Disconnected) => {
                    link.pause(FIRST_PATIENCE)?;
                    self.feed = Self::feed(link)?;
                    break;
                }
            }
        }
        Ok(false)
    }
}
