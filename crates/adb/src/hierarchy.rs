//! The XML in which both drivers describe the display.

use std::cmp::Reverse;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use reenact_device::{Bounds, InputKind, Widget};

const MOST_NODES: usize = 10_000;
/// Far beyond any display, and small enough that an area fits an `i32`.
const FARTHEST: i32 = 20_000;

/// These take the presses on their rows, which do not say that they can be pressed.
const LISTS: [&str; 2] = ["ListView", "GridView"];
const SIDEWAYS: [&str; 3] = ["HorizontalScrollView", "ViewPager", "Gallery"];
const FIELDS: [&str; 2] = ["EditText", "AutoCompleteTextView"];

/// The windows of one dump.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hierarchy {
    /// The largest first, which is the nearest to their order on the display that a dump tells.
    windows: Vec<Tree>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Tree {
    package: String,
    /// Never empty. Parents count from this window's root.
    widgets: Vec<Widget>,
}

impl Hierarchy {
    /// Finds the XML among other output. `None` if there is none, or it breaks off.
    pub fn parse(output: &str) -> Option<Self> {
        let mut reader = quick_xml::Reader::from_str(&output[output.find("<hierarchy")?..]);
        let (mut windows, mut open, mut count) = (Vec::<Tree>::new(), Vec::new(), 0);
        loop {
            let (element, has_children) = match reader.read_event().ok()? {
                Event::Start(element) if element.name().0 == "node" => (element, true),
                Event::Empty(element) if element.name().0 == "node" => (element, false),
                Event::End(element) if element.name().0 == "node" => {
                    open.pop();
                    continue;
                }
                Event::End(element) if element.name().0 == "hierarchy" => break,
                Event::Empty(element) if element.name().0 == "hierarchy" => break,
                Event::Eof => return None,
                _ => continue,
            };
            let (package, mut widget) = node(&element)?;
            widget.parent = open.last().copied();
            if widget.parent.is_none() {
                let widgets = Vec::new();
                windows.push(Tree { package, widgets });
            }
            let widgets = &mut windows.last_mut()?.widgets;
            open.extend(has_children.then_some(widgets.len()));
            widgets.push(widget);
            count += 1;
            if count == MOST_NODES {
                break;
            }
        }
        (windows.iter_mut()).for_each(|window| infer(&mut window.widgets));
        windows.sort_by_key(|window| {
            let root = window.widgets[0].bounds;
            (Reverse(root.width() * root.height()), root.top, root.left)
        });
        Some(Self { windows })
    }

    /// The owner of each window.
    pub fn packages(&self) -> impl Iterator<Item = &str> {
        self.windows.iter().map(|window| window.package.as_str())
    }

    /// The widgets of all one package's windows.
    pub fn widgets(&self, package: &str) -> Vec<Widget> {
        let mut all = Vec::new();
        for window in self.windows.iter().filter(|it| it.package == package) {
            let root = all.len();
            all.extend(window.widgets.iter().map(|widget| Widget {
                parent: widget.parent.map(|parent| parent + root),
                ..widget.clone()
            }));
        }
        all
    }

    /// Without the system's bars, whose clock and icons change by themselves.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let counts = |window: &&Tree| window.package != "com.android.systemui";
        (self.windows.iter().filter(counts)).eq(other.windows.iter().filter(counts))
    }
}

fn node(element: &BytesStart) -> Option<(String, Widget)> {
    let (mut package, mut widget, mut is_secret) = (String::new(), Widget::default(), false);
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.ok()?;
        let raw = &*attribute.value;
        // Some releases write characters that XML forbids, such as halves of an emoji.
        let text = || unescape(raw).map_or_else(|_| raw.into(), String::from);
        let is_set = raw == "true";
        match attribute.key.0 {
            "package" => package = text(),
            "class" => widget.class = text(),
            "resource-id" => widget.id = text(),
            "text" => widget.text = text(),
            "hint" => widget.hint = text(),
            "content-desc" => widget.description = text(),
            "bounds" => widget.bounds = bounds(raw).unwrap_or_default(),
            "enabled" => widget.disabled = !is_set,
            "clickable" => widget.clickable = is_set,
            "long-clickable" => widget.long_clickable = is_set,
            "scrollable" => widget.scrollable = is_set,
            "checkable" => widget.checkable = is_set,
            "checked" => widget.checked = is_set,
            "selected" => widget.selected = is_set,
            "focused" => widget.focused = is_set,
            "password" => is_secret = is_set,
            _ => {}
        }
    }
    if is_one_of(&widget, &FIELDS) {
        widget.input = Some(match is_secret {
            true => InputKind::Password,
            false => InputKind::Text,
        });
        // An empty field gives its hint as its text.
        if widget.text == widget.hint {
            widget.text.clear();
        }
    }
    Some((package, widget))
}

