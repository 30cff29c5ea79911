//! Hands the searches and replays that are due to some benches, each on its own thread.

use std::collections::{HashMap, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use reenact_flow::Replay;
use reenact_page::words;
use reenact_report::reviews::Review;

use crate::failures::failures;
use crate::record::{Done, Found, Replayed};
use crate::standing::{Next, Standing};
use crate::{Configuration, Files, Plan, Searched, Shard, State};

/// After so many, a configuration is given up for this run, and the others go on.
const MOST_ERRORS: usize = 3;

/// A device that stays warm for as long as it is given the same configuration.
pub trait Bench {
    fn search(
        &mut self,
        review: &Review,
        on: Configuration,
        budget: Duration,
    ) -> Result<(Searched, Files)>;

    /// `flow` is the text of a flow that a search wrote.
    fn replay(&mut self, flow: &str, on: Configuration) -> Result<Replay>;
}

#[derive(Clone, Copy)]
pub struct Effort {
    pub shard: Shard,
    pub jobs: usize,
    /// Nothing is begun after it.
    pub deadline: Option<Instant>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The searches and replays that this run has finished.
    pub searches: usize,
    pub replays: usize,
    /// Those that are known to be due. A result may add to them.
    pub due: usize,
    pub failures: usize,
    pub time_left: Option<Duration>,
}

struct Task<'a> {
    key: String,
    on: Configuration,
    job: Job<'a>,
    /// It and those that follow it if it misses.
    chain: usize,
}

enum Job<'a> {
    Search(&'a Review, Duration),
    Replay(Box<Found>),
}

enum Finished {
    Search(Box<Searched>, Files),
    Replay(Replayed),
}

struct Worker<'a> {
    tasks: Sender<Task<'a>>,
    warm: Option<Configuration>,
    busy_with: Option<String>,
}

/// Works until nothing is due but the tasks that failed, and then returns the first of their errors.
pub fn work<Own: Bench>(
    plan: &Plan,
    state: &State,
    effort: Effort,
    new_bench: impl Fn() -> Own + Sync,
    mut tell: impl FnMut(Progress),
) -> Result<Progress> {
    let (mut done, started) = (state.done()?, Instant::now());
    let (mut progress, mut first_error) = (Progress::default(), None);
    let mut failed: HashMap<String, Configuration> = HashMap::new();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let hire = |number: usize| {
            let ((tasks, inbox), sender) = (mpsc::channel::<Task>(), sender.clone());
            let new_bench = &new_bench;
            scope.spawn(move || {
                let mut bench = None;
                for task in inbox {
                    let run = AssertUnwindSafe(|| task.run(bench.get_or_insert_with(new_bench)));
                    let finished =
                        catch_unwind(run).unwrap_or_else(|_| Err(anyhow!("Reenact has a bug")));
                    let _ = sender.send((
                        number,
                        finished.with_context(|| task.describe(plan)),
                        task.key,
                    ));
                }
            });
            Worker {
                tasks,
                warm: None,
                busy_with: None,
            }
        };
        let mut workers: Vec<_> = (0..effort.jobs).map(hire).collect();
        loop {
            let (mut tasks, failures) = due(plan, &done, effort.shard);
            progress.note(&tasks, failures, started.elapsed());
            tell(progress);
            tasks.retain(|task| {
                let errors = failed.values().filter(|on| **on == task.on).count();
                errors < MOST_ERRORS && !failed.contains_key(&task.key)
            });
            if effort.deadline.is_none_or(|it| Instant::now() < it) {
                tasks.retain(|task| {
                    workers
                        .iter()
                        .all(|it| it.busy_with.as_ref() != Some(&task.key))
                });
                hand_out(tasks, &mut workers);
            }
            if workers.iter().all(|it| it.busy_with.is_none()) {
                return first_error.map_or(Ok(progress), Err);
            }
            let (number, finished, key) = results.recv()?;
            workers[number].busy_with = None;
            match finished {
                Ok(Finished::Search(searched, files)) => {
                    state.keep_search(&key, &searched, &files)?;
                    done.searches.insert(key, *searched);
                    progress.searches += 1;
                }
                Ok(Finished::Replay(replayed)) => {
                    state.keep_replay(&key, &replayed)?;
                    done.replays.insert(key, replayed);
                    progress.replays += 1;
                }
                Err(error) => {
                    first_error.get_or_insert(error);
                    failed.extend(workers[number].warm.map(|on| (key, on)));
                }
            }
        }
    })
}

