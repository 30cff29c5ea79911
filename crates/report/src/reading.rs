//! Puts the parts together: logs, passages, sentences, the account and the claims.

use reenact_device::FailureKind;
use reenact_language::{is_stop_word, words};

use crate::account::{Account, MOST_STEPS};
use crate::claims::{self, Claims};
use crate::grammar::{self, Sentence};
use crate::input::Document;
use crate::labels::Labels;
use crate::lists::{cue, is};
use crate::log::{self, Standing};
use crate::text::{self, Passage, Section};
use crate::{BugReport, Evidence, Step, Verb, check, versions};

/// Of an issue. Later ones are not read.
pub const MOST_COMMENTS: usize = 30;
const MOST_VALUES: usize = 20;
const LONGEST_VALUE: usize = 200;
const LONGEST_SUBJECT: usize = 3;
const LONGEST_TOPIC: usize = 8;

pub(crate) fn report(document: &Document, evidence: Evidence) -> BugReport {
    let (mut failures, mut unread) = (Vec::new(), None);
    let mut passages_of = |title: &str, body: &str| {
        let body = text::tidy(body);
        let (found, lines) = log::separate(&body);
        failures.extend(found);
        unread = unread.take().or_else(|| text::unread(&lines));
        text::passages(title, &lines)
    };
    let passages = passages_of(&document.title, &document.body);
    let comments = document.comments.iter().take(MOST_COMMENTS);
    let mut comments: Vec<_> = comments.map(|comment| passages_of("", comment)).collect();
    comments
        .iter_mut()
        .flatten()
        .for_each(|passage| passage.line = 0);

    let prose = joined(&passages, |section| section != Section::Details);
    let labels = Labels::new(evidence.strings, &joined(&passages, |_| true));
    let is_foreign = grammar::is_foreign(&prose);
    let sentences = grammar::sentences(&passages, &labels, is_foreign);
    let mut account = Account::of(&sentences);
    for comment in &comments {
        let told = Account::of(&grammar::sentences(comment, &labels, is_foreign));
        account = better_of(account, told);
    }

    if evidence.strings.is_none() {
        account.guess_launch();
    }

    let claims = Claims::of(&sentences, &account);
    let logged = log::likeliest(failures);
    let shown = logged
        .as_ref()
        .filter(|logged| logged.standing != Standing::Handled);
    let claimed = match (claims.crash, claims.hang) {
        (true, _) => Some(FailureKind::Crash),
        (false, hang) => hang.then_some(FailureKind::Anr),
    };
    let failure_kind = shown.map(|logged| logged.kind).or(claimed);
    let claims_crash = claims.crash || failure_kind.is_some_and(|kind| kind != FailureKind::Anr);
    let claims_launch_crash = claims_crash && claims.at_launch;
    if claims_crash && account.is_listed && !account.steps.iter().any(|step| step.before_crash) {
        account.mark_crash();
    }
    // A trace says more than the words around it.
    if account.steps.is_empty() && (logged.is_none() || claims_launch_crash) {
        account
            .steps
            .extend(fallback_step(&sentences, claims_launch_crash));
    }
    let all_passages = [passages.clone(), comments.concat()].concat();
    let is_full = account.steps.len() == MOST_STEPS;
    BugReport {
        unread: unread.or(is_full.then(|| format!("only the first {MOST_STEPS} steps were read"))),
        title: joined(&passages, |section| section == Section::Title),
        text: prose,
        trace: logged.map(|logged| match evidence.mapping {
            Some(mapping) => mapping.retrace(&logged.trace),
            None => logged.trace,
        }),
        failure_kind,
        claims_crash,
        crash_sentences: sentences
            .iter()
            .filter(|sentence| sentence.claims_crash)
            .map(|sentence| sentence.text.into())
            .collect(),
        claims_launch_crash,
        other_symptom: claims.symptom
            || claims.hang
            || !claims_crash && (claims.describes || failure_kind.is_some()),
        checks: match claims_crash {
            true => Vec::new(),
            false => check::checks(&sentences, &account.steps, &labels),
        },
        android: versions::android(&all_passages, &document.body),
        app_version: versions::app(&all_passages),
        preconditions: claims::preconditions(&sentences),
        settings: crate::settings::settings(&sentences),
        values: values(&account, &sentences, &labels),
        steps: account.steps,
        hints: account.hints,
        avoided: account.avoided,
    }
}

