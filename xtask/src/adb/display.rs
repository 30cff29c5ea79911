//! What a stand-in phone's tools print of its display, in each Android's own form.

use std::fmt::Write;

use reenact_device::{Bounds, InputKind, Surface, Widget};

use super::app::Overlay;
use super::state::State;

const LAUNCHER: &str = "com.android.launcher3/com.android.launcher3.Launcher";
const SYSTEM_UI: &str = "com.android.systemui";

/// The window that has the focus, and the activity behind it.
struct Front {
    component: String,
    owner: String,
    title: String,
    /// Its type as a number and as a name.
    kind: (u32, &'static str),
    widgets: Vec<Widget>,
}

impl Front {
    fn of(state: &State) -> Self {
        let (screen, package) = (&state.app.screen, &state.app.manifest.package);
        let permissions = match state.api {
            ..29 => "com.android.packageinstaller/com.android.packageinstaller.permission.ui",
            _ => "com.google.android.permissioncontroller/com.android.permissioncontroller.ui",
        };
        let only = |id: &str, text: &str| {
            vec![Widget {
                id: id.into(),
                text: text.into(),
                clickable: true,
                bounds: screen.display,
                ..Widget::default()
            }]
        };
        let shown = || screen.widgets.clone();
        let is_asking = (screen.widgets.iter()).any(|it| it.id.contains(":id/permission_"));
        let behind = match screen.surface {
            Surface::Home => {
                let workspace = only("com.android.launcher3:id/workspace", "The owner's diary");
                Self::activity(LAUNCHER, workspace)
            }
            Surface::OtherApp => {
                Self::activity("org.example.other/org.example.other.Main", shown())
            }
            Surface::System if is_asking => {
                Self::activity(&format!("{permissions}.GrantPermissionsActivity"), shown())
            }
            Surface::System => {
                Self::activity(LAUNCHER, Vec::new()).under(SYSTEM_UI, "Shade", shown())
            }
            surface => {
                let mut front = Self::activity(&format!("{package}/{}", screen.activity), shown());
                if surface == Surface::Popup {
                    front.title = "PopupWindow:5e1".into();
                    front.kind = (1000, "APPLICATION_PANEL");
                } else if surface == Surface::Dialog {
                    front.kind = (2, "APPLICATION");
                }
                front
            }
        };
        match state.app.overlays.last() {
            _ if state.faults.is_locked => behind.under(SYSTEM_UI, "NotificationShade", Vec::new()),
            None => behind,
            Some(Overlay::PermissionReview) => Self::activity(
                &format!("{permissions}.ReviewPermissionsActivity"),
                only(
                    "com.android.permissioncontroller:id/continue_button",
                    "Continue",
                ),
            ),
            Some(Overlay::OldAppNotice) => {
                let button = only("android:id/button1", "OK");
                behind.under("android", "DeprecatedTargetSdkVersionDialog", button)
            }
            Some(Overlay::CrashDialog) => {
                let button = only("android:id/aerr_close", "Close app");
                behind.under("android", &format!("Application Error: {package}"), button)
            }
        }
    }

    fn activity(component: &str, widgets: Vec<Widget>) -> Self {
        Self {
            component: component.into(),
            owner: component.split('/').next().unwrap_or_default().into(),
            title: component.into(),
            kind: (1, "BASE_APPLICATION"),
            widgets,
        }
    }

