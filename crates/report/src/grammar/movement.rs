//! Scrolls and swipes.

use super::name::is_content;
use super::object::aim;
use super::token::Token;
use super::verb::Class;
use crate::{Direction, Step, Verb};

const DIRECTIONS: [(&str, Direction); 4] = [
    ("up", Direction::Up),
    ("down", Direction::Down),
    ("left", Direction::Left),
    ("right", Direction::Right),
];

pub(super) fn step(mut step: Step, class: Class, core: &[Token]) -> Step {
    let direction_of = |token: &Token| {
        let word = match token
            .word
            .trim_end_matches("wards")
            .trim_end_matches("ward")
        {
            "top" => "up",
            "bottom" | "end" => "down",
            other => other,
        };
        DIRECTIONS
            .iter()
            .find(|(name, _)| *name == word)
            .map(|(_, direction)| *direction)
    };
    if let Some(at) = core.iter().rposition(|token| direction_of(token).is_some()) {
        let is_origin = core[..at]
            .iter()
            .rev()
            .find(|token| !token.is("article"))
            .is_some_and(|before| before.word == "from");
        step.direction = direction_of(&core[at]).map(|direction| {
            if is_origin {
                opposite(direction)
            } else {
                direction
            }
        });
    }
    let is_thing = |token: &&Token| {
        direction_of(token).is_none()
            && ![
                "side", "edge", "way", "all", "bit", "little", "away", "of", "screen", "around",
            ]
            .contains(&&*token.word)
    };
    let thing: Vec<_> = core.iter().filter(is_thing).cloned().collect();
    let lead = thing
        .iter()
        .take_while(|token| !is_content(token) || token.is("place") || token.word == "to")
        .count();
    let thing = &thing[lead..];
    let end = thing
        .iter()
        .rposition(|token| is_content(token) && !token.is("place") && token.word != "to");
    aim(&mut step, &thing[..end.map_or(0, |end| end + 1)]);
    step.action = if class == Class::Scroll {
        Verb::Scroll
    } else {
        Verb::Swipe
    };
    step
}

fn opposite(direction: Direction) -> Direction {
    match direction {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        _ => Direction::Left,
    }
}