/// From `[left,top][right,bottom]`.
pub fn bounds(text: &str) -> Option<Bounds> {
    let mut edges = text.split(['[', ']', ',']).filter(|it| !it.is_empty());
    let mut next = || Some(edges.next()?.parse::<i32>().ok()?.clamp(0, FARTHEST));
    let (left, top) = (next()?, next()?);
    Some(Bounds {
        left,
        top,
        right: next()?.max(left),
        bottom: next()?.max(top),
    })
}

fn is_one_of(widget: &Widget, classes: &[&str]) -> bool {
    classes.iter().any(|class| widget.class.ends_with(class))
}

/// Adds what a dump shows only by the family of a widget: rows to press, and the way it scrolls.
fn infer(widgets: &mut [Widget]) {
    let mut children = vec![Vec::new(); widgets.len()];
    for (index, widget) in widgets.iter().enumerate() {
        (widget.parent.iter()).for_each(|&parent| children[parent].push(index));
    }
    for (index, children) in children.iter().enumerate() {
        if is_one_of(&widgets[index], &LISTS) {
            let takes_long_presses = std::mem::take(&mut widgets[index].long_clickable);
            widgets[index].clickable = false;
            for &row in children {
                widgets[row].clickable = true;
                widgets[row].long_clickable |= takes_long_presses;
            }
        }
        let in_line = |pair: &[usize]| {
            let (one, next) = (widgets[pair[0]].bounds, widgets[pair[1]].bounds);
            one.top == next.top && (one.right <= next.left || next.right <= one.left)
        };
        let is_row = children.len() > 1 && children.windows(2).all(in_line);
        let widget = &mut widgets[index];
        widget.horizontal = widget.scrollable && (is_row || is_one_of(widget, &SIDEWAYS));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const DUMP: &str = r#"WARNING: linker
<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="0">
<node package="com.android.systemui" text="9:41" bounds="[0,0][100,5]"/>
<node package="app" class="android.widget.ListView" clickable="true" bounds="[9,9][50,50]">
  <node text='Say "a" &amp; b&#10;' enabled="false"/><node text="&#55357;"/></node>
<node package="app" scrollable="true" bounds="[0,0][100,200]">
  <node class="android.widget.EditText" text="Name" hint="Name" bounds="[0,9][50,20]"/>
  <node class="android.widget.EditText" password="true" bounds="[50,9][99,20]"/></node>
</hierarchy>UI hierchary dumped to: /dev/tty"#;

    #[test]
    fn the_windows_of_one_package_are_stacked_by_size() {
        let widgets = Hierarchy::parse(DUMP).unwrap().widgets("app");
        let parents: Vec<_> = widgets.iter().map(|it| it.parent).collect();
        assert_eq!(parents, [None, Some(0), Some(0), None, Some(3), Some(3)]);
        assert!(widgets[0].horizontal);
        assert_eq!((&*widgets[1].text, &*widgets[1].hint), ("", "Name"));
        assert_eq!(widgets[2].input, Some(InputKind::Password));
        assert!(!widgets[3].clickable && widgets[4].clickable && widgets[4].disabled);
        assert_eq!(widgets[4].text, "Say \"a\" & b\n");
    }

    #[test]
    fn the_clock_is_no_change() {
        let parse = |from, to| Hierarchy::parse(&DUMP.replace(from, to)).unwrap();
        assert!(parse("", "").is_like(&parse("9:41", "9:42")));
        assert!(!parse("", "").is_like(&parse("Say", "Said")));
    }

    #[test]
    fn deep_nesting_is_cut_off() {
        let dump = format!("<hierarchy>{}", "<node>".repeat(2 * MOST_NODES));
        let widgets = Hierarchy::parse(&dump).unwrap().widgets("");
        assert_eq!(widgets.len(), MOST_NODES);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_dump_that_breaks_off_is_no_dump(length in 0..DUMP.find("</hierarchy>").unwrap()) {
            prop_assert_eq!(Hierarchy::parse(&DUMP[..length]), None);
        }

        #[test]
        fn any_bounds_have_an_area(edges: [i32; 4]) {
            let [left, top, right, bottom] = edges;
            let read = bounds(&format!("[{left},{top}][{right},{bottom}]")).unwrap();
            prop_assert!(read.width().checked_mul(read.height()).is_some_and(|area| area >= 0));
        }
    }
}
