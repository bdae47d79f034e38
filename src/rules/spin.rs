//! Recognising a T-spin.

use serde::Serialize;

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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
        // Clockwise from the top left, so a T that points up faces the first two.
        let filled = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
            .map(|(dx, dy)| !field.is_free(placement.x + dx, placement.y + dy));
        let facing = usize::from(placement.rotation)
            + if placement.shapes == Shapes::Nes {
                2
            } else {
                0
            };
        if filled.iter().filter(|&&corner| corner).count() < 3 {
            Self::None
        } else if filled[facing % 4] && filled[(facing + 1) % 4]
            || last_move == LastMove::TurnByLastKick
        {
            Self::Full
        } else {
            Self::Mini
        }
    }
}
