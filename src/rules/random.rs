//! Seeded random numbers, and the ways of choosing pieces with them.
//!
//! A replay stores only its seed, so the numbers drawn from a seed must never change.

use rand::{Rng as _, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::Piece;

const SEED_BITS: u32 = 53;
/// The largest seed, which is the largest whole number that every JSON reader stores exactly.
pub const MAX_SEED: u64 = (1 << SEED_BITS) - 1;

/// What an [`Rng`] is used for. Each purpose gets its own sequence of numbers from a seed, so that
/// receiving garbage never changes which pieces a player gets.
#[derive(Clone, Copy, Debug)]
pub enum RngPurpose {
    /// Choosing the pieces.
    Pieces,
    /// Choosing the columns of the holes in garbage rows.
    Holes,
    /// Random choices that are made outside the simulation, and then recorded in a game's setup or inputs. Examples are
    /// a bot's deliberate mistakes, and the holes in the garbage rows that a handicapped player starts with.
    External,
}

/// A random number generator that gives the same numbers on every platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64, purpose: RngPurpose) -> Self {
        let full_seed = seed | ((purpose as u64) << SEED_BITS);
        Self(Xoshiro256PlusPlus::seed_from_u64(full_seed))
    }

    /// Returns a random number from 0 to `sides - 1`, like rolling a die.
    pub fn roll(&mut self, sides: usize) -> usize {
        // Scale the random number to the range by hand. The `rand` crate could do it, but a new version of `rand` might
        // give different results and so change replays.
        ((u128::from(self.0.next_u64()) * sides as u128) >> 64) as usize
    }

    /// Returns a random number from 0 to `sides - 1` that is different from `excluded`.
    pub fn roll_except(&mut self, sides: usize, excluded: usize) -> usize {
        (excluded + 1 + self.roll(sides - 1)) % sides
    }
}

/// A way to choose the order of the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Randomizer {
    /// Deals the pieces in "bags": one of each of the seven pieces, in a random order.
    Bag,
    /// Makes every piece equally likely, whatever came before.
    Uniform,
    /// Chooses as the NES game does: a piece that repeats the previous one is drawn again, once.
    Nes,
}

impl Randomizer {
    pub const ALL: [Self; 3] = [Self::Bag, Self::Uniform, Self::Nes];
}

/// Deals an endless sequence of random pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceGenerator {
    randomizer: Randomizer,
    rng: Rng,
    /// The current bag. Its first `left_in_bag` pieces have not been dealt yet.
    bag: [Piece; 7],
    left_in_bag: usize,
    previous: Option<Piece>,
}

impl PieceGenerator {
    pub fn new(randomizer: Randomizer, seed: u64) -> Self {
        Self {
            randomizer,
            rng: Rng::new(seed, RngPurpose::Pieces),
            bag: Piece::ALL,
            left_in_bag: 0,
            previous: None,
        }
    }

    /// Returns the next piece in the sequence.
    pub fn deal(&mut self) -> Piece {
        let piece = match self.randomizer {
            Randomizer::Bag => self.draw_from_bag(),
            Randomizer::Uniform => Piece::ALL[self.rng.roll(Piece::ALL.len())],
            Randomizer::Nes => self.draw_like_nes(),
        };
        self.previous = Some(piece);
        piece
    }

    /// Returns the pieces left in the current bag, in no particular order, or `None` if the
    /// randomizer does not use bags.
    pub fn rest_of_bag(&self) -> Option<&[Piece]> {
        (self.randomizer == Randomizer::Bag).then(|| &self.bag[..self.left_in_bag])
    }

    fn draw_from_bag(&mut self) -> Piece {
        if self.left_in_bag == 0 {
            self.bag = Piece::ALL;
            self.left_in_bag = self.bag.len();
        }
        let drawn = self.rng.roll(self.left_in_bag);
        self.left_in_bag -= 1;
        self.bag.swap(drawn, self.left_in_bag);
        self.bag[self.left_in_bag]
    }

    /// Draws a piece as the NES game does. The first roll has eight results: the seven pieces, and
    /// one that means "roll again". Repeating the previous piece also causes a second roll. The
    /// second roll is offset by the previous piece's ID, and its result is always accepted.
    fn draw_like_nes(&mut self) -> Piece {
        let first_roll = self.rng.roll(8);
        if let Some(&(piece, _)) = NES_PIECE_IDS.get(first_roll)
            && Some(piece) != self.previous
        {
            return piece;
        }
        let previous_id = NES_PIECE_IDS
            .iter()
            .find(|&&(piece, _)| Some(piece) == self.previous)
            .map_or(0, |&(_, id)| id);
        let second_roll = (self.rng.roll(8) + previous_id) % NES_PIECE_IDS.len();
        NES_PIECE_IDS[second_roll].0
    }
}

/// The pieces in the order of the NES game's own table, each with the ID that the game gives it.
const NES_PIECE_IDS: [(Piece, usize); 7] = [
    (Piece::T, 2),
    (Piece::J, 7),
    (Piece::Z, 8),
    (Piece::O, 10),
    (Piece::S, 11),
    (Piece::L, 14),
    (Piece::I, 18),
];

#[cfg(test)]
mod tests {
    use super::*;

    fn deal(randomizer: Randomizer, seed: u64, count: usize) -> Vec<Piece> {
        let mut generator = PieceGenerator::new(randomizer, seed);
        (0..count).map(|_| generator.deal()).collect()
    }

    #[test]
    fn every_bag_holds_each_piece_once() {
        for bag in deal(Randomizer::Bag, 1, 700).chunks_mut(7) {
            bag.sort_unstable();
            assert_eq!(bag, Piece::ALL);
        }
    }

    #[test]
    fn nes_repeats_a_piece_a_quarter_as_often_as_uniform_does() {
        let repeats = |randomizer| {
            deal(randomizer, 1, 28_000)
                .windows(2)
                .filter(|pair| pair[0] == pair[1])
                .count()
        };
        assert!((3800..4200).contains(&repeats(Randomizer::Uniform)));
        assert!((800..1150).contains(&repeats(Randomizer::Nes)));
    }
}
