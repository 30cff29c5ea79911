//! Each action as the phone's shell or the driver makes it.

use std::time::Duration;

use reenact_device::{
    Action, InputKind, Key, Observation, Orientation, Pace, Point, Surface, Widget,
};

use super::{FIRST_DARK_MODE_API, Phone};
use crate::driver::{Stock, input, key};
use crate::journal::is_refusal;
use crate::link::quoted;
use crate::settings::Refusal;
use crate::{Result, gist, package};

/// As a launcher starts an app: in a new task, or by bringing its task to the front.
const ICON: &str =
    "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER -f 0x10200000";
/// Android kills a process only once its activities have stopped, which takes a moment.
const KILL_TRIES: usize = 10;
const BETWEEN_KILLS: Duration = Duration::from_millis(500);
/// For a transition to end.
const FOCUS_TRIES: usize = 8;
const BETWEEN_FOCUS_TRIES: Duration = Duration::from_millis(150);
const MOST_ERASED: usize = 5000;
const LONGEST_INTENT: usize = 3500;

impl Phone {
    pub fn perform(&mut self, action: &Action, pace: Pace) -> Result<Observation> {
        self.make_ready()?;
        let Some(refusal) = self.act(action)? else {
            return self.observe(action, pace);
        };
        // What follows would meet an app in another state than the flow means.
        self.end_app(Some(refusal))?;
        Ok(Observation {
            screen: self.screen.clone(),
            failure: None,
            gaps: std::mem::take(&mut self.gaps),
        })
    }

    fn act(&mut self, action: &Action) -> Result<Refusal> {
        // Back and Home are safe anywhere, and are the way out of other apps.
        let is_for_window = matches!(
            action,
            Action::Press {
                key: Key::Enter | Key::Menu
            }
        );
        if (is_for_window || place(action).is_some()) && !self.may_touch(place(action))? {
            return Ok(None);
        }
        let (link, driver) = (&self.link, &mut self.driver);
        let package = self.app.manifest.package.clone();
        match action {
            &Action::Tap { at } => driver.tap(link, at)?,
            &Action::DoubleTap { at } => driver.double_tap(link, at)?,
            &Action::LongPress { at } => driver.long_press(link, at)?,
            &Action::Swipe { from, to, millis } => driver.swipe(link, from, to, millis)?,
            &Action::Press { key } => driver.press(link, code(key))?,
            Action::Type { text } => return self.type_text(text),
            &Action::Erase { characters } => self.erase(characters as usize)?,
            &Action::Wait { millis } => link.pause(Duration::from_millis(millis.into()))?,
            Action::Stop => self.stop_app()?,
            Action::Kill => self.kill()?,
            Action::Launch => {
                let launcher = &self.app.manifest.launchers[0];
                let component = quoted(&format!("{package}/{launcher}"))?;
                return self.start(&format!("{ICON} -n {component}"));
            }
            Action::OpenActivity { name } => {
                return self.start(&format!("-n {}", quoted(&format!("{package}/{name}"))?));
            }
            Action::OpenLink { url } => {
                let url = quoted(url)?;
                return self.start(&format!("-a android.intent.action.VIEW -d {url} {package}"));
            }
            &Action::Rotate { to } => self.configure("rotation", |phone| phone.turn(to))?,
            &Action::SetDarkMode { on } => {
                self.configure("dark mode", |phone| match phone.facts.api {
                    FIRST_DARK_MODE_API.. => phone.settings().set_night_mode(on),
                    _ => Ok(Some("it needs Android 10".into())),
                })?
            }
        }
        Ok(None)
    }

    /// Asks again just before the touch: the app may have closed, or a call come in.
    fn may_touch(&self, at: Option<Point>) -> Result<bool> {
        if self.app.viewer.allows_other_apps {
            return Ok(true);
        }
        for _ in 0..FOCUS_TRIES {
            let front = self.front()?;
            if let Some(window) = &front.focus {
                // Beside an activity lies another app, as in a split screen. A dialog takes all.
                let frame = window.frame.filter(|_| window.kind == Surface::Activity);
                let is_beside = (frame.zip(at)).is_some_and(|(it, at)| !it.contains(at));
                return Ok(self.app.viewer.admits(&front) && !is_beside);
            }
            self.link.pause(BETWEEN_FOCUS_TRIES)?;
        }
        Ok(false)
    }

