use std::collections::BTreeSet;

use crate::archive::Archive;
use crate::code::Code;

const FRAMEWORKS: &str = include_str!("../data/frameworks.txt");
const LIBRARIES_NAMED: usize = 4;

/// Something in the app that the embedded device cannot run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limitation {
    pub kind: LimitationKind,
    /// What will and will not work on the embedded device.
    pub sentence: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitationKind {
    NativeLibraries,
    WebView,
    /// The whole app is a web page in a shell, such as Cordova.
    WebApp,
    Flutter,
    ReactNative,
    GameEngine,
    DotNet,
}

impl LimitationKind {
    /// Whether the app's own screens cannot come up at all.
    pub fn blocks_app(self) -> bool {
        !matches!(self, Self::NativeLibraries | Self::WebView)
    }
}

pub(crate) fn find(base: &Archive, code: &Code, native_split: Option<&Archive>) -> Vec<Limitation> {
    let split_paths = native_split.into_iter().flat_map(Archive::names);
    let paths: Vec<_> = base.names().chain(split_paths).collect();
    let found = [framework(&paths), native_libraries(&paths), web_view(code)];
    found.into_iter().flatten().collect()
}

fn framework(paths: &[&str]) -> Option<Limitation> {
    let (kind, name) = FRAMEWORKS.lines().find_map(|line| {
        let (kind, rest) = line.split_once(' ').filter(|(kind, _)| *kind != "#")?;
        let (marker, name) = rest.split_once(' ')?;
        paths
            .iter()
            .any(|path| path.ends_with(marker))
            .then_some((kind, name))
    })?;
    let (kind, reason) = match kind {
        "flutter" => (
            LimitationKind::Flutter,
            "draws its screens with native code",
        ),
        "react-native" => (
            LimitationKind::ReactNative,
            "runs its JavaScript in native code",
        ),
        "dotnet" => (LimitationKind::DotNet, "runs its program in native code"),
        "web" => (LimitationKind::WebApp, "shows its screens as web pages"),
        _ => (
            LimitationKind::GameEngine,
            "is a game engine in native code",
        ),
    };
    let sentence = format!(
        "The app is built with {name}, which {reason}: those screens will not come up on the \
         embedded device, and only screens written in Java or Kotlin will work."
    );
    Some(Limitation { kind, sentence })
}

fn native_libraries(paths: &[&str]) -> Option<Limitation> {
    let names: BTreeSet<_> = paths
        .iter()
        .filter(|path| path.starts_with("lib/") && path.ends_with(".so"))
        .filter_map(|path| Some(path.rsplit('/').next()?.escape_debug().to_string()))
        .collect();
    let mut list = Vec::from_iter(names.iter().take(LIBRARIES_NAMED).cloned()).join(", ");
    if names.len() > LIBRARIES_NAMED {
        list += &format!(" and {} more", names.len() - LIBRARIES_NAMED);
    }
    (!names.is_empty()).then(|| Limitation {
        kind: LimitationKind::NativeLibraries,
        sentence: format!(
            "The app has native libraries ({list}): its Java and Kotlin code will run on the \
             embedded device, but features that call those libraries will not."
        ),
    })
}

fn web_view(code: &Code) -> Option<Limitation> {
    code.shows_web_pages.then(|| Limitation {
        kind: LimitationKind::WebView,
        sentence: "The app can show web pages in a WebView: on the embedded device the screens \
                   around them will work, but the pages stay blank and cannot be tapped."
            .into(),
    })
}
