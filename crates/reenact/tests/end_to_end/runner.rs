//! `replay` as a test runner, secrets, and what Maestro's own parser makes of our flows.

use std::fs;
use std::path::{Path, PathBuf};

use reenact_device::Profile;
use reenact_flow::{Command, Condition, Flow, Gesture, Selector, Target};
use xtask::sample::Sample;

use crate::desk::{Desk, Reenact, flow, list, report, sample_file, text};
use crate::model_server::{ModelServer, Response};

pub const HOSTILE: &str = "<script>${1+1} \\${x} \"'\\u0022 */ (a+[.$ 🥫 \u{202e}é";

/// Renames an item to [`HOSTILE`] and finds it again. The field turns a line break into a space.
pub fn hostile_flow() -> Flow {
    let touch = |gesture, selector| Command::touch(gesture, Target::Widget(selector));
    let actions = [
        touch(Gesture::Tap, Selector::text("Add examples")),
        touch(Gesture::LongPress, Selector::text("Rice")),
        touch(Gesture::Tap, Selector::text("Rename")),
        touch(Gesture::Tap, Selector::id("name")),
        Command::Erase(50),
        Command::Type(HOSTILE.into()),
        touch(Gesture::Tap, Selector::text("OK")),
        Command::Assert {
            condition: Condition::NotVisible(Selector::text(&format!("Rice\n{HOSTILE}\r\0"))),
            timeout: None,
        },
        touch(Gesture::LongPress, Selector::text(HOSTILE)),
    ];
    Flow {
        name: Some(format!("{HOSTILE}\n]]>")),
        ..Flow::test("org.example.pantry", &Profile::new(35), &actions, None)
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_folder_runs_as_a_suite_with_junit_xml() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("suite/parts")).unwrap();
    let write = |name: &str, commands: &str| {
        let yaml = format!("appId: org.example.pantry\n---\n{commands}");
        desk.write(&format!("suite/{name}.yaml"), yaml)
    };
    write("parts/start", "- launchApp\n- tapOn: ${CHOICE}");
    let start = "- runFlow: { file: parts/start.yaml, env: { CHOICE: Add examples } }";
    fs::copy(flow("shelf-back"), desk.path("suite/a-crash.yaml")).unwrap();
    write(
        "b-false",
        &format!("{start}\n- assertVisible: {{ text: Rice, enabled: false }}"),
    );
    write("c-gone", &format!("{start}\n- tapOn: Truffles"));
    desk.write("suite/d-hostile.yaml", hostile_flow().to_yaml());
    let twice = "- repeat: { times: 2, commands: [tapOn: Rice, assertVisible: Save, back] }";
    write("e-repeat", &format!("{start}\n{twice}"));

    let suite = desk.replay(Sample::Pantry, Path::new("suite"));
    let result = suite.with(["--junit", "results/flows.xml"]).json(1);
    let outcomes = list(&result["flows"]).iter().map(|it| text(&it["outcome"]));
    let expected = ["failed", "failed", "cannot_tell", "passed", "passed"];
    assert_eq!(outcomes.collect::<Vec<_>>(), expected, "{result:#}");
    assert_eq!(
        result["failure"]["exception"],
        "java.lang.NullPointerException"
    );
    let xml = fs::read_to_string(desk.path("results/flows.xml")).unwrap();
    let counts =
        ["<testcase ", "<failure ", "<error ", "<script"].map(|it| xml.matches(it).count());
    assert_eq!(counts, [5, 2, 1, 0], "{xml}");

    write("f-lacking", "- launchApp\n- travel: {}");
    let refused = desk
        .replay(Sample::Pantry, Path::new("suite"))
        .env("PATH", "");
    let refusal = refused.env("JAVA_HOME", "").printed(2).stderr;
    assert!(
        refusal.contains("f-lacking.yaml\", line 4: the command \"travel\""),
        "{refusal}"
    );
}

