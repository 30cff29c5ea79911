//! One run of the real binary: its JSON, its time and the memory of all its processes.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

const SAMPLING_PERIOD: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Measurement {
    /// What it printed with `--json`; null if that was no JSON.
    pub result: Value,
    /// The last line of standard error, which says why there is no result.
    pub last_words: String,
    pub seconds: f64,
    pub peak_megabytes: f64,
}

/// Runs the command, leaving what it prints in `LOGS.json` and `LOGS.log`.
pub fn measure(command: &mut Command, logs: &Path, limit: Duration) -> Result<Measurement> {
    let (json, log) = (logs.with_extension("json"), logs.with_extension("log"));
    command.stdin(Stdio::null());
    command
        .stdout(File::create(&json)?)
        .stderr(File::create(&log)?);
    let start = Instant::now();
    let mut child = command.spawn().context("cannot start reenact")?;
    let pid = Pid::from_u32(child.id());
    let (sender, ended) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait().map(|_| start.elapsed())));

    let mut system = System::new()?;
    let mut peak = 0;
    let elapsed = loop {
        match ended.recv_timeout(SAMPLING_PERIOD) {
            Err(RecvTimeoutError::Timeout) => peak = peak.max(family_memory(&mut system, pid)),
            answer => break answer??,
        }
        if start.elapsed() > limit {
            system.process(pid).map(Process::kill);
        }
    };
    let log = String::from_utf8_lossy(&fs::read(log)?).into_owned();
    let last_line = log.trim_end().lines().last().unwrap_or_default();
    let last_words = if elapsed > limit {
        "killed at the time limit"
    } else {
        last_line
    };
    Ok(Measurement {
        result: serde_json::from_slice(&fs::read(json)?).unwrap_or_default(),
        last_words: last_words.into(),
        seconds: elapsed.as_secs_f64(),
        peak_megabytes: peak as f64 / 1e6,
    })
}

/// The resident bytes of a process and all its descendants.
fn family_memory(system: &mut System, ancestor: Pid) -> u64 {
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, memory);
    let in_family = |process: &&Process| {
        let line = std::iter::successors(Some(process.pid()), |&pid| system.process(pid)?.parent());
        line.take(system.processes().len())
            .any(|pid| pid == ancestor)
    };
    system
        .processes()
        .values()
        .filter(in_family)
        .map(Process::memory)
        .sum()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str, limit: Duration) -> Measurement {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        measure(
            command.args(["-c", script]),
            &folder.path().join("run"),
            limit,
        )
        .unwrap()
    }

    #[test]
    fn keeps_the_json_and_the_last_line_of_the_log() {
        let run = shell(
            "echo '{\"a\":1}'; echo one >&2; echo two >&2",
            Duration::MAX,
        );
        assert_eq!(run.result["a"], 1);
        assert_eq!(run.last_words, "two");
    }

    #[test]
    fn a_command_that_hangs_is_killed() {
        let run = shell("exec sleep 600", Duration::ZERO);
        assert_eq!(run.last_words, "killed at the time limit");
        assert!(run.result.is_null() && run.peak_megabytes > 0.0);
    }
}
