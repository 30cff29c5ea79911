//! The flows of a folder, chosen as Maestro chooses them.

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};
use walkdir::WalkDir;

use super::{Fault, Fields, FlowError, Scope, file_text, outermost, tree};
use crate::{Environment, Flow};

const CONFIGURATIONS: [&str; 2] = ["config.yaml", "config.yml"];
const MOST_ENTRIES: usize = 100_000;
const MOST_FLOWS: usize = 1000;
const MOST_FAULTS_TOLD: usize = 10;

/// Which flows of a folder run.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    /// If there are any, a flow needs one of them.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

impl Tags {
    fn admit(&self, tags: &[String]) -> bool {
        let has_one_of = |wanted: &[String]| tags.iter().any(|tag| wanted.contains(tag));
        (self.include.is_empty() || has_one_of(&self.include)) && !has_one_of(&self.exclude)
    }
}

/// Flows that have all been read and checked, in order of their paths.
#[derive(Debug)]
pub struct Suite {
    pub flows: Vec<(PathBuf, Flow)>,
}

impl Suite {
    /// The error tells of every flow that cannot run, so that one round mends them all.
    pub fn read(folder: &Path, tags: &Tags, environment: &Environment) -> Result<Self, FlowError> {
        let choice = Choice::of(folder, tags, environment)?;
        let (mut flows, mut faults) = (Vec::new(), Vec::new());
        for path in choice.files(folder)? {
            // A flow that its tags leave out may use what we lack.
            let tags = header_list(&path, "tags", environment);
            if tags.is_ok_and(|tags| !choice.tags.admit(&tags)) {
                continue;
            }
            match Flow::read_in(&path, environment) {
                Ok(flow) => flows.push((path, flow)),
                Err(fault) => faults.push(fault.0),
            }
        }
        if faults.len() > MOST_FAULTS_TOLD {
            let more = faults.split_off(MOST_FAULTS_TOLD).len();
            faults.push(format!("and {more} more flows cannot run"));
        }
        if faults.is_empty() && flows.is_empty() {
            faults.push(format!(
                "{folder:?} has no flow to run: only its own .yaml files count, or those that \
                 `flows` in its config.yaml names, and only if their tags fit"
            ));
        }
        match faults.is_empty() {
            true => Ok(Self { flows }),
            false => Err(FlowError(faults.join("\n"))),
        }
    }
}

/// What the folder's `config.yaml` and the caller ask for.
struct Choice {
    wanted: Vec<GlobMatcher>,
    unwanted: Vec<GlobMatcher>,
    depth: usize,
    tags: Tags,
}

impl Choice {
    fn of(folder: &Path, tags: &Tags, environment: &Environment) -> Result<Self, FlowError> {
        let mut files = CONFIGURATIONS.iter().map(|name| folder.join(name));
        let file = files.find(|file| file.is_file());
        let list = |key| match &file {
            Some(file) => header_list(file, key, environment),
            None => Ok(Vec::new()),
        };
        let mut globs = list("flows")?;
        let depth = if globs.is_empty() { 1 } else { usize::MAX };
        globs.extend(globs.is_empty().then(|| "*".into()));
        let matchers = |negated: bool| {
            let chosen = globs.iter().filter(|glob| glob.starts_with('!') == negated);
            let matcher = |glob: &String| {
                // For Java, which Maestro asks, `a/**.yaml` crosses folders too.
                let glob = glob.trim_start_matches('!').replace("**.", "**/*.");
                let built = GlobBuilder::new(&glob).literal_separator(true).build();
                let fault = |error| FlowError(format!("the config.yaml of {folder:?}: {error}"));
                built.map(|glob| glob.compile_matcher()).map_err(fault)
            };
            chosen.map(matcher).collect::<Result<_, _>>()
        };
        Ok(Self {
            wanted: matchers(false)?,
            unwanted: matchers(true)?,
            depth,
            tags: Tags {
                include: [tags.include.clone(), list("includeTags")?].concat(),
                exclude: [tags.exclude.clone(), list("excludeTags")?].concat(),
            },
        })
    }

    fn files(&self, folder: &Path) -> Result<Vec<PathBuf>, FlowError> {
        let mut files = Vec::new();
        let walk = WalkDir::new(folder).max_depth(self.depth);
        for (entry, count) in walk.sort_by_file_name().into_iter().zip(1..) {
            let entry = entry.map_err(|error| FlowError(format!("cannot list flows: {error}")))?;
            let path = entry.path();
            if self.admits(path.strip_prefix(folder).unwrap_or(path)) && path.is_file() {
                files.push(entry.into_path());
            }
            if count > MOST_ENTRIES || files.len() > MOST_FLOWS {
                return Err(FlowError(format!(
                    "{folder:?} holds more than {MOST_FLOWS} flows or {MOST_ENTRIES} files"
                )));
            }
        }
        Ok(files)
    }

    fn admits(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        let name = name.to_string_lossy().to_lowercase();
        let is_in = |globs: &[GlobMatcher]| globs.iter().any(|glob| glob.is_match(path));
        (name.ends_with(".yaml") || name.ends_with(".yml"))
            && !name.starts_with('.')
            && !CONFIGURATIONS.contains(&&*name)
            && is_in(&self.wanted)
            && !is_in(&self.unwanted)
    }
}

/// A list in the first document of a file.
fn header_list(path: &Path, key: &str, with: &Environment) -> Result<Vec<String>, FlowError> {
    let yaml = file_text(path)?;
    let read = |scope: Scope| -> Result<_, Fault> {
        match tree::parse(&yaml, scope.text_left)?.first() {
            Some(header) => scope.texts(Fields::of("the header", header, None)?.take(key)),
            None => Ok(Vec::new()),
        }
    };
    outermost(with, read).map_err(|fault| fault.within(path))
}
