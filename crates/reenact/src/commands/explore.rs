use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use reenact_apk::Apk;
use reenact_device::Device;
use reenact_search::Exploration;
use serde::Serialize;

use super::Answer;
use crate::inputs::SearchInputs;
use crate::out_folder::OutFolder;
use crate::prose::{self, Prose};
use crate::session::Session;
use crate::{arguments, exit, terminal};

#[derive(Serialize)]
struct Saved {
    #[serde(flatten)]
    found: Exploration,
    /// One for each failure.
    screenshots: Vec<Option<PathBuf>>,
    limitations: Vec<String>,
}

pub fn run(arguments: arguments::Explore) -> Result<Answer> {
    let started = Instant::now();
    let apk = Apk::open(&arguments.app.apk)?;
    let inputs = SearchInputs::read(&arguments.search, &apk)?;
    let mut session = Session::new(&apk, &arguments.app, started)?;
    let android = session.android(None)?;
    let out = arguments
        .out
        .unwrap_or_else(|| OutFolder::default_for(&arguments.app.apk));
    let mut out = OutFolder::open(out, "explore")?;

    session.boot(android)?;
    let options = session.search_options(&inputs);
    let mut found = reenact_search::explore(
        &mut session.device,
        &apk,
        arguments.actions,
        &options,
        &mut |progress| terminal::show_status(&prose::status(&progress)),
    )?;

    inputs.suggest_mapping(found.failures.iter().map(|it| &it.failure));
    let mut screenshots = Vec::new();
    for (finding, number) in found.failures.iter_mut().zip(1..) {
        screenshots.push(out.keep_flow(&format!("failure-{number}"), &mut finding.flow));
    }
    found.stats.seconds = session.seconds();
    let saved = Saved {
        found,
        screenshots,
        limitations: session.limitations(),
    };
    let json = terminal::json(&saved)?;
    let result = out.keep("result", "json", json.as_bytes());
    Ok(out.conclude(Answer {
        text: describe(
            &saved,
            &session.device.description().name,
            result.as_deref(),
        ),
        json,
        exit: exit::of_exploration(&saved.found),
    }))
}

fn describe(
    Saved {
        found, screenshots, ..
    }: &Saved,
    device: &str,
    result: Option<&Path>,
) -> String {
    let outcome = match (found.launched, found.failures.len()) {
        (false, _) => "The app did not reach a first screen".into(),
        (true, 0) => "Found no failure".into(),
        (true, failures) => format!("Found {}", prose::count(failures, "failure")),
    };
    let mut text = Prose::default();
    let summary = format!(
        "{outcome} in {:.1} s on {}, after {} on {}",
        found.stats.seconds,
        prose::phone(&found.profile, device),
        prose::count(found.stats.actions, "action"),
        prose::count(found.stats.screens, "screen"),
    );
    text.line(0, &summary);
    for (finding, screenshot) in found.failures.iter().zip(screenshots) {
        let confirmation = prose::confirmation(finding.recurrence);
        text.blank();
        text.line(
            0,
            &format!("{}, {confirmation}", prose::headline(&finding.failure)),
        );
        text.actions("Steps", &finding.flow.flow);
        if !finding.minimal {
            text.line(1, "(Some of these may not be needed.)");
        }
        text.trace(&finding.failure.trace);
        text.blank();
        text.file("Flow", finding.flow.path.as_deref());
        text.file("Screenshot", screenshot.as_deref());
    }
    text.gaps(&found.gaps);
    text.blank();
    text.file("Result", result);
    text.finish()
}
