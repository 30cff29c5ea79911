//! One child JVM, and the exchange of requests and replies with it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use reenact_device::{Network, Profile};

use crate::child::Child;
use crate::log::Log;
use crate::protocol::{Reply, Request};
use crate::quota::{Quota, Watch};

const LONGEST_REPLY: u64 = 32 << 20;

/// What is fixed when a JVM starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub api: u32,
    pub network: bool,
}

impl From<&Profile> for Kind {
    fn from(profile: &Profile) -> Self {
        Self {
            api: profile.android,
            network: profile.network == Network::Host,
        }
    }
}

/// Why there is no reply.
#[derive(Debug)]
pub enum Silence {
    /// The caller's deadline came. The JVM may yet answer, and can be asked again.
    OutOfTime,
    /// The JVM is of no more use. The text follows "the device".
    Lost(String),
}

pub struct Jvm {
    pub kind: Kind,
    /// It has answered at least once.
    pub booted: bool,
    /// It has asked to be replaced.
    pub retired: bool,
    /// How many requests it has yet to answer.
    owed: usize,
    requests: Sender<String>,
    replies: Receiver<Result<Reply, String>>,
    log: Log,
    log_reader: Option<JoinHandle<()>>,
    watch: Option<Watch>,
    child: Child,
    /// After `child`, so that its folders go only when it has.
    _held: Box<dyn Send>,
}

impl Jvm {
    /// Each stream has a thread, so that a JVM that stops reading or writing cannot block us.
    pub fn start(mut command: Command, kind: Kind, held: impl Send + 'static) -> io::Result<Self> {
        let ((its_input, mut input), (output, its_output)) = (io::pipe()?, io::pipe()?);
        let (errors, its_errors) = io::pipe()?;
        command.stdin(Stdio::from(its_input));
        command.stdout(its_output).stderr(its_errors);
        let child = Child::spawn(command)?;
        let log = Log::default();
        let (requests, to_write) = mpsc::channel::<String>();
        let (was_read, replies) = mpsc::sync_channel(1);
        let (output_log, error_log) = (log.clone(), log.clone());
        thread::spawn(move || {
            to_write
                .iter()
                .try_for_each(|line| input.write_all(line.as_bytes()))
        });
        thread::spawn(move || read_replies(output, &was_read, &output_log));
        Ok(Self {
            kind,
            booted: false,
            retired: false,
            owed: 0,
            requests,
            replies,
            log,
            log_reader: Some(thread::spawn(move || error_log.read(errors, |_| {}))),
            watch: None,
            child,
            _held: Box::new(held),
        })
    }

    /// Has it killed if it writes too much.
    pub fn within(mut self, quota: Quota) -> Self {
        self.watch = Some(quota.watch(self.child.killer()));
        self
    }

    /// The reply to this request; those to earlier ones that were given up are dropped.
    pub fn ask(
        &mut self,
        request: &Request,
        patience: Duration,
        deadline: Option<Instant>,
    ) -> Result<Reply, Silence> {
        let line = serde_json::to_string(request).expect("a request is plain data") + "\n";
        // If nobody takes it the JVM is dead, which the wait finds out.
        let _ = self.requests.send(line);
        self.owed += 1;
        self.catch_up(patience, deadline)
    }

    /// Waits for all the replies that are owed, and returns the last.
    pub fn catch_up(
        &mut self,
        patience: Duration,
        deadline: Option<Instant>,
    ) -> Result<Reply, Silence> {
        let hung_at = Instant::now() + patience;
        let until = deadline.map_or(hung_at, |deadline| deadline.min(hung_at));
        let mut last = Reply::default();
        while self.owed > 0 {
            let left = until.saturating_duration_since(Instant::now());
            last = match self.replies.recv_timeout(left) {
                Ok(reply) => reply.map_err(Silence::Lost)?,
                Err(RecvTimeoutError::Timeout) if until < hung_at => {
                    return Err(Silence::OutOfTime);
                }
                Err(RecvTimeoutError::Timeout) => {
                    let seconds = patience.as_secs();
                    return Err(Silence::Lost(format!("did not answer for {seconds} s")));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Lost(self.death())),
            };
            self.owed -= 1;
            self.booted = true;
            self.retired |= last.retire;
            if let Some(error) = last.error {
                let first_line = error.lines().next().unwrap_or_default();
                return Err(Silence::Lost(format!("failed: {first_line:.500}")));
            }
        }
        Ok(last)
    }

    /// Ends it, and returns the end of its log.
    pub fn into_log(mut self) -> String {
        let _ = self.child.end();
        self.log_reader.take().map(JoinHandle::join);
        self.log.tail()
    }

    fn death(&mut self) -> String {
        if let Some(limit) = self.watch.as_ref().and_then(Watch::excess) {
            return format!("was stopped, because the app stored more than {limit}");
        }
        match self.child.end() {
            Ok(status) => format!("died with {status}"),
            Err(_) => "died".into(),
        }
    }
}

fn read_replies(output: impl Read, replies: &SyncSender<Result<Reply, String>>, log: &Log) {
    let mut output = BufReader::with_capacity(1 << 16, output);
    loop {
        let mut line = Vec::new();
        let read = (&mut output)
            .take(LONGEST_REPLY)
            .read_until(b'\n', &mut line);
        let text = String::from_utf8_lossy(&line);
        let reply = if line.len() as u64 == LONGEST_REPLY {
            Err(format!(
                "sent a reply of more than {} MB",
                LONGEST_REPLY >> 20
            ))
        } else if read.is_err() || !text.ends_with('\n') {
            return log.push(&text);
        } else if text.starts_with('{') {
            let malformed = |error| format!("sent a malformed reply: {:.200}", format!("{error}"));
            serde_json::from_str(&text).map_err(malformed)
        } else {
            // Native code, and a JVM's last words, print here too.
            log.push(&text);
            continue;
        };
        if replies.send(reply).is_err() {
            return;
        }
    }
}
