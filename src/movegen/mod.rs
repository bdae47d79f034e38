//! Move generation: finds where a piece can lock, and which key presses take it there. The bot and the solver both use
//! this module.
//!
//! The [`Generator`] works on bitboards and is fast. [`path()`] and [`placements`] are slower, and search the game's own
//! field one key press at a time. Tests check that both ways agree.

mod bitboard;
mod flood;
mod generator;
mod lanes;
mod limits;
mod path;
mod perft;
mod plane;
mod shape;
mod vectors;

pub use bitboard::{Bitboard, ROWS, filled_below, lowest_rows, row, without_row};
pub use generator::{Generator, HIGHEST_SPAWN};
pub use lanes::{LANES, Lanes, one_at_a_time};
pub use limits::{Fall, MoveLimits};
pub use path::{PathStep, PieceMove, path, placements, taps};
pub use perft::perft;
pub use vectors::{InstructionSet, vectorised};
