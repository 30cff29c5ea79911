//! Split APKs in one zip, named as bundletool (`splits/base-hdpi.apk`), a phone
//! (`split_config.hdpi.apk`) or an XAPK (`config.hdpi.apk`) names them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::Problem;
use crate::archive::Archive;

/// Each list is in order of preference.
const DENSITIES: [&str; 7] = [
    "hdpi", "xhdpi", "xxhdpi", "xxxhdpi", "tvdpi", "mdpi", "ldpi",
];
pub(crate) const PROCESSORS: [&str; 5] = ["arm64_v8a", "armeabi_v7a", "x86_64", "x86", "armeabi"];
const LANGUAGES: [&str; 1] = ["en"];

pub(crate) struct Bundle {
    archive: Archive,
    base: String,
    splits: Vec<Split>,
}

struct Split {
    entry: String,
    module: String,
    /// The density, processor or language; empty for a module's main part.
    qualifier: String,
}

impl Bundle {
    pub fn new(archive: Archive) -> Result<Self, Problem> {
        if archive.has("BundleConfig.pb") || archive.has("base/manifest/AndroidManifest.xml") {
            return Err(Problem::AppBundle);
        }
        // bundletool puts whole APKs for old phones, and instant apps, beside the splits.
        let has_splits = archive.names().any(|name| name.starts_with("splits/"));
        let mut splits: Vec<_> = archive
            .names()
            .filter(|name| name.ends_with(".apk") && (!has_splits || name.starts_with("splits/")))
            .filter_map(|name| Split::new(name, has_splits))
            .collect();
        let mains = (0..splits.len()).filter(|&index| splits[index].qualifier.is_empty());
        let base = mains.min_by_key(|&index| splits[index].unlikeness_to_base());
        let base = base.ok_or(Problem::NotAnApk("it has no AndroidManifest.xml"))?;
        let base = splits.remove(base).entry;
        if base.starts_with("standalones/") {
            splits.clear();
        }
        Ok(Self {
            archive,
            base,
            splits,
        })
    }

    pub fn base(&self) -> Result<Archive, Problem> {
        self.archive.open_nested(&self.base)
    }

    pub fn language_splits(&self) -> impl Iterator<Item = Archive> {
        let is_language = |split: &&Split| {
            matches!(split.qualifier.len(), 2 | 3) && !PROCESSORS.contains(&&*split.qualifier)
        };
        let splits = self.splits.iter().filter(is_language);
        splits.filter_map(|split| self.archive.open_nested(&split.entry).ok())
    }

    pub fn native_split(&self) -> Option<Archive> {
        let split = self.best("base", &PROCESSORS)?;
        self.archive.open_nested(&split.entry).ok()
    }

    /// Files get names of our own, so that no entry can name a place outside the folder.
    pub fn extract(&self, folder: &Path, processors: &[&str]) -> Result<Vec<PathBuf>, Problem> {
        let chosen = self
            .splits
            .iter()
            .filter(|split| self.suits(split, processors));
        let entries = std::iter::once(&self.base).chain(chosen.map(|split| &split.entry));
        let extract = |(index, entry): (usize, &String)| {
            let path = match index {
                0 => folder.join("base.apk"),
                _ => folder.join(format!("split-{index}.apk")),
            };
            let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
            self.archive.copy_nested(entry, file, folder)?;
            Ok(path)
        };
        entries.enumerate().map(extract).collect()
    }

    fn suits(&self, split: &Split, processors: &[&str]) -> bool {
        let is_best = |choices: &&[&str]| {
            self.best(&split.module, choices)
                .is_some_and(|best| best.entry == split.entry)
        };
        split.qualifier.is_empty() || [&DENSITIES[..], processors, &LANGUAGES].iter().any(is_best)
    }

    fn best(&self, module: &str, choices: &[&str]) -> Option<&Split> {
        choices.iter().find_map(|choice| {
            let mut splits = self.splits.iter();
            splits.find(|split| split.module == module && split.qualifier == *choice)
        })
    }
}

impl Split {
    /// None for bundletool's further variants (`base-master_2.apk`): the first suits every phone.
    fn new(entry: &str, from_bundletool: bool) -> Option<Self> {
        let name = entry.rsplit('/').next()?.strip_suffix(".apk")?;
        let (module, qualifier) = match name.rsplit_once('-').filter(|_| from_bundletool) {
            Some((module, "master")) => (module, ""),
            Some((_, qualifier)) if qualifier.starts_with("master_") => return None,
            Some(parts) => parts,
            None => {
                let name = name.trim_start_matches("split_");
                match name.rsplit_once("config.") {
                    Some(("", qualifier)) => ("base", qualifier),
                    Some((module, qualifier)) if module.ends_with('.') => {
                        (module.trim_end_matches('.'), qualifier)
                    }
                    _ => (name, ""),
                }
            }
        };
        Some(Self {
            entry: entry.into(),
            module: module.into(),
            qualifier: qualifier.into(),
        })
    }

    /// An XAPK names its base after the package, which has dots.
    fn unlikeness_to_base(&self) -> (bool, bool) {
        (self.module != "base", !self.module.contains('.'))
    }
}
