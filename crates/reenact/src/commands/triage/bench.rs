//! One job's device, which stays warm from one search to the next.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use reenact_device::{Action, Device, Pace};
use reenact_flow::{Flow, Replay};
use reenact_page::{Dossier, Film};
use reenact_report::reviews::Review;
use reenact_search::{Memory, Options, Verdict};
use reenact_triage::{Bench, Configuration, Familiarity, Files, Searched};

use super::apps::Apps;
use crate::retraced::Retraced;
use crate::session::AnyDevice;

const REPLAY_LIMIT: Duration = Duration::from_secs(120);

pub struct WarmDevice<'a> {
    apps: &'a Apps<'a>,
    device: Option<(Configuration, AnyDevice)>,
    memories: HashMap<Configuration, (Memory, Familiarity)>,
    /// By the text of the flow: many reports come to the same one.
    films: HashMap<String, Film>,
}

impl<'a> WarmDevice<'a> {
    pub fn new(apps: &'a Apps) -> Self {
        Self {
            apps,
            device: None,
            memories: HashMap::new(),
            films: HashMap::new(),
        }
    }

    /// Starts the app once, so that no search pays for that out of its budget.
    fn take_device(&mut self, on: Configuration) -> Result<AnyDevice> {
        if let Some((_, device)) = self.device.take().filter(|it| it.0 == on) {
            return Ok(device);
        }
        self.films.clear();
        let (apk, arguments) = (&self.apps.apps[on.release].apk, &self.apps.arguments.device);
        let mut device = AnyDevice::new(apk, arguments, &self.apps.cache)?;
        let profile = arguments.profile(on.android);
        device.boot(&profile)?;
        apk.check_code()?;
        device.install(&profile)?;
        device.perform(&Action::Launch, Pace::default())?;
        Ok(device)
    }
}

impl Bench for WarmDevice<'_> {
    fn search(
        &mut self,
        review: &Review,
        on: Configuration,
        budget: Duration,
    ) -> Result<(Searched, Files)> {
        let (app, similarity) = (&self.apps.apps[on.release], self.apps.similarity());
        let mut device = self.take_device(on)?;
        let report = review.understand(app.evidence());
        let (memory, familiarity) = self.memories.entry(on).or_default();
        let options = Options {
            budget,
            most_actions: familiarity.most_actions(review, &report, budget),
            android: Some(on.android),
            network: self.apps.arguments.device.network(),
            memory: Some(memory),
            ..app.inputs.options()
        };
        let found = reenact_search::reproduce(
            &mut device,
            &app.apk,
            &report,
            similarity,
            &options,
            &mut |_| {},
        )?;
        familiarity.note(&found);
        // A phone that was unplugged fails here, so that its silence is not kept as a result.
        if found.verdict == Verdict::Inconclusive && !self.apps.arguments.device.is_embedded() {
            device.set_deadline(None);
            device.install(&found.profile)?;
        }
        let no_film = Film::default();
        let film = match found
            .flow
            .as_ref()
            .filter(|_| found.verdict != Verdict::NotReproduced)
        {
            Some(saved) => (self.films.entry(saved.flow.to_yaml()))
                .or_insert_with(|| Film::shoot(&mut device, &found, REPLAY_LIMIT)),
            None => &no_film,
        };
        let limitations = app.apk.limitations().iter().map(|it| it.sentence.clone());
        let searched = Searched::new(found, budget, |found| {
            let dossier = Dossier {
                name: &review.id,
                found,
                report: &report,
                app: app.apk.manifest(),
                device: &device.description().name,
                limitations: &Vec::from_iter(limitations),
                film,
            };
            dossier.html()
        });
        self.device = Some((on, device));
        Ok(searched?)
    }

    fn replay(&mut self, flow: &str, on: Configuration) -> Result<Replay> {
        let arguments = self.apps.arguments;
        let flow = Flow::from_yaml_in(flow, &arguments.search.variables.environment()?)?;
        let profile = arguments.device.profile_for(&flow, on.android);
        let mut device = self.take_device(on)?;
        device.set_deadline(Some(Instant::now() + REPLAY_LIMIT));
        let retraced = &mut Retraced {
            device: &mut device,
            mapping: self.apps.apps[on.release].inputs.mapping.as_ref(),
        };
        let replay = reenact_flow::replay(retraced, &flow, &profile, &mut |_, _| {})?;
        self.device = Some((on, device));
        Ok(replay)
    }
}
