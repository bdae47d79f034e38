//! Modes, their goals, and how a game stands.

use serde::{Deserialize, Serialize};

use super::{OutOfRange, Preset, within};

/// A kind of game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Marathon,
    Sprint,
    Ultra,
    Dig,
    Zen,
    Versus,
}

impl Mode {
    pub fn default_goal(self, preset: Preset) -> Goal {
        match self {
            Self::Marathon if preset == Preset::Modern => Goal::Lines(150),
            Self::Sprint => Goal::Lines(40),
            Self::Ultra => Goal::Time(120_000),
            Self::Dig => Goal::Garbage(18),
            Self::Marathon | Self::Zen | Self::Versus => Goal::None,
        }
    }

    pub fn keeps_its_level(self) -> bool {
        matches!(self, Self::Sprint | Self::Ultra)
    }

    /// If not, what would lose the game empties the field.
    pub fn can_be_lost(self) -> bool {
        self != Self::Zen
    }

    pub fn seats(self) -> usize {
        if self == Self::Versus { 2 } else { 1 }
    }
}

/// What wins a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    None,
    Lines(u32),
    /// Lasting this many milliseconds.
    Time(u32),
    /// Clearing this many garbage rows.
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

    pub fn check(self) -> Result<(), OutOfRange> {
        match self {
            Self::None => Ok(()),
            Self::Lines(rows) | Self::Garbage(rows) => within("goal", rows, 1..=1_000_000),
            Self::Time(millis) => within("goal", millis, 1..=Self::MAX_TIME),
        }
    }
}

/// How a player's game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    #[default]
    Playing,
    Won,
    Lost,
}
