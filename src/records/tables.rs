//! The history of games. The tables and the totals are read off it.

use std::cmp::Reverse;

use bevy::prelude::*;
use chrono::{DateTime, FixedOffset};
use serde::{Deserialize, Serialize};

use super::{
    is_plain_id,
    totals::{Totals, Trimmed},
};
use crate::{
    replay::{FormatError, Replay, Round, Summary, Unranked, decode, parse_json, parse_strictly},
    rules::{GameConfig, Goal, Measure, Mode, Outcome},
    sim::LockSample,
};

const VERSION: u64 = 1;

/// A mode and its variant. Each has a table of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Table {
    pub mode: Mode,
    pub goal: Goal,
    pub level: u32,
}

impl Table {
    pub fn of(config: &GameConfig) -> Self {
        Self {
            mode: config.listed_mode(),
            goal: config.goal,
            level: config.level,
        }
    }

    pub const fn measure(self) -> Measure {
        self.mode.row().measure
    }

    pub fn is_race(self) -> bool {
        self.mode.usual().is_race()
    }
}

/// One game in the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    pub id: String,
    pub date: DateTime<FixedOffset>,
    pub table: Table,
    pub result: Summary,
    /// Whether the game was restarted or replaced before its end.
    pub abandoned: bool,
    pub has_replay: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unranked: Vec<Unranked>,
    /// In a race, the time at each quarter of the goal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splits: Vec<u32>,
    /// The longest combo, in a mode that is ranked by it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub combo: Option<u32>,
    /// The level of the bot, if this round won a match against it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beat_level: Option<u32>,
    #[serde(default, rename = "match", skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
}

/// The time at which each quarter of a race was reached, with its count of rows.
pub fn splits(config: &GameConfig, samples: &[LockSample]) -> [(u32, Option<u32>); 4] {
    let (goal, progress): (u32, fn(&LockSample) -> u32) = match config.goal {
        Goal::Lines(lines) => (lines, |sample| sample.lines),
        Goal::Garbage(rows) => (rows, |sample| sample.garbage_cleared),
        Goal::None | Goal::Time(_) => (0, |_| 0),
    };
    [1, 2, 3, 4].map(|quarter| {
        let rows = (goal * quarter).div_ceil(4);
        (
            rows,
            samples
                .get(samples.partition_point(|sample| progress(sample) < rows))
                .map(|sample| sample.time),
        )
    })
}

impl GameRecord {
    /// The entry for a recorded game, if the recording says which game it is.
    pub fn of(replay: &Replay, abandoned: bool, samples: &[LockSample]) -> Option<Self> {
        let (metadata, config) = (&replay.metadata, &replay.setup.config);
        Some(Self {
            id: metadata.id.clone().filter(|id| is_plain_id(id))?,
            date: metadata.date?,
            table: Table::of(config),
            result: metadata.result?,
            abandoned,
            has_replay: true,
            beat_level: None,
            combo: samples
                .iter()
                .map(|sample| sample.combo)
                .max()
                .filter(|_| config.mode.row().measure == Measure::Combo),
            round: metadata.round,
            unranked: metadata.unranked.clone(),
            splits: splits(config, samples)
                .into_iter()
                .filter_map(|(_, time)| time)
                .filter(|_| config.is_race())
                .collect(),
        })
    }

    /// A restart before the first piece is no game.
    pub fn is_worth_keeping(&self) -> bool {
        self.result.pieces > 0 || self.round.is_some_and(|round| round.opponent.pieces > 0)
    }

    pub fn is_a_bots(&self) -> bool {
        self.unranked.contains(&Unranked::Bot)
    }

    pub fn is_ranked(&self) -> bool {
        let counts = match self.table.mode {
            Mode::Custom | Mode::Versus => false,
            // Such a game has no end but the player's leaving it.
            mode if !mode.row().can_be_lost => true,
            _ if self.table.is_race() => self.result.state == Outcome::Won,
            _ => !self.abandoned,
        };
        counts && self.unranked.is_empty()
    }

    /// The figure that it is ranked by.
    pub fn value(&self) -> u64 {
        match self.table.measure() {
            Measure::Score => self.result.score,
            Measure::Lines => self.result.lines.into(),
            Measure::Combo => self.combo.unwrap_or(0).into(),
            Measure::Fastest | Measure::Longest => self.result.time.into(),
        }
    }

    /// What it has to show: its value, or for an unfinished race its lines.
    pub fn achievement(&self) -> (Measure, u64) {
        match self.table.measure() {
            Measure::Fastest if self.result.state != Outcome::Won => {
                (Measure::Lines, self.result.lines.into())
            }
            measure => (measure, self.value()),
        }
    }

