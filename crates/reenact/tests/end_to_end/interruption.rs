//! No process outlives the command, however it ends.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, Signal, System};
use xtask::sample::Sample;

use crate::desk::{Desk, apk};

/// More than a JVM holds before Android is up in it.
const BOOTED_BYTES: u64 = 150_000_000;

/// Looks at the machine's processes until `look` has an answer. The limit only ends a hung test.
fn watch<T>(system: &mut System, what: &str, look: impl Fn(&System) -> Option<T>) -> T {
    for _ in 0..600 {
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, memory);
        if let Some(answer) = look(system) {
            return answer;
        }
        thread::sleep(Duration::from_millis(100));
    }
    panic!("gave up waiting until {what}");
}

fn assert_nothing_outlives(signal: Signal, number: i32) {
    let desk = Desk::new();
    desk.set_up();
    let mut explore = desk
        .reenact("explore", &[&apk(Sample::PantryFixed)])
        .with(["--actions", "1000000"]);
    let mut reenact = explore
        .0
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let parent = Pid::from_u32(reenact.id());

    let mut system = System::new().unwrap();
    let children = watch(&mut system, "the device has booted", |system| {
        let all = system.processes().values();
        let children = all.filter(|process| process.parent() == Some(parent));
        let booted = children.clone().any(|child| child.memory() > BOOTED_BYTES);
        booted.then(|| children.map(|child| child.pid()).collect::<Vec<_>>())
    });
    assert_eq!(
        system.process(parent).unwrap().kill_with(signal),
        Some(true)
    );
    assert_eq!(reenact.wait().unwrap().signal(), Some(number));
    watch(&mut system, "the device has ended", |system| {
        let mut left = children.iter().filter_map(|&child| system.process(child));
        left.all(|child| child.status() == ProcessStatus::Zombie)
            .then_some(())
    });
}

#[test]
fn after_ctrl_c() {
    assert_nothing_outlives(Signal::Interrupt, libc::SIGINT);
}

#[test]
fn after_a_kill() {
    assert_nothing_outlives(Signal::Kill, libc::SIGKILL);
}
