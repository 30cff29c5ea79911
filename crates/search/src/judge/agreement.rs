//! How well a flow agrees with a report's words, taken together and whatever steps were read.

use std::collections::HashSet;

use reenact_device::{Failure, OtherApps, Surface};
use reenact_language::words;
use reenact_report::{PreconditionKind, Verb};

use super::story::{Story, is_incidental};
use crate::moves::{Kind, Move, Role, Roles, Shape, class_words, offered};
use crate::reading::{Cue, Naming, Sort, telling_words};
use crate::weights::agreement::*;

/// Steps on so many lines are a list, which says exactly where the crash comes.
const LEAST_LISTED: usize = 3;
/// The app's frames nearest to the failure, which name what it was doing.
const NAMING_FRAMES: usize = 4;

/// A thing that speaks for or against a flow: its name, its weight, and how far it holds.
type Sign = (&'static str, f32, f32);

impl Story<'_> {
    /// The logarithm of the odds that this is the reported failure.
    pub(super) fn agreement(&self, failure: &Failure) -> f32 {
        let mut signs = self.signs(failure);
        signs.retain(|&(_, _, degree)| degree > 0.0);
        let sum = PRIOR + signs.iter().map(|it| it.1 * it.2).sum::<f32>();
        let told = signs.iter().map(|(name, _, it)| format!("{name} {it:.1}"));
        crate::trace!("  agreement {sum:.1}: {}", Vec::from_iter(told).join(", "));
        sum
    }

    fn signs(&self, failure: &Failure) -> Vec<Sign> {
        let mut signs = self.signs_of_end();
        signs.extend(self.signs_of_way());
        signs.extend(self.signs_of_report(failure));
        signs
    }

    /// Whether the words alone may decide: they claim a crash, and nothing plainly speaks against it.
    pub(super) fn may_go_by_words(&self) -> bool {
        let report = self.reading.report;
        let lacks_untold_app = self.walk.profile.other_apps == OtherApps::Absent
            && !self.reading.presumes(PreconditionKind::AppMissing);
        let is_early = self.cause().is_none_or(|at| self.is_early_step(at));
        let is_ruled_out = report.claims_launch_crash
            || lacks_untold_app
            || self.deeds.iter().any(|it| self.has_untold_verb(&it.made))
            || self.is_listed() && is_early
            || self.objection_to_deeds().is_some();
        report.claims_crash && !is_ruled_out
    }

    /// A test of the last action alone, by the very words, for a walk that still has its detours.
    pub(super) fn ends_as_worded(&self) -> bool {
        self.reading.report.claims_crash
            && self
                .cause()
                .is_some_and(|at| match cue(&self.deeds[at].made) {
                    Some(cue) => self.reading.cues.has(cue),
                    None => self.appraisals[at].mention > 0.0,
                })
    }

    /// The last deliberate deed, or the end of the process that follows it.
    fn cause(&self) -> Option<usize> {
        let death = self
            .deeds
            .iter()
            .rposition(|it| it.made.kind == Kind::Revive);
        death.max(self.trigger)
    }

    fn signs_of_end(&self) -> Vec<Sign> {
        let Some(at) = self.cause() else {
            return Vec::new();
        };
        let made = &self.deeds[at].made;
        let is_told = |&id: &usize| self.performs(id).is_some();
        let mut signs = vec![
            (
                "last step",
                LAST_STEP,
                one_if(self.endings().iter().any(is_told)),
            ),
            ("early step", EARLY_STEP, one_if(self.is_early_step(at))),
        ];
        if let Some(cue) = cue(made) {
            let arrival = (0..at).rfind(|&it| self.deeds[it].made.kind == Kind::Arrive);
            let opener = arrival.and_then(|it| it.checked_sub(1));
            let opener = opener.filter(|&it| !is_common(&self.deeds[it].made));
            let places = arrival.into_iter().chain(opener);
            let place = places.map(|it| degree(self.naming(&self.deeds[it].made).anywhere));
            let place = place.fold(0.0, f32::max);
            let is_told = one_if(self.reading.cues.has(cue));
            signs.extend([
                ("event", EVENT, is_told),
                (
                    "common event",
                    COMMON_LABEL,
                    one_if(matches!(cue, Cue::Back | Cue::LongPress)),
                ),
                (
                    "its place",
                    EVENT_PLACE,
                    is_told * place.max(self.link_naming(made)),
                ),
            ]);
            return signs;
        }
        let naming = self.naming_at(at);
        let screen = self.walk.screen_after(self.deeds[at].done - 1);
        let siblings = offered(screen)
            .into_iter()
            .filter(|it| it.kind == Kind::Tap && it.shape != Shape::Inert && !is_common(it));
        let best = siblings
            .map(|it| self.naming(&it).at_crash)
            .fold(0.0, f32::max);
        let text = words(&self.reading.report.text);
        let is_spelt_out = |name: &String| {
            let name = words(name);
            name.len() > 1 && text.windows(name.len()).any(|it| it == name)
        };
        signs.extend([
            (
                "verbatim",
                VERBATIM,
                one_if(made.names.iter().chain(&made.near).any(is_spelt_out)),
            ),
            ("trigger", TRIGGER, degree(naming.anywhere)),
            ("at the claim", AT_CLAIM, degree(naming.at_crash)),
            (
                "common label",
                COMMON_LABEL,
                one_if(is_common(made) || is_usual(made)),
            ),
            (
                "better sibling",
                BETTER_SIBLING,
                degree(best) - degree(naming.at_crash),
            ),
        ]);
        signs
    }

    fn signs_of_way(&self) -> [Sign; 3] {
        let (mut told, mut untold, mut events) = (0.0, 0.0, 0.0f32);
        let mut seen = HashSet::new();
        for (at, deed) in self.deeds.iter().enumerate() {
            let made = &deed.made;
            if Some(at) == self.cause() || !seen.insert((&made.kind, made.label())) {
                continue;
            }
            match cue(made) {
                Some(Cue::Back) => {}
                Some(cue) if self.reading.cues.has(cue) => events = 1.0,
                Some(_) => untold += 1.0,
                None if is_common(made) || !matches!(made.kind, Kind::Tap | Kind::Type) => {}
                None => {
                    let named = degree(self.naming_at(at).anywhere);
                    match is_incidental(made) || is_usual(made) || is_entry(made) {
                        true => told += named / 2.0,
                        false => (told, untold) = (told + named, untold + 1.0 - named),
                    }
                }
            }
        }
        [
            ("told way", TOLD_WAY, f32::min(told, MOST_TOLD)),
            ("untold way", UNTOLD_WAY, f32::min(untold, MOST_UNTOLD)),
            ("event on the way", EVENT_ON_WAY, events),
        ]
    }

    fn signs_of_report(&self, failure: &Failure) -> [Sign; 6] {
        let reading = self.reading;
        let seen = self.seen.get_or_init(|| self.words_seen());
        let claimed: HashSet<&str> = reading.wording().words_at_crash().collect();
        let is_shown = |word: &&&str| seen.presence(word, reading.similarity) > 0.0;
        let frames = failure
            .trace
            .frames()
            .filter(|it| it.is_app())
            .take(NAMING_FRAMES);
        let mut code = frames.flat_map(|frame| {
            let method = Some(&*frame.method).filter(|it| !it.starts_with("on"));
            [class_words(&frame.class), method.unwrap_or_default().into()]
        });
        let is_said = |name: String| {
            telling_words(&name)
                .iter()
                .any(|it| it.len() > 2 && reading.says(it))
        };
        let root = failure.trace.root().map_or("", |root| &root.exception);
        let lacks_app = self.walk.profile.other_apps == OtherApps::Absent
            || root.ends_with("ActivityNotFoundException");
        let is_skipped = |told| {
            reading.cues.has(told) && self.deeds.iter().all(|it| cue(&it.made) != Some(told))
        };
        let script = reading.script.iter().zip(&self.alignment.deeds);
        let needed = script.filter(|(id, _)| {
            let task = self.task(**id);
            let is_means = task.types() || matches!(task.step.action, Verb::Wait | Verb::Scroll);
            task.sort == Sort::Told && !task.step.optional && !is_means
        });
        let undone: Vec<bool> = needed.map(|(_, deed)| deed.is_none()).collect();
        let says_missing = self.reading.presumes(PreconditionKind::AppMissing);
        [
            (
                "words shown",
                WORDS_SHOWN,
                share(claimed.iter().filter(is_shown).count(), claimed.len()),
            ),
            (
                "words in the code",
                WORDS_IN_CODE,
                one_if(code.any(is_said)),
            ),
            (
                "missing app",
                MISSING_APP,
                one_if(says_missing && lacks_app),
            ),
            (
                "no missing app",
                NO_MISSING_APP,
                one_if(says_missing && !lacks_app),
            ),
            (
                "skipped event",
                SKIPPED_EVENT,
                one_if(is_skipped(Cue::Rotation) || is_skipped(Cue::Leaving)),
            ),
            (
                "listed steps undone",
                STEPS_UNDONE,
                one_if(self.is_listed())
                    * share(undone.iter().filter(|&&it| it).count(), undone.len()),
            ),
        ]
    }

    fn is_listed(&self) -> bool {
        let lines = self.reading.report.steps.iter().map(|step| step.line);
        HashSet::<_>::from_iter(lines).len() >= LEAST_LISTED
    }

    /// "Edit recipe" is not named by a report of deleting one.
    fn has_untold_verb(&self, made: &Move) -> bool {
        let roles = Roles::of_label(made.label());
        let mut verbs = [(Role::Edit, "edit"), (Role::Destroy, "delete")].into_iter();
        verbs.any(|(role, verb)| roles.has(role) && !self.reading.implies(verb))
    }

    fn naming(&self, made: &Move) -> Naming {
        let (wording, similarity) = (self.reading.wording(), self.reading.similarity);
        if self.has_untold_verb(made) {
            return Naming::default();
        }
        let names = made.names.iter().take(3).chain(made.near.first());
        let each = names.map(|name| wording.naming(name, similarity));
        each.fold(Naming::default(), Naming::or)
    }

    /// A deed goes by its label, by the screen that it opens, and by the question that it answers.
    fn naming_at(&self, at: usize) -> Naming {
        let (made, appraisal) = (&self.deeds[at].made, &self.appraisals[at]);
        let answers = made.place.surface == Surface::Dialog && made.shape == Shape::Button;
        let around = [at.checked_sub(1).filter(|_| answers), Some(at + 1)];
        let around = around
            .into_iter()
            .flatten()
            .filter_map(|it| self.deeds.get(it));
        let screens = around.filter(|it| it.made.kind == Kind::Arrive);
        let by_words = Naming {
            anywhere: PLAINLY_NAMED * appraisal.mention,
            at_crash: PLAINLY_NAMED * appraisal.crash_mention,
        };
        let own = self.naming(made);
        let own = if own.anywhere > 0.0 {
            own.or(by_words)
        } else {
            own
        };
        screens
            .map(|it| self.naming(&it.made))
            .fold(own, Naming::or)
    }

    /// 1 for a link whose scheme or host the report has.
    fn link_naming(&self, made: &Move) -> f32 {
        let Kind::Link(url) = &made.kind else {
            return 0.0;
        };
        let first = words(url)
            .into_iter()
            .find(|it| !it.starts_with("http") && it != "www");
        one_if(first.is_some_and(|it| self.reading.says(&it)))
    }
}