fn joined(passages: &[Passage], is_wanted: impl Fn(Section) -> bool) -> String {
    let wanted = passages.iter().filter(|passage| is_wanted(passage.section));
    wanted
        .map(|passage| &passage.text[..])
        .collect::<Vec<_>>()
        .join("\n")
}

/// A comment's list of steps replaces mere prose. Whatever else it tells is a hint.
fn better_of(ours: Account, comment: Account) -> Account {
    let is_better = comment.is_listed && !ours.is_listed || ours.steps.is_empty();
    let (mut best, other) = if is_better {
        (comment, ours)
    } else {
        (ours, comment)
    };
    best.add_hints(&other.steps);
    best.add_hints(&other.hints);
    best
}

/// With no action in the whole report, what it is about is the best that can be had.
fn fallback_step(sentences: &[Sentence], is_at_launch: bool) -> Option<Step> {
    let crash = sentences.iter().find(|sentence| sentence.claims_crash);
    let sentence = crash.or(sentences.first())?;
    let line = sentence.passage.line;
    if is_at_launch {
        return Some(Step {
            line,
            before_crash: true,
            ..Step::new(sentence.text, Verb::Launch)
        });
    }
    let is_topic = |word: &String| {
        let is_filler = is_stop_word(word)
            || ["outcome", "finite", "opener", "no-topic"]
                .iter()
                .any(|list| is(list, word));
        word.len() > 2
            && !is_filler
            && !cue("crash").is_match(word)
            && !cue("symptom").is_match(word)
    };
    let words = words(sentence.text);
    let topic: Vec<_> = match words.iter().position(|word| cue("crash").is_match(word)) {
        // What crashes is named just before the word: "the timer screen keeps crashing".
        Some(crash) => {
            let end = words[..crash]
                .iter()
                .rposition(|word| !is("finite", word))
                .map_or(0, |last| last + 1);
            let subject = words[..end].iter().rev().take_while(|word| is_topic(word));
            words[end - subject.take(LONGEST_SUBJECT).count()..end].to_vec()
        }
        None => words
            .iter()
            .filter(|word| is_topic(word))
            .take(LONGEST_TOPIC)
            .cloned()
            .collect(),
    };
    let goal = Step {
        line,
        before_crash: sentence.claims_crash,
        ..Step::new(sentence.text, Verb::Goal)
    };
    (!topic.is_empty()).then(|| goal.with_target(topic.join(" ")))
}

fn values(account: &Account, sentences: &[Sentence], labels: &Labels) -> Vec<String> {
    let steps = || account.steps.iter().chain(&account.hints);
    let given = steps()
        .filter(|step| step.action != Verb::Wait)
        .filter_map(|step| step.value.as_ref());
    let is_target =
        |value: &String| steps().any(|step| step.literal && step.target.as_ref() == Some(value));
    let is_reference = pattern!(r"^(?:#\d+|v?\d+\.\d+\.\d\S*)$|has stopped");
    let told = sentences
        .iter()
        .filter(|sentence| sentence.passage.section != Section::Aside);
    let mentioned = told.flat_map(|sentence| &sentence.values);
    let mentioned = mentioned
        .filter(|value| !is_target(value) && !labels.has(value) && !is_reference.is_match(value));
    let mut values = Vec::new();
    for value in given
        .chain(mentioned)
        .filter(|value| (1..=LONGEST_VALUE).contains(&value.len()))
    {
        if values.len() < MOST_VALUES && !values.contains(value) {
            values.push(value.clone());
        }
    }
    values
}
