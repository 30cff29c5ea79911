//! The three grammatical patterns, found by rules in place of a dependency parser.

use super::normalise::{Class, Token};

/// The words of a clause that stand in a pattern: a verb and its object ("add a photo"), a passive
/// subject and its verb ("a photo is added"), and the modifiers of either ("from the camera").
pub fn involved(clause: &[Token]) -> Vec<&str> {
    let is_told = |token: &&Token| !matches!(token.class, Class::Filler | Class::Determiner);
    let tokens: Vec<&Token> = clause.iter().filter(is_told).collect();
    let mut found = Vec::new();
    for (at, verb) in tokens.iter().enumerate() {
        if matches!(verb.class, Class::Action | Class::Failure | Class::Verb) {
            let mut parts = passive_subject(&tokens[..at]);
            parts.extend(object_and_modifiers(&tokens[at + 1..]));
            if verb.class == Class::Verb && !parts.is_empty() {
                found.push(&*verb.text);
            }
            found.extend(parts);
        }
    }
    // Normalising turned these into one word, and a name so long is not there by chance.
    let is_long_label = |token: &&&Token| token.class == Class::Label && token.text.contains(' ');
    found.extend(tokens.iter().filter(is_long_label).map(|it| &*it.text));
    found
}

fn is_nominal(token: &Token) -> bool {
    matches!(token.class, Class::Noun | Class::Label)
}

fn passive_subject<'a>(before: &[&'a Token]) -> Vec<&'a str> {
    let mut backwards = before.iter().rev().peekable();
    if backwards.peek().is_none_or(|it| it.class != Class::Be) {
        return Vec::new();
    }
    let subject = backwards.skip_while(|it| it.class == Class::Be);
    let subject = subject.take_while(|it| is_nominal(it));
    subject.map(|it| &*it.text).collect()
}

fn object_and_modifiers<'a>(after: &[&'a Token]) -> Vec<&'a str> {
    let mut found = Vec::new();
    for (at, token) in after.iter().enumerate() {
        // With nothing to act on, a verb is a name: "go to search", "tap on save".
        let is_name =
            token.class == Class::Verb && after.get(at + 1).is_none_or(|it| !is_nominal(it));
        match token.class {
            _ if is_nominal(token) || is_name => found.push(&*token.text),
            Class::Preposition => {}
            _ => break,
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::super::normalise::Labels;
    use super::*;

    fn found(review: &str) -> Vec<String> {
        let clauses = Labels::new(std::iter::empty()).normalise(review);
        let found = clauses.iter().flat_map(|clause| involved(clause));
        found.map(String::from).collect()
    }

    #[test]
    fn a_verb_brings_its_object_and_their_modifiers() {
        assert_eq!(
            found("Total garbage. It dies when I try to attach a recipe from the gallery"),
            ["attach", "recipe", "gallery"]
        );
    }

    #[test]
    fn a_passive_verb_brings_its_subject() {
        assert_eq!(found("Crash when a song is queued"), ["queued", "song"]);
    }

    #[test]
    fn an_action_word_is_left_out_and_a_verb_can_be_its_object() {
        assert_eq!(found("tapping on save, boom"), ["save"]);
    }
}
