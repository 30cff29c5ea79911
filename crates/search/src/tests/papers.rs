//! RepRev and AdbGPT on the fake app.

use std::cell::RefCell;
use std::time::Instant;

use reenact_device::*;
use reenact_language::{Chat, ChatError, Conversation};

use super::*;
use crate::{Ablation, Adviser};

fn reprev_options(ablation: Option<Ablation>, seed: u64) -> Options<'static> {
    Options {
        strategy: Strategy::Reprev,
        ablation,
        seed,
        ..Options::default()
    }
}

fn reprev(bugs: &[Bug], review: &str, ablation: Option<Ablation>) -> Reproduction {
    search_with(bugs, review, &reprev_options(ablation, 0)).unwrap()
}

#[test]
fn reprev_finds_a_crash_from_its_last_action_alone() {
    let bugs = [BlankServings, ShareRecipe, Licences];
    for ablation in [
        None,
        Some(Ablation::OneStep),
        Some(Ablation::ReviewProcessing),
    ] {
        assert_shows(
            &reprev(&bugs, "It crashes when I open the licences", ablation),
            Licences,
        );
        assert_shows(
            &reprev(&bugs, "Crashes when a recipe is shared", ablation),
            ShareRecipe,
        );
    }
}

#[test]
fn reprev_goes_first_where_one_step_showed_the_reviews_words() {
    let report = BugReport::from_text("It crashes when I save a new dish", Evidence::default());
    let strays_into_keypad = |ablation, seed| {
        let (options, mut actions) = (reprev_options(ablation, seed), Vec::new());
        let mut watch = |told: crate::Progress| actions.push(told.action);
        let (device, similarity) = (&mut Fake::new(&[]), Similarity::lexical());
        let found = with_app(|app| {
            crate::reproduce::reproduce(device, app, &report, &similarity, &options, &mut watch)
        });
        assert_eq!(found.unwrap().verdict, Verdict::NotReproduced);
        let is_key = |action: &String| action.chars().count() == "Tap \"1\"".len();
        let saved = actions.iter().position(|it| it == "Tap \"Save\"").unwrap();
        actions[..saved].iter().any(is_key)
    };
    assert!(!(0..8).any(|seed| strays_into_keypad(None, seed)));
    assert!((0..8).any(|seed| strays_into_keypad(Some(Ablation::OneStep), seed)));
}

/// A player whose "Play" button gets a new label with every tap. Only its queue crashes.
#[derive(Default)]
struct Jukebox {
    song: usize,
    in_queue: bool,
}

impl Device for Jukebox {
    fn install(&mut self, _: &Profile) -> Result<(), DeviceError> {
        *self = Self::default();
        Ok(())
    }

