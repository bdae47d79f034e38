//! Defines the lessons, puzzles and openers, which come from `assets/learn/`, and judges the
//! player's moves in them.

mod lesson;
mod objective;
mod opener;
mod puzzle;
mod task;

pub use crate::book::{Blueprint, BlueprintCursor, Opener};
pub use lesson::Lesson;
pub use objective::Objective;
pub use puzzle::{Puzzle, PuzzleTheme};
pub use task::{Ending, Miss, Task};
