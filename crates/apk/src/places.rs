use std::collections::HashSet;

use crate::archive::{Archive, XML_LIMIT};
use crate::table::Table;
use crate::xml::Element;

/// Reading stops past this much XML, as many entries may name one large file.
const MOST_BYTES: usize = 64 << 20;

/// A menu, preference or layout file, and the labels in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub kind: PlaceKind,
    /// The resource's name, such as `activity_main`.
    pub name: String,
    pub labels: Vec<Label>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    Menu,
    Preferences,
    Layout,
}

/// Absent text is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// The title, text, hint or description, in English.
    pub text: String,
    /// The id's name without its package, or a preference's key.
    pub id: String,
    /// The name of its icon.
    pub icon: String,
    /// The titles of the submenus or preference screens that hold it, outermost first.
    pub under: Vec<String>,
    /// The choices of a list preference or spinner.
    pub choices: Vec<String>,
}

/// Files are found through the table, because shrinkers rename and move them.
pub(crate) fn read(apk: &Archive, table: &Table) -> Vec<Place> {
    let (mut places, mut bytes_read) = (Vec::new(), 0);
    let kinds = [
        ("menu", PlaceKind::Menu),
        ("xml", PlaceKind::Preferences),
        ("layout", PlaceKind::Layout),
    ];
    for (type_name, kind) in kinds {
        let mut seen = HashSet::new();
        for entry in table.entries(type_name) {
            let name = entry.name().unwrap_or_default();
            if bytes_read > MOST_BYTES || !seen.insert(name.clone()) {
                continue;
            }
            let file = entry
                .texts()
                .pop()
                .and_then(|path| apk.read(&path, XML_LIMIT).ok());
            let file = file.unwrap_or_default();
            bytes_read += file.len();
            let Some(root) = Element::parse(&file) else {
                continue;
            };
            let mut labels = Vec::new();
            if kind != PlaceKind::Preferences || root.name.to_lowercase().contains("preference") {
                collect(&root, table, &[], &mut labels);
            }
            if !labels.is_empty() {
                places.push(Place { kind, name, labels });
            }
        }
    }
    places
}

fn collect(element: &Element, table: &Table, under: &[String], labels: &mut Vec<Label>) {
    let label = label_of(element, table, under);
    // A category is only a heading on its screen; these must be tapped to show what they hold.
    let opens = element.name == "item" || element.name.ends_with("PreferenceScreen");
    let mut under = under.to_vec();
    if opens && !label.text.is_empty() {
        under.push(label.text.clone());
    }
    let has_named_icon = !label.icon.is_empty() && !label.id.is_empty();
    if !label.text.is_empty() || !label.choices.is_empty() || has_named_icon {
        labels.push(label);
    }
    for child in &element.children {
        collect(child, table, &under, labels);
    }
}

fn label_of(element: &Element, table: &Table, under: &[String]) -> Label {
    let text = |name: &str| {
        table
            .text(element.get(name)?)
            .filter(|text| !text.is_empty())
    };
    let entry = |name: &str| table.referenced(element.get(name)?);
    let resource_name = |name: &str| entry(name)?.name();
    let texts = ["title", "text", "hint", "contentDescription"];
    let icons = ["icon", "src", "srcCompat"];
    Label {
        text: texts.into_iter().find_map(text).unwrap_or_default(),
        id: resource_name("id")
            .or_else(|| text("key"))
            .unwrap_or_default(),
        icon: icons
            .into_iter()
            .find_map(resource_name)
            .unwrap_or_default(),
        under: under.to_vec(),
        choices: entry("entries")
            .map(|entry| entry.texts())
            .unwrap_or_default(),
    }
}
