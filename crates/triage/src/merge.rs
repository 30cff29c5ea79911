//! The states of a plan's shards, put together.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::{Plan, Shard, State};

const PLAN: &str = "plan";

impl State {
    /// Records what a shard's results are of, for [`merge`].
    pub fn keep_plan(&self, plan: &Plan, shard: Shard) -> Result<()> {
        self.keep_note(PLAN, &(plan, shard))
    }
}

/// Copies the shards' results into the state in `out`, and returns that with their common plan.
pub fn merge(shards: &[PathBuf], out: &Path) -> Result<(Plan, State)> {
    let (mut common, mut states): (Option<(Plan, u32)>, Vec<_>) = (None, Vec::new());
    for path in shards {
        let read = || -> Result<_> {
            let state = State::read(path)?;
            let (plan, shard): (Plan, Shard) =
                (state.note(PLAN)?).context("it was not run with --shard")?;
            if let Some((first, count)) = &common {
                let first_name = shards[0].display();
                ensure!(
                    shard.count == *count,
                    "it is shard {shard}, but {first_name} is one of {count}"
                );
                ensure!(
                    plan.matrix == first.matrix
                        && plan.entries == first.entries
                        && plan.topics == first.topics,
                    "it was run on other APKs, reports or options than {first_name}"
                );
            }
            Ok((state, plan, shard))
        };
        let (state, plan, shard) =
            read().with_context(|| format!("cannot merge {}", path.display()))?;
        common.get_or_insert((plan, shard.count));
        states.push((shard.number, state));
    }
    let (plan, count) = common.context("no shard was given")?;
    if let Some(number) = (1..=count).find(|number| states.iter().all(|it| it.0 != *number)) {
        bail!("shard {number}/{count} is missing; give the folders of all {count}");
    }
    let merged = State::open(out)?;
    for (_, state) in &states {
        absorb(&merged, state)?;
    }
    Ok((plan, merged))
}

/// Where both have a result, the one that says more is kept.
fn absorb(merged: &State, shard: &State) -> Result<()> {
    let (ours, theirs) = (merged.done()?, shard.done()?);
    for (key, searched) in &theirs.searches {
        let worth = |it: &crate::Searched| (it.is_final(), it.budget);
        if ours
            .searches
            .get(key)
            .is_none_or(|it| worth(it) < worth(searched))
        {
            merged.keep_search(key, searched, &shard.files(key)?)?;
        }
    }
    for (key, replayed) in &theirs.replays {
        if ours
            .replays
            .get(key)
            .is_none_or(|it| replayed.outcome < it.outcome)
        {
            merged.keep_replay(key, replayed)?;
        }
    }
    Ok(())
}
