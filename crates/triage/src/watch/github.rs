//! A repository's open issues, through GitHub's REST API.

use std::cell::Cell;

use anyhow::{Result, anyhow, ensure};
use reenact_report::Evidence;
use reenact_report::MOST_COMMENTS;
use reenact_report::reviews::Review;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::api::{Answer, Api, Halt};
use super::{Inbox, now};

const ADVICE: &str =
    "check the repository's name, and GITHUB_TOKEN if it is set or the repository is private";
/// In one poll. The next goes on from there.
const MOST_PAGES: usize = 200;

pub struct GitHub {
    pub(super) name: String,
    api: Api,
    issues: String,
    token: Option<String>,
    /// An answer said that it was the last until then.
    spent_until: Cell<u64>,
}

#[derive(Default, Serialize, Deserialize)]
struct Cursor {
    /// The latest change that a finished pass has seen.
    since: Option<String>,
    /// Of the first page for that `since`.
    etag: Option<String>,
    /// The same two for the pass that is under way, and its next page.
    newest: Option<String>,
    first_etag: Option<String>,
    next: Option<String>,
    /// The issues of that page whose comments have been fetched, each with its time of change.
    finished: Vec<String>,
}

impl GitHub {
    pub const API: &str = "https://api.github.com";

    pub fn new(api: &str, repository: &str, token: Option<String>) -> Result<Self> {
        let is_name = |name: &str| {
            let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_.".contains(it);
            name.chars().all(is_plain) && !name.trim_matches('.').is_empty()
        };
        let parts = repository.split_once('/');
        ensure!(
            parts.is_some_and(|(owner, name)| is_name(owner) && is_name(name)),
            "give the repository as OWNER/NAME, not {repository}"
        );
        let api = Api::new(api)?;
        Ok(Self {
            name: format!("the issues of {repository}"),
            issues: format!("{}/repos/{repository}/issues", api.base),
            api,
            token,
            spent_until: Cell::default(),
        })
    }

    /// The newest change comes first, so an issue that changes during a pass falls to the next.
    pub(super) fn poll(&self, inbox: &Inbox) -> Result<(), Halt> {
        let mut cursor: Cursor = inbox.cursor()?;
        // A link is followed, with the token, only within the API that the user named.
        let is_own = |url: &String| url.starts_with(&format!("{}/", self.api.base));
        for _ in 0..MOST_PAGES {
            let page = match cursor.next.clone().filter(is_own) {
                Some(next) => self.get(&next, None)?,
                None => {
                    let page = self.get(&self.first_page(&cursor), cursor.etag.as_deref())?;
                    cursor.first_etag = page.header("etag").map(Into::into);
                    page
                }
            };
            if page.json.is_null() {
                return Ok(());
            }
            let issues = page.json.as_array();
            for issue in issues.ok_or_else(|| anyhow!("its answer is not a list of issues"))? {
                self.take(issue, inbox, &mut cursor)?;
            }
            cursor.finished.clear();
            cursor.next = page.header("link").and_then(next_link);
            if let Some(other) = cursor.next.as_ref().filter(|it| !is_own(it)) {
                return Err(anyhow!("its next page, {other}, is outside {}", self.api.base).into());
            }
            if cursor.next.is_none() {
                let since = cursor.newest.take().max(cursor.since.clone());
                cursor.etag = cursor.first_etag.take().filter(|_| since == cursor.since);
                cursor.since = since;
                inbox.keep_cursor(&cursor)?;
                return self.check_allowance();
            }
            inbox.keep_cursor(&cursor)?;
        }
        Err(Halt::Until(now()))
    }

    fn first_page(&self, cursor: &Cursor) -> String {
        // Closed issues matter only once they have been seen open.
        let which =
            (cursor.since.as_ref()).map_or("open".into(), |since| format!("all&since={since}"));
        format!(
            "{}?sort=updated&direction=desc&per_page=100&state={which}",
            self.issues
        )
    }

    fn take(&self, issue: &Value, inbox: &Inbox, cursor: &mut Cursor) -> Result<(), Halt> {
        let updated = issue["updated_at"]
            .as_str()
            .and_then(|it| it.parse::<jiff::Timestamp>().ok());
        let updated = updated.map(|it| it.to_string());
        cursor.newest = cursor.newest.take().max(updated.clone());
        let (Some(mut review), Some(number)) = (Review::from_json(issue), issue["number"].as_u64())
        else {
            return Ok(());
        };
        if issue["state"] == "closed" {
            return Ok(inbox.remove(&review.id)?);
        }
        let change = format!("{number} {}", updated.as_deref().unwrap_or_default());
        // `since` is inclusive, so the latest change comes again.
        let is_repeat = updated == cursor.since
            && inbox
                .get(&review.id)?
                .is_some_and(|it| it.text() == review.text());
        if is_repeat || cursor.finished.contains(&change) {
            return Ok(());
        }
        // The trace is often in a comment.
        let has_comments = issue["comments"].as_u64().is_some_and(|count| count > 0);
        if has_comments && review.complaint(Evidence::default()).is_some() {
            let url = format!("{}/{number}/comments?per_page={MOST_COMMENTS}", self.issues);
            let comments = self.get(&url, None)?.json;
            let bodies = comments
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|it| it["body"].as_str());
            review.comments = bodies.map(Into::into).collect();
            inbox.put(&[review])?;
            cursor.finished.push(change);
            return Ok(inbox.keep_cursor(cursor)?);
        }
        Ok(inbox.put(&[review])?)
    }

    fn check_allowance(&self) -> Result<(), Halt> {
        match self.spent_until.get() {
            until if until > now() => Err(Halt::Until(until)),
            _ => Ok(()),
        }
    }

    fn get(&self, url: &str, etag: Option<&str>) -> Result<Answer, Halt> {
        self.check_allowance()?;
        let mut request = (self.api.agent.get(url))
            .header("Accept", "application/vnd.github+json")
            .header("X-GitHub-Api-Version", "2022-11-28");
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        if let Some(etag) = etag {
            request = request.header("If-None-Match", etag);
        }
        let answer = Answer::of(request.call(), ADVICE)?;
        self.spent_until.set(answer.pause().unwrap_or_default());
        Ok(answer)
    }
}

fn next_link(header: &str) -> Option<String> {
    let mut links = header.split('<').filter_map(|link| link.split_once('>'));
    let (url, _) = links.find(|(_, parameters)| parameters.contains("rel=\"next\""))?;
    Some(url.into())
}
