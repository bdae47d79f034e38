//! Where a piece can go, and by which presses. The bot and the solver both search with it.
//!
//! The [`Generator`] works on bitboards and is quick. [`path`] and [`placements`] walk the game's own field,
//! and tests hold the generator to them.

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

pub use bitboard::{Bitboard, ROWS, lowest_rows, row, shadow, without_row};
pub use generator::{Generator, HIGHEST_SPAWN};
pub use lanes::{LANES, Lanes, in_turn};
pub use limits::{Fall, MoveLimits};
pub use path::{Move, Step, path, placements, taps};
pub use perft::perft;
pub use vectors::{Vectors, vectorised};
