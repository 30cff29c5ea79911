use serde::{Deserialize, Serialize};

use crate::{Bounds, Orientation};

/// What a person sees: the window that takes input, and those that float above it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Screen {
    pub surface: Surface,
    /// The class of the activity in front; empty on the home screen.
    pub activity: String,
    pub display: Bounds,
    pub orientation: Orientation,
    /// The visible widgets, each after its parent, in drawing order.
    pub widgets: Vec<Widget>,
    /// The toasts shown since the previous action.
    pub toasts: Vec<String>,
    /// How often the app has reached for the network since then, where the device can tell.
    pub connections: u32,
    /// How many notifications the app has in the shade.
    pub notifications: u32,
}

impl Screen {
    /// The index of the text field that keys go to.
    pub fn focused_field(&self) -> Option<usize> {
        (self.widgets.iter()).position(|it| it.focused && it.input.is_some())
    }

    /// The indices of a widget's parent, grandparent and so on.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let parent = |&child: &usize| self.widgets[child].parent.filter(|&parent| parent < child);
        std::iter::successors(parent(&index), parent)
    }

    /// The indices of all that lies inside a widget.
    pub fn descendants(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        (index + 1..self.widgets.len())
            .take_while(move |&next| self.widgets[next].parent.is_some_and(|up| up >= index))
    }
}

/// Whose window is in front, and of which kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Surface {
    Activity,
    Dialog,
    /// A menu, drop-down list or other popup.
    Popup,
    /// The system's own: a permission request or the notification shade.
    System,
    /// Another app that this one opened, such as a picker.
    OtherApp,
    /// The launcher: the app is closed or in the background.
    #[default]
    Home,
}

impl Surface {
    /// Whether the app itself drew it.
    pub fn is_app(self) -> bool {
        matches!(self, Self::Activity | Self::Dialog | Self::Popup)
    }
}

/// One node of a screen, as accessibility services see it. Absent text is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Widget {
    /// The index of the parent in [`Screen::widgets`].
    pub parent: Option<usize>,
    /// The framework class that it acts as, such as `android.widget.Button`.
    pub class: String,
    /// The resource id, as `package:id/name`.
    pub id: String,
    pub text: String,
    pub hint: String,
    pub description: String,
    /// Words that help to name it but that no selector can match: a drawable's name, a tooltip.
    pub clues: String,
    /// The visible part.
    pub bounds: Bounds,
    pub disabled: bool,
    /// True too for a list's row that the list makes clickable.
    pub clickable: bool,
    pub long_clickable: bool,
    pub scrollable: bool,
    /// For a scrollable widget: it moves sideways.
    pub horizontal: bool,
    pub checkable: bool,
    pub checked: bool,
    pub selected: bool,
    pub focused: bool,
    /// A part of it or of its text does not show, and scrolling would not bring that up.
    pub cut_off: bool,
    /// It is a focused text field for which the on-screen keyboard would not come up.
    pub no_keyboard: bool,
    /// What it takes, if it is a text field.
    pub input: Option<InputKind>,
}

impl Widget {
    /// The id without its package.
    pub fn id_name(&self) -> &str {
        self.id.rsplit('/').next().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputKind {
    Text,
    Password,
    Email,
    Url,
    Number,
    Decimal,
    Phone,
    DateTime,
}
