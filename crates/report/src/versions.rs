//! The versions of Android and of the app that a report names.

use reenact_device::android_release;

use crate::lists::cue;
use crate::text::{Passage, Section};

const OLDEST_API: u32 = 14;
const CODE_NAMES: [(&str, u32); 9] = [
    ("ice cream sandwich", 15),
    ("jelly bean", 16),
    ("kitkat", 19),
    ("lollipop", 22),
    ("marshmallow", 23),
    ("nougat", 25),
    ("oreo", 27),
    ("android pie", 28),
    ("android q", 29),
];

/// The API level. Details count before prose, and a log's build fingerprint last.
pub(crate) fn android(passages: &[Passage], whole: &str) -> Option<u32> {
    let sentences = sentences(passages);
    let by_code_name = |text: &String| {
        CODE_NAMES
            .iter()
            .find(|(name, _)| text.contains(name))
            .map(|(_, api)| *api)
    };
    let fingerprint = || {
        let found =
            pattern!(r"Build (?:Label|fingerprint): '?[^\s:]+:([\d.]+)/").captures(whole)?;
        api_of_release(&found[1])
    };
    sentences
        .iter()
        .find_map(|text| by_number(text))
        .or_else(|| sentences.iter().find_map(by_code_name))
        .or_else(fingerprint)
}

pub(crate) fn app(passages: &[Passage]) -> Option<String> {
    let version = pattern!(
        r"((?:[\w`]+ ){0,2})(?:version|\bver\.?|\bv)(?: name| used)?[ :=\[]*(?:\d+ \(|[a-z]+ )?v?(\d+(?:\.\d+)+(?:[-_.]?[a-z]+\d*|-\d+)?)"
    );
    let is_other = pattern!(
        r"\b(?:android|os|kernel|system|rom|api|sdk|server|services|webview|java|droid|miui|ui)\b"
    );
    let sentences = sentences(passages);
    let named = sentences
        .iter()
        .flat_map(|text| version.captures_iter(text));
    let mut named: Vec<_> = named
        .filter(|found| found[1].ends_with("app ") || !is_other.is_match(&found[1]))
        .collect();
    named.sort_by_key(|found| !found[1].contains("app"));
    named.first().map(|found| found[2].into())
}

/// In lower case, details first, without those that say where the bug is absent.
fn sentences(passages: &[Passage]) -> Vec<String> {
    let (details, prose): (Vec<_>, Vec<_>) = passages
        .iter()
        .partition(|passage| passage.section == Section::Details);
    let all = details
        .into_iter()
        .chain(prose)
        .flat_map(|passage| pattern!(r"\. | but ").split(&passage.text));
    all.map(str::to_lowercase)
        .filter(|text| !cue("works").is_match(text))
        .collect()
}

fn by_number(text: &str) -> Option<u32> {
    let level = pattern!(r"\b(?:api|sdk)(?: level| version| int)?[ :=]*(\d\d)\b").captures(text);
    let level = level
        .and_then(|found| found[1].parse().ok())
        .filter(|&api| android_release(api).is_some());
    let release = pattern!(
        r"(?:\b(?:andr?oi?r?i?d|operating system)|^os|^system)(?: (?:os|version|ver\.?|release|is|[a-z]\b|jelly bean|kitkat|lollipop|marshmallow|noug\w+|oreo|pie))*[ :=(\[-]*v?(\d{1,2}(?:\.\d+){0,2}l?)\b"
    );
    level.or_else(|| {
        release
            .captures_iter(text)
            .find_map(|found| api_of_release(&found[1]))
    })
}

/// The level of "8.1.0" is that of the longest known release that it starts with.
pub(crate) fn api_of_release(release: &str) -> Option<u32> {
    let release = format!("{}.0.", release.to_uppercase());
    let known = (OLDEST_API..).map_while(|api| Some((api, android_release(api)?)));
    let major = release.split('.').next();
    let exact = known
        .clone()
        .filter(|(_, name)| release.starts_with(&format!("{name}.")))
        .last();
    exact
        .or_else(|| {
            known
                .clone()
                .find(|(_, name)| name.split('.').next() == major)
        })
        .map(|(api, _)| api)
}
