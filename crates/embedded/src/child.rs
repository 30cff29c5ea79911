//! Child processes that cannot outlive this one.

use std::collections::BTreeSet;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use crate::log::Log;

/// The ids of the children not yet reaped, which are therefore safe to signal.
static RUNNING: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

/// A command for [`Child::spawn`]. Its process has a session of its own, and so no terminal.
pub fn command(program: &Path) -> Command {
    let parent = process::id();
    let tether = move || {
        // SAFETY: system calls without pointers.
        let tethered = unsafe {
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            libc::setsid() != -1 && libc::getppid() as u32 == parent
        };
        tethered.then_some(()).ok_or_else(io::Error::last_os_error)
    };
    let mut command = Command::new(program);
    // SAFETY: the closure neither allocates nor takes a lock.
    unsafe { command.pre_exec(tether) };
    command
}

/// Killed, with all that it started, when dropped.
pub struct Child {
    pub process: process::Child,
    _keeper: mpsc::Sender<()>,
}

impl Child {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let mut running = running();
        let (give, take) = mpsc::channel();
        let (keeper, released) = mpsc::channel();
        // Linux sends the death signal when the thread that forked ends, so that one must stay.
        thread::spawn(move || {
            let spawned = command.spawn();
            drop(command);
            let _ = give.send(spawned);
            let _ = released.recv();
        });
        let process = take.recv().map_err(io::Error::other)??;
        running.insert(process.id());
        Ok(Self {
            process,
            _keeper: keeper,
        })
    }

    /// Runs a command to its end and shows `watch` each line of its output. `Ok(Err)` has the end of
    /// that output if the command failed.
    pub fn run(mut command: Command, watch: impl FnMut(&str)) -> io::Result<Result<(), String>> {
        let (output, input) = io::pipe()?;
        command.stdin(Stdio::null());
        command.stdout(input.try_clone()?).stderr(input);
        let mut child = Self::spawn(command)?;
        let log = Log::default();
        log.read(output, watch);
        child.await_exit();
        let status = child.end()?;
        Ok(match log.tail() {
            _ if status.success() => Ok(()),
            tail if tail.is_empty() => Err(status.to_string()),
            tail => Err(tail),
        })
    }

    /// Kills it if it still runs.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        let mut running = running();
        if running.remove(&self.process.id()) {
            kill_group(self.process.id());
        }
        self.process.wait()
    }

    /// A way for another thread to kill it.
    pub fn killer(&self) -> impl FnOnce() + Send + use<> {
        let id = self.process.id();
        move || {
            let running = running();
            if running.contains(&id) {
                kill_group(id);
            }
        }
    }

    /// Does not reap, so that the id stays ours.
    fn await_exit(&self) {
        let flags = libc::WEXITED | libc::WNOWAIT;
        // SAFETY: the pointer is to a local of the right type, for which zeroes are valid.
        while unsafe {
            libc::waitid(
                libc::P_PID,
                self.process.id(),
                &mut std::mem::zeroed(),
                flags,
            )
        } == -1
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Keeps the lock, so that no thread starts a child or goes on to report the death of one.
pub fn kill_all() {
    let running = running();
    for &id in running.iter() {
        kill_group(id);
        // SAFETY: the status may be null.
        unsafe { libc::waitpid(id as libc::pid_t, std::ptr::null_mut(), 0) };
    }
    std::mem::forget(running);
}

fn kill_group(leader: u32) {
    // SAFETY: a system call without pointers.
    unsafe { libc::killpg(leader as libc::pid_t, libc::SIGKILL) };
}

fn running() -> MutexGuard<'static, BTreeSet<u32>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A shell script in place of a real program.
#[cfg(test)]
pub fn script(text: &str) -> Command {
    let mut command = command(Path::new("/bin/sh"));
    command.args(["-c", text]);
    command
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_failure_brings_both_streams() {
        let outcome = Child::run(script("echo out; echo error >&2; exit 3"), |_| {});
        assert_eq!(outcome.unwrap(), Err("out\nerror".into()));
    }

    #[test]
    fn a_child_outlives_the_thread_that_asked_for_it_but_not_its_handle() {
        let mut command = script("read line; sleep 600 & echo alive; wait");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = thread::spawn(|| Child::spawn(command))
            .join()
            .unwrap()
            .unwrap();
        drop(child.process.stdin.take());
        let mut output = child.process.stdout.take().unwrap();
        output.read_exact(&mut [0; 6]).unwrap();
        drop(child);
        // The pipe ends only when the grandchild is gone too.
        assert_eq!(output.read(&mut [0]).unwrap(), 0);
    }
}
