//! From the log's first word of a failure to the failure with its stack.

use std::time::Duration;

use reenact_device::{Action, Failure};

use super::Phone;
use crate::incident::{self, Incident};
use crate::log::Log;
use crate::{Result, unavailable};

/// The system writes the stack of a native crash or an ANR some seconds after its first word of it.
const STACK_TRIES: usize = 40;
/// For an ANR whose stack is known from an earlier showing.
const KNOWN_STACK_TRIES: usize = 8;
const BETWEEN_TRIES: Duration = Duration::from_millis(250);
const FIRST_RESETTABLE_LIMIT_API: u32 = 34;

impl Phone {
    /// The failure that the log tells of, after `action`.
    pub(super) fn failure(&mut self, action: &Action) -> Result<Option<Failure>> {
        let (link, package) = (self.link.clone(), self.app.manifest.package.clone());
        let log = self.log()?;
        let (mut best, mut length) = (None, 0);
        for _ in 0..STACK_TRIES {
            let has_grown = std::mem::replace(&mut length, log.text.len()) != log.text.len();
            match Incident::find(&log.text, &package) {
                None => break,
                Some(Incident::Crash(failure)) if !has_grown => return Ok(Some(failure)),
                Some(Incident::Crash(failure)) => best = Some(failure),
                Some(Incident::Signal(failure)) => {
                    best = Some(failure);
                    link.pause(BETWEEN_TRIES)?;
                }
                Some(Incident::Rumour) => link.pause(BETWEEN_TRIES)?,
                Some(Incident::Hang { pid, reason }) => {
                    return self.hang(action, &pid, &reason).map(Some);
                }
            }
            log.catch_up(&link)?;
        }
        log.text = incident::starts(&log.text, &package);
        Ok(best)
    }

    /// From Android 13 on, the system stores six stacks of a process in ten minutes. Only from 14
    /// on can that count be reset.
    fn hang(&mut self, action: &Action, pid: &str, reason: &str) -> Result<Failure> {
        let step = (self.screen.activity.clone(), action.clone());
        let known = self.hangs.get(&step).cloned();
        let package = self.app.manifest.package.clone();
        for _ in 0..known.as_ref().map_or(STACK_TRIES, |_| KNOWN_STACK_TRIES) {
            let reports = self.link.run("dumpsys dropbox --print data_app_anr")?;
            let failure = incident::hang(&reports, &package, pid, reason);
            if failure.trace.frames().next().is_some() {
                if self.facts.api >= FIRST_RESETTABLE_LIMIT_API {
                    self.link.run("am reset-dropbox-rate-limiter")?;
                }
                self.hangs.insert(step, failure.clone());
                return Ok(failure);
            }
            self.link.pause(2 * BETWEEN_TRIES)?;
        }
        self.lack(match known {
            Some(_) => {
                "Android withheld an ANR's stack; that of the last ANR at this step is shown"
            }
            None => "Android withheld an ANR's stack",
        });
        Ok(known.unwrap_or_else(|| incident::hang("", &package, pid, reason)))
    }

    /// So that nothing of an earlier process is laid at the next one's door.
    pub(super) fn forget_the_log(&mut self) -> Result<()> {
        let link = self.link.clone();
        let log = self.log()?;
        log.catch_up(&link)?;
        log.text.clear();
        Ok(())
    }

    pub(super) fn log(&mut self) -> Result<&mut Log> {
        (self.log.as_mut()).ok_or_else(|| unavailable("the app is not installed"))
    }
}
