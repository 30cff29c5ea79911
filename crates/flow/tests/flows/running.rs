//! Selectors, and the outcomes of flows.

use reenact_device::*;
use reenact_flow::{Flow, Outcome, Selector, replay};

use crate::playback::{Playback, crash, screen, showing};

/// The outcome, and the actions after the launch.
fn run(commands: &str, observations: Vec<Observation>) -> (Outcome, Vec<Action>) {
    let flow = Flow::from_yaml(&format!("appId: a\n---\n- launchApp\n{commands}")).unwrap();
    let mut device = Playback::new(observations);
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
fn a_point_beside_a_selector_lies_in_its_widget() {
    let observation = Observation {
        screen: screen(&[("head", "Terms"), ("link", "Read more")]),
        ..Observation::default()
    };
    let (_, actions) = run("- tapOn: {id: link, point: '90%,20%'}", vec![observation]);
    let at = Point { x: 90, y: 12 };
    assert_eq!(actions, [Action::Tap { at }]);
}

#[test]
fn a_pattern_that_cannot_be_matched_passes_no_assertion() {
    let hard = "- assertNotVisible: '(a|a)*(?=b)\\1'";
    assert_eq!(
        run(hard, vec![showing(&"a".repeat(30))]).0,
        Outcome::CannotTell
    );
    assert_eq!(run(hard, vec![showing("aa")]).0, Outcome::Passed);
    let large = "- assertNotVisible: '\\w{9999}'";
    assert_eq!(run(large, vec![showing("aa")]).0, Outcome::CannotTell);
}

#[test]
fn a_missing_widget_cannot_tell_and_a_false_assertion_fails() {
    let outcome = |commands| run(commands, vec![showing("Hello")]).0;
    assert_eq!(outcome("- tapOn: Bye"), Outcome::CannotTell);
    assert_eq!(
        outcome("- scrollUntilVisible: {element: Bye}"),
        Outcome::CannotTell
    );
    assert_eq!(outcome("- assertTrue: ${1 == 2}"), Outcome::Failed);
    assert_eq!(outcome("- assertTrue: ${1 == 1}"), Outcome::Passed);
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
    let mut crash = crash("planted");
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

#[test]
fn a_condition_waits_for_a_late_widget() {
    let late = vec![showing("Loading"), showing("Skip")];
    let (_, actions) = run(
        "- runFlow: {when: {visible: Skip}, commands: [killApp]}",
        late,
    );
    assert_eq!(actions.last(), Some(&Action::Kill));
}

#[test]
fn assertions_see_states_and_toasts() {
    let mut seen = showing("Milk");
    seen.screen.widgets[0].checked = true;
    seen.screen.toasts.push("Saved".into());
    for (selector, shown) in [
        ("{id: label, checked: true}", true),
        ("{id: label, checked: false}", false),
        ("{text: Milk, selected: true}", false),
        ("{text: Milk, enabled: false}", false),
        ("Saved", true),
        ("{text: Saved, id: label}", false),
    ] {
        for (command, holds) in [("assertVisible", shown), ("assertNotVisible", !shown)] {
            let (outcome, _) = run(&format!("- {command}: {selector}"), vec![seen.clone()]);
            let expected = if holds {
                Outcome::Passed
            } else {
                Outcome::Failed
            };
            assert_eq!(outcome, expected, "{command}: {selector}");
        }
    }
}

#[test]
fn an_unread_web_page_fails_no_assertion() {
    let mut seen = showing("");
    seen.screen.widgets[0].class = "android.webkit.WebView".into();
    assert_eq!(
        run("- assertVisible: Help", vec![seen]).0,
        Outcome::CannotTell
    );
}

#[test]
fn a_retry_gets_past_a_false_assertion_and_not_past_a_crash() {
    let commands = "- retry: {commands: [back, extendedWaitUntil: {visible: b, timeout: 0}]}";
    let flaky = vec![showing("a"), showing("a"), showing("b")];
    assert_eq!(run(commands, flaky).0, Outcome::Passed);
    assert_eq!(run(commands, vec![showing("a")]).0, Outcome::Failed);
    let crash = crash("planted");
    assert_eq!(
        run(commands, vec![showing("a"), crash, showing("b")]).0,
        Outcome::Failed
    );
}

#[test]
fn copied_and_made_up_texts_are_typed() {
    let commands = "- copyTextFrom: {id: label}\n- pasteText\n- inputRandomNumber: {length: 5}";
    let (_, actions) = run(commands, vec![showing("X7")]);
    let [Action::Type { text: pasted }, Action::Type { text: number }] = &actions[..] else {
        panic!("{actions:?}");
    };
    assert_eq!(pasted, "X7");
    assert!((10_000..100_000).contains(&number.parse().unwrap()));
}

#[test]
fn a_flow_that_opens_no_app_finds_it_open() {
    let flow = Flow::from_yaml("appId: a\n---\n- assertNotVisible: Error").unwrap();
    let mut device = Playback::new(vec![showing("Error")]);
    let replayed = replay(&mut device, &flow, &flow.profile(30), &mut |_, _| ());
    assert_eq!(replayed.unwrap().outcome, Outcome::Failed);
}
