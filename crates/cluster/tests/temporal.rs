//! Two workers on a real Temporal server.
//!
//! It needs `temporal` on the PATH and, in the main workspace, `cargo build` and
//! `cargo xtask sample pantry`.

use std::fs::{self, File};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(300);
const REVIEWS: &str = "\
    Crashes every time I save an item with the quantity left blank\n\
    It force closes when I save an item and leave the quantity empty\n\
    My tablet has no camera app installed. Tapping Take photo when adding an item crashes it.\n\
    Went to settings and tapped Back up now and the app froze completely\n\
    Lovely, and it never crashes\n";

/// Killed when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn built(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../target")
        .join(path)
}

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Without the times and paths, which differ from run to run.
fn essence(result: &[u8]) -> Value {
    let result: Value = serde_json::from_slice(result).unwrap();
    let each = |list: &str, keys: [&str; 3]| {
        let items = result[list].as_array().unwrap().iter();
        Value::from_iter(items.map(|item| Value::from_iter(keys.map(|key| item[key].clone()))))
    };
    let mut groups = each("groups", ["signature", "reports", "matrix"]);
    // What a search meets on its way depends on what its device has seen before.
    (groups.as_array_mut().unwrap()).retain(|group| group[1] != json!([]));
    json!([each("reports", ["id", "verdict", "group"]), groups])
}

#[test]
fn a_worker_that_is_killed_does_not_change_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("reviews.txt"), REVIEWS).unwrap();
    let address = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let mut server = Command::new("temporal");
    server.args([
        "server",
        "start-dev",
        "--headless",
        "--ip",
        "127.0.0.1",
        "--port",
    ]);
    let server = server
        .arg(address.port().to_string())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let _server = Process(server.spawn().expect("temporal is on the PATH"));
    wait_until(|| TcpStream::connect(address).is_ok());
    let mut describe = Command::new("temporal");
    describe.args([
        "operator",
        "namespace",
        "describe",
        "-n",
        "default",
        "--address",
    ]);
    let describe = std::cell::RefCell::new(describe.arg(address.to_string()));
    wait_until(|| describe.borrow_mut().output().unwrap().status.success());

    let cluster = |verb: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reenact-cluster"));
        command
            .args([verb, "--store", "store"])
            .current_dir(folder.path());
        command
            .env("TEMPORAL_ADDRESS", address.to_string())
            .env("TMPDIR", folder.path());
        command.env("REENACT_BINARY", built("debug/reenact"));
        command
    };
    let worker = |log: &str| {
        let log = File::create(path(log)).unwrap();
        Process(cluster("worker").stderr(log).spawn().unwrap())
    };
    let log = |name| fs::read_to_string(path(name)).unwrap();
    let triage = |mut command: Command| {
        command
            .arg(built("sample/pantry.apk"))
            .current_dir(folder.path());
        command.args(["--reports", "reviews.txt", "--budget", "120", "--json"]);
        command.stdout(Stdio::piped());
        command
    };

    let doomed = worker("doomed.log");
    let client = triage(cluster("triage"))
        .args(["--shards", "2"])
        .spawn()
        .unwrap();
    wait_until(|| log("doomed.log").contains("Began"));
    let _survivor = worker("survivor.log");
    drop(doomed);
    let many = client.wait_with_output().unwrap();
    assert!(many.status.success());
    assert_eq!(log("survivor.log").matches("Finished").count(), 2);

    let mut alone = Command::new(built("debug/reenact"));
    alone.arg("triage");
    let one = essence(&triage(alone).output().unwrap().stdout);
    assert_eq!(essence(&many.stdout), one);
    assert_eq!(one[1].as_array().unwrap().len(), 3);
}
