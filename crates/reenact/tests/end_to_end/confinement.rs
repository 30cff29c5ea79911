//! An app reaches neither the user's files nor a server on the user's machine.
//!
//! Each test also shows the same button succeeding where it may, so a refusal is no accident.

use std::fs;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use xtask::sample::Sample;

use crate::desk::Desk;

#[test]
fn a_file_in_the_users_home_is_neither_read_nor_written() {
    let (desk, home) = (Desk::new(), Desk::new());
    let cache = desk.set_up();
    let diary = home.write("diary.txt", "the user's words");
    let flow = desk.conformance_flow(&[
        "tapOn: Reach",
        "tapOn: Path",
        "inputText: own.txt",
        "tapOn: Write",
        "tapOn: Read a stream",
        "assertVisible: read the app's words",
        "tapOn: Read a channel",
        "assertVisible: read the app's words",
        "tapOn: own.txt",
        "eraseText",
        &format!("inputText: '{}'", diary.display()),
        "tapOn: Read a stream",
        "assertVisible: threw .*",
        "tapOn: Read a channel",
        "assertVisible: threw .*",
        "tapOn: Write",
    ]);
    let replay = desk.replay(Sample::Conformance, &flow);
    replay
        .env("HOME", home.path(""))
        .env("REENACT_CACHE", cache)
        .json(0);
    assert_eq!(fs::read_to_string(diary).unwrap(), "the user's words");
}

#[test]
fn a_loopback_server_is_reached_only_with_the_users_flag() {
    let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    server.set_nonblocking(true).unwrap();
    let connect = |options: &[&str], outcome: &str| {
        let desk = Desk::new();
        let flow = desk.conformance_flow(&[
            "tapOn: Reach",
            "tapOn: Port",
            &format!("inputText: '{}'", server.local_addr().unwrap().port()),
            "tapOn: Connect",
            &format!("extendedWaitUntil: {{ visible: {outcome}, timeout: 120000 }}"),
        ]);
        desk.replay(Sample::Conformance, &flow)
            .with(options)
            .json(0);
        server.accept().map(drop).map_err(|error| error.kind())
    };
    assert_eq!(connect(&[], "threw .*"), Err(ErrorKind::WouldBlock));
    assert_eq!(
        connect(&["--network", "slow"], "threw .*"),
        Err(ErrorKind::WouldBlock)
    );
    assert_eq!(connect(&["--network", "host"], "connected"), Ok(()));
}
