//! Holds the settings for offline versus matches.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Bindings;
use crate::{
    bot::Skill,
    rules::{Handicap, Handling, OutOfRange, VersusRules, within},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Versus {
    pub rules: VersusRules,
    /// The number of rounds that a player must win to win a match.
    pub rounds: u32,
    /// The bot's level when a person plays against it.
    pub level: u32,
    /// The level of the left bot when two bots play each other.
    pub left_level: u32,
    /// The level of the bot on the right side of the screen when two bots play each other.
    pub rival_level: u32,
    /// The command line of an external bot program that speaks the Tetris Bot Protocol, or an empty string for none.
    pub program: String,
    pub player1: PlayerSettings,
    pub player2: PlayerSettings,
}

impl Default for Versus {
    fn default() -> Self {
        Self {
            rules: VersusRules::Modern,
            rounds: 2,
            level: 1,
            left_level: 1,
            rival_level: 1,
            program: String::new(),
            player1: PlayerSettings::in_seat(0),
            player2: PlayerSettings::in_seat(1),
        }
    }
}

impl Versus {
    pub const ROUNDS: RangeInclusive<u32> = 1..=15;

    pub(super) fn check(&self) -> Result<(), OutOfRange> {
        within("rounds", self.rounds, Self::ROUNDS)?;
        within("level", self.level, Skill::LEVELS)?;
        within("left_level", self.left_level, Skill::LEVELS)?;
        within("rival_level", self.rival_level, Skill::LEVELS)?;
        self.player1.check()?;
        self.player2.check()
    }
}

/// The settings of one of the two people in a two-player match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerSettings {
    /// The percentage of each attack that this player sends, as a handicap.
    pub attack_percent: u32,
    /// The number of garbage rows that this player starts with, as a handicap.
    pub start_rows: u32,
    pub handling: Handling,
    pub keys: Bindings,
}

impl PlayerSettings {
    pub const fn handicap(&self) -> Handicap {
        Handicap {
            attack_percent: self.attack_percent,
            start_rows: self.start_rows,
        }
    }

    fn in_seat(seat: usize) -> Self {
        Self {
            attack_percent: 100,
            start_rows: 0,
            handling: Handling::DEFAULT,
            keys: Bindings::default_for(Some(seat)),
        }
    }

    fn check(&self) -> Result<(), OutOfRange> {
        self.handicap().check()?;
        self.handling.check()
    }
}
