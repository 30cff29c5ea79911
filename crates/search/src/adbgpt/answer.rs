//! What a model's answer says. An error is the sentence with which to ask again.

use std::sync::LazyLock;

use reenact_report::{Direction, Step, Verb};
use regex::Regex;

const MOST_STEPS: usize = 40;
const LONGEST_ENTITY: usize = 500;

const ACTIONS: [(&str, Verb); 5] = [
    ("Tap", Verb::Tap),
    ("Double-tap", Verb::DoubleTap),
    ("Long-tap", Verb::LongPress),
    ("Input", Verb::Type),
    ("Scroll", Verb::Scroll),
];
const DIRECTIONS: [(&str, Direction); 4] = [
    ("up", Direction::Up),
    ("down", Direction::Down),
    ("left", Direction::Left),
    ("right", Direction::Right),
];

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are constants")
}

static PRIMITIVE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[\s*`-]*(?:(\d+)[.)])?[\s*`]*(\[([A-Za-z -]+)\].*\])"));
static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\[(?:"(.*?)"|([^\]]*))\]"#));
static VERDICT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?i)(\[missing\][\s*`,]*)?\[id\s*=\s*"?(\d+)"?\]([ *`,]*\[missing\])?|\[missing\]"#)
});

/// The last list of primitives. Each step's text is its primitive.
pub fn steps(answer: &str) -> Result<Vec<Step>, String> {
    let mut list = Vec::new();
    for found in answer.lines().filter_map(|line| PRIMITIVE.captures(line)) {
        if found.get(1).is_some_and(|number| number.as_str() == "1") {
            list.clear();
        }
        list.push(step(&found[3], &found[2]));
    }
    if list.is_empty() && !answer.to_lowercase().contains("[none]") {
        return Err(
            "End with a numbered list of primitives, such as: 1. [Tap] [\"Settings\"]".into(),
        );
    }
    list.into_iter().take(MOST_STEPS).collect()
}

fn step(action: &str, primitive: &str) -> Result<Step, String> {
    let is_named = |name: &str| name.eq_ignore_ascii_case(&action.replace(' ', "-"));
    let &(_, verb) = ACTIONS
        .iter()
        .find(|(name, _)| is_named(name))
        .ok_or_else(|| {
            format!(
                "[{action:.20}] is not available. Use Tap, Scroll, Input, Double-tap or Long-tap."
            )
        })?;
    let mut entities = ENTITY.captures_iter(primitive).skip(1).map(|found| {
        let entity = found.get(1).or(found.get(2)).map_or("", |it| it.as_str());
        entity.chars().take(LONGEST_ENTITY).collect::<String>()
    });
    let first = entities.next().filter(|it| !it.trim().is_empty());
    let first = first.ok_or_else(|| format!("[{action}] needs a component or a direction."))?;
    let mut step = Step::new(primitive, verb);
    if verb == Verb::Scroll {
        let named = (DIRECTIONS.iter()).find(|(name, _)| first.to_lowercase().contains(name));
        step.direction = Some(named.ok_or("[Scroll] takes up, down, left or right.")?.1);
    } else {
        step.target = Some(first);
        step.value = entities.next().filter(|_| verb == Verb::Type);
    }
    Ok(step)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The id of the step's own component.
    Target(usize),
    /// A step is missing, and this is the id of the way on.
    Way(usize),
    Nothing,
}

/// The last verdict counts, as the reasoning before it may weigh others.
pub fn pick(answer: &str) -> Result<Pick, String> {
    let found = VERDICT.captures_iter(answer).last();
    let found = found.ok_or("End with [id=N], with [MISSING] [id=N], or with [MISSING].")?;
    let id = found
        .get(2)
        .map(|id| id.as_str().parse().unwrap_or(usize::MAX));
    Ok(match (id, found.get(1).or(found.get(3))) {
        (Some(id), None) => Pick::Target(id),
        (Some(id), Some(_)) => Pick::Way(id),
        (None, _) => Pick::Nothing,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn the_last_list_counts_however_it_is_marked_up() {
        let answer =
            "1. [Tap] [\"draft\"]\nSo:\n1. `[long tap] [Soup]`\n2) **[Scroll] [\"Downward\"]**";
        let read = steps(answer).unwrap();
        assert_eq!(
            (read[0].action, read[0].target.as_deref()),
            (Verb::LongPress, Some("Soup"))
        );
        assert_eq!((read.len(), read[1].direction), (2, Some(Direction::Down)));
    }

    #[test]
    fn only_the_five_actions_are_taken() {
        assert!(steps("1. [Shell] [\"reboot\"]").is_err());
        assert!(steps("I cannot help with that.").is_err());
        assert_eq!(steps("It dies at once.\n[None]"), Ok(Vec::new()));
    }

    #[test]
    fn the_last_verdict_counts() {
        assert_eq!(
            pick("Not [MISSING], nor [id=1].\n[id=4]"),
            Ok(Pick::Target(4))
        );
        assert_eq!(pick("**[MISSING]** **[id = 2]**"), Ok(Pick::Way(2)));
        assert_eq!(pick("[id=1] is wrong.\n[missing]"), Ok(Pick::Nothing));
        assert!(pick("the second one").is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn a_value_is_read_back_as_written(value in "[^\"\n\r]{0,30}") {
            let read = steps(&format!("1. [Input] [\"name\"] [\"{value}\"]")).unwrap();
            prop_assert_eq!(&read[0].value, &Some(value));
        }
    }
}
