//! What a bot of some skill would play in a position.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Job, Skill};
use crate::{
    bot::{Aim, Move, Position, Search, Weights},
    rules::{RuleSet, Spin},
};

/// A position to find a move in.
#[derive(Clone, Serialize, Deserialize)]
pub struct SearchRequest {
    pub position: Position,
    pub aim: Aim,
    pub skill: Skill,
    /// If the move is to go wrong, a random number that says how.
    pub slip: Option<usize>,
}

impl SearchRequest {
    /// Thinks it through, here and now.
    pub fn answer(&self) -> Option<Move> {
        self.think_through(self.search())
    }

    /// The same with no book and no network, which a page's own thread then need not download.
    pub fn plain_answer(&self) -> Option<Move> {
        self.think_through(self.search_with(Position::moves, |aim, _| aim.plain_weights()))
    }

    fn think_through(&self, mut search: Search) -> Option<Move> {
        search.think(self.skill.nodes.into());
        self.choose(&search)
    }

    fn search(&self) -> Search {
        match (self.aim, self.skill.is_schooled) {
            (Aim::Attack, false) => self.search_with(Position::moves, |aim, _| aim.plain_weights()),
            (Aim::Attack, true) if self.slip.is_none() => {
                self.search_with(Position::moves_to_attack, Aim::weights)
            }
            _ => self.search_with(Position::moves, Aim::weights),
        }
    }

    fn search_with(
        &self,
        moves: fn(&Position) -> Vec<Move>,
        weights: fn(Aim, &RuleSet) -> Arc<Weights>,
    ) -> Search {
        let Skill {
            previews,
            holds,
            is_cunning,
            ..
        } = self.skill;
        let position = self.position.clone().seeing(previews.into());
        let mut moves = moves(&position);
        let suits = |it: &Move| (holds || !it.hold) && (is_cunning || self.is_straight_drop(it));
        if moves.iter().any(suits) {
            moves.retain(suits);
        }
        let aim = match self.aim {
            Aim::Attack if !is_cunning => Aim::Sprint,
            aim => aim,
        };
        Search::among(&position, aim, weights(aim, &position.rules), &moves)
    }

    fn is_straight_drop(&self, candidate: &Move) -> bool {
        let field = &self.position.field;
        let is_open = |(x, y)| (y..field.stack_height()).all(|above| field.is_free(x, above));
        candidate.spin == Spin::None && candidate.placement.cells().into_iter().all(is_open)
    }

    /// The best move; or, in a slip, that move one column off or a worse idea altogether.
    fn choose(&self, search: &Search) -> Option<Move> {
        let best = search.best()?;
        let Some(slip) = self.slip else {
            return Some(best);
        };
        let moves: Vec<_> = search.ranked().iter().map(|ranked| ranked.first).collect();
        let wrong = if slip % 2 == 0 {
            let intended = best.placement;
            moves.iter().find(|other| {
                let at = other.placement;
                (at.piece, at.rotation) == (intended.piece, intended.rotation)
                    && at.x.abs_diff(intended.x) == 1
            })
        } else {
            moves.get(1 + slip / 2 % 4)
        };
        Some(wrong.copied().unwrap_or(best))
    }
}

impl Job for SearchRequest {
    const NAME: &'static str = "search";

    /// None if the piece has nowhere to go.
    type Answer = Option<Move>;

    fn run(self, mut report: impl FnMut(Option<Move>) -> bool) {
        let (mut search, mut spent) = (self.search(), 0);
        loop {
            // The first answer comes at once, and each later one has twice the thought behind it.
            let slice = spent.max(250).min(self.skill.nodes - spent);
            search.think(slice.into());
            spent += slice;
            if !report(self.choose(&search)) || spent == self.skill.nodes {
                return;
            }
        }
    }
}
