//! A phone that is in our hands: made ready, reset between walks, and given back as it was.

mod act;
mod failure;
mod observe;

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use reenact_apk::Manifest;
use reenact_cache::{Cache, Progress};
use reenact_device::{
    Action, DeviceError, Failure, Gap, GapKind, Orientation, Permissions, Profile, Screen,
};

use crate::driver::{Driver, Fast, Stock, key};
use crate::facts::Facts;
use crate::journal::{Change, Journal};
use crate::link::Link;
use crate::log::Log;
use crate::package::{self, Installer};
use crate::settings::{Refusal, Settings};
use crate::sight::Viewer;
use crate::{DriverKind, Front, Options, Result, front, gist, unavailable};

const ANIMATION_SCALES: [&str; 3] = [
    "window_animation_scale",
    "transition_animation_scale",
    "animator_duration_scale",
];
/// On a charger, on USB and on a wireless charger.
const STAY_AWAKE: &str = "7";
const FIRST_DARK_MODE_API: u32 = 29;
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const LEAVING_PATIENCE: Duration = Duration::from_secs(20);
const HOME_TRIES: usize = 10;
const BETWEEN_HOME_TRIES: Duration = Duration::from_millis(300);

/// The app, as the phone needs to know it.
pub struct App {
    pub manifest: Manifest,
    pub files: Vec<PathBuf>,
    pub viewer: Viewer,
}

pub struct Phone {
    pub link: Link,
    pub facts: Facts,
    pub app: App,
    options: Options,
    cache: Cache,
    journal: Journal,
    driver: Box<dyn Driver>,
    /// There from the time that the phone is ready.
    log: Option<Log>,
    is_naturally_wide: bool,
    /// A walk has changed the rotation or the theme.
    is_disturbed: bool,
    /// The last one seen.
    screen: Screen,
    /// Those not yet reported.
    gaps: Vec<Gap>,
    /// Each ANR that had a stack, by its activity and the action that led to it.
    hangs: HashMap<(String, Action), Failure>,
}

impl Phone {
    /// Changes nothing yet.
    pub fn new(link: Link, facts: Facts, app: App, cache: Cache, options: Options) -> Result<Self> {
        Ok(Self {
            journal: Journal::open(&cache, &link, &facts)?,
            link,
            facts,
            app,
            options,
            cache,
            driver: Box::new(Stock::default()),
            log: None,
            is_naturally_wide: false,
            is_disturbed: true,
            screen: Screen::default(),
            gaps: Vec::new(),
            hangs: HashMap::new(),
        })
    }

    /// Undoes what a run that was killed, or cut off, has left.
    pub fn recover(&mut self) -> Result<()> {
        if !self.journal.changes().is_empty() {
            self.restore()?;
            let serial = &self.link.serial;
            self.warn(&format!(
                "{serial} still had the changes of an earlier run; they are now undone"
            ));
        }
        Ok(())
    }

    /// Whether an install is there that is not ours. It is an error unless the user has given it up.
    pub fn must_replace(&self) -> Result<bool> {
        let package = &self.app.manifest.package;
        let is_ours = |change: &Change| matches!(change, Change::App { .. });
        let is_theirs = !self.journal.changes().iter().any(is_ours)
            && package::stamp(&self.link, package)?.is_some();
        if is_theirs && !self.options.replace_app {
            return Err(unavailable(format!(
                "{package} is already installed on {}; running it here would replace it and wipe \
                 its data for good. Pass --replace-app to agree to that",
                self.link.serial
            )));
        }
        Ok(is_theirs)
    }

    /// Does all that is done once. What is likeliest to be refused comes before any change.
    pub fn make_ready(&mut self) -> Result<()> {
        if self.log.is_some() {
            return Ok(());
        }
        let replaces = self.must_replace()?;
        let log = Log::follow(&self.link)?;
        let home = go_home(&self.link)?;
        (self.app.viewer.home, self.is_naturally_wide) = (home.package, home.is_naturally_wide);
        if self.options.offline {
            self.settings().go_offline()?;
        }
        for file in self.options.files.clone() {
            self.settings().share(&file)?;
        }
        self.hold_still()?;
        self.start_driver()?;
        let task = format!("Installing the app on {}", self.link.serial);
        (self.options.progress)(Progress::unmeasured(&task));
        let mut installer = Installer {
            settings: Settings {
                link: &self.link,
                journal: &mut self.journal,
            },
            package: &self.app.manifest.package,
            api: self.facts.api,
        };
        installer.install(&self.app.files, replaces)?;
        self.log = Some(log);
        Ok(())
    }

    fn hold_still(&mut self) -> Result<()> {
        let mut wanted = vec![
            ("system", "accelerometer_rotation", "0"),
            ("global", "stay_on_while_plugged_in", STAY_AWAKE),
            // One that pops up over the app would take its taps.
            ("global", "heads_up_notifications_enabled", "0"),
        ];
        if !self.options.keep_animations {
            wanted.extend(ANIMATION_SCALES.map(|key| ("global", key, "0")));
        }
        let mut refused = Vec::new();
        for (table, key, value) in wanted {
            refused.extend(self.settings().put(table, key, value)?.map(|_| key));
        }
        self.settings().prepare_for_dumps()?;
        if !refused.is_empty() {
            let (serial, keys) = (&self.link.serial, refused.join(", "));
            self.warn(&format!("{serial} does not let adb change {keys}"));
        }
        Ok(())
    }

