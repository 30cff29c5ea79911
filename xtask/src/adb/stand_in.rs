//! A phone on loopback: its port, and the services that its adbd offers.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::state::State;
use super::wire::{self, Channel, Greeting, Service};
use super::{shell, u2};

type Shared = Arc<Mutex<State>>;

/// It answers as one version of Android does, and runs one app on the embedded device.
pub struct StandIn {
    address: SocketAddr,
    state: Shared,
}

impl StandIn {
    /// The app runs on the embedded device's `runs_on`, whatever `api` the phone claims.
    pub fn new(apk: &Path, api: u32, runs_on: u32) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let address = listener.local_addr()?;
        let state = Arc::new(Mutex::new(State::new(apk, api, runs_on)?));
        let weak = Arc::downgrade(&state);
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let Some(state) = weak.upgrade().filter(|it| !it.lock().unwrap().is_gone) else {
                    return;
                };
                let greeting = greeting(&state.lock().unwrap());
                thread::spawn(move || wire::serve(socket, &greeting, |name| open(&state, name)));
            }
        });
        Ok(Self { address, state })
    }

    pub fn serial(&self) -> String {
        self.address.to_string()
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        if let Ok(mut state) = self.state.lock() {
            state.is_gone = true;
            state.app.power_off();
        }
        // Wakes the thread that listens.
        let _ = TcpStream::connect(self.address);
    }
}

fn greeting(state: &State) -> Greeting {
    let (features, payload) = match state.api {
        _ if state.is_unplugged => return Greeting::Silent,
        _ if state.faults.is_unauthorized => return Greeting::Unauthorized,
        ..24 => ("", 4096),
        _ => ("features=shell_v2,cmd", 256 << 10),
    };
    let banner = format!("device::ro.product.model=StandIn;{features}");
    Greeting::Ready { banner, payload }
}

fn open(shared: &Shared, name: &str) -> Option<Service> {
    let (kind, rest) = name.split_once(':')?;
    let serve: fn(&Shared, &str, Channel) -> io::Result<()> = match kind {
        "exec" => exec,
        "shell" => long_running,
        "sync" => sync,
        "tcp" if shared.lock().unwrap().u2_port.as_deref() == Some(rest) => {
            |shared, _, channel| u2::answer(shared, channel)
        }
        _ => return None,
    };
    let (shared, rest) = (shared.clone(), rest.to_string());
    Some(Box::new(move |channel| {
        drop(serve(&shared, &rest, channel))
    }))
}

fn exec(shared: &Shared, script: &str, mut channel: Channel) -> io::Result<()> {
    let mut state = shared.lock().unwrap();
    let output = shell::run(&mut state, script);
    if state.is_unplugged {
        channel.pull_the_cable();
    }
    drop(state);
    channel.write_all(&output)
}

/// logcat or the fast driver's server, on a terminal that is hung up when the stream closes.
fn long_running(shared: &Shared, script: &str, mut channel: Channel) -> io::Result<()> {
    let words = shlex::split(script).unwrap_or_default();
    let (sender, lines) = mpsc::channel::<String>();
    let mut state = shared.lock().unwrap();
    state.commands.push(words.clone());
    let (api, is_logcat) = (state.api, words[0] == "logcat");
    if is_logcat {
        let tags = words
            .iter()
            .filter_map(|word| Some(word.split_once(':')?.0));
        state
            .log
            .follow(tags.map(String::from).collect(), sender.clone());
    } else if let Err(trace) = u2::start(&mut state, &words) {
        drop(state);
        return channel.write_all(trace.as_bytes());
    }
    drop(state);
    while !channel.is_hung_up() {
        match lines.recv_timeout(Duration::from_millis(20)) {
            Ok(line) if api < 24 => drop(channel.write_all(line.replace('\n', "\r\n").as_bytes())),
            Ok(line) => drop(channel.write_all(line.as_bytes())),
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {}
        }
    }
    if !is_logcat {
        shared.lock().unwrap().u2_port = None;
    }
    Ok(())
}

fn sync(shared: &Shared, _: &str, mut channel: Channel) -> io::Result<()> {
    let (mut path, mut content) = (String::new(), Vec::new());
    loop {
        let mut header = [[0; 4]; 2];
        channel.read_exact(header.as_flattened_mut())?;
        let mut body = || {
            let mut bytes = vec![0; u32::from_le_bytes(header[1]) as usize];
            channel.read_exact(&mut bytes).map(|()| bytes)
        };
        match &header[0] {
            b"SEND" => path = String::from_utf8_lossy(&body()?).into(),
            b"DATA" => content.extend(body()?),
            b"DONE" => {
                let (path, _mode) = path.rsplit_once(',').unwrap_or_default();
                let mut state = shared.lock().unwrap();
                state.commands.push(vec!["push".into(), path.into()]);
                (state.kept.files).insert(path.into(), std::mem::take(&mut content));
                drop(state);
                channel.write_all(b"OKAY\0\0\0\0")?;
            }
            _ => return Ok(()),
        }
    }
}
