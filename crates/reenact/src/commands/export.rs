use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use reenact_flow::{ExportedTest, Flow, Framework};
use reenact_search::SCHEMA;
use serde_json::json;

use super::Answer;
use crate::inputs::Variables;
use crate::prose::Prose;
use crate::{exit, terminal};

#[derive(clap::Args)]
pub struct Arguments {
    /// A Maestro flow, such as `reproduce` writes
    flow: PathBuf,
    /// The kind of test
    #[arg(
        long,
        value_enum,
        value_name = "espresso|uiautomator",
        ignore_case = true
    )]
    to: Kind,
    /// Words to name the test after [default: the flow's name, or its file's]
    #[arg(long, value_name = "WORDS")]
    name: Option<String>,
    #[command(flatten)]
    variables: Variables,
    /// The folder for the Java file [default: print it]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Runs inside the app's process, on a phone or on Robolectric
    Espresso,
    /// Runs on a phone, and also sees Compose and the system's dialogs
    Uiautomator,
}

pub fn run(arguments: Arguments) -> Result<Answer> {
    let flow = Flow::read_in(&arguments.flow, &arguments.variables.environment()?.open())?;
    let framework = match arguments.to {
        Kind::Espresso => Framework::Espresso,
        Kind::Uiautomator => Framework::UiAutomator,
    };
    let title = arguments.name.or(flow.name.clone());
    let test = flow.export(
        framework,
        &title.unwrap_or_else(|| file_title(&arguments.flow)),
    )?;
    if flow.expected_failure.is_none() && flow.health_check().is_none() {
        terminal::note(
            "note: the flow ends with no assertion, so the test shows no bug but a crash",
        );
    }
    let path = arguments.out.map(|out| save(&test, &out)).transpose()?;
    let mut text = Prose::default();
    text.file("Test", path.as_deref());
    text.list("It needs", test.needs.iter().cloned());
    Ok(Answer {
        json: terminal::json(&json!({
            "schema": SCHEMA,
            "class": test.class,
            "path": path.as_ref().map(|path| path.to_string_lossy()),
            "needs": test.needs,
            "source": test.source,
        }))?,
        text: if path.is_some() {
            text.finish()
        } else {
            test.source
        },
        exit: exit::SUCCESS,
    })
}

/// Every result's flow is `flow.yaml`, so its folder tells more.
fn file_title(path: &Path) -> String {
    let stem = path.file_stem().filter(|&stem| stem != "flow");
    let name = stem.or_else(|| path.parent()?.file_name());
    name.unwrap_or_default().to_string_lossy().into()
}

/// The folder is likely the app's sources, so nothing else is put there, and nothing is replaced.
fn save(test: &ExportedTest, folder: &Path) -> Result<PathBuf> {
    ensure!(
        folder.extension().is_none_or(|it| it != "java"),
        "--out takes a folder, and --name names the class and its file"
    );
    let path = folder.join(format!("{}.java", test.class));
    let write = || {
        fs::create_dir_all(folder)?;
        let written = File::create_new(&path)?.write_all(test.source.as_bytes());
        written.inspect_err(|_| drop(fs::remove_file(&path)))
    };
    if !fs::read(&path).is_ok_and(|there| there == test.source.as_bytes()) {
        write()
            .with_context(|| format!("cannot write {path:?} (choose another --out or --name)"))?;
    }
    Ok(path)
}
