//! Holds the colours of the pieces.

use serde::{Deserialize, Serialize};

use crate::rules::{Block, Piece};

/// A colour as `0xRRGGBB`. The settings file writes it as text, such as `"#38d0f2"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Rgb(pub u32);

impl From<Rgb> for String {
    fn from(color: Rgb) -> Self {
        format!("#{:06x}", color.0)
    }
}

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        match u32::from_str_radix(digits, 16) {
            Ok(rgb) if digits.len() == 6 => Ok(Self(rgb)),
            _ => Err(format!("{text:?} is no colour such as \"#38d0f2\"")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(
    clippy::min_ident_chars,
    reason = "the fields are the pieces' letters, and are keys in the settings file"
)]
pub struct PieceColors {
    i: Rgb,
    o: Rgb,
    t: Rgb,
    j: Rgb,
    l: Rgb,
    s: Rgb,
    z: Rgb,
}

impl Default for PieceColors {
    /// Returns colours that suit colour-blind players. Hues that are often confused also differ in lightness: red is
    /// dark and green is light, and blue is dark and purple is light.
    fn default() -> Self {
        Self {
            i: Rgb(0x38d0f2),
            o: Rgb(0xffd633),
            t: Rgb(0xc47dff),
            j: Rgb(0x2f62f0),
            l: Rgb(0xf5891f),
            s: Rgb(0x5fe0a0),
            z: Rgb(0xdb2e48),
        }
    }
}

const GARBAGE_COLOR: u32 = 0x707a8f;

impl PieceColors {
    /// Returns a block's colour as `0xRRGGBB`.
    pub fn of(mut self, block: Block) -> u32 {
        match block {
            Block::Piece(piece) => self.of_piece(piece).0,
            Block::Garbage => GARBAGE_COLOR,
        }
    }

    pub const fn of_piece(&mut self, piece: Piece) -> &mut Rgb {
        match piece {
            Piece::I => &mut self.i,
            Piece::O => &mut self.o,
            Piece::T => &mut self.t,
            Piece::J => &mut self.j,
            Piece::L => &mut self.l,
            Piece::S => &mut self.s,
            Piece::Z => &mut self.z,
        }
    }
}
