//! What a bot of some skill would play in a position.

use crate::{
    bot::{Aim, Move, Position, Search},
    rules::Spin,
};

use super::Skill;

/// A position to find a move in.
#[derive(Clone)]
pub struct Question {
    pub position: Position,
    pub aim: Aim,
    pub skill: Skill,
    /// If the move is to go wrong, a random number that says how.
    pub slip: Option<usize>,
}

impl Question {
    /// Thinks it through, here and now.
    pub fn answer(&self) -> Option<Move> {
        let mut search = self.search();
        search.think(self.skill.nodes.into());
        self.choose(&search)
    }

    pub(super) fn search(&self) -> Search {
        let Skill {
            previews,
            holds,
            is_cunning,
            ..
        } = self.skill;
        let position = self.position.clone().seeing(previews.into());
        let mut moves = position.moves();
        let suits = |it: &Move| (holds || !it.hold) && (is_cunning || self.is_straight_drop(it));
        if moves.iter().any(suits) {
            moves.retain(suits);
        }
        let aim = match self.aim {
            Aim::Attack if !is_cunning => Aim::Sprint,
            aim => aim,
        };
        Search::among(&position, aim, aim.weights(), &moves)
    }

    fn is_straight_drop(&self, candidate: &Move) -> bool {
        let field = &self.position.field;
        let is_open = |(x, y)| (y..field.stack_height()).all(|above| field.is_free(x, above));
        candidate.spin == Spin::None && candidate.placement.cells().into_iter().all(is_open)
    }

    /// The best move; or, in a slip, that move one column off or a worse idea altogether.
    pub(super) fn choose(&self, search: &Search) -> Option<Move> {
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
