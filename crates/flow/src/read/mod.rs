//! YAML to a flow. All of it is checked, and its files are read, before anything runs.

mod commands;
mod fields;
mod selectors;
mod suite;
mod tree;
mod values;

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use reenact_device::Secrets;

use crate::script::{Text, Variables};
use crate::setting::{BACKGROUND, OTHER_APPS, SLOW_NETWORK, STORAGE, Setting};
use crate::write::FORMAT_VERSION;
use crate::{Command, Environment, Flow};
use fields::Fields;
pub use suite::{Suite, Tags};
use tree::Node;

const LARGEST_FILE: usize = 1 << 20;
/// In a flow and all that it runs, with variables filled in.
const MOST_TEXT: usize = 8 << 20;
const MOST_FILES_DEEP: usize = 16;

/// The flow cannot be run. The text names the file, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FlowError(String);

/// What is wrong, and on which line of the file being read.
struct Fault {
    line: usize,
    what: String,
}

/// What a command is read within.
#[derive(Clone)]
struct Scope<'a> {
    /// Where the files that it names are. Text from no file can name none.
    folder: Option<&'a Path>,
    app_id: Option<&'a str>,
    variables: Variables,
    environment: &'a Environment,
    /// The file being read, after those that run it.
    files: Vec<PathBuf>,
    text_left: &'a Cell<usize>,
    /// Those that the command being read has used so far.
    secrets: &'a RefCell<Secrets>,
}

impl Fault {
    fn within(self, path: &Path) -> FlowError {
        let is_prose = path.extension().is_some_and(|it| it == "md" || it == "txt");
        let hint = if is_prose {
            "; if it is a bug report, give it to `reproduce`"
        } else {
            ""
        };
        FlowError(format!("{path:?}, line {}: {}{hint}", self.line, self.what))
    }
}

impl Flow {
    /// Reads a flow that needs no variable from outside.
    pub fn read(path: &Path) -> Result<Self, FlowError> {
        Self::read_in(path, &Environment::default())
    }

    pub fn read_in(path: &Path, environment: &Environment) -> Result<Self, FlowError> {
        outermost(environment, |scope| scope.file(path))
    }

    pub fn from_yaml(yaml: &str) -> Result<Self, FlowError> {
        Self::from_yaml_in(yaml, &Environment::default())
    }

    pub fn from_yaml_in(yaml: &str, environment: &Environment) -> Result<Self, FlowError> {
        let flow = outermost(environment, |scope| scope.flow(yaml));
        flow.map_err(|Fault { line, what }| FlowError(format!("line {line}: {what}")))
    }
}

fn outermost<T>(environment: &Environment, read: impl FnOnce(Scope) -> T) -> T {
    read(Scope {
        folder: None,
        app_id: None,
        variables: Variables::new(),
        environment,
        files: Vec::new(),
        text_left: &Cell::new(MOST_TEXT),
        secrets: &RefCell::default(),
    })
}

/// In UTF-8, or in UTF-16 with its mark.
fn file_text(path: &Path) -> Result<String, FlowError> {
    if path.is_dir() {
        let example = path.join("flow.yaml");
        return Err(FlowError(format!(
            "{path:?} is a folder; name a flow in it, such as {example:?}"
        )));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| FlowError(format!("cannot read the flow {path:?}: {error}")))?;
    if bytes.len() > LARGEST_FILE {
        return Err(FlowError(format!("the flow {path:?} is larger than 1 MB")));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into()),
        _ => Err(FlowError(format!(
            "the flow {path:?} is not text in UTF-8; save it as that"
        ))),
    }
}

