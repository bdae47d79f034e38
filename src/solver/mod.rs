//! Perfect clears, and the orders in which a drawn [`Shape`] can be built. Nothing here knows about Bevy.
//!
//! The search for a perfect clear first packs pieces into the empty cells in every way (`packing`), and then asks in which
//! orders each packing can be played (`order`).

mod cells;
mod forks;
mod hold;
mod order;
mod packing;
mod pattern;
mod queues;
mod reach;
mod search;
mod shape;
mod tile;

use serde::{Deserialize, Serialize};

pub use hold::{Hold, Pieces};
pub use pattern::{Pattern, PatternError};
pub use search::{Count, Listing, Search};
pub use shape::{Placed, Shape};

use crate::{
    movegen::Move,
    rules::{Block, Field, Piece, RuleSet, Shapes},
};
use tile::Tile;

/// A board to empty by clearing just so many lines.
#[derive(Clone, Debug)]
pub struct Problem {
    field: Field,
    filled: u64,
    height: u32,
    rules: RuleSet,
    has_180: bool,
    hold: Hold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    #[error("the height must be from 1 to {most}, not {0}", most = Problem::MAX_HEIGHT)]
    Height(u32),
    #[error("the board has {rows} rows, and the height is {height}")]
    TooTall { rows: u32, height: u32 },
    #[error("the solver needs ten columns and the modern pieces")]
    Rules,
}

impl Problem {
    pub const MAX_HEIGHT: u32 = cells::MAX_HEIGHT;

    /// With quarter rotations only, and no gravity.
    pub fn new(
        field: &Field,
        height: u32,
        rules: &RuleSet,
        hold: Hold,
    ) -> Result<Self, ProblemError> {
        let rows = field.stack_height() as u32;
        if field.width() as u32 != cells::WIDTH || rules.shapes() != Shapes::Modern {
            Err(ProblemError::Rules)
        } else if !(1..=Self::MAX_HEIGHT).contains(&height) {
            Err(ProblemError::Height(height))
        } else if rows > height {
            Err(ProblemError::TooTall { rows, height })
        } else {
            Ok(Self {
                field: field.clone(),
                filled: cells::of(field),
                height,
                rules: *rules,
                has_180: false,
                hold,
            })
        }
    }

    pub fn with_180(self) -> Self {
        Self {
            has_180: true,
            ..self
        }
    }

    fn free(&self) -> u64 {
        cells::whole(cells::lowest(self.height)) & !self.filled
    }

    /// How many pieces fill the empty cells, or 0 if no number does.
    pub fn pieces(&self) -> usize {
        let free = self.free().count_ones() as usize;
        if free.is_multiple_of(4) { free / 4 } else { 0 }
    }

    /// The pieces of a queue that can take part.
    pub fn pieces_in_reach(&self) -> usize {
        self.pieces() + usize::from(self.hold == Hold::Empty)
    }

    /// How many of the pattern's queues have a solution, found on this thread.
    pub fn count(&self, pattern: &Pattern) -> u64 {
        let count = Count::new(self, pattern);
        count.work(|| true);
        count.solved()
    }

    /// At most so many solutions, found on this thread.
    pub fn solutions(&self, queue: &[Piece], most: usize) -> Vec<Solution> {
        let listing = Listing::new(self, queue, most);
        listing.work(|| true);
        listing.solutions()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    pub moves: Vec<Move>,
    /// The board in grey with every piece in it, as if no line were cleared.
    pub picture: Field,
}

impl Solution {
    fn new(problem: &Problem, tiles: &[&Tile], moves: Vec<Move>) -> Self {
        let mut picture = problem.field.clone();
        for (x, y) in cells::coordinates(problem.filled) {
            picture.set(x, y, Some(Block::Garbage));
        }
        for tile in tiles {
            for (x, y) in cells::coordinates(tile.cells) {
                picture.set(x, y, Some(Block::Piece(tile.piece)));
            }
        }
        Self { moves, picture }
    }
}
