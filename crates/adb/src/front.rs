//! What `dumpsys window` says is in front.

use reenact_device::{Bounds, Orientation, Surface};

use crate::{hierarchy, word_after};

/// The focus is in the first section from Android 10 on, and in the second before.
pub const QUESTION: &str = "dumpsys window displays; dumpsys window windows";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Front {
    /// The package of the activity in front. Empty if there is none.
    pub package: String,
    /// Its full class name.
    pub activity: String,
    /// The window that takes keys. There is none during a transition.
    pub focus: Option<Window>,
    /// As it is turned now.
    pub display: Bounds,
    /// Unturned, the display is wider than high, as on some tablets.
    pub is_naturally_wide: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub title: String,
    /// Empty where the output does not say.
    pub package: String,
    /// `Activity`, `Dialog` or `Popup`, whoever owns it.
    pub kind: Surface,
    /// Where it lies on the display.
    pub frame: Option<Bounds>,
}

impl Front {
    pub fn parse(output: &str) -> Self {
        let component = values(output, "mFocusedApp=").find_map(|value| {
            let record = value.split_once("ActivityRecord{")?.1;
            let component = record.split([' ', '}']).find(|word| word.contains('/'));
            component?.split_once('/')
        });
        let (package, class) = component.unwrap_or_default();
        let (width, height) = size(output, " cur=").unwrap_or_default();
        Self {
            package: package.into(),
            activity: match class.starts_with('.') {
                true => format!("{package}{class}"),
                false => class.into(),
            },
            focus: values(output, "mCurrentFocus=").find_map(|name| Window::named(name, output)),
            display: Bounds {
                right: width.into(),
                bottom: height.into(),
                ..Bounds::default()
            },
            is_naturally_wide: size(output, " init=").is_some_and(|(wide, high)| wide > high),
        }
    }

    pub fn orientation(&self) -> Orientation {
        match self.display.width() > self.display.height() {
            true => Orientation::Landscape,
            false => Orientation::Portrait,
        }
    }

    /// The package whose window has the focus.
    pub fn owner(&self) -> Option<&str> {
        Some(&self.focus.as_ref()?.package)
    }
}

impl Window {
    /// `name` is as `Window{HASH u0 TITLE}`, which also heads the window's own lines.
    fn named(name: &str, output: &str) -> Option<Self> {
        let (_hash, rest) = name.strip_prefix("Window{")?.split_once(' ')?;
        let is_user = |word: &str| word.strip_prefix('u').is_some_and(is_number);
        let title = (rest.split_once(' ').filter(|(first, _)| is_user(first)))
            .map_or(rest, |(_user, title)| title);
        let title = title
            .trim_end_matches('}')
            .trim_end_matches(" paused=false");
        // From Android 14 on, other lines name the window too.
        let is_header = |line: &&str| line.trim_start().starts_with("Window #");
        let is_own = |line: &&str| is_header(line) && line.contains(name);
        let details = output.lines().skip_while(|line| !is_own(line)).skip(1);
        let details: Vec<_> = details.take_while(|line| !is_header(line)).collect();
        let details = &details.join("\n");
        let frame = [" mFrame=", " frame="].into_iter().find_map(|key| {
            hierarchy::bounds(details.split_once(key)?.1.split_whitespace().next()?)
        });
        let of_title = title.split_once('/').map(|(package, _)| package);
        let kind = match word_after(details, " ty=") {
            None | Some("1" | "BASE_APPLICATION") => Surface::Activity,
            Some(kind) if is_attached(kind) => Surface::Popup,
            Some(_) => Surface::Dialog,
        };
        Some(Self {
            title: title.into(),
            package: (word_after(details, " package=").or(of_title))
                .unwrap_or_default()
                .into(),
            kind,
            frame,
        })
    }
}

