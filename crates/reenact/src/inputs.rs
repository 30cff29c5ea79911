//! The flows and mappings that options name.

use std::path::Path;

use anyhow::{Context, Result, bail};
use reenact_apk::Apk;
use reenact_flow::Flow;
use reenact_report::Mapping;
use reenact_search::Options;

use crate::arguments;

/// The files that the options of a search name, read.
pub struct SearchInputs {
    pub mapping: Option<Mapping>,
    setup: Option<Flow>,
    seed: u64,
}

impl SearchInputs {
    pub fn read(arguments: &arguments::Search, apk: &Apk) -> Result<Self> {
        let setup = arguments.setup.as_deref().map(|path| read_flow(path, apk));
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

    pub fn options(&self) -> Options<'_> {
        Options {
            seed: self.seed,
            setup: self.setup.as_ref(),
            mapping: self.mapping.as_ref(),
            ..Options::default()
        }
    }
}

pub fn read_flow(path: &Path, apk: &Apk) -> Result<Flow> {
    let flow = Flow::read(path)?;
    let package = &apk.manifest().package;
    if !is_same_app(&flow.app_id, package) {
        let (path, app_id) = (path.display(), &flow.app_id);
        bail!(
            "{path} is a flow for {app_id}, but the APK is {package}; change the APK or the appId"
        );
    }
    Ok(flow)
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
