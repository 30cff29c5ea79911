use anyhow::Result;
use reenact_adb::{Server, check_up};
use reenact_cache::{Cache, size};
use reenact_embedded::{Confinement, Jdk, Maven, Setup, SetupError};
use reenact_language::ModelFiles;
use reenact_search::SCHEMA;
use serde::Serialize;

use super::Answer;
use crate::prose::Prose;
use crate::{arguments, exit, terminal};

#[derive(Serialize)]
struct Diagnosis {
    schema: u32,
    /// Nothing is missing.
    ready: bool,
    checks: Vec<Check>,
}

#[derive(Serialize)]
struct Check {
    name: &'static str,
    status: Status,
    detail: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Ok,
    /// The first use sees to it.
    Pending,
    /// It keeps no app from running on the embedded device.
    Notice,
    Missing,
}

impl Check {
    fn required(name: &'static str, found: Result<String, impl ToString>) -> Self {
        let (status, detail) = match found {
            Ok(detail) => (Status::Ok, detail),
            Err(error) => (Status::Missing, error.to_string()),
        };
        Self {
            name,
            status,
            detail,
        }
    }

    fn of_setup(name: &'static str, done: Option<String>, pending: &str) -> Self {
        let (status, detail) = match done {
            Some(detail) => (Status::Ok, detail),
            None => (Status::Pending, pending.into()),
        };
        Self {
            name,
            status,
            detail,
        }
    }
}

pub fn run(arguments: arguments::Doctor) -> Result<Answer> {
    if arguments.install {
        install(arguments.android)?;
    }
    let checks = match &arguments.device {
        Some(phone) => phone_checks(phone)?,
        None => checks().into_iter().chain(attached()).collect(),
    };
    let ready = checks.iter().all(|check| check.status != Status::Missing);
    let mut text = Prose::default();
    for Check {
        name,
        status,
        detail,
    } in &checks
    {
        let status = match status {
            Status::Ok => "ok",
            Status::Pending => "pending",
            Status::Notice => "notice",
            Status::Missing => "MISSING",
        };
        text.field(name, &format!("{status:<9}{detail}"));
    }
    text.blank();
    text.line(
        0,
        if ready {
            "Ready to run apps."
        } else {
            "Not ready: mend what is missing."
        },
    );
    Ok(Answer {
        text: text.finish(),
        json: terminal::json(&Diagnosis {
            schema: SCHEMA,
            ready,
            checks,
        })?,
        exit: if ready {
            exit::SUCCESS
        } else {
            exit::BAD_INPUT
        },
    })
}

fn install(mut levels: Vec<u32>) -> Result<()> {
    let cache = Cache::open()?;
    let setup = Setup::new(cache.clone(), Jdk::find()?);
    if levels.is_empty() {
        levels.extend(setup.android_versions().last());
    }
    for api in levels {
        setup.complete(api, &terminal::show_setup)?;
    }
    ModelFiles::fetch(&cache, &terminal::show_setup)?;
    Ok(())
}

fn checks() -> Vec<Check> {
    let (jdk, cache) = (Jdk::find(), Cache::open());
    let jdk_name = |jdk: &Jdk| format!("{} at {}", jdk.version, jdk.home.display());
    let maven = Maven::find().map(|maven| maven.program.display().to_string());
    let confinement = Confinement::mechanism().map_err(SetupError::NoConfinement);
    let mut checks = vec![
        Check::required("JDK", jdk.as_ref().map(jdk_name)),
        Check::required("Maven", maven),
        Check::required("Confinement", confinement.map(String::from)),
        Check::required(
            "Cache",
            cache.as_ref().map(|it| it.root().display().to_string()),
        ),
    ];
    let Ok(cache) = cache else {
        return checks;
    };
    let model = ModelFiles::are_cached(&cache).then(|| "downloaded".into());
    checks.push(Check::of_setup(
        "Model",
        model,
        "the first `reproduce` downloads it (91 MB)",
    ));
    if let Ok(jdk) = jdk {
        checks.extend(device_checks(&Setup::new(cache, jdk)));
    }
    checks
}

fn device_checks(setup: &Setup) -> [Check; 2] {
    let levels = setup.android_versions();
    let (oldest, newest) = (levels[0], levels[levels.len() - 1]);
    let range =
        format!("API levels {oldest} to {newest} run on this JDK, each fetched on first use");
    let installed = setup.installed_versions();
    let offline = installed.map(|levels| format!("{range}; ready offline: {levels}"));
    let bytes = size(setup.bytes_to_download(newest).unwrap_or_default());
    let pending = format!("{range}; the first use downloads up to {bytes}");
    [
        device_check(setup),
        Check::of_setup("Android", offline, &pending),
    ]
}

fn device_check(setup: &Setup) -> Check {
    let compiler = setup.jdk().require_compiler();
    if setup.needs_compiler() && compiler.is_err() {
        return Check::required("Device", compiler.map(|()| String::new()));
    }
    let carried = setup.carried_build().map(|_| "carried by the package");
    let built = carried.or(setup.is_built().then_some("built"));
    let pending = "the first use builds it, or `reenact doctor --install`";
    Check::of_setup("Device", built.map(String::from), pending)
}

/// What a running adb server lists. No server is started, and no device is touched.
fn attached() -> Vec<Check> {
    let check = |status, detail| Check {
        name: "adb",
        status,
        detail,
    };
    let listed = Server::from_environment().and_then(|server| match server.may_be_running() {
        true => server.devices(),
        false => Ok(Vec::new()),
    });
    let none = |cause| format!("{cause}; only --device adb and --confirm-on need one");
    let devices = match listed {
        Ok(devices) if !devices.is_empty() => devices,
        Ok(_) => return vec![check(Status::Ok, none("no phone is known".into()))],
        Err(error) => return vec![check(Status::Ok, none(error.to_string()))],
    };
    let describe = |device: &reenact_adb::Attached| {
        let serial = &device.serial;
        match device.trouble() {
            Some(trouble) => check(Status::Notice, format!("{serial} {trouble}")),
            None => check(
                Status::Ok,
                format!("{serial} is attached; `reenact doctor --device adb:{serial}` checks it"),
            ),
        }
    };
    devices.iter().map(describe).collect()
}

fn phone_checks(phone: &arguments::app::Phone) -> Result<Vec<Check>> {
    let (server, cache) = (Server::from_environment()?, Cache::open()?);
    terminal::show_status("Checking the phone");
    let findings = check_up(server, phone.serial.as_deref(), &cache).into_iter();
    let checks = findings.map(|it| Check::required(it.name, it.outcome));
    Ok(checks.collect())
}
