//! What an APK says of itself.
//!
//! [`Apk::open`] reads the [`Manifest`] of an APK or of a bundle of split APKs. The [`Strings`],
//! the [`Place`]s that hold labels, and the [`Limitation`]s are read when first asked for.

mod archive;
mod bundle;
mod chunk;
mod code;
mod error;
#[cfg(test)]
mod fixture;
mod limitations;
mod manifest;
mod places;
mod strings;
mod table;
#[cfg(test)]
mod tests;
mod xml;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use archive::Archive;
use bundle::Bundle;
use code::Code;
pub use error::{ApkError, Problem};
pub use limitations::{Limitation, LimitationKind};
pub use manifest::{DeepLink, Manifest};
pub use places::{Label, Place, PlaceKind};
pub use strings::{Strings, Translation};
use table::Table;

/// An app that has code and a launcher activity.
pub struct Apk {
    path: PathBuf,
    base: Archive,
    bundle: Option<Bundle>,
    table: Table,
    manifest: Manifest,
    sha256: String,
    strings: OnceLock<Strings>,
    places: OnceLock<Vec<Place>>,
    code: OnceLock<Code>,
    limitations: OnceLock<Vec<Limitation>>,
}

impl Apk {
    /// Opens an `.apk`, or an `.apks`, `.xapk` or `.apkm` bundle. The content tells which it is.
    pub fn open(path: &Path) -> Result<Self, ApkError> {
        Self::read(path).map_err(|problem| problem.at(path))
    }

    fn read(path: &Path) -> Result<Self, Problem> {
        let outer = Archive::open(path)?;
        let (base, bundle) = if outer.has(manifest::FILE) {
            (outer, None)
        } else {
            let bundle = Bundle::new(outer)?;
            (bundle.base()?, Some(bundle))
        };
        let table = Table::of(&base)?;
        let manifest = Manifest::of(&base, &table)?;
        Ok(Self {
            path: path.into(),
            sha256: reenact_cache::sha256_of_file(path)?,
            base,
            bundle,
            table,
            manifest,
            strings: OnceLock::new(),
            places: OnceLock::new(),
            code: OnceLock::new(),
            limitations: OnceLock::new(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The name under the app's icon, or else the package.
    pub fn name(&self) -> &str {
        self.manifest
            .label
            .as_ref()
            .unwrap_or(&self.manifest.package)
    }

    /// Of the whole file, in hexadecimal.
    pub fn sha256(&self) -> &str {
        &self.sha256
    }

    /// For a bundle, those of every language split too.
    pub fn strings(&self) -> &Strings {
        self.strings.get_or_init(|| {
            let mut strings = Strings::default();
            strings.add_table(&self.table);
            let splits = self.bundle.iter().flat_map(Bundle::language_splits);
            for table in splits.filter_map(|split| Table::of(&split).ok()) {
                strings.add_table(&table);
            }
            strings.app_name = self.manifest.label.clone();
            strings
        })
    }

    /// The menus, preference screens and layouts that hold a label.
    pub fn places(&self) -> &[Place] {
        self.places
            .get_or_init(|| places::read(&self.base, &self.table))
    }

    /// Unpacks all the code, which [`Apk::open`] does not: it is worth doing while a device boots.
    pub fn check_code(&self) -> Result<(), ApkError> {
        let damage = self.code().damage.clone();
        damage.map_or(Ok(()), |it| Err(Problem::Damaged(it).at(&self.path)))
    }

    fn code(&self) -> &Code {
        self.code.get_or_init(|| Code::of(&self.base))
    }

    /// What the app has that the embedded device cannot run, the gravest first.
    pub fn limitations(&self) -> &[Limitation] {
        self.limitations.get_or_init(|| {
            let native = self.bundle.as_ref().and_then(Bundle::native_split);
            limitations::find(&self.base, self.code(), native.as_ref())
        })
    }

    /// The files to install, base first. Only a bundle's are extracted into `folder`: those that
    /// suit an English hdpi phone.
    pub fn files(&self, folder: &Path) -> Result<Vec<PathBuf>, ApkError> {
        self.files_for(folder, &bundle::PROCESSORS)
    }

    /// The same for a phone with these processors, the preferred first, named as in `arm64_v8a`.
    pub fn files_for(&self, folder: &Path, processors: &[&str]) -> Result<Vec<PathBuf>, ApkError> {
        match &self.bundle {
            Some(bundle) => bundle
                .extract(folder, processors)
                .map_err(|problem| problem.at(&self.path)),
            None => Ok(vec![self.path.clone()]),
        }
    }
}
