//! A page's piece and flags, which share one number.

use super::grid::{PIECES, Version, WIDTH, number_of};
use crate::rules::{Piece, Placement, Shapes};

/// The rotation state that each written number means, and the other way round.
const STATES: [u8; 4] = [2, 1, 0, 3];

pub struct Action {
    pub piece: Option<Placement>,
    pub rises: bool,
    pub mirrors: bool,
    /// Whether pieces have their usual colours. Only the first page says so, and Minofall has no others.
    pub usual_colours: bool,
    pub has_comment: bool,
    pub locks: bool,
}

impl Action {
    pub const DIGITS: usize = 3;

    pub fn unpack(mut number: usize, version: Version) -> Self {
        let mut take = |base| {
            let part = number % base;
            number /= base;
            part
        };
        let (kind, rotation, position) = (take(8), STATES[take(4)], take(version.cells()));
        let [rises, mirrors, usual_colours, has_comment, floats] = [2; 5].map(|two| take(two) == 1);
        let (x, y) = (position % WIDTH, position / WIDTH);
        let piece = kind.checked_sub(1).map(|index| {
            let (dx, dy) = to_centre(PIECES[index], rotation);
            let (x, y) = (x as i32 + dx, version.top() - y as i32 + dy);
            Placement {
                rotation,
                ..Placement::new(Shapes::Modern, PIECES[index], x, y)
            }
        });
        Self {
            piece,
            rises,
            mirrors,
            usual_colours,
            has_comment,
            locks: !floats,
        }
    }

    /// For version 115, and a piece that it [holds](Version::holds).
    pub fn pack(&self) -> usize {
        let version = Version::V115;
        let flags = [
            !self.locks,
            self.has_comment,
            self.usual_colours,
            self.mirrors,
            self.rises,
        ];
        let flags = (flags.into_iter()).fold(0, |bits, flag| bits << 1 | usize::from(flag));
        let piece = self.piece.map_or(0, |placement| {
            let (dx, dy) = to_centre(placement.piece, placement.rotation);
            let row = (version.top() - (placement.y - dy)) as usize;
            let position = row * WIDTH + (placement.x - dx) as usize;
            let state = usize::from(STATES[usize::from(placement.rotation)]);
            (position * 4 + state) * 8 + number_of(placement.piece)
        });
        flags * version.cells() * 4 * 8 + piece
    }
}

/// From the cell that a fumen names to the piece's centre.
const fn to_centre(piece: Piece, rotation: u8) -> (i32, i32) {
    match (piece, rotation) {
        (Piece::O | Piece::S | Piece::Z, 0) | (Piece::I, 3) => (0, -1),
        (Piece::O | Piece::I, 2) | (Piece::Z, 3) => (1, 0),
        (Piece::O, 3) => (1, -1),
        (Piece::S, 1) => (-1, 0),
        _ => (0, 0),
    }
}
