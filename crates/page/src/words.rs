//! The phrases that the terminal and every file share.

use reenact_device::{
    Background, FailureKind, Network, OtherApps, Profile, Storage, android_release,
};
use reenact_flow::FailureSummary;
use reenact_search::{Recurrence, Verdict};
use serde_json::Value;

pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Reproduced => "Reproduced",
        Verdict::DifferentFailure => "Found a different failure",
        Verdict::StepsCompleted => "Completed the steps",
        Verdict::NotReproduced => "Not reproduced",
        Verdict::Inconclusive => "Inconclusive",
    }
}

pub fn numbered(items: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    (1..)
        .zip(items)
        .map(|(number, item): (u32, _)| format!("{number}. {item}"))
}

/// Such as "NullPointerException in Tasks.onActivityResult (Tasks.java:1125)".
pub fn headline(failure: &FailureSummary) -> String {
    let what = match failure.kind {
        FailureKind::Crash => failure.exception.rsplit('.').next().unwrap_or_default(),
        FailureKind::NativeCrash => "Native crash",
        FailureKind::Anr => "Not responding (ANR)",
        _ => failure.message.as_deref().unwrap_or_default(),
    };
    let frame = failure.app_frame.as_deref();
    let Some((method, source)) = frame.and_then(|frame| frame.split_once('(')) else {
        return what.into();
    };
    let class_start = method
        .rmatch_indices('.')
        .nth(1)
        .map_or(0, |(dot, _)| dot + 1);
    format!("{what} in {} ({source}", &method[class_start..])
}

/// The exception's message, which the headline leaves out.
pub fn detail(failure: &FailureSummary) -> Option<&str> {
    failure
        .message
        .as_deref()
        .filter(|_| !failure.kind.is_check())
}

pub fn android(api: u32) -> String {
    android_release(api).map_or(format!("API level {api}"), |name| format!("Android {name}"))
}

/// Such as "Android 8.1 (embedded, slow network)".
pub fn phone(profile: &Profile, device: &str) -> String {
    let network = match profile.network {
        Network::Off => "",
        Network::Slow => ", slow network",
        Network::Host => ", real network",
    };
    let unusual = [
        (profile.other_apps == OtherApps::Absent, ", no other apps"),
        (
            profile.background == Background::Destroyed,
            ", activities not kept",
        ),
        (profile.storage == Storage::LargeFile, ", a huge file"),
    ];
    let unusual: String = unusual.iter().filter(|it| it.0).map(|it| it.1).collect();
    format!("{} ({device}{network}{unusual})", android(profile.android))
}

pub fn confirmation(Recurrence { replays, failures }: Recurrence) -> String {
    match failures == replays {
        true => format!("confirmed by {}", count(replays as usize, "clean replay")),
        false => format!("flaky: seen in {failures} of {replays} clean replays"),
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// At most so many characters, and then an ellipsis.
pub fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The word that the JSON has for a variant or a number. It is empty for `None`.
pub fn of_json(variant: impl serde::Serialize) -> String {
    match serde_json::to_value(variant).unwrap_or_default() {
        Value::Null => String::new(),
        Value::String(word) => word,
        other => other.to_string(),
    }
}

/// For text that must not pass for a line of our own.
pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Without the characters that would steer a terminal or a reader's eye.
pub fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(steers, "\u{fffd}")
}

/// Control characters, and those that reorder the text around them.
pub fn steers(character: char) -> bool {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders || (character.is_control() && !matches!(character, '\n' | '\t'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_headline_leaves_out_the_packages() {
        let mut failure = FailureSummary {
            kind: FailureKind::Crash,
            exception: "java.lang.IllegalStateException".into(),
            message: None,
            app_frame: Some("org.example.Main$1.run(Main.java:7)".into()),
            trace: String::new(),
        };
        assert_eq!(
            headline(&failure),
            "IllegalStateException in Main$1.run (Main.java:7)"
        );
        (failure.kind, failure.app_frame) = (FailureKind::Anr, None);
        assert_eq!(headline(&failure), "Not responding (ANR)");
    }
}
