//! A whole flow as a test.

use reenact_device::{Device, DeviceError, Failure, FailureKind, Gap, Profile, Screen, unnumbered};
use serde::{Deserialize, Serialize};

use crate::player::MOST_TURNS;
use crate::{Command, Condition, Flow, Halt, Player};

/// How many of the screen's texts a failed check quotes.
const MOST_TEXTS: usize = 30;
const WEB_VIEW: &str = "android.webkit.WebView";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// The flow ran to its end with no failure.
    Passed,
    /// The app failed, or an assertion did.
    Failed,
    /// A widget was missing or the device gave out, so the flow did not reach its end.
    CannotTell,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Replay {
    pub outcome: Outcome,
    /// One sentence for a person.
    pub reason: String,
    pub failure: Option<FailureSummary>,
    /// Whether the failure is the one that the flow's header names, if it names one.
    pub expected: Option<bool>,
    pub gaps: Vec<Gap>,
}

/// A failure as results show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailureSummary {
    pub kind: FailureKind,
    /// The class of the root cause.
    pub exception: String,
    pub message: Option<String>,
    pub app_frame: Option<String>,
    /// The whole chain, as Java prints it.
    pub trace: String,
}

impl From<&Failure> for FailureSummary {
    fn from(failure: &Failure) -> Self {
        let root = failure.trace.root();
        Self {
            kind: failure.kind,
            exception: root.map(|it| it.exception.clone()).unwrap_or_default(),
            message: root.and_then(|root| root.message.clone()),
            app_frame: failure.trace.app_frame().map(ToString::to_string),
            trace: failure.trace.to_string(),
        }
    }
}

/// Hears of each command of a flow, and may take screenshots, which show no secret.
pub trait Watcher {
    fn before(&mut self, command: &Command, device: &mut dyn Device);

    /// Not called once the app has failed or the device has given out.
    fn after(&mut self, _command: &Command, _has_halted: bool, _device: &mut dyn Device) {}
}

impl Watcher for &mut dyn FnMut(&Command, &mut dyn Device) {
    fn before(&mut self, command: &Command, device: &mut dyn Device) {
        self(command, device);
    }
}

/// Runs a flow on a fresh install. `progress` hears of each command before it is performed.
pub fn replay(
    device: &mut dyn Device,
    flow: &Flow,
    profile: &Profile,
    mut progress: &mut dyn FnMut(&Command, &mut dyn Device),
) -> Result<Replay, DeviceError> {
    replay_with(device, flow, profile, &mut progress)
}

pub fn replay_with(
    device: &mut dyn Device,
    flow: &Flow,
    profile: &Profile,
    watcher: &mut dyn Watcher,
) -> Result<Replay, DeviceError> {
    let mut player = Player::new(device, profile.clone());
    let opening = (!flow.opens_the_app()).then(|| Command::fresh_start(profile.permissions));
    let commands = opening.iter().chain(&flow.commands);
    let halted = commands.zip(1..).find_map(|(command, number)| {
        watcher.before(command, player.device());
        let halt = player.perform(command).err();
        if !matches!(halt, Some(Halt::Failure(_) | Halt::Device(_))) {
            watcher.after(command, halt.is_some(), player.device());
        }
        let at = match (halt.as_ref()?, command) {
            (Halt::Untrue(_), Command::Assert { .. }) => format!("command {number}"),
            _ => format!("command {number} ({command})"),
        };
        Some((halt?, at))
    });
    let texts = player.screen().widgets.iter().map(|widget| &widget.text);
    let shown: Vec<_> = texts.filter(|it| !it.is_empty()).take(MOST_TEXTS).collect();
    let mut failure = None;
    let (outcome, reason) = match halted {
        None => (Outcome::Passed, "The flow ran to its end.".into()),
        Some((Halt::Failure(met), at)) => {
            failure = Some(met);
            (Outcome::Failed, format!("The app failed at {at}."))
        }
        Some((Halt::Untrue(condition), at)) if may_be_unread(&condition, player.screen()) => (
            Outcome::CannotTell,
            format!("This device cannot read the web page on the screen at {at}."),
        ),
        Some((Halt::Untrue(condition), at)) => (
            Outcome::Failed,
            format!("The check that {condition} failed at {at}. The screen shows {shown:?}."),
        ),
        Some((Halt::Missing(selector), at)) => (
            Outcome::CannotTell,
            format!("The screen does not show {selector} at {at}. It shows {shown:?}."),
        ),
        Some((Halt::Gap(gap), at)) => (
            Outcome::CannotTell,
            format!("This device cannot run {at}: {}", gap.what),
        ),
        Some((Halt::Endless, at)) => (
            Outcome::CannotTell,
            format!(
                "A limit was passed at {at}: {MOST_TURNS} turns with the nested ones, or \
                 the cost of a regular expression."
            ),
        ),
        Some((Halt::Device(DeviceError::OutOfTime), at)) => {
            (Outcome::CannotTell, format!("The time ran out at {at}."))
        }
        Some((Halt::Device(DeviceError::Lost(how)), at)) => (
            Outcome::CannotTell,
            format!("The device was lost at {at}: {how}"),
        ),
        Some((Halt::Device(error), _)) => return Err(error),
    };
    let both = failure.as_ref().zip(flow.expected_failure.as_ref());
    Ok(Replay {
        outcome,
        reason,
        failure: failure.as_ref().map(FailureSummary::from),
        expected: both
            .map(|(failure, expected)| unnumbered(&failure.signature()) == unnumbered(expected)),
        gaps: player.gaps().to_vec(),
    })
}

/// A widget that is sought in vain may be part of a web page that the device did not render.
fn may_be_unread(condition: &Condition, screen: &Screen) -> bool {
    let is_blank_page = |index: usize| {
        screen.widgets[index].class == WEB_VIEW && screen.descendants(index).next().is_none()
    };
    matches!(condition, Condition::Visible(_)) && (0..screen.widgets.len()).any(is_blank_page)
}
