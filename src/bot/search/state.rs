//! A game as the search imagines it.

use crate::{
    bot::{
        Aim, Deed, Position, Weights,
        board::{Board, lowest_rows},
    },
    rules::{Chain, Clear, Piece, Placement, Scoring, Shapes, Spin, attack},
};

/// A lock, in few bytes: the search keeps a great many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub piece: Piece,
    pub spin: Spin,
    /// The piece that is kept back, to be had by pressing hold.
    pub spare: Option<Piece>,
    rotation: u8,
    x: u8,
    y: u8,
}

impl Choice {
    #[inline(always)]
    pub const fn new(placement: Placement, spin: Spin, spare: Option<Piece>) -> Self {
        let Placement {
            piece,
            rotation,
            x,
            y,
            ..
        } = placement;
        Self {
            piece,
            spin,
            spare,
            rotation,
            x: x as u8,
            y: y as u8,
        }
    }

    #[inline(always)]
    pub fn placement(self, shapes: Shapes) -> Placement {
        Placement {
            rotation: self.rotation,
            ..Placement::new(shapes, self.piece, self.x.into(), self.y.into())
        }
    }
}

/// All but the board and the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub chain: Chain,
    pub incoming: u8,
    /// The garbage rows that have risen. Their holes are unknown, so they only make the board stand higher.
    pub lift: u8,
    /// The rows at the bottom that a dig has to clear.
    pub garbage: u8,
    pub lines_left: u16,
}

impl Tally {
    /// No search clears as many.
    const ENDLESS: u16 = u16::MAX;

    pub fn of(position: &Position, aim: Aim) -> Self {
        let lines_left = position
            .lines_left
            .and_then(|lines| lines.max(1).try_into().ok());
        Self {
            chain: Chain {
                clears_in_a_row: position.chain.clears_in_a_row.min(20),
                ..position.chain
            },
            incoming: position.incoming.min(100) as u8,
            lift: 0,
            garbage: if aim == Aim::Dig {
                position.field.garbage_rows() as u8
            } else {
                0
            },
            lines_left: lines_left.unwrap_or(Self::ENDLESS),
        }
    }

    pub const fn has_won(self) -> bool {
        self.lines_left == 0
    }

    /// After a lock that clears nothing.
    #[inline(always)]
    pub fn after_stacking(mut self) -> Self {
        let rising = self.incoming.min(attack::MAX_RISE as u8);
        self.chain.extend(0, Spin::None, false);
        self.incoming -= rising;
        self.lift += rising;
        self
    }
}

/// What turns a lock into a new tally and a reward.
#[derive(Clone, Copy, Debug)]
pub struct Purse {
    scoring: Scoring,
    digs: bool,
    deeds: [i32; Deed::COUNT],
}

impl Purse {
    pub fn new(scoring: Scoring, aim: Aim, weights: &Weights) -> Self {
        Self {
            scoring,
            digs: aim == Aim::Dig,
            deeds: Deed::ALL.map(|deed| weights.deed(deed)),
        }
    }

    /// The reward for a piece that clears nothing by a spin.
    #[inline(always)]
    pub fn for_spending(&self, piece: Piece) -> i32 {
        i32::from(piece == Piece::T && self.scoring.has_bonuses())
            * self.deeds[Deed::WastedT as usize]
    }

    /// Settles a lock that filled the rows with these bits.
    pub fn settle(
        &self,
        mut tally: Tally,
        choice: Choice,
        rows: u32,
        left_empty: bool,
    ) -> (Tally, i32) {
        if rows == 0 {
            return (tally.after_stacking(), self.for_spending(choice.piece));
        }
        let lines = rows.count_ones();
        let clear = if self.scoring.has_bonuses() {
            tally
                .chain
                .extend(lines, choice.spin, left_empty && tally.lift == 0)
        } else {
            Clear {
                lines,
                ..Clear::default()
            }
        };
        let sent = attack::lines_sent(clear);
        let dug = (rows & lowest_rows(tally.garbage.into())).count_ones();
        tally.incoming = tally.incoming.saturating_sub(sent as u8);
        tally.garbage -= dug as u8;
        if tally.lines_left != Tally::ENDLESS {
            tally.lines_left = tally
                .lines_left
                .saturating_sub(if self.digs { dug } else { lines } as u16);
        }
        let worth = |deed: Deed| self.deeds[deed as usize];
        let for_kind = match clear.spin {
            Spin::None => {
                let kinds = [Deed::Single, Deed::Double, Deed::Triple, Deed::Quad];
                worth(kinds[lines.min(4) as usize - 1]) + self.for_spending(choice.piece)
            }
            Spin::Mini => worth(Deed::Mini),
            Spin::Full => 0,
        };
        let reward = for_kind
            + worth(Deed::Attack) * sent as i32
            + worth(Deed::Points) * self.scoring.points(clear, 1, 0) as i32 / 100
            + worth(Deed::Garbage) * dug as i32
            + worth(Deed::PerfectClear) * i32::from(clear.perfect);
        (tally, reward)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub board: Board,
    pub tally: Tally,
    pub spare: Option<Piece>,
    /// The rewards on the way here.
    pub gained: i32,
}

impl State {
    /// The same for states that play on alike, however they were reached.
    pub fn fingerprint(&self) -> u64 {
        let Tally {
            chain,
            incoming,
            lift,
            garbage,
            ..
        } = self.tally;
        let spare = self.spare.map_or(7, |piece| piece as u8);
        let flags = spare << 1 | u8::from(chain.last_was_difficult);
        let rest = u64::from_le_bytes([
            flags,
            chain.clears_in_a_row as u8,
            incoming,
            lift,
            garbage,
            0,
            0,
            0,
        ]);
        let (pairs, _) = self.board.columns.0.as_chunks();
        pairs.iter().fold(rest, |hash, &[left, right]| {
            let mixed = u128::from(hash ^ (u64::from(left) << 32 | u64::from(right)))
                * 0x9e37_79b9_7f4a_7c15;
            (mixed >> 64) as u64 ^ mixed as u64
        })
    }
}
