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
    /// The piece that is left in the hold slot once this shape is built. A piece is left over when this shape and the
    /// earlier shapes do not use up their 7-piece bags.
    pub spare: Option<Piece>,
}

impl Blueprint {
    /// Creates a blueprint for this shape alone, with no follow-up shapes.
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

    /// Lists every route from this blueprint. A route is a sequence of blueprints (shapes) that a player can build one
    /// after another, and it continues until no shape follows.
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

    /// Plays a move, and returns the player's new progress as a list of cursors. The list is empty if the move is not
    /// part of the current shape. If the move finishes the shape and other shapes may follow, the list has a cursor at
    /// the start of each.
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

    /// Returns moves that finish the current shape, and then build follow-up shapes until none is left. Where there is
    /// a choice of follow-ups, it takes the first sequence that `pieces` can complete.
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

    /// Returns moves that finish the current shape (blueprint), and then build the shapes that follow it in `route`.
    /// Returns `None` if `pieces` cannot build them, or if `route` does not include the current shape.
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
