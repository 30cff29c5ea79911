//! A web API on loopback, whose answers a test scripts.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::Value;

pub struct Service {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Service {
    /// The script gets the service's URL and a whole request. It gives the status, with any headers
    /// on the lines after it, and the body.
    pub fn start(mut script: impl FnMut(&str, &str) -> (String, Value) + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (log, own_url) = (requests.clone(), url.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming() {
                let mut stream = stream.unwrap();
                let (mut reader, mut request) = (BufReader::new(&stream), String::new());
                while reader.read_line(&mut request).unwrap() > 2 {}
                let length = request
                    .lines()
                    .find_map(|it| it.strip_prefix("content-length: "));
                let length = length.map_or(0, |it| it.parse().unwrap());
                reader.take(length).read_to_string(&mut request).unwrap();
                let (head, body) = script(&own_url, &request);
                log.lock().unwrap().push(request);
                let body = if body.is_null() {
                    String::new()
                } else {
                    body.to_string()
                };
                write!(stream, "HTTP/1.1 {head}\r\nConnection: close\r\n\r\n{body}").unwrap();
            }
        });
        Self { url, requests }
    }

    /// Those since the last call.
    pub fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}
