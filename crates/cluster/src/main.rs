//! `reenact triage` on many machines.
//!
//! [`submit`] puts a [`job::Job`] and its files into a [`store::Store`] and starts a Temporal
//! [`workflow`] with an activity for each shard. A [`worker`] performs one by running `reenact
//! triage --shard`, and `reenact merge` joins the results. Queueing, retries and de-duplication are
//! Temporal's, and all of the triage is `reenact`'s.

mod job;
mod store;
mod submit;
mod worker;
mod workflow;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::{Args, Parser};
use temporalio_client::envconfig::LoadClientConfigProfileOptions;
use temporalio_client::{Client, ClientOptions, Connection};

/// As for `reenact`.
const BAD_INPUT: u8 = 2;

/// Runs `reenact triage` on many machines, through Temporal.
///
/// The server is named as for the `temporal` command: by TEMPORAL_ADDRESS, TEMPORAL_NAMESPACE and
/// their like, or in temporal.toml.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Hand a triage to the workers, wait for it, and write its results
    Triage(Box<submit::Arguments>),
    /// Perform shards until stopped
    Worker(worker::Arguments),
}

/// What the workers and their clients agree on.
#[derive(Args)]
struct Cluster {
    /// A folder that all machines share, or s3://BUCKET/PREFIX with the usual AWS_* variables
    #[arg(long, value_name = "URL", env = "REENACT_STORE")]
    store: String,
    /// Temporal's task queue
    #[arg(long, value_name = "NAME", default_value = "reenact")]
    queue: String,
    /// The reenact program
    #[arg(
        long,
        value_name = "PATH",
        env = "REENACT_BINARY",
        default_value = "reenact"
    )]
    reenact: PathBuf,
}

impl Cluster {
    /// `reenact`, with no input, to be killed if it is dropped.
    fn reenact(&self, verb: &str) -> tokio::process::Command {
        let mut command = tokio::process::Command::new(&self.reenact);
        command
            .arg(verb)
            .stdin(std::process::Stdio::null())
            .kill_on_drop(true);
        command
    }

    fn cannot_run(&self) -> String {
        format!(
            "cannot run {}; put reenact on the PATH, or name it with --reenact",
            self.reenact.display()
        )
    }
}

async fn connect() -> Result<Client> {
    let settings = ClientOptions::load_from_config(LoadClientConfigProfileOptions::default());
    let (connection, client) =
        settings.map_err(|error| anyhow!("Temporal's settings are not valid: {error}"))?;
    let connection = Connection::connect(connection).await;
    let advice = "cannot reach Temporal; start it, or name it in TEMPORAL_ADDRESS";
    Ok(Client::new(connection.context(advice)?, client)?)
}

#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but is much quicker to build"
)]
#[tokio::main]
async fn main() -> ExitCode {
    let _ = rustls::crypto::ring::default_provider().install_default();
    let outcome = match Command::parse() {
        Command::Triage(arguments) => submit::run(*arguments).await,
        Command::Worker(arguments) => worker::run(arguments).await.map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        BAD_INPUT.into()
    })
}
