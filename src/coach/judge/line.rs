//! Defines a line: a first move, followed by the best continuation that a search found.

use crate::{
    bot::{BeamSearch, BotPosition, LOSS, PieceMove, WIN},
    rules::{Clear, Field},
};

/// A sequence of moves, and the score that the search gave it.
pub struct ScoredLine {
    /// The moves in order. There is always at least one.
    pub moves: Vec<PieceMove>,
    pub score: i32,
}

impl ScoredLine {
    /// Returns whether the search's best line has reached the search's full depth.
    pub fn is_complete(search: &BeamSearch) -> bool {
        Self::full_score(search).is_some()
    }

    fn full_score(search: &BeamSearch) -> Option<i32> {
        let best = *search.ranked().first()?;
        (best.depth == search.full_depth()).then_some(best.score)
    }

    /// Returns the search's best line, which must start with `first`. If the search has no line of
    /// full depth, the line is scored as a lost game.
    pub fn found_by(search: &BeamSearch, first: PieceMove) -> Self {
        Self {
            moves: [first]
                .into_iter()
                .chain(search.line().into_iter().skip(1))
                .collect(),
            score: Self::full_score(search).unwrap_or(LOSS),
        }
    }

    /// Returns whether the line reaches the mode's goal with at least one of the pieces that may come next. The score
    /// is an average over up to seven such pieces, so one winning piece lifts it to about a seventh of [`WIN`] or more.
    /// A threshold of a tenth catches that case.
    pub const fn may_win(&self) -> bool {
        self.score > WIN / 10
    }

    /// Returns whether the line tops out with at least one of the pieces that may come next.
    pub const fn may_lose(&self) -> bool {
        self.score < LOSS / 10
    }

    /// Plays the line from `position`, and returns the field after each move together with that
    /// move's clear.
    pub fn play(&self, position: &BotPosition) -> Vec<(Field, Clear)> {
        let mut position = position.clone();
        let mut steps = Vec::with_capacity(self.moves.len());
        for &chosen in &self.moves {
            let (clear, _) = position.lock(chosen);
            steps.push((position.field.clone(), clear));
        }
        steps
    }
}
