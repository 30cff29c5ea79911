//! The last resort for chatty prose, whose steps were read badly: do the report's words, taken
//! together, account for the flow?

use std::collections::HashSet;

use reenact_device::{OtherApps, Surface};
use reenact_language::words;
use reenact_report::PreconditionKind;

use super::Fit;
use super::story::{Story, is_incidental};
use crate::moves::{Kind, Role};
use crate::reading::{Cue, own_row};
use crate::weights::judge::{LEAST_AGREEMENTS, MENTION};

/// Steps on so many lines are a list, which says exactly where the crash comes.
const LEAST_LISTED: usize = 3;

/// What a report makes of one deed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Account {
    /// It has the label's words.
    Named,
    /// It tells of such an event, as any app's report might.
    Cued,
    /// Nobody would tell of it.
    Passing,
    Untold,
}

impl Story<'_> {
    pub(super) fn fit_by_explanation(&self) -> Fit {
        let accounts: Vec<Account> = (0..self.deeds.len()).map(|at| self.account(at)).collect();
        let count = |wanted| {
            let deeds = self
                .deeds
                .iter()
                .zip(&accounts)
                .filter(|(_, it)| **it == wanted);
            HashSet::<_>::from_iter(deeds.map(|(it, _)| (&it.made.kind, it.made.label()))).len()
        };
        let lacks_app = self.walk.profile.other_apps == OtherApps::Absent;
        let agreements = count(Account::Named) + count(Account::Cued) + usize::from(lacks_app);
        let turns = self.deeds.iter().any(|deed| deed.made.kind == Kind::Rotate);
        let holds = self.ends_as_worded()
            && lacks_app == self.says_app_is_missing()
            && turns == self.reading.cues.has(Cue::Rotation)
            && count(Account::Named) > 0
            && agreements >= LEAST_AGREEMENTS.max(count(Account::Untold))
            && self.objection_to_deeds().is_none();
        crate::trace!("  {agreements} agreements in words; enough: {holds}");
        if holds {
            Fit::Plausible(agreements)
        } else {
            Fit::No
        }
    }

    /// Whether the report accounts for the last deliberate action, and does not go on past it.
    pub(super) fn ends_as_worded(&self) -> bool {
        let report = self.reading.report;
        let lines: HashSet<usize> = report.steps.iter().map(|step| step.line).collect();
        self.trigger.is_some_and(|trigger| {
            report.claims_crash
                && matches!(self.account(trigger), Account::Named | Account::Cued)
                && (lines.len() < LEAST_LISTED || !self.is_early_step(trigger))
        })
    }

    fn says_app_is_missing(&self) -> bool {
        let mut said = self.reading.report.preconditions.iter();
        said.any(|it| it.kind == PreconditionKind::AppMissing)
    }

    fn account(&self, at: usize) -> Account {
        let made = &self.deeds[at].made;
        let by_cue = |cue| match self.reading.cues.has(cue) {
            true => Account::Cued,
            false => Account::Untold,
        };
        // Half a label is enough only where a missing app has narrowed the choice to the links.
        let mention = self.appraisals[at].mention;
        let is_named = mention > MENTION || mention == MENTION && self.says_app_is_missing();
        let is_common = made.confirms() || made.opens_menu() || made.has(Role::Up);
        match &made.kind {
            Kind::Rotate => by_cue(Cue::Rotation),
            Kind::Home | Kind::Stop => by_cue(Cue::Leaving),
            Kind::Swipe(_) => by_cue(Cue::Swipe),
            Kind::LongPress => by_cue(Cue::LongPress),
            Kind::Back if self.trigger == Some(at) => by_cue(Cue::Back),
            Kind::Link(url)
                if words(url)
                    .iter()
                    .skip_while(|it| it.starts_with("http"))
                    .take(2)
                    .all(|it| self.reading.says(it)) =>
            {
                Account::Named
            }
            Kind::Link(_) => Account::Untold,
            Kind::Tap | Kind::Type if is_common || made.place.surface == Surface::System => {
                Account::Passing
            }
            Kind::Tap | Kind::Type if is_named => Account::Named,
            Kind::Tap
                if is_incidental(made)
                    || made.has(Role::Settings)
                    || made.has(Role::Create)
                    || own_row(made) > 0.0 =>
            {
                Account::Passing
            }
            Kind::Tap => Account::Untold,
            _ => Account::Passing,
        }
    }

    /// Whether the flow only backs out of some question that the report says nothing of, and then
    /// finds its way. If the app lives through that way otherwise, the refusal is the bug.
    pub fn hinges_on_untold_refusal(&self) -> bool {
        let deeds = || self.deeds.iter().map(|deed| &deed.made);
        let is_refusal = |made: &crate::moves::Move| {
            made.place.surface == Surface::Dialog
                && (made.kind == Kind::Back || made.has(Role::Cancel))
        };
        let only_walks = deeds().all(|made| {
            matches!(
                made.kind,
                Kind::Tap | Kind::Back | Kind::Resume | Kind::Menu | Kind::Arrive | Kind::Scroll(_)
            ) && !made.is_field()
        });
        let is_told = |at| self.alignment.deeds.contains(&Some(at));
        let mut refusals = deeds().enumerate().filter(|(_, made)| is_refusal(made));
        only_walks
            && self.alignment.deeds.iter().flatten().count() <= 1
            && refusals.any(|(at, _)| !is_told(at))
    }
}
