//! All that a stand-in phone holds. Tests set it up and look into it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::Sender;

use anyhow::Result;

use super::app::App;

pub struct State {
    pub api: u32,
    pub is_emulator: bool,
    pub faults: Faults,
    pub kept: Kept,
    pub app: App,
    pub log: Log,
    /// Every command so far, as its words.
    pub commands: Vec<Vec<String>>,
    /// Those that no Android has, and text that a shell would have expanded.
    pub strays: Vec<String>,
    /// The sizes of the APKs of the last install.
    pub parts: Vec<usize>,
    pub is_unplugged: bool,
    pub(super) is_gone: bool,
    pub(super) u2_port: Option<String>,
    pub(super) identity: u128,
}

/// What the phone's owner would find changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    /// By `table key`. Night mode, airplane mode and the app's locale are among them.
    pub settings: BTreeMap<String, String>,
    pub files: BTreeMap<String, Vec<u8>>,
    /// A number that differs for each install of the app.
    pub install: Option<usize>,
}

#[derive(Default)]
pub struct Faults {
    pub is_unauthorized: bool,
    pub is_locked: bool,
    pub blocks_injection: bool,
    /// The app's screens never stop changing.
    pub is_restless: bool,
    /// The app has only a sliver of a split screen.
    pub is_split: bool,
    /// The system server is restarting.
    pub lacks_services: bool,
    /// Another tool holds the one place for automation.
    pub is_automated: bool,
    /// The app that is installed has another signature.
    pub clashes: bool,
    /// Every second dump fails, exits with 0, and leaves the last one's file, which `rm` leaves too.
    pub fails_dumps: bool,
    /// The cable is pulled at the first `pm clear` after so many crashes.
    pub unplugs_after_crashes: Option<usize>,
}

/// logd. It keeps nothing: readers get what is written while they follow it.
#[derive(Default)]
pub struct Log {
    readers: Vec<(Vec<String>, Sender<String>)>,
    /// The system's reports of ANRs.
    pub(super) dropbox: String,
    /// How many more of them the system will store.
    pub anr_allowance: usize,
}

impl Log {
    pub(super) fn follow(&mut self, tags: Vec<String>, reader: Sender<String>) {
        let _ = reader.send("--------- beginning of main\n".into());
        self.readers.push((tags, reader));
    }

    pub fn write(&mut self, pid: u32, level: char, tag: &str, message: &str) {
        let line = |text| format!("01-04 10:00:00.000 {pid:5} {pid:5} {level} {tag:8}: {text}\n");
        let entry: String = message.lines().map(line).collect();
        self.readers.retain(|(tags, reader)| {
            !tags.iter().any(|it| it == tag) || reader.send(entry.clone()).is_ok()
        });
    }

    pub fn crash(&mut self, pid: u32, process: &str, trace: &str) {
        let entry = format!("FATAL EXCEPTION: main\nProcess: {process}, PID: {pid}\n{trace}");
        self.write(pid, 'E', "AndroidRuntime", &entry);
        let event = format!("[{pid},0,{process},952745542,java.lang.Throwable,a, b,A.java,1]");
        self.write(500, 'I', "am_crash", &event);
    }
}

impl State {
    pub(super) fn new(apk: &Path, api: u32, runs_on: u32) -> Result<Self> {
        let settings = [
            ("system accelerometer_rotation", "1"),
            ("global window_animation_scale", "1.5"),
            ("global transition_animation_scale", "1.0"),
            ("global stay_on_while_plugged_in", "0"),
            ("global wifi_on", "1"),
            ("uimode night", "auto"),
            ("connectivity airplane-mode", "disabled"),
        ];
        let settings = settings.map(|(key, value)| (key.into(), value.into()));
        Ok(Self {
            api,
            is_emulator: false,
            faults: Faults::default(),
            kept: Kept {
                settings: settings.into(),
                ..Kept::default()
            },
            app: App::new(apk, runs_on)?,
            log: Log {
                anr_allowance: 6,
                ..Log::default()
            },
            commands: Vec::new(),
            strays: Vec::new(),
            parts: Vec::new(),
            is_unplugged: false,
            is_gone: false,
            u2_port: None,
            identity: std::time::UNIX_EPOCH.elapsed()?.as_nanos(),
        })
    }

    /// How many commands began with these words.
    pub fn count(&self, start: &str) -> usize {
        let commands = self.commands.iter();
        commands
            .filter(|it| it.join(" ").starts_with(start))
            .count()
    }
}
