//! The lines that a clear sends.

use super::{Clear, Spin, league};

/// The attacks that one lock makes, in order. Each has a hole of its own, and most are of no lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Salvo(pub [u32; 4]);

impl Salvo {
    pub const fn of(lines: u32) -> Self {
        Self([lines, 0, 0, 0])
    }

    pub fn lines(self) -> u32 {
        self.0.iter().sum()
    }

    pub fn attacks(self) -> impl Iterator<Item = u32> {
        self.0.into_iter().filter(|&lines| lines > 0)
    }

    /// What is left when its first lines are cancelled.
    pub fn less(self, mut cancelled: u32) -> Self {
        Self(self.0.map(|lines| {
            let left = lines.saturating_sub(cancelled);
            cancelled -= lines - left;
            left
        }))
    }
}

/// The lines that each kind of clear sends, and how they arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackTable {
    Guideline,
    League,
}

impl AttackTable {
    /// The most garbage rows that one lock lets in.
    pub const MAX_RISE: u32 = 8;

    /// Milliseconds before sent garbage can rise.
    pub const fn delay(self) -> u32 {
        match self {
            Self::Guideline => 500,
            Self::League => 333,
        }
    }

    /// The first locks of a game, whose attacks can cancel twice their lines.
    pub const fn opener_phase(self) -> u32 {
        match self {
            Self::Guideline => 0,
            Self::League => 14,
        }
    }

    /// The lines that so many difficult clears in a row have stored for a surge.
    pub const fn charge(self, difficult_in_a_row: u32) -> u32 {
        match self {
            Self::Guideline => 0,
            Self::League => league::charge(difficult_in_a_row),
        }
    }

    /// What a clear sends at a millisecond of the game, before any cancelling.
    #[inline]
    pub(super) fn attacks(self, clear: Clear, time: u32) -> Salvo {
        match self {
            _ if clear.lines == 0 => Salvo::default(),
            Self::Guideline => Salvo::of(guideline(clear)),
            Self::League => league::attacks(clear, time),
        }
    }
}

fn guideline(clear: Clear) -> u32 {
    /// By the clears in a row before this one. The last holds for all beyond it.
    const COMBO: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
    let by_lines = match clear.spin {
        _ if clear.perfect => return 10,
        Spin::Full => [2, 4, 6, 6],
        Spin::None | Spin::Mini => [0, 1, 2, 4],
    };
    by_lines[clear.lines.min(4) as usize - 1]
        + u32::from(clear.back_to_back)
        + COMBO[(clear.combo as usize).min(COMBO.len() - 1)]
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
