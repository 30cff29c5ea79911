use anyhow::{Result, bail};

use super::Answer;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<Answer> {
    bail!("not built yet")
}
