//! What a bot of some skill would play in a position.

use serde::{Deserialize, Serialize};

use super::{Job, Skill};
use crate::{
    bot::{Aim, Move, Position, Search},
    rules::Spin,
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
        let mut search = self.search();
        search.think(self.skill.nodes.into());
        self.choose(&search)
    }

    fn search(&self) -> Search {
        let Skill {
            previews,
            holds,
            is_cunning,
            ..
        } = self.skill;
        let position = self.position.clone().seeing(previews.into());
        let mut moves = match self.aim {
            Aim::Attack if is_cunning && self.slip.is_none() => position.moves_to_attack(),
            _ => position.moves(),
        };
        let suits = |it: &Move| (holds || !it.hold) && (is_cunning || self.is_straight_drop(it));
        if moves.iter().any(suits) {
            moves.retain(suits);
        }
        let aim = match self.aim {
            Aim::Attack if !is_cunning => Aim::Sprint,
            aim => aim,
        };
        Search::among(&position, aim, aim.weights(&position.rules), &moves)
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
