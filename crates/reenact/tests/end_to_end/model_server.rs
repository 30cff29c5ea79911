//! A chat API on loopback, whose answers a test scripts.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

#[derive(Clone)]
pub struct Request {
    /// The request line and the headers, in lower case.
    pub head: String,
    pub body: Value,
}

impl Request {
    pub fn question(&self) -> &str {
        let messages = self.body["messages"].as_array().unwrap();
        messages.last().unwrap()["content"].as_str().unwrap()
    }
}

pub struct Response {
    /// The status, and any more headers on the lines after it.
    pub head: &'static str,
    pub body: Value,
}

impl Response {
    /// In OpenAI's form, for 100 tokens in and 10 out.
    pub fn saying(text: &str) -> Self {
        Self {
            head: "200 OK",
            body: json!({
                "choices": [{ "message": { "role": "assistant", "content": text } }],
                "usage": { "prompt_tokens": 100, "completion_tokens": 10 },
            }),
        }
    }

    pub fn refusing(head: &'static str, message: &str) -> Self {
        let body = json!({ "error": { "message": message } });
        Self { head, body }
    }
}

pub struct ModelServer {
    pub url: String,
    /// Its own, as answers are cached by name and port, and ports come round again.
    pub model: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl ModelServer {
    /// The script gets each request and the number of those before it.
    pub fn start(script: impl Fn(&Request, usize) -> Response + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = requests.clone();
        std::thread::spawn(move || {
            for (number, stream) in listener.incoming().enumerate() {
                let mut stream = stream.unwrap();
                let request = read(&stream);
                let Response { head, body } = script(&request, number);
                log.lock().unwrap().push(request);
                write!(stream, "HTTP/1.1 {head}\r\nConnection: close\r\n\r\n{body}").unwrap();
            }
        });
        let now = std::time::UNIX_EPOCH.elapsed().unwrap();
        let model = format!("scripted-{}", now.as_nanos());
        Self {
            url,
            model,
            requests,
        }
    }

    pub fn options(&self) -> [&str; 4] {
        ["--llm", &self.url, "--model", &self.model]
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn read(stream: &TcpStream) -> Request {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head).unwrap() > 2 {}
    let head = head.to_lowercase();
    let length = head
        .lines()
        .find_map(|it| it.strip_prefix("content-length: "));
    let body = reader.take(length.unwrap().parse().unwrap());
    let body = serde_json::from_reader(body).unwrap();
    Request { head, body }
}
