//! Performs shards by running `reenact triage`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::value_parser;
use tempfile::TempDir;
use temporalio_sdk::runtime::worker_tuner::{FixedSizeSlotSupplier, TunerHolder};
use temporalio_sdk::{Runtime, Worker, WorkerOptions};
use tokio::signal::unix::{SignalKind, signal};

use crate::job::{Job, Objects};
use crate::store::Store;
use crate::workflow::{Shard, Shards, Triage};
use crate::{Cluster, connect};

pub const STATE: &str = "triage.db";
/// What `reenact triage` exits with at its `--time-limit`.
const UNFINISHED: i32 = 3;
const WORKFLOW_SLOTS: usize = 10;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    cluster: Cluster,
    /// How many shards to perform at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    slots: u16,
    /// How often a shard's state is saved to the store. A worker that dies loses no more
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    checkpoint: u32,
    /// Options of `reenact triage` that belong to this machine, such as --jobs and --env
    #[arg(last = true, value_name = "OPTION")]
    options: Vec<OsString>,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    let cluster = &arguments.cluster;
    (cluster.reenact("--version").output().await).with_context(|| cluster.cannot_run())?;
    let tuner = TunerHolder::builder()
        .activity_task_slot_supplier(FixedSizeSlotSupplier::new(arguments.slots.into()))
        .workflow_task_slot_supplier(FixedSizeSlotSupplier::new(WORKFLOW_SLOTS))
        .local_activity_task_slot_supplier(FixedSizeSlotSupplier::new(1))
        .nexus_task_slot_supplier(FixedSizeSlotSupplier::new(1));
    let (queue, scratch) = (
        cluster.queue.clone(),
        TempDir::with_prefix("reenact-cluster-")?,
    );
    let performer = Performer {
        store: Store::open(&cluster.store)?,
        scratch: scratch.path().into(),
        arguments,
    };
    let options = WorkerOptions::new(&queue)
        .tuner(tuner.build())
        // On shutdown a shard is given up at once, and goes on elsewhere from its checkpoint.
        .graceful_shutdown_period(Duration::ZERO)
        .register_workflow::<Triage>()?
        .register_activities(Shards(performer));
    let runtime = Runtime::from_current_tokio(Default::default())?;
    let mut worker = Worker::new(&runtime, connect().await?, options.build())?;
    let (stop, mut terminate) = (worker.shutdown_handle(), signal(SignalKind::terminate())?);
    tokio::spawn(async move {
        tokio::select! {
            _ = tokio::signal::ctrl_c() => {}
            _ = terminate.recv() => {}
        }
        stop();
    });
    eprintln!("Waiting for shards on the queue {queue}");
    Ok(worker.run().await?)
}

pub struct Performer {
    arguments: Arguments,
    store: Store,
    /// Holds the APKs for as long as the worker runs, and a folder for each shard under way.
    scratch: PathBuf,
}

impl Performer {
    /// Doing it twice does no harm.
    pub async fn perform(&self, shard: &Shard) -> Result<()> {
        let (objects, number) = (Objects(&shard.job), shard.number);
        if self.store.has(&objects.result(number)).await? {
            return Ok(());
        }
        let folder = TempDir::new_in(&self.scratch)?;
        let (inputs, out) = (folder.path().join("in"), folder.path().join("out"));
        let job = self.lay_out(&objects, &inputs).await?;
        for earlier in [objects.checkpoint(number), objects.earlier()] {
            if self.store.has(&earlier).await? {
                self.store.download(&earlier, &out.join(STATE)).await?;
                break;
            }
        }
        let (cluster, share) = (&self.arguments.cluster, format!("{number}/{}", job.shards));
        let mut triage = cluster.reenact("triage");
        triage
            .args(job.options.arguments(&inputs))
            .args(&self.arguments.options);
        triage.args([
            "--shard",
            &share,
            "--time-limit",
            &self.arguments.checkpoint.to_string(),
        ]);
        triage.arg("--out").arg(&out);
        eprintln!("Began shard {share} of {}", shard.job);
        loop {
            let output = triage
                .output()
                .await
                .with_context(|| cluster.cannot_run())?;
            let object = match output.status.code() {
                Some(0) => break,
                Some(UNFINISHED) => objects.checkpoint(number),
                _ => {
                    let said = String::from_utf8_lossy(&output.stderr);
                    let error = said.split_once("error: ").map_or("", |it| it.1.trim());
                    eprintln!("Shard {share} failed: {error}");
                    bail!("shard {share} ended with {}: {error:.2000}", output.status);
                }
            };
            self.store.upload(&out.join(STATE), &object).await?;
        }
        self.store
            .upload(&out.join(STATE), &objects.result(number))
            .await?;
        eprintln!("Finished shard {share} of {}", shard.job);
        self.store.remove(&objects.checkpoint(number)).await
    }

    async fn lay_out(&self, objects: &Objects<'_>, folder: &Path) -> Result<Job> {
        let description = folder.join("job.json");
        self.store.download(&objects.job(), &description).await?;
        let job = Job::read(&description)?;
        for input in &job.files {
            let (object, path) = (objects.input(input), folder.join(&input.path));
            if input.is_apk {
                let kept = self.scratch.join(&input.sha256);
                if !kept.exists() {
                    self.store.download(&object, &kept).await?;
                }
                std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
                std::fs::hard_link(kept, path)?;
            } else {
                self.store.download(&object, &path).await?;
            }
        }
        Ok(job)
    }
}
