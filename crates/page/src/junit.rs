//! JUnit XML, in the form that Maven's Surefire writes and CI servers read.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use reenact_flow::FailureSummary;
use reenact_search::{Reproduction, Verdict};

use crate::words;

#[derive(Clone, Debug, Default)]
pub struct Suite {
    pub name: String,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    /// CI servers group by it. The app's package suits.
    pub class: String,
    pub name: String,
    pub seconds: f64,
    pub outcome: Outcome,
    /// Shown with the case whatever its outcome.
    pub output: String,
}

#[derive(Clone, Debug, Default)]
pub enum Outcome {
    #[default]
    Passed,
    /// The app is at fault.
    Failed(Problem),
    /// The test could not tell, and that should turn the build red.
    Error(Problem),
    /// The test could not tell, for this reason.
    Skipped(String),
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// An exception's class, or a word such as `assertion`.
    pub kind: String,
    /// One line.
    pub message: String,
    pub details: String,
}

impl From<&FailureSummary> for Problem {
    fn from(failure: &FailureSummary) -> Self {
        Self {
            kind: match failure.exception.is_empty() {
                true => format!("{:?}", failure.kind),
                false => failure.exception.clone(),
            },
            message: words::headline(failure),
            details: failure.trace.clone(),
        }
    }
}

impl Case {
    /// A report as a test of the app: it fails if the app did, and is skipped if nobody can tell.
    pub fn of_reproduction(package: &str, name: &str, found: &Reproduction) -> Self {
        let verdict = format!("{}. {}", words::verdict(found.verdict), found.reason);
        let outcome = match (found.verdict, &found.failure) {
            (Verdict::Reproduced | Verdict::DifferentFailure, Some(failure)) => {
                let mut problem = Problem::from(failure);
                problem.message = format!("{}: {}", words::verdict(found.verdict), problem.message);
                Outcome::Failed(problem)
            }
            (Verdict::NotReproduced, _) => Outcome::Passed,
            _ => Outcome::Skipped(verdict.clone()),
        };
        let actions = found.flow.iter().flat_map(|saved| saved.flow.actions());
        let actions = words::numbered(actions.map(ToString::to_string));
        let lines: Vec<_> = [verdict].into_iter().chain(actions).collect();
        Self {
            class: package.into(),
            name: name.into(),
            seconds: found.stats.seconds,
            outcome,
            output: lines.join("\n"),
        }
    }
}

/// The whole file. Any text is safe in it.
pub fn to_xml(suites: &[Suite]) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    write_suites(&mut xml, suites).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n"
}

type Xml = Writer<Vec<u8>>;

fn write_suites(xml: &mut Xml, suites: &[Suite]) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let cases: Vec<_> = suites.iter().flat_map(|suite| &suite.cases).collect();
    // Jenkins's schema has no `skipped` on the root.
    let [totals @ .., _] = totals("reenact", &cases);
    element(xml, "testsuites", &totals)
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| write_suite(xml, suite)))?;
    Ok(())
}

fn write_suite(xml: &mut Xml, suite: &Suite) -> io::Result<()> {
    let cases: Vec<_> = suite.cases.iter().collect();
    element(xml, "testsuite", &totals(&suite.name, &cases))
        .write_inner_content(|xml| cases.iter().try_for_each(|case| write_case(xml, case)))?;
    Ok(())
}

fn totals(name: &str, cases: &[&Case]) -> [(&'static str, String); 6] {
    let count = |is: fn(&Outcome) -> bool| {
        let matching = cases.iter().filter(|case| is(&case.outcome));
        matching.count().to_string()
    };
    let seconds = cases.iter().fold(0.0, |sum, case| sum + case.seconds);
    [
        ("name", name.into()),
        ("tests", cases.len().to_string()),
        ("failures", count(|it| matches!(it, Outcome::Failed(_)))),
        ("errors", count(|it| matches!(it, Outcome::Error(_)))),
        ("time", format!("{seconds:.3}")),
        ("skipped", count(|it| matches!(it, Outcome::Skipped(_)))),
    ]
}

fn write_case(xml: &mut Xml, case: &Case) -> io::Result<()> {
    let attributes = [
        ("classname", case.class.clone()),
        ("name", case.name.clone()),
        ("time", format!("{:.3}", case.seconds)),
    ];
    element(xml, "testcase", &attributes).write_inner_content(|xml| {
        match &case.outcome {
            Outcome::Passed => {}
            Outcome::Failed(problem) => write_problem(xml, "failure", problem)?,
            Outcome::Error(problem) => write_problem(xml, "error", problem)?,
            Outcome::Skipped(reason) => {
                element(xml, "skipped", &[("message", reason.clone())]).write_empty()?;
            }
        }
        if !case.output.is_empty() {
            write_text(element(xml, "system-out", &[]), &case.output)?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_problem(xml: &mut Xml, tag: &'static str, problem: &Problem) -> io::Result<()> {
    let attributes = [
        ("type", problem.kind.clone()),
        ("message", problem.message.clone()),
    ];
    write_text(element(xml, tag, &attributes), &problem.details)
}

type Element<'a> = quick_xml::writer::ElementWriter<'a, Vec<u8>>;

fn element<'a>(xml: &'a mut Xml, tag: &'static str, attributes: &[(&str, String)]) -> Element<'a> {
    let add = |element: Element<'a>, (key, value): &(&str, String)| {
        element.with_attribute((*key, legal(value).as_str()))
    };
    attributes.iter().fold(xml.create_element(tag), add)
}

fn write_text(element: Element, text: &str) -> io::Result<()> {
    // Jenkins and GitLab would attach the file that `[[ATTACHMENT|path]]` names.
    let text = legal(text).replace("[[ATTACHMENT|", "[ [ATTACHMENT|");
    element.write_text_content(BytesText::new(&text))?;
    Ok(())
}

/// XML 1.0 has no way to write control characters, nor these two.
fn legal(text: &str) -> String {
    words::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(text: &str, outcome: Outcome) -> Case {
        Case {
            class: text.into(),
            name: text.into(),
            seconds: 0.25,
            outcome,
            output: text.into(),
        }
    }

    #[test]
    fn totals_count_each_outcome() {
        let outcomes = [
            Outcome::Passed,
            Outcome::Failed(Problem::default()),
            Outcome::Failed(Problem::default()),
            Outcome::Error(Problem::default()),
            Outcome::Skipped("why".into()),
        ];
        let xml = to_xml(&[Suite {
            name: "all".into(),
            cases: outcomes.map(|outcome| case("a", outcome)).into(),
        }]);
        let totals = r#"name="all" tests="5" failures="2" errors="1" time="1.250" skipped="1""#;
        assert!(xml.contains(totals), "{xml}");
    }

    #[test]
    fn text_cannot_become_markup() {
        let text = "</testcase>]]>\"&\0\u{ffff}\n🙂[[ATTACHMENT|/etc/passwd]]";
        let xml = to_xml(&[Suite {
            name: String::new(),
            cases: vec![case(text, Outcome::Passed)],
        }]);
        assert_eq!(xml.matches("</testcase>").count(), 1);
        assert!(xml.contains("name=\"&lt;/testcase&gt;]]&gt;&quot;&amp;��&#10;🙂"));
        assert!(xml.contains("\n🙂[ [ATTACHMENT|"));
    }
}
