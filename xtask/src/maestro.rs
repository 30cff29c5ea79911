//! Maestro's own parser and our reader, side by side.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use reenact_flow::{Environment, Flow};
use serde::Deserialize;

use crate::maven::Artifacts;
use crate::workspace::{self, files_of_type, root};

pub(crate) const POM: &str = "xtask/tools/pom.xml";

#[derive(clap::Args)]
pub struct Options {
    /// Flows, or folders with .yaml files at any depth
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// For other people's folders: count only the flows for an app that Maestro accepts, and
    /// tell which of them our reader refuses
    #[arg(long)]
    survey: bool,
}

/// What Maestro makes of a flow.
#[derive(Debug, Deserialize)]
pub struct Parsed {
    pub refusal: Option<String>,
    /// What it would run as JavaScript.
    pub scripts: Vec<String>,
    /// What its outermost `inputText` commands would type, if scripts came to nothing.
    pub typed: Vec<String>,
}

/// One answer for each flow, from one JVM.
pub fn parse(flows: &[PathBuf]) -> Result<Vec<Parsed>> {
    let scratch = tempfile::tempdir()?;
    let [list, answers] = ["flows", "answers"].map(|name| scratch.path().join(name));
    let lines = flows.iter().map(|flow| format!("{}\n", flow.display()));
    fs::write(&list, lines.collect::<String>())?;
    let program = root().join("xtask/tools/ParseFlows.java");
    let mut java = Artifacts::resolve_in(POM, "maestro")?.java(&program.to_string_lossy())?;
    workspace::run(java.args([&list, &answers]))?;
    Ok(serde_json::from_slice(&fs::read(answers)?)?)
}

pub fn run(options: &Options) -> Result<()> {
    let mut flows = Vec::new();
    for path in &options.paths {
        flows.extend(files_of_type(path, "yaml")?);
    }
    ensure!(!flows.is_empty(), "there is no .yaml file in those paths");
    let mut accepted = Vec::new();
    for (flow, parsed) in flows.iter().zip(parse(&flows)?) {
        match parsed.refusal {
            None => accepted.push(flow),
            Some(_) if options.survey => {}
            Some(refusal) => println!("{}: {refusal}", flow.display()),
        }
    }
    println!(
        "Maestro accepts {} of {} files",
        accepted.len(),
        flows.len()
    );
    if options.survey {
        survey(accepted);
    } else {
        ensure!(accepted.len() == flows.len(), "Maestro refuses some");
    }
    Ok(())
}

fn survey(mut flows: Vec<&PathBuf>) {
    flows.retain(|flow| is_for_android(&fs::read_to_string(flow).unwrap_or_default()));
    let environment = Environment::default().open();
    let refusals = flows
        .iter()
        .filter_map(|flow| Flow::read_in(flow, &environment).err());
    let refused = refusals.inspect(|refusal| println!("{refusal}")).count();
    let (read, all) = (flows.len() - refused, flows.len());
    println!("Reenact reads {read} of the {all} that are for Android");
}

/// Its header names no web page, and it is not tagged for another platform alone.
fn is_for_android(yaml: &str) -> bool {
    let header = || {
        yaml.lines()
            .take_while(|line| *line != "---")
            .map(str::trim)
    };
    let has_tag = |tag| header().any(|line| line.strip_prefix("- ") == Some(tag));
    let is_web = header().any(|line| line.starts_with("url:") || line.starts_with("appId: http"));
    !is_web && (has_tag("android") || !(has_tag("ios") || has_tag("web")))
}
