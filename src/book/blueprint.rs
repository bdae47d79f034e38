//! A shape and those that may follow it: a bag of an opener, or the solution of a lesson.

use crate::{
    movegen::Move,
    rules::{Chain, Clear, Piece, RuleSet, Spin},
    solver::{Pieces, Placed, Shape},
};

#[derive(Debug)]
pub struct Blueprint {
    pub shape: Shape,
    pub next: Vec<Blueprint>,
    /// The lines of the perfect clear that players go for after it.
    pub perfect_clear: Option<u32>,
    /// The piece that it leaves in the hold slot when the bags so far are used up.
    pub spare: Option<Piece>,
}

impl Blueprint {
    pub const fn alone(shape: Shape) -> Self {
        Self {
            shape,
            next: Vec::new(),
            perfect_clear: None,
            spare: None,
        }
    }

    pub fn mirrored(&self) -> Self {
        Self {
            shape: self.shape.mirrored(),
            next: self.next.iter().map(Self::mirrored).collect(),
            perfect_clear: self.perfect_clear,
            spare: self.spare.map(Piece::mirrored),
        }
    }

    pub const fn start(&'static self) -> Cursor {
        Cursor {
            blueprint: self,
            placed: 0,
        }
    }

    /// What the clears of a route send, without any combo or perfect clear.
    pub fn lines_sent(route: &[&Self]) -> u32 {
        let mut chain = Chain::default();
        let sent = |&(piece, lines): &(Piece, u32)| {
            let spin = if piece == Piece::T {
                Spin::Full
            } else {
                Spin::None
            };
            chain.clears_in_a_row = 0;
            let (rules, lock) = (
                RuleSet::default(),
                Clear {
                    lines,
                    spin,
                    ..Clear::default()
                },
            );
            rules.attacks(rules.earn(&mut chain, lock), 0).lines()
        };
        route
            .iter()
            .flat_map(|blueprint| blueprint.shape.clears())
            .map(sent)
            .sum()
    }

    /// It, and every blueprint that may follow.
    pub fn with_sequels(&self) -> Vec<&Self> {
        let later = self.next.iter().flat_map(Self::with_sequels);
        std::iter::once(self).chain(later).collect()
    }

    /// Every way from it to a last blueprint.
    pub fn routes(&self) -> Vec<Vec<&Self>> {
        if self.next.is_empty() {
            return vec![vec![self]];
        }
        let later = self.next.iter().flat_map(Self::routes);
        later.map(|route| [vec![self], route].concat()).collect()
    }
}

/// How far a player has come in a blueprint.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub blueprint: &'static Blueprint,
    pub placed: Placed,
}

impl Cursor {
    pub const fn is_at_end(self) -> bool {
        self.placed == self.blueprint.shape.whole()
    }

    /// Where a move leads: nowhere if it is not in the shape, and after its last piece into each next blueprint.
    pub fn after(self, played: Move) -> Vec<Self> {
        let moved =
            (self.blueprint.shape.after(self.placed, played)).map(|placed| Self { placed, ..self });
        match moved {
            Some(moved) if moved.is_at_end() && !self.blueprint.next.is_empty() => {
                self.blueprint.next.iter().map(Blueprint::start).collect()
            }
            _ => Vec::from_iter(moved),
        }
    }

    /// Moves that lead to the end of a last blueprint.
    pub fn plan(self, pieces: Pieces) -> Option<Vec<Move>> {
        self.blueprint.shape.build(
            self.placed,
            pieces,
            &|later| match &self.blueprint.next[..] {
                [] => Some(Vec::new()),
                next => next
                    .iter()
                    .find_map(|blueprint| blueprint.start().plan(later)),
            },
        )
    }

    /// Moves that lead to the end of a route. There are none from a blueprint that is not on the route.
    pub fn plan_along(self, route: &[&'static Blueprint], pieces: Pieces) -> Option<Vec<Move>> {
        let is_current = |&blueprint: &&Blueprint| std::ptr::eq(blueprint, self.blueprint);
        let index = route.iter().position(is_current)?;
        let plan_the_rest = |later: Pieces| match route.get(index + 1) {
            None => Some(Vec::new()),
            Some(next) => next.start().plan_along(route, later),
        };
        self.blueprint
            .shape
            .build(self.placed, pieces, &plan_the_rest)
    }
}
