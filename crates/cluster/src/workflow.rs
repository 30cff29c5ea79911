//! A job as Temporal sees it: one activity for each shard.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use temporalio_client::RetryPolicy;
use temporalio_macros::{activities, workflow, workflow_methods};
use temporalio_sdk::activities::{ActivityContext, ActivityError};
use temporalio_sdk::workflows::join_all;
use temporalio_sdk::{ActivityOptions, ApplicationFailure, WorkflowContext, WorkflowResult};

use crate::worker::Performer;

const HEARTBEAT: Duration = Duration::from_secs(2);
/// A worker that is silent for so long is taken for dead, and its shard goes to another.
const LONGEST_SILENCE: Duration = Duration::from_secs(20);
const LONGEST_SHARD: Duration = Duration::from_secs(7 * 24 * 3600);
const MOST_ATTEMPTS: u32 = 6;

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub job: String,
    pub shards: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Shard {
    pub job: String,
    /// From 1.
    pub number: u32,
}

#[workflow]
#[derive(Default)]
pub struct Triage;

#[workflow_methods]
impl Triage {
    /// A shard that fails for good fails the job, but only after the others have finished.
    #[run]
    pub async fn run(context: &mut WorkflowContext<Self>, order: Order) -> WorkflowResult<()> {
        let start = |number| {
            let options = ActivityOptions::with_start_to_close_timeout(LONGEST_SHARD)
                .heartbeat_timeout(LONGEST_SILENCE)
                .retry_policy(
                    RetryPolicy::builder()
                        .maximum_attempts(MOST_ATTEMPTS)
                        .build(),
                )
                .summary(format!("shard {number}/{}", order.shards));
            let job = order.job.clone();
            context.execute_activity(Shards::perform, Shard { job, number }, options.build())
        };
        for outcome in join_all((1..=order.shards).map(start)).await {
            outcome?;
        }
        Ok(())
    }
}

pub struct Shards(pub Performer);

#[activities]
impl Shards {
    #[activity]
    pub async fn perform(
        self: Arc<Self>,
        context: ActivityContext,
        shard: Shard,
    ) -> Result<(), ActivityError> {
        let (mut work, mut beats) = (
            Box::pin(self.0.perform(&shard)),
            tokio::time::interval(HEARTBEAT),
        );
        loop {
            tokio::select! {
                outcome = &mut work => {
                    return outcome.map_err(|error| ApplicationFailure::new(anyhow::anyhow!("{error:#}")).into());
                }
                () = context.cancelled() => return Err(ActivityError::cancelled()),
                _ = beats.tick() => context.record_heartbeat(()).await?,
            }
        }
    }
}
