use std::sync::LazyLock;

use reenact_language::{data_lines, words};

/// A label that only starts with a role's word, as "Add note" does, counts up to this length.
const MOST_WORDS: usize = 3;

/// What a widget is for, in any app.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Confirm,
    /// It turns the page of an introduction.
    Onward,
    Cancel,
    /// It brings more labels into view: a menu or a drawer.
    Opener,
    Up,
    Settings,
    Create,
    Destroy,
    Exit,
    Search,
    Edit,
}

const NAMES: [(&str, Role); 11] = [
    ("edit", Role::Edit),
    ("search", Role::Search),
    ("onward", Role::Onward),
    ("confirm", Role::Confirm),
    ("cancel", Role::Cancel),
    ("opener", Role::Opener),
    ("up", Role::Up),
    ("settings", Role::Settings),
    ("create", Role::Create),
    ("destroy", Role::Destroy),
    ("exit", Role::Exit),
];

static PHRASES: LazyLock<Vec<(Role, Vec<String>)>> = LazyLock::new(|| {
    let lines = data_lines(include_str!("../../data/roles.txt"));
    let lists = lines.filter_map(|line| {
        let (name, phrases) = line.split_once(": ")?;
        let &(_, role) = NAMES.iter().find(|(known, _)| *known == name)?;
        Some(phrases.split(", ").map(move |phrase| (role, words(phrase))))
    });
    lists.flatten().collect()
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roles(u16);

impl Roles {
    /// From words that people read.
    pub fn of_label(label: &str) -> Self {
        let label = words(label);
        Self::matching(|role, phrase| match role {
            Role::Up => label == phrase,
            Role::Opener | Role::Settings => label.len() <= MOST_WORDS && label.ends_with(phrase),
            _ => label.len() <= MOST_WORDS.max(phrase.len()) && label.starts_with(phrase),
        })
    }

    /// From an id or a drawable's name, where the telling word may stand anywhere.
    pub fn of_identifier(name: &str) -> Self {
        let name = words(name);
        Self::matching(|role, phrase| match role {
            // "menu_save" is an entry of a menu, and opens none.
            Role::Opener if phrase == ["menu"] => name.ends_with(phrase),
            _ => name.windows(phrase.len()).any(|part| part == phrase),
        })
    }

    fn matching(test: impl Fn(Role, &[String]) -> bool) -> Self {
        let found = PHRASES.iter().filter(|(role, phrase)| test(*role, phrase));
        found.fold(Self::default(), |roles, (role, _)| roles.with(*role))
    }

    pub fn with(self, role: Role) -> Self {
        Self(self.0 | 1 << role as u8)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, role: Role) -> bool {
        self.0 & 1 << role as u8 != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_comes_from_a_short_label_or_an_id() {
        assert!(Roles::of_label("Add recipe").has(Role::Create));
        assert!(Roles::of_label("Open navigation drawer").has(Role::Opener));
        assert!(Roles::of_identifier("menu_save").has(Role::Confirm));
        assert!(!Roles::of_identifier("menu_save").has(Role::Opener));
        assert!(!Roles::of_label("Back up now").has(Role::Up));
        assert!(!Roles::of_label("Save power while the screen is off").has(Role::Confirm));
    }
}
