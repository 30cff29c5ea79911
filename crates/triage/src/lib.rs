//! Many reports, over many versions of an app and of Android.
//!
//! A [`Plan`] picks the reviews that tell of a fault, groups those that say the same, and lists the
//! [`Configuration`]s to try for each. [`work`] hands what is still due to some [`Bench`]es, and
//! keeps each result in the [`State`]. What is due follows from the plan and the state alone, so a
//! run can be killed, split into [`Shard`]s and merged. A [`Triage`] is what they come to, and
//! [`watch`] fetches new reviews.

mod failures;
mod familiarity;
mod matrix;
mod merge;
mod output;
mod plan;
mod planner;
mod record;
mod result;
mod shard;
mod standing;
mod state;
#[cfg(test)]
mod tests;
mod topic;
pub mod watch;
mod work;

pub use familiarity::Familiarity;
pub use jiff::civil::Date;
pub use matrix::{Configuration, Matrix, Release};
pub use merge::merge;
pub use output::{CSV, INDEX, JSON, JUNIT, save};
pub use plan::Plan;
pub use planner::Policy;
pub use record::{Files, Searched};
pub use result::{Group, Run, Triage};
pub use shard::Shard;
pub use state::State;
pub use work::{Bench, Effort, Progress, work};

/// A short name for some parts, which is also safe as a file's name.
pub fn key<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> String {
    reenact_cache::sha256_of_parts(parts)[..20].into()
}
