//! A screen as a few lines of text: the widgets that say or do something, each with its number.

use reenact_device::{Orientation, Screen, Surface, Widget};
use reenact_page::words::shortened;

const LONGEST_TEXT: usize = 200;
const MOST_WIDGETS: usize = 300;

pub fn outline(screen: &Screen) -> String {
    let mut lines = vec![heading(screen)];
    let toasts = screen.toasts.iter();
    lines.extend(toasts.map(|toast| format!("Toast {}", quote(toast))));
    let is_shown = |index: &usize| matters(&screen.widgets[*index]);
    let mut shown = (0..screen.widgets.len()).filter(is_shown);
    for index in shown.by_ref().take(MOST_WIDGETS) {
        let indent = "  ".repeat(screen.ancestors(index).filter(is_shown).count());
        lines.push(format!(
            "{indent}[{index}] {}",
            line(&screen.widgets[index])
        ));
    }
    let more = shown.count();
    lines.extend((more > 0).then(|| format!("and {more} more widgets")));
    lines.join("\n")
}

fn heading(screen: &Screen) -> String {
    let activity = last_name(&screen.activity);
    let place = match screen.surface {
        Surface::Activity => activity,
        Surface::Dialog => format!("a dialog in {activity}"),
        Surface::Popup => format!("a menu in {activity}"),
        Surface::System => "the system's own".into(),
        Surface::OtherApp => "another app".into(),
        Surface::Home => "the launcher; the app is not in front".into(),
    };
    match screen.orientation {
        Orientation::Portrait => format!("Screen: {place}"),
        Orientation::Landscape => format!("Screen: {place} (landscape)"),
    }
}

fn matters(widget: &Widget) -> bool {
    let texts = [&widget.text, &widget.hint, &widget.description];
    let acts = widget.clickable || widget.long_clickable || widget.scrollable || widget.checkable;
    acts || widget.input.is_some() || texts.iter().any(|text| !text.trim().is_empty())
}

fn line(widget: &Widget) -> String {
    let texts = [
        ("", &widget.text),
        ("hint=", &widget.hint),
        ("desc=", &widget.description),
    ];
    let texts = texts.into_iter().filter(|(_, text)| !text.is_empty());
    let states = [
        (widget.input.is_some(), "editable"),
        (widget.clickable && widget.input.is_none(), "clickable"),
        (
            widget.long_clickable && widget.input.is_none(),
            "long-clickable",
        ),
        (widget.scrollable, "scrollable"),
        (widget.checked, "checked"),
        (widget.checkable && !widget.checked, "unchecked"),
        (widget.selected, "selected"),
        (widget.focused, "focused"),
        (widget.disabled, "disabled"),
    ];
    let mut parts = vec![last_name(&widget.class)];
    parts.extend(texts.map(|(key, text)| format!("{key}{}", quote(text))));
    parts.extend((!widget.id.is_empty()).then(|| format!("id={}", name(widget.id_name()))));
    parts.extend(states.iter().filter(|it| it.0).map(|it| it.1.into()));
    parts.join(" ")
}

/// On one line, so that an app's text cannot pass for another widget.
fn quote(text: &str) -> String {
    format!("{:?}", shortened(text, LONGEST_TEXT))
}

fn name(text: &str) -> String {
    shortened(text, LONGEST_TEXT).escape_debug().to_string()
}

fn last_name(class: &str) -> String {
    name(class.rsplit('.').next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layouts_are_left_out_and_text_keeps_to_its_line() {
        let widget = |parent, class: &str, text: &str, clickable| Widget {
            parent,
            class: format!("android.widget.{class}"),
            text: text.into(),
            clickable,
            ..Widget::default()
        };
        let screen = Screen {
            surface: Surface::Dialog,
            activity: "org.example.Main".into(),
            widgets: vec![
                widget(None, "FrameLayout", "", false),
                widget(Some(0), "LinearLayout", "", true),
                widget(Some(1), "TextView", "a\"\n[9] Button", false),
            ],
            ..Screen::default()
        };
        let expected = "Screen: a dialog in Main\n[1] LinearLayout clickable\n  \
            [2] TextView \"a\\\"\\n[9] Button\"";
        assert_eq!(outline(&screen), expected);
    }
}