impl Plan {
    /// What is still due, with nothing run.
    pub fn progress(&self, state: &State) -> Result<Progress> {
        let (tasks, failures) = due(self, &state.done()?, Shard::WHOLE);
        let mut progress = Progress::default();
        progress.note(&tasks, failures, Duration::ZERO);
        Ok(progress)
    }
}

/// The most promising first, and the number of failures so far.
fn due<'a>(plan: &'a Plan, done: &Done, shard: Shard) -> (Vec<Task<'a>>, usize) {
    let topics = shard.topics(plan);
    let standings: Vec<_> = topics.flat_map(|it| Standing::of_topic(it, done)).collect();
    let (mut tasks, mut keys) = (Vec::new(), HashSet::new());
    for Standing {
        member,
        results,
        next,
    } in &standings
    {
        if let Next::Search(attempt) = next
            && keys.insert(&attempt.key)
        {
            tasks.push(Task {
                key: attempt.key.clone(),
                on: attempt.configuration,
                job: Job::Search(&plan.entries[member.entry].review, member.budget),
                chain: member.attempts.len() - results.len(),
            });
        }
    }
    let failures = failures(&standings, &plan.matrix, done);
    for failure in &failures {
        let found = failure.best.found;
        let open = failure.cells.iter().filter(|it| it.replayed.is_none());
        tasks.extend(open.map(|cell| Task {
            key: cell.key.clone(),
            on: cell.configuration,
            job: Job::Replay(found.clone().into()),
            chain: 1,
        }));
    }
    (tasks, failures.len())
}

/// A worker keeps to its configuration, since a change costs the start of a device. One that must
/// change takes a configuration that no other has, if there is one.
fn hand_out<'a>(mut tasks: Vec<Task<'a>>, workers: &mut [Worker<'a>]) {
    for may_change in [false, true] {
        for at in 0..workers.len() {
            let is_free = |task: &Task| workers.iter().all(|it| it.warm != Some(task.on));
            let chosen = match may_change {
                _ if workers[at].busy_with.is_some() || tasks.is_empty() => None,
                false => tasks.iter().position(|it| Some(it.on) == workers[at].warm),
                true => tasks.iter().position(is_free).or(Some(0)),
            };
            if let Some(task) = chosen.map(|chosen| tasks.remove(chosen)) {
                (workers[at].warm, workers[at].busy_with) = (Some(task.on), Some(task.key.clone()));
                (workers[at].tasks.send(task)).expect("a worker lives as long as its channel");
            }
        }
    }
}

impl Task<'_> {
    fn run(&self, bench: &mut impl Bench) -> Result<Finished> {
        match &self.job {
            Job::Search(review, budget) => {
                let (searched, files) = bench.search(review, self.on, *budget)?;
                Ok(Finished::Search(searched.into(), files))
            }
            Job::Replay(found) => {
                let replay = bench.replay(&found.yaml, self.on)?;
                Ok(Finished::Replay(Replayed::new(replay, found)))
            }
        }
    }

    fn describe(&self, plan: &Plan) -> String {
        let what = match &self.job {
            Job::Search(review, _) => format!("the search for {}", review.id),
            Job::Replay(_) => "a replay".into(),
        };
        let file = &plan.matrix.releases[self.on.release].file;
        format!(
            "{what} in {file} on {} failed",
            words::android(self.on.android)
        )
    }
}

impl Progress {
    fn note(&mut self, tasks: &[Task], failures: usize, elapsed: Duration) {
        let finished = self.searches + self.replays;
        (self.due, self.failures) = (tasks.iter().map(|it| it.chain).sum(), failures);
        self.time_left = (finished > 0).then(|| elapsed.mul_f64(self.due as f64 / finished as f64));
    }
}
