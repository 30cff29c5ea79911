//! The protocol between an adb server and a phone's adbd.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

const VERSION: u32 = 0x0100_0000;

/// How a phone answers the server's first word.
pub enum Greeting {
    Ready {
        banner: String,
        payload: usize,
    },
    /// Its owner has not accepted this machine's key.
    Unauthorized,
    Silent,
}

pub type Service = Box<dyn FnOnce(Channel) + Send>;

/// One stream. Dropping it closes it.
pub struct Channel {
    cable: Cable,
    /// Ours, and the server's.
    ids: (u32, u32),
    payload: usize,
    incoming: Receiver<Vec<u8>>,
    acknowledged: Receiver<()>,
    unread: VecDeque<u8>,
}

#[derive(Clone)]
struct Cable(Arc<Mutex<TcpStream>>);

impl Cable {
    fn send(&self, command: &[u8; 4], (first, second): (u32, u32), body: &[u8]) -> io::Result<()> {
        let command = u32::from_le_bytes(*command);
        let checksum = body.iter().copied().map(u32::from).sum();
        let header = [
            command,
            first,
            second,
            body.len() as u32,
            checksum,
            !command,
        ];
        let packet = [header.map(u32::to_le_bytes).as_flattened(), body].concat();
        self.0.lock().unwrap().write_all(&packet)
    }
}

/// Serves one connection until it ends. `open` refuses a service with `None`.
pub fn serve(
    mut socket: TcpStream,
    greeting: &Greeting,
    open: impl Fn(&str) -> Option<Service>,
) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let cable = Cable(Arc::new(Mutex::new(socket.try_clone()?)));
    let mut streams: HashMap<u32, (Sender<Vec<u8>>, Sender<()>)> = HashMap::new();
    loop {
        let mut header = [[0; 4]; 6];
        socket.read_exact(header.as_flattened_mut())?;
        let [_, theirs, ours, length, ..] = header.map(u32::from_le_bytes);
        let mut body = vec![0; length as usize];
        socket.read_exact(&mut body)?;
        match (&header[0], greeting) {
            (b"CNXN", Greeting::Ready { banner, payload }) => {
                cable.send(b"CNXN", (VERSION, *payload as u32), banner.as_bytes())?;
            }
            // The third kind of AUTH is the key itself, which a phone would now ask about.
            (b"AUTH", _) if theirs == 3 => {}
            (b"CNXN" | b"AUTH", Greeting::Unauthorized) => cable.send(b"AUTH", (1, 0), &[7; 20])?,
            (b"OPEN", &Greeting::Ready { payload, .. }) => {
                let Some(service) = open(String::from_utf8_lossy(&body).trim_end_matches('\0'))
                else {
                    cable.send(b"CLSE", (0, theirs), &[])?;
                    continue;
                };
                let ((give, incoming), (acknowledge, acknowledged)) =
                    (mpsc::channel(), mpsc::channel());
                streams.insert(theirs, (give, acknowledge));
                cable.send(b"OKAY", (theirs, theirs), &[])?;
                let channel = Channel {
                    cable: cable.clone(),
                    ids: (theirs, theirs),
                    payload,
                    incoming,
                    acknowledged,
                    unread: VecDeque::new(),
                };
                thread::spawn(move || service(channel));
            }
            (b"WRTE", _) => {
                cable.send(b"OKAY", (ours, theirs), &[])?;
                streams.get(&ours).map(|(give, _)| give.send(body));
            }
            (b"OKAY", _) => drop(streams.get(&ours).map(|(_, it)| it.send(()))),
            (b"CLSE", _) => drop(streams.remove(&ours)),
            _ => {}
        }
    }
}

impl Channel {
    /// Whether the server has closed it. What it has sent meanwhile is dropped.
    pub fn is_hung_up(&self) -> bool {
        self.incoming.try_recv() == Err(mpsc::TryRecvError::Disconnected)
    }

    /// Ends the whole connection.
    pub fn pull_the_cable(&self) {
        let _ = self.cable.0.lock().unwrap().shutdown(Shutdown::Both);
    }
}

impl Read for Channel {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            self.unread = self.incoming.recv().unwrap_or_default().into();
        }
        self.unread.read(buffer)
    }
}

impl Write for Channel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = bytes.len().min(self.payload);
        self.cable.send(b"WRTE", self.ids, &bytes[..length])?;
        self.acknowledged.recv().map_err(io::Error::other)?;
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        let _ = self.cable.send(b"CLSE", self.ids, &[]);
    }
}
