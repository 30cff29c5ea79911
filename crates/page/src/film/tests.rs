use reenact_device::{Action, Description, DeviceError, Observation, Pace, Widget};
use reenact_flow::{Gesture, Selector};

use super::*;

const BUTTON: Bounds = Bounds {
    left: 1,
    top: 2,
    right: 3,
    bottom: 4,
};

/// Shows its button only after a wait, and gives these screenshots from the last to the first.
struct Slow {
    has_waited: bool,
    screenshots: Vec<Result<Vec<u8>, DeviceError>>,
}

impl Device for Slow {
    fn install(&mut self, _: &Profile) -> Result<(), DeviceError> {
        Ok(())
    }

    fn perform(&mut self, action: &Action, _: Pace) -> Result<Observation, DeviceError> {
        self.has_waited |= matches!(action, Action::Wait { .. });
        let mut seen = Observation::default();
        seen.screen.widgets.extend(self.has_waited.then(|| Widget {
            text: "Go".into(),
            bounds: BUTTON,
            ..Widget::default()
        }));
        Ok(seen)
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError> {
        self.screenshots.pop().unwrap()
    }

    fn set_deadline(&mut self, _: Option<Instant>) {}

    fn description(&self) -> Description {
        Description {
            name: "slow".into(),
            is_real: false,
            android_versions: vec![35],
            action_cost: Duration::ZERO,
            install_cost: Duration::ZERO,
        }
    }
}

#[test]
fn a_picture_that_fails_is_left_out_and_a_late_widget_is_marked() {
    let png = || Ok(Canvas::new(8, 8, [0; 3]).to_png().unwrap());
    let mut device = Slow {
        has_waited: false,
        screenshots: vec![
            png(),
            Ok(b"junk".into()),
            Err(DeviceError::OutOfTime),
            png(),
        ],
    };
    let tap = Command::touch(Gesture::Tap, Target::Widget(Selector::text("Go")));
    let mut film = Film::default();
    film.play(&mut device, &[&tap; 3], &Profile::new(35))
        .unwrap();
    let pictured: Vec<_> = film.shots.iter().map(|it| it.picture.is_some()).collect();
    assert_eq!(pictured, [true, false, false]);
    assert_eq!(film.shots[0].mark, Some(Mark::Widget(BUTTON)));
    assert!(film.after(0).is_none() && film.after(2).is_some());
}
