//! The command line. It reads the inputs, calls the other crates, and shows and saves the result.

mod arguments;
mod commands;
mod exit;
mod inputs;
mod model;
mod out_folder;
mod prose;
mod retraced;
mod session;
mod signals;
mod terminal;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use serde_json::json;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "--json") => {
            let text = error.to_string();
            return complain(text.trim_start_matches("error: ").trim_end(), true);
        }
        Err(error) => error.exit(),
    };
    let wants_json = arguments.json;
    run(arguments).unwrap_or_else(|error| complain(&format!("{error:#}"), wants_json))
}

fn run(Arguments { command, json }: Arguments) -> Result<ExitCode> {
    signals::watch(move || {
        complain("interrupted", json);
    })?;
    let answer = match command {
        Command::Reproduce(arguments) => commands::reproduce::run(arguments),
        Command::Replay(arguments) => commands::replay::run(arguments),
        Command::Steps(arguments) => commands::steps::run(arguments),
        Command::Explore(arguments) => commands::explore::run(arguments),
        Command::Triage(command) => commands::triage::run(command),
        Command::Export(arguments) => commands::export::run(arguments),
        Command::Mcp(arguments) => commands::mcp::run(arguments),
        Command::Doctor(arguments) => commands::doctor::run(arguments),
        Command::Cache(arguments) => commands::cache::run(arguments),
        Command::Completions { shell } => commands::completions::run(shell),
    }?;
    terminal::answer(if json { &answer.json } else { &answer.text })
        .context("cannot write to standard output")?;
    Ok(answer.exit.into())
}

fn complain(message: &str, wants_json: bool) -> ExitCode {
    let lines = message.lines().map(without_middle);
    let message = Vec::from_iter(lines).join("\n");
    terminal::note(&format!("error: {message}"));
    if wants_json {
        let object = json!({ "schema": reenact_search::SCHEMA, "error": message });
        let _ = terminal::answer(&terminal::json(&object).unwrap_or_default());
    }
    exit::BAD_INPUT.into()
}

/// An error may quote a value of any length, and says what is wrong with it afterwards.
fn without_middle(line: &str) -> String {
    const KEPT: usize = 600;
    let head = line.floor_char_boundary(KEPT);
    match line.floor_char_boundary(line.len().saturating_sub(KEPT)) {
        tail if tail > head => format!("{}…{}", &line[..head], &line[tail..]),
        _ => line.into(),
    }
}
