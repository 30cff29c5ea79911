use std::time::Duration;

use anyhow::{Result, bail};
use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use tokio::time::{Instant, interval_at};

const BEAT: Duration = Duration::from_millis(500);

pub type Call = RequestContext<RoleServer>;

/// Awaits `work`, and meanwhile tells the client of `status`. Cancelling the call drops the work.
///
/// The beat is steady even when the status stands still, since clients time a silent call out.
pub async fn attend<T>(
    call: &Call,
    status: impl Fn() -> Option<String>,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let started = Instant::now();
    let mut beats = interval_at(started + BEAT, BEAT);
    beats.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let mut work = std::pin::pin!(work);
    loop {
        tokio::select! {
            done = &mut work => return done,
            () = call.ct.cancelled() => bail!("the call was cancelled"),
            _ = beats.tick() => {}
        }
        if let Some(token) = call.meta.get_progress_token() {
            let seconds = started.elapsed().as_millis() as f64 / 1000.0;
            let message = status().unwrap_or_else(|| "Working".into());
            let progress = ProgressNotificationParam::new(token, seconds).with_message(message);
            let _ = call.peer.notify_progress(progress).await;
        }
    }
}
