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
    /// Returns whether the best sequence of moves found so far is as long as the search's full depth.
    pub fn is_complete(search: &BeamSearch) -> bool {
        Self::full_score(search).is_some()
    }

    fn full_score(search: &BeamSearch) -> Option<i32> {
        let best = *search.ranked().first()?;
        (best.depth == search.full_depth()).then_some(best.score)
    }

    /// Returns the best sequence of moves that `search` found. That sequence must start with `first`. If it is shorter
    /// than the search's full depth, it is scored as a lost game.
    pub fn found_by(search: &BeamSearch, first: PieceMove) -> Self {
        Self {
            moves: [first]
                .into_iter()
                .chain(search.line().into_iter().skip(1))
                .collect(),
            score: Self::full_score(search).unwrap_or(LOSS),
        }
    }

    /// Returns whether these moves reach the mode's goal for at least one possible next piece.
    ///
    /// The score is an average over up to seven possible next pieces. If just one of them wins, the score is still
    /// about `WIN / 7`, which is above the threshold of `WIN / 10`.
    pub const fn may_win(&self) -> bool {
        self.score > WIN / 10
    }

    /// Returns whether this sequence of moves risks a top-out, which means that at least one possible next piece would
    /// end the game.
    pub const fn may_lose(&self) -> bool {
        self.score < LOSS / 10
    }

    /// Plays this sequence of moves from `position`. For each move, returns the resulting field and what the move
    /// cleared.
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
