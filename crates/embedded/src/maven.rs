use std::path::{Path, PathBuf};

use crate::child::{self, Child};
use crate::{Jdk, SetupError, carried};

/// How Maven words a repository that cannot be reached.
const SIGNS_OF_NO_NETWORK: [&str; 4] = [
    "Could not transfer",
    "could not be resolved",
    "offline mode",
    "failed to transfer",
];

const SHOWN_ERRORS: usize = 12;

/// In megabytes. Maven fetches its own plugins in the same run, and they are not the progress meant.
const LARGEST_PLUGIN: u32 = 40;

/// The machine's Maven, or else the package's. Either knows the user's mirrors and proxies.
#[derive(Clone, Debug)]
pub struct Maven {
    pub program: PathBuf,
}

impl Maven {
    pub fn find() -> Result<Self, SetupError> {
        let program = which::which("mvn").ok();
        let program = program.or_else(|| carried::part("maven/bin/mvn"));
        let program = program.ok_or(SetupError::NoMaven)?;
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
        let mut errors = Vec::new();
        let outcome = Child::run(command, |line| {
            megabytes(line).map(&downloaded);
            errors.extend(
                line.split_once("[ERROR] ")
                    .map(|(_, error)| error.to_owned()),
            );
        });
        let running = format!("run {}", self.program.display());
        let outcome = outcome.map_err(SetupError::cannot(running))?;
        outcome.map_err(|tail| explain(task, errors, tail))
    }
}

fn explain(task: &str, mut errors: Vec<String>, tail: String) -> SetupError {
    let is_offline = |line: &&String| SIGNS_OF_NO_NETWORK.iter().any(|sign| line.contains(sign));
    if let Some(line) = errors.iter().rfind(is_offline) {
        return SetupError::Offline(line.trim_end_matches("-> [Help 1]").into());
    }
    // After this line come only hints on how to use Maven.
    let end = errors.iter().position(|line| line.contains("[Help 1]"));
    errors.truncate(end.map_or(SHOWN_ERRORS, |end| SHOWN_ERRORS.min(end + 1)));
    SetupError::Failed {
        task: task.into(),
        log: if errors.is_empty() {
            tail
        } else {
            errors.join("\n")
        },
    }
}

/// Reads a meter such as "Progress (1): 12/207 MB".
fn megabytes(line: &str) -> Option<f64> {
    let (_, meter) = line.split_once("Progress (1): ")?;
    let (done, total) = meter.trim().strip_suffix(" MB")?.split_once('/')?;
    done.parse()
        .ok()
        .filter(|_| total.parse().is_ok_and(|total: u32| total > LARGEST_PLUGIN))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_transfer_is_progress() {
        assert_eq!(megabytes("Progress (1): 0.5/207 MB   "), Some(0.5));
        assert_eq!(megabytes("Progress (1): 4.1/12 kB"), None);
        assert_eq!(megabytes("Progress (1): 4.1/6.8 MB"), None);
        assert_eq!(megabytes("[INFO] BUILD SUCCESS"), None);
    }

    #[test]
    fn no_network_is_told_from_other_failures() {
        let explained = |error: &str| {
            let errors = [error, "-> [Help 1]", "Re-run Maven"].map(String::from);
            explain("building", errors.into(), String::new()).to_string()
        };
        assert!(explained("Could not transfer artifact a:b").contains("connect to the network"));
        let other = explained("cannot find symbol");
        assert!(other.contains("cannot find symbol") && !other.contains("Re-run"));
    }
}
