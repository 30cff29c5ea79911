//! What the adb device makes of the saved output of real phones.

use std::fs;
use std::path::Path;

use anyhow::Result;
use reenact_adb::{Front, Hierarchy, Incident, Window};
use reenact_device::{Failure, Surface};
use reenact_report::log::failure_in_log;

use crate::table;
use crate::workspace::files;

pub fn run(folder: &Path) -> Result<()> {
    let readers = [
        ("uiautomator", dump as fn(&str) -> String),
        ("dumpsys", dumpsys),
        ("logcat", log),
    ];
    for (kind, read) in readers {
        let mut rows = Vec::new();
        for file in files(&folder.join(kind))? {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            rows.push([
                name.into(),
                read(&String::from_utf8_lossy(&fs::read(&file)?)),
            ]);
        }
        println!("{}", table::markdown([kind, "Read as"], &rows));
    }
    Ok(())
}

fn dump(text: &str) -> String {
    let Some(hierarchy) = Hierarchy::parse(text) else {
        return "no dump".into();
    };
    let mut packages: Vec<_> = hierarchy.packages().collect();
    packages.sort();
    packages.dedup();
    let widgets: Vec<_> = packages
        .iter()
        .flat_map(|it| hierarchy.widgets(it))
        .collect();
    let letters: usize = (widgets.iter())
        .map(|it| it.text.chars().count() + it.description.chars().count())
        .sum();
    let area: i64 = (widgets.iter())
        .map(|it| i64::from(it.bounds.width() * it.bounds.height()))
        .sum();
    let fields = widgets.iter().filter(|it| it.input.is_some()).count();
    let (count, packages) = (widgets.len(), packages.join(" "));
    format!("{count} widgets, {fields} fields, {letters} letters, {area} px, of {packages}")
}

fn dumpsys(text: &str) -> String {
    let front = Front::parse(text);
    let focus = (front.focus).map(|it| format!("{} ({:?})", it.title, it.kind));
    let (width, height) = (front.display.width(), front.display.height());
    let (activity, focus) = (front.activity, focus.unwrap_or_default());
    // Each window in turn, as if it had the focus.
    let headers = text
        .lines()
        .filter_map(|it| it.trim().strip_prefix("Window #"));
    let names = headers.filter_map(|it| it.split_once(' ')?.1.strip_suffix(':'));
    let windows = names.map(|name| Front::parse(&format!("mCurrentFocus={name}\n{text}")).focus);
    let windows: Vec<_> = windows.flatten().collect();
    let count = |has: fn(&Window) -> bool| windows.iter().filter(|it| has(it)).count();
    format!(
        "activity [{activity}], focus [{focus}], {width}x{height}; {} windows, {} with an owner, \
         {} with a frame, {} of activities",
        windows.len(),
        count(|it| !it.package.is_empty()),
        count(|it| it.frame.is_some()),
        count(|it| it.kind == Surface::Activity),
    )
}

/// As a pasted log, and as the stream of the process that it names, if it has the stream's form.
fn log(text: &str) -> String {
    let describe = |failure: &Failure| {
        let (causes, frames) = (failure.trace.causes.len(), failure.trace.frames().count());
        format!("{}, {causes} causes, {frames} frames", failure.signature())
    };
    let Some(pasted) = failure_in_log(text) else {
        return "no failure".into();
    };
    let process = text.split_once("AndroidRuntime: Process: ");
    let process = process.and_then(|(_, rest)| rest.split([',', ':']).next());
    let streamed = match process.and_then(|package| Incident::find(text, package)) {
        Some(Incident::Crash(failure)) if failure == pasted => "; the same streamed".into(),
        Some(other) => format!("; but streamed, {other:?}"),
        None => String::new(),
    };
    describe(&pasted) + &streamed
}
