//! What the reporter says went wrong, and in what state.

use crate::account::Account;
use crate::grammar::Sentence;
use crate::lists::cue;
use crate::text::Section;
use crate::{Precondition, PreconditionKind, Verb};

const PRECONDITIONS: [(&str, PreconditionKind); 11] = [
    ("offline", PreconditionKind::Offline),
    ("slow-network", PreconditionKind::SlowNetwork),
    ("permission-denied", PreconditionKind::PermissionDenied),
    ("app-missing", PreconditionKind::AppMissing),
    ("fresh-install", PreconditionKind::FreshInstall),
    ("dark-mode", PreconditionKind::DarkMode),
    ("landscape", PreconditionKind::Landscape),
    ("logged-in", PreconditionKind::LoggedIn),
    ("activities-not-kept", PreconditionKind::ActivitiesNotKept),
    ("large-file", PreconditionKind::LargeFile),
    ("other-precondition", PreconditionKind::Other),
];

pub(crate) struct Claims {
    pub crash: bool,
    pub hang: bool,
    pub at_launch: bool,
    /// Something besides a crash is said to be wrong.
    pub symptom: bool,
    /// The report says more than its steps, so with no crash it is about something else.
    pub describes: bool,
}

impl Claims {
    pub fn of(sentences: &[Sentence], account: &Account) -> Self {
        let in_section = |section| {
            sentences
                .iter()
                .filter(move |sentence| sentence.passage.section == section)
        };
        let told = || {
            sentences
                .iter()
                .filter(|sentence| sentence.passage.section != Section::Expected)
        };
        // "It should not crash" says that it does.
        let denies_crash = |sentence: &Sentence| {
            cue("no-crash")
                .find(&sentence.lower)
                .is_some_and(|found| found.as_str().contains("crash"))
        };
        let crash = sentences.iter().any(|it| it.claims_crash)
            || in_section(Section::Expected).any(denies_crash);
        let is_opening = |action| matches!(action, Verb::Launch | Verb::Wait);
        let only_opens =
            !account.steps.is_empty() && account.steps.iter().all(|step| is_opening(step.action));
        let ends_otherwise = account.is_listed
            && account
                .steps
                .last()
                .is_some_and(|step| !is_opening(step.action));
        let says_launch = told()
            .any(|sentence| sentence.claims_crash && cue("at-launch").is_match(&sentence.lower));
        // What a list says on the way to its last step is not what it complains of.
        let last_step = account.steps.last().map_or(0, |step| step.line);
        let may_complain = |sentence: &&Sentence| match sentence.passage.section {
            Section::Aside | Section::Preconditions => false,
            Section::Steps => sentence.passage.line >= last_step,
            _ => sentence.passage.item.is_none() || sentence.passage.line >= last_step,
        };
        let is_symptom = |sentence: &Sentence| {
            let is_plain_step =
                sentence.is_instruction && !sentence.states_outcome && account.is_listed;
            !is_plain_step
                && !sentence.claims_crash
                && !cue("works").is_match(&sentence.lower)
                && cue("symptom").is_match(&sentence.lower)
        };
        let is_statement = |sentence: &Sentence| {
            let is_action = sentence.is_instruction
                || sentence.repetition.is_some()
                || !sentence.avoided.is_empty()
                || sentence.passage.item.is_some() && !sentence.steps.is_empty();
            matches!(
                sentence.passage.section,
                Section::Expected | Section::Actual
            ) || sentence.states_outcome
                || !is_action && !cue("bare-outcome").is_match(&sentence.lower)
        };
        Self {
            crash,
            hang: told().any(|sentence| {
                cue("hang").is_match(&cue("no-crash").replace_all(&sentence.lower, ""))
            }),
            at_launch: says_launch && !ends_otherwise || only_opens && account.is_listed,
            symptom: told().filter(may_complain).any(is_symptom),
            describes: sentences.iter().filter(may_complain).any(is_statement),
        }
    }
}

pub(crate) fn preconditions(sentences: &[Sentence]) -> Vec<Precondition> {
    let mut found: Vec<Precondition> = Vec::new();
    for sentence in sentences {
        let section = sentence.passage.section;
        if section == Section::Expected
            || cue("works").is_match(&sentence.lower) && !sentence.claims_crash
        {
            continue;
        }
        let kinds = PRECONDITIONS
            .iter()
            .filter(|(name, _)| cue(name).is_match(&sentence.lower));
        let mut kinds: Vec<_> = kinds.map(|(_, kind)| *kind).collect();
        if kinds.is_empty() && section == Section::Preconditions {
            kinds.push(PreconditionKind::Other);
        } else if kinds.len() > 1 {
            kinds.retain(|kind| *kind != PreconditionKind::Other);
        }
        for kind in kinds {
            if kind == PreconditionKind::Other || found.iter().all(|known| known.kind != kind) {
                found.push(Precondition {
                    text: sentence.text.into(),
                    kind,
                });
            }
        }
    }
    found
}
