//! The device's actions for which Maestro has no command, and so no flow.

use reenact_device::{Action, Device, Network, Orientation, Pace, Profile, Screen};
use xtask::sample::Sample;

use crate::desk::apk;

struct Phone {
    device: Box<dyn Device>,
    screen: Screen,
}

impl Phone {
    fn new(network: Network) -> Self {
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
        phone.perform(Action::Launch).tap("Surroundings");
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
    let mut phone = Phone::new(Network::Slow);
    let to = Orientation::Landscape;
    phone
        .tap("Fetch")
        .perform(Action::Rotate { to })
        .showing("nothing");
    phone
        .perform(Action::Wait { millis: 5000 })
        .showing("threw UnknownHostException");
}
