//! Works out how many garbage lines a clear sends to an opponent.

use super::{Clear, Spin, league};

/// The attacks made by one locked piece. Each entry is the number of lines in one attack, or 0 if the entry is unused.
/// Most pieces make at most one attack. Every attack gets its own hole column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attacks(pub [u32; 4]);

impl Attacks {
    /// Creates a list that holds just one attack, of `lines` lines.
    pub const fn single(lines: u32) -> Self {
        Self([lines, 0, 0, 0])
    }

    /// Returns the total lines of all the attacks.
    pub fn lines(self) -> u32 {
        self.0.iter().sum()
    }

    /// Returns the number of lines in each attack, leaving out the unused entries.
    pub fn sizes(self) -> impl Iterator<Item = u32> {
        self.0.into_iter().filter(|&lines| lines > 0)
    }

    /// Returns the attacks that remain after the first `cancelled` lines are removed.
    pub fn after_cancelling(mut self, mut cancelled: u32) -> Self {
        for lines in &mut self.0 {
            let removed = cancelled.min(*lines);
            *lines -= removed;
            cancelled -= removed;
        }
        self
    }
}

/// Decides how many lines each kind of clear sends, and how soon the garbage can rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackTable {
    Guideline,
    League,
}

impl AttackTable {
    /// The most garbage rows that can rise after one lock.
    pub const MAX_RISE: u32 = 8;

    /// Returns the milliseconds that sent garbage must wait before it can rise.
    pub const fn delay(self) -> u32 {
        match self {
            Self::Guideline => 500,
            Self::League => 333,
        }
    }

    /// Returns the length of the opener phase: the number of locks at the start of a game whose attacks can cancel
    /// twice as many lines as usual.
    pub const fn opener_phase(self) -> u32 {
        match self {
            Self::Guideline => 0,
            Self::League => 14,
        }
    }

    /// A long back-to-back chain can store garbage lines, and send them in a "surge" when it breaks. This returns how
    /// many lines a chain of the given length has stored.
    pub const fn charge(self, difficult_in_a_row: u32) -> u32 {
        match self {
            Self::Guideline => 0,
            Self::League => league::charge(difficult_in_a_row),
        }
    }

    /// Returns the attacks that a clear makes at millisecond `time`, before any cancelling.
    #[inline]
    pub(super) fn attacks(self, clear: Clear, time: u32) -> Attacks {
        if clear.lines == 0 {
            return Attacks::default();
        }
        match self {
            Self::Guideline => Attacks::single(guideline(clear)),
            Self::League => league::attacks(clear, time),
        }
    }
}

fn guideline(clear: Clear) -> u32 {
    /// The extra lines for each combo count. Longer combos get the last value.
    const COMBO: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
    if clear.perfect {
        return 10;
    }
    let by_lines = match clear.spin {
        Spin::Full => [2, 4, 6, 6],
        Spin::None | Spin::Mini => [0, 1, 2, 4],
    };
    let base = by_lines[clear.lines.min(4) as usize - 1];
    let combo_bonus = COMBO[(clear.combo as usize).min(COMBO.len() - 1)];
    base + u32::from(clear.back_to_back) + combo_bonus
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_sent(clear: Clear) -> u32 {
        AttackTable::Guideline.attacks(clear, 0).lines()
    }

    #[test]
    fn attack_follows_the_table() {
        let sent = |lines, spin| {
            lines_sent(Clear {
                lines,
                spin,
                ..Clear::default()
            })
        };
        assert_eq!(
            [1, 2, 3, 4].map(|lines| sent(lines, Spin::None)),
            [0, 1, 2, 4]
        );
        assert_eq!(
            [0, 1, 2, 3].map(|lines| sent(lines, Spin::Full)),
            [0, 2, 4, 6]
        );
        assert_eq!([1, 2].map(|lines| sent(lines, Spin::Mini)), [0, 1]);
    }

    #[test]
    fn bonuses_add_up_but_a_perfect_clear_is_ten_in_all() {
        let clear = Clear {
            lines: 4,
            back_to_back: true,
            combo: 30,
            ..Clear::default()
        };
        assert_eq!(lines_sent(Clear { combo: 10, ..clear }), 9);
        assert_eq!(
            lines_sent(Clear {
                lines: 1,
                back_to_back: false,
                ..clear
            }),
            5
        );
        assert_eq!(
            lines_sent(Clear {
                perfect: true,
                combo: 0,
                ..clear
            }),
            10
        );
    }
}
