//! Changes to the phone around the app. Each goes into the journal first.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use crate::driver::Stock;
use crate::journal::{Change, Journal, is_refusal, setting};
use crate::link::{Link, quoted};
use crate::{Result, gist, unavailable, word_after};

const DOWNLOADS: &str = "/sdcard/Download";
const WIFI_DELAY: Duration = Duration::from_secs(2);
const AIRPLANE_MODE: &str = "cmd connectivity airplane-mode";

/// What the phone said, if it would not make a change.
pub type Refusal = Option<String>;

pub struct Settings<'a> {
    pub link: &'a Link,
    pub journal: &'a mut Journal,
}

impl Settings<'_> {
    pub fn put(&mut self, table: &str, key: &str, value: &str) -> Result<Refusal> {
        match setting(self.link, table, key)? {
            Err(refusal) => Ok(Some(refusal)),
            Ok(was) if was.as_deref() == Some(value) => Ok(None),
            Ok(was) => {
                let script = format!("settings put {table} {key} {value}");
                let (table, key) = (table.into(), key.into());
                self.make(Change::Setting { table, key, was }, &script)
            }
        }
    }

    /// Journals what the stock driver changes by reading the screen: its file, and the locked
    /// rotation, into which it writes the display's.
    pub fn prepare_for_dumps(&mut self) -> Result<()> {
        let (table, key) = ("system".to_string(), "user_rotation".to_string());
        if let Ok(was) = setting(self.link, &table, &key)? {
            self.journal.record(Change::Setting { table, key, was })?;
        }
        let path = Stock::FILE.into();
        self.journal.record(Change::File { path }).map(drop)
    }

    pub fn set_night_mode(&mut self, on: bool) -> Result<Refusal> {
        let wanted = if on { "yes" } else { "no" };
        let answer = self.link.ask("cmd uimode night")?;
        match word_after(&answer, "Night mode: ").filter(|&mode| mode != "unknown") {
            None => Ok(Some(gist(&answer))),
            Some(was) if was == wanted => Ok(None),
            Some(was) => {
                let change = Change::NightMode { was: was.into() };
                self.make(change, &format!("cmd uimode night {wanted}"))
            }
        }
    }

    pub fn go_offline(&mut self) -> Result<()> {
        let link = self.link;
        let refuse = |why: &str| {
            let serial = &link.serial;
            Err(unavailable(format!("cannot take {serial} offline: {why}")))
        };
        if is_wireless(&link.serial) {
            return refuse("adb itself reaches it over the network; use a cable");
        }
        if link.run(AIRPLANE_MODE)?.trim() == "disabled" {
            self.make(Change::AirplaneModeOn, &format!("{AIRPLANE_MODE} enable"))?;
        }
        if link.run(AIRPLANE_MODE)?.trim() != "enabled" {
            return refuse("its shell cannot turn airplane mode on; do that by hand instead");
        }
        // Wi-Fi follows a moment later, unless the owner wants it in airplane mode: that is 2.
        let wifi = || setting(link, "global", "wifi_on").map(|it| it.ok().flatten());
        if wifi()?.as_deref() == Some("1") {
            link.pause(WIFI_DELAY)?;
        }
        if matches!(wifi()?.as_deref(), Some("1" | "2"))
            && let Some(refusal) = self.make(Change::WifiOff, "svc wifi disable")?
        {
            return refuse(&refusal);
        }
        Ok(())
    }

    /// Puts a file among the downloads, unless one of the user's has its name.
    pub fn share(&mut self, file: &Path) -> Result<()> {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let path = format!("{DOWNLOADS}/{name}");
        let listed = self.link.run(&format!("ls -d {}", quoted(&path)?))?;
        if !listed.contains("No such file") {
            let serial = &self.link.serial;
            return Err(unavailable(format!(
                "{serial} has a {path} already; give --file a file of another name"
            )));
        }
        self.push(file, &path)
    }

    pub fn push(&mut self, file: &Path, path: &str) -> Result<()> {
        self.journal.record(Change::File { path: path.into() })?;
        self.link.push(file, path)
    }

    fn make(&mut self, change: Change, script: &str) -> Result<Refusal> {
        let is_first = self.journal.record(change)?;
        let answer = self.link.ask(script)?;
        if is_first && is_refusal(&answer) {
            self.journal.forget_last()?;
        }
        Ok(is_refusal(&answer).then(|| gist(&answer)))
    }
}

/// An emulator on this machine is reached by a route that its own network has no part in.
fn is_wireless(serial: &str) -> bool {
    match serial.parse::<SocketAddr>() {
        Ok(address) => !address.ip().is_loopback(),
        Err(_) => {
            serial.contains("._adb") || serial.contains(':') && !serial.starts_with("localhost:")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_serial_tells_whether_going_offline_would_cut_the_link() {
        let wireless = ["192.0.2.7:5555", "adb-R5-x._adb-tls-connect._tcp", "lab:1"];
        let wired = ["R5CT1234", "emulator-5554", "127.0.0.1:5555", "localhost:1"];
        assert!(wireless.into_iter().all(is_wireless));
        assert!(!wired.into_iter().any(is_wireless));
    }
}
