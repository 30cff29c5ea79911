use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use reenact_apk::Apk;
use reenact_cache::Cache;
use reenact_device::Device;
use reenact_flow::Flow;
use reenact_language::{ModelFiles, Similarity};
use reenact_page::{Dossier, Film};
use reenact_report::{BugReport, Evidence, read_reviews};
use reenact_search::{Adviser, Options, Reproduction, Strategy, Verdict};
use serde::Serialize;

use super::Answer;
use crate::inputs::{SearchInputs, warn_of_unread};
use crate::model::{self, Consultation};
use crate::out_folder::OutFolder;
use crate::prose::{self, Prose};
use crate::session::Session;
use crate::session::second_opinion::{Referee, SecondOpinion};
use crate::{arguments, exit, terminal};

/// What the pictures may add to a budget that the search has spent.
const PICTURES_GRACE: Duration = Duration::from_secs(2);

#[derive(Serialize)]
struct Saved {
    #[serde(flatten)]
    found: Reproduction,
    screenshot: Option<PathBuf>,
    #[serde(flatten)]
    opinion: SecondOpinion,
    #[serde(flatten)]
    pages: Pages,
    limitations: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    llm: Option<Consultation>,
}

#[derive(Serialize)]
struct Pages {
    page: Option<PathBuf>,
    comment: Option<PathBuf>,
    junit: Option<PathBuf>,
    animation: Option<PathBuf>,
}

impl Pages {
    /// One that cannot be saved is left out, since the result matters more.
    fn save(dossier: &Dossier, out: &mut OutFolder) -> Self {
        let mut saved = HashMap::new();
        for (stem, extension, content) in dossier.files() {
            match out.save(stem, extension, &content) {
                Ok(path) => drop(saved.insert(extension, path)),
                Err(error) => terminal::note(&format!("warning: no {stem}.{extension}: {error:#}")),
            }
        }
        Self {
            page: saved.remove("html"),
            comment: saved.remove("md"),
            junit: saved.remove("xml"),
            animation: saved.remove("gif"),
        }
    }
}

pub fn run(arguments: arguments::Reproduce) -> Result<Answer> {
    arguments.check()?;
    let model = model::open(&arguments.model)?;
    let opening = Instant::now();
    let apk = Apk::open(&arguments.app.apk)?;
    let inputs = SearchInputs::read(&arguments.search, &apk)?;
    let reviews = read_reviews(&arguments.reviews, &apk.manifest().package)?;
    let evidence = Evidence {
        strings: Some(apk.strings()),
        mapping: inputs.mapping.as_ref(),
    };
    let secrets = inputs
        .options()
        .setup
        .map(Flow::secrets)
        .unwrap_or_default();
    let opening = opening.elapsed();
    // The clock does not run while a report is typed or piped in.
    let mut report = BugReport::read_masked(&arguments.report, evidence, &secrets)?;
    warn_of_unread(&report);
    report.expect(&arguments.expect_visible, &arguments.expect_missing);
    let mut session = Session::new(&apk, &arguments.app, Instant::now() - opening)?;
    let referee = Referee::new(&session, &arguments, &arguments.confirm)?;
    let android = session.android(report.android)?;
    let out = arguments.out.clone();
    let out = out.unwrap_or_else(|| OutFolder::default_for(&arguments.report));
    let mut out = OutFolder::open(out, "reproduce")?;

    session.boot(android)?;
    let similarity = session.set_up(|session| similarity(&session.cache));
    let ablation = arguments.without.map(Into::into);
    let deadline = Instant::now() + session.time_left();
    let strategy = arguments.strategy.into();
    let adviser = model.as_ref().map(|model| match strategy {
        Strategy::Guided => Ok(Adviser::on_call(model)),
        _ => {
            terminal::show_status("Asking the model for the steps");
            Adviser::new(model, &report, ablation, deadline)
        }
    });
    let adviser = adviser
        .transpose()
        .context("the steps could not be extracted")?;
    let options = Options {
        strategy,
        reviews: &reviews,
        adviser: adviser.as_ref(),
        ablation,
        ..session.search_options(&inputs)
    };
    let mut found = reenact_search::reproduce(
        &mut session.device,
        &apk,
        &report,
        &similarity,
        &options,
        &mut |progress| terminal::show_status(&prose::status(&progress)),
    )?;
    if let Some(fault) = similarity.fault() {
        warn_of_no_model(&fault);
    }

    inputs.suggest_mapping(&found.failure);
    let screenshot = keep_flows(&mut found, &mut out);
    let opinion = referee.judge(&session, &mut found, inputs.mapping.as_ref());
    let film = match arguments.no_pictures {
        true => Film::default(),
        false => {
            terminal::show_status("Taking the pictures");
            let limit = session.time_left().max(PICTURES_GRACE);
            Film::shoot(&mut session.device, &found, limit)
        }
    };
    found.stats.seconds = session.seconds();
    let (device, limitations) = (session.device.description().name, session.limitations());
    let dossier = Dossier {
        name: &report_name(&arguments.report),
        found: &found,
        report: &report,
        app: apk.manifest(),
        device: &device,
        limitations: &limitations,
        film: &film,
    };
    let pages = Pages::save(&dossier, &mut out);
    let saved = Saved {
        found,
        screenshot,
        opinion,
        pages,
        limitations,
        llm: (model.as_ref().zip(adviser.as_ref())).map(|(model, it)| Consultation::new(model, it)),
    };
    let json = terminal::json(&saved)?;
    let result = out.keep("result", "json", json.as_bytes());
    Ok(out.conclude(Answer {
        text: describe(&saved, &device, result.as_deref()),
        json,
        exit: exit::of_verdict(saved.found.verdict),
    }))
}

