//! The files of a triage. All are made again from the state, and each is replaced in one step.
//! One that somebody has edited is set aside first.

mod index;
mod junit;
mod table;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use reenact_cache::sha256_of_file;

use crate::record::RESULT;
use crate::{Plan, Run, State, Triage};

pub const INDEX: &str = "index.html";
pub const JSON: &str = "triage.json";
pub const CSV: &str = "triage.csv";
pub const JUNIT: &str = "triage.xml";
pub const SEARCHES: &str = "searches";
pub const NAMES: [&str; 5] = [INDEX, JSON, CSV, JUNIT, SEARCHES];

/// Writes the files into the state's folder. `tell` makes the caller's own account of the result.
pub fn save<Told>(
    plan: &Plan,
    state: &State,
    run: Run,
    tell: impl FnOnce(&Triage) -> Told,
) -> Result<Told> {
    let (done, folder) = (state.done()?, state.folder());
    let mut triage = Triage::new(plan, &done, folder, run);
    for key in &triage.searches {
        save_search(state, key)?;
    }
    let mut set_aside = Vec::new();
    let mut publish = |name: &str, write: &dyn Fn(&mut BufWriter<File>) -> io::Result<()>| {
        let (path, note) = (folder.join(name), format!("sha256 of {name}"));
        let written: Option<String> = state.note(&note)?;
        if path.exists() && sha256_of_file(&path).ok() != written {
            set_aside.push(rename_aside(&path, "edited")?);
        }
        replace(&path, write)?;
        state.keep_note(&note, &sha256_of_file(&path)?)
    };
    publish(INDEX, &|out| out.write_all(index::page(&triage).as_bytes()))?;
    publish(JUNIT, &|out| out.write_all(junit::xml(&triage).as_bytes()))?;
    publish(CSV, &|out| table::write(&triage, out))?;
    publish(JSON, &|out| Ok(serde_json::to_writer_pretty(out, &triage)?))?;
    triage.set_aside = set_aside;
    Ok(tell(&triage))
}

/// A search's files are written once, so that a flow which was edited stays. A later search with a
/// larger budget sets them aside.
fn save_search(state: &State, key: &str) -> Result<()> {
    let folder = state.folder().join(SEARCHES).join(key);
    let result = state.file(key, RESULT)?;
    match fs::read(folder.join(RESULT)).ok() {
        there if there == result => return Ok(()),
        Some(_) => drop(rename_aside(&folder, "earlier")?),
        None => {}
    }
    let mut files = state.files(key)?;
    // The result goes last, as the sign that the rest is there.
    files.sort_by_key(|(name, _)| name == RESULT);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (name, content) in files {
        // A merged state may come from anywhere.
        let name = Path::new(&name)
            .file_name()
            .context("the state is damaged")?;
        replace(&folder.join(name), |out| out.write_all(&content))?;
    }
    Ok(())
}

/// From `triage.csv` to the first free name of `triage.edited-1.csv` and its like.
fn rename_aside(path: &Path, why: &str) -> Result<PathBuf> {
    let extension = path.extension().unwrap_or_default();
    let name = |number: u32| {
        path.with_extension(format!("{why}-{number}"))
            .with_added_extension(extension)
    };
    let free = (1..).map(name).find(|it| it.symlink_metadata().is_err());
    let free = free.expect("the numbers do not run out");
    fs::rename(path, &free).with_context(|| format!("cannot rename {}", path.display()))?;
    Ok(free)
}

fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
    let draft = path.with_added_extension("part");
    let replace = || {
        let mut out = BufWriter::new(File::create(&draft)?);
        write(&mut out)?;
        out.flush()?;
        fs::rename(&draft, path)
    };
    let replaced = replace().inspect_err(|_| drop(fs::remove_file(&draft)));
    replaced.with_context(|| format!("cannot write {}", path.display()))
}
