use std::fmt;

use serde::{Deserialize, Serialize};

const NOT_THE_APP: &str = include_str!("../data/library-packages.txt");

/// A chain of exceptions, from the outermost wrapper to the root cause.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StackTrace {
    pub causes: Vec<Cause>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    /// The exception's full class name.
    pub exception: String,
    pub message: Option<String>,
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Frame {
    pub class: String,
    pub method: String,
    pub file: Option<String>,
    pub line: Option<u32>,
}

impl StackTrace {
    pub fn root(&self) -> Option<&Cause> {
        self.causes.last()
    }

    /// Every frame, those of the root cause first.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.causes.iter().rev().flat_map(|cause| &cause.frames)
    }

    /// The first frame of the app's own code in the root cause, or else in the nearest wrapper.
    pub fn app_frame(&self) -> Option<&Frame> {
        self.frames().find(|frame| frame.is_app())
    }
}

impl Frame {
    /// Whether the class belongs neither to the platform nor to a well-known library.
    pub fn is_app(&self) -> bool {
        let file = self.file.as_deref().unwrap_or_default();
        let is_platform = ["/system/", "/apex/", "/vendor/"]
            .iter()
            .any(|it| file.starts_with(it));
        !is_platform
            && !NOT_THE_APP
                .lines()
                .any(|prefix| self.class.starts_with(prefix))
    }

    pub fn qualified_method(&self) -> String {
        format!("{}.{}", self.class, self.method)
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_deref().unwrap_or("Unknown Source");
        match self.line {
            Some(line) => write!(out, "{}({file}:{line})", self.qualified_method()),
            None => write!(out, "{}({file})", self.qualified_method()),
        }
    }
}

/// As Java prints it, with the frames that a cause shares with its wrapper folded.
impl fmt::Display for StackTrace {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut wrapper: &[Frame] = &[];
        for (depth, cause) in self.causes.iter().enumerate() {
            let lead = if depth == 0 { "" } else { "Caused by: " };
            match &cause.message {
                Some(message) => writeln!(out, "{lead}{}: {message}", cause.exception)?,
                None => writeln!(out, "{lead}{}", cause.exception)?,
            }
            let pairs = cause.frames.iter().rev().zip(wrapper.iter().rev());
            let shared = pairs.take_while(|(inner, outer)| inner == outer).count();
            for frame in &cause.frames[..cause.frames.len() - shared] {
                writeln!(out, "\tat {frame}")?;
            }
            if shared > 0 {
                writeln!(out, "\t... {shared} more")?;
            }
            wrapper = &cause.frames;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cause(exception: &str, classes: &[&str]) -> Cause {
        let frame = |class: &&str| Frame {
            class: class.to_string(),
            method: "run".into(),
            ..Frame::default()
        };
        Cause {
            exception: exception.into(),
            message: None,
            frames: classes.iter().map(frame).collect(),
        }
    }

    #[test]
    fn app_frame_skips_libraries_and_falls_back_to_the_wrapper() {
        let causes = vec![
            cause("Outer", &["androidx.core.A", "org.example.Main"]),
            cause("Root", &["java.util.B", "okhttp3.C"]),
        ];
        let trace = StackTrace { causes };
        assert_eq!(trace.app_frame().unwrap().class, "org.example.Main");
    }

    #[test]
    fn frames_shared_with_the_wrapper_are_folded() {
        let causes = vec![cause("Outer", &["a", "z"]), cause("Root", &["b", "z"])];
        let text = StackTrace { causes }.to_string();
        assert!(text.ends_with("Caused by: Root\n\tat b.run(Unknown Source)\n\t... 1 more\n"));
    }
}
