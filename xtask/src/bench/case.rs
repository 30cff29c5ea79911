//! The corpus: `cases/ID/case.json` and `cases/ID/report.md`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Case {
    pub id: String,
    pub package: String,
    /// The APK's file name.
    pub apk: String,
    pub kind: String,
    pub needs: Vec<String>,
    pub report_origin: String,
    pub expected_exception: Option<Expected>,
    pub notes: Option<String>,
    #[serde(skip)]
    pub report: PathBuf,
    /// Set where the report is tried on another APK than its own.
    #[serde(skip)]
    pub control: Option<Set>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Expected {
    /// The root cause.
    pub class: String,
    pub top_app_frame: Option<String>,
    pub frame_class_in_apk: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    Offline,
    Network,
    NonCrash,
    /// A crash report, on another app that has a crash of its own.
    Unrelated,
    /// A report, on another version of its app.
    OtherVersion,
}

impl Set {
    pub const ALL: [Self; 5] = [
        Self::Offline,
        Self::Network,
        Self::NonCrash,
        Self::Unrelated,
        Self::OtherVersion,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Offline => "offline",
            Self::Network => "network",
            Self::NonCrash => "non-crash",
            Self::Unrelated => "unrelated",
            Self::OtherVersion => "other-version",
        }
    }
}

impl Case {
    /// The cases that any of `wanted` names, by set, by id or as `all`, in order of id.
    pub fn select(corpus: &Path, wanted: &[String]) -> Result<Vec<Self>> {
        let folder = corpus.join("cases");
        let entries = fs::read_dir(&folder).with_context(|| {
            format!("{} is no corpus: it has no cases folder", corpus.display())
        })?;
        let mut cases = Vec::new();
        for entry in entries {
            let folder = entry?.path();
            if folder.is_dir() {
                let case = Self::read(&folder);
                cases.push(case.with_context(|| format!("cannot read {}", folder.display()))?);
            }
        }
        cases.sort_by(|one, other| one.id.cmp(&other.id));
        cases.extend(super::controls::of(&cases));
        for name in wanted {
            ensure!(
                cases.iter().any(|case| case.answers_to(name)),
                "no case is in or called \"{name}\"; use offline, network, non-crash, all, unrelated, other-version or an id"
            );
        }
        cases.retain(|case| wanted.iter().any(|name| case.answers_to(name)));
        Ok(cases)
    }

    fn read(folder: &Path) -> Result<Self> {
        let case = serde_json::from_slice(&fs::read(folder.join("case.json"))?)?;
        let report = folder.join("report.md");
        Ok(Self { report, ..case })
    }

    /// The corpus's tables of store reviews that have some of this app.
    pub fn reviews(&self, corpus: &Path) -> Vec<PathBuf> {
        let cell = format!(",{},", self.package);
        let files = fs::read_dir(corpus.join("reviews"))
            .into_iter()
            .flatten()
            .flatten();
        let mut tables: Vec<PathBuf> = files.map(|file| file.path()).collect();
        tables.retain(|path| path.extension().is_some_and(|it| it == "csv"));
        tables.retain(|path| fs::read_to_string(path).is_ok_and(|table| table.contains(&cell)));
        tables.sort();
        tables
    }

    fn answers_to(&self, name: &str) -> bool {
        [self.set().name(), &self.id].contains(&name) || name == "all" && self.control.is_none()
    }

    pub fn set(&self) -> Set {
        let online = |need: &String| ["network", "account", "webview"].contains(&need.as_str());
        match self.kind.as_str() {
            _ if let Some(control) = self.control => control,
            "crash" if self.needs.iter().any(online) => Set::Network,
            "crash" => Set::Offline,
            _ => Set::NonCrash,
        }
    }

    /// A researcher's complete list of steps is easier than a user's words.
    pub fn is_researcher_steps(&self) -> bool {
        self.report_origin == "researcher-steps"
    }

    /// The corpus has no field for this: its notes speak of a review's link only to doubt it.
    pub fn has_doubtful_link(&self) -> bool {
        let notes = self.notes.as_deref().unwrap_or_default();
        self.report_origin == "play-review" && notes.contains("link")
    }
}