    /// Stops as soon as the app is no longer there to take them.
    fn send_keys(&self, batches: &[String]) -> Result<()> {
        for batch in batches {
            if !self.may_touch(None)? {
                break;
            }
            input(&self.link, batch)?;
        }
        Ok(())
    }

    fn configure(
        &mut self,
        what: &str,
        set: impl FnOnce(&mut Self) -> Result<Refusal>,
    ) -> Result<()> {
        self.is_disturbed = true;
        if let Some(why) = set(self)? {
            self.lack(format!("The {what} cannot be set over adb: {why}"));
        }
        Ok(())
    }

    /// Gives the display time to turn, since a stock dump that began sooner would turn it back.
    fn turn(&mut self, to: Orientation) -> Result<Refusal> {
        let refusal = self.rotate(to)?;
        for _ in 0..FOCUS_TRIES {
            if refusal.is_some() || self.front()?.orientation() == to {
                break;
            }
            self.link.pause(BETWEEN_FOCUS_TRIES)?;
        }
        Ok(refusal)
    }

    /// Without `-W`, which may never return when the app crashes as it starts. An intent that the
    /// app does not take leads nowhere, as it would for a person.
    fn start(&self, intent: &str) -> Result<Refusal> {
        if intent.len() > LONGEST_INTENT {
            let refusal = format!("No link of over {LONGEST_INTENT} bytes goes over adb");
            return Ok(Some(refusal));
        }
        let answer = self.link.run(&format!("am start {intent}"))?;
        let said = answer.lines().filter(|it| !it.starts_with("Starting: "));
        let said = said.collect::<Vec<_>>().join("\n");
        let is_refused = is_refusal(&said) && !said.contains("unable to resolve Intent");
        Ok(is_refused.then(|| format!("Android would not start the app: {}", gist(&said))))
    }

    fn kill(&mut self) -> Result<()> {
        let package = &self.app.manifest.package;
        self.driver.press(&self.link, key::HOME)?;
        for _ in 0..KILL_TRIES {
            self.link.pause(BETWEEN_KILLS)?;
            self.link.run(&format!("am kill {package}"))?;
            if !package::is_running(&self.link, package, self.facts.api)? {
                return Ok(());
            }
        }
        self.lack("Android would not kill the app in the background; it may run a service");
        Ok(())
    }

    fn type_text(&mut self, text: &str) -> Result<Refusal> {
        if Stock::can_type(text) {
            return self.send_keys(&Stock::typing(text)?).map(|()| None);
        }
        let Some(field) = self.focused_field().cloned() else {
            return Ok(None);
        };
        let is_empty = field.text.is_empty();
        if !is_empty && field.input == Some(InputKind::Password) {
            return Ok(Some(
                "Text other than ASCII cannot be added to a password".into(),
            ));
        }
        let is_done = !self.may_touch(None)? || self.driver.add_text(&self.link, text, is_empty)?;
        let refusal = "Text other than ASCII can be typed only with --driver fast";
        Ok((!is_done).then(|| refusal.into()))
    }

    /// Each key takes a while, so no more are sent than the field is known to need.
    fn erase(&self, characters: usize) -> Result<()> {
        let shown = |field: &&Widget| field.input != Some(InputKind::Password);
        let field = self.focused_field().filter(shown);
        let held = field.map_or(MOST_ERASED, |it| it.text.len() + it.hint.len());
        self.send_keys(&Stock::erasing(characters.min(held)))
    }

    fn focused_field(&self) -> Option<&Widget> {
        Some(&self.screen.widgets[self.screen.focused_field()?])
    }
}

/// Where the finger comes down.
fn place(action: &Action) -> Option<Point> {
    match *action {
        Action::Tap { at } | Action::DoubleTap { at } | Action::LongPress { at } => Some(at),
        Action::Swipe { from, .. } => Some(from),
        _ => None,
    }
}

fn code(key: Key) -> u32 {
    match key {
        Key::Back => key::BACK,
        Key::Menu => key::MENU,
        Key::Enter => key::ENTER,
        Key::Home => key::HOME,
    }
}
