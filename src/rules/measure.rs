//! How a mode's games are ranked, and the medals that they can earn.

use serde::Serialize;

/// The stat that decides which of two games is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Score,
    Lines,
    /// The longest combo.
    Combo,
    /// The milliseconds taken to reach the goal. This is the only measure for which lower is better.
    Fastest,
    /// The milliseconds survived.
    Longest,
}

impl Measure {
    /// Converts a value of this measure to a number that is always larger for the better game.
    pub const fn sort_key(self, value: u64) -> i128 {
        match self {
            Self::Fastest => -(value as i128),
            _ => value as i128,
        }
    }

    pub const fn is_time(self) -> bool {
        matches!(self, Self::Fastest | Self::Longest)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];
}
