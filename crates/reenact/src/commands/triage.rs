use anyhow::{Result, bail};

use super::Answer;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(_: Command) -> Result<Answer> {
    bail!("not built yet")
}
