use std::path::{Path, PathBuf};

use crate::child::{self, Child};
use crate::{Jdk, SetupError};

/// How Maven words a repository that cannot be reached.
const SIGNS_OF_NO_NETWORK: [&str; 4] = [
    "Could not transfer",
    "could not be resolved",
    "offline mode",
    "failed to transfer",
];

/// The machine's Maven, which knows the user's mirrors and proxies.
#[derive(Clone, Debug)]
pub struct Maven {
    pub program: PathBuf,
}

impl Maven {
    pub fn find() -> Result<Self, SetupError> {
        let program = which::which("mvn").map_err(|_| SetupError::NoMaven)?;
        Ok(Self { program })
    }

    /// Runs it on the project in `folder`. `downloaded` is told the megabytes of a transfer so far.
    pub(crate) fn run(
        &self,
        jdk: &Jdk,
        folder: &Path,
        arguments: &[&str],
        task: &str,
        downloaded: impl Fn(f64),
    ) -> Result<(), SetupError> {
        let mut command = child::command(&self.program);
        // Batch mode would silence the progress meter. -U retries what failed while offline.
        command.args(["-U", "-Dstyle.color=never"]).args(arguments);
        command.current_dir(folder).env("JAVA_HOME", &jdk.home);
        // Or Maven would look for a `.mvn` folder above the cache.
        command.env("MAVEN_BASEDIR", folder);
        let mut first_error = None;
        let outcome = Child::run(command, |line| {
            megabytes(line).map(&downloaded);
            if first_error.is_none() && SIGNS_OF_NO_NETWORK.iter().any(|sign| line.contains(sign)) {
                first_error = line.split_once("ERROR").map(|_| line.to_owned());
            }
        });
        let task_of_running = format!("run {}", self.program.display());
        let outcome = outcome.map_err(SetupError::cannot(task_of_running))?;
        outcome.map_err(|log| match first_error {
            Some(line) => SetupError::Offline(line),
            None => SetupError::Failed {
                task: task.into(),
                log,
            },
        })
    }
}

/// Reads a meter such as "Progress (1): 12/207 MB".
fn megabytes(line: &str) -> Option<f64> {
    let (_, meter) = line.split_once("Progress (1): ")?;
    let (done, _) = meter.trim().strip_suffix(" MB")?.split_once('/')?;
    done.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_meter_in_megabytes_is_progress() {
        assert_eq!(megabytes("Progress (1): 0.5/207 MB   "), Some(0.5));
        assert_eq!(megabytes("Progress (1): 4.1/12 kB"), None);
        assert_eq!(megabytes("[INFO] BUILD SUCCESS"), None);
    }
}
