//! The one place where secrets are taken out of what a device tells.

use std::time::Instant;

use reenact_device::{
    Action, Description, Device, DeviceError, Observation, Pace, Profile, Screen, Secrets,
    StackTrace, Widget,
};

use crate::{Selector, cover};

/// A toast may still be on the display this many actions after it was told.
const TOAST_ACTIONS: u32 = 3;

/// A device whose screens, traces, errors and pictures show none of the secrets that it knows.
pub struct Masked<'a> {
    device: &'a mut dyn Device,
    secrets: Secrets,
    /// The last screen as the app shows it.
    bare: Screen,
    toast_actions_left: u32,
}

impl<'a> Masked<'a> {
    pub fn new(device: &'a mut dyn Device) -> Self {
        Self {
            device,
            secrets: Secrets::default(),
            bare: Screen::default(),
            toast_actions_left: 0,
        }
    }

    pub fn learn(&mut self, secrets: &Secrets) {
        self.secrets.add(secrets);
        self.secrets.keep_out_of_logs();
    }

    pub fn screen(&self) -> Screen {
        let mut screen = self.bare.clone();
        if !self.secrets.is_empty() {
            let of_widgets = screen.widgets.iter_mut().flat_map(|it| {
                [
                    &mut it.text,
                    &mut it.hint,
                    &mut it.description,
                    &mut it.clues,
                ]
            });
            (of_widgets.chain(&mut screen.toasts)).for_each(|text| self.mask(text));
        }
        screen
    }

    pub fn find(&self, selector: &Selector) -> Option<&Widget> {
        Some(&self.bare.widgets[self.look(selector, Selector::find)?])
    }

    pub fn shows(&self, selector: &Selector) -> bool {
        let shown = self.look(selector, |it, screen| it.is_shown(screen).then_some(()));
        shown.is_some()
    }

    /// Looks at the screen as the app shows it, so that masking changes no selector's meaning.
    fn look<T>(&self, selector: &Selector, look: fn(&Selector, &Screen) -> Option<T>) -> Option<T> {
        let revealed = selector.revealed(&self.secrets);
        // A stand-in that was read off a masked screen may stand for a changed form of its value.
        let as_masked = || (revealed != *selector).then(|| look(selector, &self.screen()))?;
        look(&revealed, &self.bare).or_else(as_masked)
    }

    fn mask(&self, text: &mut String) {
        *text = self.secrets.mask(text);
    }

    fn mask_trace(&self, trace: &mut StackTrace) {
        let messages = trace.causes.iter_mut().filter_map(|it| it.message.as_mut());
        messages.for_each(|message| self.mask(message));
    }

    fn mask_error(&self, mut error: DeviceError) -> DeviceError {
        if let DeviceError::Unavailable(text) | DeviceError::Lost(text) = &mut error {
            self.mask(text);
        }
        error
    }
}

impl Device for Masked<'_> {
    fn install(&mut self, profile: &Profile) -> Result<(), DeviceError> {
        let installed = self.device.install(profile);
        installed.map_err(|error| self.mask_error(error))
    }

    fn perform(&mut self, action: &Action, pace: Pace) -> Result<Observation, DeviceError> {
        let seen = self.device.perform(action, pace);
        let mut seen = seen.map_err(|error| self.mask_error(error))?;
        self.bare = std::mem::take(&mut seen.screen);
        seen.screen = self.screen();
        self.toast_actions_left = match seen.screen.toasts == self.bare.toasts {
            true => self.toast_actions_left.saturating_sub(1),
            false => TOAST_ACTIONS,
        };
        (seen.failure.iter_mut()).for_each(|failure| self.mask_trace(&mut failure.trace));
        for gap in &mut seen.gaps {
            self.mask(&mut gap.what);
            (gap.trace.iter_mut()).for_each(|trace| self.mask_trace(trace));
        }
        Ok(seen)
    }

    fn screenshot(&mut self) -> Result<Vec<u8>, DeviceError> {
        let png = self.device.screenshot();
        let png = png.map_err(|error| self.mask_error(error))?;
        if self.secrets.is_empty() {
            return Ok(png);
        }
        let places = cover::places(&self.bare, &self.screen(), self.toast_actions_left > 0);
        cover::paint(png, self.bare.display, &places).map_err(|error| {
            DeviceError::Unavailable(format!(
                "no screenshot: its secrets cannot be covered: {error}"
            ))
        })
    }

    fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.device.set_deadline(deadline);
    }

    fn description(&self) -> Description {
        self.device.description()
    }
}
