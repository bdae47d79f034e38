//! Finds perfect clears, and the orders in which a drawn [`DrawnShape`] can be built. This module does not use Bevy.
//!
//! The search for a perfect clear has two stages. `packing` lists every way to fill the empty cells with pieces,
//! ignoring the order of play. `order` then finds the orders in which each of those packings can be played.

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

pub use hold::{HoldSlot, PiecesLeft};
pub use pattern::{Pattern, PatternError};
pub use search::{ParallelSearch, QueueCounter, SolutionFinder};
pub use shape::{DrawnShape, PlacedPieces};

use crate::{
    movegen::PieceMove,
    rules::{Block, Field, Piece, RuleSet, Shapes},
};
use tile::PieceTile;

/// A perfect-clear problem: a board to empty by clearing exactly `height` lines.
#[derive(Clone, Debug)]
pub struct Problem {
    field: Field,
    /// The field's filled cells, in the bit layout of the `cells` module.
    filled: u64,
    height: u32,
    rules: RuleSet,
    has_180: bool,
    hold: HoldSlot,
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

    /// Creates a problem in which pieces move with no gravity and no 180 rotations.
    pub fn new(
        field: &Field,
        height: u32,
        rules: &RuleSet,
        hold: HoldSlot,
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
                filled: cells::from_field(field),
                height,
                rules: *rules,
                has_180: false,
                hold,
            })
        }
    }

    /// Returns the same problem with 180 rotations allowed.
    pub fn with_180(self) -> Self {
        Self {
            has_180: true,
            ..self
        }
    }

    /// Returns the empty cells that the pieces must fill.
    fn free(&self) -> u64 {
        cells::in_rows(cells::bottom_rows(self.height)) & !self.filled
    }

    /// Returns how many pieces it takes to fill the empty cells, or 0 if the number of cells is not a multiple of four.
    pub fn pieces_needed(&self) -> usize {
        let free = self.free().count_ones() as usize;
        if free.is_multiple_of(4) { free / 4 } else { 0 }
    }

    /// Returns how many pieces of a queue can matter: those needed, plus one more if the hold slot starts empty.
    pub fn usable_queue_length(&self) -> usize {
        self.pieces_needed() + usize::from(self.hold == HoldSlot::Empty)
    }

    /// Counts the pattern's queues that have a solution. The search runs on the calling thread.
    pub fn count(&self, pattern: &Pattern) -> u64 {
        let count = QueueCounter::new(self, pattern);
        count.work(|| true);
        count.solved()
    }

    /// Returns up to `most` solutions for one queue. The search runs on the calling thread.
    pub fn solutions(&self, queue: &[Piece], most: usize) -> Vec<Solution> {
        let listing = SolutionFinder::new(self, queue, most);
        listing.work(|| true);
        listing.solutions()
    }
}

/// One way to make a perfect clear.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    pub moves: Vec<PieceMove>,
    /// The starting board in grey with every piece of the solution drawn in, as if no line had been cleared.
    pub picture: Field,
}

impl Solution {
    fn new(problem: &Problem, tiles: &[&PieceTile], moves: Vec<PieceMove>) -> Self {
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
