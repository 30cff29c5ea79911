//! What is to be searched for, decided before any app is run.

use std::time::Duration;

use reenact_report::reviews::{Complaint, Fault, Review};
use serde::{Deserialize, Serialize};

use crate::{Configuration, Matrix};

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub(crate) matrix: Matrix,
    pub(crate) entries: Vec<Entry>,
    /// The most promising first.
    pub(crate) topics: Vec<Topic>,
    pub(crate) faults: Vec<Fault>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub review: Review,
    pub complaint: Option<Complaint>,
    /// `None` for the member of a topic.
    pub omission: Option<Omission>,
}

/// Why a review is not searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Omission {
    Faultless,
    Stepless,
    OtherApp,
    Unrunnable,
}

/// Reports that say the same of one app.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Topic {
    pub key: String,
    pub package: String,
    pub words: String,
    /// The clearest first.
    pub members: Vec<Member>,
    /// How many of them must be missed before the rest share the miss. At least one.
    pub trials: usize,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    /// An index into [`Plan::entries`].
    pub entry: usize,
    pub information: usize,
    pub clarity: usize,
    pub budget: Duration,
    /// In the order in which to make them.
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// Equal wherever a search would be given the same, in this export or a later one.
    pub key: String,
    pub configuration: Configuration,
}

impl Omission {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Faultless => "It reports no fault.",
            Self::Stepless => "It reports no crash or hang, and lists no steps.",
            Self::OtherApp => "It names no app, or one whose APK was not given.",
            Self::Unrunnable => "Its releases run on none of the chosen Android versions.",
        }
    }
}
