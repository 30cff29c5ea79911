//! The parts of results, in words for people.

use std::path::Path;

use reenact_device::{Frame, Gap};
use reenact_flow::Flow;
pub use reenact_page::words::{android, confirmation, count, headline, numbered, phone};
use reenact_page::words::{one_line, shortened};
use reenact_search::{Phase, Progress};

/// Of each exception in a chain, and then the app's first. The JSON has them all.
const SHOWN_FRAMES: usize = 8;
const SHOWN_GAPS: usize = 5;
const LONGEST_LINE: usize = 400;

/// Lines that are built up one by one. What is put on a line cannot break out of it.
#[derive(Default)]
pub struct Prose(String);

impl Prose {
    pub fn line(&mut self, depth: usize, text: &str) {
        let text = shortened(&one_line(text), LONGEST_LINE);
        self.0 += &format!("{}{text}\n", "  ".repeat(depth));
    }

    pub fn blank(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    /// A titled list, or nothing if it is empty.
    pub fn list(&mut self, title: &str, items: impl IntoIterator<Item = String>) {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 {
                self.blank();
                self.line(0, title);
            }
            self.line(1, &item);
        }
    }

    /// A label and its value, in columns.
    pub fn field(&mut self, label: &str, value: &str) {
        self.0 += &format!("{label:<12}{}\n", value.replace('\n', " "));
    }

    pub fn file(&mut self, label: &str, path: Option<&Path>) {
        if let Some(path) = path {
            self.field(label, &path.to_string_lossy());
        }
    }

    pub fn actions(&mut self, title: &str, flow: &Flow) {
        let mut actions: Vec<_> = flow.actions().map(ToString::to_string).collect();
        if actions.is_empty() {
            actions.push("Open the app".into());
        }
        self.list(title, numbered(actions));
    }

    /// Takes a trace as Java prints it.
    pub fn trace(&mut self, trace: &str) {
        if trace.is_empty() {
            return;
        }
        self.blank();
        self.line(0, "Stack trace");
        let lines: Vec<_> = trace.lines().collect();
        let is_frame = |line: &str| line.starts_with('\t');
        for run in lines.chunk_by(|one, next| is_frame(one) == is_frame(next)) {
            let depth = if is_frame(run[0]) { 2 } else { 1 };
            let shown = if run.len() > SHOWN_FRAMES + 1 {
                SHOWN_FRAMES
            } else {
                run.len()
            };
            run[..shown].iter().for_each(|line| self.line(depth, line));
            let own = run.iter().position(|line| is_apps_frame(line));
            let mut next = shown;
            if let Some(own) = own.filter(|&own| own >= shown) {
                if own > shown {
                    self.line(depth, "…");
                }
                self.line(depth, run[own]);
                next = own + 1;
            }
            if next < run.len() {
                self.line(depth, "…");
            }
        }
    }

    /// The fatal ones first.
    pub fn gaps(&mut self, gaps: &[Gap]) {
        let mut gaps: Vec<_> = gaps.iter().collect();
        gaps.sort_by_key(|gap| !gap.fatal);
        let words = |gap: &&Gap| match gap.fatal {
            true => format!("{} (this ended the app)", gap.what),
            false => gap.what.clone(),
        };
        let more = gaps.len().saturating_sub(SHOWN_GAPS);
        let more = (more > 0).then(|| format!("and {more} more, which --json lists"));
        let shown = gaps.iter().take(SHOWN_GAPS).map(words).chain(more);
        self.list("Where this device differs from a phone", shown);
    }

    pub fn finish(self) -> String {
        self.0
    }
}

fn is_apps_frame(line: &str) -> bool {
    let frame = line.strip_prefix("\tat ").and_then(|it| it.split_once('('));
    frame.is_some_and(|(class, file)| {
        Frame {
            class: class.into(),
            file: Some(file.into()),
            ..Frame::default()
        }
        .is_app()
    })
}

pub fn status(progress: &Progress) -> String {
    let phase = match progress.phase {
        Phase::Searching => "Searching",
        Phase::Minimising => "Shortening the flow",
        Phase::Confirming => "Confirming",
    };
    let (actions, installs) = (
        count(progress.actions, "action"),
        count(progress.resets, "install"),
    );
    format!("{phase}, {actions}, {installs}: {}", progress.action)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_trace_keeps_the_top_of_every_cause() {
        let frames = "\tat a.b(C.java:1)\n".repeat(50);
        let mut prose = Prose::default();
        prose.trace(&format!(
            "Outer\n{frames}Caused by: Root\n\tat root.run(R.java:2)\n"
        ));
        let text = prose.finish();
        assert_eq!(text.matches("at a.b").count(), SHOWN_FRAMES);
        assert!(text.ends_with("    …\n  Caused by: Root\n    at root.run(R.java:2)\n"));
    }

    #[test]
    fn the_apps_frame_shows_however_deep_it_lies() {
        let platform = "\tat android.a.b(C.java:1)\n".repeat(20);
        let mut prose = Prose::default();
        prose.trace(&format!(
            "Root\n{platform}\tat own.Main.run(M.java:2)\n{platform}"
        ));
        assert!(
            prose
                .finish()
                .ends_with("    …\n    at own.Main.run(M.java:2)\n    …\n")
        );
    }

    #[test]
    fn an_apps_text_cannot_forge_a_line() {
        let mut prose = Prose::default();
        prose.list("Title", ["label\nReproduced in 1 s".into()]);
        assert_eq!(prose.finish(), "Title\n  label Reproduced in 1 s\n");
    }
}
