use std::panic::{AssertUnwindSafe, catch_unwind};

use reenact_apk::Manifest;
use reenact_device::Gap;
use reenact_flow::{Command, FailureSummary, Flow};
use reenact_report::BugReport;
use reenact_search::{Reproduction, Verdict};

use crate::junit::{self, Case, Suite};
use crate::{Film, comment, html, words};

/// All that is known of one report's reproduction.
#[derive(Clone, Copy)]
pub struct Dossier<'a> {
    /// What the report is called, such as the name of its file.
    pub name: &'a str,
    pub found: &'a Reproduction,
    pub report: &'a BugReport,
    pub app: &'a Manifest,
    /// The device's name, such as `embedded`.
    pub device: &'a str,
    /// What of the app does not work on that device, in sentences.
    pub limitations: &'a [String],
    pub film: &'a Film,
}

/// A file's stem, extension and content.
pub type File = (&'static str, &'static str, Vec<u8>);

impl Dossier<'_> {
    /// The page, the comment, the JUnit file and, if there are pictures, the animation. A panic
    /// while one is made costs that file alone, and never the result.
    pub fn files(&self) -> Vec<File> {
        let make = |stem, extension, content: fn(&Self) -> Option<Vec<u8>>| {
            let content = catch_unwind(AssertUnwindSafe(|| content(self))).ok()??;
            Some((stem, extension, content))
        };
        let files = [
            make("report", "html", |it| Some(it.html().into())),
            make("comment", "md", |it| Some(it.comment().into())),
            make("junit", "xml", |it| Some(it.junit().into())),
            make("flow", "gif", Self::gif),
        ];
        files.into_iter().flatten().collect()
    }

    /// One page that needs no other file, no script and no network.
    pub fn html(&self) -> String {
        html::page(self)
    }

    /// Markdown to paste into the issue.
    pub fn comment(&self) -> String {
        comment::write(self)
    }

    pub fn junit(&self) -> String {
        let case = Case::of_reproduction(&self.app.package, self.name, self.found);
        junit::to_xml(&[Suite {
            name: "reenact reproduce".into(),
            cases: vec![case],
        }])
    }

    /// The flow as an animated GIF file, if the film has a picture.
    pub fn gif(&self) -> Option<Vec<u8>> {
        let ending = match &self.found.failure {
            Some(failure) => words::headline(failure),
            None => words::verdict(self.found.verdict).into(),
        };
        self.film.gif(&ending, self.found.failure.is_some())
    }

    /// The flow to the failure or through the steps, or else as far as the search came.
    pub(crate) fn flow(&self) -> Option<&Flow> {
        flow_of(self.found)
    }

    /// Where the action at `index` comes from, if not from a step of the report.
    pub(crate) fn origin(&self, index: usize) -> Option<&'static str> {
        let command = self.flow()?.actions().nth(index)?;
        match self.found.actions.get(index)?.step {
            Some(_) => None,
            None if matches!(command, Command::Group { .. }) => Some("setup"),
            None => Some("inferred"),
        }
    }

    pub(crate) fn is_miss(&self) -> bool {
        !matches!(
            self.found.verdict,
            Verdict::Reproduced | Verdict::StepsCompleted
        )
    }

    /// The failure, if it has a stack trace.
    pub(crate) fn crash(&self) -> Option<&FailureSummary> {
        self.found
            .failure
            .as_ref()
            .filter(|it| !it.trace.is_empty())
    }

    /// Such as "Pantry 1.4".
    pub(crate) fn app_name(&self) -> String {
        let name = self.app.label.as_ref().unwrap_or(&self.app.package);
        match &self.app.version_name {
            Some(version) => format!("{name} {version}"),
            None => name.clone(),
        }
    }

    /// The version that the report names, unless it is the APK's.
    pub(crate) fn other_version(&self) -> Option<&String> {
        let reported = self.report.app_version.as_ref();
        reported.filter(|&it| Some(it) != self.app.version_name.as_ref())
    }

    /// The fatal ones first.
    pub(crate) fn gaps(&self) -> Vec<&Gap> {
        let mut gaps: Vec<_> = self.found.gaps.iter().collect();
        gaps.sort_by_key(|gap| !gap.fatal);
        gaps
    }
}

pub(crate) fn flow_of(found: &Reproduction) -> Option<&Flow> {
    let saved = found.flow.as_ref().or(found.furthest.as_ref());
    saved.map(|saved| &saved.flow)
}
