//! Recognising a spin.

use serde::{Deserialize, Serialize};

use super::{Field, Piece, Placement, Shapes};

/// The last thing that successfully moved a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastMove {
    /// A spawn, a shift or a fall.
    Step,
    Rotation,
    /// A quarter rotation that needed the last offset of its table.
    LastKick,
    /// A 180 that needed the fourth offset of its table.
    FourthKickOf180,
}

/// How much of a spin a lock is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

/// Which locks count as spins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpinRule {
    None,
    /// A T that was rotated into a place with three of its four corners filled.
    ThreeCorner,
    /// Besides that, a mini for any piece that was rotated into a place from which it cannot move.
    AllMini,
}

impl SpinRule {
    /// Whether the corners around this piece can make it a spin.
    pub fn counts_corners(self, piece: Piece) -> bool {
        self != Self::None && piece == Piece::T
    }

    /// Whether a T with three corners filled is a full spin after this move, whichever they are.
    pub fn is_full_after(self, last_move: LastMove) -> bool {
        last_move == LastMove::LastKick
            || last_move == LastMove::FourthKickOf180 && self == Self::AllMini
    }

    /// Judges a piece where it locks, before any row is cleared.
    pub fn judge(self, field: &Field, placement: Placement, last_move: LastMove) -> Spin {
        if last_move == LastMove::Step {
            return Spin::None;
        }
        if self.counts_corners(placement.piece) {
            let filled = Spin::corners(placement)
                .map(|(dx, dy)| !field.is_free(placement.x + dx, placement.y + dy));
            if filled.iter().filter(|&&corner| corner).count() >= 3 {
                let is_full = filled[0] && filled[1] || self.is_full_after(last_move);
                return if is_full { Spin::Full } else { Spin::Mini };
            }
        }
        let is_blocked = |(dx, dy)| !field.fits(placement.moved(dx, dy));
        if self == Self::AllMini && [(0, 1), (-1, 0), (1, 0)].into_iter().all(is_blocked) {
            Spin::Mini
        } else {
            Spin::None
        }
    }
}

impl Spin {
    /// The cells diagonal to a T's centre, as offsets: first the two on its pointing side.
    pub fn corners(placement: Placement) -> [(i32, i32); 4] {
        // Clockwise from the top left, so a T that points up faces the first two.
        let mut corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
        let enters_pointing_down = placement.shapes == Shapes::Nes;
        corners
            .rotate_left(usize::from(placement.rotation + 2 * u8::from(enters_pointing_down)) % 4);
        corners
    }
}
