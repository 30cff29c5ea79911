//! Maestro flows as plain data.
//!
//! A [`Flow`] is a header and a list of [`Command`]s, which find widgets by [`Selector`].
//! [`Flow::read`] and [`Flow::to_yaml`] go from and to Maestro's YAML. A [`Player`] performs
//! commands on a device one at a time, and [`replay`] runs a whole flow as a test.

mod command;
mod flow;
mod pattern;
mod player;
mod read;
mod replay;
mod script;
mod selector;
mod sentence;
mod write;

pub use command::{Command, Condition, Direction, Gesture, Spot, Stroke, Target};
pub use flow::Flow;
pub use pattern::Pattern;
pub use player::{Halt, Player, Timings};
pub use read::FlowError;
pub use replay::{FailureSummary, Outcome, Replay, replay};
pub use selector::{Relation, Selector};
