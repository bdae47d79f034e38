//! The lifetime totals. Version 0.1 trimmed old games from the history and kept only their sum. Restoring a
//! backup must count each of those games once, although the backup may list it or have trimmed it too.

use chrono::{DateTime, FixedOffset};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{GameRecord, Records};

/// Version 0.1 listed this many of the latest games, and any older game that was in a table.
const ONCE_LISTED: usize = 2000;

/// Sums over many games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    pub games: u64,
    pub time: u64,
    pub lines: u64,
    pub pieces: u64,
}

impl Totals {
    /// What one game adds. A bot's own game adds nothing.
    fn of(game: &GameRecord) -> Self {
        if game.is_a_bots() {
            return Self::default();
        }
        Self {
            games: 1,
            time: game.result.time.into(),
            lines: game.result.lines.into(),
            pieces: game.result.pieces.into(),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            games: self.games.saturating_add(other.games),
            time: self.time.saturating_add(other.time),
            lines: self.lines.saturating_add(other.lines),
            pieces: self.pieces.saturating_add(other.pieces),
        }
    }

    /// Returns `None` if `other` is too large to be a part of these totals.
    fn minus(self, other: Self) -> Option<Self> {
        Some(Self {
            games: self.games.checked_sub(other.games)?,
            time: self.time.checked_sub(other.time)?,
            lines: self.lines.checked_sub(other.lines)?,
            pieces: self.pieces.checked_sub(other.pieces)?,
        })
    }
}

/// What is known of the games that were trimmed from a history. Their ids are lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Trimmed {
    /// No trimmed game began after this.
    until: DateTime<FixedOffset>,
    /// The ids of the oldest games that stayed. Records that list any of them come from the same history.
    survivors: Vec<String>,
}

impl Records {
    pub fn totals(&self) -> Totals {
        let games = self.games.iter().map(Totals::of);
        games.fold(self.earlier, Totals::plus)
    }

    /// Notes where the records of version 0.1 were trimmed, before later games hide the place.
    pub(super) fn note_trimming(&mut self) {
        if self.earlier.games == 0 || self.trimmed.is_some() {
            return;
        }
        let count = self.games.len().saturating_sub(ONCE_LISTED) + 1;
        let oldest = self.games.iter().take(count);
        let until = oldest.clone().map(|game| game.date).max();
        self.trimmed = until.map(|until| Trimmed {
            until,
            survivors: oldest.map(|game| game.id.clone()).collect(),
        });
    }

    /// Takes in the sum of the other records' trimmed games. Call it before their listed games are added.
    pub(super) fn merge_trimmed_games(&mut self, other: &Self) {
        let own = self.trimmed_and_not_in(other);
        let theirs = other.trimmed_and_not_in(self);
        let are_the_same_games = own == theirs || self.trimming_shared_with(other).is_some();
        self.earlier = if are_the_same_games {
            std::cmp::max_by_key(theirs, own, |totals| totals.games)
        } else {
            own.plus(theirs)
        };

        if let Some(theirs) = &other.trimmed {
            let own = self.trimmed.get_or_insert_with(|| theirs.clone());
            own.until = own.until.max(theirs.until);
            own.survivors.extend_from_slice(&theirs.survivors);
            own.survivors.sort();
            own.survivors.dedup();
        }
    }

    /// Where these records were trimmed, if the other records come from the same history.
    fn trimming_shared_with(&self, other: &Self) -> Option<&Trimmed> {
        self.trimmed.as_ref().filter(|trimmed| {
            let survivors = FxHashSet::from_iter(&trimmed.survivors);
            other.games.iter().any(|game| survivors.contains(&game.id))
        })
    }

    /// The sum of the trimmed games, without those that the other records still list.
    fn trimmed_and_not_in(&self, other: &Self) -> Totals {
        let Some(trimmed) = self.trimming_shared_with(other) else {
            return self.earlier;
        };
        let listed = FxHashSet::from_iter(self.games.iter().map(|game| &game.id));
        let mut rest = self.earlier;
        for game in &other.games {
            if game.date <= trimmed.until && !listed.contains(&game.id) {
                rest = rest.minus(Totals::of(game)).unwrap_or(rest);
            }
        }
        rest
    }
}
