//! Searches over single key presses on the game's own field. This is exact, but slower than the bitboard generator.

use serde::{Deserialize, Serialize};

use super::{Fall, MoveLimits};
use crate::rules::{Action, Field, LastMove, Placement, Rotation, RuleSet, Spin};

/// A player's move: where a piece locks, with which spin, and whether hold is used first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PieceMove {
    pub placement: Placement,
    pub spin: Spin,
    /// Whether the player presses hold first. If so, `placement` is for the piece that hold brings into play.
    pub hold: bool,
}

impl PieceMove {
    /// Returns whether both moves fill the same cells with the same kind of spin.
    pub fn locks_like(self, other: Self) -> bool {
        self.placement.sorted_cells() == other.placement.sorted_cells() && self.spin == other.spin
    }
}

/// One step of a piece's path to the place where it locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    Left,
    Right,
    Rotate(Rotation),
    /// The piece moves down by soft drop or gravity: one row, or one whole fall under [`Fall::Timed`].
    Down,
    /// The piece drops to the ground without locking.
    Drop,
}

/// Finds the shortest list of steps that sets up the move `to`. After the last step, a hard drop or gravity locks the
/// piece as `to` describes. Returns `None` if the move cannot be reached.
///
/// The caller must press hold if the move needs it. A spin counts only if its rotation is one of the steps.
pub fn path(
    field: &Field,
    rules: &RuleSet,
    from: Placement,
    to: PieceMove,
    limits: MoveLimits,
) -> Option<Vec<PathStep>> {
    let cells = to.placement.sorted_cells();
    let mut search = PathSearch::new(field, rules, from, limits);
    let (mut at, ..) = search.find(|&(_, placement, spin)| {
        placement.piece == to.placement.piece
            && spin == to.spin
            && placement.sorted_cells() == cells
    })?;
    // Follow the links back from the final position to the start.
    let mut steps = Vec::new();
    while let Some((before, step)) = search.visits[at].came_from {
        steps.push(step);
        at = before;
    }
    steps.reverse();
    Some(steps)
}

/// Returns the [`path`] as key taps, where each tap of soft drop moves one row. The list is empty if there is no path.
pub fn taps(
    field: &Field,
    rules: &RuleSet,
    from: Placement,
    to: PieceMove,
    limits: MoveLimits,
) -> Vec<Action> {
    let mut at = from;
    let mut taps = Vec::new();
    for step in path(field, rules, from, to, limits).unwrap_or_default() {
        let (action, next) = match step {
            PathStep::Left => (Action::Left, at.moved(-1, 0)),
            PathStep::Right => (Action::Right, at.moved(1, 0)),
            PathStep::Down => (Action::SoftDrop, at.moved(0, -1)),
            PathStep::Drop => (Action::SoftDrop, field.landing(at)),
            PathStep::Rotate(rotation) => {
                let turned = rules.kicks.rotate(field, at, rotation);
                (rotation.action(), turned.map_or(at, |(to, _)| to))
            }
        };
        let times = if action == Action::SoftDrop {
            at.y - next.y
        } else {
            1
        };
        for _ in 0..times {
            taps.push(action);
        }
        at = next;
    }
    taps
}

/// Lists every way to lock the piece, those with the fewest steps first. A set of cells is listed once for each kind of
/// spin that is possible there.
pub fn placements(
    field: &Field,
    rules: &RuleSet,
    from: Placement,
    limits: MoveLimits,
) -> Vec<(Placement, Spin)> {
    let mut seen = Vec::new();
    let mut found = Vec::new();
    for (_, placement, spin) in PathSearch::new(field, rules, from, limits) {
        let lock = (placement.sorted_cells(), spin);
        if let Err(at) = seen.binary_search(&lock) {
            seen.insert(at, lock);
            found.push((placement, spin));
        }
    }
    found
}

/// A position that the search has reached, and how the piece got there.
#[derive(Clone, Copy)]
struct Visit {
    placement: Placement,
    /// The spin that the piece would score if it locked here.
    spin: Spin,
    /// How much of its time the piece has used up. If gravity keeps the piece on the stack, this counts lock delay
    /// resets. If the piece falls at a timed rate, it counts the key presses since the last fall.
    spent: u8,
    /// The lowest row that the piece has reached on its way here.
    lowest_row: i32,
    /// How the piece got here: the index of its previous position in the search's list, and the step taken from there.
    /// It is `None` for the starting position.
    came_from: Option<(usize, PathStep)>,
}

/// A breadth-first search over the positions of a piece.
///
/// As an iterator, it yields one item for each position that it reaches. The item holds the position's index in
/// `visits`, where the piece would land from there, and the spin that it would score.
struct PathSearch<'a> {
    field: &'a Field,
    rules: &'a RuleSet,
    limits: MoveLimits,
    /// Every position that the piece has reached so far. The list is also the queue of this breadth-first search.
    visits: Vec<Visit>,
    /// The number of positions, from the start of `visits`, from which every next step has been tried.
    done: usize,
    /// The lowest [`Visit::spent`] (lock delay resets or key presses used) seen so far for each cell, rotation state
    /// and spin. The search visits a position again only if the piece gets there with a lower count.
    least_spent: Vec<[[u8; 3]; 4]>,
}

