//! How the level rises.

use serde::{Deserialize, Serialize};

/// Decides when the level rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leveling {
    /// The level rises every 10 lines.
    Lines,
    /// The level rises every 1000 points.
    Score,
    Nes,
    Fixed,
}

impl Leveling {
    pub const ALL: [Self; 4] = [Self::Lines, Self::Score, Self::Nes, Self::Fixed];

    /// The milliseconds between level rises in a versus game.
    pub const VERSUS_LEVEL_TIME: u32 = 30_000;

    /// Returns the level of a player who started at level `start`, and has these lines and points.
    pub fn level(self, start: u32, lines: u32, points: u64) -> u32 {
        match self {
            Self::Lines => start.max(1 + lines / 10),
            // A higher level earns more points, and more points raise the level again. Capping the level at 9999 keeps
            // this loop from overflowing either number.
            Self::Score => start.max(1 + (points / 1000).min(9998) as u32),
            Self::Nes => {
                let first_rise = (10 * start + 10).min((10 * start).saturating_sub(50).max(100));
                match lines.checked_sub(first_rise) {
                    Some(extra_lines) => start + 1 + extra_lines / 10,
                    None => start,
                }
            }
            Self::Fixed => start,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_nes_level_up_depends_on_the_start() {
        for (start, lines) in [
            (0, 10),
            (9, 100),
            (15, 100),
            (16, 110),
            (18, 130),
            (19, 140),
        ] {
            assert_eq!(
                [lines - 1, lines, lines + 10].map(|lines| Leveling::Nes.level(start, lines, 0)),
                [start, start + 1, start + 2]
            );
        }
    }

    #[test]
    fn the_level_never_falls_below_its_start() {
        assert_eq!(
            [49, 50].map(|lines| Leveling::Lines.level(5, lines, 0)),
            [5, 6]
        );
        assert_eq!(
            [0, 2999, 3000].map(|points| Leveling::Score.level(2, 0, points)),
            [2, 3, 4]
        );
    }
}
