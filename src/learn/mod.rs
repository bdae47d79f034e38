//! Teaches the game with lessons, puzzles, an opener trainer and a perfect-clear trainer.
//!
//! Each of the four starts a [`Challenge`] in which the player tries a [`Task`], and observes how
//! that challenge ends. `content/` has the material that they teach, and does not depend on Bevy.

mod challenge;
mod content;
mod demonstration;
mod learning;
mod lessons;
mod menu_ids;
mod openers;
mod pages;
mod perfect_clears;
mod puzzles;

use bevy::prelude::*;

pub use challenge::{Challenge, Guide};
pub use content::{Blueprint, Ending, Lesson, Miss, Objective, Opener, Puzzle, PuzzleTheme, Task};
pub use demonstration::inputs_for;
pub use learning::Learning;
pub use lessons::{BeginLesson, InLesson};
pub use menu_ids::{LEARN_MENU, PUZZLES_MENU, SOLUTIONS_MENU};
pub use openers::{BeginOpener, InOpener};
pub use pages::first_lesson_row;
pub use perfect_clears::InPerfectClear;
pub use puzzles::{InPuzzle, OpenPuzzleLink, PuzzlePack};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        crate::storage::Stored::<Learning>::plugin,
        challenge::plugin,
        lessons::plugin,
        openers::plugin,
        perfect_clears::plugin,
        puzzles::plugin,
        pages::plugin,
    ));
}
