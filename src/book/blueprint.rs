//! Defines a blueprint: a shape to build, such as one bag of an opener or the solution of a lesson, together with the
//! shapes that may follow it.

use crate::{
    movegen::PieceMove,
    rules::{Chain, Clear, Piece, RuleSet, Spin},
    solver::{DrawnShape, PiecesLeft, PlacedPieces},
};

/// A shape to build, and the blueprints that the player may go on to afterwards.
#[derive(Debug)]
pub struct Blueprint {
    pub shape: DrawnShape,
    /// The blueprints that may follow this one. The player builds any one of them.
    pub next: Vec<Blueprint>,
    /// The height in lines of the perfect clear that players aim for after this shape, if there is one.
    pub perfect_clear: Option<u32>,
    /// The piece that is left in the hold slot after this shape, when the shapes so far do not use every piece of their
    /// bags.
    pub spare: Option<Piece>,
}

impl Blueprint {
    /// Creates a blueprint that nothing follows.
    pub const fn from_shape(shape: DrawnShape) -> Self {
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

    /// Returns a cursor at the start of this blueprint, with no piece placed.
    pub const fn start(&'static self) -> BlueprintCursor {
        BlueprintCursor {
            blueprint: self,
            placed: 0,
        }
    }

    /// Returns the garbage lines sent by the line clears of a route, which is a sequence of blueprints. Combos and
    /// perfect clears are not counted.
    pub fn lines_sent(route: &[&Self]) -> u32 {
        let rules = RuleSet::default();
        let mut chain = Chain::default();
        let mut sent = 0;
        for &(piece, lines) in route.iter().flat_map(|blueprint| blueprint.shape.clears()) {
            let spin = if piece == Piece::T {
                Spin::Full
            } else {
                Spin::None
            };
            chain.clears_in_a_row = 0;
            let clear = rules.apply_chain(
                &mut chain,
                Clear {
                    lines,
                    spin,
                    ..Clear::default()
                },
            );
            sent += rules.attacks(clear, 0).lines();
        }
        sent
    }

    /// Lists this blueprint and every blueprint that may follow it, at any depth.
    pub fn with_descendants(&self) -> Vec<&Self> {
        let later = self.next.iter().flat_map(Self::with_descendants);
        std::iter::once(self).chain(later).collect()
    }

    /// Lists every route: a sequence of blueprints that starts with this one and ends with a blueprint that nothing
    /// follows.
    pub fn routes(&self) -> Vec<Vec<&Self>> {
        if self.next.is_empty() {
            return vec![vec![self]];
        }
        let later = self.next.iter().flat_map(Self::routes);
        later.map(|route| [vec![self], route].concat()).collect()
    }
}

/// A player's progress in a blueprint: which of its pieces are in place.
#[derive(Clone, Copy, Debug)]
pub struct BlueprintCursor {
    pub blueprint: &'static Blueprint,
    pub placed: PlacedPieces,
}

impl BlueprintCursor {
    pub const fn is_at_end(self) -> bool {
        self.placed == self.blueprint.shape.all_placed()
    }

    /// Returns the cursors that a move leads to. There are none if the move is not part of the shape. If the move
    /// finishes the shape, there is one at the start of each blueprint that may follow.
    pub fn after(self, played: PieceMove) -> Vec<Self> {
        let Some(placed) = self.blueprint.shape.after(self.placed, played) else {
            return Vec::new();
        };
        let moved = Self { placed, ..self };
        if moved.is_at_end() && !self.blueprint.next.is_empty() {
            self.blueprint.next.iter().map(Blueprint::start).collect()
        } else {
            vec![moved]
        }
    }

    /// Returns moves that finish this blueprint and then the blueprints after it, along the first route that these
    /// pieces can build.
    pub fn plan(self, pieces: PiecesLeft) -> Option<Vec<PieceMove>> {
        let next = &self.blueprint.next;
        let plan_the_rest = |later: PiecesLeft| {
            if next.is_empty() {
                return Some(Vec::new());
            }
            next.iter()
                .find_map(|blueprint| blueprint.start().plan(later))
        };
        self.blueprint
            .shape
            .build(self.placed, pieces, &plan_the_rest)
    }

    /// Returns moves that finish this blueprint and the rest of `route`. Returns `None` if the pieces cannot build
    /// them, or if this blueprint is not on the route.
    pub fn plan_along(
        self,
        route: &[&'static Blueprint],
        pieces: PiecesLeft,
    ) -> Option<Vec<PieceMove>> {
        let is_current = |&blueprint: &&Blueprint| std::ptr::eq(blueprint, self.blueprint);
        let index = route.iter().position(is_current)?;
        let plan_the_rest = |later: PiecesLeft| match route.get(index + 1) {
            None => Some(Vec::new()),
            Some(next) => next.start().plan_along(route, later),
        };
        self.blueprint
            .shape
            .build(self.placed, pieces, &plan_the_rest)
    }
}
