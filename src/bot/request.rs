//! Finds the move that a bot of a given skill level would play in a position.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Job, Skill};
use crate::{
    bot::{Aim, BeamSearch, BotPosition, PieceMove, Weights},
    rules::{RuleSet, Spin},
};

/// A request for the bot's move in a position. It can be answered at once, or run as a background [`Job`].
#[derive(Clone, Serialize, Deserialize)]
pub struct SearchRequest {
    pub position: BotPosition,
    pub aim: Aim,
    pub skill: Skill,
    /// A random number that picks the mistake, if the bot is to make one on this move.
    pub mistake_roll: Option<usize>,
}

impl SearchRequest {
    /// Runs the whole search on the calling thread, and returns the move.
    pub fn answer(&self) -> Option<PieceMove> {
        self.run_search(self.search())
    }

    /// Works like [`Self::answer`], but without the opening book or a neural network. In a browser, the page's main
    /// thread calls this instead, so that the book and the networks can be left out of the code that the page
    /// downloads.
    pub fn plain_answer(&self) -> Option<PieceMove> {
        self.run_search(self.search_with(BotPosition::moves, |aim, _| aim.plain_weights()))
    }

    fn run_search(&self, mut search: BeamSearch) -> Option<PieceMove> {
        search.think(self.skill.nodes.into());
        self.choose(&search)
    }

    fn search(&self) -> BeamSearch {
        match (self.aim, self.skill.uses_book_and_learned_weights) {
            (Aim::Attack, false) => {
                self.search_with(BotPosition::moves, |aim, _| aim.plain_weights())
            }
            (Aim::Attack, true) if self.mistake_roll.is_none() => {
                self.search_with(BotPosition::moves_to_attack, Aim::weights)
            }
            _ => self.search_with(BotPosition::moves, Aim::weights),
        }
    }

    /// Creates a search that is limited to what this skill level can see and do.
    fn search_with(
        &self,
        moves: fn(&BotPosition) -> Vec<PieceMove>,
        weights: fn(Aim, &RuleSet) -> Arc<Weights>,
    ) -> BeamSearch {
        let Skill {
            previews,
            holds,
            plays_to_attack,
            ..
        } = self.skill;
        let position = self.position.clone().with_preview_limit(previews.into());
        let mut moves = moves(&position);
        let is_within_skill = |candidate: &PieceMove| {
            (holds || !candidate.hold) && (plays_to_attack || self.is_straight_drop(candidate))
        };
        if moves.iter().any(is_within_skill) {
            moves.retain(is_within_skill);
        }
        let aim = match self.aim {
            Aim::Attack if !plays_to_attack => Aim::Sprint,
            aim => aim,
        };
        BeamSearch::with_first_moves(&position, aim, weights(aim, &position.rules), &moves)
    }

    /// Returns whether a move needs no tuck and no spin.
    fn is_straight_drop(&self, candidate: &PieceMove) -> bool {
        let field = &self.position.field;
        let is_open = |(x, y)| (y..field.stack_height()).all(|above| field.is_free(x, above));
        candidate.spin == Spin::None && candidate.placement.cells().into_iter().all(is_open)
    }

    /// Returns the search's best move, or a deliberate mistake if `mistake_roll` is set. With an even roll, the best
    /// move is shifted by one column. With an odd roll, one of the next best moves is played.
    fn choose(&self, search: &BeamSearch) -> Option<PieceMove> {
        const RUNNERS_UP: usize = 4;

        let best = search.best()?;
        let Some(mistake_roll) = self.mistake_roll else {
            return Some(best);
        };
        let moves: Vec<_> = search.ranked().iter().map(|ranked| ranked.first).collect();
        let mistake = if mistake_roll % 2 == 0 {
            let intended = best.placement;
            moves.iter().find(|other| {
                let at = other.placement;
                at.piece == intended.piece
                    && at.rotation == intended.rotation
                    && at.x.abs_diff(intended.x) == 1
            })
        } else {
            moves.get(1 + mistake_roll / 2 % RUNNERS_UP)
        };
        Some(mistake.copied().unwrap_or(best))
    }
}

impl Job for SearchRequest {
    const NAME: &'static str = "search";

    /// The move to play, or `None` if the piece has no legal move.
    type Answer = Option<PieceMove>;

    fn run(self, mut report: impl FnMut(Option<PieceMove>) -> bool) {
        const FIRST_SLICE: u32 = 250;

        let mut search = self.search();
        let mut spent = 0;
        loop {
            // The search runs in steps, and reports its best move after each. The first step is short, so that an
            // answer comes almost at once. Each later step doubles the total number of boards scored.
            let slice = spent.max(FIRST_SLICE).min(self.skill.nodes - spent);
            search.think(slice.into());
            spent += slice;
            let should_continue = report(self.choose(&search));
            if !should_continue || spent == self.skill.nodes {
                return;
            }
        }
    }
}