    fn start_driver(&mut self) -> Result<()> {
        let chosen = self.options.driver;
        if chosen.map_or(!self.facts.is_emulator, |it| it == DriverKind::Stock) {
            return Ok(());
        }
        match self.start_fast_driver() {
            Err(DeviceError::Unavailable(cause)) if chosen.is_none() => {
                self.warn(&format!("using the slower stock driver: {cause}"));
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn start_fast_driver(&mut self) -> Result<()> {
        let jar = match &self.options.jar {
            Some(jar) => jar.clone(),
            None => Fast::download(&self.cache, &*self.options.progress)?,
        };
        if !self.facts.is_emulator {
            self.warn(
                "while the fast driver runs, anyone on the phone's network can control the phone",
            );
        }
        self.settings().push(&jar, Fast::PATH)?;
        let path = Fast::FOLDER.into();
        self.journal.record(Change::Folder { path })?;
        self.driver = Box::new(Fast::start(&self.link)?);
        Ok(())
    }

    /// Makes the app a fresh install, behind the home screen.
    pub fn reset(&mut self, profile: &Profile) -> Result<()> {
        self.make_ready()?;
        self.gaps.clear();
        package::clear(&self.link, &self.app.manifest.package)?;
        self.driver.press(&self.link, key::HOME)?;
        if self.is_disturbed {
            self.rotate(Orientation::Portrait)?;
            if self.facts.api >= FIRST_DARK_MODE_API {
                self.settings().set_night_mode(false)?;
            }
            self.is_disturbed = false;
        }
        if profile.permissions == Permissions::Allow {
            let manifest = &self.app.manifest;
            package::grant(&self.link, &manifest.package, &manifest.permissions)?;
        }
        for what in profile.unplayable_on_phone() {
            self.lack(format!("adb cannot arrange {what}"));
        }
        self.screen = Screen::default();
        self.driver.take_toast(&self.link)?;
        self.forget_the_log()
    }

    /// Gives the phone back. It can be called twice.
    pub fn leave(&mut self) {
        self.link = self.link.steadfast(LEAVING_PATIENCE);
        // The driver goes first, since it may set the rotation as it ends.
        self.driver = Box::new(Stock::default());
        let stopped = match self.log.take() {
            Some(_) => self.stop_app(),
            None => Ok(()),
        };
        if stopped.and_then(|()| self.restore()).is_err() {
            self.warn(&format!(
                "{} could not be put back as it was; when it is attached again, any Reenact \
                 command on it does that, such as `reenact doctor --device adb`",
                self.link.serial
            ));
        }
    }

    fn restore(&mut self) -> Result<()> {
        let refusals = self.journal.restore(&self.link)?;
        refusals.iter().for_each(|refusal| self.warn(refusal));
        Ok(())
    }

    fn stop_app(&self) -> Result<()> {
        let package = &self.app.manifest.package;
        self.link.run(&format!("am force-stop {package}")).map(drop)
    }

    fn rotate(&mut self, to: Orientation) -> Result<Refusal> {
        let quarters = u8::from((to == Orientation::Landscape) != self.is_naturally_wide);
        self.driver.keep_rotation(quarters);
        (self.settings()).put("system", "user_rotation", &quarters.to_string())
    }

    fn front(&self) -> Result<Front> {
        Ok(Front::parse(&self.link.run(front::QUESTION)?))
    }

    /// A phone with several displays prints a warning before the picture.
    pub fn screenshot(&self) -> Result<Vec<u8>> {
        if !self.app.viewer.admits(&self.front()?) {
            return Err(unavailable(
                "no screenshot is taken while the app is not in front",
            ));
        }
        let mut output = self.link.run_for_bytes("screencap -p")?;
        let start = (output.windows(PNG_SIGNATURE.len())).position(|it| it == PNG_SIGNATURE);
        start.map(|start| output.split_off(start)).ok_or_else(|| {
            let said = gist(&String::from_utf8_lossy(&output));
            unavailable(format!("no screenshot; the app may forbid them. {said}"))
        })
    }

    fn settings(&mut self) -> Settings<'_> {
        Settings {
            link: &self.link,
            journal: &mut self.journal,
        }
    }

    /// Notes something that this device cannot do.
    fn lack(&mut self, what: impl Into<String>) {
        self.gaps.push(gap(what.into(), false));
    }

    fn warn(&self, sentence: &str) {
        (self.options.warn)(sentence);
    }
}

fn gap(what: String, fatal: bool) -> Gap {
    Gap {
        kind: GapKind::System,
        what,
        fatal,
        trace: None,
    }
}

/// Wakes the phone, and returns what is in front once that is the launcher and stays so.
pub fn go_home(link: &Link) -> Result<Front> {
    let mut stock = Stock::default();
    stock.press(link, key::WAKE_UP)?;
    link.run("wm dismiss-keyguard")?;
    let mut last = Front::default();
    for _ in 0..HOME_TRIES {
        stock.press(link, key::HOME)?;
        let front = Front::parse(&link.run(front::QUESTION)?);
        if front == last && front.owner() == Some(&front.package) {
            return Ok(front);
        }
        last = front;
        link.pause(BETWEEN_HOME_TRIES)?;
    }
    let title = last.focus.map_or("nothing".into(), |window| window.title);
    Err(unavailable(format!(
        "{} does not show its home screen, but {title}; unlock it",
        link.serial
    )))
}
