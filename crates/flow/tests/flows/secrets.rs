//! What the environment holds reaches the app and nobody else.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reenact_device::*;
use reenact_flow::*;

use crate::playback::{Playback, WHITE, crash, screen, showing};

const PASSWORD: &str = "hunter2(+";

fn read(yaml: &str) -> Result<Flow, FlowError> {
    let environment = Environment::default().with("PW", PASSWORD).with("N", "1");
    Flow::from_yaml_in(yaml, &environment)
}

fn flow(commands: &str) -> Flow {
    read(&format!("appId: a\n---\n- launchApp\n{commands}")).unwrap()
}

/// The result, and the texts that were typed.
fn run(flow: &Flow, observations: Vec<Observation>) -> (Replay, Vec<String>) {
    let mut device = Playback::new(observations);
    let replayed = replay(&mut device, flow, &flow.profile(30), &mut |_, _| ()).unwrap();
    let typed = device.actions.into_iter().filter_map(|it| match it {
        Action::Type { text } => Some(text),
        _ => None,
    });
    (replayed, typed.collect())
}

#[test]
fn a_secret_is_typed_and_is_in_no_flow_result_or_error() {
    let flow = flow("- inputText: ${PW}\n- assertVisible: Hello ${PW}\n- tapOn: Next");
    let echo = format!("Hello {}", PASSWORD.to_uppercase());
    let (stuck, typed) = run(&flow, vec![showing(&echo)]);
    assert_eq!(
        (stuck.outcome, typed),
        (Outcome::CannotTell, vec![PASSWORD.into()])
    );
    let (crashed, _) = run(&flow, vec![showing(""), crash(&echo)]);
    assert!(stuck.reason.contains("Hello ⟦PW⟧") && format!("{crashed:?}").contains("Hello ⟦PW⟧"));
    let error = read("appId: a\n---\n- eraseText: ${PW}").unwrap_err();
    let told = format!("{stuck:?} {crashed:?} {flow:?} {} {error}", flow.to_yaml());
    assert!(!told.to_lowercase().contains("hunter"), "{told}");
    assert_eq!(read(&flow.to_yaml()).unwrap(), flow);
}

#[test]
fn masking_changes_the_meaning_of_no_selector() {
    let flow = flow("- inputText: ${N}\n- assertVisible: Page \\d\n- assertVisible: Page 1");
    assert_eq!(
        run(&flow, vec![showing("Page 1")]).0.outcome,
        Outcome::Passed
    );
}

#[test]
fn a_text_that_looks_like_a_stand_in_types_no_secret() {
    let mut flow = flow("- inputText: ${PW}");
    let forged = ["⟦PW⟧", "${PW}"];
    flow.commands
        .extend(forged.map(|it| Command::Type(it.into())));
    for flow in [read(&flow.to_yaml()).unwrap(), flow] {
        assert_eq!(run(&flow, vec![showing("a")]).1[1..], forged);
    }
}

#[test]
fn a_picture_is_covered_where_a_secret_may_show() {
    let covered_rows = |surface| {
        let mut seen = Observation {
            screen: screen(&[("title", "Account"), ("name", PASSWORD)]),
            ..Observation::default()
        };
        seen.screen.surface = surface;
        let mut device = Playback::new(vec![seen]);
        let mut player = Player::new(&mut device, Profile::new(30));
        player
            .perform(&flow("- inputText: ${PW}").commands[1])
            .unwrap();
        let file = std::io::Cursor::new(player.device().screenshot().unwrap());
        let mut pixels = [0; 100 * 200];
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        reader.next_frame(&mut pixels).unwrap();
        let rows = pixels.chunks(100).zip(0..);
        let covered = rows.filter(|(row, _)| !row.contains(&WHITE));
        covered.map(|(_, number)| number).collect::<Vec<_>>()
    };
    assert_eq!(covered_rows(Surface::Activity), Vec::from_iter(10..20));
    assert_eq!(covered_rows(Surface::Dialog), Vec::from_iter(10..200));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// As the search does, which names widgets by what a masked screen shows.
    #[test]
    fn a_label_around_a_secret_is_found_by_the_written_flow(
        before in "[${}\\\\'\"a.*\n ]{0,6}",
        after in "[${}\\\\'\"a.*\n ]{0,6}",
    ) {
        let mut flow = flow("- inputText: ${PW}");
        let label = Selector::text(&format!("{before}⟦PW⟧{after}"));
        flow.commands.push(Command::touch(Gesture::Tap, Target::Widget(label)));
        let yaml = flow.to_yaml();
        prop_assert!(!yaml.contains('⟦'));
        let shown = showing(&format!("{before}{PASSWORD}{after}"));
        prop_assert_eq!(run(&read(&yaml).unwrap(), vec![shown]).0.outcome, Outcome::Passed);
    }
}
