//! Scoring: the points, combos and back-to-back bonuses that locks earn.

use serde::{Deserialize, Serialize};

use super::{AttackTable, Spin};

/// Describes what one locked piece achieved. Every lock produces a `Clear`. If the piece cleared nothing, `lines` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Clear {
    pub lines: u32,
    pub spin: Spin,
    /// Whether this lock earned the back-to-back bonus.
    pub back_to_back: bool,
    /// How many clears in a row came before this one.
    pub combo: u32,
    /// Whether the lock left the field empty.
    pub perfect: bool,
    /// Whether any cleared row was a garbage row.
    #[serde(skip)]
    pub cleared_garbage: bool,
    /// Under the `league` rules, a long back-to-back chain stores garbage lines. If this clear broke such a chain, this
    /// is the number of stored lines that it sends.
    #[serde(skip)]
    pub surge: u32,
}

impl Clear {
    /// Returns whether this is a "difficult" clear, which keeps a back-to-back chain going: four lines at once, or a
    /// spin that clears a line.
    pub fn is_difficult(self) -> bool {
        self.lines >= 4 || (self.lines > 0 && self.spin != Spin::None)
    }
}

/// A player's current back-to-back chain and combo, which carry over from one lock to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chain {
    /// The number of difficult clears since the last clear that was not difficult.
    pub difficult_in_a_row: u32,
    /// The number of locks in a row that have each cleared a line.
    pub clears_in_a_row: u32,
}

impl Chain {
    /// Returns whether the next difficult clear would earn the back-to-back bonus.
    pub const fn is_back_to_back(self) -> bool {
        self.difficult_in_a_row > 0
    }

    /// Updates the combo and back-to-back counts after a piece locks. Returns a copy of `lock` with `combo`,
    /// `back_to_back` and `surge` filled in. The surge is the garbage sent for breaking a long back-to-back chain.
    #[inline]
    pub(super) fn extend(&mut self, lock: Clear, table: AttackTable) -> Clear {
        if lock.lines == 0 {
            self.clears_in_a_row = 0;
            return lock;
        }
        let mut clear = Clear {
            combo: self.clears_in_a_row,
            back_to_back: false,
            surge: 0,
            ..lock
        };
        self.clears_in_a_row += 1;
        let continues_back_to_back =
            lock.is_difficult() || (lock.perfect && table == AttackTable::League);
        if continues_back_to_back {
            clear.back_to_back = self.is_back_to_back();
            self.difficult_in_a_row += 1;
        } else {
            clear.surge = table.charge(self.difficult_in_a_row);
            self.difficult_in_a_row = 0;
        }
        clear
    }
}

/// Decides how many points each lock and drop scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scoring {
    Modern,
    League,
    Simple,
    /// Each line scores 100 points, at every level.
    Flat,
    Nes,
}

impl Scoring {
    pub const ALL: [Self; 5] = [
        Self::Modern,
        Self::Simple,
        Self::Flat,
        Self::Nes,
        Self::League,
    ];

    /// Returns whether spins, combos, back-to-back and perfect clears earn extra points.
    pub fn has_bonuses(self) -> bool {
        matches!(self, Self::Modern | Self::League)
    }

    pub fn soft_drop_points(self, rows: u32) -> u64 {
        if self.has_bonuses() || self == Self::Nes {
            rows.into()
        } else {
            0
        }
    }

    pub fn hard_drop_points(self, rows: u32) -> u64 {
        if self.has_bonuses() {
            2 * u64::from(rows)
        } else {
            0
        }
    }

    /// Returns the points for a lock, given the player's level before and after it.
    pub fn points(self, clear: Clear, level_before: u32, level_after: u32) -> u64 {
        // A board that was set up by hand can already have full rows, so a lock can clear more than four.
        let lines = clear.lines.min(4) as usize;
        match self {
            Self::Modern => modern_points(clear, lines) * u64::from(level_before.max(1)),
            Self::League => league_points(clear, lines) * u64::from(level_before.max(1)),
            Self::Simple => PLAIN[lines] * u64::from(level_before.max(1)),
            Self::Flat => 100 * u64::from(clear.lines),
            Self::Nes => [0, 40, 100, 300, 1200][lines] * (u64::from(level_after) + 1),
        }
    }
}

/// The points for clearing 0 to 4 lines without a spin.
const PLAIN: [u64; 5] = [0, 100, 300, 500, 800];

fn modern_points(clear: Clear, lines: usize) -> u64 {
    let table = match clear.spin {
        Spin::None => PLAIN[lines],
        Spin::Mini if lines <= 2 => [100, 200, 400][lines],
        Spin::Mini | Spin::Full => [400, 800, 1200, 1600][lines.min(3)],
    };
    let perfect = if !clear.perfect {
        0
    } else if lines == 4 && clear.back_to_back {
        3200
    } else {
        [0, 800, 1200, 1800, 2000][lines]
    };
    let bonus = if clear.back_to_back { table / 2 } else { 0 };
    table + bonus + perfect + 50 * u64::from(clear.combo)
}

fn league_points(clear: Clear, lines: usize) -> u64 {
    let table = match clear.spin {
        Spin::None => PLAIN,
        Spin::Mini => [100, 200, 400, 800, 1600],
        Spin::Full => [400, 800, 1200, 1600, 2600],
    }[lines];
    let bonus = if clear.back_to_back { table / 2 } else { 0 };
    table + bonus + 3500 * u64::from(clear.perfect) + 50 * u64::from(clear.combo)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(locks: &[(u32, Spin)]) -> Vec<u64> {
        let mut chain = Chain::default();
        locks
            .iter()
            .map(|&(lines, spin)| Clear {
                lines,
                spin,
                ..Clear::default()
            })
            .map(|lock| Scoring::Modern.points(chain.extend(lock, AttackTable::Guideline), 1, 1))
            .collect()
    }

    #[test]
    fn a_spin_without_lines_keeps_the_chain_and_ends_the_combo() {
        assert_eq!(
            scores(&[(4, Spin::None), (0, Spin::Full), (2, Spin::Full)]),
            [800, 400, 1800]
        );
    }

    #[test]
    fn a_plain_clear_ends_the_chain_and_keeps_the_combo() {
        assert_eq!(
            scores(&[(1, Spin::Mini), (1, Spin::None), (4, Spin::None)]),
            [200, 150, 900]
        );
    }

    #[test]
    fn a_back_to_back_perfect_clear_of_four_adds_3200() {
        let clear = Clear {
            lines: 4,
            back_to_back: true,
            perfect: true,
            ..Clear::default()
        };
        assert_eq!(Scoring::Modern.points(clear, 2, 3), 2 * (1200 + 3200));
    }

    #[test]
    fn nes_pays_by_the_level_after_the_clear() {
        assert_eq!(
            Scoring::Nes.points(
                Clear {
                    lines: 4,
                    ..Clear::default()
                },
                18,
                19
            ),
            24_000
        );
    }
}
