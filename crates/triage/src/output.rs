//! The files of a triage. All are made again from the state, and each is replaced in one step.

mod index;
mod junit;
mod table;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};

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
    let triage = Triage::new(plan, &done, folder, run);
    for key in &triage.searches {
        save_search(state, key)?;
    }
    let text =
        |name, text: String| replace(&folder.join(name), |out| out.write_all(text.as_bytes()));
    text(INDEX, index::page(&triage))?;
    text(JUNIT, junit::xml(&triage))?;
    replace(&folder.join(CSV), |out| table::write(&triage, out))?;
    replace(&folder.join(JSON), |out| {
        Ok(serde_json::to_writer_pretty(out, &triage)?)
    })?;
    Ok(tell(&triage))
}

/// A search's files are written once, so that a flow which was edited stays. Only a later search
/// with a larger budget replaces them.
fn save_search(state: &State, key: &str) -> Result<()> {
    let folder = state.folder().join(SEARCHES).join(key);
    let result = state.file(key, RESULT)?;
    if fs::read(folder.join(RESULT)).ok() == result {
        return Ok(());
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

fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
    let draft = path.with_added_extension("part");
    let replace = || {
        let mut out = BufWriter::new(File::create(&draft)?);
        write(&mut out)?;
        out.flush()?;
        fs::rename(&draft, path)
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}