impl<'a> PathSearch<'a> {
    fn new(field: &'a Field, rules: &'a RuleSet, from: Placement, limits: MoveLimits) -> Self {
        let cells = field.width() * (field.height() + Field::ROWS_ABOVE);
        let mut search = Self {
            field,
            rules,
            limits,
            visits: Vec::new(),
            done: 0,
            least_spent: vec![[[u8::MAX; 3]; 4]; cells as usize],
        };
        if field.fits(from) {
            search.visit(Visit {
                placement: from,
                spin: Spin::None,
                spent: match limits.fall {
                    Fall::Floor { resets_used } => resets_used.min(MoveLimits::USABLE_RESETS),
                    Fall::Free | Fall::Timed { .. } => 0,
                },
                lowest_row: from.bottom_left().1,
                came_from: None,
            });
        }
        search
    }

    /// Adds a position to the search's queue. The position is skipped if the piece has already reached it with at least
    /// as many key presses left.
    fn visit(&mut self, visit: Visit) {
        let Placement { x, y, rotation, .. } = visit.placement;
        let cell = (y * self.field.width() + x) as usize;
        let least = &mut self.least_spent[cell][usize::from(rotation)][visit.spin as usize];
        if visit.spent < *least {
            *least = visit.spent;
            self.visits.push(visit);
        }
    }

    /// Returns whether gravity leaves time for another shift or rotation from this position.
    fn may_press(&self, visit: Visit, grounded: bool) -> bool {
        match self.limits.fall {
            Fall::Free => true,
            Fall::Floor { .. } => grounded && visit.spent < MoveLimits::USABLE_RESETS,
            Fall::Timed { presses, .. } => visit.spent < presses,
        }
    }

    /// Adds the position `to` to the search's queue. The piece gets there by one shift or rotation from
    /// `self.visits[from]`.
    fn press(&mut self, from: usize, step: PathStep, to: Placement, last_move: LastMove) {
        let spin = if self.field.is_grounded(to) {
            self.rules.spin_rule().detect(self.field, to, last_move)
        } else {
            Spin::None
        };
        let spent = self.visits[from].spent + u8::from(self.limits.fall != Fall::Free);
        self.arrive(from, step, to, spin, spent);
    }

    /// Adds the position after `step` to the search's queue. If the piece is now lower than it has been before, it gets
    /// its lock delay resets back.
    fn arrive(&mut self, from: usize, step: PathStep, placement: Placement, spin: Spin, spent: u8) {
        let (_, row) = placement.bottom_left();
        let lowest_row = self.visits[from].lowest_row;
        let gets_resets_back = matches!(self.limits.fall, Fall::Floor { .. }) && row < lowest_row;
        self.visit(Visit {
            placement,
            spin,
            spent: if gets_resets_back { 0 } else { spent },
            lowest_row: row.min(lowest_row),
            came_from: Some((from, step)),
        });
    }

    /// Moves the piece down from the position `self.visits[from]`, and adds the resulting positions to the search's
    /// queue.
    fn descend(&mut self, from: usize, landing: Placement) {
        let Visit {
            placement, spent, ..
        } = self.visits[from];
        match self.limits.fall {
            Fall::Free => {
                self.arrive(from, PathStep::Drop, landing, Spin::None, 0);
                self.arrive(from, PathStep::Down, placement.moved(0, -1), Spin::None, 0);
            }
            Fall::Floor { .. } => self.arrive(from, PathStep::Drop, landing, Spin::None, spent),
            Fall::Timed { rows, .. } => {
                let rows = i32::from(rows);
                if placement.y - rows >= landing.y {
                    self.arrive(
                        from,
                        PathStep::Down,
                        placement.moved(0, -rows),
                        Spin::None,
                        0,
                    );
                }
            }
        }
    }
}

impl Iterator for PathSearch<'_> {
    type Item = (usize, Placement, Spin);

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.done;
        let visit = *self.visits.get(index)?;
        self.done += 1;
        let field = self.field;
        let from = visit.placement;
        let landing = field.landing(from);
        if self.may_press(visit, landing == from) {
            for &rotation in self.limits.rotations() {
                if let Some((to, last_move)) = self.rules.kicks.rotate(field, from, rotation) {
                    self.press(index, PathStep::Rotate(rotation), to, last_move);
                }
            }
            for (step, to) in [
                (PathStep::Left, from.moved(-1, 0)),
                (PathStep::Right, from.moved(1, 0)),
            ] {
                if field.fits(to) {
                    self.press(index, step, to, LastMove::Step);
                }
            }
        }
        if landing != from {
            self.descend(index, landing);
        }
        Some((index, landing, visit.spin))
    }
}
