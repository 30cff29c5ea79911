//! The Java that steps are written in. A test gets only the members and imports that it uses.

use std::collections::BTreeSet;

use super::Framework;

const SHARED: &str = include_str!("../../data/Shared.java");
const ESPRESSO: &str = include_str!("../../data/Espresso.java");
const UI_AUTOMATOR: &str = include_str!("../../data/UiAutomator.java");
const ALWAYS_IMPORTED: [&str; 3] = [
    "import androidx.test.ext.junit.runners.AndroidJUnit4;",
    "import org.junit.Test;",
    "import org.junit.runner.RunWith;",
];

pub struct Library {
    imports: BTreeSet<String>,
    members: Vec<Member>,
}

/// A field or method, with its comment.
struct Member {
    name: String,
    source: String,
}

impl Member {
    /// JUnit calls those that it marks. One named `undoX` is needed only where `x` is.
    fn is_needed(&self, used: &BTreeSet<&str>) -> bool {
        match self.name.strip_prefix("undo") {
            Some(done) => used.contains(done.to_lowercase().as_str()),
            None => {
                self.source.contains("  public void ") && !self.source.contains("private ")
                    || used.contains(self.name.as_str())
            }
        }
    }
}

impl Library {
    pub fn of(framework: Framework) -> Self {
        let (own, node) = match framework {
            Framework::Espresso => (ESPRESSO, "View"),
            Framework::UiAutomator => (UI_AUTOMATOR, "AccessibilityNodeInfo"),
        };
        let files = [own.to_owned(), SHARED.replace("Node", node)];
        let lines = files.iter().flat_map(|file| file.lines());
        let imports = lines.filter(|line| line.starts_with("import "));
        let mut members: Vec<_> = files.iter().flat_map(|file| members(file)).collect();
        members.sort_by_key(|member| !member.source.trim_end().ends_with(';'));
        Self {
            imports: imports.map(String::from).collect(),
            members,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.members.iter().any(|member| member.name == name)
    }

    pub fn members_for(&self, code: &str) -> String {
        let mut used = names(code);
        loop {
            let needed = self.members.iter().filter(|it| it.is_needed(&used));
            let sources: Vec<_> = needed.map(|member| &member.source).collect();
            let known = used.len();
            used.extend(sources.iter().flat_map(|source| names(source)));
            if used.len() == known {
                return sources.iter().map(|it| format!("\n{it}")).collect();
            }
        }
    }

    pub fn imports_for(&self, code: &str) -> String {
        let used = names(code);
        let is_used = |line: &&str| {
            line.rsplit(['.', ';'])
                .nth(1)
                .is_some_and(|it| used.contains(it))
        };
        let mut lines: BTreeSet<_> = self
            .imports
            .iter()
            .map(String::as_str)
            .filter(is_used)
            .collect();
        lines.extend(ALWAYS_IMPORTED);
        let (members, classes): (Vec<&str>, Vec<&str>) = lines
            .iter()
            .partition(|line| line.starts_with("import static "));
        format!("{}\n\n{}\n", members.join("\n"), classes.join("\n"))
    }
}

/// The members of a file's one class. An empty line ends one, unless its braces are still open.
fn members(file: &str) -> Vec<Member> {
    let body = file.lines().skip_while(|line| !line.starts_with("class "));
    let body: Vec<_> = body.skip(1).take_while(|line| *line != "}").collect();
    let is_joined = |line: &&str, next: &&str| !line.is_empty() || next.starts_with("   ");
    let member = |lines: &[&str]| {
        let source = format!("{}\n", lines.join("\n").trim_end());
        let head = code_lines(&source).find(|line| !line.starts_with('@'))?;
        let before_body = head.split(['(', '=', ';', '{']).next()?;
        let name = before_body.split_whitespace().last()?.into();
        Some(Member { name, source })
    };
    body.chunk_by(is_joined).filter_map(member).collect()
}

fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    let lines = source.lines().map(str::trim);
    lines.filter(|line| !line.starts_with(['/', '*']))
}

/// The words of some code that follow no dot. Those of its strings are among them, which at worst keeps a member.
fn names(code: &str) -> BTreeSet<&str> {
    let is_gap = |it: char| !it.is_ascii_alphanumeric() && !['_', '.'].contains(&it);
    code_lines(code)
        .flat_map(|line| line.split(is_gap))
        .flat_map(|path| path.split('.').next())
        .collect()
}
