//! How far each report has come, and which search it needs next.
//!
//! On each configuration a topic's clearest few reports go first. If all are missed, the others share
//! that miss. If one is reproduced, each of the others is put to the search's judge by itself:
//! `reproduced` is never passed from one text to another.

use std::collections::{HashMap, HashSet};

use reenact_search::Verdict;

use crate::plan::{Attempt, Member, Topic};
use crate::record::{Done, Searched};

pub struct Standing<'a> {
    pub member: &'a Member,
    pub results: Vec<Answer<'a>>,
    pub next: Next<'a>,
}

#[derive(Clone, Copy)]
pub struct Answer<'a> {
    /// The entry whose text was searched for.
    pub entry: usize,
    pub attempt: &'a Attempt,
    pub searched: &'a Searched,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next<'a> {
    Nothing,
    Search(&'a Attempt),
    /// For the search of a report that says the same.
    Wait,
}

impl<'a> Standing<'a> {
    /// In the order of the members.
    pub fn of_topic(topic: &'a Topic, done: &'a Done) -> Vec<Self> {
        let attempts = topic.members.iter().flat_map(|it| &it.attempts);
        let is_reproduced =
            |it: &&Attempt| done.searches.get(&it.key).is_some_and(Searched::is_final);
        let proven: HashSet<_> = attempts
            .filter(is_reproduced)
            .map(|it| it.configuration)
            .collect();
        // Those that go first on each configuration. `None` is one that is due.
        let mut trials: HashMap<_, Vec<Option<Answer>>> = HashMap::new();
        let standing = |member: &'a Member| {
            let (mut results, mut next) = (Vec::new(), Next::Nothing);
            for attempt in &member.attempts {
                let own = done.searches.get(&attempt.key);
                let own = own.filter(|it| it.is_final() || it.budget >= member.budget);
                let own = own.map(|searched| Answer {
                    entry: member.entry,
                    attempt,
                    searched,
                });
                let trials = trials.entry(attempt.configuration).or_default();
                let is_trial = trials.len() < topic.trials;
                match own {
                    Some(answer) => results.push(answer),
                    None if proven.contains(&attempt.configuration) => next = Next::Search(attempt),
                    None if trials.iter().any(Option::is_none) => next = Next::Wait,
                    None if is_trial => next = Next::Search(attempt),
                    None => results.extend(trials[0]),
                }
                if is_trial {
                    trials.push(own);
                }
                if next != Next::Nothing || own.is_some_and(|it| it.searched.is_final()) {
                    break;
                }
            }
            Self {
                member,
                results,
                next,
            }
        };
        topic.members.iter().map(standing).collect()
    }

    /// The first of the results with the verdict that says most.
    pub fn best(&self) -> Option<Answer<'a>> {
        let rank = |answer: &Answer| match answer.searched.verdict {
            Verdict::Reproduced => 0,
            Verdict::StepsCompleted => 2,
            Verdict::Inconclusive => 1,
            Verdict::DifferentFailure => 3,
            Verdict::NotReproduced => 4,
        };
        self.results.iter().copied().min_by_key(rank)
    }
}
