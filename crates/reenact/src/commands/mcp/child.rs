//! A command of this program as a child process, so that cancelling it is a signal.

use std::ffi::OsString;
use std::fmt::Display;
use std::process::Stdio;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::watch;

use super::progress::{Call, attend};
use crate::terminal::{self, PROGRESS_LEAD, PROGRESS_VARIABLE};

/// A command line on which no value can pass for an option.
pub struct Words(Vec<OsString>);

impl Words {
    pub fn new(command: &str, flags: &[&str]) -> Self {
        Self(
            [&command]
                .into_iter()
                .chain(flags)
                .map(Into::into)
                .collect(),
        )
    }

    pub fn option(mut self, name: &str, values: impl IntoIterator<Item: Display>) -> Self {
        let word = |value| format!("--{name}={value}").into();
        self.0.extend(values.into_iter().map(word));
        self
    }

    pub fn operands(mut self, operands: &[&str]) -> Vec<OsString> {
        self.0
            .extend([&"--"].into_iter().chain(operands).map(Into::into));
        self.0
    }
}

/// Asked to end when dropped. It then ends its own device and removes its scratch files.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(id) = self.0.id() {
            // SAFETY: a system call without pointers. A child has an id only until it is reaped.
            unsafe { libc::kill(id as libc::pid_t, libc::SIGTERM) };
        }
    }
}

/// Returns the JSON that the command prints.
pub async fn run(call: &Call, words: Vec<OsString>, input: Option<String>) -> Result<Value> {
    let (tell, status) = watch::channel(None);
    let work = converse(words, input.unwrap_or_default(), tell);
    let answer = attend(call, || status.borrow().clone(), work).await?;
    match answer["error"].as_str() {
        Some(error) => bail!("{error}"),
        None => Ok(answer),
    }
}

async fn converse(
    words: Vec<OsString>,
    input: String,
    status: watch::Sender<Option<String>>,
) -> Result<Value> {
    let mut child =
        start(words).context("cannot start reenact; if it was updated, restart the server")?;
    let streams = (
        child.0.stdin.take(),
        child.0.stdout.take(),
        child.0.stderr.take(),
    );
    let (Some(mut stdin), Some(mut stdout), Some(stderr)) = streams else {
        unreachable!("all three are piped");
    };
    // A command that stops reading says why in its answer.
    let write = async move { stdin.write_all(input.as_bytes()).await.ok() };
    let listen = async {
        let mut lines = BufReader::new(stderr).split(b'\n');
        while let Ok(Some(line)) = lines.next_segment().await {
            let line = String::from_utf8_lossy(&line);
            match line.strip_prefix(PROGRESS_LEAD) {
                Some(progress) => drop(status.send_replace(Some(progress.into()))),
                None => terminal::note(&line),
            }
        }
    };
    let mut printed = Vec::new();
    let (_, (), read) = tokio::join!(write, listen, stdout.read_to_end(&mut printed));
    read?;
    let exit = child.0.wait().await?;
    serde_json::from_slice(&printed).with_context(|| format!("reenact gave no answer ({exit})"))
}

fn start(words: Vec<OsString>) -> std::io::Result<Running> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .arg("--json")
        .args(words)
        .env(PROGRESS_VARIABLE, "1");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    #[cfg(target_os = "linux")]
    // SAFETY: one system call without pointers. It ties the child to this thread, the main one.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM as libc::c_ulong);
            Ok(())
        })
    };
    command.spawn().map(Running)
}