/// The app shows the secret in its list and its field, and the words of its crash happen to hold it.
#[test]
fn a_secret_that_the_app_echoes_appears_nowhere_and_the_flow_replays() {
    const SECRET: &str = "constraint failed";
    let desk = Desk::new();
    let add = "- tapOn: Add item\n- tapOn: { id: name }\n- inputText: ${PASSWORD}";
    let start = "appId: org.example.pantry\n---\n- launchApp\n- tapOn: Start empty";
    let setup = format!("{start}\n{add}\n- tapOn: Save\n- assertVisible: ${{PASSWORD}}\n{add}");
    desk.write("setup.yaml", setup);
    let report = desk.write("report.md", "The app crashes.\n\n1. Tap \"Save\"\n");
    let server = ModelServer::start(|request, _| {
        let Some((page, _)) = request.question().split_once("</html>") else {
            return Response::saying("1. [Tap] [\"Save\"]");
        };
        let save = page.lines().find(|it| it.to_lowercase().contains(">save<"));
        Response::saying(&format!(
            "[{}]",
            save.map_or("", |it| it.split([' ', '>']).nth(1).unwrap())
        ))
    });
    let with_secret = |reenact: Reenact| {
        let reenact = reenact.env("PASSWORD", SECRET).env("REENACT_LOG", "1");
        reenact.with(["--env", "PASSWORD", "--out", "out"])
    };
    let reproduce = with_secret(desk.reproduce(Sample::Pantry, &report)).with(server.options());
    let found = reproduce
        .with(["--setup", "setup.yaml", "--strategy", "adbgpt"])
        .printed(0);
    let written = desk.path("out/flow.yaml");
    let again = with_secret(desk.replay(Sample::Pantry, &written)).printed(1);
    assert!(
        again
            .stdout
            .contains("It is the failure that the flow was written for")
    );

    let prompts = server.requests().into_iter().map(|it| it.body.to_string());
    for told in [prompts.collect(), found.stdout, again.stdout] {
        assert!(
            told.contains("⟦PASSWORD⟧") && !told.contains(SECRET),
            "{told}"
        );
    }
    assert!(!found.stderr.contains(SECRET) && !again.stderr.contains(SECRET));
    for file in files(&desk.path("out")) {
        let saved = fs::read(&file).unwrap();
        assert!(
            !String::from_utf8_lossy(&saved).contains(SECRET),
            "{file:?}"
        );
    }
    let refusal = desk.replay(Sample::Pantry, &written).printed(2).stderr;
    assert!(refusal.contains("--env PASSWORD"), "{refusal}");
}

#[test]
fn maestros_parser_accepts_our_flows_and_takes_their_text_for_text() {
    let desk = Desk::new();
    let found = desk
        .reproduce(Sample::Pantry, &report("rename-rotation"))
        .json(0);
    let mut hostile = hostile_flow();
    hostile
        .commands
        .push(Command::Type(format!("{HOSTILE}\n\t\u{7f}\u{85}")));
    let mut flows = vec![
        desk.write("hostile.yaml", hostile.to_yaml()),
        desk.path(text(&found["flow"])),
    ];
    let mut sources = vec![desk.write("every.yaml", include_str!("every-command.yaml"))];
    sources.extend(
        ["flows", "conformance/flows"]
            .iter()
            .flat_map(|it| files(&sample_file(it))),
    );
    for source in sources {
        let written = Flow::read(&source).unwrap().to_yaml();
        flows.push(desk.write(&format!("{}.yaml", flows.len()), written));
    }
    flows.push(desk.write("wrong.yaml", "appId: a\n---\n- pinch"));

    let mut answers = xtask::maestro::parse(&flows).unwrap();
    assert!(answers.pop().unwrap().refusal.is_some());
    for (flow, parsed) in flows.iter().zip(&answers) {
        let yaml = fs::read_to_string(flow).unwrap();
        assert!(
            parsed.refusal.is_none() && parsed.scripts.is_empty(),
            "{parsed:?}\n{yaml}"
        );
    }
    assert_eq!(
        answers[0].typed,
        [HOSTILE.into(), format!("{HOSTILE}\n\t\u{7f}\u{85}")]
    );
}
