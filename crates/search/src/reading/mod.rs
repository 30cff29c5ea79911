//! A report made ready for matching against screens.
//!
//! A [`Reading`] holds the report's steps as [`Task`]s, and gives each move an [`Appraisal`].
//! The search and the judge share it, so they agree on what a step means.

mod align;
mod cues;
mod fit;
mod leads;
mod tasks;
mod untold;
mod vocabulary;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use reenact_apk::Place;
use reenact_language::Similarity;
use reenact_report::BugReport;

use crate::moves::{Move, hash};
pub use align::{Alignment, Deed, deeds};
pub use cues::{Cue, Cues};
pub use fit::{OWN_WORDS, own_row};
use leads::Leads;
pub use tasks::{Sort, Task, TaskId};
pub use vocabulary::{Vocabulary, telling_words};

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
            appraisals: RefCell::default(),
        }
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
        let mut each = self.report.steps.iter().zip(matched);
        !matched.is_empty() && each.all(|(step, &matched)| matched || step.optional)
    }

    /// Whether the script taps out one of the report's expressions in full.
    pub fn has_expression(&self) -> bool {
        let is_key = |&id: &TaskId| matches!(self.tasks[id].sort, Sort::Key(_));
        let is_whole = |&id: &TaskId| self.tasks[id].keys.len() > 2;
        self.script.iter().any(|id| is_key(id) || is_whole(id))
    }

    /// Whether the report has this word, in any form.
    pub fn says(&self, word: &str) -> bool {
        self.words.has(word) || self.trace_words.has(word)
    }
}
