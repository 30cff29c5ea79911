//! The distinct failures that the searches found, and the configurations that have each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use reenact_device::unnumbered;
use reenact_search::Verdict;

use crate::plan::Attempt;
use crate::record::{Done, Found, Presence, Replayed};
use crate::standing::Standing;
use crate::{Configuration, Matrix, key};

/// The showings of one signature in one app.
pub struct Failure<'a> {
    pub package: &'a str,
    /// The shortest flow, from a search that it answered if there is one.
    pub best: Showing<'a>,
    /// The entries that it explains.
    pub entries: Vec<usize>,
    /// The oldest release first.
    pub signatures: BTreeSet<&'a str>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub struct Showing<'a> {
    pub found: &'a Found,
    pub attempt: &'a Attempt,
    explains: Option<usize>,
    /// The search's page shows it.
    is_shown: bool,
}

pub struct Cell {
    pub configuration: Configuration,
    pub key: String,
    /// `None` while its replay is due.
    pub replayed: Option<Replayed>,
}

/// Those that explain the most reports come first.
pub fn failures<'a>(
    standings: &[Standing<'a>],
    matrix: &'a Matrix,
    done: &Done,
) -> Vec<Failure<'a>> {
    let mut by_signature: BTreeMap<_, Vec<Showing>> = BTreeMap::new();
    for standing in standings {
        let entry = standing.member.entry;
        for answer in standing.results.iter().filter(|it| it.entry == entry) {
            let (searched, attempt) = (answer.searched, answer.attempt);
            let package = &matrix.releases[attempt.configuration.release].package[..];
            let main = searched.failure.iter().map(|found| (found, true));
            for (found, is_shown) in main.chain(searched.by_catch.iter().map(|it| (it, false))) {
                let explains = is_shown && searched.verdict == Verdict::Reproduced;
                let showings = by_signature.entry((package, &found.signature));
                showings.or_default().push(Showing {
                    found,
                    attempt,
                    explains: explains.then_some(entry),
                    is_shown,
                });
            }
        }
    }
    let failure = |(package, showings): (&'a str, Vec<Showing<'a>>)| {
        let demerit = |it: &&Showing| {
            let found = it.found;
            (
                it.explains.is_none(),
                found.is_flaky,
                found.actions.len(),
                !it.is_shown,
            )
        };
        Some(Failure {
            package,
            best: *showings.iter().min_by_key(demerit)?,
            entries: showings.iter().filter_map(|it| it.explains).collect(),
            signatures: showings.iter().map(|it| &it.found.signature[..]).collect(),
            cells: cells(package, &showings, matrix, done),
        })
    };
    let mut failures: Vec<_> = joined(by_signature).filter_map(failure).collect();
    failures.sort_by_key(|it| Reverse(it.entries.len()));
    failures
}

/// Signatures that differ only in a build's own numbers are one failure, unless one release shows
/// two of them.
fn joined<'a>(
    by_signature: BTreeMap<(&'a str, &String), Vec<Showing<'a>>>,
) -> impl Iterator<Item = (&'a str, Vec<Showing<'a>>)> {
    let mut families: BTreeMap<_, Vec<Vec<Showing>>> = BTreeMap::new();
    for ((package, signature), showings) in by_signature {
        families
            .entry((package, unnumbered(signature)))
            .or_default()
            .push(showings);
    }
    families.into_iter().flat_map(|((package, _), mut family)| {
        let mut on_release = HashMap::new();
        let is_one = family.iter().flatten().all(|it| {
            let (release, signature) = (it.attempt.configuration.release, &it.found.signature);
            *on_release.entry(release).or_insert(signature) == signature
        });
        if is_one {
            family = vec![family.concat()];
        }
        family.into_iter().map(move |showings| (package, showings))
    })
}

fn cells(package: &str, showings: &[Showing], matrix: &Matrix, done: &Done) -> Vec<Cell> {
    let seen_on = || showings.iter().map(|it| it.attempt.configuration);
    let mut androids: BTreeSet<_> = matrix.androids.iter().copied().collect();
    androids.extend(seen_on().map(|it| it.android));
    let mut cells = Vec::new();
    for release in matrix.releases_of(package) {
        for &android in &androids {
            let (configuration, own) = (
                Configuration { release, android },
                &matrix.releases[release],
            );
            let key = key([&own.key, &android.to_string(), &showings[0].found.signature]);
            let known = |outcome, reason: &str| {
                let reason = reason.into();
                Some(Replayed { outcome, reason })
            };
            let replayed = if seen_on().any(|it| it == configuration) {
                known(Presence::Affected, "A search found it here.")
            } else if !own.androids.contains(&android) {
                known(
                    Presence::CannotTell,
                    "This release does not run on this Android.",
                )
            } else {
                done.replays.get(&key).cloned()
            };
            cells.push(Cell {
                configuration,
                key,
                replayed,
            });
        }
    }
    cells
}

impl Failure<'_> {
    /// The release that brought it in and the one that mended it, where that is shown: the flow
    /// passes there on an Android on which the neighbouring release fails.
    pub fn span(&self) -> (Option<usize>, Option<usize>) {
        let same_release =
            |one: &Cell, next: &Cell| one.configuration.release == next.configuration.release;
        let rows: Vec<_> = self.cells.chunk_by(same_release).collect();
        let is = |cell: &Cell, wanted| {
            cell.replayed
                .as_ref()
                .is_some_and(|it| it.outcome == wanted)
        };
        let is_affected = |row: &&[Cell]| row.iter().any(|it| is(it, Presence::Affected));
        let is_sound = |sound: usize, affected: usize| {
            let mut pairs = rows.get(sound)?.iter().zip(rows[affected]);
            let differ = pairs.any(|(one, other)| {
                is(one, Presence::NotAffected) && is(other, Presence::Affected)
            });
            differ.then_some(())
        };
        let release = |row: usize| rows[row][0].configuration.release;
        let first = rows.iter().position(is_affected);
        let last = rows.iter().rposition(is_affected);
        (
            first.and_then(|at| is_sound(at.checked_sub(1)?, at).map(|()| release(at))),
            last.and_then(|at| is_sound(at + 1, at).map(|()| release(at + 1))),
        )
    }
}
