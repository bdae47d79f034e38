//! Packs and unpacks the number in which a fumen stores a page's piece and flags.

use super::grid::{PIECES, Version, WIDTH, number_of};
use crate::rules::{Piece, Placement, Shapes};

/// Maps a fumen's rotation number to our rotation state. The mapping is its own inverse, so it also
/// maps a state to its number.
const STATES: [u8; 4] = [2, 1, 0, 3];
/// The number of values that a piece's number can take: 0 for no piece, and 1 to 7.
const PIECE_NUMBERS: usize = 8;

/// The piece on a fumen page, and the flags that say what happens to the field before the next page.
pub struct PageAction {
    pub piece: Option<Placement>,
    /// Whether the garbage row under the floor rises into the field.
    pub rises: bool,
    /// Whether the field is flipped from left to right.
    pub mirrors: bool,
    /// Whether pieces have the guideline's colours. Only the first page sets this flag, and
    /// Minofall has no other colours.
    pub guideline_colours: bool,
    pub has_comment: bool,
    pub locks: bool,
}

impl PageAction {
    /// The number of base-64 digits in which a fumen stores a page's piece and flags.
    pub const DIGITS: usize = 3;

    pub fn unpack(mut number: usize, version: Version) -> Self {
        // `number` packs several values as digits, each in its own base. `take` removes and returns the least
        // significant digit.
        let mut take = |base| {
            let part = number % base;
            number /= base;
            part
        };
        let piece_number = take(PIECE_NUMBERS);
        let rotation = STATES[take(STATES.len())];
        let position = take(version.cells());
        let rises = take(2) == 1;
        let mirrors = take(2) == 1;
        let guideline_colours = take(2) == 1;
        let has_comment = take(2) == 1;
        let floats = take(2) == 1;
        let piece = piece_number.checked_sub(1).map(|index| {
            let (dx, dy) = offset_to_centre(PIECES[index], rotation);
            let x = (position % WIDTH) as i32 + dx;
            let y = version.top() - (position / WIDTH) as i32 + dy;
            Placement {
                rotation,
                ..Placement::new(Shapes::Modern, PIECES[index], x, y)
            }
        });
        Self {
            piece,
            rises,
            mirrors,
            guideline_colours,
            has_comment,
            locks: !floats,
        }
    }

    /// Packs the action for version 115. The piece must be [inside the field](Version::contains).
    pub fn pack(&self) -> usize {
        let version = Version::V115;
        let flags = [
            !self.locks,
            self.has_comment,
            self.guideline_colours,
            self.mirrors,
            self.rises,
        ];
        let flags = flags
            .into_iter()
            .fold(0, |bits, flag| (bits << 1) | usize::from(flag));
        let piece = self.piece.map_or(0, |placement| {
            let (dx, dy) = offset_to_centre(placement.piece, placement.rotation);
            let row = (version.top() - (placement.y - dy)) as usize;
            let position = row * WIDTH + (placement.x - dx) as usize;
            let state = usize::from(STATES[usize::from(placement.rotation)]);
            (position * STATES.len() + state) * PIECE_NUMBERS + number_of(placement.piece)
        });
        flags * version.cells() * STATES.len() * PIECE_NUMBERS + piece
    }
}

/// A fumen gives a piece's position as one cell, which is not always the piece's centre of rotation. This returns the
/// offset from that cell to the centre.
const fn offset_to_centre(piece: Piece, rotation: u8) -> (i32, i32) {
    match (piece, rotation) {
        (Piece::O | Piece::S | Piece::Z, 0) | (Piece::I, 3) => (0, -1),
        (Piece::O | Piece::I, 2) | (Piece::Z, 3) => (1, 0),
        (Piece::O, 3) => (1, -1),
        (Piece::S, 1) => (-1, 0),
        _ => (0, 0),
    }
}
