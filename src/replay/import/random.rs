//! Reproduces TETR.IO's random number generator, and the bags of pieces that it deals.

use crate::rules::Piece;

const MODULUS: i64 = 2_147_483_647;
const MULTIPLIER: i64 = 16807;

/// The Park-Miller generator that TETR.IO uses.
pub struct Random(i64);

impl Random {
    pub fn new(seed: f64) -> Self {
        let state = seed as i64 % MODULUS;
        Self(if state > 0 {
            state
        } else {
            state + MODULUS - 1
        })
    }

    /// Returns the next random number, which is at least 0 and less than 1.
    pub fn draw(&mut self) -> f64 {
        self.0 = self.0 * MULTIPLIER % MODULUS;
        (self.0 - 1) as f64 / (MODULUS - 1) as f64
    }

    /// Returns the next shuffled bag of the seven pieces.
    pub fn bag(&mut self) -> [Piece; 7] {
        let mut bag = [
            Piece::Z,
            Piece::L,
            Piece::O,
            Piece::S,
            Piece::I,
            Piece::J,
            Piece::T,
        ];
        for last in (1..bag.len()).rev() {
            let other = (self.draw() * (last + 1) as f64) as usize;
            bag.swap(last, other);
        }
        bag
    }
}

#[test]
fn a_known_seed_deals_its_bag() {
    assert_eq!(
        Piece::letters(&Random::new(1_272_374_137.0).bag()),
        "TLOJSIZ"
    );
}
