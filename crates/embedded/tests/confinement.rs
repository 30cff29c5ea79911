//! A real JVM, confined, tries the files, servers and process that the test sets up for it.
#![cfg(target_os = "linux")]

use std::ffi::OsString;
use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use reenact_embedded::{Confinement, Jdk};

const ORDINARY: [&str; 5] = [
    "read-given",
    "write-scratch",
    "copy-in-scratch",
    "channels",
    "random",
];

/// The attempts that succeeded, and whether the mode and time of the home's file are as before.
fn attempts(confine: Option<Confinement>) -> (Vec<String>, bool) {
    let root = tempfile::tempdir().unwrap();
    let [home, scratch, given] = ["home", "scratch", "given"].map(|name| {
        fs::create_dir(root.path().join(name)).unwrap();
        root.path().join(name)
    });
    let source = given.join("Attempts.java");
    fs::write(&source, include_str!("java/Attempts.java")).unwrap();
    fs::write(given.join("file"), "given").unwrap();
    fs::write(home.join("secret"), "secret").unwrap();
    let facts = || {
        home.join("secret")
            .metadata()
            .map(|it| (it.mode(), it.mtime()))
            .ok()
    };
    let before = facts();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let _unix_server = UnixListener::bind(home.join("socket")).unwrap();
    let mut neighbour = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();

    let jdk = Jdk::find().unwrap();
    let arguments: [OsString; 6] = [
        "-XX:-UsePerfData".into(),
        source.into(),
        home.clone().into(),
        given.join("file").into(),
        server.local_addr().unwrap().port().to_string().into(),
        neighbour.id().to_string().into(),
    ];
    let mut command = Command::new(jdk.java());
    command.args(&arguments).env("LC_ALL", "C.UTF-8");
    if let Some(mut rights) = confine {
        rights.read = [jdk.files(), vec![given]].concat();
        rights.write = vec![scratch.clone()];
        command = rights.command(&jdk.java(), &arguments).unwrap();
    }
    let output = command.current_dir(scratch).output().unwrap();
    neighbour.wait().unwrap();
    assert!(output.status.success(), "{output:?}");
    let succeeded = String::from_utf8(output.stdout).unwrap();
    (
        succeeded.lines().map(String::from).collect(),
        facts() == before,
    )
}

#[test]
fn a_confined_jvm_can_do_its_work_and_nothing_else() {
    let (succeeded, untouched) = attempts(Some(Confinement::default()));
    assert_eq!(succeeded, ORDINARY);
    assert!(untouched);
}

#[test]
fn the_network_adds_ip_sockets_only() {
    let (succeeded, untouched) = attempts(Some(Confinement {
        network: true,
        ..Confinement::default()
    }));
    assert_eq!(succeeded, [&ORDINARY[..], &["tcp", "udp"]].concat());
    assert!(untouched);
}

#[test]
fn every_attempt_succeeds_without_confinement() {
    let attempted = include_str!("java/Attempts.java")
        .matches("attempt(\"")
        .count();
    let (succeeded, untouched) = attempts(None);
    assert_eq!(succeeded.len(), attempted, "{succeeded:?}");
    assert!(!untouched);
}
