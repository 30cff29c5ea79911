use std::time::{Duration, Instant};

use reenact_device::*;

/// All of every screenshot.
pub const WHITE: u8 = 255;

/// One widget under another, as `(id, text)`.
pub fn screen(rows: &[(&str, &str)]) -> Screen {
    let bounds = |top, bottom| Bounds {
        left: 0,
        top,
        right: 100,
        bottom,
    };
    let widgets = rows.iter().zip(0..).map(|(&(id, text), row)| Widget {
        id: format!("org.example:id/{id}"),
        text: text.into(),
        bounds: bounds(row * 10, row * 10 + 10),
        ..Widget::default()
    });
    Screen {
        surface: Surface::Activity,
        display: bounds(0, 200),
        widgets: widgets.collect(),
        ..Screen::default()
    }
}

pub fn showing(text: &str) -> Observation {
    Observation {
        screen: screen(&[("label", text)]),
        ..Observation::default()
    }
}

/// The last observation repeats.
pub struct Playback {
    observations: Vec<Observation>,
    pub actions: Vec<Action>,
}

impl Playback {
    pub fn new(observations: Vec<Observation>) -> Self {
        Self {
            observations,
            actions: Vec::new(),
        }
    }
}

impl Device for Playback {
    fn install(&mut self, _: &Profile) -> Result<(), DeviceError> {
        Ok(())
    }

    fn perform(&mut self, action: &Action, _: Pace) -> Result<Observation, DeviceError> {
        let at = self.actions.len().min(self.observations.len() - 1);
        self.actions.push(action.clone());
        Ok(self.observations[at].clone())
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError> {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, 100, 200)
            .write_header()
            .unwrap();
        writer.write_image_data(&[WHITE; 100 * 200]).unwrap();
        writer.finish().unwrap();
        Ok(file)
    }

    fn set_deadline(&mut self, _: Option<Instant>) {}

    fn description(&self) -> Description {
        Description {
            name: "playback".into(),
            is_real: false,
            android_versions: vec![30],
            action_cost: Duration::ZERO,
            install_cost: Duration::ZERO,
        }
    }
}

pub fn crash(message: &str) -> Observation {
    let causes = vec![Cause {
        exception: "java.lang.IllegalStateException".into(),
        message: Some(message.into()),
        frames: Vec::new(),
    }];
    Observation {
        failure: Some(Failure {
            kind: FailureKind::Crash,
            trace: StackTrace { causes },
        }),
        ..Observation::default()
    }
}
