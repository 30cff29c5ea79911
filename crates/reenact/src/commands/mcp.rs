//! The commands, and a device to drive by hand, as MCP tools on the standard streams.

mod action;
mod child;
mod driver;
mod hand;
mod outline;
mod progress;
mod server;

use std::fs::File;
use std::io;
use std::os::fd::AsFd;

use anyhow::{Context, Result};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use super::Answer;
use crate::exit;
use server::Server;

/// What would let an app out of its confinement is the user's to choose, and no tool's.
#[derive(clap::Args)]
pub struct Arguments {
    /// Give every app this machine's real network, its local services included
    #[arg(long)]
    allow_network: bool,
    /// Run apps even if this system cannot keep them from your files and network
    #[arg(long)]
    allow_unconfined: bool,
}

pub fn run(arguments: Arguments) -> Result<Answer> {
    let options = [
        arguments.allow_network.then_some("--network=host"),
        arguments.allow_unconfined.then_some("--allow-unconfined"),
    ];
    let server = Server::new(options.into_iter().flatten().collect());
    let output = take_standard_output().context("cannot use standard output")?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let served = runtime.block_on(async {
        let streams = (tokio::io::stdin(), tokio::fs::File::from_std(output));
        match server.serve(streams).await {
            Ok(service) => service
                .waiting()
                .await
                .map(drop)
                .context("the server failed"),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error).context("the client does not speak MCP"),
        }
    });
    // A read of standard input cannot be cancelled, so it is not waited for.
    runtime.shutdown_background();
    reenact_embedded::shut_down();
    served?;
    Ok(Answer {
        text: String::new(),
        json: String::new(),
        exit: exit::SUCCESS,
    })
}

/// The protocol gets the stream to itself. Whatever else is printed goes to standard error.
fn take_standard_output() -> io::Result<File> {
    let own = io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: a system call without pointers, on descriptors that stay open.
    match unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(own.into()),
    }
}
