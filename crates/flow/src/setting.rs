//! The words for a phone's settings in a flow's `properties`.

use reenact_device::{Background, OtherApps, Storage};

pub struct Setting<T: 'static>(pub &'static [(&'static str, T)]);

pub const SLOW_NETWORK: Setting<bool> = Setting(&[("off", false), ("slow", true)]);
pub const OTHER_APPS: Setting<OtherApps> = Setting(&[
    ("present", OtherApps::Present),
    ("absent", OtherApps::Absent),
]);
pub const BACKGROUND: Setting<Background> = Setting(&[
    ("kept", Background::Kept),
    ("destroyed", Background::Destroyed),
]);
pub const STORAGE: Setting<Storage> = Setting(&[
    ("usual", Storage::Usual),
    ("large_file", Storage::LargeFile),
]);

impl<T: Default + PartialEq> Setting<T> {
    pub fn word(&self, value: T) -> Option<String> {
        let (word, _) = self.0.iter().find(|(_, known)| *known == value)?;
        Some(word.to_string())
    }

    pub fn unusual_word(&self, value: T) -> Option<String> {
        (value != T::default()).then(|| self.word(value))?
    }
}
