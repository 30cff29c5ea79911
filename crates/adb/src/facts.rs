//! What a phone says of itself. Asking changes nothing.

use reenact_device::android_release;

use crate::link::Link;
use crate::{Result, unavailable};

const OLDEST_API: u32 = 23;

const QUESTIONS: [&str; 8] = [
    "getprop ro.build.version.sdk",
    "getprop sys.boot_completed",
    "getprop ro.product.manufacturer",
    "getprop ro.product.model",
    "getprop ro.product.cpu.abilist",
    "getprop ro.kernel.qemu",
    "getprop ro.boot.qemu",
    "getprop ro.serialno",
];

#[derive(Clone, Debug)]
pub struct Facts {
    pub api: u32,
    /// Such as "Google Pixel 8".
    pub model: String,
    /// The preferred first, named as split APKs name them.
    pub processors: Vec<String>,
    pub is_emulator: bool,
    /// The same by cable and by Wi-Fi, and different for emulators that take turns on one port.
    pub identity: String,
}

impl Facts {
    pub fn read(link: &Link) -> Result<Self> {
        let refuse = |why: &str| Err(unavailable(format!("{} {why}", link.serial)));
        let answers = link.run(&QUESTIONS.join("; "))?;
        let answers: Vec<_> = answers.lines().map(str::trim).collect();
        let [
            api,
            booted,
            maker,
            model,
            processors,
            qemu,
            new_qemu,
            serial,
        ] = answers[..]
        else {
            return refuse("does not answer as Android does");
        };
        let api = api.parse().unwrap_or_default();
        if api < OLDEST_API {
            let release = android_release(api).unwrap_or("of an unknown version");
            return refuse(&format!("runs Android {release}; 6.0 or later is needed"));
        }
        if booted != "1" {
            return refuse("is still booting; try again in a moment");
        }
        // The shell's commands act on the main user, whoever is in front.
        let user = link.run("am get-current-user")?;
        if user.trim().parse().is_ok_and(|user: u32| user != 0) {
            return refuse("is in a guest's or second user's hands; switch to its main user");
        }
        let id = link.ask("settings get secure android_id")?;
        // Some builds print a warning of their linker first.
        let is_id = |line: &&str| line.chars().all(|letter| letter.is_ascii_hexdigit());
        let id = id.lines().rfind(is_id).unwrap_or_default();
        let processors = processors.split(',').map(|it| it.replace('-', "_"));
        Ok(Self {
            api,
            model: format!("{maker} {model}"),
            processors: processors.collect(),
            is_emulator: [qemu, new_qemu].contains(&"1"),
            identity: format!("{serial} {id}"),
        })
    }
}
