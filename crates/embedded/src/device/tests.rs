//! Shell scripts stand in for the JVM.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use reenact_device::Network;

use super::*;
use crate::child::script;

/// Names its screen after the number of requests that it has had.
const SOUND: &str = r#"n=0; while read line; do n=$((n+1)); echo noise
    echo "{\"screen\":{\"activity\":\"$n\"}}"; done"#;

/// Each JVM runs the next script, and the last one is repeated. Also counts the JVMs.
fn device(scripts: &[&str]) -> (EmbeddedDevice, impl Fn() -> usize + use<>) {
    let scripts: Vec<String> = scripts.iter().map(|&text| text.into()).collect();
    let started = Arc::new(AtomicUsize::new(0));
    let count = started.clone();
    let launch = move |kind| {
        let index = started
            .fetch_add(1, Ordering::SeqCst)
            .min(scripts.len() - 1);
        Ok(Jvm::start(script(&scripts[index]), kind, ()).unwrap())
    };
    let device = EmbeddedDevice::with(Box::new(launch), vec![34], PATIENCE);
    (device, move || count.load(Ordering::SeqCst))
}

fn install(device: &mut EmbeddedDevice) {
    device.install(&Profile::new(34)).unwrap();
}

fn launch(device: &mut EmbeddedDevice) -> Observation {
    device.perform(&Action::Launch, Pace::Settled).unwrap()
}

/// Answers the install, and meets the next request with `then`.
fn after_install(then: &str) -> String {
    format!("read line; echo {{}}; read line; {then}")
}

#[test]
fn a_jvm_that_goes_wrong_is_a_gap_and_its_successor_has_the_app() {
    let faults = [
        ("kill -9 $$", "died"),
        (
            r#"echo '{"error":"out of memory"}'; sleep 600"#,
            "out of memory",
        ),
        (r#"echo '{"screen":7}'; sleep 600"#, "malformed"),
        ("cat /dev/zero", "more than 32 MB"),
        ("sleep 600", "did not answer"),
    ];
    for (fault, words) in faults {
        let (mut device, jvms) = device(&[&after_install(fault), SOUND]);
        install(&mut device);
        if words == "did not answer" {
            device.patience.start = Duration::ZERO;
        }
        let seen = launch(&mut device);
        let gap = seen.fatal_gap().unwrap();
        assert!(
            gap.kind == GapKind::DeviceLost && gap.what.contains(words),
            "{gap:?}"
        );
        assert_eq!(seen.failure, None);
        device.patience = PATIENCE;
        assert_eq!((&*launch(&mut device).screen.activity, jvms()), ("2", 2));
    }
}

#[test]
fn only_another_api_level_or_the_real_network_takes_a_new_jvm() {
    let (mut device, jvms) = device(&[SOUND]);
    let profiles = [
        (34, Network::Off, 1),
        (34, Network::Slow, 1),
        (27, Network::Slow, 2),
        (27, Network::Host, 3),
        (27, Network::Off, 4),
    ];
    for (android, network, expected) in profiles {
        let profile = Profile {
            network,
            ..Profile::new(android)
        };
        device.install(&profile).unwrap();
        assert_eq!(jvms(), expected);
    }
}

#[test]
fn a_jvm_that_retires_serves_until_the_next_install() {
    let (mut device, jvms) = device(&[r#"while read line; do echo '{"retire":true}'; done"#]);
    install(&mut device);
    assert_eq!((launch(&mut device).gaps.len(), jvms()), (0, 1));
    install(&mut device);
    assert_eq!(jvms(), 2);
}

/// Sends a request whose deadline comes before its reply.
fn give_up_on_a_request(device: &mut EmbeddedDevice) {
    let jvm = device.jvm.as_mut().unwrap();
    let outcome = jvm.ask(&Request::Screenshot, PATIENCE.action, Some(Instant::now()));
    assert!(matches!(outcome, Err(Silence::OutOfTime)));
}

#[test]
fn nothing_is_begun_after_the_deadline() {
    let (mut device, _) = device(&[SOUND]);
    install(&mut device);
    device.set_deadline(Some(Instant::now()));
    let outcome = device.perform(&Action::Launch, Pace::Settled);
    assert!(matches!(outcome, Err(DeviceError::OutOfTime)));
    device.set_deadline(None);
    assert_eq!(launch(&mut device).screen.activity, "2");
}

#[test]
fn a_late_reply_is_not_taken_for_the_next_one() {
    let late = r#"read line; echo {}; echo '{"screen":{"activity":"wanted"}}'"#;
    let (mut device, _) = device(&[&after_install(late)]);
    install(&mut device);
    give_up_on_a_request(&mut device);
    assert_eq!(launch(&mut device).screen.activity, "wanted");
}

#[test]
fn a_jvm_that_was_stuck_at_the_deadline_is_replaced() {
    let (mut device, jvms) = device(&[&after_install("sleep 600"), SOUND]);
    device.patience.leftover = Duration::ZERO;
    install(&mut device);
    give_up_on_a_request(&mut device);
    install(&mut device);
    assert_eq!(jvms(), 2);
}

#[test]
fn a_jvm_that_cannot_start_and_a_refusal_are_errors_with_their_cause() {
    let scripts = [
        "echo no heap >&2; exit 1",
        r#"read line; echo '{"refused":"no heap"}'"#,
    ];
    for text in scripts {
        let error = device(&[text]).0.install(&Profile::new(34)).unwrap_err();
        assert!(matches!(error, DeviceError::Unavailable(text) if text.contains("no heap")));
    }
}

#[test]
fn an_install_that_always_fails_is_a_gap_and_is_not_tried_for_ever() {
    let (mut device, jvms) = device(&[r#"read line; echo '{"error":"bad table"}'"#]);
    for _ in 0..3 {
        install(&mut device);
        assert!(
            launch(&mut device)
                .fatal_gap()
                .unwrap()
                .what
                .contains("bad table")
        );
    }
    assert_eq!(jvms(), 2);
}
