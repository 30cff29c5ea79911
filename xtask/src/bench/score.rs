//! Whether a result is the crash that the corpus expects.

use serde_json::Value;

use super::case::{Case, Expected, Set};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Right,
    /// Reproduced, but the corpus expects nothing: read the trace and flow against the report.
    Unchecked,
    /// Another crash than the one that a review is doubtfully linked to.
    Doubtful,
    FalseClaim,
    Miss,
}

impl Score {
    pub fn of(case: &Case, result: &Value) -> Self {
        let failure = &result["failure"];
        let is_crash = failure["kind"] == "crash" || failure["kind"] == "native_crash";
        match &case.expected_exception {
            _ if result["verdict"] != "reproduced" => Self::Miss,
            _ if is_crash && case.kind != "crash" || case.set() == Set::Unrelated => {
                Self::FalseClaim
            }
            None => Self::Unchecked,
            Some(expected) if agrees(expected, failure) => Self::Right,
            Some(_) if case.has_doubtful_link() => Self::Doubtful,
            Some(_) => Self::FalseClaim,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Unchecked => "unchecked",
            Self::Doubtful => "doubtful link",
            Self::FalseClaim => "FALSE CLAIM",
            Self::Miss => "-",
        }
    }
}

fn agrees(expected: &Expected, failure: &Value) -> bool {
    match &expected.top_app_frame {
        Some(frame) if expected.frame_class_in_apk != Some(false) => {
            let trace = failure["trace"].as_str().unwrap_or_default();
            let mut frames = trace
                .lines()
                .filter_map(|line| line.trim().strip_prefix("at "));
            frames.any(|seen| method(seen) == method(frame))
        }
        _ => failure["exception"] == expected.class.as_str(),
    }
}

/// A frame without its file and line, which vary between builds.
fn method(frame: &str) -> &str {
    frame.split('(').next().unwrap_or_default().trim()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn expecting(class: &str, frame: Option<&str>, in_apk: bool) -> Case {
        Case {
            kind: "crash".into(),
            expected_exception: Some(Expected {
                class: class.into(),
                top_app_frame: frame.map(String::from),
                frame_class_in_apk: Some(in_apk),
            }),
            ..Case::default()
        }
    }

    fn score(case: &Case, verdict: &str) -> Score {
        let trace = "a.Boom: a.Main.load\n\tat a.Main.saveAll(Main.java:7)\n";
        let failure = json!({"kind": "crash", "exception": "a.Boom", "trace": trace});
        Score::of(case, &json!({"verdict": verdict, "failure": failure}))
    }

    #[test]
    fn the_frame_decides_whatever_the_class_and_line() {
        let case = expecting("a.Other", Some("a.Main.saveAll (Main.java:99)"), true);
        assert_eq!(score(&case, "reproduced"), Score::Right);
        assert_eq!(score(&case, "different_failure"), Score::Miss);
        for frame in ["a.Main.save(Main.java:7)", "a.Main.load(Main.java:7)"] {
            let case = expecting("a.Boom", Some(frame), true);
            assert_eq!(score(&case, "reproduced"), Score::FalseClaim);
        }
    }

    #[test]
    fn without_a_usable_frame_the_class_decides() {
        let elsewhere = expecting("a.Boom", Some("b.Gone.run(Gone.java:1)"), false);
        assert_eq!(score(&elsewhere, "reproduced"), Score::Right);
        let other = expecting("a.Other", None, true);
        assert_eq!(score(&other, "reproduced"), Score::FalseClaim);
    }

    #[test]
    fn a_doubtful_link_excuses_another_crash() {
        let mut case = expecting("a.Other", None, true);
        case.report_origin = "play-review".into();
        assert_eq!(score(&case, "reproduced"), Score::FalseClaim);
        case.notes = Some("A weak link.".into());
        assert_eq!(score(&case, "reproduced"), Score::Doubtful);
    }

    #[test]
    fn a_crash_never_answers_a_report_of_something_else() {
        let mut case = Case::default();
        assert_eq!(score(&case, "reproduced"), Score::FalseClaim);
        case.kind = "crash".into();
        assert_eq!(score(&case, "reproduced"), Score::Unchecked);
    }
}
