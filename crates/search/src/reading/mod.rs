//! A report made ready for matching against screens.
//!
//! A [`Reading`] holds the report's steps as [`Task`]s, and gives each move an [`Appraisal`].
//! The search and the judge share it, so they agree on what a step means.

mod align;
mod cues;
mod fit;
mod leads;
mod tap;
mod tasks;
mod untold;
mod vocabulary;
mod wording;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use reenact_apk::{Place, Strings};
use reenact_flow::Command;
use reenact_language::{Similarity, words};
use reenact_report::{BugReport, PreconditionKind, Verb};

use crate::moves::{Move, hash};
use crate::walker::{Stride, Walk};
pub use align::{Alignment, Deed, deeds};
pub use cues::{Cue, Cues};
pub use fit::{OWN_WORDS, own_row};
use leads::Leads;
pub use tasks::{Sort, Task, TaskId};
pub use vocabulary::{Vocabulary, telling_words};
pub use wording::{Naming, Wording};

pub struct Reading<'a> {
    pub report: &'a BugReport,
    pub similarity: &'a Similarity,
    pub tasks: Vec<Task>,
    /// The report's steps in order, with those that they imply.
    pub script: Vec<TaskId>,
    /// The same for the actions told outside the steps.
    pub hinted: Vec<TaskId>,
    pub cues: Cues,
    leads: Leads<'a>,
    words: Vocabulary,
    crash_words: Vocabulary,
    trace_words: Vocabulary,
    wording: OnceCell<Wording>,
    /// The English for labels in other languages, where the steps may switch to one.
    english: HashMap<&'a str, &'a str>,
    appraisals: RefCell<HashMap<u64, Rc<Appraisal>>>,
}

/// What the report says of one move. Each figure lies between 0 and 1.
pub struct Appraisal {
    /// For each task: how well the move performs it.
    pub fits: Vec<f32>,
    /// For each task: how like its target the move's names are, whatever the move does.
    pub likeness: Vec<f32>,
    /// The share of its label that stands in the report, in the sentences that claim the crash,
    /// and in the names of the trace.
    pub mention: f32,
    pub crash_mention: f32,
    pub trace_mention: f32,
    /// The reporter says not to do it.
    pub avoided: bool,
}

impl<'a> Reading<'a> {
    pub fn new(report: &'a BugReport, similarity: &'a Similarity, places: &'a [Place]) -> Self {
        let mut tasks = Vec::new();
        let mut script = tasks::script(&mut tasks, &report.steps, true);
        let hinted = tasks::script(&mut tasks, &report.hints, false);
        untold::add_expression(&mut tasks, &mut script, &report.values);
        untold::add_settings(&mut tasks, &mut script, report);
        untold::give_last_value(&mut tasks, &script, report);
        untold::prepare_checks(&mut tasks, &mut script, &report.checks);
        let cues = Cues::of(report);
        Self {
            words: Vocabulary::new(&report.text),
            crash_words: Vocabulary::new(&report.crash_sentences.join("\n")),
            trace_words: Vocabulary::new(&cues.names),
            leads: Leads::new(places, tasks.len()),
            report,
            similarity,
            tasks,
            script,
            hinted,
            cues,
            wording: OnceCell::new(),
            english: HashMap::new(),
            appraisals: RefCell::default(),
        }
    }

    /// Reporters go on in English after they have set the app to another language.
    pub fn with_strings(mut self, strings: Option<&'a Strings>) -> Self {
        let is_wanted = self.says("language") || self.says("locale");
        for (_, all) in strings
            .iter()
            .filter(|_| is_wanted)
            .flat_map(|it| it.iter())
        {
            self.english
                .extend(all.iter().map(|it| (&*it.text, &*all[0].text)));
        }
        self
    }

