//! The history of the player's games, and the high-score tables that are worked out from it.

use std::cmp::Reverse;

use bevy::prelude::*;
use chrono::{DateTime, FixedOffset};
use serde::{Deserialize, Serialize};

use super::{
    is_valid_game_id,
    totals::{Totals, TrimPoint},
};
use crate::{
    replay::{FormatError, Replay, Round, Summary, Unranked, decode, parse_json, parse_strictly},
    rules::{GameConfig, Goal, Measure, Mode, Outcome},
    sim::LockSample,
};

const VERSION: u64 = 1;

/// Identifies a high-score table. Each combination of mode, goal and start level has its own table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScoreTable {
    pub mode: Mode,
    pub goal: Goal,
    pub level: u32,
}

impl HighScoreTable {
    /// Returns the high-score table for games with this config.
    pub fn of(config: &GameConfig) -> Self {
        Self {
            mode: config.listed_mode(),
            goal: config.goal,
            level: config.level,
        }
    }

    /// Returns what the table ranks its games by, such as score or time.
    pub const fn measure(self) -> Measure {
        self.mode.spec().measure
    }

    /// Returns whether the table ranks games by how quickly they reach the goal.
    pub fn is_race(self) -> bool {
        self.mode.default_config().is_race()
    }
}

/// One game in the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    pub id: String,
    pub date: DateTime<FixedOffset>,
    pub table: HighScoreTable,
    pub result: Summary,
    /// Whether the game was restarted or replaced before its end.
    pub abandoned: bool,
    pub has_replay: bool,
    /// The reasons that the game does not count for the high scores. It is empty for a normal game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unranked: Vec<Unranked>,
    /// The time in milliseconds at which each quarter of the goal was reached. Only a race, such as
    /// Sprint, has split times.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<u32>,
    /// The longest combo of the game. It is only stored in a mode that ranks games by their combo.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub combo: Option<u32>,
    /// The bot's level, if this game was the round that won a match against the bot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beat_level: Option<u32>,
    /// The state of the match, if this game was one round of a match.
    #[serde(default, rename = "match", skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
}

/// Returns the split times of a race such as Sprint, one for each quarter of the goal. Each item holds a number of
/// rows, and the time in milliseconds at which that many had been cleared. The time is `None` if the game did not get
/// that far.
pub fn split_times(config: &GameConfig, samples: &[LockSample]) -> [(u32, Option<u32>); 4] {
    let goal_rows = match config.goal {
        Goal::Lines(rows) | Goal::Garbage(rows) => rows,
        Goal::None | Goal::Time(_) => 0,
    };
    let rows_cleared = |sample: &LockSample| match config.goal {
        Goal::Garbage(_) => sample.garbage_cleared,
        Goal::Lines(_) | Goal::None | Goal::Time(_) => sample.lines,
    };
    [1, 2, 3, 4].map(|quarter| {
        let rows = (goal_rows * quarter).div_ceil(4);
        let first_to_reach = samples.partition_point(|sample| rows_cleared(sample) < rows);
        let time = samples.get(first_to_reach).map(|sample| sample.time);
        (rows, time)
    })
}

impl GameRecord {
    /// Creates the history entry for a game. Returns `None` if the replay has no valid id, no date
    /// or no result.
    ///
    /// The split times and the longest combo come from `samples`, which has an item for each piece
    /// that was locked.
    pub fn of(replay: &Replay, abandoned: bool, samples: &[LockSample]) -> Option<Self> {
        let metadata = &replay.metadata;
        let config = &replay.setup.config;
        let combo = if config.mode.spec().measure == Measure::Combo {
            samples.iter().map(|sample| sample.combo).max()
        } else {
            None
        };
        let quarter_times = if config.is_race() {
            let quarters = split_times(config, samples).into_iter();
            quarters.filter_map(|(_, time)| time).collect()
        } else {
            Vec::new()
        };
        Some(Self {
            id: metadata.id.clone().filter(|id| is_valid_game_id(id))?,
            date: metadata.date?,
            table: HighScoreTable::of(config),
            result: metadata.result?,
            abandoned,
            has_replay: true,
            beat_level: None,
            combo,
            round: metadata.round,
            unranked: metadata.unranked.clone(),
            splits: quarter_times,
        })
    }

