//! Decides whose fault a crash is: the app's or the device's.
//!
//! A null from a test double ends in the same trace as the app's own null, so the JVM also tells
//! which answers it made up, and who asked for them. When in doubt, the device takes the blame.

use reenact_device::{Cause, Failure, FailureKind, Frame, Gap, GapKind, StackTrace};
use serde::Deserialize;

/// How many of the app's frames may lie between a made-up answer's use and the crash.
const NEAR_FRAMES: usize = 3;

/// Errors of loading and linking, which the JVM raises where ART would not.
const LINKAGE: [&str; 12] = [
    "AbstractMethodError",
    "ClassCircularityError",
    "ClassFormatError",
    "IllegalAccessError",
    "InaccessibleObjectException",
    "IncompatibleClassChangeError",
    "InstantiationError",
    "LinkageError",
    "NoClassDefFoundError",
    "NoSuchFieldError",
    "NoSuchMethodError",
    "VerifyError",
];

/// Where native methods do work that the device cannot.
const HARDWARE: [&str; 5] = [
    "android.media.audiofx.",
    "android.media.Media",
    "android.hardware.camera2.",
    "android.opengl.",
    "android.renderscript.",
];

/// What the device throws on purpose, as a phone's system or native code would.
const FAITHFUL: [&str; 4] = [
    "SecurityException",
    "IllegalArgumentException",
    "IllegalStateException",
    "TransactionTooLargeException",
];

/// The end of the app's process, as the JVM tells it.
#[derive(Clone, Debug, Deserialize)]
pub struct Crash {
    kind: FailureKind,
    trace: StackTrace,
    /// The method of ours or Robolectric's that threw.
    thrown_by_device: Option<String>,
    /// That method meant to, and did not merely fail in something that it called.
    #[serde(default)]
    thrown_on_purpose: bool,
    /// The app asked for a class that it does not ship, or for a part of a later Android.
    #[serde(default)]
    missing_on_phones_too: bool,
    /// Shared storage holds a file that no phone's heap could.
    #[serde(default)]
    has_large_file: bool,
    #[serde(default)]
    doubts: Vec<Doubt>,
}

/// An answer that a phone would not have given.
#[derive(Clone, Debug, Deserialize)]
struct Doubt {
    question: String,
    /// The class of the answer, if it was null.
    missing: Option<String>,
    /// The methods that asked, as `class.method`.
    askers: Vec<String>,
}

pub fn judge(crash: Crash) -> Result<Failure, Gap> {
    match crash.trace.root().and_then(|root| crash.fault(root)) {
        None => Ok(Failure {
            kind: crash.kind,
            trace: crash.trace,
        }),
        Some((kind, what)) => Err(Gap {
            kind,
            what,
            fatal: true,
            trace: Some(crash.trace),
        }),
    }
}

impl Crash {
    fn fault(&self, root: &Cause) -> Option<(GapKind, String)> {
        let among = |names: &[&str]| {
            let mut causes = self.trace.causes.iter();
            causes.rfind(|cause| names.contains(&simple_name(cause)))
        };
        if let Some(cause) = among(&["UnsatisfiedLinkError"]) {
            let what = format!("native code is not run: {}", first_line(cause));
            return Some((GapKind::NativeCode, what));
        }
        if let Some(cause) = among(&LINKAGE).filter(|_| !self.missing_on_phones_too) {
            let what = format!("{}: {}", simple_name(cause), first_line(cause));
            return Some((GapKind::Linkage, what));
        }
        if let Some(what) = self.own_fault(root) {
            return Some((GapKind::System, what));
        }
        if passes_through(root, "android.webkit.") {
            return Some((GapKind::WebView, "web content is not run".into()));
        }
        let doubt = self.doubts.iter().find(|doubt| doubt.explains(root))?;
        let what = format!("the device has no real answer to {}", doubt.question);
        Some((GapKind::System, what))
    }

    fn own_fault(&self, root: &Cause) -> Option<String> {
        if simple_name(root) == "OutOfMemoryError" {
            let top = root.frames.first();
            if top.is_some_and(|top| top.qualified_method() == "java.lang.Thread.start") {
                return Some(first_line(root).into());
            }
            let is_apps = self.has_large_file && root.frames.iter().any(Frame::is_app);
            return (!is_apps)
                .then(|| "the device's memory is not a phone's, and it ran out".into());
        }
        let message = first_line(root);
        if message.contains("graphics.Canvas cannot be cast")
            || message.starts_with("Software rendering")
            || passes_through(root, "android.media.ImageReader")
            || passes_through(root, "android.graphics.HardwareRenderer")
        {
            return Some("the device draws without a graphics processor".into());
        }
        let method = self.thrown_by_device.as_ref()?;
        let faithful = self.kind == FailureKind::Anr
            || self.missing_on_phones_too
            || root.exception.starts_with("android.")
            || root.exception.starts_with("java.io.")
            || root.exception.starts_with("java.net.")
            || FAITHFUL.contains(&simple_name(root)) && self.thrown_on_purpose;
        (!faithful).then(|| format!("the device failed in {method}: {}", root.exception))
    }
}

