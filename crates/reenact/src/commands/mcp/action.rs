//! What `act` takes, and the flow's commands that it comes to. The comments are the tool's schema.

use anyhow::{Context, Result, ensure};
use reenact_device::{Key, Screen};
use reenact_flow::{Command, Condition, Direction, Gesture, Selector, Spot, Stroke, Target};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;

const LONGEST_WAIT_SECONDS: f64 = 3600.0;
const LONGEST_TEXT: usize = 10_000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Act {
    /// `type` adds `text` to a field and `erase` empties it; both tap the widget first if one is
    /// named. `kill` ends the process as the system does in the background, `resume` returns to the
    /// app, and `restart` force-stops and starts it. `expect` and `expect_not` record what a correct
    /// app shows, so that the flow can catch a bug that is no crash.
    action: Verb,
    /// The widget's number on the latest screen.
    widget: Option<usize>,
    /// Or else the widget's whole text, hint or description, in any letter case.
    label: Option<String>,
    /// Or else the widget's id.
    id: Option<String>,
    /// Or else, to touch, a place: percentages of the display's width and height.
    point: Option<[u8; 2]>,
    /// What to type, or the link to open.
    text: Option<String>,
    /// For `scroll`, where the view goes (default: down). For `swipe`, where the finger goes.
    direction: Option<Way>,
    /// How long to wait, on the device's simulated clock (default: 1).
    seconds: Option<f64>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Verb {
    Tap,
    DoubleTap,
    LongPress,
    Type,
    Erase,
    Scroll,
    Swipe,
    Back,
    Menu,
    Enter,
    Home,
    Rotate,
    Wait,
    Kill,
    Resume,
    Restart,
    OpenLink,
    DarkMode,
    LightMode,
    Expect,
    ExpectNot,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Way {
    Up,
    Down,
    Left,
    Right,
}

impl Act {
    pub fn commands(&self, screen: &Screen) -> Result<Vec<Command>> {
        let target = self.target(screen)?;
        let touch = |gesture| {
            let target = target
                .clone()
                .context("name a `widget`, `label`, `id` or `point`");
            target.map(|target| Command::touch(gesture, target))
        };
        let selector = match &target {
            Some(Target::Widget(selector)) => Some(selector.clone()),
            _ => None,
        };
        let check = |condition: fn(Selector) -> Condition| {
            let selector = selector
                .clone()
                .context("name a widget that has a text or an id");
            selector.map(|selector| Command::Assert {
                condition: condition(selector),
                timeout: None,
            })
        };
        let swipe = |direction, millis| Command::Swipe {
            stroke: match selector.clone() {
                Some(selector) => Stroke::From(selector, direction),
                None => Stroke::Across(direction),
            },
            millis,
        };
        let direction = self.direction.map(|way| match way {
            Way::Up => Direction::Up,
            Way::Down => Direction::Down,
            Way::Left => Direction::Left,
            Way::Right => Direction::Right,
        });
        let command = match self.action {
            Verb::Tap => touch(Gesture::Tap)?,
            Verb::DoubleTap => touch(Gesture::DoubleTap)?,
            Verb::LongPress => touch(Gesture::LongPress)?,
            Verb::Type | Verb::Erase => {
                ensure!(
                    screen.focused_field().is_some() || target.is_some(),
                    "no field has the focus; name one"
                );
                let edit = match self.action {
                    Verb::Type => Command::Type(self.text()?),
                    _ => Command::Erase(longest_field(screen)),
                };
                return Ok(touch(Gesture::Tap).into_iter().chain([edit]).collect());
            }
            Verb::Scroll => swipe(
                direction.unwrap_or(Direction::Down).opposite(),
                Command::DRAG_MILLIS,
            ),
            Verb::Swipe => swipe(
                direction.context("give a `direction`")?,
                Command::FLICK_MILLIS,
            ),
            Verb::Back => Command::Press(Key::Back),
            Verb::Menu => Command::Press(Key::Menu),
            Verb::Enter => Command::Press(Key::Enter),
            Verb::Home => Command::Press(Key::Home),
            Verb::Rotate => Command::Rotate(screen.orientation.turned()),
            Verb::Wait => {
                let seconds = self.seconds.unwrap_or(1.0);
                let is_sane = (0.0..=LONGEST_WAIT_SECONDS).contains(&seconds);
                ensure!(
                    is_sane,
                    "`seconds` must be from 0 to {LONGEST_WAIT_SECONDS}"
                );
                Command::Wait((seconds * 1000.0) as u32)
            }
            Verb::Kill => Command::Kill,
            Verb::Resume => Command::RESUME,
            Verb::Restart => Command::Launch {
                clear_state: false,
                stop: true,
                permissions: None,
            },
            Verb::OpenLink => Command::OpenLink(self.text()?),
            Verb::DarkMode => Command::SetDarkMode(true),
            Verb::LightMode => Command::SetDarkMode(false),
            Verb::Expect => check(Condition::Visible)?,
            Verb::ExpectNot => check(Condition::NotVisible)?,
        };
        Ok(vec![command])
    }

    fn text(&self) -> Result<String> {
        let text = self.text.clone().context("give the `text`")?;
        let fits = text.chars().count() <= LONGEST_TEXT;
        ensure!(fits, "`text` is longer than {LONGEST_TEXT} characters");
        Ok(text)
    }

    fn target(&self, screen: &Screen) -> Result<Option<Target>> {
        let numbered = self.widget.map(|index| {
            let widget = screen.widgets.get(index);
            let widget = widget.with_context(|| format!("the screen has no widget {index}"))?;
            let spot = Target::Spot(Spot::near(widget.bounds.center(), screen.display));
            Ok(Selector::of(screen, index).map_or(spot, Target::Widget))
        });
        let spot = self.point.map(|[x, y]| {
            ensure!(x.max(y) < 100, "a `point` has percentages from 0 to 99");
            Ok(Target::Spot(Spot::Percent(x, y)))
        });
        let label = self.label.as_deref().map(Selector::text);
        let id = self.id.as_deref().map(Selector::id);
        let [label, id] = [label, id].map(|it| it.map(Target::Widget).map(Ok));
        let mut named = [numbered, label, id, spot].into_iter().flatten();
        let target = named.next();
        ensure!(
            named.next().is_none(),
            "give only one of `widget`, `label`, `id` and `point`"
        );
        target.transpose()
    }
}

/// Enough to empty any of the screen's fields, and no less than Maestro's own default.
fn longest_field(screen: &Screen) -> u32 {
    let fields = screen.widgets.iter().filter(|it| it.input.is_some());
    let lengths = fields.map(|field| field.text.encode_utf16().count());
    lengths.fold(Command::USUAL_ERASURE as usize, usize::max) as u32
}
