use reenact_device::FailureKind;
use reenact_report::{BugReport, Evidence, Mapping};

use crate::{brief, read};

const TRACE: &str = "java.lang.RuntimeException: Unable to save
\tat android.app.Host.call(Host.java:1)
\tat android.app.Host.main(Host.java:2)
Caused by: java.io.IOException: disk: full
\tat org.example.Store$Writer.<init>(Store.kt:30)
\t... 1 more
";

fn root_of(text: &str) -> String {
    let trace = read(text).trace.unwrap();
    let root = trace.root().unwrap();
    let methods: Vec<_> = root.frames.iter().map(|frame| &frame.method[..]).collect();
    format!("{} {}", root.exception, methods.join(" "))
}

#[test]
fn every_prefix_gives_the_same_trace_and_no_steps() {
    for prefix in [
        "",
        "// ",
        "> ",
        "E/AndroidRuntime( 123): ",
        "E AndroidRuntime: ",
        "\x1b[31mE\u{a0}AndroidRuntime:\u{a0}",
        "03-04 10:11:12.131 E/AndroidRuntime(  123): ",
        "03-04 10:11:12.131   123   123 E ACRA    : ",
        "2024-03-04 10:11:12.131 123-123/org.example E/AndroidRuntime: ",
        "2024-03-04 10:11:12.131   123-123  AndroidRuntime   org.example    E  ",
    ] {
        let log: String = TRACE
            .lines()
            .map(|line| format!("{prefix}{line}\n"))
            .collect();
        let report = read(&format!("Tap Save\n```\n{log}```"));
        assert_eq!(report.trace.unwrap().to_string(), TRACE, "{prefix}");
        assert_eq!(
            (brief(&report.steps), report.claims_crash),
            ("tap Save".into(), true)
        );
    }
}

#[test]
fn a_trace_that_lost_its_line_breaks_is_whole() {
    assert_eq!(
        read(&TRACE.replace(['\n', '\t'], " "))
            .trace
            .unwrap()
            .to_string(),
        TRACE
    );
}

#[test]
fn crashlytics_other_threads_and_suppressed_exceptions_are_left_out() {
    let crashlytics = "Fatal Exception: a.b: no\n   at a.c.save(SourceFile:9)\n\nworker-1\n   at a.d.park(SourceFile:1)";
    assert_eq!(root_of(crashlytics), "a.b save");
    let suppressed = "java.io.IOException\n\tat a.B.save(B.java:1)\n\tSuppressed: a.Error\n\t\tat a.B.close(B.java:2)\n\tCaused by: a.OtherError\n\t\tat a.B.flush(B.java:3)";
    assert_eq!(root_of(suppressed), "java.io.IOException save");
}

#[test]
fn play_console_and_messages_of_many_lines_are_read() {
    let text = "Exception android.database.SQLException: near x\nwhile compiling: SELECT\n  at a.Db.query (Db.java:7)";
    assert_eq!(root_of(text), "android.database.SQLException query");
    assert_eq!(read(text).text, "");
}

#[test]
fn a_handled_exception_claims_no_crash_and_yields_to_a_fatal_one() {
    let handled = "W/Sync(1): java.net.SocketException\nW/Sync(1):  at a.Sync.run(Sync.java:1)\n";
    assert!(!read(handled).claims_crash);
    assert_eq!(
        root_of(&format!("{handled}{TRACE}")),
        "java.io.IOException <init> main"
    );
}

#[test]
fn signals_and_hangs_have_their_kinds() {
    let native = "Fatal signal 11 (SIGSEGV), code 1\nbacktrace:\n  #00 pc 0000b38b  /data/lib/libsoup.so (stir+27)";
    assert_eq!(
        (root_of(native), read(native).failure_kind),
        ("SIGSEGV stir".into(), Some(FailureKind::NativeCrash))
    );
    let hang = "\"main\" prio=5 tid=1 Sleeping\n  | group=\"main\"\n  at a.Oven.heat(Oven.java:4)";
    assert_eq!(
        (root_of(hang), read(hang).failure_kind),
        ("ANR heat".into(), Some(FailureKind::Anr))
    );
}

#[test]
fn a_mapping_restores_names_lines_and_inlined_frames() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mapping = "# compiler: R8
org.example.FullException -> a.a:
org.example.Store -> a.b:
# {\"id\":\"sourceFile\",\"fileName\":\"Store.kt\"}
    int size -> c
    1:3:void load():10:12 -> c
    4:4:void org.example.Disk.check(int):77:77 -> c
    4:4:void save():30 -> c
";
    std::fs::write(&file, mapping).unwrap();
    let mapping = Mapping::read(file.path()).unwrap();
    let evidence = Evidence {
        strings: None,
        mapping: Some(&mapping),
    };
    let report = BugReport::from_text(
        "a.a: x\n at a.b.c(SourceFile:4)\n at a.b.c(SourceFile:2)",
        evidence,
    );
    let retraced = "org.example.FullException: x
\tat org.example.Disk.check(Disk.java:77)
\tat org.example.Store.save(Store.kt:30)
\tat org.example.Store.load(Store.kt:11)
";
    assert_eq!(report.trace.unwrap().to_string(), retraced);
    std::fs::write(&file, "Tap Save").unwrap();
    assert!(Mapping::read(file.path()).is_err());
}