    fn perform(&mut self, action: &Action, _: Pace) -> Result<Observation, DeviceError> {
        let mut observation = Observation::default();
        match *action {
            Action::Tap { .. } if self.in_queue => {
                let (kind, trace) = (FailureKind::Crash, trace_of(Keypad));
                observation.failure = Some(Failure { kind, trace });
            }
            Action::Tap { at } if at.y < 100 => self.song += 1,
            Action::Tap { .. } => self.in_queue = true,
            _ => {}
        }
        let button = |text: String, top| Widget {
            text,
            clickable: true,
            bounds: Bounds {
                left: 0,
                top,
                right: 100,
                bottom: top + 100,
            },
            ..Widget::default()
        };
        let screen = &mut observation.screen;
        screen.surface = if self.in_queue {
            Surface::Dialog
        } else {
            Surface::Activity
        };
        screen.widgets = match self.in_queue {
            true => vec![button("Play all".into(), 0)],
            false => vec![
                button(format!("Play {}", "la".repeat(self.song)), 0),
                button("Queue".into(), 100),
            ],
        };
        Ok(observation)
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError> {
        Ok(Vec::new())
    }

    fn set_deadline(&mut self, _: Option<Instant>) {}

    fn description(&self) -> Description {
        Fake::new(&[]).description()
    }
}

#[test]
fn reprev_breaks_out_of_a_window_that_never_ends() {
    let report = BugReport::from_text("It crashes when I tap play", Evidence::default());
    let (device, similarity) = (&mut Jukebox::default(), Similarity::lexical());
    let options = reprev_options(None, 0);
    let found = with_app(|app| {
        crate::reproduce::reproduce(device, app, &report, &similarity, &options, &mut drop)
    });
    assert_eq!(found.unwrap().stats.actions_to_failure, Some(8));
}

#[test]
fn reprev_leaves_a_report_of_no_crash_alone() {
    let found = reprev(&[Licences], "The licences show the wrong colours", None);
    assert_eq!(
        (found.verdict, found.stats.actions),
        (Verdict::NotReproduced, 0)
    );
}

/// Gives its answers in order. `{Label}` in one stands for the id of that text on the screen.
struct Scripted(RefCell<std::vec::IntoIter<&'static str>>);

impl Chat for Scripted {
    fn answer(&self, conversation: &Conversation, _: Instant) -> Result<String, ChatError> {
        let answer = self.0.borrow_mut().next().ok_or(ChatError::OutOfTime)?;
        let Some((start, label)) = answer.trim_end_matches('}').split_once('{') else {
            return Ok(answer.into());
        };
        let page = conversation
            .turns
            .iter()
            .rfind(|it| it.starts_with("<html>"));
        let line = page
            .unwrap()
            .lines()
            .find(|it| it.contains(&format!(">{label}<")));
        let id = line.expect(label).split([' ', '>']).nth(1).unwrap();
        Ok(format!("{start} [{id}]"))
    }
}

fn adbgpt(bug: Bug, text: &str, answers: &[&'static str]) -> (Reproduction, u32) {
    let chat = Scripted(RefCell::new(Vec::from(answers).into_iter()));
    let report = BugReport::from_text(text, Evidence::default());
    let adviser = Adviser::new(&chat, &report, None, Instant::now()).unwrap();
    let options = Options {
        strategy: Strategy::Adbgpt,
        adviser: Some(&adviser),
        ..Options::default()
    };
    (
        search_with(&[bug], text, &options).unwrap(),
        adviser.malformed(),
    )
}

#[test]
fn adbgpt_fills_missing_steps_and_goes_back_from_a_dead_end() {
    let answers = [
        "1. [Tap] [\"Settings\"]\n2. [Scroll] [\"down\"]\n3. [Tap] [\"Licences\"]",
        "[MISSING] {Got it}",
        "[MISSING] {Converter}",
        "[MISSING]",
        "[MISSING] {Converter}",
        "[id=999]",
        "[MISSING] {Menu}",
        "{Settings}",
        "{Licences}",
    ];
    let (found, malformed) = adbgpt(Licences, "Opening the licences crashes the app", &answers);
    assert_shows(&found, Licences);
    assert_eq!(malformed, 2);
}

#[test]
fn adbgpt_does_nothing_if_the_time_ends_before_the_steps_are_known() {
    let (found, _) = adbgpt(Licences, "Opening the licences crashes the app", &[]);
    assert_eq!(
        (found.verdict, found.stats.resets),
        (Verdict::NotReproduced, 0)
    );
}

#[test]
fn adbgpt_types_its_default_where_the_report_gives_no_value() {
    let answers = [
        "1. [Input] [\"name\"]\n2. [Input] [\"servings\"] [\"\"]\n3. [Tap] [\"Save\"]",
        "[MISSING] {Got it}",
        "[MISSING] {Menu}",
        "[MISSING] {New recipe}",
        "{Name}",
        "{Servings}",
        "{Save}",
    ];
    let (found, _) = adbgpt(BlankServings, CASES[1].1, &answers);
    assert_shows(&found, BlankServings);
    let typed = reenact_flow::Command::Type("test".into());
    assert!(found.flow.unwrap().flow.actions().any(|it| *it == typed));
}

#[test]
fn the_default_search_asks_the_model_only_for_a_step_that_it_cannot_find() {
    let guided = |text, answers: &[&'static str]| {
        let chat = Scripted(RefCell::new(Vec::from(answers).into_iter()));
        let adviser = Adviser::on_call(&chat);
        let options = Options {
            adviser: Some(&adviser),
            ..Options::default()
        };
        let found = search_with(&[], text, &options).unwrap();
        (found, chat.0.borrow().len())
    };
    let (found, unused) = guided("1. Tap Converter\n2. Crash", &["{Converter}"]);
    assert!(found.steps[0].matched && unused == 1);
    let (found, unused) = guided("1. Tap \"Abacus\"\n2. Crash", &["{Converter}"]);
    assert_eq!((found.verdict, unused), (Verdict::NotReproduced, 0));
}