/// Types are numbers up to Android 8.1, and names from 9 on.
fn is_attached(kind: &str) -> bool {
    let is_panel = kind.starts_with("APPLICATION_") && kind.ends_with("PANEL");
    let is_numbered = kind.parse().is_ok_and(|it: u32| (1000..2000).contains(&it));
    is_panel || is_numbered || kind == "APPLICATION_ATTACHED_DIALOG"
}

fn is_number(text: &str) -> bool {
    text.parse::<u32>().is_ok()
}

/// One for each display.
fn values<'a>(output: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    (output.lines()).filter_map(move |line| line.trim().strip_prefix(key))
}

/// Of the main display, which need not come first.
fn size(output: &str, key: &str) -> Option<(u16, u16)> {
    let main = output.split_once("Display: mDisplayId=0");
    let (width, height) = word_after(main.map_or(output, |it| it.1), key)?.split_once('x')?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_old_android_gives_numbers_and_tokens() {
        let front = Front::parse(
            "  Display: mDisplayId=0\n    init=1080x1920 420dpi cur=1920x1080 app=1794x1080\n\
             \x20 Window #2 Window{a1 u0 PopupWindow:9f}:\n\
             \x20   mOwnerUid=10060 mShowToOwnerOnly=true package=org.example appop=NONE\n\
             \x20   mAttrs=WM.LayoutParams{(0,0)(wrapxwrap) sim=#1 ty=1002 fl=#1860200}\n\
             \x20 Window #1 Window{b2 u0 org.example/org.example.Main}:\n\
             \x20   mAttrs=WM.LayoutParams{(0,0)(fillxfill) sim=#120 ty=1 fl=#81810100}\n\
             \x20 mCurrentFocus=Window{a1 u0 PopupWindow:9f}\n\
             \x20 mFocusedApp=AppWindowToken{c token=Token{d ActivityRecord{e u0 org.example/.Main t7}}}\n",
        );
        assert_eq!(front.activity, "org.example.Main");
        assert_eq!(front.owner(), Some("org.example"));
        assert_eq!(front.focus.unwrap().kind, Surface::Popup);
        assert_eq!(
            (front.display.right, front.is_naturally_wide),
            (1920, false)
        );
    }

    #[test]
    fn a_new_android_gives_names_and_a_focus_for_each_display() {
        let front = Front::parse(
            "  Display: mDisplayId=2\n    init=10x20 cur=10x20\n  mCurrentFocus=null\n  mFocusedApp=null\n\
             \x20 Display: mDisplayId=0 (organized)\n    init=2560x1600 320dpi cur=2560x1600\n\
             \x20 mCurrentFocus=Window{a1 u0 org.example/x.Y$Z}\n\
             \x20 mFocusedApp=ActivityRecord{e u0 org.example/x.Y$Z} t12}\n\
             \x20   Control map:\n      Window{a1 u0 org.example/x.Y$Z}:\n        InsetsSourceControl: {}\n\
             \x20 Window #4 Window{a1 u0 org.example/x.Y$Z}:\n\
             \x20   Frames: parent=[0,0][9,9] display=[0,0][9,9] frame=[1,2][3,4] last=[0,0][0,0]\n\
             \x20   mAttrs={(0,0)(wrapxwrap) gr=CENTER sim={adjust=pan} ty=APPLICATION fmt=TRANSPARENT\n",
        );
        assert_eq!(front.activity, "x.Y$Z");
        let Window { kind, frame, .. } = front.focus.unwrap();
        assert_eq!((kind, frame.unwrap().bottom), (Surface::Dialog, 4));
        assert_eq!((front.display.right, front.is_naturally_wide), (2560, true));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_output_is_read(
            output in r"(mCurrentFocus=|mFocusedApp=|Window\{|ActivityRecord\{| cur=| ty=|u0|[ /}:x9é\n]){0,24}"
        ) {
            let front = Front::parse(&output);
            prop_assert!(front.display.width() >= 0 && front.display.height() >= 0);
        }
    }
}