    /// Smaller is better.
    fn merit(&self) -> (Reverse<i128>, u32) {
        (
            Reverse(self.table.measure().merit(self.value())),
            self.result.time,
        )
    }
}

#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    version: u64,
    /// The sum of the games that version 0.1 trimmed from the history.
    pub(super) earlier: Totals,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) trimmed: Option<Trimmed>,
    /// The highest level of the bot that has been beaten.
    #[serde(default)]
    pub(super) ladder: u32,
    /// Only in `records.json`: the ids of the games in a volume that have left the history to be played on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) removed: Vec<String>,
    /// The oldest first.
    pub(super) games: Vec<GameRecord>,
}

impl Default for Records {
    fn default() -> Self {
        Self {
            version: VERSION,
            earlier: Totals::default(),
            trimmed: None,
            ladder: 0,
            removed: Vec::new(),
            games: Vec::new(),
        }
    }
}

impl Records {
    pub const TABLE_LENGTH: usize = 10;

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let (mut records, _): (Self, _) = parse_json(bytes, VERSION)?;
        records.note_trimming();
        Ok(records)
    }

    /// Reads the records of a backup. They list the whole history, so a file's size limit does not apply.
    pub fn parse_from_backup(bytes: &[u8]) -> Result<Self, FormatError> {
        let (mut records, _): (Self, _) = parse_strictly(&decode(bytes)?, VERSION)?;
        records.note_trimming();
        Ok(records)
    }

    /// These records with other lists of games, as `records.json` holds them beside the volumes.
    pub(super) fn listing_only(&self, games: Vec<GameRecord>, removed: Vec<String>) -> Self {
        Self {
            trimmed: self.trimmed.clone(),
            removed,
            games,
            ..*self
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("records are plain data") + "\n"
    }

    /// The history, the oldest first.
    pub fn games(&self) -> &[GameRecord] {
        &self.games
    }

    /// The games that count for a table, the oldest first.
    pub fn ranked(&self, table: Table) -> impl Iterator<Item = &GameRecord> {
        self.games
            .iter()
            .filter(move |game| game.table == table && game.is_ranked())
    }

    /// A table, the best first. Of two equal games the earlier leads.
    pub fn best(&self, table: Table) -> Vec<&GameRecord> {
        // Pages ask for a table in every frame, so the whole history is not sorted.
        let mut best: Vec<&GameRecord> = Vec::new();
        for game in self.ranked(table) {
            let place = best.partition_point(|other| other.merit() <= game.merit());
            if place < Self::TABLE_LENGTH {
                best.insert(place, game);
                best.truncate(Self::TABLE_LENGTH);
            }
        }
        best
    }

    pub const fn ladder(&self) -> u32 {
        self.ladder
    }

    pub fn get(&self, id: &str) -> Option<&GameRecord> {
        self.games.iter().find(|game| game.id == id)
    }

    /// Whether this is an unfinished game that the history has from further on.
    pub(super) fn has_later_stage(&self, game: &GameRecord) -> bool {
        let is_later = |old: &GameRecord| !old.abandoned || old.result.time > game.result.time;
        game.abandoned && self.get(&game.id).is_some_and(is_later)
    }

    /// False if there was no such game.
    pub(super) fn remove(&mut self, id: &str) -> bool {
        self.games.extract_if(.., |game| game.id == id).count() > 0
    }

    /// Adds a game, and gives the id that it is kept under: none if a later stage of it is there already.
    pub fn add(&mut self, mut game: GameRecord) -> Option<String> {
        while let Some(old) = self.get(&game.id) {
            if self.has_later_stage(&game) {
                return None;
            } else if old.abandoned || old.result == game.result {
                self.remove(&game.id);
            } else {
                // Two copies went on from one save, and each finished it.
                game.id += "-2";
            }
        }
        let id = game.id.clone();
        self.push(game);
        Some(id)
    }

    /// Adds a game whose id is not in the history yet.
    pub(super) fn push(&mut self, game: GameRecord) {
        self.ladder = self.ladder.max(game.beat_level.unwrap_or(0));
        self.games.push(game);
    }

    /// Takes in the records of the fallback file.
    pub(super) fn absorb(&mut self, fallback: Self) {
        self.merge_trimmed_games(&fallback);
        for game in fallback.games {
            self.add(game);
        }
    }

    /// The tables that have been played for.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = Vec::new();
        for game in &self.games {
            if !tables.contains(&game.table) {
                tables.push(game.table);
            }
        }
        tables
    }
}
