//! Maestro flows as plain data.
//!
//! A [`Flow`] is a header and a list of [`Command`]s, which find widgets by [`Selector`].
//! [`Flow::read`] and [`Flow::to_yaml`] go from and to Maestro's YAML. A [`Player`] performs
//! commands on a device one at a time, and [`replay`] runs a whole flow as a test.
//!
//! What a flow takes from its [`Environment`] is secret: commands hold stand-ins for it, and the
//! player masks it in all that the device tells.

mod command;
mod cover;
mod environment;
mod export;
mod filler;
mod flow;
mod masked;
mod pattern;
mod player;
mod read;
mod replay;
mod script;
mod selector;
mod sentence;
mod setting;
mod write;

pub use command::{Command, Condition, Direction, Gesture, Spot, Stroke, Target};
pub use environment::Environment;
pub use export::{ExportError, ExportedTest, Framework};
pub use filler::Filler;
pub use flow::Flow;
pub use pattern::Pattern;
pub use player::{Halt, Player, Timings};
pub use read::{FlowError, Suite, Tags};
pub use replay::{FailureSummary, Outcome, Replay, Watcher, replay, replay_with};
pub use selector::{Relation, Selector};
