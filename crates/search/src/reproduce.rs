//! From a report to a verdict: walk after walk, until the report is answered or the time is up.

use reenact_device::Device;
use reenact_language::Similarity;
use reenact_report::BugReport;

use crate::docket::Docket;
use crate::ending::StepsWalk;
use crate::hunt::Hunt;
use crate::judge::admits_failure;
use crate::phones::Phones;
use crate::reading::Reading;
use crate::verdict::Evidence;
use crate::walker::{Ending, Walker};
use crate::{App, Memory, Options, Progress, Reproduction, SearchError};

/// The share of the budget by which searching must end.
const SEARCH_SHARE: f32 = 0.88;
/// On a slow device the search ends earlier, to leave the time for so many replays.
const SPARED_REPLAYS: u32 = 4;
/// A report of no crash is answered by its steps, so the search stops after so many actions.
const ACTIONS_FOR_STEPS: usize = 600;
/// Or once so many walks have done them, and no check has held.
const WALKS_FOR_STEPS: usize = 5;
/// The second walk knows the way, and so has fewer detours than the first.
const FAITHFUL_WALKS: usize = 2;

pub fn reproduce(
    device: &mut dyn Device,
    app: &App,
    report: &BugReport,
    similarity: &Similarity,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Reproduction, SearchError> {
    let phones = Phones::new(report, app.manifest, &device.description(), options)?;
    let first_phone = phones.first();
    let reading = Reading::new(report, similarity, app.places).with_strings(app.strings);
    let remembered = options.memory.map(Memory::catches).unwrap_or_default();
    let mut docket = Docket::new(&reading, phones.ordinary.clone(), remembered);
    let mut hunt = Hunt::new(&reading, app, phones, options);
    let mut walker = Walker::new(
        device,
        &app.manifest.package,
        &first_phone,
        options,
        progress,
    );
    while walker.actions() < last_action(&docket, report, options) {
        walker.allow_sparing(SEARCH_SHARE, SPARED_REPLAYS);
        walker.most_actions = last_action(&docket, report, options);
        let ending = hunt.walk(&mut walker)?;
        docket.coverage.note(&walker.walk, ending.as_ref());
        docket.drop_doubtful_guess();
        match ending {
            None if walker.actions() < walker.most_actions => break,
            Some(Ending::Failure(failure)) => docket.consider(failure, &mut walker)?,
            _ => {}
        }
        docket.hear_due(&mut walker)?;
    }
    docket.close(&mut walker)?;
    if let Some(memory) = options.memory {
        let answer = docket.answer.iter().map(|it| &it.catch);
        answer
            .chain(&docket.by_catch)
            .for_each(|it| memory.keep_catch(it));
    }
    let steps_walk = match docket
        .coverage
        .way_through()
        .filter(|_| docket.answer.is_none())
    {
        Some(walk) => StepsWalk::of(&reading, walk, &mut walker)?,
        None => None,
    };
    let evidence = Evidence {
        reading: &reading,
        app,
        walker: &walker,
        first_phone,
        docket,
        steps_walk,
    };
    Ok(evidence.verdict())
}

/// The count of actions at which the search ends, as things stand.
fn last_action(docket: &Docket, report: &BugReport, options: &Options) -> usize {
    let (coverage, rank) = (&docket.coverage, docket.coverage.rank());
    let walks = if rank.is_faithful && report.checks.is_empty() {
        FAITHFUL_WALKS
    } else {
        WALKS_FOR_STEPS
    };
    let own = match &docket.answer {
        Some(answer) => answer.until,
        None if rank.is_sighting => 0,
        None if admits_failure(report) => usize::MAX,
        None if coverage.complete_walks >= walks => 0,
        None => ACTIONS_FOR_STEPS,
    };
    own.min(options.most_actions.unwrap_or(usize::MAX))
}
