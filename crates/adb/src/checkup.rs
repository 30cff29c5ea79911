//! Whether a phone can do all that a run asks of it. Nothing is installed and no setting changed.

use reenact_cache::Cache;
use reenact_device::android_release;

use crate::driver::{Driver, Dump, Stock};
use crate::facts::Facts;
use crate::journal::Journal;
use crate::link::Link;
use crate::log::Log;
use crate::phone::go_home;
use crate::settings::Settings;
use crate::sight::focused_widgets;
use crate::{Front, Result, Server, unavailable};

/// Enough for the stock driver to tell that something else holds its place.
const DUMP_TRIES: usize = 3;

/// One ability of the phone: what was seen, or what is wrong and how to mend it.
pub struct Finding {
    pub name: &'static str,
    pub outcome: Result<String>,
}

/// Wakes the phone and presses Home. It also undoes what a killed run has left.
pub fn check_up(server: Server, serial: Option<&str>, cache: &Cache) -> Vec<Finding> {
    let finding = |name, outcome| Finding { name, outcome };
    let opened = server.choose(serial).and_then(|serial| {
        let link = Link::new(server, serial);
        let facts = Facts::read(&link)?;
        Ok((Journal::open(cache, &link, &facts)?, link, facts))
    });
    let (mut journal, link, facts) = match opened {
        Ok(opened) => opened,
        Err(error) => return vec![finding("Phone", Err(error))],
    };
    let mut findings = vec![
        finding("Phone", Ok(introduce(&link, &facts))),
        finding("Settings", restore(&mut journal, &link)),
        finding("Log", Log::follow(&link).map(|_| "is read".into())),
    ];
    match go_home(&link) {
        Ok(home) => findings.extend([
            finding("Input", Ok("is accepted".into())),
            finding("Screen", read(&link, &home, &mut journal)),
        ]),
        Err(error) => findings.push(finding("Input", Err(error))),
    }
    findings
}

fn introduce(link: &Link, facts: &Facts) -> String {
    let (serial, model, api) = (&link.serial, &facts.model, facts.api);
    let release = android_release(api).map_or(String::new(), |it| format!("Android {it}, "));
    let kind = if facts.is_emulator { ", emulator" } else { "" };
    format!("{serial}: {model}, {release}API level {api}{kind}")
}

fn restore(journal: &mut Journal, link: &Link) -> Result<String> {
    let count = journal.changes().len();
    match (count, journal.restore(link)?.join("; ")) {
        (0, _) => Ok("no run has left a change".into()),
        (_, refusals) if refusals.is_empty() => Ok("an earlier run's changes are undone".into()),
        (_, refusals) => Err(unavailable(refusals)),
    }
}

fn read(link: &Link, home: &Front, journal: &mut Journal) -> Result<String> {
    Settings { link, journal }.prepare_for_dumps()?;
    let seen = dump(link, home);
    restore(journal, link).and(seen)
}

fn dump(link: &Link, home: &Front) -> Result<String> {
    let mut stock = Stock::default();
    for _ in 0..DUMP_TRIES {
        let dump = stock.dump(link)?;
        if dump == Dump::Restless {
            return Ok("the home screen never stops changing, so it was not read".into());
        }
        if let count @ 1.. = focused_widgets(home, &dump).len() {
            let (width, height) = (home.display.width(), home.display.height());
            return Ok(format!(
                "{width}x{height}, {count} widgets in {}",
                home.package
            ));
        }
    }
    Err(unavailable(
        "`uiautomator dump` shows nothing of the home screen",
    ))
}
