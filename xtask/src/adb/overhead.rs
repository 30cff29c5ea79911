//! What an action over adb costs on this side of the cable.

use std::time::Instant;

use anyhow::Result;
use reenact_adb::{AdbDevice, DriverKind, Options, Server};
use reenact_apk::Apk;
use reenact_cache::Cache;
use reenact_device::{Action, Device, Key, Pace, Profile};

use super::{PrivateServer, StandIn};
use crate::sample::Sample;
use crate::table::{self, figure, median, quantile};

const API: u32 = 35;

/// Opens and closes the sample app's menu again and again. The embedded device's time is taken
/// off, so what is left is this program, the adb server and the stand-in's own printing.
pub fn run(actions: usize) -> Result<()> {
    let path = Sample::Pantry.build()?;
    let (server, phone) = (PrivateServer::start()?, StandIn::new(&path, API, API)?);
    server.attach(&phone)?;
    let mut rows = Vec::new();
    let trials = [
        (DriverKind::Stock, Pace::Settled),
        (DriverKind::Fast, Pace::Hasty),
        (DriverKind::Fast, Pace::Settled),
    ];
    for (driver, pace) in trials {
        let options = Options {
            driver: Some(driver),
            jar: Some(server.jar()),
            ..Options::default()
        };
        let (apk, cache) = (Apk::open(&path)?, Cache::open()?);
        let mut device = AdbDevice::open(Server::on_port(server.port), &apk, &cache, options)?;
        device.install(&Profile::new(API))?;
        let mut seen = device.perform(&Action::Launch, Pace::Settled)?;
        let (mut times, mut round_trips) = (Vec::new(), Vec::new());
        for _ in 0..actions {
            let is_wanted = |text: &str| ["Start empty", "More options"].contains(&text);
            let mut widgets = seen.screen.widgets.iter();
            let button = widgets.find(|it| is_wanted(&it.text) || is_wanted(&it.description));
            let action = match button.map(|it| it.bounds.center()) {
                Some(at) => Action::Tap { at },
                None => Action::Press { key: Key::Back },
            };
            let (trips, busy) = (device.round_trips(), phone.state().app.busy);
            let started = Instant::now();
            seen = device.perform(&action, pace)?;
            let own = started.elapsed() - (phone.state().app.busy - busy);
            times.push(own.as_secs_f64() * 1000.0);
            round_trips.push((device.round_trips() - trips) as f64);
            if pace == Pace::Hasty {
                seen = device.perform(&Action::Wait { millis: 0 }, Pace::Settled)?;
            }
        }
        rows.push([
            format!("{driver:?}"),
            format!("{pace:?}"),
            figure(median(times.clone()), 1),
            figure(quantile(times, 0.9), 1),
            figure(Some(round_trips.iter().sum::<f64>() / actions as f64), 1),
        ]);
    }
    let header = [
        "Driver",
        "Pace",
        "Median ms",
        "90% ms",
        "Round trips an action",
    ];
    println!("{}", table::markdown(header, &rows));
    Ok(())
}
