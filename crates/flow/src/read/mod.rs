//! YAML to a flow. All of it is checked, and its files are read, before anything runs.

mod commands;
mod fields;
mod selectors;
mod tree;

use std::cell::Cell;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use reenact_device::OtherApps;

use crate::script::{self, Variables};
use crate::write::FORMAT_VERSION;
use crate::{Command, Flow};
use fields::Fields;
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
    files_deep: usize,
    text_left: &'a Cell<usize>,
}

impl Flow {
    pub fn read(path: &Path) -> Result<Self, FlowError> {
        Scope::new(&Cell::new(MOST_TEXT)).file(path)
    }

    pub fn from_yaml(yaml: &str) -> Result<Self, FlowError> {
        let flow = Scope::new(&Cell::new(MOST_TEXT)).flow(yaml);
        flow.map_err(|Fault { line, what }| FlowError(format!("line {line}: {what}")))
    }
}

impl<'a> Scope<'a> {
    fn new(text_left: &'a Cell<usize>) -> Self {
        Self {
            folder: None,
            app_id: None,
            variables: Variables::new(),
            files_deep: 0,
            text_left,
        }
    }

    fn file(&self, path: &Path) -> Result<Flow, FlowError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| FlowError(format!("cannot read the flow {path:?}: {error}")))?;
        if bytes.len() > LARGEST_FILE {
            return Err(FlowError(format!("the flow {path:?} is larger than 1 MB")));
        }
        let scope = Scope {
            folder: path.parent(),
            files_deep: self.files_deep + 1,
            ..self.clone()
        };
        let flow = scope.flow(&encoding_rs::UTF_8.decode(&bytes).0);
        flow.map_err(|Fault { line, what }| FlowError(format!("{path:?}, line {line}: {what}")))
    }

    /// The commands of the file that `name` holds.
    fn included(&self, name: &Node) -> Result<Vec<Command>, Fault> {
        let Some(folder) = self.folder else {
            return Err(name.fault("only a flow in a file can run another file"));
        };
        if self.files_deep >= MOST_FILES_DEEP {
            let what = format!("flows run one another more than {MOST_FILES_DEEP} deep");
            return Err(name.fault(what));
        }
        let flow = self.file(&folder.join(self.text(name)?));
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
            name: scope.maybe(header.take("name"), Scope::text)?,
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
        flow.expected_failure = self.maybe(properties.take("expectedFailure"), Scope::text)?;
        flow.android = self.maybe(properties.take("android"), Scope::number)?;
        if let Some(network) = properties.take("network") {
            flow.slow_network = self.choice(network, &[("off", false), ("slow", true)])?;
        }
        if let Some(other_apps) = properties.take("otherApps") {
            let choices = [
                ("present", OtherApps::Present),
                ("absent", OtherApps::Absent),
            ];
            flow.other_apps = self.choice(other_apps, &choices)?;
        }
        Ok(())
    }

    fn with_variables(&self, env: Option<&Node>) -> Result<Self, Fault> {
        let mut scope = self.clone();
        for (name, value) in env.map_or(Ok(&[][..]), Node::entries)? {
            let value = scope.text(value)?;
            scope.variables.insert(name.scalar()?.into(), value);
        }
        Ok(scope)
    }

    fn text(&self, node: &Node) -> Result<String, Fault> {
        let text = script::expand(node.scalar()?, &self.variables, self.text_left.get());
        let text = text.map_err(|what| node.fault(what))?;
        self.text_left.set(self.text_left.get() - text.len());
        Ok(text)
    }

    fn number<T: std::str::FromStr>(&self, node: &Node) -> Result<T, Fault> {
        let text = self.text(node)?;
        let number = text.trim().replace('_', "").parse();
        number.map_err(|_| node.fault(format!("{text:?} is not a whole number in range")))
    }

    fn flag(&self, node: &Node) -> Result<bool, Fault> {
        self.choice(node, &[("true", true), ("false", false)])
    }

    fn choice<T: Copy>(&self, node: &Node, choices: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.text(node)?;
        let mut all = choices.iter();
        let chosen = all.find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            node.fault(format!("{text:?} is not one of: {}", names.join(", ")))
        })
    }

    fn maybe<T>(
        &self,
        node: Option<&Node>,
        read: impl Fn(&Self, &Node) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        node.map(|node| read(self, node)).transpose()
    }
}