impl Doubt {
    fn explains(&self, root: &Cause) -> bool {
        let asked = |method: String| self.askers.contains(&method);
        // The framework trips over an answer in the method that asked for it.
        let top = root.frames.first().filter(|frame| !frame.is_app());
        let own_native = |frame: &Frame| self.question.starts_with(&format!("{}.", frame.class));
        let trips = |frame: &Frame| match self.missing {
            Some(_) => {
                simple_name(root) == "NullPointerException" && asked(frame.qualified_method())
            }
            None => own_native(frame),
        };
        if top.is_some_and(trips) {
            return true;
        }
        let app_frames = root.frames.iter().filter(|frame| frame.is_app());
        let mut near = app_frames.take(NEAR_FRAMES);
        let used_nearby = near.any(|frame| asked(frame.qualified_method()));
        let message = root.message.as_deref().unwrap_or_default();
        match (&self.missing, simple_name(root)) {
            (Some(class), "NullPointerException") => used_nearby || names(message, class),
            // Kotlin's checks, and those that apps write themselves.
            (Some(_), "IllegalStateException" | "IllegalArgumentException") => {
                used_nearby && message.contains("null")
            }
            (None, _) if message.contains("col -1") || message.starts_with("column '") => {
                self.question.starts_with("all columns")
            }
            (None, "NullPointerException" | "ANR") => self.spoils_the_process(),
            (None, exception) if follows_from_emptiness(exception) => {
                used_nearby || self.spoils_the_process()
            }
            _ => false,
        }
    }

    /// Whatever an app builds on a decoder or a camera that does nothing is unsound.
    fn spoils_the_process(&self) -> bool {
        let native = |package| self.question.starts_with(package);
        let asker = self.askers.last();
        HARDWARE.into_iter().any(native) && asker.is_some_and(|last| !last.starts_with("android."))
    }
}

/// Whether a null pointer's message is about this class. Any string or bundle might be null.
fn names(message: &str, class: &str) -> bool {
    let common = class.starts_with("java.") || class.starts_with("android.os.Bundle");
    !common && message.contains(&format!("\"{class}."))
}

fn follows_from_emptiness(exception: &str) -> bool {
    exception.ends_with("IndexOutOfBoundsException")
        || ["ArithmeticException", "NoSuchElementException"].contains(&exception)
}

/// Whether the exception came out of a package before it reached the app's code.
fn passes_through(root: &Cause, package: &str) -> bool {
    let mut above = root.frames.iter().take_while(|frame| !frame.is_app());
    let message = root.message.as_deref().unwrap_or_default();
    above.any(|frame| frame.class.starts_with(package))
        || message.contains(&format!("return value of \"{package}"))
}

fn simple_name(cause: &Cause) -> &str {
    cause.exception.rsplit('.').next().unwrap_or_default()
}

fn first_line(cause: &Cause) -> &str {
    let message = cause.message.as_deref().unwrap_or_default();
    message.lines().next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// The kind of gap, or `None` for the app's own failure.
    fn blame(exception: &str, message: &str, mut facts: Value) -> Option<GapKind> {
        let frames = [json!({"class": "org.example.Main", "method": "show"})];
        let cause = json!({"exception": exception, "message": message, "frames": frames});
        facts["kind"] = "crash".into();
        facts["trace"] = json!({"causes": [cause]});
        let verdict = judge(serde_json::from_value(facts).unwrap());
        verdict.err().map(|gap| gap.kind)
    }

    fn null_for(asker: &str) -> Value {
        let missing = "android.app.Stats";
        json!({"doubts": [{"question": "IStats.query", "missing": missing, "askers": [asker]}]})
    }

    #[test]
    fn a_null_is_ours_only_if_we_gave_it() {
        let null = "java.lang.NullPointerException";
        let (near, far) = (null_for("org.example.Main.show"), null_for("a.B.c"));
        assert_eq!(blame(null, "", near), Some(GapKind::System));
        assert_eq!(blame(null, "", far.clone()), None);
        let message = r#"Cannot invoke "android.app.Stats.size()""#;
        assert_eq!(blame(null, message, far), Some(GapKind::System));
    }

    #[test]
    fn a_null_does_not_excuse_another_kind_of_crash() {
        let near = null_for("org.example.Main.show");
        assert_eq!(blame("java.lang.NumberFormatException", "", near), None);
    }

    #[test]
    fn linkage_errors_are_ours_unless_the_app_needs_a_newer_android() {
        let error = "java.lang.NoSuchMethodError";
        assert_eq!(blame(error, "", json!({})), Some(GapKind::Linkage));
        assert_eq!(
            blame(error, "", json!({"missing_on_phones_too": true})),
            None
        );
    }

    #[test]
    fn a_zero_that_the_framework_took_earlier_does_not_excuse_its_refusal() {
        let frames = [json!({"class": "android.database.Connection", "method": "open"})];
        let cause = json!({"exception": "android.database.CannotOpen", "frames": frames});
        let askers = ["android.os.Other.flag", "android.database.Connection.open"];
        let doubts = [json!({"question": "android.os.Other.flag", "askers": askers})];
        let crash = json!({"kind": "crash", "trace": {"causes": [cause]}, "doubts": doubts});
        assert!(judge(serde_json::from_value(crash).unwrap()).is_ok());
    }

    #[test]
    fn the_device_may_refuse_but_not_fail() {
        let mut facts = json!({"thrown_by_device": "reenact.providers.Providers.guarded"});
        let slip = blame("java.lang.IllegalStateException", "", facts.clone());
        assert_eq!(slip, Some(GapKind::System));
        facts["thrown_on_purpose"] = true.into();
        let refusal = blame("java.lang.SecurityException", "", facts.clone());
        assert_eq!(refusal, None);
        let fault = blame("java.lang.ClassCastException", "", facts);
        assert_eq!(fault, Some(GapKind::System));
    }
}
