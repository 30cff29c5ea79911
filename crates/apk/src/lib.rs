//! What an APK says of itself.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    pub package: String,
    pub version_name: Option<String>,
    pub version_code: Option<u32>,
    pub min_sdk: u32,
    pub target_sdk: u32,
    /// Full class names. Never empty in an opened APK.
    pub launchers: Vec<String>,
    pub activities: Vec<String>,
    pub permissions: Vec<String>,
    pub deep_links: Vec<DeepLink>,
    pub share_filters: Vec<ShareFilter>,
}
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeepLink {
    pub activity: String,
    /// An address that the filter accepts.
    pub url: String,
}
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShareFilter {
    pub activity: String,
    pub mime_type: String,
}
/// The app's strings by resource name, in every language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strings(BTreeMap<String, Vec<Translation>>);
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    /// Such as `de`; empty for the default.
    pub language: String,
    pub text: String,
}
impl Strings {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Translation])> {
        self.0.iter().map(|(name, all)| (name.as_str(), &all[..]))
    }
    /// The text that an English phone shows.
    pub fn english(&self, _name: &str) -> Option<&str> {
        None
    }
}
/// A menu, preference or layout file, and the labels in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub kind: PlaceKind,
    /// The resource's name, such as `activity_main`.
    pub name: String,
    pub labels: Vec<Label>,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    Menu,
    Preferences,
    Layout,
}
/// Absent text is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// The title, text, hint or description, in English.
    pub text: String,
    /// The id's name without its package, or a preference's key.
    pub id: String,
    /// The name of its icon.
    pub icon: String,
    /// The titles of the submenus or preference screens that hold it, outermost first.
    pub under: Vec<String>,
    /// The choices of a list preference or spinner.
    pub choices: Vec<String>,
}
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limitation {
    pub kind: LimitationKind,
    /// What will and will not work on the embedded device.
    pub sentence: String,
}
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitationKind {
    NativeLibraries,
    WebView,
    WebApp,
    Flutter,
    ReactNative,
    GameEngine,
    DotNet,
}
impl LimitationKind {
    /// Whether the app's own screens cannot come up at all.
    pub fn blocks_app(self) -> bool {
        !matches!(self, Self::NativeLibraries | Self::WebView)
    }
}
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ApkError(String);
#[derive(Default)]
pub struct Apk {
    path: PathBuf,
    manifest: Manifest,
    strings: Strings,
}
impl Apk {
    pub fn open(_path: &Path) -> Result<Self, ApkError> {
        Ok(Self::default())
    }
    pub fn path(&self) -> &Path {
        &self.path
    }
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }
    /// The name under the app's icon, or else the package.
    pub fn name(&self) -> &str {
        ""
    }
    /// Of the whole file, in hexadecimal.
    pub fn sha256(&self) -> &str {
        ""
    }
    pub fn strings(&self) -> &Strings {
        &self.strings
    }
    pub fn places(&self) -> &[Place] {
        &[]
    }
    pub fn limitations(&self) -> &[Limitation] {
        &[]
    }
    /// The files to install, base first. Only a bundle's are extracted into `folder`.
    pub fn files(&self, _folder: &Path) -> Result<Vec<PathBuf>, ApkError> {
        Ok(Vec::new())
    }
}
