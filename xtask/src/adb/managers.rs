//! A stand-in phone's `pm`, `am` and `cmd`, with the options that each Android knows.

use reenact_device::{Action, Permissions, Surface};

use super::shell::{effect, set};
use super::state::State;

const SUCCESS: &str = "Success\n";
const AIRPLANE_MODE: &str = "connectivity airplane-mode";

/// `None` for what this Android does not have.
pub fn tool(state: &mut State, words: &[&str]) -> Option<String> {
    let package = state.app.manifest.package.clone();
    match *words {
        ["pm", ref rest @ ..] => pm(state, rest, &package),
        ["am", ref rest @ ..] => am(state, rest, &package),
        ["cmd", ..] if state.api < 24 => Some("/system/bin/sh: cmd: not found\n".into()),
        ["cmd", ref rest @ ..] => cmd(state, rest),
        ["svc", "wifi", verb] => {
            let value = if verb == "enable" { "2" } else { "0" };
            set(state, "global wifi_on", Some(value));
            Some(String::new())
        }
        ["dumpsys", "package", name] => Some(match state.kept.install {
            Some(install) if name == package => format!(
                "Packages:\n  Package [{name}] (4f):\n    codePath=/data/app/{name}-{install}\n"
            ),
            _ => format!("Unable to find package: {name}\n"),
        }),
        ["ps", ref options @ ..] => {
            let lists_all = (options == ["-A"]) == (state.api >= 26);
            let row = |pid| format!("u0_a60 {pid} 1 9 9 0 0 S {package}\n");
            let own = state.app.pid.filter(|_| lists_all).map(row);
            Some(format!("USER PID PPID NAME\n{}", own.unwrap_or_default()))
        }
        _ => None,
    }
}

fn pm(state: &mut State, words: &[&str], package: &str) -> Option<String> {
    let is_installed = state.kept.install.is_some();
    Some(match *words {
        ["list", "packages", "-u"] => {
            let own = is_installed.then(|| format!("package:{package}\n"));
            format!(
                "package:android\npackage:{package}.debug\n{}",
                own.unwrap_or_default()
            )
        }
        ["list", "permissions", "-d", "-g"] => {
            let names = ["READ_CONTACTS", "WRITE_EXTERNAL_STORAGE", "CAMERA"];
            let rows = names.map(|name| format!("  permission:android.permission.{name}\n"));
            format!("Dangerous Permissions:\n\ngroup:any\n{}", rows.concat())
        }
        ["grant", name, _] if name == package => {
            state.app.profile.permissions = Permissions::Allow;
            String::new()
        }
        ["install-create", ref options @ ..] => {
            let bypasses = options.contains(&"--bypass-low-target-sdk-block");
            if bypasses && state.api < 34 || options.contains(&"-R") && state.api < 28 {
                return Some("java.lang.IllegalArgumentException: Unknown option\n".into());
            }
            state.parts.clear();
            "Success: created install session [1234]\n".into()
        }
        ["install-write", "-S", size, "1234", _, path] => {
            let length = state.kept.files.get(path)?.len();
            state
                .parts
                .push((size.parse() == Ok(length)).then_some(length)?);
            format!("Success: streamed {size} bytes\n")
        }
        ["install-commit", "1234"] if is_installed && state.faults.clashes => {
            "Failure [INSTALL_FAILED_UPDATE_INCOMPATIBLE: signatures do not match]\n".into()
        }
        ["install-commit", "1234"] => {
            state.kept.install = Some(state.commands.len());
            SUCCESS.into()
        }
        [verb @ ("clear" | "uninstall"), name] if name == package && is_installed => {
            let crashes = state.app.crashes;
            let is_due = |after: &mut usize| crashes >= *after;
            state.is_unplugged |= (state.faults.unplugs_after_crashes.take_if(is_due)).is_some();
            state.app.clear(&mut state.log);
            state.kept.install.take_if(|_| verb == "uninstall");
            SUCCESS.into()
        }
        _ => return None,
    })
}

fn am(state: &mut State, words: &[&str], package: &str) -> Option<String> {
    match *words {
        ["get-current-user"] if state.api >= 24 => return Some("0\n".into()),
        ["get-current-user"] => return Some("usage: am\nError: unknown command\n".into()),
        ["reset-dropbox-rate-limiter"] if state.api >= 34 => state.log.anr_allowance = 6,
        ["force-stop", name] if name == package => state.app.stop(&mut state.log),
        ["kill", name] if name == package => {
            if state.app.screen.surface == Surface::Home {
                state.app.perform(&Action::Kill, &mut state.log);
                state.app.pid = None;
            }
        }
        ["start", ref options @ ..] if state.kept.install.is_some() => {
            let after = |flag| Some(*options.iter().skip_while(|&&it| it != flag).nth(1)?);
            let action = match after("-a") {
                Some("android.intent.action.MAIN") => Action::Launch,
                Some("android.intent.action.VIEW") => Action::OpenLink {
                    url: after("-d")?.into(),
                },
                Some(_) => return None,
                None => Action::OpenActivity {
                    name: after("-n")?.split_once('/')?.1.into(),
                },
            };
            let settings = state.kept.settings.iter();
            let settings: Vec<_> = settings.filter_map(|it| effect(it.0, it.1)).collect();
            (state.app).start(&action, &settings, state.api, &mut state.log);
            return Some(format!("Starting: Intent {{ {} }}\n", options.join(" ")));
        }
        _ => return None,
    }
    Some(String::new())
}

fn cmd(state: &mut State, words: &[&str]) -> Option<String> {
    match (words, state.api) {
        (["uimode", "night", mode @ ..], 26..) => {
            if let [mode] = mode {
                set(state, "uimode night", Some(mode));
            }
            return Some(format!(
                "Night mode: {}\n",
                state.kept.settings["uimode night"]
            ));
        }
        (["connectivity", "airplane-mode"], 28..) => {
            return Some(format!("{}\n", state.kept.settings[AIRPLANE_MODE]));
        }
        // This owner keeps Wi-Fi on in airplane mode.
        (["connectivity", "airplane-mode", verb], 28..) => {
            set(state, AIRPLANE_MODE, Some(&format!("{verb}d")));
            if state.kept.settings["global wifi_on"] != "0" {
                let wifi = if *verb == "enable" { "2" } else { "1" };
                set(state, "global wifi_on", Some(wifi));
            }
        }
        (["connectivity", ..], _) => return Some("No shell command implementation.\n".into()),
        _ => return None,
    }
    Some(String::new())
}
