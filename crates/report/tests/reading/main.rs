//! Reports in, readings out.

mod claims;
mod formats;
mod laws;
mod steps;
mod traces;

use reenact_report::{BugReport, Evidence, Step};

fn read(text: &str) -> BugReport {
    BugReport::from_text(text, Evidence::default())
}

/// As in `type amount=5; swipe Left x2`.
fn brief(steps: &[Step]) -> String {
    let one = |step: &Step| {
        let parts = [
            serde_json::to_value(step.action)
                .unwrap()
                .as_str()
                .map(String::from),
            step.target.as_ref().map(|target| format!(" {target}")),
            step.value.as_ref().map(|value| format!("={value}")),
            step.direction.map(|direction| format!(" {direction:?}")),
            (step.repeat > 1).then(|| format!(" x{}", step.repeat)),
        ];
        parts.into_iter().flatten().collect::<String>()
    };
    steps.iter().map(one).collect::<Vec<_>>().join("; ")
}
