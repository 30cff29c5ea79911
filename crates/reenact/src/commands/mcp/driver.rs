//! The thread that owns a [`Hand`], since a device blocks and a player borrows it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use reenact_apk::Apk;
use reenact_report::Mapping;
use tokio::sync::oneshot;

use super::hand::Hand;
use crate::retraced::Retraced;
use crate::session::Session;
use crate::{arguments, terminal};

#[derive(Parser)]
struct Opening {
    #[command(flatten)]
    app: arguments::App,
    #[arg(long)]
    mapping: Option<PathBuf>,
}

type Job = Box<dyn FnOnce(&mut Hand) + Send>;

/// The device ends with the last clone.
#[derive(Clone)]
pub struct Driver(mpsc::Sender<Job>);

impl Driver {
    /// Takes a command line with the options that every command has for its app.
    pub async fn open(words: Vec<OsString>) -> Result<Self> {
        let opening = Opening::try_parse_from(words).map_err(|error| {
            let text = error.to_string();
            anyhow!(
                "{}",
                text.trim_start_matches("error: ")
                    .lines()
                    .next()
                    .unwrap_or_default()
            )
        })?;
        let (jobs, queue) = mpsc::channel();
        let (tell, opened) = oneshot::channel();
        thread::spawn(move || {
            let mut tell = Some(tell);
            let mut report = |outcome| drop(tell.take().map(|tell| tell.send(outcome)));
            if let Err(error) = serve(&opening, queue, || report(Ok(()))) {
                report(Err(error));
            }
        });
        opened.await.context("the device did not start")??;
        Ok(Self(jobs))
    }

    /// Returns the answer, and how long the work itself took. Work that has not begun when its
    /// caller gives up is never done.
    pub async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Hand) -> Result<T> + Send + 'static,
    ) -> Result<(T, Duration)> {
        let (tell, answer) = oneshot::channel();
        let _ = self.0.send(Box::new(move |hand| {
            if !tell.is_closed() {
                let started = Instant::now();
                let _ = tell.send(work(hand).map(|done| (done, started.elapsed())));
                terminal::clear_progress();
            }
        }));
        answer
            .await
            .context("the device is gone; call `open` again")?
    }
}

fn serve(opening: &Opening, queue: mpsc::Receiver<Job>, ready: impl FnOnce()) -> Result<()> {
    let apk = Apk::open(&opening.app.apk)?;
    let mapping = opening.mapping.as_deref().map(Mapping::read).transpose()?;
    let mut session = Session::new(&apk, &opening.app, Instant::now())?;
    let android = session.android(None)?;
    session.boot(android)?;
    let profile = opening.app.device.profile(android);
    let mut device = Retraced {
        device: &mut session.device,
        mapping: mapping.as_ref(),
    };
    let mut hand = Hand::new(&mut device, &apk.manifest().package, profile);
    ready();
    queue.into_iter().for_each(|job| job(&mut hand));
    Ok(())
}
