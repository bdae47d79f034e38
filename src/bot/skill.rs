//! The ladder of bots. A weak one is slow, sees little and slips, as a beginner does.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skill {
    /// The milliseconds that it takes over a piece, on average.
    pub piece_time: u32,
    /// How many previews it looks at.
    pub previews: u8,
    /// How many boards it scores for a piece.
    pub nodes: u32,
    /// How many pieces in a hundred go wrong.
    pub slips: u32,
    pub holds: bool,
    /// Whether it tucks, spins and plays to attack. Otherwise it drops straight, and only stays alive.
    pub is_cunning: bool,
    /// Whether it has the opening book and the learned weights, whose plans take a deep search to carry out.
    pub is_schooled: bool,
}

impl Skill {
    pub const LEVELS: RangeInclusive<u32> = 1..=10;
    pub const BEST: Self = Self::at_level(*Self::LEVELS.end());

    pub const fn at_level(level: u32) -> Self {
        let (piece_time, previews, nodes, slips) = match level {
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
            slips,
            holds: level >= 3,
            is_cunning: level >= 4,
            is_schooled: level >= 8,
        }
    }
}
