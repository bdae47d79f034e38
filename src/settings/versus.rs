//! The settings for versus.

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
    /// The rounds that win a match.
    pub rounds: u32,
    /// The bot's level.
    pub level: u32,
    /// The levels of the left and the right bot, when two play.
    pub left_level: u32,
    pub rival_level: u32,
    /// The command line of a program that speaks the bot protocol, or nothing.
    pub program: String,
    pub player1: Contestant,
    pub player2: Contestant,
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
            player1: Contestant::in_seat(0),
            player2: Contestant::in_seat(1),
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

/// One of two people who play each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contestant {
    /// How much of each attack is sent, in hundredths.
    pub attack_percent: u32,
    /// The garbage rows that they start on.
    pub start_rows: u32,
    pub handling: Handling,
    pub keys: Bindings,
}

impl Contestant {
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
            keys: Bindings::usual(Some(seat)),
        }
    }

    fn check(&self) -> Result<(), OutOfRange> {
        self.handicap().check()?;
        self.handling.check()
    }
}
