//! An app's reviews, through the Play Developer API's `reviews.list`. It gives only the last week's.

use std::path::Path;

use anyhow::Result;
use reenact_report::reviews::Review;
use serde::{Deserialize, Serialize};

use super::api::{Answer, Api, Halt};
use super::google_key::GoogleKey;
use super::{Inbox, now};

const ADVICE: &str = "check that the account may read this app's reviews in the Play Console, and that its token has not expired";
/// Google's quota for each app.
const REQUESTS_PER_HOUR: usize = 200;
const HOUR: u64 = 3600;

pub struct Play {
    pub(super) name: String,
    api: Api,
    package: String,
    credentials: Credentials,
}

pub struct Credentials(Proof);

enum Proof {
    Token(String),
    Key(Box<GoogleKey>),
}

impl Credentials {
    /// An OAuth access token, which lasts an hour.
    pub fn token(token: String) -> Self {
        Self(Proof::Token(token))
    }

    /// A service account's key as JSON, from which each poll gets a token.
    pub fn key(path: &Path) -> Result<Self> {
        Ok(Self(Proof::Key(GoogleKey::read(path)?.into())))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Cursor {
    /// Of a pass that was cut short.
    next_page: Option<String>,
    /// When the requests of the last hour were made.
    requests: Vec<u64>,
}

impl Play {
    pub const API: &str = "https://androidpublisher.googleapis.com";

    pub fn new(api: &str, package: &str, credentials: Credentials) -> Result<Self> {
        Ok(Self {
            name: format!("the Play reviews of {package}"),
            api: Api::new(api)?,
            package: package.into(),
            credentials,
        })
    }

    /// The API promises no order and has no `since`, so every pass reads every page.
    pub(super) fn poll(&self, inbox: &Inbox) -> Result<(), Halt> {
        let token = match &self.credentials.0 {
            Proof::Token(token) => token.clone(),
            Proof::Key(key) => key.token()?,
        };
        let url = format!(
            "{}/androidpublisher/v3/applications/{}/reviews",
            self.api.base, self.package
        );
        let mut cursor: Cursor = inbox.cursor()?;
        loop {
            cursor.requests.retain(|time| time + HOUR > now());
            if cursor.requests.len() >= REQUESTS_PER_HOUR {
                return Err(Halt::Until(cursor.requests[0] + HOUR));
            }
            cursor.requests.push(now());
            inbox.keep_cursor(&cursor)?;
            let request = (self.api.agent.get(&url))
                .query("maxResults", "100")
                .query_pairs(cursor.next_page.iter().map(|page| ("token", page)))
                .header("Authorization", format!("Bearer {token}"));
            let page = match Answer::of(request.call(), ADVICE) {
                // The page's token may be what has expired, so the next poll begins again.
                Err(refused @ Halt::Refused(_)) => {
                    cursor.next_page = None;
                    inbox.keep_cursor(&cursor)?;
                    return Err(refused);
                }
                answer => answer?.json,
            };
            let reviews = page["reviews"].as_array().into_iter().flatten();
            let of_app = |review| Review {
                package: Some(self.package.clone()),
                ..review
            };
            inbox.put(&Vec::from_iter(
                reviews.filter_map(Review::from_json).map(of_app),
            ))?;
            let next = page["tokenPagination"]["nextPageToken"].as_str();
            cursor.next_page = next.filter(|it| !it.is_empty()).map(Into::into);
            if cursor.next_page.is_none() {
                return Ok(inbox.keep_cursor(&cursor)?);
            }
        }
    }
}
