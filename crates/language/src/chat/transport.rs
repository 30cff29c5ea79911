//! One request to a chat model, with its time-outs and retries.

use std::time::{Duration, Instant, SystemTime};

use serde_json::Value;
use ureq::http::Response;
use ureq::{Agent, Body, Timeout};

use super::ChatError;
use super::endpoint::{Endpoint, Reply};

const CONNECT_LIMIT: Duration = Duration::from_secs(10);
const REQUEST_LIMIT: Duration = Duration::from_secs(300);
const MOST_RETRIES: u32 = 3;
/// It doubles with each retry.
const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_COMPLAINT: usize = 300;

pub(super) fn agent(endpoint: &Endpoint) -> Agent {
    reenact_cache::web::client(endpoint.is_local)
        // A redirect would take the key and the report to a host that the user did not name.
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_connect(Some(CONNECT_LIMIT))
        .build()
        .into()
}

pub(super) fn send(
    agent: &Agent,
    endpoint: &Endpoint,
    mut request: Value,
    deadline: Instant,
) -> Result<Reply, ChatError> {
    let time_left = || deadline.saturating_duration_since(Instant::now());
    let failed = |cause: &str| ChatError::Server {
        url: endpoint.url.clone(),
        cause: format!("{:.LONGEST_COMPLAINT$}", endpoint.redact(cause)),
    };
    let mut retries = 0;
    loop {
        let limit = time_left().min(REQUEST_LIMIT);
        if limit.is_zero() {
            return Err(ChatError::OutOfTime);
        }
        let (cause, asked_pause) = match post(agent, endpoint, &request, limit) {
            Err(ureq::Error::Timeout(why)) if why != Timeout::Connect && limit < REQUEST_LIMIT => {
                return Err(ChatError::OutOfTime);
            }
            Err(error) => (error.to_string(), None),
            Ok(Answered {
                status: 200, body, ..
            }) => {
                let reply = endpoint.reply(&body);
                return reply.ok_or_else(|| failed("its answer is not that of a chat API"));
            }
            // Reasoning models take no temperature.
            Ok(Answered {
                status: 400, body, ..
            }) if body.contains("temperature") && drop_temperature(&mut request) => {
                continue;
            }
            Ok(answered) if matches!(answered.status, 408 | 429 | 500..) => {
                (answered.complaint(), answered.retry_after)
            }
            Ok(answered) => return Err(failed(&answered.complaint())),
        };
        let pause = asked_pause.unwrap_or(FIRST_PAUSE * (1 << retries));
        if retries == MOST_RETRIES || pause >= time_left() {
            return Err(failed(&cause));
        }
        std::thread::sleep(pause);
        retries += 1;
    }
}

fn drop_temperature(request: &mut Value) -> bool {
    (request.as_object_mut()).is_some_and(|fields| fields.remove("temperature").is_some())
}

struct Answered {
    status: u16,
    retry_after: Option<Duration>,
    body: String,
}

impl Answered {
    fn complaint(&self) -> String {
        let body: Value = serde_json::from_str(&self.body).unwrap_or_default();
        let told = body["error"]["message"].as_str().or(body["error"].as_str());
        let advice = match self.status {
            401 | 403 => " (the key comes from REENACT_LLM_KEY)",
            404 => " (check the URL and the model's name)",
            _ => "",
        };
        let told = told.map(|told| format!(": {told}")).unwrap_or_default();
        format!("status {}{advice}{told}", self.status)
    }
}

fn post(
    agent: &Agent,
    endpoint: &Endpoint,
    request: &Value,
    limit: Duration,
) -> Result<Answered, ureq::Error> {
    let mut post = agent.post(&endpoint.url);
    for (name, value) in endpoint.headers() {
        post = post.header(name, value);
    }
    let post = post.config().timeout_global(Some(limit)).build();
    let mut response: Response<Body> = post.send(request.to_string())?;
    let retry_after = response.headers().get("retry-after");
    Ok(Answered {
        status: response.status().as_u16(),
        retry_after: retry_after.and_then(|value| pause(value.to_str().ok()?, SystemTime::now())),
        body: response.body_mut().read_to_string()?,
    })
}

/// `Retry-After` holds seconds or a date.
fn pause(value: &str, now: SystemTime) -> Option<Duration> {
    match value.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => {
            let date = httpdate::parse_http_date(value).ok()?;
            Some(date.duration_since(now).unwrap_or_default())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_silent_server_is_left_at_the_deadline() {
        let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", silent.local_addr().unwrap());
        let endpoint = Endpoint::new(&url, "model").unwrap();
        let deadline = Instant::now() + Duration::from_millis(100);
        let sent = send(&agent(&endpoint), &endpoint, Value::Null, deadline);
        assert!(matches!(sent, Err(ChatError::OutOfTime)));
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let seconds = |value| pause(value, SystemTime::UNIX_EPOCH).map(|it| it.as_secs());
        assert_eq!(seconds("7"), Some(7));
        assert_eq!(seconds("Thu, 01 Jan 1970 00:01:00 GMT"), Some(60));
        assert_eq!((seconds("-1"), seconds("soon")), (None, None));
    }
}
