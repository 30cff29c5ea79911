use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use super::Answer;
use crate::arguments::Arguments;
use crate::{exit, terminal};

pub fn run(shell: Shell) -> Result<Answer> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "reenact", &mut script);
    let text = String::from_utf8(script)?;
    Ok(Answer {
        json: terminal::json(&json!({ "schema": reenact_search::SCHEMA, "script": text }))?,
        text,
        exit: exit::SUCCESS,
    })
}
