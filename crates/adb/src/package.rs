//! The app on the phone: installing it, and making it as new.

use std::path::PathBuf;
use std::time::Duration;

use crate::journal::Change;
use crate::link::{Link, quoted};
use crate::settings::Settings;
use crate::{Result, gist, unavailable, word_after};

/// Android compiles the app meanwhile, and Play Protect may ask the user.
const INSTALL_PATIENCE: Duration = Duration::from_secs(300);
/// Only removing the old install helps against these.
const CLASHES: [&str; 3] = [
    "UPDATE_INCOMPATIBLE",
    "DOWNGRADE",
    "SHARED_USER_INCOMPATIBLE",
];

/// Something that differs for each install of a package. `None` if the phone has none, for any of
/// its users, and keeps no data of one.
pub fn stamp(link: &Link, package: &str) -> Result<Option<String>> {
    let script = format!("pm list packages -u; dumpsys package {}", quoted(package)?);
    let answer = link.run(&script)?;
    let lists = |name: &str| (answer.lines()).any(|it| it.strip_prefix("package:") == Some(name));
    // Silence must not be taken for absence.
    if !lists("android") {
        let (serial, answer) = (&link.serial, gist(&answer));
        return Err(unavailable(format!(
            "{serial} does not list its apps: {answer}"
        )));
    }
    let details = answer.split_once(&format!("Package [{package}]"));
    let field = |name| details.and_then(|it| it.1.lines().find(|line| line.contains(name)));
    let stamp = match field("codePath=").unwrap_or_default() {
        // From Android 8 on the path is random, and outlasts a change of the time zone.
        path if path.contains("==") => path.trim().into(),
        path => format!(
            "{}{}",
            path.trim(),
            field("lastUpdateTime=").unwrap_or_default()
        ),
    };
    Ok((details.is_some() || lists(package)).then_some(stamp))
}

pub struct Installer<'a> {
    pub settings: Settings<'a>,
    pub package: &'a str,
    pub api: u32,
}

impl Installer<'_> {
    /// `replaces` says that there is an install already, which the user has given up. Any other
    /// install is ours, and is journalled to be removed.
    pub fn install(&mut self, files: &[PathBuf], replaces: bool) -> Result<()> {
        let mut parts = Vec::new();
        for (index, file) in files.iter().enumerate() {
            let path = format!("/data/local/tmp/reenact-{index}.apk");
            self.settings.push(file, &path)?;
            parts.push((file.metadata().map_err(unavailable)?.len(), path));
        }
        let link = self.settings.link.steadfast(INSTALL_PATIENCE);
        let app = |stamp| Change::App {
            package: self.package.into(),
            stamp,
        };
        if !replaces {
            self.settings.journal.record(app(None))?;
        }
        let mut answer = self.commit(&link, &parts, replaces)?;
        if replaces && CLASHES.iter().any(|clash| answer.contains(clash)) {
            link.run(&format!("pm uninstall {}", self.package))?;
            answer = self.commit(&link, &parts, replaces)?;
        }
        if !is_success(&answer) {
            if !replaces {
                self.settings.journal.forget_last()?;
            }
            let (serial, answer) = (&link.serial, gist(&answer));
            return Err(unavailable(format!(
                "{serial} refused to install the app: {answer}{}",
                advice(&answer)
            )));
        }
        if !replaces {
            let stamp = stamp(&link, self.package)?;
            self.settings.journal.amend_last(app(stamp))?;
        }
        Ok(())
    }

    /// A session takes one APK or its splits, on every Android. Returns the last thing said.
    fn commit(&self, link: &Link, parts: &[(u64, String)], replaces: bool) -> Result<String> {
        let mut create = String::from("pm install-create -t --user 0");
        // From Android 9 on, replacing is the default.
        match (replaces, self.api) {
            (true, _) => create += " -r",
            (false, 28..) => create += " -R",
            (false, _) => {}
        }
        if self.api >= 34 {
            create += " --bypass-low-target-sdk-block";
        }
        let created = link.run(&create)?;
        let session = word_after(&created, "session [").map(|it| it.trim_end_matches(']'));
        let Some(Ok(session)) = session.map(str::parse::<u32>) else {
            return Ok(created);
        };
        for (index, (bytes, path)) in parts.iter().enumerate() {
            let write = format!("pm install-write -S {bytes} {session} {index}.apk {path}");
            let written = link.run(&write)?;
            if !is_success(&written) {
                link.run(&format!("pm install-abandon {session}"))?;
                return Ok(written);
            }
        }
        link.run(&format!("pm install-commit {session}"))
    }
}

/// Stops the app, wipes its data and takes its runtime permissions back.
pub fn clear(link: &Link, package: &str) -> Result<()> {
    let answer = link.run(&format!("pm clear {package}"))?;
    if is_success(&answer) {
        return Ok(());
    }
    let (serial, answer) = (&link.serial, gist(&answer));
    Err(unavailable(format!(
        "{serial} refused to clear the app's data: {answer}{}",
        advice(&answer)
    )))
}

/// Grants those of the permissions that a dialog would ask for.
pub fn grant(link: &Link, package: &str, permissions: &[String]) -> Result<()> {
    let dangerous = link.run("pm list permissions -d -g")?;
    let names = dangerous.lines().map(str::trim);
    for name in names.filter_map(|line| line.strip_prefix("permission:")) {
        if permissions.iter().any(|asked| asked == name) {
            link.run(&format!("pm grant {package} {}", quoted(name)?))?;
        }
    }
    Ok(())
}

/// Whether the app's main process lives. `pidof` cannot be trusted on Android 6.
pub fn is_running(link: &Link, package: &str, api: u32) -> Result<bool> {
    let processes = link.run(if api >= 26 { "ps -A" } else { "ps" })?;
    let mut names = processes.lines().map(|it| it.split_whitespace().last());
    Ok(names.any(|name| name == Some(package)))
}

fn is_success(answer: &str) -> bool {
    answer.lines().any(|line| line.starts_with("Success"))
}

fn advice(answer: &str) -> &'static str {
    let advice = [
        (
            "NO_MATCHING_ABIS",
            "; its native code is for other processors",
        ),
        (
            "USER_RESTRICTED",
            "; turn on \"Install via USB\" in Developer options",
        ),
        (
            "VERIFICATION",
            "; turn off \"Verify apps over USB\" in Developer options",
        ),
        ("NO_CERTIFICATES", "; sign the APK with apksigner"),
        (
            "CLEAR_APP_USER_DATA",
            "; turn on \"Disable permission monitoring\" in Developer options",
        ),
    ];
    let found = advice.into_iter().find(|(sign, _)| answer.contains(sign));
    found.map_or("", |(_, advice)| advice)
}