    /// Creates the history entry that a saved game gets if it is abandoned.
    pub(super) fn of_unfinished(save: &Replay) -> Option<Self> {
        let abandoned = true;
        Self::of(save, abandoned, &[])
    }

    /// Returns whether any player placed a piece. A game that is restarted before its first piece
    /// is left out of the history.
    pub fn belongs_in_history(&self) -> bool {
        self.result.pieces > 0 || self.round.is_some_and(|round| round.opponent.pieces > 0)
    }

    pub fn is_played_by_bot(&self) -> bool {
        self.unranked.contains(&Unranked::Bot)
    }

    /// Returns whether the game counts for the high scores.
    pub fn is_ranked(&self) -> bool {
        let counts = match self.table.mode {
            Mode::Custom | Mode::Versus => false,
            // A mode that cannot be lost, such as Zen, only ends when the player leaves it. Its
            // games therefore count even when they are abandoned.
            mode if !mode.spec().can_be_lost => true,
            _ if self.table.is_race() => self.result.state == Outcome::Won,
            _ => !self.abandoned,
        };
        counts && self.unranked.is_empty()
    }

    /// Returns the number that the game is ranked by. Depending on the mode, that is its score, its
    /// lines, its longest combo or its time in milliseconds.
    pub fn value(&self) -> u64 {
        match self.table.measure() {
            Measure::Score => self.result.score,
            Measure::Lines => self.result.lines.into(),
            Measure::Combo => self.combo.unwrap_or(0).into(),
            Measure::Fastest | Measure::Longest => self.result.time.into(),
        }
    }

    /// Returns the main number to show for the game, and what that number measures. The number is [`Self::value`],
    /// except that an unfinished race, such as Sprint, shows its lines instead of its time.
    pub fn headline_result(&self) -> (Measure, u64) {
        match self.table.measure() {
            Measure::Fastest if self.result.state != Outcome::Won => {
                (Measure::Lines, self.result.lines.into())
            }
            measure => (measure, self.value()),
        }
    }

    /// Returns a key that sorts the best game first. If two games tie, the shorter game comes first.
    fn ranking_key(&self) -> (Reverse<i128>, u32) {
        let merit = self.table.measure().sort_key(self.value());
        (Reverse(merit), self.result.time)
    }
}

/// The history of the player's games. It is also the format of `records.json`.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    version: u64,
    /// The totals of the old games that Minofall 0.1 deleted to limit the length of the history.
    #[serde(rename = "earlier")]
    pub(super) trimmed_totals: Totals,
    /// The point up to which Minofall 0.1 deleted old games, if it deleted any.
    #[serde(default, rename = "trimmed", skip_serializing_if = "Option::is_none")]
    pub(super) trim_point: Option<TrimPoint>,
    /// The highest level of the bot that the player has beaten in a match.
    #[serde(default, rename = "ladder")]
    pub(super) highest_level_beaten: u32,
    /// The ids of games to ignore in the files under `history/`. A game leaves the history when the player continues
    /// it, but those files are never rewritten, so `records.json` lists its id here. This list is empty in a `Records`
    /// value that holds the whole history.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) removed: Vec<String>,
    /// The games of the history, oldest first.
    pub(super) games: Vec<GameRecord>,
}

impl Default for Records {
    fn default() -> Self {
        Self {
            version: VERSION,
            trimmed_totals: Totals::default(),
            trim_point: None,
            highest_level_beaten: 0,
            removed: Vec::new(),
            games: Vec::new(),
        }
    }
}

