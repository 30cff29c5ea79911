//! One machine's share of a plan.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Plan;
use crate::plan::Topic;

const MOST_SHARDS: u32 = 10_000;

/// Written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// With apps enough, each shard gets whole apps, so that it starts few devices. Otherwise the
    /// topic's key decides. Either way a topic stays with its shard as the export grows.
    pub(crate) fn topics(self, plan: &Plan) -> impl Iterator<Item = &Topic> {
        let (packages, count) = (plan.matrix.packages(), self.count as usize);
        plan.topics.iter().filter(move |topic| {
            let place = match packages.binary_search(&&topic.package[..]) {
                Ok(app) if packages.len() >= count => app,
                _ => usize::from_str_radix(&topic.key[..8], 16).unwrap_or_default(),
            };
            place % count + 1 == self.number as usize
        })
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let (number, count) = (number.parse().ok()?, count.parse().ok()?);
            ((1..=count).contains(&number) && count <= MOST_SHARDS)
                .then_some(Self { number, count })
        };
        parse().ok_or(format!(
            "give I/N, such as 2/4, with I from 1 to N and N up to {MOST_SHARDS}"
        ))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}
