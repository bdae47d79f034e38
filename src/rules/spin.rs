//! Recognising a T-spin.

use serde::{Deserialize, Serialize};

use super::{Field, Piece, Placement, Shapes};

/// The last thing that successfully moved a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastMove {
    /// An entry, a shift or a fall.
    Step,
    Turn,
    /// A quarter turn that needed the last offset of its table.
    TurnByLastKick,
}

/// How much of a T-spin a lock is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    /// Judges a piece where it locks, before any row is cleared.
    pub fn of(field: &Field, placement: Placement, last_move: LastMove) -> Self {
        if placement.piece != Piece::T || last_move == LastMove::Step {
            return Self::None;
        }
        let filled = Self::corners(placement)
            .map(|(dx, dy)| !field.is_free(placement.x + dx, placement.y + dy));
        if filled.iter().filter(|&&corner| corner).count() < 3 {
            Self::None
        } else if filled[0] && filled[1] || last_move == LastMove::TurnByLastKick {
            Self::Full
        } else {
            Self::Mini
        }
    }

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
