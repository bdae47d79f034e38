//! What there is to learn, read from `assets/learn/`, and how a move is judged against it.

mod lesson;
mod objective;
mod opener;
mod puzzle;
mod task;

pub use crate::book::{Blueprint, Cursor, Opener};
pub use lesson::Lesson;
pub use objective::Objective;
pub use puzzle::{Puzzle, Theme};
pub use task::{Ending, Miss, Task};
