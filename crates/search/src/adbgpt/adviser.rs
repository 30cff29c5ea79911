//! What a model is asked: what the steps are, which component to use, and what to check.

use std::cell::{Cell, OnceCell};
use std::time::Instant;

use reenact_language::{Chat, ChatError, Conversation};
use reenact_report::{BugReport, Check, Step};

use super::answer::{self, Pick};
use super::html::Page;
use super::prompt::{CHECKING, EXTRACTION, GUIDANCE};
use crate::Ablation;
use crate::moves::Move;

const MOST_ASKINGS: usize = 3;
/// In characters. Logs are not part of a report's text.
const LONGEST_REPORT: usize = 6000;

#[derive(Debug, thiserror::Error)]
pub enum AdviceError {
    #[error(transparent)]
    Chat(#[from] ChatError),
    #[error("the model gave no usable answer in {MOST_ASKINGS} tries; the last was {0:?}")]
    Malformed(String),
}

/// A model that has read a report.
pub struct Adviser<'a> {
    chat: &'a dyn Chat,
    ablation: Option<Ablation>,
    steps: Vec<Step>,
    malformed: Cell<u32>,
    fault: OnceCell<ChatError>,
}

pub(crate) struct Advice {
    pub made: Move,
    /// The move is not the step, but the way to it.
    pub is_missing: bool,
}

impl<'a> Adviser<'a> {
    /// Has the model extract the report's steps. To run out of time is no error, but a fault.
    pub fn new(
        chat: &'a dyn Chat,
        report: &BugReport,
        ablation: Option<Ablation>,
        deadline: Instant,
    ) -> Result<Self, AdviceError> {
        let mut adviser = Self {
            ablation,
            ..Self::on_call(chat)
        };
        let conversation = EXTRACTION.asking(quoting(report), ablation);
        match adviser.ask(conversation, deadline, answer::steps) {
            Err(AdviceError::Chat(late @ ChatError::OutOfTime)) => adviser.fault = late.into(),
            steps => adviser.steps = steps?,
        }
        Ok(adviser)
    }

    /// For the default strategy, which reads the steps itself and asks only when it is stuck.
    pub fn on_call(chat: &'a dyn Chat) -> Self {
        Self {
            chat,
            ablation: None,
            steps: Vec::new(),
            malformed: Cell::new(0),
            fault: OnceCell::new(),
        }
    }

    /// The check that the model reads from a report. Only the screen can then make it hold, and a
    /// text counts only if the report has it.
    pub(crate) fn propose_check(&self, report: &BugReport, deadline: Instant) -> Option<Check> {
        let read = |answer: &str| {
            let line = answer
                .lines()
                .rfind(|line| !line.trim().is_empty())
                .unwrap_or_default();
            let check = serde_json::from_str::<Option<Check>>(line.trim().trim_matches('`'));
            check.map_err(|_| "End with one of the listed lines of JSON, or with null.".into())
        };
        let asked = self.ask(CHECKING.asking(quoting(report), None), deadline, read);
        self.unless_faulty(asked)?
            .filter(|check: &Check| match check {
                Check::Shown { text } | Check::Missing { text } => report.values.contains(text),
                Check::Expected { .. } | Check::Announced { .. } | Check::CutOff { .. } => false,
                _ => true,
            })
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How many answers could not be used.
    pub fn malformed(&self) -> u32 {
        self.malformed.get()
    }

    /// Why the model could be asked no further, if so.
    pub fn fault(&self) -> Option<&ChatError> {
        self.fault.get()
    }

    /// One of the page's moves, but none whose key is `refused`. `None` if the model finds none.
    pub(crate) fn choose(
        &self,
        page: &Page,
        step: &Step,
        refused: &[u64],
        deadline: Instant,
    ) -> Option<Advice> {
        let is_refused = |made: &Move| refused.contains(&made.key);
        let ids = (0..page.moves.len()).filter(|&id| page.moves[id].iter().any(is_refused));
        let ids: Vec<String> = ids.map(|id| id.to_string()).collect();
        let (html, step) = (&page.html, &step.text);
        let mut question = format!("{html}\nTo {step}, which component id should I operate on?");
        if !ids.is_empty() {
            question += &format!(
                " These ids led nowhere, so choose another: {}.",
                ids.join(", ")
            );
        }
        let read = |answer: &str| {
            let (id, is_missing) = match answer::pick(answer)? {
                Pick::Target(id) => (id, false),
                Pick::Way(id) => (id, true),
                Pick::Nothing => return Ok(None),
            };
            match page.moves.get(id).cloned().flatten() {
                Some(made) if !is_refused(&made) => Ok(Some(Advice { made, is_missing })),
                Some(_) => Err(format!("Id {id} led nowhere. Choose another.")),
                None => Err(format!(
                    "No component with id {id} takes an action. Choose another."
                )),
            }
        };
        self.unless_faulty(self.ask(GUIDANCE.asking(question, self.ablation), deadline, read))?
    }

    fn unless_faulty<Read>(&self, asked: Result<Read, AdviceError>) -> Option<Read> {
        match asked {
            Ok(read) => Some(read),
            Err(AdviceError::Malformed(_)) => None,
            Err(AdviceError::Chat(fault)) => {
                self.fault.get_or_init(|| fault);
                None
            }
        }
    }

    fn ask<Read>(
        &self,
        mut conversation: Conversation,
        deadline: Instant,
        read: impl Fn(&str) -> Result<Read, String>,
    ) -> Result<Read, AdviceError> {
        let mut answer = String::new();
        for _ in 0..MOST_ASKINGS {
            answer = self.chat.answer(&conversation, deadline)?;
            crate::trace!("the model says: {answer:?}");
            let correction = match read(&answer) {
                Ok(read) => return Ok(read),
                Err(correction) => correction,
            };
            self.malformed.update(|count| count + 1);
            // An API may refuse an empty turn.
            let said = if answer.trim().is_empty() {
                "…"
            } else {
                &answer
            };
            conversation.turns.extend([said.into(), correction]);
        }
        Err(AdviceError::Malformed(format!("{answer:.80}")))
    }
}

fn quoting(report: &BugReport) -> String {
    format!("Report:\n{:.LONGEST_REPORT$}", report.text.trim())
}
