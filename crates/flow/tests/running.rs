//! Selectors, and flows on a device that plays back a list of observations.

use std::time::{Duration, Instant};

use reenact_device::*;
use reenact_flow::{Flow, Outcome, Selector, replay};

/// One widget under another, as `(id, text)`.
fn screen(rows: &[(&str, &str)]) -> Screen {
    let bounds = |top, bottom| Bounds {
        left: 0,
        top,
        right: 100,
        bottom,
    };
    let widgets = rows.iter().zip(0..).map(|(&(id, text), row)| Widget {
        id: format!("org.example:id/{id}"),
        text: text.into(),
        bounds: bounds(row * 10, row * 10 + 10),
        ..Widget::default()
    });
    Screen {
        surface: Surface::Activity,
        display: bounds(0, 200),
        widgets: widgets.collect(),
        ..Screen::default()
    }
}

fn showing(text: &str) -> Observation {
    Observation {
        screen: screen(&[("label", text)]),
        ..Observation::default()
    }
}

/// The last observation repeats.
struct Playback {
    observations: Vec<Observation>,
    actions: Vec<Action>,
}

impl Device for Playback {
    fn install(&mut self, _: &Profile) -> Result<(), DeviceError> {
        Ok(())
    }

    fn perform(&mut self, action: &Action, _: Pace) -> Result<Observation, DeviceError> {
        let at = self.actions.len().min(self.observations.len() - 1);
        self.actions.push(action.clone());
        Ok(self.observations[at].clone())
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError> {
        Ok(Vec::new())
    }

    fn set_deadline(&mut self, _: Option<Instant>) {}

    fn description(&self) -> Description {
        Description {
            name: "playback".into(),
            android_versions: vec![30],
            action_cost: Duration::ZERO,
            install_cost: Duration::ZERO,
        }
    }
}

/// The outcome, and the actions after the launch.
fn run(commands: &str, observations: Vec<Observation>) -> (Outcome, Vec<Action>) {
    let flow = Flow::from_yaml(&format!("appId: a\n---\n- launchApp\n{commands}")).unwrap();
    let mut device = Playback {
        observations,
        actions: Vec::new(),
    };
    let replayed = replay(&mut device, &flow, &flow.profile(30), &mut |_, _| ()).unwrap();
    (replayed.outcome, device.actions.split_off(1))
}

#[test]
fn every_widget_gets_a_selector_that_finds_it() {
    let screen = screen(&[
        ("row", "Milk"),
        ("row", "milk"),
        ("sum", "12 items"),
        ("icon", ""),
    ]);
    let selectors = [0, 1, 2, 3].map(|index| Selector::of(&screen, index).unwrap());
    assert_eq!(
        selectors.each_ref().map(|it| it.find(&screen)),
        [0, 1, 2, 3].map(Some)
    );
    assert_eq!(selectors[1].index, Some(1));
    assert_eq!(selectors[2], Selector::id("sum"));
}

#[test]
fn a_relation_picks_the_nearest_match() {
    let observation = Observation {
        screen: screen(&[("go", "Go"), ("head", "Later"), ("go", "Go"), ("go", "Go")]),
        ..Observation::default()
    };
    let (_, actions) = run("- tapOn: {id: go, below: Later}", vec![observation]);
    let at = Point { x: 50, y: 25 };
    assert_eq!(actions, [Action::Tap { at }]);
}

#[test]
fn a_missing_widget_cannot_tell_and_a_false_assertion_fails() {
    let outcome = |commands| run(commands, vec![showing("Hello")]).0;
    assert_eq!(outcome("- tapOn: Bye"), Outcome::CannotTell);
    assert_eq!(
        outcome("- scrollUntilVisible: {element: Bye}"),
        Outcome::CannotTell
    );
    assert_eq!(outcome("- assertVisible: Bye"), Outcome::Failed);
    assert_eq!(outcome("- assertNotVisible: hel+o"), Outcome::Failed);
    assert_eq!(
        outcome("- tapOn: {text: Bye, optional: true}"),
        Outcome::Passed
    );
    let endless = "- repeat: {while: {visible: Hello}, commands: [back]}";
    assert_eq!(outcome(endless), Outcome::CannotTell);
}

#[test]
fn a_crash_fails_unless_a_gap_caused_it() {
    let mut crash = Observation {
        failure: Some(Failure {
            kind: FailureKind::Crash,
            trace: StackTrace::default(),
        }),
        ..Observation::default()
    };
    assert_eq!(
        run("- back", vec![showing("a"), crash.clone()]).0,
        Outcome::Failed
    );
    crash.gaps.push(Gap {
        kind: GapKind::NativeCode,
        what: "a native library".into(),
        fatal: true,
        trace: None,
    });
    assert_eq!(
        run("- back", vec![showing("a"), crash]).0,
        Outcome::CannotTell
    );
}

#[test]
fn a_late_widget_is_waited_for_and_no_longer_than_the_timeout() {
    let late = vec![showing("Loading"), showing("Loading"), showing("Done")];
    assert_eq!(run("- tapOn: Done", late).0, Outcome::Passed);
    let (_, actions) = run(
        "- extendedWaitUntil: {visible: b, timeout: 5000}",
        vec![showing("a")],
    );
    assert_eq!(
        actions,
        [1000, 3000, 1000].map(|millis| Action::Wait { millis })
    );
}

#[test]
fn repeats_and_conditions_follow_the_screen() {
    let pages = vec![showing("Next"), showing("Next"), showing("End")];
    let commands = "- repeat: {while: {visible: Next}, commands: [back]}\n\
        - runFlow: {when: {visible: Next}, commands: [killApp]}\n\
        - runFlow: {when: {platform: iOS}, commands: [killApp]}\n\
        - runFlow: {when: {visible: End}, commands: [stopApp]}";
    let (outcome, mut actions) = run(commands, pages);
    actions.retain(|action| !matches!(action, Action::Wait { .. }));
    let back = Action::Press { key: Key::Back };
    assert_eq!(actions, [back.clone(), back, Action::Stop]);
    assert_eq!(outcome, Outcome::Passed);
}
