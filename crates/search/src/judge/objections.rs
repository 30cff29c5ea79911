//! What speaks against a flow that ends as the report does.

use reenact_flow::Command;
use reenact_language::{stem, words};
use reenact_report::Verb;

use super::story::{Story, is_incidental};
use crate::lists::{is, list};
use crate::moves::{Kind, Move, OVERFLOW, Role, Roles, Shape, class_words, offered};
use crate::reading::{Cue, Sort, Task, TaskId, Vocabulary, telling_words};
use crate::weights::fit::MATCHED;
use crate::weights::judge::{MENTION, ON_TOPIC, SURE_TRIGGER, TOPIC, TRIGGER, VERY_WORDS};

type Test<Of> = fn(&Of) -> bool;

impl Story<'_> {
    /// The first objection that rules the flow out, in a few words.
    pub(super) fn objection(&self) -> Option<&'static str> {
        let off_topic = || self.is_off_topic().then_some("another topic");
        self.objection_to_deeds().or_else(off_topic)
    }

    pub(super) fn objection_to_deeds(&self) -> Option<&'static str> {
        let objections: [(Test<Self>, _); 6] = [
            (Self::fills_blamed_blank, "no field is blank"),
            (Self::deletes_nothing, "nothing is deleted"),
            (Self::skips_blamed_step, "the blamed step is missing"),
            (Self::needs_untold_event, "an untold event"),
            (Self::fills_told_blank, "a field is not blank"),
            (Self::needs_untold_blank, "an untold blank"),
        ];
        objections
            .iter()
            .find(|(holds, _)| holds(self))
            .map(|(_, name)| *name)
    }

    /// Whether the steps are told from the launch on, and the flow goes to another screen first.
    pub fn starts_elsewhere(&self) -> bool {
        let is_whole = self
            .reading
            .report
            .steps
            .first()
            .is_some_and(|it| it.action == Verb::Launch);
        let Some(&first) = self
            .alignment
            .deeds
            .iter()
            .flatten()
            .next()
            .filter(|_| is_whole)
        else {
            return false;
        };
        let mut before = self.deeds[..first].iter().map(|deed| &deed.made);
        before.any(|made| {
            made.kind == Kind::Tap
                && !is_incidental(made)
                && made.place.activity != self.deeds[first].made.place.activity
        })
    }

    /// Whether the flow only backs out of some question that the report says nothing of, and then
    /// finds its way. If the app lives through that way otherwise, the refusal is the bug.
    pub(super) fn hinges_on_untold_refusal(&self) -> bool {
        let deeds = || self.deeds.iter().map(|deed| &deed.made);
        let only_walks = deeds().all(|made| {
            matches!(
                made.kind,
                Kind::Tap | Kind::Back | Kind::Resume | Kind::Menu | Kind::Arrive | Kind::Scroll(_)
            ) && !made.is_field()
        });
        let is_told = |at| self.alignment.deeds.contains(&Some(at));
        let mut refusals = deeds().enumerate().filter(|(_, made)| made.refuses());
        only_walks
            && self.alignment.deeds.iter().flatten().count() <= 1
            && refusals.any(|(at, _)| !is_told(at))
    }

    /// Whether what was typed, or left blank, may be what the failure hangs on.
    pub(super) fn passes_a_field(&self) -> bool {
        let mut widgets = self.walk.strides.iter().flat_map(|it| &it.before.widgets);
        widgets.any(|widget| widget.input.is_some())
    }

    /// The crash is said to follow a deletion, and the flow has none.
    fn deletes_nothing(&self) -> bool {
        let mut blamed = self.reading.script.iter().filter(|&&id| {
            let task = self.task(id);
            task.step.before_crash
                && task.step.action == Verb::Goal
                && task.roles.has(Role::Destroy)
        });
        let deletes = |made: &Move| made.has(Role::Destroy) || matches!(made.kind, Kind::Swipe(_));
        blamed.any(|&id| {
            let mut deeds = self.deeds.iter().zip(&self.appraisals);
            !deeds.any(|(deed, appraisal)| deletes(&deed.made) || appraisal.fits[id] >= TRIGGER)
        })
    }

    /// Nobody turns the phone or leaves the app to cause a crash and then keeps silent about it.
    fn needs_untold_event(&self) -> bool {
        let cues = &self.reading.cues;
        self.deeds.iter().any(|deed| match deed.made.kind {
            Kind::Rotate => !cues.has(Cue::Rotation),
            Kind::Home | Kind::Stop | Kind::Revive => {
                !cues.has(Cue::Leaving) && !self.reading.report.claims_launch_crash
            }
            Kind::DarkMode => !cues.has(Cue::DarkMode),
            _ => false,
        })
    }

    pub(super) fn changes_untold_setting(&self) -> bool {
        self.deeds
            .iter()
            .zip(&self.appraisals)
            .any(|(deed, appraisal)| {
                let is_told =
                    appraisal.mention >= MENTION || appraisal.fits.iter().any(|&it| it >= MATCHED);
                deed.made.shape == Shape::Toggle && deed.made.place.is_settings() && !is_told
            })
    }

    /// The report leaves a field empty, and the flow has no such field or last shows it filled.
    fn fills_told_blank(&self) -> bool {
        let blank = |task: &Task| task.is_named && task.step.value.as_deref() == Some("");
        let tasks = self.reading.tasks.iter().enumerate();
        tasks.filter(|(_, task)| blank(task)).any(|(id, _)| {
            let moves = self
                .walk
                .strides
                .iter()
                .rev()
                .flat_map(|it| offered(&it.before));
            let mut fields = moves.filter(|offered| offered.kind == Kind::Type);
            let told = fields.find(|it| self.reading.appraise(it).likeness[id] >= TRIGGER);
            told.is_none_or(|field| field.set)
        })
    }

    /// The claim blames something blank, and the flow ends on a form that it has filled in whole.
    fn fills_blamed_blank(&self) -> bool {
        let claims = self.reading.report.crash_sentences.iter();
        let blames_blank = claims
            .flat_map(|it| words(it))
            .any(|word| is("blank", &word));
        let has_typed = self
            .walk
            .strides
            .iter()
            .any(|it| matches!(it.command, Command::Type(_)));
        let form = self.walk.strides.last().map(|it| &it.before.widgets);
        let fields: Vec<_> = form
            .into_iter()
            .flatten()
            .filter(|it| it.input.is_some())
            .collect();
        blames_blank
            && has_typed
            && !fields.is_empty()
            && fields.iter().all(|it| !it.text.trim().is_empty())
    }

    /// The failure needs a field emptied, and the report speaks of no such thing.
    fn needs_untold_blank(&self) -> bool {
        let mut pairs = self.walk.strides.windows(2);
        let empties = pairs.any(|pair| {
            matches!(pair[0].command, Command::Erase(_))
                && !matches!(pair[1].command, Command::Type(_))
        });
        let is_told = self
            .reading
            .tasks
            .iter()
            .any(|it| it.step.value.as_deref() == Some(""))
            || list("blank")
                .chain(list("blanking"))
                .any(|word| self.reading.says(word));
        empties && !is_told
    }

    /// "Add" and "save" are in every app. The things that the steps name must show in the flow too,
    /// and where they name none, one of their labels must be there word for word.
    fn is_off_topic(&self) -> bool {
        let is_told = |task: &Task| {
            matches!(task.sort, Sort::Told | Sort::Place) && task.step.action != Verb::Launch
        };
        let tasks = self.reading.tasks.iter().enumerate();
        let tasks: Vec<_> = tasks
            .filter(|(_, task)| is_told(task) && task.keys.is_empty())
            .collect();
        let likeness = |id: usize| {
            self.appraisals
                .iter()
                .map(|it| it.likeness[id])
                .fold(0.0, f32::max)
        };
        let topics = tasks.iter().filter(|(_, task)| !things(task).is_empty());
        let topics: Vec<TaskId> = topics.map(|&(id, _)| id).collect();
        if self.deeds.iter().any(|deed| deed.made.shape == Shape::Key) {
            return false;
        }
        if topics.is_empty() {
            let mut named = tasks.iter().filter(|(_, task)| task.is_named).peekable();
            return named.peek().is_some() && named.all(|&(id, _)| likeness(id) < VERY_WORDS);
        }
        topics
            .iter()
            .all(|&id| self.share_seen(id) < TOPIC && likeness(id) < ON_TOPIC)
    }

    /// The share of the things that a task names which the flow's screens show. 1 if it names none.
    pub(super) fn share_seen(&self, id: TaskId) -> f32 {
        let seen = self.seen.get_or_init(|| self.words_seen());
        let things = things(self.task(id));
        let missing = things
            .iter()
            .map(|word| 1.0 - seen.presence(word, self.reading.similarity));
        1.0 - missing.sum::<f32>() / things.len().max(1) as f32
    }

    pub(super) fn words_seen(&self) -> Vocabulary {
        let mut seen = Vec::new();
        for screen in self.walk.strides.iter().rev().map(|stride| &stride.before) {
            seen.push(class_words(&screen.activity));
            for it in screen
                .widgets
                .iter()
                .filter(|it| it.description != OVERFLOW)
            {
                seen.push(
                    [
                        &*it.text,
                        &it.hint,
                        &it.description,
                        it.id_name(),
                        &it.clues,
                    ]
                    .join(" "),
                );
            }
        }
        Vocabulary::new(&seen.join(" "))
    }

    /// Minimising may drop steps that do not matter, but not the one that the title blames.
    fn skips_blamed_step(&self) -> bool {
        let reading = self.reading;
        let target = |id: TaskId| self.task(id).phrases().next().unwrap_or_default();
        let blamed = reading.hinted.iter().filter(|&&id| {
            let task = self.task(id);
            task.is_named && task.step.before_crash && !task.types()
        });
        blamed.into_iter().any(|&hint| {
            let is_same = |&&id: &&TaskId| {
                reading.similarity.lexical_score(target(hint), target(id)) >= SURE_TRIGGER
            };
            let same: Vec<TaskId> = reading.script.iter().filter(is_same).copied().collect();
            let is_done = |&id: &TaskId| self.appraisals.iter().any(|it| it.fits[id] >= MATCHED);
            !same.is_empty() && !same.iter().chain([&hint]).any(is_done)
        })
    }
}

/// The words of a target that are not the verbs of every app.
pub(super) fn things(task: &Task) -> Vec<String> {
    let common = [
        Role::Confirm,
        Role::Cancel,
        Role::Opener,
        Role::Up,
        Role::Create,
    ];
    let is_common = |word: &String| {
        let roles = Roles::of_label(word).and(Roles::of_label(&stem(word)));
        common.iter().any(|&role| roles.has(role))
    };
    let mut things = telling_words(task.phrases().next().unwrap_or_default());
    things.retain(|word| !is_common(word) && !is("blank", word));
    things
}
