//! Looking for failures with no report.

use reenact_device::Device;
use reenact_language::Similarity;
use reenact_report::BugReport;

use crate::catch::{ALL_TRIALS, Catch};
use crate::hunt::Hunt;
use crate::moves::{Shape, offered};
use crate::phones::Phones;
use crate::reading::Reading;
use crate::walker::{Ending, Walk, Walker};
use crate::{App, Exploration, Options, Progress, SCHEMA, SearchError};

/// The rest of the budget is kept for minimising and confirming.
const SEARCH_SHARE: f32 = 0.7;
const MINIMISING_SHARE: f32 = 0.9;

pub fn explore(
    device: &mut dyn Device,
    app: &App,
    actions: usize,
    options: &Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Exploration, SearchError> {
    let (report, similarity) = (BugReport::default(), Similarity::lexical());
    let reading = Reading::new(&report, &similarity, &[]);
    let mut kind = device.description();
    let android = crate::choose_android(None, app.manifest, &kind.android_versions);
    kind.android_versions.retain(|&api| Some(api) == android);
    let phones = Phones::new(&report, app.manifest, &kind, options)?;
    let profile = phones.first();
    let mut hunt = Hunt::new(&reading, app, phones, options);
    let mut walker = Walker::new(device, &app.manifest.package, &profile, options, progress);
    walker.allow(SEARCH_SHARE);
    walker.most_actions = actions.max(1);

    let mut catches: Vec<Catch> = Vec::new();
    let (mut launched, mut ended_on_gap) = (false, false);
    while let Some(ending) = hunt.walk(&mut walker)? {
        launched |= came_up(&walker.walk, matches!(ending, Ending::Alive));
        match ending {
            Ending::Failure(failure) => Catch::new(failure, &walker).keep_in(&mut catches),
            Ending::Gap(_) => ended_on_gap = true,
            Ending::Alive | Ending::Lost => {}
        }
    }
    launched |= came_up(&walker.walk, false);

    let mut failures = Vec::new();
    for mut catch in catches {
        walker.allow(MINIMISING_SHARE);
        catch.minimise(&mut walker, ALL_TRIALS)?;
        catch.prefer(&mut walker, &hunt.phones.ordinary)?;
        walker.allow(1.0);
        if catch.confirm(&mut walker)? {
            failures.push(catch.finding(&walker));
        }
    }
    Ok(Exploration {
        schema: SCHEMA,
        launched,
        failures,
        gaps: walker.gaps().to_vec(),
        ended_on_gap,
        profile,
        stats: walker.stats(),
    })
}

/// Whether a screen of the app's own had a widget to act on.
fn came_up(walk: &Walk, lived: bool) -> bool {
    let screens = walk.strides.iter().map(|stride| &stride.before);
    screens.chain(lived.then_some(&walk.end)).any(|screen| {
        let is_control = |it: &crate::moves::Move| it.widget.is_some() && it.shape != Shape::Inert;
        screen.surface.is_app() && offered(screen).iter().any(is_control)
    })
}
