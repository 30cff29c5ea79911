//! The actions and system events that the sample app's bugs do not need.

use reenact_adb::{AdbDevice, Options, Server};
use reenact_apk::Apk;
use reenact_cache::Cache;
use reenact_device::{Action, Device, Key, Pace, Permissions, Profile, Screen, Surface};
use xtask::sample::Sample;

use super::Lab;
use crate::desk::apk;

#[track_caller]
fn perform(device: &mut AdbDevice, action: Action) -> Screen {
    let seen = device.perform(&action, Pace::Settled).unwrap();
    assert_eq!((seen.failure, seen.gaps), (None, Vec::new()));
    seen.screen
}

#[track_caller]
fn showing(screen: &Screen, text: &str) -> reenact_device::Point {
    let found = screen
        .widgets
        .iter()
        .find(|widget| widget.text.ends_with(text));
    let found = found.unwrap_or_else(|| panic!("no {text:?} in {screen:#?}"));
    found.bounds.center()
}

fn open(device: &mut AdbDevice, profile: &Profile, topic: &str) -> Screen {
    device.install(profile).unwrap();
    let at = showing(&perform(device, Action::Launch), topic);
    perform(device, Action::Tap { at })
}

#[test]
fn settings_and_kills_reach_the_app_and_a_reset_takes_them_back() {
    let lab = Lab::new(Sample::Conformance, 33);
    let before = lab.phone.state().kept.clone();
    let app = Apk::open(&apk(Sample::Conformance)).unwrap();
    let cache = Cache::at(&lab.desk.path("cache")).unwrap();
    let options = Options {
        serial: Some(lab.phone.serial()),
        ..Options::default()
    };
    let mut device =
        AdbDevice::open(Server::on_port(lab.server.port), &app, &cache, options).unwrap();
    let (phone, mut profile) = (&mut device, Profile::new(33));

    open(phone, &profile, "Surroundings");
    perform(phone, Action::SetDarkMode { on: true });
    assert_eq!(lab.phone.state().kept.settings["uimode night"], "yes");

    perform(phone, Action::Press { key: Key::Home });
    assert_eq!(perform(phone, Action::Kill).surface, Surface::Home);
    assert_eq!(lab.phone.state().count("am kill"), 1);
    assert_eq!(perform(phone, Action::Launch).surface, Surface::Activity);

    open(phone, &profile, "Surroundings");
    assert_eq!(lab.phone.state().kept.settings["uimode night"], "no");
    profile.permissions = Permissions::Allow;
    let at = showing(&open(phone, &profile, "Permissions"), "Use contacts");
    showing(&perform(phone, Action::Tap { at }), "queried");

    drop(device);
    assert_eq!(lab.phone.state().kept, before);
}
