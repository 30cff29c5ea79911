//! What goes over the JVM's standard streams: one JSON object a line.
//!
//! The app runs inside the JVM, so a reply is a stranger's word.

use base64::prelude::{BASE64_STANDARD, Engine};
use reenact_device::{Action, Bounds, Gap, Observation, Pace, Profile, Screen};
use serde::{Deserialize, Serialize};

use crate::blame::{self, Crash};

const MOST_WIDGETS: usize = 10_000;
const MOST_GAPS: usize = 100;

/// Far beyond any display, and small enough that an area fits an `i32`.
const FARTHEST: i32 = 20_000;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

#[derive(Debug, Serialize)]
#[serde(tag = "request", rename_all = "snake_case")]
pub enum Request<'a> {
    Install { profile: &'a Profile },
    Perform { action: &'a Action, pace: Pace },
    Screenshot,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    /// The APK cannot be installed.
    pub refused: Option<String>,
    /// A fault of the device.
    pub error: Option<String>,
    /// The JVM should be replaced before the next install.
    pub retire: bool,
    screen: Screen,
    crash: Option<Crash>,
    gaps: Vec<Gap>,
    png: String,
}

impl Reply {
    pub fn into_observation(self) -> Observation {
        let mut gaps = self.gaps;
        gaps.sort_by_key(|gap| !gap.fatal);
        gaps.truncate(MOST_GAPS);
        let judged = self.crash.map(blame::judge);
        let failure = judged.and_then(|judged| judged.map_err(|gap| gaps.push(gap)).ok());
        Observation {
            screen: made_sound(self.screen),
            failure,
            gaps,
        }
    }

    pub fn into_png(self) -> Option<Vec<u8>> {
        let bytes = BASE64_STANDARD.decode(self.png).ok()?;
        bytes.starts_with(PNG_SIGNATURE).then_some(bytes)
    }
}

/// Keeps the promises of [`Screen`], on which other crates index and calculate.
fn made_sound(mut screen: Screen) -> Screen {
    screen.widgets.truncate(MOST_WIDGETS);
    screen.display = within_reach(screen.display);
    for (index, widget) in screen.widgets.iter_mut().enumerate() {
        widget.parent = widget.parent.filter(|&parent| parent < index);
        widget.bounds = within_reach(widget.bounds);
    }
    screen
}

fn within_reach(bounds: Bounds) -> Bounds {
    let [left, top] = [bounds.left, bounds.top].map(|edge| edge.clamp(-FARTHEST, FARTHEST));
    Bounds {
        left,
        top,
        right: bounds.right.clamp(left, FARTHEST),
        bottom: bounds.bottom.clamp(top, FARTHEST),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_screen_is_safe_to_walk(widgets: Vec<(Option<u8>, [i32; 4])>) {
            let widgets = widgets.iter().map(|(parent, [left, top, right, bottom])| {
                let bounds = json!({ "left": left, "top": top, "right": right, "bottom": bottom });
                json!({ "parent": parent, "bounds": bounds })
            });
            let reply = json!({ "screen": { "widgets": widgets.collect::<Vec<_>>() } });
            let screen = Reply::deserialize(reply).unwrap().into_observation().screen;
            for (index, widget) in screen.widgets.iter().enumerate() {
                prop_assert!(widget.parent.is_none_or(|parent| parent < index));
                let area = widget.bounds.width().checked_mul(widget.bounds.height());
                prop_assert!(area.is_some_and(|area| area >= 0));
            }
        }
    }

    #[test]
    fn only_a_png_is_a_screenshot() {
        let reply = |bytes: &[u8]| Reply {
            png: BASE64_STANDARD.encode(bytes),
            ..Reply::default()
        };
        assert!(reply(PNG_SIGNATURE).into_png().is_some());
        assert!(reply(b"<script>").into_png().is_none());
    }
}