/// What a report would say of a move that has no label of the app's own.
fn cue(made: &Move) -> Option<Cue> {
    Some(match made.kind {
        Kind::Rotate => Cue::Rotation,
        Kind::Home | Kind::Stop | Kind::Revive => Cue::Leaving,
        Kind::Swipe(_) => Cue::Swipe,
        Kind::Drag => Cue::Drag,
        Kind::LongPress => Cue::LongPress,
        Kind::Back => Cue::Back,
        Kind::Link(_) => Cue::Link,
        Kind::DarkMode => Cue::DarkMode,
        Kind::Notifications => Cue::Notification,
        Kind::Tap if made.has(Role::Up) => Cue::Back,
        _ => return None,
    })
}

/// Nobody tells of it.
fn is_common(made: &Move) -> bool {
    let is_asked = made.place.surface == Surface::System;
    made.confirms() || made.opens_menu() || made.has(Role::Cancel) || is_asked
}

/// A row of the user's own data, whose name no report knows.
fn is_entry(made: &Move) -> bool {
    made.shape == Shape::Row && made.place.surface == Surface::Activity && !made.place.is_settings()
}

/// Every app has it.
fn is_usual(made: &Move) -> bool {
    made.has(Role::Settings) || made.has(Role::Create)
}

fn degree(likeness: f32) -> f32 {
    ((likeness - UNNAMED) / (PLAINLY_NAMED - UNNAMED)).clamp(0.0, 1.0)
}

fn share(part: usize, whole: usize) -> f32 {
    part as f32 / whole.max(1) as f32
}

fn one_if(holds: bool) -> f32 {
    u8::from(holds).into()
}
