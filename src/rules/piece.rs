//! The seven pieces.

use serde::{Deserialize, Serialize};

/// A piece, named by the letter that it resembles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Piece {
    I,
    O,
    T,
    J,
    L,
    S,
    Z,
}

impl Piece {
    /// All seven pieces. Bags are shuffled from this order, so changing it would change every replay.
    pub const ALL: [Self; 7] = [
        Self::I,
        Self::O,
        Self::T,
        Self::J,
        Self::L,
        Self::S,
        Self::Z,
    ];

    pub const fn letter(self) -> char {
        b"IOTJLSZ"[self as usize] as char
    }

    /// Returns the piece that an upper-case or lower-case letter names.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// Returns the piece that is this piece's mirror image.
    pub const fn mirrored(self) -> Self {
        match self {
            Self::J => Self::L,
            Self::L => Self::J,
            Self::S => Self::Z,
            Self::Z => Self::S,
            other => other,
        }
    }

    pub fn letters(pieces: &[Self]) -> String {
        pieces.iter().map(|piece| piece.letter()).collect()
    }

    /// Reads one piece from each letter. The error is the first character that does not name a piece.
    pub fn parse_all(letters: &str) -> Result<Vec<Self>, char> {
        let piece = |letter| Self::from_letter(letter).ok_or(letter);
        letters.chars().map(piece).collect()
    }
}
