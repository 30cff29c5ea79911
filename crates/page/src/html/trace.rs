//! A stack trace, given as Java prints it.

use maud::{Markup, html};
use reenact_device::Frame;

/// A recursion repeats its frames, and its first few tell all.
const MOST_APP_FRAMES: usize = 12;

/// The app's own frames, then all of it.
pub fn show(trace: &str) -> Markup {
    let own = app_frames(trace);
    html! {
        @if !own.is_empty() {
            p .muted { "The app's own frames, from the root cause outwards:" }
            ol .frames { @for frame in &own { li { code { (frame) } } } }
        }
        @if !trace.is_empty() {
            details open[own.is_empty()] { summary { "The whole trace" } (whole(trace)) }
        }
    }
}

pub fn whole(trace: &str) -> Markup {
    html! {
        pre .trace tabindex="0" {
            @for line in trace.lines() {
                @if app_frame(line).is_some() { mark { (line) } }
                @else if line.starts_with('\t') { (line) }
                @else { b { (line) } }
                "\n"
            }
        }
    }
}

fn app_frames(trace: &str) -> Vec<&str> {
    let mut own = Vec::new();
    let lines = trace.rsplit("\nCaused by: ").flat_map(str::lines);
    for frame in lines.filter_map(app_frame) {
        if own.len() < MOST_APP_FRAMES && !own.contains(&frame) {
            own.push(frame);
        }
    }
    own
}

fn app_frame(line: &str) -> Option<&str> {
    let text = line.strip_prefix("\tat ")?;
    let frame = Frame {
        class: text.split_once('(')?.0.rsplit_once('.')?.0.into(),
        ..Frame::default()
    };
    frame.is_app().then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_causes_frames_come_first() {
        let trace = "Outer\n\tat android.app.Activity.run(A.java:1)\n\tat my.Main.run(M.java:2)\n\
            Caused by: Root\n\tat java.util.List.get(L.java:3)\n\tat my.Store.get(S.java:4)\n";
        assert_eq!(
            app_frames(trace),
            ["my.Store.get(S.java:4)", "my.Main.run(M.java:2)"]
        );
    }
}