    fn under(self, owner: &str, title: &str, widgets: Vec<Widget>) -> Self {
        Self {
            component: self.component,
            owner: owner.into(),
            title: title.into(),
            kind: (2003, "SYSTEM_ALERT"),
            widgets,
        }
    }
}

pub fn dumpsys_window(state: &State, section: &str) -> String {
    let (front, api) = (Front::of(state), state.api);
    let (package, class) = front.component.split_once('/').unwrap_or_default();
    let short = class.strip_prefix(package).filter(|it| it.starts_with('.'));
    let brace = if api == 33 { "}" } else { "" };
    let class = short.unwrap_or(class);
    let mut record = format!("ActivityRecord{{1f7 u0 {package}/{class}{brace} t12}}");
    if api < 30 {
        record = format!("AppWindowToken{{b4d token=Token{{b4e {record}}}}}");
    }
    let window = format!("Window{{165 u0 {}}}", front.title);
    let focus = format!("  mCurrentFocus={window}\n  mFocusedApp={record}\n");
    let text = if section == "displays" {
        let display = state.app.screen.display;
        let (width, height) = (display.width(), display.height());
        let (narrow, long) = (width.min(height), width.max(height));
        let controls =
            format!("    Control map:\n      {window}:\n        InsetsSourceControl: {{}}\n");
        format!("  Display: mDisplayId=0\n    init={narrow}x{long} 240dpi cur={width}x{height}\n")
            + if api >= 34 { &controls } else { "" }
    } else {
        let kind = match api {
            ..28 => front.kind.0.to_string(),
            _ => front.kind.1.into(),
        };
        let Bounds { right, bottom, .. } = state.app.screen.display;
        let bottom = if state.faults.is_split { 1 } else { bottom };
        let frame = if api < 33 { "mFrame" } else { "Frames: frame" };
        let block = |number, window: &str, owner: &str, kind: &str| {
            format!(
                "  Window #{number} {window}:\n    mOwnerUid=10060 package={owner} appop=NONE\n    \
                 mAttrs={{(0,0)(fillxfill) sim=#120 ty={kind} fl=#81810100}}\n    {frame}=[0,0][{right},{bottom}]\n"
            )
        };
        block(0, "Window{7a u0 StatusBar}", SYSTEM_UI, "2000")
            + &block(1, &window, &front.owner, &kind)
    };
    let has_focus = (section == "displays") == (api >= 29);
    text + if has_focus { &focus } else { "" }
}

/// The stock dumper shows the active window alone. The fast driver's server shows all of them, in
/// no order, and knows hints.
pub fn hierarchy(state: &State, is_stock: bool) -> String {
    let Front {
        owner, mut widgets, ..
    } = Front::of(state);
    let mut roots: Vec<_> = children(&widgets, None).collect();
    // The embedded device's own panels are rows with no window around them.
    if !state.app.screen.surface.is_app() || !state.app.overlays.is_empty() {
        let root = widgets.len();
        roots
            .drain(..)
            .for_each(|row| widgets[row].parent = Some(root));
        roots.push(root);
        widgets.push(Widget {
            bounds: state.app.screen.display,
            ..Widget::default()
        });
    }
    let mut xml = String::from("<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>");
    xml += "<hierarchy rotation=\"0\">";
    if is_stock {
        roots.truncate(1);
    } else {
        let clock = state.commands.len();
        let _ = write!(
            xml,
            "<node package=\"{SYSTEM_UI}\" text=\"{clock}\" bounds=\"[0,0][9,9]\"/>"
        );
    }
    let has_hints = state.api >= if is_stock { 35 } else { 26 };
    for &root in roots.iter().rev() {
        node(&mut xml, &widgets, root, &owner, has_hints);
    }
    xml + "</hierarchy>"
}

fn children(widgets: &[Widget], parent: Option<usize>) -> impl Iterator<Item = usize> {
    (0..widgets.len()).filter(move |&index| widgets[index].parent == parent)
}

fn node(xml: &mut String, widgets: &[Widget], index: usize, package: &str, has_hints: bool) {
    let widget = &widgets[index];
    let is_list = |it: &Widget| it.class.ends_with(".ListView");
    let is_row = widget.parent.is_some_and(|up| is_list(&widgets[up]));
    let has_long_rows = children(widgets, Some(index)).any(|row| widgets[row].long_clickable);
    let shows_hint = widget.text.is_empty() && widget.input.is_some();
    let Bounds {
        left,
        top,
        right,
        bottom,
    } = widget.bounds;
    let texts = [
        (
            "text",
            if shows_hint {
                &widget.hint
            } else {
                &widget.text
            }
            .as_str(),
        ),
        ("resource-id", &widget.id),
        ("class", &widget.class),
        ("package", package),
        ("content-desc", &widget.description),
    ];
    let flags = [
        ("checkable", widget.checkable),
        ("checked", widget.checked),
        ("clickable", widget.clickable && !is_row),
        ("enabled", !widget.disabled),
        ("focused", widget.focused),
        ("scrollable", widget.scrollable),
        (
            "long-clickable",
            widget.long_clickable && !is_row || is_list(widget) && has_long_rows,
        ),
        ("password", widget.input == Some(InputKind::Password)),
        ("selected", widget.selected),
    ];
    *xml += "<node";
    for (name, text) in texts
        .into_iter()
        .chain(has_hints.then_some(("hint", &*widget.hint)))
    {
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        let text = text.replace('"', "&quot;").replace('\n', "&#10;");
        let _ = write!(xml, " {name}=\"{text}\"");
    }
    for (name, flag) in flags {
        let _ = write!(xml, " {name}=\"{flag}\"");
    }
    let _ = write!(xml, " bounds=\"[{left},{top}][{right},{bottom}]\">");
    for child in children(widgets, Some(index)) {
        node(xml, widgets, child, package, has_hints);
    }
    *xml += "</node>";
}
