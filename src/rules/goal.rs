//! The goal that wins a game, and a game's outcome.

use serde::{Deserialize, Serialize};

use super::{OutOfRange, within};

/// What a player must do to win a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    None,
    Lines(u32),
    /// The player must last this many milliseconds.
    Time(u32),
    /// The player must clear this many garbage rows.
    Garbage(u32),
}

impl Goal {
    /// The longest game, in milliseconds: 24 hours.
    pub const MAX_TIME: u32 = 24 * 60 * 60 * 1000;

    pub fn is_reached(self, millis: u32, lines: u32, garbage_cleared: u32) -> bool {
        match self {
            Self::None => false,
            Self::Lines(goal) => lines >= goal,
            Self::Time(goal) => millis >= goal,
            Self::Garbage(goal) => garbage_cleared >= goal,
        }
    }

    /// Returns a goal of `rows` garbage rows if this is a garbage goal, and otherwise a goal of `rows` lines.
    pub const fn with_rows(self, rows: u32) -> Self {
        match self {
            Self::Garbage(_) => Self::Garbage(rows),
            _ => Self::Lines(rows),
        }
    }

    pub fn check(self) -> Result<(), OutOfRange> {
        match self {
            Self::None => Ok(()),
            Self::Lines(rows) | Self::Garbage(rows) => within("goal", rows, 1..=1_000_000),
            Self::Time(millis) => within("goal", millis, 1..=Self::MAX_TIME),
        }
    }
}

/// The strategy that counts as good play in a game mode. The bot uses it to choose moves, and the coach uses it to
/// grade the player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// Send garbage, and outlast an opponent who does the same.
    Attack,
    /// Avoid topping out, and score as much as is safe.
    Survive,
    /// Clear lines with as few pieces as possible, without setting up spins.
    Sprint,
    /// Clear the garbage with as few pieces as possible.
    Dig,
    /// Clear a line with every piece.
    Combo,
}

/// Whether a player has won, has lost, or is still playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Playing,
    Won,
    Lost,
}
