//! The flows and mappings that options name.

use std::path::Path;

use anyhow::{Context, Result, bail};
use reenact_apk::Apk;
use reenact_flow::{Environment, FailureSummary, Flow};
use reenact_report::{BugReport, Mapping};
use reenact_search::Options;

use crate::{arguments, terminal};

/// What every command that reads a flow takes.
#[derive(clap::Args, Clone, Default)]
pub struct Variables {
    /// A secret for a flow's ${NAME}; without a value, the shell's. May be repeated. The shell's
    /// MAESTRO_* variables need none
    #[arg(long, short, value_name = "NAME[=VALUE]")]
    env: Vec<String>,
}

impl Variables {
    /// No error quotes an argument, which may be a secret that was mistyped.
    pub fn environment(&self) -> Result<Environment> {
        let mut environment = Environment::of_process();
        for (argument, number) in self.env.iter().zip(1..) {
            let (name, value) = match argument.split_once('=') {
                Some((name, value)) => (name, Some(value.into())),
                None => (argument.as_str(), std::env::var(argument).ok()),
            };
            let is_name = name.starts_with(|it: char| !it.is_ascii_digit())
                && name
                    .chars()
                    .all(|it| it.is_ascii_alphanumeric() || it == '_');
            let Some(value) = value.filter(|_| is_name) else {
                bail!(
                    "--env no. {number} is neither NAME=VALUE nor the name of a variable that the \
                     shell exports"
                );
            };
            environment = environment.with(name, &value);
        }
        Ok(environment)
    }
}

/// The files that the options of a search name, read.
pub struct SearchInputs {
    pub mapping: Option<Mapping>,
    setup: Option<Flow>,
    seed: u64,
}

impl SearchInputs {
    pub fn read(arguments: &arguments::Search, apk: &Apk) -> Result<Self> {
        let environment = arguments.variables.environment()?;
        let setup = arguments
            .setup
            .as_deref()
            .map(|path| read_flow(path, apk, &environment));
        Ok(Self {
            mapping: arguments
                .mapping
                .as_deref()
                .map(Mapping::read)
                .transpose()?,
            setup: setup.transpose().context("--setup")?,
            seed: arguments.seed,
        })
    }

    pub fn suggest_mapping<'a>(&self, failures: impl IntoIterator<Item = &'a FailureSummary>) {
        // R8 and ProGuard put these in place of a file's name.
        let is_obfuscated =
            |frame: &String| frame.contains("(SourceFile") || frame.contains("(r8-map-id-");
        let mut frames = failures.into_iter().flat_map(|it| &it.app_frame);
        if self.mapping.is_none() && frames.any(is_obfuscated) {
            terminal::note(
                "note: the trace's names look obfuscated; --mapping mapping.txt restores them",
            );
        }
    }

    pub fn options(&self) -> Options<'_> {
        Options {
            seed: self.seed,
            setup: self.setup.as_ref(),
            mapping: self.mapping.as_ref(),
            ..Options::default()
        }
    }
}

pub fn warn_of_unread(report: &BugReport) {
    if let Some(unread) = &report.unread {
        terminal::note(&format!("warning: {unread}"));
    }
}

pub fn read_flow(path: &Path, apk: &Apk, environment: &Environment) -> Result<Flow> {
    let flow = Flow::read_in(path, environment)?;
    check_app(path, &flow, apk)?;
    Ok(flow)
}

pub fn check_app(path: &Path, flow: &Flow, apk: &Apk) -> Result<()> {
    let package = &apk.manifest().package;
    if !is_same_app(&flow.app_id, package) {
        let (path, app_id) = (path.display(), &flow.app_id);
        bail!(
            "{path} is a flow for {app_id}, but the APK is {package}; change the APK or the appId"
        );
    }
    Ok(())
}

/// Builds of one app often differ in a suffix, such as `.debug`.
fn is_same_app(one: &str, other: &str) -> bool {
    one.is_empty()
        || one
            .split('.')
            .zip(other.split('.'))
            .all(|(one, other)| one == other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flow_fits_other_builds_of_its_app_only() {
        assert!(is_same_app("org.example.notes", "org.example.notes.debug"));
        assert!(is_same_app("org.example.notes.debug", "org.example.notes"));
        assert!(!is_same_app("org.example.notes", "org.example.notes2"));
    }
}
