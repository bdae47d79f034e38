//! Defines the bot's skill levels. Like a beginner, a weak bot plays slowly, looks at few previews and makes mistakes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skill {
    /// The average time that the bot takes for a piece, in milliseconds.
    pub piece_time: u32,
    /// The number of previews that the bot looks at.
    pub previews: u8,
    /// The number of boards that the bot scores for each piece.
    pub nodes: u32,
    /// The percentage of pieces with which the bot makes a mistake.
    pub mistake_percent: u32,
    /// Whether the bot uses hold.
    pub holds: bool,
    /// Whether the bot tucks, spins and plays to attack. Otherwise it drops pieces straight down and only tries to
    /// clear lines.
    pub plays_to_attack: bool,
    /// Whether the bot uses the opening book and the weights learned by self-play when it attacks. Weaker bots use
    /// neither, because both build setups that only a deep search can finish.
    pub uses_book_and_learned_weights: bool,
}

impl Skill {
    pub const LEVELS: RangeInclusive<u32> = 1..=10;
    pub const BEST: Self = Self::at_level(*Self::LEVELS.end());

    pub const fn at_level(level: u32) -> Self {
        let (piece_time, previews, nodes, mistake_percent) = match level {
            0 | 1 => (2600, 0, 0, 28),
            2 => (2000, 0, 0, 16),
            3 => (1600, 1, 200, 12),
            4 => (1300, 1, 400, 9),
            5 => (1050, 2, 600, 6),
            6 => (830, 3, 1000, 4),
            7 => (640, 3, 2000, 2),
            8 => (490, 4, 4000, 1),
            9 => (370, 5, 8000, 0),
            _ => (280, 6, 20_000, 0),
        };
        Self {
            piece_time,
            previews,
            nodes,
            mistake_percent,
            holds: level >= 3,
            plays_to_attack: level >= 4,
            uses_book_and_learned_weights: level >= 8,
        }
    }
}