impl Scope<'_> {
    fn file(&self, path: &Path) -> Result<Flow, FlowError> {
        let yaml = file_text(path)?;
        let flow = self.inside(path).flow(&yaml);
        flow.map_err(|fault| fault.within(path))
    }

    fn inside<'a>(&'a self, path: &'a Path) -> Scope<'a> {
        let mut scope = Scope {
            folder: path.parent(),
            ..self.clone()
        };
        let stem = Text::plain(path.file_stem().unwrap_or_default().display());
        if self.files.is_empty() {
            (scope.variables).push(Rc::new([("MAESTRO_FILENAME".into(), stem)].into()));
        }
        scope.files.push(path.canonicalize().unwrap_or(path.into()));
        scope
    }

    /// The commands of the file that `name` holds.
    fn included(&self, name: &Node) -> Result<Vec<Command>, Fault> {
        let Some(folder) = self.folder else {
            return Err(name.fault("only a flow in a file can run another file"));
        };
        if self.files.len() >= MOST_FILES_DEEP {
            let what = format!("flows run one another more than {MOST_FILES_DEEP} deep");
            return Err(name.fault(what));
        }
        let path = folder.join(self.text(name)?);
        match path.canonicalize() {
            Ok(real) if self.files.contains(&real) => return Err(name.refuse("runs itself")),
            Ok(real) if real.is_file() => {}
            _ => return Err(name.refuse(&format!("is not a file in {folder:?}"))),
        }
        let flow = self.file(&path);
        Ok(flow.map_err(|error| name.fault(error.0))?.commands)
    }

    fn flow(&self, yaml: &str) -> Result<Flow, Fault> {
        let documents = tree::parse(yaml, self.text_left)?;
        let [header, body] = &documents[..] else {
            let what = "a flow is a header with `appId`, a line of `---`, and a list of commands";
            return Err(Fault {
                line: documents.get(2).map_or(1, |third| third.line),
                what: what.into(),
            });
        };
        let mut header = Fields::of("the header", header, None)?;
        let scope = self.with_variables(header.take("env"))?;
        let mut flow = Flow {
            app_id: scope.text(header.need("appId")?)?,
            name: scope.maybe(header.take("name"), Scope::shown_text)?,
            tags: scope.texts(header.take("tags"))?,
            ..Flow::default()
        };
        if let Some(properties) = header.take("properties") {
            scope.properties(properties, &mut flow)?;
        }
        let scope = Scope {
            app_id: self.app_id.or(Some(&flow.app_id)),
            ..scope
        };
        let [start, end] = ["onFlowStart", "onFlowComplete"].map(|hook| header.take(hook));
        let mut commands = Vec::new();
        for list in [start, Some(body), end].into_iter().flatten() {
            commands.extend(scope.commands(list)?);
        }
        Ok(Flow { commands, ..flow })
    }

    /// Properties of other tools are left alone.
    fn properties(&self, node: &Node, flow: &mut Flow) -> Result<(), Fault> {
        let mut properties = Fields::of("`properties`", node, None)?;
        if let Some(version) = properties.take("reenact")
            && self.number::<u32>(version)? > FORMAT_VERSION
        {
            return Err(version.fault("a later Reenact wrote this flow; update to run it"));
        }
        flow.expected_failure =
            self.maybe(properties.take("expectedFailure"), Scope::shown_text)?;
        flow.android = self.maybe(properties.take("android"), Scope::number)?;
        flow.slow_network = self.setting(properties.take("network"), &SLOW_NETWORK)?;
        flow.other_apps = self.setting(properties.take("otherApps"), &OTHER_APPS)?;
        flow.background = self.setting(properties.take("background"), &BACKGROUND)?;
        flow.storage = self.setting(properties.take("storage"), &STORAGE)?;
        Ok(())
    }

    fn setting<T: Copy + Default>(&self, node: Option<&Node>, of: &Setting<T>) -> Result<T, Fault> {
        node.map_or(Ok(T::default()), |node| self.choice(node, of.0))
    }

    fn with_variables(&self, env: Option<&Node>) -> Result<Self, Fault> {
        let (mut scope, own) = (self.clone(), self.variables.len());
        scope.variables.push(Rc::default());
        for (name, value) in env.map_or(Ok(&[][..]), Node::entries)? {
            let value = scope.masked_text(value)?;
            Rc::make_mut(&mut scope.variables[own]).insert(name.scalar()?.into(), value);
        }
        Ok(scope)
    }
}
