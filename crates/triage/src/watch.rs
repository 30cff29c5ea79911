//! Fetches new reviews and issues into the state's inbox. It only ever reads from a service.

mod api;
mod github;
mod google_key;
mod play;

use std::time::UNIX_EPOCH;

use anyhow::Result;
use reenact_report::reviews::Review;
use rusqlite::OptionalExtension;

use crate::State;
use api::Halt;
pub use github::GitHub;
pub use play::{Credentials, Play};

/// A service that has reviews.
pub enum Service {
    Play(Play),
    GitHub(GitHub),
}

/// How a poll ended. What it fetched before that is kept, and the next goes on from there.
#[derive(Debug, PartialEq, Eq)]
pub enum Polled {
    UpToDate,
    /// The service may not be asked for so many seconds.
    Limited(u64),
    /// The network or the service is at fault, and that may pass.
    Unreachable(String),
}

impl Service {
    pub fn name(&self) -> &str {
        match self {
            Self::Play(play) => &play.name,
            Self::GitHub(github) => &github.name,
        }
    }

    /// An error is one that waiting will not mend, such as a bad token.
    pub fn poll(&self, state: &State) -> Result<Polled> {
        let inbox = Inbox::of(self, state);
        // Kept in the state, so that a limit also holds from one `--once` to the next.
        let pause = format!("pause {}", inbox.source);
        let polled = match (state.note(&pause)?, self) {
            (Some(until), _) if until > now() => Err(Halt::Until(until)),
            (_, Self::Play(play)) => play.poll(&inbox),
            (_, Self::GitHub(github)) => github.poll(&inbox),
        };
        match polled {
            Ok(()) => Ok(Polled::UpToDate),
            Err(Halt::Until(until)) => {
                state.keep_note(&pause, &until)?;
                Ok(Polled::Limited(until.saturating_sub(now())))
            }
            Err(Halt::Unreachable(cause)) => Ok(Polled::Unreachable(cause)),
            Err(Halt::Refused(error)) => Err(error.context(format!("cannot read {}", self.name()))),
        }
    }

    /// All that it has ever sent and not withdrawn, in the order of arrival.
    pub fn reviews(&self, state: &State) -> Result<Vec<Review>> {
        let select = "SELECT json FROM inbox WHERE source = ? ORDER BY rowid";
        let mut select = state.database.prepare(select)?;
        let review = |row: &rusqlite::Row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?);
        select.query_and_then([self.name()], review)?.collect()
    }
}

/// One service's part of the state.
struct Inbox<'a> {
    state: &'a State,
    source: &'a str,
}

impl<'a> Inbox<'a> {
    fn of(service: &'a Service, state: &'a State) -> Self {
        Self {
            state,
            source: service.name(),
        }
    }

    fn put(&self, reviews: &[Review]) -> Result<()> {
        let transaction = self.state.database.unchecked_transaction()?;
        let put = "INSERT INTO inbox VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET json = ?3";
        for review in reviews {
            transaction.execute(
                put,
                [self.source, &review.id, &serde_json::to_string(review)?],
            )?;
        }
        Ok(transaction.commit()?)
    }

    fn get(&self, id: &str) -> Result<Option<Review>> {
        let select = "SELECT json FROM inbox WHERE source = ? AND id = ?";
        let found = self
            .state
            .database
            .query_row(select, [self.source, id], |row| row.get(0));
        let json: Option<String> = found.optional()?;
        Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
    }

    fn remove(&self, id: &str) -> Result<()> {
        let delete = "DELETE FROM inbox WHERE source = ? AND id = ?";
        self.state.database.execute(delete, [self.source, id])?;
        Ok(())
    }

    /// Where the service's reader has come to.
    fn cursor<Cursor: serde::de::DeserializeOwned + Default>(&self) -> Result<Cursor> {
        Ok(self.state.note(self.source)?.unwrap_or_default())
    }

    fn keep_cursor(&self, cursor: &impl serde::Serialize) -> Result<()> {
        self.state.keep_note(self.source, cursor)
    }
}

/// In seconds since 1970.
fn now() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
