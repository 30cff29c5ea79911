//! What came of an action: looks until the display has settled, or the log tells of a failure.

use std::time::{Duration, Instant};

use reenact_device::{Action, Observation, Pace, Screen, Surface};

use super::Phone;
use crate::driver::{Dump, key};

use crate::sight::way_past_notice;
use crate::{Front, Result, front};

const MOST_LOOKS: u32 = 12;
const PATIENCE: Duration = Duration::from_secs(20);
/// Each further look waits so much longer than the last.
const BACK_OFF: Duration = Duration::from_millis(100);
/// How long a new activity may show nothing to act on, as a splash does.
const SPLASH: Duration = Duration::from_secs(6);
const SPLASH_LOOKS: u32 = 6;
const RESTLESS: &str =
    "A screen never stops changing, so the stock driver cannot read it; --driver fast can";
const KEYBOARD: &str = "dumpsys input_method | grep -e mInputShown -e mIsInputViewShown";

/// What one look found.
struct Look {
    dump: Dump,
    front: Front,
    screen: Screen,
}

/// What has been tried since the action. Each is tried once.
#[derive(Default)]
struct Tried {
    hiding_the_keyboard: bool,
    nudging: bool,
}

impl Phone {
    pub(super) fn observe(&mut self, action: &Action, pace: Pace) -> Result<Observation> {
        let (started, mut tried, mut looks) = (Instant::now(), Tried::default(), 0);
        let (look, failure) = loop {
            let look = self.look(pace)?;
            let failure = self.failure(action)?;
            looks += 1;
            let is_over = looks == MOST_LOOKS || started.elapsed() > PATIENCE;
            if failure.is_some() || pace == Pace::Hasty || is_over {
                break (look, failure);
            }
            if self.clear_the_way(&look, &mut tried)? {
                continue;
            }
            let may_be_splash = looks < SPLASH_LOOKS && started.elapsed() < SPLASH;
            if !self.is_under_way(&look, action, may_be_splash) {
                break match self.nudge_if_unmoved(&look, action)? {
                    true => (look, self.failure(action)?),
                    false => (look, None),
                };
            }
            self.link.pause(BACK_OFF * looks)?;
        };
        self.screen = look.screen.clone();
        let blindness = self
            .blindness(&look)
            .filter(|_| failure.is_none() && pace == Pace::Settled);
        if failure.is_some() || blindness.is_some() {
            self.end_app(blindness)?;
        } else if look.screen.surface != Surface::Home && !self.app.viewer.admits(&look.front) {
            let owner = look.front.owner().unwrap_or(&look.front.package);
            self.lack(format!(
                "A screen of {owner} was left alone; --allow-other-apps lets it be used"
            ));
        }
        let mut screen = self.screen.clone();
        let toast = self.driver.take_toast(&self.link)?;
        (screen.toasts).extend(toast.filter(|_| self.app.viewer.admits(&look.front)));
        Ok(Observation {
            screen,
            failure,
            gaps: std::mem::take(&mut self.gaps),
        })
    }

    fn look(&mut self, pace: Pace) -> Result<Look> {
        let dump = match pace {
            Pace::Settled => self.driver.quiet_dump(&self.link)?,
            Pace::Hasty => self.driver.dump(&self.link)?,
        };
        let link = self.link.clone();
        let front = Front::parse(&self.log()?.run_and_catch_up(&link, front::QUESTION)?);
        let screen = self.app.viewer.screen(&front, &dump);
        Ok(Look {
            dump,
            front,
            screen,
        })
    }

    /// Removes what stands between a person and the app. Says whether there was anything.
    fn clear_the_way(&mut self, look: &Look, tried: &mut Tried) -> Result<bool> {
        let is_app = look.screen.surface.is_app();
        let is_typing = look.screen.focused_field().is_some();
        let is_mute = look.screen.widgets.is_empty() && look.dump != Dump::Restless;
        if let Some(button) = way_past_notice(&look.front, &look.dump) {
            self.driver.tap(&self.link, button)?;
        } else if is_app && is_typing && !tried.hiding_the_keyboard && self.shows_keyboard()? {
            // It would cover widgets and swallow Back, and keys reach the field without it.
            tried.hiding_the_keyboard = true;
            self.driver.press(&self.link, key::BACK)?;
        } else if is_app && is_mute && look.front.focus.is_some() && !tried.nudging {
            tried.nudging = true;
            self.nudge()?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// With a hardware keyboard the input method is "shown" without a view, and leaves Back alone.
    fn shows_keyboard(&self) -> Result<bool> {
        let state = self.link.run(KEYBOARD)?;
        Ok(state.contains("mInputShown=true") && !state.contains("mIsInputViewShown=false"))
    }

    /// Android notices that an app hangs only when input goes unanswered.
    fn nudge(&mut self) -> Result<()> {
        self.driver.press(&self.link, key::UNKNOWN)
    }

    /// To a driver with a cache, an app that hangs looks like one that ignored the action.
    fn nudge_if_unmoved(&mut self, look: &Look, action: &Action) -> Result<bool> {
        let is_unmoved = look.screen == self.screen && !matches!(action, Action::Wait { .. });
        let is_suspect = self.driver.has_cache() && is_unmoved && look.screen.surface.is_app();
        if is_suspect {
            self.nudge()?;
            let link = self.link.clone();
            self.log()?.catch_up(&link)?;
        }
        Ok(is_suspect)
    }

    /// Whether the look met the phone between two screens.
    fn is_under_way(&self, look: &Look, action: &Action, may_be_splash: bool) -> bool {
        let screen = &look.screen;
        // The dump is of another window than the one that has the focus now.
        let is_torn = screen.widgets.is_empty() && look.dump != Dump::Restless;
        let is_awaited = match action {
            Action::Launch | Action::OpenActivity { .. } => true,
            Action::OpenLink { .. } => may_be_splash,
            _ => false,
        };
        let offers_nothing = (screen.widgets.iter())
            .all(|it| !it.clickable && !it.long_clickable && !it.scrollable && it.input.is_none());
        let is_splash = may_be_splash
            && screen.surface.is_app()
            && screen.activity != self.screen.activity
            && offers_nothing;
        is_torn || is_splash || is_awaited && screen.surface == Surface::Home
    }

    /// An unread screen must not pass for an empty one, which a check could take for the bug.
    fn blindness(&self, look: &Look) -> Option<String> {
        let is_blind = look.screen.surface.is_app() && look.screen.widgets.is_empty();
        is_blind.then(|| match look.dump {
            Dump::Restless => RESTLESS.into(),
            _ => "A screen could not be read".into(),
        })
    }

    /// Stops the app, after its failure or at a gap. That takes the system's dialog away, and keeps
    /// the app from restarting by itself.
    pub(super) fn end_app(&mut self, gap: Option<String>) -> Result<()> {
        self.stop_app()?;
        self.forget_the_log()?;
        self.gaps.extend(gap.map(|what| super::gap(what, true)));
        self.screen = Screen {
            display: self.screen.display,
            orientation: self.screen.orientation,
            ..Screen::default()
        };
        Ok(())
    }
}
