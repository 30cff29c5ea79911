//! A reported stack trace against ours.

use reenact_device::{Cause, Frame, StackTrace};

/// Classes that Android's library and the JDK's throw for one another.
const SIBLINGS: [&[&str]; 2] = [
    &[
        "IndexOutOfBoundsException",
        "ArrayIndexOutOfBoundsException",
        "StringIndexOutOfBoundsException",
    ],
    &["IllegalArgumentException", "NumberFormatException"],
];
/// A message is compared this far, as logs cut lines short.
const MESSAGE_LENGTH: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceFit {
    /// The exception, and the app's method in which it arose.
    Same,
    /// The exception arose in a method that the reported one called.
    PassesThrough,
    /// Nothing speaks against it, but the report's trace is too thin to decide.
    Compatible,
    Different,
}

pub fn compare(told: &StackTrace, ours: &StackTrace) -> TraceFit {
    // A hang or a signal has a name of its own in each kind of log.
    let is_telling = |root: &&Cause| root.exception.contains(char::is_lowercase);
    let Some(root) = told.root().filter(is_telling) else {
        return TraceFit::Compatible;
    };
    let Some(at) = ours.causes.iter().rposition(|it| same_exception(root, it)) else {
        return TraceFit::Different;
    };
    let same_message = same_message(root, &ours.causes[at]);
    let Some(place) = told.app_frame() else {
        return without_app_frame(root, ours, same_message);
    };
    let nearest = ours.causes[..=at].iter().rev().flat_map(|it| &it.frames);
    let first = nearest.into_iter().find(|frame| frame.is_app());
    let is_place = |frame: &Frame| frame.class == place.class && frame.method == place.method;
    let is_renumbered = |frame: &Frame| unnumbered(frame) == unnumbered(place);
    match first {
        Some(first) if is_place(first) => TraceFit::Same,
        _ if ours.frames().any(is_place) => TraceFit::PassesThrough,
        Some(first) if is_renumbered(first) && same_message => TraceFit::Same,
        Some(first) if is_renumbered(first) => TraceFit::Compatible,
        _ => TraceFit::Different,
    }
}

/// The framework's frames and messages are the same in every app, unless they name its classes.
fn without_app_frame(root: &Cause, ours: &StackTrace, same_message: bool) -> TraceFit {
    let is_of_android = |frame: &&Frame| !frame.class.starts_with("java");
    let top = root.frames.iter().find(is_of_android);
    let shares_top = top.is_none_or(|top| ours.frames().any(|it| it.method == top.method));
    let message = root.message.as_deref().unwrap_or_default();
    // A log that was cut short may name the cause only in its wrapper's message.
    let mut named = message
        .split([' ', ':'])
        .filter(|word| word.contains('.') && word.ends_with("Exception"));
    if named.any(|name| ours.causes.iter().all(|cause| cause.exception != name)) {
        return TraceFit::Different;
    }
    let names_app = ours.frames().filter(|frame| frame.is_app()).any(|frame| {
        let outer = frame.class.split('$').next().unwrap_or_default();
        outer.contains('.') && message.contains(outer)
    });
    match (shares_top || same_message, same_message && names_app) {
        (_, true) => TraceFit::Same,
        (true, false) => TraceFit::Compatible,
        (false, _) => TraceFit::Different,
    }
}

/// Whether our trace has an exception that a report names in its prose. `None` if it names none.
pub fn is_named(prose: &str, ours: &StackTrace) -> Option<bool> {
    let is_class = |word: &&str| {
        let kind = word
            .strip_suffix("Exception")
            .or(word.strip_suffix("Error"));
        kind.is_some_and(|it| it.starts_with(char::is_uppercase))
    };
    let words = prose.split(|it: char| !it.is_alphanumeric());
    let words = words.map(|word| {
        if word == "NPE" {
            "NullPointerException"
        } else {
            word
        }
    });
    let named = words
        .filter(is_class)
        .map(|name| ours.causes.iter().any(|it| same_class(name, &it.exception)));
    named.reduce(|one, other| one || other)
}

fn same_exception(told: &Cause, ours: &Cause) -> bool {
    same_class(&told.exception, &ours.exception)
}

fn same_class(told: &str, ours: &str) -> bool {
    let [told, ours] = [told, ours].map(|it| it.rsplit(['.', '$']).next().unwrap_or_default());
    let are_siblings = |group: &&[&str]| group.contains(&told) && group.contains(&ours);
    told == ours || SIBLINGS.iter().any(are_siblings)
}

fn same_message(told: &Cause, ours: &Cause) -> bool {
    let letters = |cause: &Cause| -> String {
        let message = cause.message.as_deref().unwrap_or_default().chars();
        message
            .filter(|it| it.is_alphabetic())
            .take(MESSAGE_LENGTH)
            .collect()
    };
    let told = letters(told);
    !told.is_empty() && letters(ours).starts_with(&told)
}

/// Anonymous classes and lambdas are numbered anew in every build.
fn unnumbered(frame: &Frame) -> Vec<&str> {
    let parts = frame.class.split('$').chain(frame.method.split('$'));
    parts.filter(|part| part.parse::<u32>().is_err()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One exception, and its frames as `class.method`.
    fn trace(exception: &str, frames: &[&str]) -> StackTrace {
        let frames = frames.iter().filter_map(|frame| frame.rsplit_once('.'));
        let frames = frames.map(|(class, method)| Frame {
            class: class.into(),
            method: method.into(),
            ..Frame::default()
        });
        let cause = Cause {
            exception: exception.into(),
            message: None,
            frames: frames.collect(),
        };
        StackTrace {
            causes: vec![cause],
        }
    }

    #[test]
    fn the_exception_and_the_app_method_must_both_agree() {
        let ours = trace(
            "java.lang.IndexOutOfBoundsException",
            &["a.Store.get", "a.Main$2.onClick"],
        );
        let fit = |exception, frames| compare(&trace(exception, frames), &ours);
        assert_eq!(
            fit(
                "java.lang.ArrayIndexOutOfBoundsException",
                &["java.util.List.get", "a.Store.get"]
            ),
            TraceFit::Same
        );
        assert_eq!(
            fit("IndexOutOfBoundsException", &["a.Main$2.onClick"]),
            TraceFit::PassesThrough
        );
        assert_eq!(
            fit("java.lang.NullPointerException", &["a.Store.get"]),
            TraceFit::Different
        );
        assert_eq!(
            fit("IndexOutOfBoundsException", &["a.Store.put"]),
            TraceFit::Different
        );
    }

    #[test]
    fn a_thin_or_renumbered_trace_decides_nothing_alone() {
        let ours = trace("a.Oops", &["a.Main$2.onClick"]);
        assert_eq!(compare(&trace("a.Oops", &[]), &ours), TraceFit::Compatible);
        assert_eq!(
            compare(&trace("a.Oops", &["a.Main$7.onClick"]), &ours),
            TraceFit::Compatible
        );
    }
}
