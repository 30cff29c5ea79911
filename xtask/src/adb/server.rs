//! A real adb server of our own, which knows only the phones that it is told of.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::StandIn;

pub struct PrivateServer {
    pub port: u16,
    process: Child,
    home: TempDir,
}

impl PrivateServer {
    /// It is handed a socket that is already bound, so no other program can get its port.
    pub fn start() -> Result<Self> {
        let (listener, home) = (TcpListener::bind("127.0.0.1:0")?, TempDir::new()?);
        std::fs::write(home.path().join("u2.jar"), "The stand-in plays the server.")?;
        let port = listener.local_addr()?.port();
        let process = Command::new("adb")
            .args(["-L", "acceptfd:0", "nodaemon", "server"])
            .envs([("ADB_USB", "0"), ("ADB_MDNS", "0"), ("ADB_EMU", "0")])
            .envs([("HOME", home.path()), ("TMPDIR", home.path())])
            .env_remove("ADB_VENDOR_KEYS")
            .stdin(OwnedFd::from(listener))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot run adb; install it, as with `apt install adb`")?;
        Ok(Self {
            port,
            process,
            home,
        })
    }

    /// What makes `reenact` use this server, and download no driver.
    pub fn environment(&self) -> [(&'static str, OsString); 3] {
        let socket = format!("tcp:127.0.0.1:{}", self.port);
        [
            ("ADB_SERVER_SOCKET", socket.into()),
            ("ANDROID_SERIAL", OsString::new()),
            ("REENACT_U2_JAR", self.jar().into()),
        ]
    }

    pub fn jar(&self) -> std::path::PathBuf {
        self.home.path().join("u2.jar")
    }

    /// Plugs a phone in, for the first time or again.
    pub fn attach(&self, phone: &StandIn) -> Result<()> {
        let serial = phone.serial();
        self.ask(&format!("host:disconnect:{serial}"))?;
        phone.state().is_unplugged = false;
        // The server forgets a device a moment after it has said so.
        while self.ask("host:devices")?.contains(&serial) {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        self.ask(&format!("host:connect:{serial}")).map(drop)
    }

    fn ask(&self, request: &str) -> Result<String> {
        let mut socket = TcpStream::connect(("127.0.0.1", self.port))?;
        write!(socket, "{:04x}{request}", request.len())?;
        let mut answer = String::new();
        socket.read_to_string(&mut answer)?;
        Ok(answer)
    }
}

impl Drop for PrivateServer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