    /// Embeds the labels of a screen in one batch.
    pub fn prepare<'m>(&self, moves: impl Iterator<Item = &'m Move>) {
        let targets = || self.tasks.iter().flat_map(Task::phrases);
        if targets().next().is_some() {
            let labels: Vec<&str> = moves.filter_map(fit::meaningful_name).collect();
            self.similarity.prepare(labels.into_iter().chain(targets()));
        }
    }

    pub fn appraise(&self, made: &Move) -> Rc<Appraisal> {
        let key = hash((made.key, &made.names, &made.near, made.shape));
        let mut known = self.appraisals.borrow_mut();
        let appraisal = known.entry(key).or_insert_with(|| {
            let translated = self.english.get(made.label()).map(|&english| Move {
                names: [&[english.into()], &made.names[..]].concat(),
                ..made.clone()
            });
            let made = translated.as_ref().unwrap_or(made);
            let likeness = self.tasks.iter().map(|task| self.likeness(task, made));
            let likeness: Vec<f32> = likeness.collect();
            let fits = self.tasks.iter().zip(&likeness);
            Rc::new(Appraisal {
                fits: fits
                    .map(|(task, &like)| self.fit(task, made, like))
                    .collect(),
                likeness,
                mention: self.words.share_of(made, self.similarity),
                crash_mention: self.crash_words.share_of(made, self.similarity),
                trace_mention: self.trace_words.share_of(made, self.similarity),
                avoided: self.is_avoided(made),
            })
        });
        appraisal.clone()
    }

    /// Whether these are all the steps that are needed.
    pub fn is_complete(&self, matched: &[bool]) -> bool {
        let is_needed = |at| {
            let task = self.tasks.iter().find(|it| it.origin == Some(at));
            !task.map_or(&self.report.steps[at], |it| &it.step).optional
        };
        !matched.is_empty() && (0..matched.len()).all(|at| matched[at] || !is_needed(at))
    }

    /// Whether the steps name enough things of the app to be trusted over the report's loose words.
    pub fn has_plain_steps(&self) -> bool {
        let tasks = || self.script.iter().map(|&id| &self.tasks[id]);
        let is_plain = |task: &&Task| task.is_named && task.step.action != Verb::Goal;
        tasks().filter(is_plain).count() > 1 || self.given_values().next().is_some()
    }

    fn given_values(&self) -> impl Iterator<Item = &String> {
        let tasks = self.script.iter().map(|&id| &self.tasks[id]);
        let typing = tasks.filter(|it| it.step.action == Verb::Type && !it.step.optional);
        let values = typing
            .filter(|it| it.keys.len() < 3)
            .filter_map(|it| it.step.value.as_ref());
        values.filter(|value| !value.is_empty())
    }

    /// Whether a walk types the last value that the steps give, with nothing in its place after it.
    pub fn has_values(&self, walk: &Walk) -> bool {
        let Some(given) = self.given_values().last() else {
            return true;
        };
        let is_given = |it: &Stride| matches!(&it.command, Command::Type(text) if text == given);
        walk.strides.iter().rposition(is_given).is_some_and(|at| {
            let field = walk.strides[at].made().kin;
            let blank = walk.strides[at].before.clone();
            walk.strides[at + 1..].iter().all(|later| {
                let rewrites = matches!(later.command, Command::Type(_) | Command::Erase(_));
                !(rewrites && later.made().kin == field || later.before.widgets == blank.widgets)
            })
        })
    }

    /// It is made when first needed, since most searches end without it.
    pub fn wording(&self) -> &Wording {
        (self.wording).get_or_init(|| Wording::new(self.report, self.similarity))
    }

    /// Whether a label holds all the words of one of the report's longer quotations.
    pub fn quotes(&self, label: &str) -> bool {
        let label = words(label);
        let mut quotations = self.report.values.iter().map(|value| words(value));
        quotations.any(|it| it.len() > 2 && it.iter().all(|word| label.contains(word)))
    }

    pub fn presumes(&self, kind: PreconditionKind) -> bool {
        self.report.preconditions.iter().any(|it| it.kind == kind)
    }

    /// Whether the report has this word or a synonym.
    pub fn implies(&self, word: &str) -> bool {
        self.words.presence(word, self.similarity) > 0.0
    }

    /// Whether the report has this word, in any form.
    pub fn says(&self, word: &str) -> bool {
        self.words.has(word) || self.trace_words.has(word)
    }
}
