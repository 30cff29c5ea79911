//! Reading and writing.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reenact_device::{
    Background, Key, Network, Orientation, OtherApps, Pace, Permissions, Profile, Storage,
};
use reenact_flow::*;

fn read(commands: &str) -> Result<Vec<Command>, String> {
    let flow = Flow::from_yaml(&format!("appId: org.example\n---\n{commands}"));
    flow.map(|flow| flow.commands).map_err(|it| it.to_string())
}

fn tap(text: &str) -> Command {
    Command::touch(Gesture::Tap, Target::Widget(Selector::text(text)))
}

#[test]
fn short_and_long_forms_are_the_same_command() {
    let long = read("- tapOn:\n    text: OK\n    label: Agree\n- inputText: {text: 007}");
    assert_eq!(long, Ok(vec![tap("OK"), Command::Type("007".into())]));
    assert_eq!(read("- tapOn: OK\n- inputText: 007"), long);
}

#[test]
fn a_bare_launch_grants_every_permission_as_maestro_does() {
    let flow = Flow::from_yaml("appId: a\n---\n- launchApp").unwrap();
    assert_eq!(flow.profile(30).permissions, Permissions::Allow);
}

#[test]
fn faults_are_told_by_name_and_line() {
    for (commands, line, name) in [
        ("- back\n- evalScript: ${1}", "line 4", "evalScript"),
        ("- tapOn:\n    text: a\n    css: b", "line 5", "css"),
        (
            "- inputText: ${java.lang.System.exit(1)}",
            "line 3",
            "JavaScript",
        ),
        ("- pressKey: Power", "line 3", "Remote Menu"),
        ("- repeat:\n    commands: [back]", "line 4", "times"),
        ("- launchApp: com.other", "line 3", "com.other"),
        ("- tapOn", "line 3", "text"),
        ("- tapOn: 'open", "line 3", "YAML"),
    ] {
        let error = read(commands).unwrap_err();
        assert!(error.contains(line) && error.contains(name), "{error}");
    }
}

#[test]
fn scripts_of_defaults_and_comparisons_are_worked_out() {
    for (script, value) in [
        ("USER || 'guest'", "guest"),
        ("'' ?? 'other'", ""),
        ("1 + 1 + 'st'", "2st"),
        ("'1' == 1 && '1' !== 1", "true"),
        ("!(maestro.platform == \"ios\" || USER)", "true"),
    ] {
        let typed = read(&format!("- inputText: ${{{script}}}"));
        assert_eq!(typed, Ok(vec![Command::Type(value.into())]), "{script}");
    }
    let skipped = read("- runFlow:\n    when:\n      true: ${FLAG}\n    commands: [back]");
    assert_eq!(skipped, Ok(vec![Command::Wait(0)]));
    assert!(
        read("- inputText: ${USER}")
            .unwrap_err()
            .contains("--env USER")
    );
}

#[test]
fn a_folder_is_chosen_from_as_maestro_does() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    let names = |tags: &Tags| {
        let suite = Suite::read(folder.path(), tags, &Environment::default());
        let name = |(path, _): (std::path::PathBuf, _)| path.file_stem().unwrap().to_owned();
        let names = suite.map(|it| it.flows.into_iter().map(name).collect::<Vec<_>>());
        names.map_err(|error| error.to_string())
    };
    let all = Tags::default();
    assert!(names(&all).unwrap_err().contains("no flow"));
    write("b.yml", "appId: a\ntags: [smoke]\n---\n- back");
    write("a.yaml", "appId: a\n---\n- back");
    write("parts/c.yaml", "appId: a\n---\n- back");
    assert_eq!(names(&all).unwrap(), ["a", "b"]);
    write("maps.yaml", "appId: a\ntags: [maps]\n---\n- travel");
    write("pinch.yaml", "appId: a\n---\n- pinch");
    let error = names(&all).unwrap_err();
    assert!(error.contains("maps.yaml\", line 4") && error.contains("pinch.yaml\", line 3"));
    let smoke = Tags {
        include: vec!["smoke".into()],
        ..Tags::default()
    };
    assert_eq!(names(&smoke).unwrap(), ["b"]);
    write(
        "config.yaml",
        "flows: ['**', '!pinch.*']\nexcludeTags: [maps]",
    );
    assert_eq!(names(&all).unwrap(), ["a", "b", "c"]);
}

#[test]
fn a_flow_cannot_ask_for_the_real_network() {
    let with = |network| {
        Flow::from_yaml(&format!(
            "appId: a\nproperties: {{network: {network}}}\n---\n- back"
        ))
    };
    assert_eq!(with("slow").unwrap().profile(30).network, Network::Slow);
    assert!(with("host").is_err());
    let profile = Profile {
        network: Network::Host,
        ..Profile::new(30)
    };
    let written = Flow::test("a", &profile, &[], None);
    assert_eq!(written.profile(30).network, Network::Off);
}

#[test]
fn files_run_files_with_variables_in_any_common_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let inner = "\u{feff}appId: a\r\n---\r\n- tapOn: ${WHO} ${WHAT}\r\n";
    let utf16: Vec<u8> = inner.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path().join("inner.yaml"), utf16).unwrap();
    let outer = "appId: a\nenv: {WHO: Zoë}\n---\n- runFlow: {file: inner.yaml, env: {WHAT: x}}";
    std::fs::write(folder.path().join("outer.yaml"), outer).unwrap();
    let group = Command::Group {
        when_all: Vec::new(),
        commands: vec![tap("Zoë x")],
    };
    let flow = Flow::read(&folder.path().join("outer.yaml")).unwrap();
    assert_eq!(flow.commands, [group]);
}

