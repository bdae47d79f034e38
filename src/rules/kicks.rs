//! Rotates a piece. If the rotated piece does not fit, a table of offsets called kicks is tried in order.

use serde::{Deserialize, Serialize};

use super::{Action, Field, LastMove, Piece, Placement};

type Offsets = &'static [(i32, i32)];

/// A direction of rotation. Its value is the number of clockwise quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    Cw = 1,
    Rotate180 = 2,
    Ccw = 3,
}

impl Rotation {
    pub const fn action(self) -> Action {
        match self {
            Self::Cw => Action::Cw,
            Self::Rotate180 => Action::Rotate180,
            Self::Ccw => Action::Ccw,
        }
    }
}

/// A table of kicks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kicks {
    /// The Super Rotation System, which most modern games use.
    Srs,
    /// SRS, changed so that the I piece kicks the same way to the left as to the right.
    #[serde(rename = "srs+")]
    SrsPlus,
    /// The piece can be kicked up to two columns sideways.
    Sideways,
    /// The piece can be kicked one column sideways.
    Nudge,
    None,
}

impl Kicks {
    pub const ALL: [Self; 5] = [
        Self::Srs,
        Self::SrsPlus,
        Self::Sideways,
        Self::Nudge,
        Self::None,
    ];

    /// Returns the rotated piece at the first offset where it fits, or `None` if it fits at none.
    pub fn rotate(
        self,
        field: &Field,
        from: Placement,
        rotation: Rotation,
    ) -> Option<(Placement, LastMove)> {
        self.candidates(from, rotation)
            .find(|&(to, _)| field.fits(to))
    }

    /// Returns the positions to try for a rotation, in order. Each position is paired with its [`LastMove`], which spin
    /// detection uses.
    pub fn candidates(
        self,
        from: Placement,
        rotation: Rotation,
    ) -> impl Iterator<Item = (Placement, LastMove)> {
        let turned = from.with_rotation((from.rotation + rotation as u8) % 4);
        let offsets = self.offsets(from.piece, from.rotation, turned.rotation);
        let kicked = offsets.iter().enumerate().map(move |(index, &(dx, dy))| {
            let last_move = match (self, index, rotation) {
                (Self::Srs | Self::SrsPlus, 3, Rotation::Rotate180) => LastMove::FourthKickOf180,
                (Self::Srs | Self::SrsPlus, 3, _) => LastMove::LastKick,
                _ => LastMove::Rotation,
            };
            (turned.moved(dx, dy), last_move)
        });
        std::iter::once((turned, LastMove::Rotation)).chain(kicked)
    }

    fn offsets(self, piece: Piece, from: u8, to: u8) -> Offsets {
        match (self, piece) {
            (Self::None, _) => &[],
            (Self::Nudge, _) => &[(-1, 0), (1, 0)],
            (Self::Sideways, _) => &[(-1, 0), (1, 0), (-2, 0), (2, 0)],
            (Self::Srs, Piece::I) => srs_i(from, to),
            (Self::SrsPlus, Piece::I) => srs_plus_i(from, to),
            (Self::Srs | Self::SrsPlus, _) => srs(from, to),
        }
    }
}

fn srs(from: u8, to: u8) -> Offsets {
    match (from, to) {
        (0 | 2, 1) => &[(-1, 0), (-1, 1), (0, -2), (-1, -2)],
        (1, 0 | 2) => &[(1, 0), (1, -1), (0, 2), (1, 2)],
        (0 | 2, 3) => &[(1, 0), (1, 1), (0, -2), (1, -2)],
        (3, 0 | 2) => &[(-1, 0), (-1, -1), (0, 2), (-1, 2)],
        (0, _) => &[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
        (2, _) => &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
        (1, _) => &[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
        _ => &[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
    }
}

fn srs_i(from: u8, to: u8) -> Offsets {
    match (from, to) {
        (0, 1) | (3, 2) => &[(-2, 0), (1, 0), (-2, -1), (1, 2)],
        (1, 0) | (2, 3) => &[(2, 0), (-1, 0), (2, 1), (-1, -2)],
        (1, 2) | (0, 3) => &[(-1, 0), (2, 0), (-1, 2), (2, -1)],
        (2, 1) | (3, 0) => &[(1, 0), (-2, 0), (1, -2), (-2, 1)],
        (0, _) => &[(0, 1)],
        (2, _) => &[(0, -1)],
        (1, _) => &[(1, 0)],
        _ => &[(-1, 0)],
    }
}

fn srs_plus_i(from: u8, to: u8) -> Offsets {
    match (from, to) {
        (0, 1) => &[(1, 0), (-2, 0), (-2, -1), (1, 2)],
        (1, 0) => &[(-1, 0), (2, 0), (-1, -2), (2, 1)],
        (2, 1) => &[(-2, 0), (1, 0), (-2, 1), (1, -2)],
        (3, 2) => &[(1, 0), (-2, 0), (1, 2), (-2, -1)],
        (0, 3) => &[(-1, 0), (2, 0), (2, -1), (-1, 2)],
        _ => srs_i(from, to),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUARTER_TURNS: [(u8, u8); 8] = [
        (0, 1),
        (1, 0),
        (1, 2),
        (2, 1),
        (2, 3),
        (3, 2),
        (3, 0),
        (0, 3),
    ];

    fn mapped(offsets: Offsets, map: fn((i32, i32)) -> (i32, i32)) -> Vec<(i32, i32)> {
        offsets.iter().copied().map(map).collect()
    }

    #[test]
    fn in_srs_turning_back_tries_the_opposite_offsets() {
        for table in [srs, srs_i] {
            for (from, to) in QUARTER_TURNS {
                assert_eq!(
                    table(to, from),
                    mapped(table(from, to), |(x, y)| (-x, -y)),
                    "{from} to {to}"
                );
            }
        }
    }

    #[test]
    fn srs_plus_is_its_own_mirror_image() {
        for table in [srs, srs_plus_i] {
            for (from, to) in QUARTER_TURNS {
                assert_eq!(
                    table((4 - from) % 4, (4 - to) % 4),
                    mapped(table(from, to), |(x, y)| (-x, y))
                );
            }
        }
    }
}
