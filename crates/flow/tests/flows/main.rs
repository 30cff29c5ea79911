//! Flows as text, and on a device that plays back a list of observations.

mod playback;
mod running;
mod secrets;
mod yaml;
