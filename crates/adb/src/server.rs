//! The user's adb server: where it is, how it is asked, and which device is meant.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Result, unavailable};

const DEFAULT_PORT: &str = "5037";
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Debug)]
pub struct Server {
    /// As `host:port`.
    address: String,
    /// The environment names it.
    is_named: bool,
}

/// A device as the server lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attached {
    pub serial: String,
    /// `device` when it is ready.
    pub state: String,
}

impl Server {
    /// The one that adb's own environment variables name.
    pub fn from_environment() -> Result<Self> {
        Self::named_by(variable)
    }

    pub fn on_port(port: u16) -> Self {
        Self {
            address: format!("127.0.0.1:{port}"),
            is_named: true,
        }
    }

    fn named_by(variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let (host, port) = match variable("ADB_SERVER_SOCKET") {
            Some(socket) => {
                let place = socket.strip_prefix("tcp:").ok_or_else(|| {
                    unavailable(format!(
                        "ADB_SERVER_SOCKET is {socket}, but only tcp:[HOST:]PORT is supported"
                    ))
                })?;
                match place.rsplit_once(':') {
                    Some((host, port)) => (Some(host.into()), Some(port.into())),
                    None => (None, Some(place.into())),
                }
            }
            None => (
                variable("ANDROID_ADB_SERVER_ADDRESS"),
                variable("ANDROID_ADB_SERVER_PORT"),
            ),
        };
        let is_named = host.is_some() || port.is_some();
        let host = host.unwrap_or("127.0.0.1".into());
        let address = format!("{host}:{}", port.as_deref().unwrap_or(DEFAULT_PORT));
        Ok(Self { address, is_named })
    }

    /// False for a user who has never run adb, which makes a key when it first starts.
    pub fn may_be_running(&self) -> bool {
        let has_key = |home: PathBuf| home.join(".android/adbkey").exists();
        self.is_named || std::env::home_dir().is_some_and(has_key)
    }

    /// Starts the server, as any adb command would, unless it runs already or on another machine.
    pub fn start(&self) -> Result<()> {
        let is_local = |it: &SocketAddr| it.ip().is_loopback();
        let local = self.addresses().into_iter().flatten().find(is_local);
        let Some(local) = local.filter(|_| self.connect().is_err()) else {
            return Ok(());
        };
        let of_sdk = variable("ANDROID_HOME").map(|sdk| format!("{sdk}/platform-tools/adb"));
        let program = of_sdk.filter(|path| PathBuf::from(path).exists());
        let status = Command::new(program.as_deref().unwrap_or("adb"))
            .args(["-L", &format!("tcp:{}", local.port()), "start-server"])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        match status {
            Ok(status) if status.success() => Ok(()),
            Ok(_) => Err(unavailable(
                "the adb server did not start; `adb start-server` shows why",
            )),
            Err(cause) => Err(unavailable(format!(
                "no adb server runs, and adb cannot be started ({cause}); install it, as with \
                 `apt install adb` or `brew install android-platform-tools`, or set ANDROID_HOME"
            ))),
        }
    }

    /// Asks the server alone: no device hears of it.
    pub fn devices(&self) -> Result<Vec<Attached>> {
        let list = || {
            let mut socket = self.connect()?;
            socket.set_read_timeout(Some(PATIENCE))?;
            request(&mut socket, "host:devices")?;
            counted_text(&mut socket)
        };
        let list = list().map_err(|cause: io::Error| {
            let address = &self.address;
            unavailable(format!("no adb server answers at {address} ({cause})"))
        })?;
        let rows = list.lines().filter_map(|line| line.split_once('\t'));
        let attached = rows.map(|(serial, state)| Attached {
            serial: serial.into(),
            state: state.into(),
        });
        Ok(attached.collect())
    }

    /// The device that `serial` or else `ANDROID_SERIAL` names, or the only one.
    pub(crate) fn choose(&self, serial: Option<&str>) -> Result<String> {
        self.start()?;
        let named = serial.map(String::from).or(variable("ANDROID_SERIAL"));
        choose(&self.devices()?, named.as_deref()).map_err(unavailable)
    }

    pub(crate) fn connect(&self) -> io::Result<TcpStream> {
        let mut outcome = Err(io::ErrorKind::AddrNotAvailable.into());
        for address in self.addresses()? {
            outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, PATIENCE));
        }
        let socket = outcome?;
        socket.set_nodelay(true)?;
        Ok(socket)
    }

    fn addresses(&self) -> io::Result<impl Iterator<Item = SocketAddr>> {
        self.address.to_socket_addrs()
    }
}

