//! Adds up the player's lifetime totals.
//!
//! Minofall 0.1 trimmed the history: it deleted old games and stored only their totals. Most of this
//! file makes sure that restoring a backup counts each trimmed game exactly once, whether the backup
//! still lists that game or has trimmed it too.

use chrono::{DateTime, FixedOffset};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{GameRecord, Records};

/// The number of recent games that Minofall 0.1 left in the history when it deleted old games. It
/// also left any older game that was among the high scores.
const OLD_HISTORY_LIMIT: usize = 2000;

/// The number of games in a set of games, and the sums of their stats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    pub games: u64,
    /// The time played, in milliseconds.
    pub time: u64,
    pub lines: u64,
    pub pieces: u64,
}

impl Totals {
    /// Returns what one game adds to the totals. A game that the bot played adds nothing.
    fn of(game: &GameRecord) -> Self {
        if game.is_played_by_bot() {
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

    /// Subtracts `other`, or returns `None` if it is too large to be a part of these totals.
    fn minus(self, other: Self) -> Option<Self> {
        Some(Self {
            games: self.games.checked_sub(other.games)?,
            time: self.time.checked_sub(other.time)?,
            lines: self.lines.checked_sub(other.lines)?,
            pieces: self.pieces.checked_sub(other.pieces)?,
        })
    }
}

/// Describes where Minofall 0.1 trimmed old games from a history. The ids of the trimmed games are
/// lost, so this is the only way to recognise those games in a backup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TrimPoint {
    /// Minofall 0.1 deleted old games from the history. Every deleted game started at or before this date.
    until: DateTime<FixedOffset>,
    /// The ids of the oldest games that remained when Minofall 0.1 deleted old games from the history. A backup that
    /// lists any of these ids was made from this same history.
    survivors: Vec<String>,
}

impl Records {
    /// Returns the totals of every game that the player has played.
    pub fn totals(&self) -> Totals {
        let games = self.games.iter().map(Totals::of);
        games.fold(self.trimmed_totals, Totals::plus)
    }

    /// Minofall 0.1 deleted old games from the history. If that happened to these records, this stores where the
    /// deletion stopped. It counts back from the newest game, so it must run when the records are first read, before
    /// any game is added.
    pub(super) fn record_trim_point(&mut self) {
        if self.trimmed_totals.games == 0 || self.trim_point.is_some() {
            return;
        }
        // When Minofall 0.1 deleted old games, it kept the latest `OLD_HISTORY_LIMIT` games and any older high scores.
        // `survivors` holds those older high scores plus the next game, which is the oldest of the latest games.
        // Together they identify where the deletion stopped.
        let survivor_count = self.games.len().saturating_sub(OLD_HISTORY_LIMIT) + 1;
        let survivors = self.games.iter().take(survivor_count);
        let until = survivors.clone().map(|game| game.date).max();
        self.trim_point = until.map(|until| TrimPoint {
            until,
            survivors: survivors.map(|game| game.id.clone()).collect(),
        });
    }

    /// Minofall 0.1 deleted old games and kept only their totals. This adds those totals from `other` to these records,
    /// without counting any game twice. Call it before adding the games that `other` still lists.
    pub(super) fn merge_trimmed_games(&mut self, other: &Self) {
        let ours = self.trimmed_totals_without_games_of(other);
        let theirs = other.trimmed_totals_without_games_of(self);
        let is_same_history = ours == theirs || self.trim_point_shared_with(other).is_some();
        self.trimmed_totals = if is_same_history {
            std::cmp::max_by_key(theirs, ours, |totals| totals.games)
        } else {
            ours.plus(theirs)
        };

        if let Some(their_point) = &other.trim_point {
            let our_point = self.trim_point.get_or_insert_with(|| their_point.clone());
            our_point.until = our_point.until.max(their_point.until);
            our_point
                .survivors
                .extend_from_slice(&their_point.survivors);
            our_point.survivors.sort();
            our_point.survivors.dedup();
        }
    }

    /// Minofall 0.1 deleted old games from the history. This returns the point at which that deletion stopped in these
    /// records. Returns `None` unless `other` is a version of the same history, such as an earlier backup.
    fn trim_point_shared_with(&self, other: &Self) -> Option<&TrimPoint> {
        let trim_point = self.trim_point.as_ref()?;
        let survivors: FxHashSet<_> = trim_point.survivors.iter().collect();
        let is_same_history = other.games.iter().any(|game| survivors.contains(&game.id));
        is_same_history.then_some(trim_point)
    }

    /// Returns the totals of the old games that Minofall 0.1 deleted from these records. If `other` still lists one of
    /// those games, the game is left out of the totals. Merging `other` will then count it only once.
    fn trimmed_totals_without_games_of(&self, other: &Self) -> Totals {
        let Some(trim_point) = self.trim_point_shared_with(other) else {
            return self.trimmed_totals;
        };
        let our_ids: FxHashSet<_> = self.games.iter().map(|game| &game.id).collect();
        let mut totals = self.trimmed_totals;
        for game in &other.games {
            let was_trimmed_here = game.date <= trim_point.until && !our_ids.contains(&game.id);
            if was_trimmed_here {
                totals = totals.minus(Totals::of(game)).unwrap_or(totals);
            }
        }
        totals
    }
}
