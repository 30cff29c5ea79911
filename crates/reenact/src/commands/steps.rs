use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use reenact_apk::Apk;
use reenact_device::FailureKind;
use reenact_page::words::of_json;
use reenact_report::{BugReport, Evidence, Mapping, Step};
use reenact_search::{Adviser, SCHEMA};
use serde::Serialize;

use super::Answer;
use crate::model::{self, Consultation};
use crate::prose::{self, Prose};
use crate::{arguments, exit, terminal};

const MODEL_LIMIT: Duration = Duration::from_secs(600);

#[derive(Serialize)]
struct Understood<'a> {
    schema: u32,
    #[serde(flatten)]
    report: &'a BugReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    llm: Option<Consultation>,
}

pub fn run(arguments: arguments::Steps) -> Result<Answer> {
    let apk = arguments.app.as_deref().map(Apk::open).transpose()?;
    let mapping = arguments
        .mapping
        .as_deref()
        .map(Mapping::read)
        .transpose()?;
    let evidence = Evidence {
        strings: apk.as_ref().map(Apk::strings),
        mapping: mapping.as_ref(),
    };
    let mut report = BugReport::read(&arguments.report, evidence)?;
    crate::inputs::warn_of_unread(&report);
    let mut llm = None;
    if let Some(model) = model::open(&arguments.model)? {
        let adviser = Adviser::new(&model, &report, None, Instant::now() + MODEL_LIMIT)?;
        if let Some(fault) = adviser.fault() {
            bail!("{fault}");
        }
        report.steps = adviser.steps().into();
        llm = Some(Consultation::new(&model, &adviser));
    }
    Ok(Answer {
        text: describe(&report, llm.as_ref()),
        json: terminal::json(&Understood {
            schema: SCHEMA,
            report: &report,
            llm,
        })?,
        exit: exit::SUCCESS,
    })
}

fn describe(report: &BugReport, llm: Option<&Consultation>) -> String {
    let claims = [
        (report.claims_launch_crash, "a crash at launch"),
        (report.claims_crash, "a crash"),
        (report.failure_kind == Some(FailureKind::Anr), "a freeze"),
        (report.other_symptom, "a fault other than a crash"),
    ];
    let claim = claims.iter().find(|(holds, _)| *holds);
    let claim = claim.map_or("no symptom", |(_, words)| words);
    let facts = [
        (
            "Title",
            Some(report.title.clone()).filter(|title| !title.is_empty()),
        ),
        ("Tells of", Some(claim.into())),
        ("Seen on", report.android.map(prose::android)),
        ("Version", report.app_version.clone()),
        ("Model", llm.map(Consultation::summary)),
        (
            "Steps",
            report.steps.is_empty().then(|| "none were found".into()),
        ),
    ];
    let mut text = Prose::default();
    for (label, value) in facts {
        value.inspect(|value| text.field(label, value));
    }
    text.list(
        "Needs",
        report.preconditions.iter().map(|it| it.text.clone()),
    );
    text.list("Steps", prose::numbered(report.steps.iter().map(reading)));
    text.list("Also mentioned", report.hints.iter().map(reading));
    text.list("Not to be done", report.avoided.iter().map(reading));
    if let Some(trace) = &report.trace {
        text.trace(&trace.to_string());
    }
    text.finish()
}

/// Such as `type "Name" = "Ann" (from: enter Ann as the name)`.
fn reading(step: &Step) -> String {
    let parts = [
        Some(of_json(step.action)),
        step.direction.map(of_json),
        step.target.as_ref().map(|target| format!("{target:?}")),
        step.value.as_ref().map(|value| format!("= {value:?}")),
        step.checked.map(|on| if on { "on" } else { "off" }.into()),
        step.place.as_ref().map(|place| format!("in {place:?}")),
        (step.repeat > 1).then(|| format!("{} times", step.repeat)),
        step.hasty.then(|| "quickly".into()),
        step.optional.then(|| "if need be".into()),
        Some(format!("(from: {})", step.text)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
