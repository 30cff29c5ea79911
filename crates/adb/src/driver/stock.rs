//! Android's own `uiautomator dump` and `input`.

use reenact_device::Point;

use super::{Driver, Dump, LONG_PRESS_MILLIS, key};
use crate::link::{Link, quoted};
use crate::{Hierarchy, Result, unavailable};

/// Keys go to whichever window has the focus, so that is checked again after so many.
const KEYS_PER_COMMAND: usize = 50;
/// So many dumpers in a row are killed only if something else holds Android's one place for them.
const MOST_KILLS: u32 = 3;

#[derive(Default)]
pub struct Stock {
    kills: u32,
    rotation: Option<u8>,
}

impl Stock {
    pub const FILE: &str = "/data/local/tmp/reenact-dump.xml";

    /// Whether Android's virtual keyboard has a key for each character.
    pub fn can_type(text: &str) -> bool {
        (text.chars()).all(|letter| matches!(letter, ' '..='~' | '\n' | '\t'))
    }

    /// The arguments of each `input` that it takes. Keys work beside the fast driver too.
    pub fn typing(text: &str) -> Result<Vec<String>> {
        let arguments = |piece: &String| Ok(format!("text {}", quoted(piece)?));
        pieces(text).iter().map(arguments).collect()
    }

    pub fn erasing(characters: usize) -> Vec<String> {
        let mut keys = vec![key::MOVE_END.to_string()];
        keys.resize(1 + characters, key::DELETE.to_string());
        let batches = keys.chunks(KEYS_PER_COMMAND);
        batches
            .map(|it| format!("keyevent {}", it.join(" ")))
            .collect()
    }
}

impl Driver for Stock {
    /// A dump that fails exits with 0 and leaves the last one's file, and one that says it
    /// succeeded may have written nothing.
    fn dump(&mut self, link: &Link) -> Result<Dump> {
        let file = Self::FILE;
        let mut script = format!("rm -f {file}; uiautomator dump {file}; cat {file}");
        // As it ends, the dumper locks the rotation that the display had when it began.
        if let Some(quarters) = self.rotation {
            script += &format!("; settings put system user_rotation {quarters}");
        }
        let output = link.run(&script)?;
        let said = output.split("<?xml").next().unwrap_or_default();
        let is_killed = said.contains("Killed") || said.contains("already registered");
        self.kills = if is_killed { self.kills + 1 } else { 0 };
        if self.kills >= MOST_KILLS {
            return Err(unavailable(format!(
                "the screen of {} cannot be read; stop whatever else automates it, such as \
                 Appium, Maestro or a running test",
                link.serial
            )));
        }
        if said.contains("could not get idle state") {
            return Ok(Dump::Restless);
        }
        let hierarchy = Hierarchy::parse(&output).filter(|_| said.contains("dumped to"));
        Ok(hierarchy.map_or(Dump::Nothing, Dump::Read))
    }

    /// The dumper itself waits for a second in which nothing on the display changes.
    fn quiet_dump(&mut self, link: &Link) -> Result<Dump> {
        self.dump(link)
    }

    fn tap(&mut self, link: &Link, Point { x, y }: Point) -> Result<()> {
        input(link, &format!("tap {x} {y}"))
    }

    /// `input` may take longer to start than a double tap may last, so both start together.
    fn double_tap(&mut self, link: &Link, Point { x, y }: Point) -> Result<()> {
        let tap = format!("tap {x} {y}");
        input(link, &format!("{tap} & sleep 0.15; input {tap}; wait"))
    }

    fn long_press(&mut self, link: &Link, at: Point) -> Result<()> {
        self.swipe(link, at, at, LONG_PRESS_MILLIS)
    }

    fn swipe(&mut self, link: &Link, from: Point, to: Point, millis: u32) -> Result<()> {
        let stroke = format!("swipe {} {} {} {} {millis}", from.x, from.y, to.x, to.y);
        input(link, &stroke)
    }

    fn press(&mut self, link: &Link, key: u32) -> Result<()> {
        input(link, &format!("keyevent {key}"))
    }

    fn keep_rotation(&mut self, quarters: u8) {
        self.rotation = Some(quarters);
    }
}

pub fn input(link: &Link, arguments: &str) -> Result<()> {
    match link.run(&format!("input {arguments}"))? {
        answer if answer.contains("INJECT_EVENTS") => Err(unavailable(format!(
            "{} does not let adb touch its screen; on Xiaomi, Oppo, Vivo and their like, turn on \
             \"USB debugging (Security settings)\" in Developer options, and restart the phone",
            link.serial
        ))),
        _ => Ok(()),
    }
}

/// The arguments of `input text`, which reads `%s` as a space and has no way to escape that.
fn pieces(text: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for letter in text.chars() {
        let is_full = |it: &String| it.len() >= KEYS_PER_COMMAND || it.ends_with(['\n', '\t']);
        let would_join = |it: &String| it.ends_with('%') && matches!(letter, 's' | ' ');
        if pieces.last().is_none_or(|it| is_full(it) || would_join(it)) {
            pieces.push(String::new());
        }
        let last = pieces.len() - 1;
        match letter {
            ' ' => pieces[last] += "%s",
            _ => pieces[last].push(letter),
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn android_types_what_was_meant(text in "[%s a'\n]{0,200}") {
            let pieces = pieces(&text);
            let typed: String = pieces.iter().map(|it| it.replace("%s", " ")).collect();
            prop_assert_eq!(typed, text);
            prop_assert!(pieces.iter().all(|it| it.lines().count() == 1));
        }
    }
}
