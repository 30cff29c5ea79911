use serde::{Deserialize, Serialize};

/// The phone around the app. A flow records it, and the search may vary it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Profile {
    /// The API level.
    pub android: u32,
    pub network: Network,
    pub permissions: Permissions,
    pub other_apps: OtherApps,
    #[serde(default)]
    pub background: Background,
    #[serde(default)]
    pub storage: Storage,
}

impl Profile {
    /// An ordinary phone with no network.
    pub fn new(android: u32) -> Self {
        Self {
            android,
            network: Network::default(),
            permissions: Permissions::default(),
            other_apps: OtherApps::default(),
            background: Background::default(),
            storage: Storage::default(),
        }
    }

    /// What it asks for that only the embedded device can arrange, as phrases.
    pub fn unplayable_on_phone(&self) -> impl Iterator<Item = &'static str> {
        let settings = [
            (
                self.network == Network::Slow,
                "a network on which requests hang",
            ),
            (
                self.other_apps == OtherApps::Absent,
                "a phone with no camera, picker or browser",
            ),
            (
                self.background == Background::Destroyed,
                "the developer option \"Don't keep activities\"",
            ),
            (
                self.storage == Storage::LargeFile,
                "a huge file in the shared storage",
            ),
        ];
        settings
            .into_iter()
            .filter_map(|(is_asked, what)| is_asked.then_some(what))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Network {
    /// No connection: requests fail at once.
    #[default]
    Off,
    /// The phone says that it is connected, and requests hang until they time out.
    Slow,
    /// The machine's real network. Only the user's own flag may choose it.
    Host,
}

/// The state of the app's runtime permissions after the install.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Permissions {
    /// Not granted: a request shows the system's dialog.
    #[default]
    Ask,
    Allow,
    Deny,
}

/// Whether a document picker, camera, gallery, browser and the like are installed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OtherApps {
    #[default]
    Present,
    Absent,
}

/// What becomes of an activity that leaves the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Background {
    #[default]
    Kept,
    /// As with "Don't keep activities".
    Destroyed,
}

/// What the shared storage holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Storage {
    #[default]
    Usual,
    /// One huge file as well.
    LargeFile,
}

/// The name under which people know an API level, such as "8.1" for 27.
pub fn android_release(api: u32) -> Option<&'static str> {
    const FIRST: u32 = 14;
    const RELEASES: [&str; 24] = [
        "4.0", "4.0.3", "4.1", "4.2", "4.3", "4.4", "4.4W", "5.0", "5.1", "6.0", "7.0", "7.1",
        "8.0", "8.1", "9", "10", "11", "12", "12L", "13", "14", "15", "16", "17",
    ];
    RELEASES.get(api.checked_sub(FIRST)? as usize).copied()
}
