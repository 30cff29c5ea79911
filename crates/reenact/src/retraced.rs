//! A device whose stack traces have the names of the source code.

use std::time::Instant;

use reenact_device::{Action, Description, Device, DeviceError, Observation, Pace, Profile};
use reenact_report::Mapping;

pub struct Retraced<'a> {
    pub device: &'a mut dyn Device,
    pub mapping: Option<&'a Mapping>,
}

impl Device for Retraced<'_> {
    fn install(&mut self, profile: &Profile) -> Result<(), DeviceError> {
        self.device.install(profile)
    }

    fn perform(&mut self, action: &Action, pace: Pace) -> Result<Observation, DeviceError> {
        let mut seen = self.device.perform(action, pace)?;
        if let Some((failure, mapping)) = seen.failure.as_mut().zip(self.mapping) {
            failure.trace = mapping.retrace(&failure.trace);
        }
        Ok(seen)
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError> {
        self.device.screenshot()
    }

    fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.device.set_deadline(deadline);
    }

    fn description(&self) -> Description {
        self.device.description()
    }
}
