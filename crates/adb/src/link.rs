//! The services of one device, reached through the server. Each use is a connection of its own.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use reenact_device::DeviceError;

use crate::server::request;
use crate::{Result, Server, gist, unavailable};

/// Android 6 takes no longer request, and the server aborts when it is asked to send one.
const LONGEST_REQUEST: usize = 4000;
const LARGEST_ANSWER: u64 = 64 << 20;
/// An injected event blocks for up to 30 seconds while the app hangs.
const PATIENCE: Duration = Duration::from_secs(60);
/// How soon a waiting call notices the deadline or a signal.
pub const GLANCE: Duration = Duration::from_millis(50);
/// Ends each answer, since a pulled cable closes the stream just as a finished command does.
const END: &str = "reenact-end";
const UNREADY: [&str; 4] = [
    "Can't find service",
    "Failure calling service",
    "DeadObjectException",
    "Is the system running?",
];
const SYNC_CHUNK: usize = 64 << 10;
/// A regular file that all may read.
const FILE_MODE: u32 = 0o100644;

/// Set once, when the program is about to end.
pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Clone)]
pub struct Link {
    server: Server,
    pub serial: String,
    pub deadline: Option<Instant>,
    /// How long the device may be silent.
    patience: Duration,
    is_interruptible: bool,
    round_trips: Arc<AtomicUsize>,
}

/// An open service. Reading and writing give up when the link's time does.
pub struct Stream {
    pub socket: TcpStream,
    link: Link,
}

impl Link {
    pub fn new(server: Server, serial: String) -> Self {
        Self {
            server,
            serial,
            deadline: None,
            patience: PATIENCE,
            is_interruptible: true,
            round_trips: Arc::default(),
        }
    }

    /// For work that must not be left half done: neither the deadline nor a signal ends it.
    pub fn steadfast(&self, patience: Duration) -> Self {
        Self {
            deadline: None,
            patience,
            is_interruptible: false,
            ..self.clone()
        }
    }

    pub fn round_trips(&self) -> usize {
        self.round_trips.load(Ordering::Relaxed)
    }

    /// Whether work may go on.
    pub fn check(&self) -> Result<()> {
        if self.is_interruptible && INTERRUPTED.load(Ordering::Relaxed) {
            return Err(DeviceError::Interrupted);
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(DeviceError::OutOfTime),
            _ => Ok(()),
        }
    }

