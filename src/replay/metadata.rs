//! What a recording says about itself. None of it changes how the game plays.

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
    /// Names the game in the records, and its file among the replays.
    pub id: Option<String>,
    /// When the game started, in the player's time zone.
    pub date: Option<DateTime<FixedOffset>>,
    pub unranked: Vec<Unranked>,
    /// How the first seat stood at the end.
    pub result: Option<Summary>,
    pub round: Option<Round>,
    /// The players' names by seat, if the game was played online.
    pub names: Vec<String>,
    /// Whether it was imported, and did not end as its file said.
    pub is_out_of_sync: bool,
}

impl Metadata {
    /// For a game that begins now.
    pub fn new(unranked: impl IntoIterator<Item = Unranked>) -> Self {
        let date = chrono::Local::now().fixed_offset().trunc_subsecs(0);
        Self {
            id: Some(format!(
                "{}-{:06x}",
                date.format("%Y%m%d-%H%M%S"),
                new_seed() >> 29
            )),
            date: Some(date),
            unranked: Vec::from_iter(unranked),
            ..Self::default()
        }
    }
}

pub fn new_seed() -> u64 {
    let random = SysRng.try_next_u64();
    random.unwrap_or_else(|_| chrono::Utc::now().timestamp_micros() as u64) & MAX_SEED
}

/// A reason for a game to stay out of the standard tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unranked {
    Custom,
    Seed,
    TakeOver,
    Undo,
    Bot,
    Hint,
}

/// A player's main figures at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub state: Outcome,
    pub time: u32,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub attack: u32,
    pub keys: u32,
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

    pub fn pieces_a_second(&self) -> f64 {
        ratio(f64::from(self.pieces) * 1000.0, self.time)
    }

    pub fn keys_a_piece(&self) -> f64 {
        ratio(self.keys.into(), self.pieces)
    }

    pub fn attack_a_minute(&self) -> f64 {
        ratio(f64::from(self.attack) * 60_000.0, self.time)
    }
}

fn ratio(amount: f64, per: u32) -> f64 {
    if per == 0 {
        0.0
    } else {
        amount / f64::from(per)
    }
}