#[test]
fn flows_that_grow_without_end_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("self.yaml");
    std::fs::write(&path, "appId: a\n---\n- runFlow: self.yaml").unwrap();
    assert!(
        Flow::read(&path)
            .unwrap_err()
            .to_string()
            .contains("runs itself")
    );

    for at in 0..20 {
        let yaml = format!("appId: a\n---\n- runFlow: {}.yaml", at + 1);
        std::fs::write(folder.path().join(format!("{at}.yaml")), yaml).unwrap();
    }
    let error = Flow::read(&folder.path().join("0.yaml")).unwrap_err();
    assert!(error.to_string().contains("16 deep"));
    let nested = format!("- inputText: ${{{}}}", "(".repeat(100_000));
    assert!(read(&nested).unwrap_err().contains("deep"));

    let double = |at: usize| format!("- &a{} [*a{at}, *a{at}]\n", at + 1);
    let aliases = format!("- &a0 [back]\n{}", (0..40).map(double).collect::<String>());
    assert!(read(&aliases).unwrap_err().contains("too long"));

    let double = |at: usize| format!("  V{}: ${{V{at}}}${{V{at}}}\n", at + 1);
    let variables: String = (0..40).map(double).collect();
    let yaml = format!("appId: a\nenv:\n  V0: xx\n{variables}---\n- back");
    assert!(
        Flow::from_yaml(&yaml)
            .unwrap_err()
            .to_string()
            .contains("grows")
    );

    assert!(read(&"- ".repeat(100)).unwrap_err().contains("deep"));
    assert!(read(&"- ".repeat(100_000)).is_err());
}

#[test]
fn commands_read_as_sentences_without_control_characters() {
    assert_eq!(tap("1+1 (…)").to_string(), "Tap \"1+1 (…)\"");
    assert_eq!(tap("\u{1b}[2J").to_string(), "Tap \"\\u{1b}[2J\"");
    assert_eq!(Command::Press(Key::Back).to_string(), "Press Back");
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof!["[${}\\\\'\"a.*:#\n\t -]{0,12}", ".{0,12}", "null|~|true"]
}

fn selector() -> impl Strategy<Value = Selector> {
    let relation = prop::sample::select(vec![Relation::Below, Relation::ContainsDescendant]);
    let near = prop::option::of((relation, text().prop_map(|it| Selector::id(&it))));
    (text(), any::<Option<i32>>(), any::<Option<bool>>(), near).prop_map(
        |(text, index, checked, near)| Selector {
            index,
            checked,
            relations: Vec::from_iter(near),
            ..Selector::text(&text)
        },
    )
}

fn command() -> impl Strategy<Value = Command> {
    let fixed = prop::sample::select(vec![
        Command::RESUME,
        Command::fresh_start(Permissions::Deny),
        Command::Press(Key::Back),
        Command::Press(Key::Menu),
        Command::Press(Key::Home),
        Command::Press(Key::Enter),
        Command::Scroll,
        Command::Rotate(Orientation::Landscape),
        Command::Kill,
        Command::Stop,
        Command::ClearState,
        Command::SetDarkMode(true),
        Command::Erase(7),
        Command::Paste,
        Command::Copy(Selector::id("code")),
        Command::TypeRandom(Filler::Number(4)),
        Command::TypeRandom(Filler::Email),
        Command::Retry {
            retries: 2,
            commands: vec![tap("Again")],
        },
        Command::Wait(0),
        Command::Wait(900),
        Command::touch(Gesture::DoubleTap, Target::Spot(Spot::Percent(5, 95))).paced(Pace::Hasty),
        Command::Optional(tap("Skip").into()),
    ]);
    let swipe = |stroke| Command::Swipe { stroke, millis: 50 };
    let single = prop_oneof![
        fixed,
        text().prop_map(Command::Type),
        text().prop_map(Command::OpenLink),
        selector().prop_map(|it| Command::touch(Gesture::LongPress, Target::Widget(it))),
        selector().prop_map(move |it| swipe(Stroke::From(it, Direction::Left))),
        selector().prop_map(|selector| Command::ScrollUntilVisible {
            selector,
            direction: Direction::Up,
        }),
        (selector(), any::<Option<u32>>()).prop_map(|(it, timeout)| Command::Assert {
            condition: Condition::NotVisible(it),
            timeout,
        }),
    ];
    single.prop_recursive(2, 8, 3, |inner| {
        let parts = (
            selector(),
            any::<Option<u32>>(),
            prop::collection::vec(inner, 0..3),
        );
        parts.prop_map(|(selector, times, commands)| Command::Repeat {
            times,
            while_all: vec![Condition::Visible(selector)],
            commands,
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(actions in prop::collection::vec(command(), 0..6), name in text()) {
        let profile = Profile { other_apps: OtherApps::Absent, background: Background::Destroyed, storage: Storage::LargeFile, ..Profile::new(27) };
        let flow = Flow { name: Some(name), ..Flow::test("org.example", &profile, &actions, None) };
        let read = Flow::from_yaml(&flow.to_yaml()).unwrap();
        prop_assert_eq!(read.profile(35), profile);
        prop_assert!(read.actions().eq(&actions));
        prop_assert_eq!(read, flow);
    }

    #[test]
    fn no_text_makes_the_reader_panic(body in "([-:{}\\[\\]&*'\" \n]|tapOn|repeat|\\$\\{|é){0,30}") {
        if let Err(error) = read(&body) {
            prop_assert!(error.starts_with("line "));
        }
    }
}
