//! Holds the information that describes a replay, such as its date and result. None of it changes how the game plays.

use bevy::prelude::*;
use chrono::{DateTime, FixedOffset, SubsecRound};
use rand::{TryRng, rngs::SysRng};
use serde::{Deserialize, Serialize};

use super::Round;
use crate::{
    rules::{MAX_SEED, Outcome},
    sim::{Clock, PlayerStateRefItem, Score, Stats},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata {
    /// The game's id in the records, which is also the name of its replay file.
    pub id: Option<String>,
    /// When the game started, in the player's time zone.
    pub date: Option<DateTime<FixedOffset>>,
    /// The reasons that the game cannot enter the high scores. The list is empty for a ranked game.
    pub unranked: Vec<Unranked>,
    /// The first player's stats at the end of the game.
    pub result: Option<Summary>,
    pub round: Option<Round>,
    /// Each player's name. Only some games, such as online and imported ones, store names.
    pub names: Vec<String>,
    /// Whether this is an imported game whose simulated result differs from the result stated in the original file.
    pub is_out_of_sync: bool,
}

impl Metadata {
    /// Creates the metadata of a game that begins now, with a new id.
    pub fn new(unranked: impl IntoIterator<Item = Unranked>) -> Self {
        let date = chrono::Local::now().fixed_offset().trunc_subsecs(0);
        // The id ends in six random hexadecimal digits, so that games started in the same second get different ids. Six
        // digits need 24 bits. `new_seed` returns 53 random bits, so the shift discards 29.
        let suffix = new_seed() >> 29;
        Self {
            id: Some(format!("{}-{suffix:06x}", date.format("%Y%m%d-%H%M%S"))),
            date: Some(date),
            unranked: unranked.into_iter().collect(),
            ..Self::default()
        }
    }
}

/// Returns a random seed. If the system has no source of randomness, the current time is used instead.
pub fn new_seed() -> u64 {
    let random = SysRng.try_next_u64();
    random.unwrap_or_else(|_| chrono::Utc::now().timestamp_micros() as u64) & MAX_SEED
}

/// A reason that a game cannot enter the standard high scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unranked {
    /// The game has custom rules or a custom goal.
    Custom,
    /// The seed was chosen, so the player may have known the pieces.
    Seed,
    /// The player took over from a position in a replay.
    TakeOver,
    Undo,
    Bot,
    Hint,
}

/// A player's main stats at one moment of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub state: Outcome,
    /// The time played, in milliseconds.
    pub time: u32,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub attack: u32,
    /// The number of key presses.
    pub keys: u32,
    /// The number of finesse faults.
    pub faults: u32,
}

impl Summary {
    pub fn of(clock: &Clock, player: &PlayerStateRefItem) -> Self {
        let Score {
            lines,
            level,
            pieces,
            attack,
            points,
            ..
        } = *player.score;
        let Stats { keys, faults, .. } = *player.stats;
        Self {
            state: player.standing.0,
            time: clock.now(),
            score: points,
            lines,
            level,
            pieces,
            attack,
            keys,
            faults,
        }
    }

    pub fn pieces_per_second(&self) -> f64 {
        ratio(f64::from(self.pieces) * 1000.0, self.time)
    }

    pub fn keys_per_piece(&self) -> f64 {
        ratio(self.keys.into(), self.pieces)
    }

    pub fn attack_per_minute(&self) -> f64 {
        ratio(f64::from(self.attack) * 60_000.0, self.time)
    }
}

/// Divides `amount` by `per`, or returns 0 if `per` is 0.
fn ratio(amount: f64, per: u32) -> f64 {
    if per == 0 {
        0.0
    } else {
        amount / f64::from(per)
    }
}
