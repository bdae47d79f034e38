//! TETR.IO's random numbers, and the pieces that they deal.

use crate::rules::Piece;

const MODULUS: i64 = 2_147_483_647;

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

    /// From 0 to just under 1.
    pub fn draw(&mut self) -> f64 {
        self.0 = self.0 * 16807 % MODULUS;
        (self.0 - 1) as f64 / (MODULUS - 1) as f64
    }

    pub fn bag(&mut self) -> [Piece; 7] {
        use Piece::*;
        let mut bag = [Z, L, O, S, I, J, T];
        for last in (1..bag.len()).rev() {
            bag.swap(last, (self.draw() * (last + 1) as f64) as usize);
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