impl Attached {
    /// Why it cannot be used and how to mend that, to follow its serial.
    pub fn trouble(&self) -> Option<String> {
        Some(match self.state.as_str() {
            "device" => return None,
            "unauthorized" | "authorizing" => {
                "is unauthorized: unlock it and accept \"Allow USB debugging?\"; if it does not \
                 ask, choose \"Revoke USB debugging authorizations\" in its Developer options and \
                 plug it in again"
                    .into()
            }
            "offline" | "connecting" => {
                "is offline: wait until it has booted, or plug it in again, or run \
                 `adb reconnect offline`"
                    .into()
            }
            state if state.starts_with("no permissions") => {
                "may not be opened by this user: add a udev rule for it, as \
                 `apt install android-sdk-platform-tools-common` does, and join the group plugdev"
                    .into()
            }
            state => format!("is in the state \"{state}\": boot it into Android"),
        })
    }
}

/// A device that is not ready counts too: it may be the one that was meant.
fn choose(attached: &[Attached], named: Option<&str>) -> std::result::Result<String, String> {
    let serials: Vec<_> = attached.iter().map(|it| it.serial.as_str()).collect();
    let serials = serials.join(", ");
    let chosen = match (attached, named) {
        ([], _) => Err(
            "no device is attached; start an emulator, or plug in a phone with USB debugging on"
                .into(),
        ),
        (_, Some(named)) => (attached.iter().find(|it| it.serial == named))
            .ok_or(format!("{named} is not attached; these are: {serials}")),
        ([only], None) => Ok(only),
        (_, None) => Err(format!(
            "several devices are attached; name one as adb:SERIAL, from: {serials}"
        )),
    }?;
    match chosen.trouble() {
        Some(trouble) => Err(format!("{} {trouble}", chosen.serial)),
        None => Ok(chosen.serial.clone()),
    }
}

/// Sends one request. A refusal is an error with the server's words.
pub(crate) fn request(stream: &mut (impl Read + Write), text: &str) -> io::Result<()> {
    stream.write_all(format!("{:04x}{text}", text.len()).as_bytes())?;
    let mut status = [0; 4];
    stream.read_exact(&mut status)?;
    match &status {
        b"OKAY" => Ok(()),
        b"FAIL" => Err(io::Error::other(counted_text(stream)?)),
        _ => Err(io::Error::other("it does not speak adb's protocol")),
    }
}

fn counted_text(stream: &mut impl Read) -> io::Result<String> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let length = usize::from_str_radix(&String::from_utf8_lossy(&length), 16);
    let mut text = vec![0; length.map_err(io::Error::other)?];
    stream.read_exact(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into())
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(variables: &[(&str, &str)]) -> Option<String> {
        let variable = |name: &str| Some(variables.iter().find(|it| it.0 == name)?.1.to_string());
        Some(Server::named_by(variable).ok()?.address)
    }

    #[test]
    fn the_socket_variable_wins_over_address_and_port() {
        let port = ("ANDROID_ADB_SERVER_PORT", "7");
        let host = ("ANDROID_ADB_SERVER_ADDRESS", "lab");
        let socket = |text| ("ADB_SERVER_SOCKET", text);
        assert_eq!(address(&[]).unwrap(), "127.0.0.1:5037");
        assert_eq!(address(&[port, host]).unwrap(), "lab:7");
        assert_eq!(address(&[port, socket("tcp:9")]).unwrap(), "127.0.0.1:9");
        assert_eq!(address(&[socket("tcp:[::1]:9")]).unwrap(), "[::1]:9");
        assert_eq!(address(&[socket("vsock:1")]), None);
    }

    #[test]
    fn a_device_that_is_not_ready_still_makes_the_choice_ambiguous() {
        let attached = [("a", "device"), ("b", "offline")].map(|(serial, state)| Attached {
            serial: serial.into(),
            state: state.into(),
        });
        let refusal = |named| choose(&attached, named).unwrap_err();
        assert!(refusal(None).starts_with("several"));
        assert!(refusal(Some("b")).starts_with("b is offline"));
        assert!(refusal(Some("c")).ends_with("a, b"));
        assert_eq!(choose(&attached, Some("a")).unwrap(), "a");
        assert_eq!(choose(&attached[..1], None).unwrap(), "a");
    }
}
