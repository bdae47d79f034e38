//! Decides whether a lock is a spin: a piece that was rotated into a tight space.

use serde::{Deserialize, Serialize};

use super::{Field, Piece, Placement, Shapes};

/// The last thing that successfully moved a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastMove {
    /// A spawn, a shift or a fall.
    Step,
    Rotation,
    /// A 90° rotation that needed the last kick in its table.
    LastKick,
    /// A 180° rotation that needed the fourth kick in its table.
    FourthKickOf180,
}

/// Whether a lock is a full spin, a mini spin or no spin.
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
    /// A lock is a spin if a T was rotated into a position with three of its four corners filled.
    ThreeCorner,
    /// The three-corner rule applies. Also, any piece that was rotated into a position where it cannot move is a mini
    /// spin.
    AllMini,
}

impl SpinRule {
    /// Returns whether a spin of `piece` is detected by the three-corner rule, which counts the filled cells diagonal
    /// to a T's centre.
    pub fn counts_corners(self, piece: Piece) -> bool {
        self != Self::None && piece == Piece::T
    }

    /// Returns whether this move makes a three-corner T-spin a full spin, even if one of the two corners in front of
    /// the T is empty.
    pub fn is_full_after(self, last_move: LastMove) -> bool {
        last_move == LastMove::LastKick
            || (last_move == LastMove::FourthKickOf180 && self == Self::AllMini)
    }

    /// Returns the kind of spin for a piece that locks at `placement`. Call this before any row is cleared.
    pub fn detect(self, field: &Field, placement: Placement, last_move: LastMove) -> Spin {
        if last_move == LastMove::Step {
            return Spin::None;
        }
        if self.counts_corners(placement.piece) {
            let filled = Spin::corners(placement)
                .map(|(dx, dy)| !field.is_free(placement.x + dx, placement.y + dy));
            if filled.iter().filter(|&&corner| corner).count() >= 3 {
                let has_both_front_corners = filled[0] && filled[1];
                let is_full = has_both_front_corners || self.is_full_after(last_move);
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
    /// Returns the offsets of the four cells diagonal to a T's centre. The two cells on the side that the T points to
    /// come first.
    pub fn corners(placement: Placement) -> [(i32, i32); 4] {
        // The corners are listed clockwise from the top left. The first two must be on the side that the T points to,
        // so this order suits a T that points up.
        let mut corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
        let mut quarter_turns = usize::from(placement.rotation);
        // The NES game's T spawns pointing down.
        if placement.shapes == Shapes::Nes {
            quarter_turns += 2;
        }
        corners.rotate_left(quarter_turns % 4);
        corners
    }
}
