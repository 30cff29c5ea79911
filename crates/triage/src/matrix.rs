//! The versions of the apps and of Android, and the order in which a review gets them.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use jiff::civil::Date;
use reenact_apk::{Apk, Manifest};
use reenact_report::BugReport;
use reenact_report::reviews::Review;
use reenact_search::choose_android;
use serde::{Deserialize, Serialize};

/// As in RepRev: a reviewer is taken to run one of the last four releases.
const RELEASES_PER_REVIEW: usize = 4;

/// One APK.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Release {
    /// Stands for its content and for every option that can change a result.
    pub key: String,
    pub file: String,
    pub package: String,
    pub version_name: Option<String>,
    pub version_code: Option<u32>,
    pub date: Option<Date>,
    /// The API levels on which the device can run it.
    pub androids: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Configuration {
    /// An index into [`Matrix::releases`].
    pub release: usize,
    pub android: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matrix {
    pub releases: Vec<Release>,
    /// The API levels that the user chose. With none, each review gets one that suits it.
    pub androids: Vec<u32>,
}

impl Release {
    pub fn new(key: String, apk: &Apk, androids: Vec<u32>) -> Self {
        let manifest = apk.manifest();
        Self {
            key,
            file: apk
                .path()
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string(),
            package: manifest.package.clone(),
            version_name: manifest.version_name.clone(),
            version_code: manifest.version_code,
            date: None,
            androids,
        }
    }
}

impl Matrix {
    /// Sorted, so that the store's own package comes before those of its builds with a suffix.
    pub fn packages(&self) -> Vec<&str> {
        let packages = self.releases.iter().map(|it| &it.package[..]);
        Vec::from_iter(BTreeSet::from_iter(packages))
    }

    /// Dates the releases with that version name, version code or file. False if there is none.
    pub fn set_date(&mut self, version: &str, date: Date) -> bool {
        let is_named = |it: &&mut Release| {
            it.version_name.as_deref() == Some(version)
                || it
                    .version_code
                    .is_some_and(|code| version.parse() == Ok(code))
                || Path::new(version).ends_with(&it.file)
        };
        let named = self.releases.iter_mut().filter(is_named);
        named.map(|it| it.date = Some(date)).count() > 0
    }

    /// The oldest first. Builds of one version stay in the order given.
    pub(crate) fn releases_of(&self, package: &str) -> Vec<usize> {
        let mut own: Vec<_> = (0..self.releases.len()).collect();
        own.retain(|&at| self.releases[at].package == package);
        own.sort_by_key(|&at| self.releases[at].version_code);
        own
    }

    /// The version's name, or the file's where that does not tell it from another.
    pub(crate) fn name_of(&self, release: usize) -> &str {
        let own = &self.releases[release];
        let alike =
            |it: &&Release| it.package == own.package && it.version_name == own.version_name;
        match &own.version_name {
            Some(name) if self.releases.iter().filter(alike).count() == 1 => name,
            _ => &own.file,
        }
    }

    /// The likeliest first.
    pub(crate) fn configurations<'a>(
        &self,
        package: &str,
        review: &Review,
        report: &BugReport,
        manifest: impl Fn(usize) -> &'a Manifest,
    ) -> Vec<Configuration> {
        let on_each_android = |release: usize| {
            let usable = &self.releases[release].androids;
            let best = |among| choose_android(report.android, manifest(release), among);
            let mut androids = self.androids.clone();
            androids.retain(|api| usable.contains(api));
            if self.androids.is_empty() {
                androids.extend(best(usable));
            } else if let Some(first) = best(&androids.clone()) {
                androids.sort_by_key(|api| api.abs_diff(report.android.unwrap_or(first)));
            }
            (androids.into_iter()).map(move |android| Configuration { release, android })
        };
        let releases = self.releases_for(package, review, report.app_version.as_deref());
        releases.into_iter().flat_map(on_each_android).collect()
    }

    fn releases_for(&self, package: &str, review: &Review, version: Option<&str>) -> Vec<usize> {
        let mut releases = self.releases_of(package);
        releases.reverse();
        let has_code =
            |it: &Release| it.version_code.is_some() && it.version_code == review.version_code;
        let has_name = |it: &Release| {
            let names = it.version_name.as_deref().zip(version);
            names.is_some_and(|(own, told)| plain_version(own) == plain_version(told))
        };
        let is_later = |it: &Release| {
            it.date
                .zip(review.date)
                .is_some_and(|(own, told)| own > told)
        };
        let is_possible = |&at: &usize| {
            let release = &self.releases[at];
            has_code(release) || has_name(release) || !is_later(release)
        };
        match releases.iter().any(is_possible) {
            true => releases.retain(is_possible),
            // The reviewer's release is not at hand, and the oldest is the most like it.
            false => releases = releases.pop().into_iter().collect(),
        }
        releases.sort_by_key(|&at| {
            let release = &self.releases[at];
            Reverse((has_code(release), has_name(release)))
        });
        releases.truncate(RELEASES_PER_REVIEW);
        releases
    }
}

/// A spreadsheet turns "2.0" into "2", and in some regions "1.4" into "1,4".
fn plain_version(name: &str) -> String {
    let name = name.trim_start_matches(['v', 'V']).replace(',', ".");
    name.trim_end_matches(".0").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Versions 1.0 to 6.0, released on the first of January to June.
    fn matrix(androids: &[u32]) -> Matrix {
        let release = |number: i8| Release {
            version_name: Some(format!("{number}.0")),
            version_code: Some(number as u32),
            date: Date::new(2024, number, 1).ok(),
            androids: vec![26, 30, 34],
            ..Release::default()
        };
        Matrix {
            releases: (1..=6).map(release).collect(),
            androids: androids.into(),
        }
    }

    fn versions(date: Option<Date>, named: Option<&str>) -> Vec<usize> {
        let review = Review {
            date,
            ..Review::default()
        };
        let releases = matrix(&[]).releases_for("", &review, named);
        releases.iter().map(|at| at + 1).collect()
    }

    #[test]
    fn the_named_version_comes_first_and_then_those_before_the_review() {
        let may = Some(Date::constant(2024, 5, 20));
        assert_eq!(versions(None, None), [6, 5, 4, 3]);
        assert_eq!(versions(may, None), [5, 4, 3, 2]);
        assert_eq!(versions(may, Some("v1")), [1, 5, 4, 3]);
        assert_eq!(versions(Some(Date::constant(2020, 1, 1)), None), [1]);
    }

    #[test]
    fn the_reviewers_android_comes_first_and_one_that_cannot_run_is_left_out() {
        let (manifest, review) = (Manifest::default(), Review::default());
        let report = BugReport {
            android: Some(33),
            ..BugReport::default()
        };
        let all = matrix(&[24, 26, 34]).configurations("", &review, &report, |_| &manifest);
        let pairs: Vec<_> = all.iter().map(|it| (it.release, it.android)).collect();
        assert_eq!(pairs[..3], [(5, 34), (5, 26), (4, 34)]);
        assert_eq!(pairs.len(), 8);
    }
}
