//! Generates the game's puzzles:
//! `cargo run --release --no-default-features --example make_puzzles > assets/learn/puzzles.txt`.
//!
//! The bot or the solver plays until something interesting happens, such as a T-spin. The last few pieces become a
//! puzzle, which a full search then checks and rates. The seeds are fixed, so the same code generates the same file.

mod difficulty;
mod sources;

use std::collections::BTreeSet;

use minofall::internals::{Puzzle, PuzzleTheme};

const PER_THEME: usize = 120;

fn main() {
    let mut ids = BTreeSet::new();
    for theme in PuzzleTheme::ALL {
        let mut puzzles = Vec::new();
        for puzzle in (0..).filter_map(|seed| rated_puzzle(theme, seed)) {
            let is_new = ids.insert(puzzle.id());
            if is_new {
                puzzles.push(puzzle);
            }
            if puzzles.len() == PER_THEME {
                break;
            }
        }
        puzzles.sort_by_key(|puzzle| puzzle.difficulty);
        for puzzle in puzzles {
            println!("{puzzle}");
        }
    }
}

/// Generates and rates one puzzle. Returns `None` if this seed gives no suitable puzzle.
fn rated_puzzle(theme: PuzzleTheme, seed: u64) -> Option<Puzzle> {
    let candidate = sources::candidate(theme, seed)?;
    // Parsing a puzzle plays its solution, so writing the puzzle and reading it back proves that the solution
    // works.
    let mut puzzle = Puzzle::read(&candidate.to_string())?;
    puzzle.difficulty = difficulty::rating(&puzzle)?;
    Some(puzzle)
}
