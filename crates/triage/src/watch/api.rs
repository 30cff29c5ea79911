//! Requests to a service, one at a time, and what its refusals mean.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use reenact_cache::web;
use serde_json::Value;
use ureq::config::RedirectAuthHeaders;
use ureq::http::{HeaderMap, Response, Uri};
use ureq::{Agent, Body};

use super::now;

const REQUEST_LIMIT: Duration = Duration::from_secs(60);
const MOST_BYTES: u64 = 64 << 20;
/// GitHub asks for a minute where it names no time, and Google's shortest quota is a minute's.
const USUAL_PAUSE: u64 = 60;
const LONGEST_PAUSE: u64 = 24 * 3600;
const LONGEST_COMPLAINT: usize = 300;

/// Why a poll stops early.
pub enum Halt {
    /// A rate limit, and the time at which it ends.
    Until(u64),
    Unreachable(String),
    Refused(anyhow::Error),
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Self {
        Self::Refused(error)
    }
}

pub struct Api {
    pub agent: Agent,
    /// With no slash at its end.
    pub base: String,
}

pub struct Answer {
    headers: HeaderMap,
    /// Null for "304 Not Modified".
    pub json: Value,
}

impl Api {
    pub fn new(base: &str) -> Result<Self> {
        let uri: Uri = base
            .parse()
            .ok()
            .with_context(|| format!("{base} is not a URL"))?;
        let is_local = web::is_local(&uri);
        ensure!(
            uri.scheme_str() == Some("https") || uri.scheme_str() == Some("http") && is_local,
            "{base} must begin with https://, since a token may be sent to it"
        );
        let config = web::client(is_local)
            .user_agent(concat!("reenact/", env!("CARGO_PKG_VERSION")))
            // GitHub redirects for a repository that was renamed.
            .redirect_auth_headers(RedirectAuthHeaders::SameHost)
            .http_status_as_error(false)
            .timeout_global(Some(REQUEST_LIMIT));
        Ok(Self {
            agent: config.build().into(),
            base: base.trim_end_matches('/').into(),
        })
    }
}

impl Answer {
    /// `advice` says what to check if the service refuses for good.
    pub fn of(sent: Result<Response<Body>, ureq::Error>, advice: &str) -> Result<Self, Halt> {
        let unreachable = |error: ureq::Error| Halt::Unreachable(error.to_string());
        let (head, mut body) = sent.map_err(unreachable)?.into_parts();
        let bytes = body.with_config().limit(MOST_BYTES).read_to_vec();
        let answer = Self {
            headers: head.headers,
            json: serde_json::from_slice(&bytes.map_err(unreachable)?).unwrap_or_default(),
        };
        let status = head.status.as_u16();
        let told = ["/message", "/error/message", "/error_description"].iter();
        let told = told
            .filter_map(|it| answer.json.pointer(it)?.as_str())
            .next();
        let complaint = format!(
            "status {status}: {:.LONGEST_COMPLAINT$}",
            told.unwrap_or("no reason given")
        );
        let lower = complaint.to_lowercase();
        let speaks_of_limit =
            status == 429 || lower.contains("rate limit") || lower.contains("quota");
        match (status, answer.pause()) {
            (200, _) if answer.json.is_null() => {
                Err(Halt::Unreachable("its answer is not JSON".into()))
            }
            (200 | 304, _) => Ok(answer),
            (403 | 429 | 503, Some(until)) => Err(Halt::Until(until)),
            (403 | 429, None) if speaks_of_limit => Err(Halt::Until(now() + USUAL_PAUSE)),
            (408 | 500.., _) => Err(Halt::Unreachable(complaint)),
            _ => Err(anyhow!("{complaint}; {advice}").into()),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The time before which the service wants no further request.
    pub fn pause(&self) -> Option<u64> {
        let number = |name| self.header(name)?.parse::<u64>().ok();
        let reset =
            number("x-ratelimit-reset").filter(|_| number("x-ratelimit-remaining") == Some(0));
        let until = number("retry-after")
            .map(|it| now().saturating_add(it))
            .or(reset)?;
        Some(until.min(now() + LONGEST_PAUSE))
    }
}
