//! comment.md: the result as a reply to the issue.

use reenact_search::Verdict;

use crate::markdown::{block, code, text};
use crate::{Dossier, words};

/// These keep the whole under the 65,536 characters that GitHub takes.
const LONGEST_BLOCK: usize = 12_000;
const LONGEST_LIST: usize = 5_000;
const LONGEST_LINE: usize = 400;

pub fn write(dossier: &Dossier) -> String {
    let found = dossier.found;
    let mut parts = vec![format!(
        "**{}** in {} on {}. {}\n",
        words::verdict(found.verdict),
        line(&dossier.app_name()),
        line(&words::phone(&found.profile, dossier.device)),
        line(&found.reason),
    )];
    let other_version = dossier.other_version();
    parts.extend(other_version.map(|it| format!("The report is of version {}.\n", line(it))));
    if let Some(failure) = &found.failure {
        let headline = words::shortened(&words::headline(failure), LONGEST_LINE);
        parts.push(match (failure.kind.is_check(), words::detail(failure)) {
            (true, _) => format!("> {}\n", text(&headline)),
            (false, None) => format!("> {}\n", code(&headline)),
            (false, Some(message)) => format!("> {}: {}\n", code(&headline), line(message)),
        });
    }
    parts.extend(actions(dossier));
    if dossier.is_miss() {
        let steps = found.steps.iter().map(|step| {
            let tick = if step.matched { 'x' } else { ' ' };
            format!("- [{tick}] {}", line(&step.text))
        });
        parts.extend(list("The reported steps that could be performed", steps));
        let questions = found.questions.iter().map(|it| bullet(it));
        parts.extend(list("It would help to know", questions));
    }
    if found.verdict == Verdict::Inconclusive {
        let gaps = dossier.gaps().into_iter().map(|gap| bullet(&gap.what));
        parts.extend(list("Where this device differs from a phone", gaps));
    }
    if let Some(crash) = dossier.crash() {
        let trace = words::shortened(&crash.trace, LONGEST_BLOCK);
        parts.push(folded("Stack trace", &block("text", &trace)));
    }
    let yaml = found.flow.as_ref().map(|saved| saved.flow.to_yaml());
    if let Some(yaml) = yaml.filter(|yaml| yaml.len() <= LONGEST_BLOCK) {
        let usage = "Save it as `flow.yaml` and run `reenact replay app.apk flow.yaml`.";
        let body = format!("{}\n{usage}\n", block("yaml", &yaml));
        parts.push(folded("Maestro flow", &body));
    }
    parts.join("\n")
}

fn actions(dossier: &Dossier) -> Option<String> {
    dossier.flow()?;
    let title = match dossier.found.flow {
        Some(_) => "Steps, from a fresh install",
        None => "How far it got, from a fresh install",
    };
    let actions = dossier.found.actions.iter().enumerate();
    let actions = actions.map(|(index, action)| match dossier.origin(index) {
        Some(origin) => format!("{} *({origin})*", line(&action.text)),
        None => line(&action.text),
    });
    let mut actions: Vec<_> = actions.collect();
    if actions.is_empty() {
        actions.push("Open the app".into());
    }
    list(title, words::numbered(actions))
}

fn line(words: &str) -> String {
    text(&words::shortened(words, LONGEST_LINE))
}

fn bullet(words: &str) -> String {
    format!("- {}", line(words))
}

fn list(title: &str, mut items: impl Iterator<Item = String>) -> Option<String> {
    let mut list = format!("**{title}**\n\n{}\n", items.next()?);
    while let Some(item) = items.next() {
        if list.len() + item.len() > LONGEST_LIST {
            list += &format!("\nand {} more\n", items.count() + 1);
            break;
        }
        list += &format!("{item}\n");
    }
    Some(list)
}

fn folded(summary: &str, body: &str) -> String {
    format!("<details><summary>{summary}</summary>\n\n{body}\n</details>\n")
}
