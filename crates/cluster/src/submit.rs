//! Hands a triage to the workers, and merges what they make.

use std::path::{Path, PathBuf};
use std::process::{ExitCode, ExitStatus, Stdio};

use anyhow::{Context, Result};
use clap::value_parser;
use temporalio_client::errors::WorkflowGetResultError;
use temporalio_client::{WorkflowGetResultOptions, WorkflowIdConflictPolicy, WorkflowStartOptions};

use crate::job::{Job, Objects, Options};
use crate::store::Store;
use crate::worker::STATE;
use crate::workflow::{Order, Triage};
use crate::{BAD_INPUT, Cluster, connect};

/// Temporal lets a workflow have 2,000 activities pending.
const MOST_SHARDS: i64 = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    cluster: Cluster,
    /// Into how many pieces to cut the work; a few for each worker suits
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=MOST_SHARDS))]
    shards: u32,
    /// The folder for the state and the results. What it already holds is not done again
    #[arg(long, value_name = "DIR", default_value = "reenact-out/cluster")]
    out: PathBuf,
    /// Print one JSON object on standard output
    #[arg(long)]
    json: bool,
}

pub async fn run(arguments: Arguments) -> Result<ExitCode> {
    let (cluster, scratch) = (&arguments.cluster, tempfile::tempdir()?);
    // Bad input is told here and now, in reenact's own words.
    let mut trial = cluster.reenact("triage");
    trial.args(arguments.options.arguments(Path::new("")));
    trial
        .args(["--dry-run", "--out"])
        .arg(scratch.path().join("trial"))
        .stdout(Stdio::null());
    let status = trial.status().await.with_context(|| cluster.cannot_run())?;
    if !status.success() {
        return Ok(exit_code(status));
    }

    let (client, store) = (connect().await?, Store::open(&cluster.store)?);
    let job = Job::new(arguments.options, arguments.shards)?;
    let description = scratch.path().join("job.json");
    let id = job.write(&description)?;
    let objects = Objects(&id);
    for input in &job.files {
        if !store.has(&objects.input(input)).await? {
            store.upload(&input.source, &objects.input(input)).await?;
        }
    }
    if arguments.out.join(STATE).exists() {
        store
            .upload(&arguments.out.join(STATE), &objects.earlier())
            .await?;
    }
    store.upload(&description, &objects.job()).await?;

    let workflow = format!("triage-{id}");
    let start = WorkflowStartOptions::new(&cluster.queue, &workflow)
        .id_conflict_policy(WorkflowIdConflictPolicy::UseExisting);
    let order = Order {
        job: id.clone(),
        shards: job.shards,
    };
    let handle = client
        .start_workflow(Triage::run, order, start.build())
        .await?;
    eprintln!(
        "Waiting for the workflow {workflow}. It goes on if this command ends, and the same command joins it again."
    );
    let finished = handle.get_result(WorkflowGetResultOptions::default()).await;
    if let Err(lost @ (WorkflowGetResultError::Rpc(_) | WorkflowGetResultError::Other(_))) =
        finished
    {
        // The workflow goes on, and its shards need their inputs.
        return Err(lost).context("the wait broke off; the same command joins the workflow again");
    }
    for input in job.files.iter().filter(|it| !it.is_apk) {
        store.remove(&objects.input(input)).await?;
    }
    store.remove(&objects.earlier()).await?;
    finished?;

    let mut merge = cluster.reenact("merge");
    for shard in 1..=job.shards {
        let state = scratch.path().join(format!("shard-{shard}.db"));
        store.download(&objects.result(shard), &state).await?;
        merge.arg(state);
    }
    merge
        .arg("--out")
        .arg(&arguments.out)
        .args(arguments.json.then_some("--json"));
    Ok(exit_code(
        merge.status().await.with_context(|| cluster.cannot_run())?,
    ))
}

fn exit_code(status: ExitStatus) -> ExitCode {
    let code = status.code().and_then(|code| code.try_into().ok());
    code.unwrap_or(BAD_INPUT).into()
}