    pub fn pause(&self, length: Duration) -> Result<()> {
        let end = Instant::now() + length;
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            self.check()?;
            thread::sleep(left.min(GLANCE));
        }
        Ok(())
    }

    pub fn open(&self, service: &str) -> io::Result<Stream> {
        self.check().map_err(io::Error::other)?;
        if service.len() > LONGEST_REQUEST {
            let refusal = format!("adb takes no command of more than {LONGEST_REQUEST} bytes");
            return Err(io::Error::other(unavailable(refusal)));
        }
        self.round_trips.fetch_add(1, Ordering::Relaxed);
        let socket = self.server.connect()?;
        socket.set_read_timeout(Some(GLANCE))?;
        socket.set_write_timeout(Some(GLANCE))?;
        let link = self.clone();
        let mut stream = Stream { socket, link };
        request(&mut stream, &format!("host:transport:{}", self.serial))?;
        request(&mut stream, service)?;
        Ok(stream)
    }

    /// What a failed exchange means to the caller.
    pub fn blame(&self, error: io::Error) -> DeviceError {
        error.downcast().unwrap_or_else(|cause| self.lost(cause))
    }

    pub fn lost(&self, cause: impl std::fmt::Display) -> DeviceError {
        DeviceError::Lost(format!(
            "the connection to {} was lost ({cause}); check the cable and `adb devices`",
            self.serial
        ))
    }

    /// Runs a shell script. Android's tools fail with status 0, so their words are all that counts.
    pub fn run(&self, script: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.run_for_bytes(script)?).into())
    }

    /// Runs a script that needs the system's services, which are gone while Android restarts.
    pub fn ask(&self, script: &str) -> Result<String> {
        let answer = self.run(script)?;
        match UNREADY.iter().any(|sign| answer.contains(sign)) {
            false => Ok(answer),
            true => Err(unavailable(format!(
                "Android is not ready on {} ({}); try again in a moment",
                self.serial,
                gist(&answer)
            ))),
        }
    }

    /// `exec:` is raw on every Android, and mixes standard error in.
    pub fn run_for_bytes(&self, script: &str) -> Result<Vec<u8>> {
        let stream = self.open(&format!("exec:{script}; echo {END}"));
        let mut answer = (stream.and_then(Stream::rest)).map_err(|error| self.blame(error))?;
        let whole = answer.strip_suffix(format!("{END}\n").as_bytes());
        let length = whole.ok_or_else(|| self.lost("an answer broke off"))?.len();
        answer.truncate(length);
        Ok(answer)
    }

    /// Starts a program that runs until the socket closes. Only `shell:` gives it a terminal to be
    /// hung up on in every Android.
    pub fn start(&self, script: &str) -> Result<TcpStream> {
        let opened = self.open(&format!("shell:{script}"));
        let socket = opened.and_then(|it| it.socket.set_read_timeout(None).map(|()| it.socket));
        socket.map_err(|error| self.blame(error))
    }

    pub fn push(&self, file: &Path, to: &str) -> Result<()> {
        let unreadable = |cause| unavailable(format!("cannot read {}: {cause}", file.display()));
        let mut content = File::open(file).map_err(unreadable)?;
        let mut send = || {
            let mut stream = self.open("sync:")?;
            let target = format!("{to},{FILE_MODE}");
            stream.packet(b"SEND", target.len() as u32, target.as_bytes())?;
            let mut chunk = vec![0; SYNC_CHUNK];
            let mut next = |chunk: &mut [u8]| content.read(chunk).map_err(unreadable);
            while let length @ 1.. = next(&mut chunk).map_err(io::Error::other)? {
                stream.packet(b"DATA", length as u32, &chunk[..length])?;
            }
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            stream.packet(b"DONE", now.as_secs() as u32, &[])?;
            let mut reply = [0; 8];
            stream.read_exact(&mut reply)?;
            if reply.starts_with(b"OKAY") {
                return stream.packet(b"QUIT", 0, &[]).map(|()| None);
            }
            let mut reason = vec![0; u16::from_le_bytes([reply[4], reply[5]]).into()];
            stream.read_exact(&mut reason).map(|()| Some(reason))
        };
        match send().map_err(|error| self.blame(error))? {
            None => Ok(()),
            Some(reason) => Err(unavailable(format!(
                "{} cannot store {to}: {}",
                self.serial,
                gist(&String::from_utf8_lossy(&reason))
            ))),
        }
    }
}

/// Makes one word of any text for the device's shell.
pub fn quoted(text: &str) -> Result<String> {
    let word = shlex::try_quote(text).map(String::from);
    word.map_err(|_| unavailable("text with a NUL character cannot be sent over adb"))
}

impl Stream {
    /// All that comes until the other side closes.
    pub fn rest(self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.take(LARGEST_ANSWER).read_to_end(&mut bytes)? as u64 == LARGEST_ANSWER {
            let refusal = format!("the device's answer is over {} MB", LARGEST_ANSWER >> 20);
            return Err(io::Error::other(unavailable(refusal)));
        }
        Ok(bytes)
    }

    fn packet(&mut self, id: &[u8; 4], number: u32, body: &[u8]) -> io::Result<()> {
        self.write_all(&[id, &number.to_le_bytes(), body].concat())
    }

    fn patiently<T>(&self, mut attempt: impl FnMut(&TcpStream) -> io::Result<T>) -> io::Result<T> {
        use ErrorKind::{TimedOut, WouldBlock};
        let started = Instant::now();
        while started.elapsed() < self.link.patience {
            self.link.check().map_err(io::Error::other)?;
            match attempt(&self.socket) {
                Err(error) if matches!(error.kind(), WouldBlock | TimedOut) => {}
                outcome => return outcome,
            }
        }
        let seconds = self.link.patience.as_secs();
        Err(io::Error::other(format!("no answer in {seconds} s")))
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.patiently(|mut socket| socket.read(buffer))
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.patiently(|mut socket| socket.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, ..crate::seeded() })]

        #[test]
        fn a_real_shell_reads_quoted_text_as_one_word(text in r#"[ab '"\\$`;&|()<>*?!#~{}\n=é-]{0,12}"#) {
            let folder = tempfile::tempdir().unwrap();
            let script = format!("printf '[%s]' {}", quoted(&text).unwrap());
            let output = Command::new("sh").args(["-c", &script]).current_dir(&folder).output();
            let printed = String::from_utf8(output.unwrap().stdout).unwrap();
            prop_assert_eq!(printed, format!("[{text}]"));
        }
    }
}