impl Records {
    /// The number of games in a high-score table.
    pub const TABLE_LENGTH: usize = 10;

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let (mut records, _): (Self, _) = parse_json(bytes, VERSION)?;
        records.record_trim_point();
        Ok(records)
    }

    /// Parses the records in a backup. They list the whole history, so they are allowed to be larger
    /// than the size limit for an ordinary file.
    pub fn parse_from_backup(bytes: &[u8]) -> Result<Self, FormatError> {
        let (mut records, _): (Self, _) = parse_strictly(&decode(bytes)?, VERSION)?;
        records.record_trim_point();
        Ok(records)
    }

    /// Returns a copy of these records with different lists of games and of removed ids.
    pub(super) fn with_games(&self, games: Vec<GameRecord>, removed: Vec<String>) -> Self {
        Self {
            trim_point: self.trim_point.clone(),
            removed,
            games,
            ..*self
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("records are plain data") + "\n"
    }

    /// Returns all the games in the history, oldest first.
    pub fn games(&self) -> &[GameRecord] {
        &self.games
    }

    /// Returns every game that counts for a high-score table, oldest first.
    pub fn ranked_games(&self, table: HighScoreTable) -> impl Iterator<Item = &GameRecord> {
        self.games
            .iter()
            .filter(move |game| game.table == table && game.is_ranked())
    }

    /// Returns the games in a high-score table, best first. If two games tie, the earlier game
    /// ranks higher.
    pub fn high_scores(&self, table: HighScoreTable) -> Vec<&GameRecord> {
        // Menus call this in every frame, so it maintains a short sorted list instead of sorting
        // the whole history.
        let mut top_games: Vec<&GameRecord> = Vec::new();
        for game in self.ranked_games(table) {
            let place =
                top_games.partition_point(|other| other.ranking_key() <= game.ranking_key());
            if place < Self::TABLE_LENGTH {
                top_games.insert(place, game);
                top_games.truncate(Self::TABLE_LENGTH);
            }
        }
        top_games
    }

    /// Returns the highest level of the bot that the player has beaten, or 0 if there is none.
    pub const fn highest_level_beaten(&self) -> u32 {
        self.highest_level_beaten
    }

    pub fn get(&self, id: &str) -> Option<&GameRecord> {
        self.games.iter().find(|game| game.id == id)
    }

    /// Returns whether `game` is unfinished, while the history has the same game either finished or
    /// played for longer.
    pub(super) fn has_later_version_of(&self, game: &GameRecord) -> bool {
        let is_later =
            |known: &GameRecord| !known.abandoned || known.result.time > game.result.time;
        game.abandoned && self.get(&game.id).is_some_and(is_later)
    }

    /// Removes the game with this id, and returns whether the history had such a game.
    pub(super) fn remove(&mut self, id: &str) -> bool {
        let count_before = self.games.len();
        self.games.retain(|game| game.id != id);
        self.games.len() < count_before
    }

    /// Adds a game to the history, in place of any earlier version of the same game.
    ///
    /// Returns the id that the game is stored under, or `None` if it was not added because the
    /// history already has a later version of it.
    pub fn add(&mut self, mut game: GameRecord) -> Option<String> {
        while let Some(known) = self.get(&game.id) {
            if self.has_later_version_of(&game) {
                return None;
            }
            if known.abandoned || known.result == game.result {
                self.remove(&game.id);
            } else {
                // Two instances of Minofall continued the same save and finished it differently.
                // Both results belong in the history, so the new game needs a different id.
                game.id += "-2";
            }
        }
        let id = game.id.clone();
        self.push(game);
        Some(id)
    }

    /// Adds a game whose id is not in the history yet.
    pub(super) fn push(&mut self, game: GameRecord) {
        self.highest_level_beaten = self.highest_level_beaten.max(game.beat_level.unwrap_or(0));
        self.games.push(game);
    }

    /// Adds the games that were written to the fallback file while `records.json` was unreadable.
    pub(super) fn merge_fallback(&mut self, fallback: Self) {
        self.merge_trimmed_games(&fallback);
        for game in fallback.games {
            self.add(game);
        }
    }

    /// Returns the high-score table of every game in the history, without duplicates.
    pub fn tables(&self) -> Vec<HighScoreTable> {
        let mut tables = Vec::new();
        for game in &self.games {
            if !tables.contains(&game.table) {
                tables.push(game.table);
            }
        }
        tables
    }
}
