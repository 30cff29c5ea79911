//! The APKs of a triage, opened, with the options that apply to each.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use reenact_apk::Apk;
use reenact_cache::{Cache, sha256_of_file};
use reenact_device::{Device, Network};
use reenact_flow::Flow;
use reenact_language::Similarity;
use reenact_report::reviews::Export;
use reenact_report::{Evidence, Mapping};
use reenact_triage::{Effort, INDEX, Matrix, Plan, Policy, Progress, Release, Run, Shard, State};

use super::arguments::Work;
use super::bench::WarmDevice;
use super::summary;
use crate::inputs::SearchInputs;
use crate::session::AnyDevice;
use crate::{prose, terminal};

/// Each job is a JVM, which keeps about two cores busy while it warms up.
const CORES_PER_JOB: usize = 2;
const MOST_JOBS_BY_DEFAULT: usize = 4;

pub struct Apps<'a> {
    pub arguments: &'a Work,
    pub cache: Cache,
    /// One for each release of the matrix.
    pub apps: Vec<App>,
    pub matrix: Matrix,
    similarity: OnceLock<Similarity>,
}

pub struct App {
    pub apk: Apk,
    pub inputs: SearchInputs,
}

impl App {
    pub fn evidence(&self) -> Evidence<'_> {
        Evidence {
            strings: Some(self.apk.strings()),
            mapping: self.inputs.mapping.as_ref(),
        }
    }
}

impl<'a> Apps<'a> {
    /// Checks the tools and the options. It starts no device.
    pub fn open(arguments: &'a Work) -> Result<Self> {
        ensure!(
            arguments.device.is_embedded() || arguments.jobs.is_none_or(|jobs| jobs == 1),
            "a phone does one job at a time; leave out --jobs, or give each phone a --shard"
        );
        ensure!(
            arguments.search.mapping.is_none() || arguments.apks.len() == 1,
            "a mapping fits one APK; give --mappings a folder that holds NAME.txt for each NAME.apk"
        );
        let mut all = Self {
            arguments,
            cache: Cache::open()?,
            apps: Vec::new(),
            matrix: Matrix::default(),
            similarity: OnceLock::new(),
        };
        for path in &arguments.apks {
            all.add(path)?;
        }
        for (version, date) in &arguments.released {
            let is_known = all.matrix.set_date(version, *date);
            ensure!(
                is_known,
                "--released names {version}, which is the version of no APK given"
            );
        }
        all.matrix.androids = Vec::from_iter(BTreeSet::from_iter(arguments.android.clone()));
        let releases = all.matrix.releases.iter();
        let usable: BTreeSet<_> = releases.flat_map(|it| &it.androids).collect();
        for api in &arguments.android {
            ensure!(
                usable.contains(api),
                "no APK given can run on {} here; the API levels that can are {usable:?}",
                prose::android(*api)
            );
        }
        Ok(all)
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let (apk, work) = (Apk::open(path)?, self.arguments);
        if self.apps.iter().any(|it| it.apk.sha256() == apk.sha256()) {
            return Ok(());
        }
        let search = &work.search;
        let mut inputs = SearchInputs::read(search, &apk)?;
        let name = Path::new(path.file_name().unwrap_or_default()).with_extension("txt");
        let mapping = work.mappings.as_ref().map(|folder| folder.join(name));
        if let Some(mapping) = &mapping {
            inputs.mapping = Some(Mapping::read(mapping)?);
        }
        let device = AnyDevice::new(&apk, &work.device, &self.cache);
        let device = device
            .with_context(|| path.display().to_string())?
            .description();
        let mut parts = vec![
            apk.sha256().into(),
            work.device.is_embedded().to_string(),
            format!(
                "{} {:?}",
                search.seed,
                work.device.network.map(Network::from)
            ),
            inputs
                .options()
                .setup
                .map(Flow::to_yaml)
                .unwrap_or_default(),
        ];
        for file in search
            .mapping
            .iter()
            .chain(&mapping)
            .chain(&work.device.file)
        {
            parts.push(
                sha256_of_file(file).with_context(|| format!("cannot read {}", file.display()))?,
            );
        }
        let key = reenact_triage::key(parts);
        (self.matrix.releases).push(Release::new(key, &apk, device.android_versions));
        self.apps.push(App { apk, inputs });
        Ok(())
    }

    /// Named after the app and not the export, so that next month's export finds the state.
    pub fn out_folder(&self, command: &str, suffix: &str) -> PathBuf {
        let package = self.matrix.packages()[0];
        let default = || Path::new("reenact-out").join(format!("{command}-{package}{suffix}"));
        self.arguments.out.clone().unwrap_or_else(default)
    }

    /// An export of one app that is given with one app is meant for it, whatever their names.
    pub fn adopt(&self, export: &mut Export) {
        let named: BTreeSet<_> = export
            .reviews
            .iter()
            .filter_map(|it| it.package.as_deref())
            .collect();
        if let ([named], [own]) = (&Vec::from_iter(named)[..], &self.matrix.packages()[..])
            && !export.reviews.iter().all(|it| it.may_be_of(own))
        {
            let named = terminal::one_line(named);
            terminal::note(&format!(
                "warning: the reports are of {named}, but the APK is {own}"
            ));
            export.reviews.iter_mut().for_each(|it| it.package = None);
        }
    }

    pub fn plan(&self, mut export: Export) -> Plan {
        terminal::show_status("Picking out the crash and bug reports");
        let apps = self
            .apps
            .iter()
            .map(|it| (it.apk.manifest(), it.evidence()));
        let policy = Policy {
            budget: self.arguments.budget,
            all_bugs: self.arguments.all_bugs,
        };
        if let Some(secrets) = self.apps[0].inputs.options().setup.map(Flow::secrets) {
            export.reviews.iter_mut().for_each(|it| it.mask(&secrets));
        }
        Plan::new(export, self.matrix.clone(), &Vec::from_iter(apps), policy)
    }

    pub fn similarity(&self) -> &Similarity {
        let fetch = || crate::commands::reproduce::similarity(&self.cache);
        self.similarity.get_or_init(fetch)
    }

    pub fn work(&self, plan: &Plan, state: &State, shard: Shard) -> Result<Progress> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let usual = match self.arguments.device.is_embedded() {
            true => (cores / CORES_PER_JOB).clamp(1, MOST_JOBS_BY_DEFAULT),
            false => 1,
        };
        let effort = Effort {
            shard,
            jobs: self.arguments.jobs.map_or(usual, usize::from),
            deadline: self.arguments.time_limit.map(|it| Instant::now() + it),
        };
        let (bench, tell) = (|| WarmDevice::new(self), summary::progress());
        reenact_triage::work(plan, state, effort, bench, tell).or_else(|error| {
            reenact_triage::save(plan, state, Run::default(), |_| ())?;
            let index = state.folder().join(INDEX);
            terminal::note(&format!(
                "note: what was finished is in {}",
                index.display()
            ));
            Err(error)
        })
    }
}
