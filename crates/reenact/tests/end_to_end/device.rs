//! What the device does that a flow cannot ask or tell, and its limits.

use reenact_device::{
    Action, Device, FailureKind, Network, Observation, Orientation, Pace, Profile, Screen,
};
use xtask::sample::Sample;

use crate::desk::apk;

struct Phone {
    device: Box<dyn Device>,
    screen: Screen,
}

impl Phone {
    fn new(topic: &str, network: Network) -> Self {
        let (_, mut device) = xtask::embedded::open(&apk(Sample::Conformance)).unwrap();
        let profile = Profile {
            network,
            ..Profile::new(35)
        };
        device.install(&profile).unwrap();
        let mut phone = Self {
            device: Box::new(device),
            screen: Screen::default(),
        };
        phone.perform(Action::Launch).tap(topic);
        phone
    }

    #[track_caller]
    fn perform(&mut self, action: Action) -> &mut Self {
        let seen = self.device.perform(&action, Pace::Settled).unwrap();
        assert_eq!((seen.failure, seen.gaps), (None, Vec::new()));
        self.screen = seen.screen;
        self
    }

    #[track_caller]
    fn tap(&mut self, text: &str) -> &mut Self {
        let at = self.showing(text);
        self.perform(Action::Tap { at })
    }

    /// Taps a button that is too much for the device, which must then be fit for another install.
    fn overdo(button: &str) -> Observation {
        let mut phone = Self::new("Excesses", Network::Off);
        let at = phone.showing(button);
        let seen = phone.device.perform(&Action::Tap { at }, Pace::Settled);
        phone.device.install(&Profile::new(35)).unwrap();
        phone.perform(Action::Launch).showing("Excesses");
        seen.unwrap()
    }

    #[track_caller]
    fn showing(&self, text: &str) -> reenact_device::Point {
        let widgets = &self.screen.widgets;
        let texts: Vec<_> = widgets.iter().map(|widget| &widget.text).collect();
        let found = widgets.iter().find(|widget| widget.text == text);
        let found = found.unwrap_or_else(|| panic!("no {text:?} among {texts:?}"));
        found.bounds.center()
    }
}

#[test]
fn a_slow_request_is_still_loading_after_a_rotation() {
    let mut phone = Phone::new("Surroundings", Network::Slow);
    let to = Orientation::Landscape;
    phone
        .tap("Fetch")
        .perform(Action::Rotate { to })
        .showing("nothing");
    phone
        .perform(Action::Wait { millis: 5000 })
        .showing("threw UnknownHostException");
}

#[test]
fn a_slow_swipe_lifts_a_row_before_it_moves() {
    let mut phone = Phone::new("Reordering", Network::Off);
    let (from, to) = (phone.showing("First"), phone.showing("Third"));
    let mut swipe = |millis, outcome| {
        let swipe = Action::Swipe { from, to, millis };
        phone.perform(swipe).showing(outcome);
    };
    swipe(400, "First swiped by 2");
    swipe(80 * from.y.abs_diff(to.y), "First moved by 2");
}

#[test]
fn a_field_in_a_window_that_takes_no_keyboard_says_so() {
    let mut phone = Phone::new("Surroundings", Network::Off);
    let widgets = &phone.tap("Plain dialog").screen.widgets;
    let deaf = widgets.iter().filter(|widget| widget.no_keyboard);
    assert!(deaf.map(|widget| &widget.hint).eq(["Late field"]));
}

#[test]
fn a_screen_of_very_many_widgets_is_read_in_part() {
    let seen = Phone::overdo("Many widgets");
    assert_eq!((seen.screen.widgets.len(), &seen.failure), (5000, &None));
    assert!(seen.gaps[0].what.contains("first 5000 widgets"));
}

#[test]
fn an_endless_loop_is_an_anr() {
    let failure = Phone::overdo("Endless loop").failure.unwrap();
    assert_eq!(failure.kind, FailureKind::Anr);
    assert!(failure.signature().contains("Excesses.loop"));
}

#[test]
fn a_flood_of_the_log_does_no_harm() {
    let mut phone = Phone::new("Excesses", Network::Off);
    phone.tap("Flood the log").showing("flooded");
}

#[test]
fn an_app_that_fills_the_disk_is_stopped() {
    let seen = Phone::overdo("Fill the disk");
    let what = &seen.fatal_gap().unwrap().what;
    assert!(what.ends_with("the app stored more than 1 GB"), "{what}");
}

#[test]
fn threads_without_end_are_a_gap() {
    let seen = Phone::overdo("Endless threads");
    let what = &seen.fatal_gap().unwrap().what;
    assert!(what.contains("at most 1000 threads"), "{what}");
}
