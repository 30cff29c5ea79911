use std::path::{Path, PathBuf};

use reenact_device::Device;
use reenact_flow::{Command, Watcher};

use crate::out_folder::OutFolder;
use crate::terminal;

/// The commands of one flow that were begun, and pictures of what they led to.
pub struct Journal<'a> {
    /// Tells the flows of a folder apart, in progress and in the names of files.
    prefix: String,
    out: Option<&'a mut OutFolder>,
    commands: Vec<String>,
    pictures: Vec<PathBuf>,
}

impl<'a> Journal<'a> {
    pub fn new(label: Option<&Path>, out: Option<&'a mut OutFolder>) -> Self {
        let prefix = label.map(|label| format!("{}-", label.display()));
        let is_awkward = |it: char| std::path::is_separator(it) || it.is_control();
        Self {
            prefix: prefix.unwrap_or_default().replace(is_awkward, "-"),
            out,
            commands: Vec::new(),
            pictures: Vec::new(),
        }
    }

    /// The commands as sentences, and the pictures' files.
    pub fn finish(self) -> (Vec<String>, Vec<PathBuf>) {
        (self.commands, self.pictures)
    }
}

impl Watcher for Journal<'_> {
    fn before(&mut self, command: &Command, _: &mut dyn Device) {
        self.commands.push(command.to_string());
        let (prefix, number) = (&self.prefix, self.commands.len());
        terminal::show_status(&format!("{prefix}{number}. {command}"));
    }

    fn after(&mut self, command: &Command, has_halted: bool, device: &mut dyn Device) {
        let is_news = has_halted || !matches!(command, Command::Assert { .. });
        let Some(out) = self.out.as_mut().filter(|_| is_news) else {
            return;
        };
        let stem = format!("{}command-{:02}", self.prefix, self.commands.len());
        match device.screenshot() {
            Ok(png) => self.pictures.extend(out.keep(&stem, "png", &png)),
            Err(error) => terminal::note(&format!("warning: {error}")),
        }
    }
}
