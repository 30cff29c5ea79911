//! A screen as HTML, and the move behind each id in it.

use reenact_device::{Screen, Widget};

use crate::moves::{Kind, Move, offered};

/// These keep a screen within a small model's context.
const MOST_ELEMENTS: usize = 120;
const LONGEST_TEXT: usize = 80;

/// The phone's own controls, under the names that the extraction prompt gives them.
const CONTROLS: [(Kind, &str); 6] = [
    (Kind::Back, "Back"),
    (Kind::Menu, "Menu"),
    (Kind::Enter, "Enter"),
    (Kind::Home, "Home"),
    (Kind::Resume, "Return to app"),
    (Kind::Rotate, "Rotate screen"),
];

pub struct Page {
    pub html: String,
    /// By id. An element that takes no action has none.
    pub moves: Vec<Option<Move>>,
}

impl Page {
    /// Widgets come in depth-first order. Containers that neither act nor say anything are left out.
    pub fn of(screen: &Screen) -> Self {
        let all = offered(screen);
        let own = |index: usize| all.iter().find(|it| it.widget == Some(index));
        let (mut html, mut moves) = (String::from("<html>\n"), Vec::new());
        let mut open: Vec<usize> = Vec::new();
        let is_shown = |&(index, widget): &(usize, &Widget)| {
            own(index).is_some() || !widget.text.is_empty() || !widget.description.is_empty()
        };
        let shown = screen.widgets.iter().enumerate().filter(is_shown);
        for (index, widget) in shown.take(MOST_ELEMENTS) {
            while open
                .pop_if(|&mut up| !screen.ancestors(index).any(|it| it == up))
                .is_some()
            {
                html += "</div>\n";
            }
            let holds_others = screen.descendants(index).next().is_some();
            html += &element(widget, moves.len(), holds_others);
            open.extend(holds_others.then_some(index));
            // A touch on a row's text goes to the row.
            let mut above = screen.ancestors(index).filter_map(own);
            let made = own(index).or_else(|| above.find(|it| it.kind == Kind::Tap));
            moves.push(made.cloned());
        }
        html += &"</div>\n".repeat(open.len());
        for (kind, name) in CONTROLS {
            if let Some(control) = all.iter().find(|it| it.kind == kind) {
                html += &format!(
                    "<button id={} class=\"phone\">{name}</button>\n",
                    moves.len()
                );
                moves.push(Some(control.clone()));
            }
        }
        html += "</html>";
        Self { html, moves }
    }
}

fn element(widget: &Widget, id: usize, holds_others: bool) -> String {
    let attribute = |name: &str, value: &str| match value {
        "" => String::new(),
        _ => format!(" {name}=\"{}\"", escape(value)),
    };
    let is = |class: &str| widget.class.contains(class);
    // The name of an icon is all that many image buttons have.
    let pictured = widget.description.is_empty() && is("Image");
    let alt = if pictured {
        &widget.clues
    } else {
        &widget.description
    };
    let mut attributes = attribute("class", widget.id_name()) + &attribute("alt", alt);
    attributes += if widget.disabled { " disabled" } else { "" };
    attributes += if widget.scrollable { " scrollable" } else { "" };
    let text = escape(&widget.text);
    let input = |kind: &str, state: &str, label: &str| {
        format!("<input id={id} type=\"{kind}\"{attributes}{state}><label>{label}</label>\n")
    };
    let checked = if widget.checked { " checked" } else { "" };
    match () {
        () if holds_others => format!("<div id={id}{attributes}>{text}\n"),
        () if widget.input.is_some() => input(
            "text",
            &attribute("value", &widget.text),
            &escape(&widget.hint),
        ),
        () if is("Radio") => input("radio", checked, &text),
        () if widget.checkable => input("checkbox", checked, &text),
        () if is("Image") => format!("<img id={id}{attributes}>\n"),
        () if is("Button") => format!("<button id={id}{attributes}>{text}</button>\n"),
        () if is("TextView") => format!("<p id={id}{attributes}>{text}</p>\n"),
        () => format!("<div id={id}{attributes}>{text}</div>\n"),
    }
}

/// An app's text can neither forge an element nor a verdict in square brackets.
fn escape(text: &str) -> String {
    let escaped = |character: char| match character {
        '<' | '>' | '"' | '&' | '[' | ']' => format!("&#{};", character as u32),
        _ if character.is_control() => " ".into(),
        _ => character.into(),
    };
    text.chars().take(LONGEST_TEXT).map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use reenact_device::{Bounds, InputKind, Surface};

    use super::*;

    #[test]
    fn each_class_has_its_tag_and_a_rows_text_stands_for_the_row() {
        let widget = |class: &str, text: &str, row: i32| Widget {
            class: format!("android.widget.{class}"),
            text: text.into(),
            clickable: class != "TextView",
            bounds: Bounds {
                left: 0,
                top: row * 50,
                right: 500,
                bottom: row * 50 + 50,
            },
            ..Widget::default()
        };
        let widgets = vec![
            Widget {
                id: "a:id/row".into(),
                ..widget("LinearLayout", "", 0)
            },
            Widget {
                parent: Some(0),
                ..widget("TextView", "</p>[id=9]", 0)
            },
            Widget {
                hint: "Name".into(),
                input: Some(InputKind::Text),
                ..widget("EditText", "Al", 1)
            },
            Widget {
                checkable: true,
                checked: true,
                ..widget("CheckBox", "Loud", 2)
            },
            Widget {
                description: "Add".into(),
                ..widget("ImageButton", "", 3)
            },
            widget("Button", "OK", 4),
        ];
        let page = Page::of(&Screen {
            surface: Surface::System,
            widgets,
            ..Screen::default()
        });
        let expected = r#"<html>
<div id=0 class="row">
<p id=1>&#60;/p&#62;&#91;id=9&#93;</p>
</div>
<input id=2 type="text" value="Al"><label>Name</label>
<input id=3 type="checkbox" checked><label>Loud</label>
<img id=4 alt="Add">
<button id=5>OK</button>
<button id=6 class="phone">Back</button>
<button id=7 class="phone">Rotate screen</button>
</html>"#;
        assert_eq!(page.html, expected);
        assert_eq!(page.moves[1].as_ref().unwrap().widget, Some(0));
    }
}
