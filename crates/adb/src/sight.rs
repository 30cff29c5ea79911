//! From what the phone says to a [`Screen`], and the fence around the app.

use std::collections::HashSet;

use reenact_apk::{Apk, PlaceKind};
use reenact_device::{Point, Screen, Surface, Widget};

use crate::driver::Dump;
use crate::{Front, Window};

/// The same packages also install and remove apps, so the activity is what counts.
const PERMISSION_PACKAGES: [&str; 4] = [
    ".permissioncontroller",
    ".packageinstaller",
    "com.lbe.security.miui",
    "com.miui.securitycenter",
];
const PERMISSION_DIALOG: &str = ".GrantPermissionsActivity";
const PERMISSION_REVIEW: &str = ".ReviewPermissionsActivity";
/// The titles of the dialogs with which Android greets an old app.
const NOTICES: [&str; 3] = [
    "DeprecatedTargetSdkVersionDialog",
    "DeprecatedAbiDialog",
    "PageSizeMismatchDialog",
];

/// Knows whose window is whose.
#[derive(Default)]
pub struct Viewer {
    pub package: String,
    /// The launcher's package.
    pub home: String,
    pub allows_other_apps: bool,
    /// The ids and labels of the app's layouts.
    labels: HashSet<(String, String)>,
}

impl Viewer {
    pub fn new(apk: &Apk, allows_other_apps: bool) -> Self {
        let layouts = apk
            .places()
            .iter()
            .filter(|it| it.kind == PlaceKind::Layout);
        let labels = layouts.flat_map(|layout| &layout.labels);
        Self {
            package: apk.manifest().package.clone(),
            home: String::new(),
            allows_other_apps,
            labels: labels.map(|it| (it.id.clone(), it.text.clone())).collect(),
        }
    }

    pub fn surface(&self, front: &Front) -> Surface {
        match &front.focus {
            Some(window) if window.package == self.package => window.kind,
            None if front.package == self.package => Surface::Activity,
            Some(window) if window.package != front.package => Surface::System,
            _ if is_of_permissions(front, PERMISSION_DIALOG) => Surface::System,
            _ if front.package.is_empty() || front.package == self.home => Surface::Home,
            _ => Surface::OtherApp,
        }
    }

    /// Whether what is in front may be read and touched: the app, or its request for a permission.
    pub fn admits(&self, front: &Front) -> bool {
        let is_asking =
            is_of_permissions(front, PERMISSION_DIALOG) && front.owner() == Some(&front.package);
        self.allows_other_apps || is_asking || self.surface(front).is_app()
    }

    pub fn screen(&self, front: &Front, dump: &Dump) -> Screen {
        let surface = self.surface(front);
        let mut widgets = focused_widgets(front, dump);
        match self.admits(front) {
            true => (widgets.iter_mut()).for_each(|it| self.tell_hint_from_text(it)),
            false => widgets.iter_mut().for_each(veil),
        }
        Screen {
            surface,
            activity: match surface {
                Surface::Home => String::new(),
                _ => front.activity.clone(),
            },
            display: front.display,
            orientation: front.orientation(),
            widgets,
            ..Screen::default()
        }
    }

    /// Most dumps give an empty field's hint as its text, and do not say so.
    fn tell_hint_from_text(&self, widget: &mut Widget) {
        let label = || (widget.id_name().into(), widget.text.clone());
        if widget.input.is_some() && widget.hint.is_empty() && self.labels.contains(&label()) {
            widget.hint = std::mem::take(&mut widget.text);
        }
    }
}

/// The widgets of the window that has the focus, and of its owner's other windows.
pub fn focused_widgets(front: &Front, dump: &Dump) -> Vec<Widget> {
    match (dump, front.owner()) {
        (Dump::Read(hierarchy), Some(owner)) => hierarchy.widgets(owner),
        _ => Vec::new(),
    }
}

/// Where to tap to get past what Android shows before an old app, if that is in front.
pub fn way_past_notice(front: &Front, dump: &Dump) -> Option<Point> {
    let is_notice = |window: &Window| NOTICES.contains(&&*window.title);
    let button = match front.focus.as_ref().is_some_and(is_notice) {
        true => "button1",
        false => is_of_permissions(front, PERMISSION_REVIEW).then_some("continue_button")?,
    };
    let widgets = focused_widgets(front, dump);
    let button = widgets.iter().find(|it| it.id_name() == button)?;
    Some(button.bounds.center())
}

fn is_of_permissions(front: &Front, activity: &str) -> bool {
    let is_trusted = PERMISSION_PACKAGES
        .iter()
        .any(|it| front.package.ends_with(it));
    is_trusted && front.activity.ends_with(activity)
}

/// Leaves of a stranger's widget only what tells a flow where it is: none of the user's words, and
/// nothing to act on.
fn veil(widget: &mut Widget) {
    *widget = Widget {
        parent: widget.parent,
        id: std::mem::take(&mut widget.id),
        bounds: widget.bounds,
        disabled: true,
        ..Widget::default()
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn viewer() -> Viewer {
        Viewer {
            package: "app".into(),
            home: "launcher".into(),
            labels: [("name".into(), "Your name".into())].into(),
            ..Viewer::default()
        }
    }

    fn front(activity: &str, owner: &str) -> Front {
        Front {
            package: activity.split('/').next().unwrap().into(),
            activity: activity.replace('/', ""),
            focus: Some(Window {
                title: String::new(),
                package: owner.into(),
                kind: Surface::Dialog,
                frame: None,
            }),
            ..Front::default()
        }
    }

    #[test]
    fn only_the_app_and_its_permission_dialog_are_admitted() {
        let judge = |activity, owner| {
            let front = front(activity, owner);
            (viewer().surface(&front), viewer().admits(&front))
        };
        let installer = "com.android.packageinstaller";
        let asking = "com.android.packageinstaller/.permission.ui.GrantPermissionsActivity";
        let removing = "com.android.packageinstaller/.UninstallerActivity";
        assert_eq!(judge("app/.Main", "app"), (Surface::Dialog, true));
        assert_eq!(judge(asking, installer), (Surface::System, true));
        assert_eq!(judge(asking, "systemui"), (Surface::System, false));
        assert_eq!(judge(removing, installer), (Surface::OtherApp, false));
        assert_eq!(judge("app/.Main", "systemui"), (Surface::System, false));
        assert_eq!(judge("launcher/.Home", "launcher"), (Surface::Home, false));
    }

    #[test]
    fn a_layout_tells_a_hint_from_typed_text() {
        let read = |text: &str| {
            let mut field = Widget {
                id: "app:id/name".into(),
                text: text.into(),
                input: Some(reenact_device::InputKind::Text),
                ..Widget::default()
            };
            viewer().tell_hint_from_text(&mut field);
            (field.text, field.hint)
        };
        assert_eq!(read("Your name"), ("".into(), "Your name".into()));
        assert_eq!(read("Ada"), ("Ada".into(), "".into()));
    }
}