/// Returns the path of the main flow's screenshot.
fn keep_flows(found: &mut Reproduction, out: &mut OutFolder) -> Option<PathBuf> {
    let screenshot = (found.flow.as_mut()).and_then(|flow| out.keep_flow("flow", flow));
    for (finding, number) in found.by_catch.iter_mut().zip(1..) {
        out.keep_flow(&format!("other-failure-{number}"), &mut finding.flow);
    }
    if let Some(furthest) = &mut found.furthest {
        out.keep_flow("furthest", furthest);
    }
    screenshot
}

fn report_name(path: &Path) -> String {
    let name = path.file_name().filter(|&name| name != "-");
    name.map_or("standard input".into(), |name| {
        name.to_string_lossy().into()
    })
}

/// The search works without the model, so a hub that cannot be reached does not stop it.
pub fn similarity(cache: &Cache) -> Similarity {
    let files = ModelFiles::fetch(cache, &terminal::show_setup);
    files.map(Similarity::with_model).unwrap_or_else(|error| {
        warn_of_no_model(&error.to_string());
        Similarity::lexical()
    })
}

fn warn_of_no_model(cause: &str) {
    terminal::note(&format!(
        "warning: steps are matched by their words alone, without the language model: {cause}"
    ));
}

fn describe(
    Saved {
        found,
        opinion,
        pages,
        llm,
        ..
    }: &Saved,
    device: &str,
    result: Option<&Path>,
) -> String {
    let verdict = reenact_page::words::verdict(found.verdict);
    let (seconds, phone) = (found.stats.seconds, prose::phone(&found.profile, device));
    let basis = match found.recurrence.filter(|_| found.failure.is_some()) {
        Some(recurrence) => prose::confirmation(recurrence),
        None => format!("after {}", prose::count(found.stats.actions, "action")),
    };
    let mut text = Prose::default();
    text.line(
        0,
        &format!("{verdict} in {seconds:.1} s on {phone}, {basis}"),
    );
    if let Some(failure) = &found.failure {
        text.line(1, &prose::headline(failure));
    }
    text.line(1, &found.reason);
    if let Some(saved) = &found.flow {
        let is_reproduced = found.verdict == Verdict::Reproduced;
        text.actions(
            if is_reproduced { "Steps" } else { "Performed" },
            &saved.flow,
        );
    }
    if let Some(failure) = &found.failure {
        text.trace(&failure.trace);
    }
    if found.verdict != Verdict::Reproduced {
        let mark = |matched| if matched { "[done]" } else { "[not done]" };
        let steps = found
            .steps
            .iter()
            .map(|it| format!("{} {}", mark(it.matched), it.text));
        text.list("The report's steps", prose::numbered(steps));
        text.list("Ask the reporter", found.questions.iter().cloned());
        text.gaps(&found.gaps);
    }
    let others = found.by_catch.iter().map(|finding| {
        let path = finding.flow.path.clone().unwrap_or_default();
        format!("{}: {}", prose::headline(&finding.failure), path.display())
    });
    text.list("Other failures met on the way", others);
    text.blank();
    if let Some(llm) = llm {
        text.field("Model", &llm.summary());
    }
    text.file(
        "Flow",
        found.flow.as_ref().and_then(|flow| flow.path.as_deref()),
    );
    let furthest = found.furthest.as_ref();
    text.file("Furthest", furthest.and_then(|flow| flow.path.as_deref()));
    text.file("Page", pages.page.as_deref());
    text.file("Animation", pages.animation.as_deref());
    text.file("Comment", pages.comment.as_deref());
    text.file("Result", result);
    opinion.describe(&mut text);
    text.finish()
}
