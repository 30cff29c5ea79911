use std::collections::BTreeMap;

use crate::table::{Table, distance_from_english};

/// Reading stops past this much text: a small table can point at one long string many times.
const MOST_BYTES: usize = 128 << 20;

/// The app's strings by resource name, in every language. An array's items are `name[0]` and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strings {
    by_name: BTreeMap<String, Vec<Translation>>,
    bytes: usize,
    /// The name under the app's icon.
    pub app_name: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    /// Such as `de` or `pt-BR`; empty for the default.
    pub language: String,
    pub text: String,
}

impl Strings {
    /// Each name with its translations. The first is the one that an English phone shows.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[Translation])> {
        self.by_name
            .iter()
            .map(|(name, all)| (name.as_str(), &all[..]))
    }

    /// The text that an English phone shows.
    pub fn english(&self, name: &str) -> Option<&str> {
        Some(&self.by_name.get(name)?.first()?.text)
    }

    /// Adds a translation, unless the name has one in that language.
    pub fn add(&mut self, name: String, language: &str, text: String) {
        self.bytes += name.len() + text.len() + size_of::<Translation>();
        let all = self.by_name.entry(name).or_default();
        let distance = distance_from_english(language);
        // A table gives all of a language together, so a repeat lies just before.
        let at = all.partition_point(|known| distance_from_english(&known.language) <= distance);
        if at == 0 || all[at - 1].language != language {
            let language = language.into();
            all.insert(at, Translation { language, text });
        }
    }

    pub(crate) fn add_table(&mut self, table: &Table) {
        for type_name in ["string", "array"] {
            for entry in table.entries(type_name) {
                if self.bytes > MOST_BYTES {
                    return;
                }
                let name = entry.name().unwrap_or_default();
                for (index, text) in entry.texts().into_iter().enumerate() {
                    let name = match type_name {
                        "array" => format!("{name}[{index}]"),
                        _ => name.clone(),
                    };
                    self.add(name, &entry.variant.language, text);
                }
            }
        }
    }
}
