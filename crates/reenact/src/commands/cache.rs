use anyhow::{Result, bail};
use reenact_cache::{Cache, Shelf, size};
use reenact_search::SCHEMA;
use serde_json::json;

use super::Answer;
use crate::prose::Prose;
use crate::{exit, terminal};

const CONTENTS: [(&str, &str); 8] = [
    ("android", "the Android framework, by version"),
    ("answers", "a language model's answers"),
    ("builds", "the device's Java side"),
    ("classes", "translated code, by app"),
    (
        "downloads",
        "the sentence-embedding model and the phone driver",
    ),
    (
        "runtimes",
        "Android's unpacked native library, fonts and data",
    ),
    ("archives", "the preloaded classes of each Android"),
    ("shared", "files that builds and runtimes have in common"),
];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the cache's folders and their sizes (the default)
    Show,
    /// Empty the cache
    Clear {
        /// Only these folders
        #[arg(value_name = "FOLDER")]
        folders: Vec<String>,
    },
}

pub fn run(arguments: Arguments) -> Result<Answer> {
    let cache = Cache::open()?;
    let total = |shelves: &[Shelf]| shelves.iter().map(|it| it.bytes).sum::<u64>();
    let mut shelves = cache.usage();
    let (mut text, mut freed) = (Prose::default(), None);
    if let Some(Action::Clear { folders }) = arguments.action {
        let (before, folders) = (total(&shelves), chosen(&cache, folders)?);
        folders.iter().try_for_each(|folder| cache.clear(folder))?;
        shelves = cache.usage();
        let bytes = *freed.insert(before.saturating_sub(total(&shelves)));
        text.line(0, &format!("Cleared {}.", size(bytes)));
        if shelves.iter().any(|it| folders.contains(&it.name)) {
            text.line(0, "What a running command uses has stayed.");
        }
        text.blank();
    }
    for Shelf { name, bytes, .. } in &shelves {
        text.field(
            name,
            &format!(
                "{:>7}  {}",
                size(*bytes),
                contents(name).unwrap_or_default()
            ),
        );
    }
    let (root, bytes) = (cache.root().display().to_string(), total(&shelves));
    text.field("In all", &format!("{:>7}  in {root}", size(bytes)));
    let folder = |it: &Shelf| json!({ "name": it.name, "entries": it.entries, "bytes": it.bytes });
    Ok(Answer {
        text: text.finish(),
        json: terminal::json(&json!({
            "schema": SCHEMA,
            "path": root,
            "bytes": bytes,
            "cleared_bytes": freed,
            "folders": Vec::from_iter(shelves.iter().map(folder)),
        }))?,
        exit: exit::SUCCESS,
    })
}

fn contents(shelf: &str) -> Option<&'static str> {
    CONTENTS.iter().find(|it| it.0 == shelf).map(|it| it.1)
}

fn chosen(cache: &Cache, folders: Vec<String>) -> Result<Vec<String>> {
    let shelves = cache.shelves();
    let is_unknown = |name: &&String| !shelves.contains(name) && contents(name).is_none();
    if let Some(unknown) = folders.iter().find(is_unknown) {
        let known = CONTENTS.map(|it| it.0).join(", ");
        bail!("the cache has no folder {unknown:?}; it has {known}");
    }
    Ok(if folders.is_empty() { shelves } else { folders })
}
