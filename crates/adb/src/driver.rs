//! The two ways to read the display and to touch it. Android lets only one read at a time.

mod fast;
mod stock;

use reenact_device::Point;

use crate::link::Link;
use crate::{Hierarchy, Result};
pub use fast::Fast;
pub use stock::{Stock, input};

const LONG_PRESS_MILLIS: u32 = 1000;

/// Android's key codes.
pub mod key {
    /// Means nothing to any app.
    pub const UNKNOWN: u32 = 0;
    pub const HOME: u32 = 3;
    pub const BACK: u32 = 4;
    pub const ENTER: u32 = 66;
    pub const DELETE: u32 = 67;
    pub const MENU: u32 = 82;
    pub const MOVE_END: u32 = 123;
    pub const WAKE_UP: u32 = 224;
}

/// What came of reading the display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dump {
    Read(Hierarchy),
    /// No window answered: there is a transition, or the app hangs.
    Nothing,
    /// The display never stopped changing.
    Restless,
}

pub trait Driver: Send {
    /// The display as it is now.
    fn dump(&mut self, link: &Link) -> Result<Dump>;

    /// The display once it has stopped changing.
    fn quiet_dump(&mut self, link: &Link) -> Result<Dump>;

    fn tap(&mut self, link: &Link, at: Point) -> Result<()>;

    fn double_tap(&mut self, link: &Link, at: Point) -> Result<()>;

    fn long_press(&mut self, link: &Link, at: Point) -> Result<()>;

    fn swipe(&mut self, link: &Link, from: Point, to: Point, millis: u32) -> Result<()>;

    fn press(&mut self, link: &Link, key: u32) -> Result<()>;

    /// Adds any text to the end of the focused field, or with `is_empty` fills it. False if this
    /// driver cannot.
    fn add_text(&mut self, _link: &Link, _text: &str, _is_empty: bool) -> Result<bool> {
        Ok(false)
    }

    /// The latest toast since the last call, if this driver sees toasts.
    fn take_toast(&mut self, _link: &Link) -> Result<Option<String>> {
        Ok(None)
    }

    /// Learns the value that the setting `user_rotation` is to keep.
    fn keep_rotation(&mut self, _quarters: u8) {}

    /// Whether it may go on describing the display of an app that hangs.
    fn has_cache(&self) -> bool {
        false
    }
}
