//! How fast pieces fall.

use serde::{Deserialize, Serialize};

use super::{league, nes};

/// The microseconds that a piece takes to fall one row, at levels 1 to 18.
const MODERN: [u32; 18] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457,
];

/// Decides how fast pieces fall at each level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gravity {
    Modern,
    /// A row takes 1000 ms at level 1, and 80 ms less at each later level, down to 80 ms.
    Simple,
    /// A row takes 500 ms at level 1, and 50 ms less at each later level, down to 100 ms.
    Brisk,
    /// A row takes 1000 ms, multiplied by 0.85 once for each level.
    Geometric,
    /// A row takes 500 ms at every level.
    Steady,
    Nes,
    /// The speed rises with the game's time instead of with the level.
    League,
    /// Pieces land at once, at every level.
    Instant,
    /// A piece moves down only when the player drops it.
    Off,
}

impl Gravity {
    /// Every choice except [`Off`](Self::Off), in the order that the menu offers them.
    pub const ALL: [Self; 8] = [
        Self::Modern,
        Self::Simple,
        Self::Brisk,
        Self::Geometric,
        Self::Steady,
        Self::Nes,
        Self::Instant,
        Self::League,
    ];

    /// Returns the microseconds that a piece takes to fall one row, at `level` and at millisecond `time` of the game.
    /// With 0, the piece lands at once.
    pub fn row_time(self, level: u32, time: u32) -> u32 {
        let steps = level.saturating_sub(1);
        let linear = |first: u32, less: u32, least| {
            first.saturating_sub(less.saturating_mul(steps)).max(least) * 1000
        };
        match self {
            Self::Modern => MODERN.get(steps as usize).copied().unwrap_or(0),
            Self::Simple => linear(1000, 80, 80),
            Self::Brisk => linear(500, 50, 100),
            Self::Geometric => {
                let mut picoseconds = 1_000_000_000_000_u64;
                for _ in 0..level.min(100) {
                    picoseconds = picoseconds * 85 / 100;
                }
                ((picoseconds + 500_000) / 1_000_000) as u32
            }
            Self::Steady => 500_000,
            Self::League => league::row_time(time),
            Self::Instant => 0,
            // Soft drop is a multiple of gravity, so it needs a base speed even when gravity is off.
            Self::Off => MODERN[0],
            Self::Nes => nes::frames_per_row(level) * nes::FRAME_MICROS,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_match_their_formulas() {
        for level in 1..=18 {
            let steps = f64::from(level - 1);
            assert_eq!(
                f64::from(Gravity::Modern.row_time(level, 0)),
                (1e6 * (0.8 - 0.007 * steps).powf(steps)).round()
            );
            assert_eq!(
                f64::from(Gravity::Geometric.row_time(level, 0)),
                (1e6 * 0.85_f64.powf(steps + 1.0)).round()
            );
        }
        assert_eq!(Gravity::Modern.row_time(19, 0), 0);
    }

    #[test]
    fn linear_curves_stop_at_their_floor() {
        assert_eq!(
            [1, 6, 13, u32::MAX].map(|level| Gravity::Simple.row_time(level, 0) / 1000),
            [1000, 600, 80, 80]
        );
        assert_eq!(
            [1, 2, 9, 10].map(|level| Gravity::Brisk.row_time(level, 0) / 1000),
            [500, 450, 100, 100]
        );
    }
}
