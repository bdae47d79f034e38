//! A plain search over single presses, on the game's own field: exact, and slow beside the bitboards.

use serde::{Deserialize, Serialize};

use super::{Fall, MoveLimits};
use crate::rules::{Action, Field, LastMove, Placement, Rotation, RuleSet, Spin};

/// Where a piece locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub placement: Placement,
    pub spin: Spin,
    /// Whether hold is pressed first. The placement is then that of the piece which comes in.
    pub hold: bool,
}

impl Move {
    /// Whether both fill the same cells, by the same spin.
    pub fn locks_as(self, other: Self) -> bool {
        (self.placement.sorted_cells(), self.spin) == (other.placement.sorted_cells(), other.spin)
    }
}

/// One thing to do to a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Left,
    Right,
    Rotate(Rotation),
    /// One row down, by soft drop or by waiting.
    Down,
    /// Down to the floor, without locking.
    Drop,
}

/// The fewest steps after which a hard drop, or waiting, locks the piece as `to` says.
///
/// Pressing hold is the caller's job. A spin counts only if it is made within the path.
pub fn path(
    field: &Field,
    rules: &RuleSet,
    from: Placement,
    to: Move,
    limits: MoveLimits,
) -> Option<Vec<Step>> {
    let cells = to.placement.sorted_cells();
    let mut walk = Walk::new(field, rules, from, limits);
    let (mut at, ..) = walk.find(|&(_, placement, spin)| {
        placement.piece == to.placement.piece
            && spin == to.spin
            && placement.sorted_cells() == cells
    })?;
    let mut steps = Vec::new();
    while let Some((before, step)) = walk.visits[at].came_from {
        steps.push(step);
        at = before;
    }
    steps.reverse();
    Some(steps)
}

/// The [`path`] as taps of keys, where a tap of soft drop is one row. There are none if there is no path.
pub fn taps(
    field: &Field,
    rules: &RuleSet,
    from: Placement,
    to: Move,
    limits: MoveLimits,
) -> Vec<Action> {
    let (mut at, mut taps) = (from, Vec::new());
    for step in path(field, rules, from, to, limits).unwrap_or_default() {
        let (action, next) = match step {
            Step::Left => (Action::Left, at.moved(-1, 0)),
            Step::Right => (Action::Right, at.moved(1, 0)),
            Step::Down => (Action::SoftDrop, at.moved(0, -1)),
            Step::Drop => (Action::SoftDrop, field.landing(at)),
            Step::Rotate(rotation) => {
                let turned = rules.kicks.rotate(field, at, rotation);
                (rotation.action(), turned.map_or(at, |(to, _)| to))
            }
        };
        let times = if action == Action::SoftDrop {
            at.y - next.y
        } else {
            1
        };
        taps.extend((0..times).map(|_| action));
        at = next;
    }
    taps
}

/// Every way to lock the piece, the quickest first. Each set of cells comes once for each spin it can have.
pub fn placements(
    field: &Field,
    rules: &RuleSet,
    from: Placement,
    limits: MoveLimits,
) -> Vec<(Placement, Spin)> {
    let mut seen = Vec::new();
    let mut found = Vec::new();
    for (_, placement, spin) in Walk::new(field, rules, from, limits) {
        let lock = (placement.sorted_cells(), spin);
        if let Err(at) = seen.binary_search(&lock) {
            seen.insert(at, lock);
            found.push((placement, spin));
        }
    }
    found
}

#[derive(Clone, Copy)]
struct Visit {
    placement: Placement,
    /// What it would be if the piece locked here.
    spin: Spin,
    /// The lock resets used, or under timed gravity the presses made in this row.
    spent: u8,
    lowest_row: i32,
    came_from: Option<(usize, Step)>,
}

/// Visits the places of a piece breadth first, and gives for each its index and how it would lock.
struct Walk<'a> {
    field: &'a Field,
    rules: &'a RuleSet,
    limits: MoveLimits,
    visits: Vec<Visit>,
    done: usize,
    /// By row, column, state and spin. A place is worth another visit only with less spent.
    least_spent: Vec<[[u8; 3]; 4]>,
}

impl<'a> Walk<'a> {
    fn new(field: &'a Field, rules: &'a RuleSet, from: Placement, limits: MoveLimits) -> Self {
        let cells = field.width() * (field.height() + Field::ROWS_ABOVE);
        let mut walk = Self {
            field,
            rules,
            limits,
            visits: Vec::new(),
            done: 0,
            least_spent: vec![[[u8::MAX; 3]; 4]; cells as usize],
        };
        if field.fits(from) {
            walk.visit(Visit {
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
        walk
    }

    fn visit(&mut self, visit: Visit) {
        let Placement { x, y, rotation, .. } = visit.placement;
        let cell = (y * self.field.width() + x) as usize;
        let least = &mut self.least_spent[cell][usize::from(rotation)][visit.spin as usize];
        if visit.spent < *least {
            *least = visit.spent;
            self.visits.push(visit);
        }
    }

    fn may_press(&self, visit: Visit, grounded: bool) -> bool {
        match self.limits.fall {
            Fall::Free => true,
            Fall::Floor { .. } => grounded && visit.spent < MoveLimits::USABLE_RESETS,
            Fall::Timed { presses, .. } => visit.spent < presses,
        }
    }

    fn press(&mut self, from: usize, step: Step, to: Placement, last_move: LastMove) {
        let spin = if self.field.is_grounded(to) {
            self.rules.spin_rule().judge(self.field, to, last_move)
        } else {
            Spin::None
        };
        let spent = self.visits[from].spent + u8::from(self.limits.fall != Fall::Free);
        self.arrive(from, step, to, spin, spent);
    }

    fn arrive(&mut self, from: usize, step: Step, placement: Placement, spin: Spin, spent: u8) {
        let (row, lowest_row) = (placement.bottom_left().1, self.visits[from].lowest_row);
        let gets_resets_back = matches!(self.limits.fall, Fall::Floor { .. }) && row < lowest_row;
        self.visit(Visit {
            placement,
            spin,
            spent: if gets_resets_back { 0 } else { spent },
            lowest_row: row.min(lowest_row),
            came_from: Some((from, step)),
        });
    }

    fn descend(&mut self, from: usize, landing: Placement) {
        let Visit {
            placement, spent, ..
        } = self.visits[from];
        match self.limits.fall {
            Fall::Free => {
                self.arrive(from, Step::Drop, landing, Spin::None, 0);
                self.arrive(from, Step::Down, placement.moved(0, -1), Spin::None, 0);
            }
            Fall::Floor { .. } => self.arrive(from, Step::Drop, landing, Spin::None, spent),
            Fall::Timed { rows, .. } => {
                let rows = i32::from(rows);
                if placement.y - rows >= landing.y {
                    self.arrive(from, Step::Down, placement.moved(0, -rows), Spin::None, 0);
                }
            }
        }
    }
}

impl Iterator for Walk<'_> {
    type Item = (usize, Placement, Spin);

    fn next(&mut self) -> Option<Self::Item> {
        let (index, visit) = (self.done, *self.visits.get(self.done)?);
        self.done += 1;
        let (field, from) = (self.field, visit.placement);
        let landing = field.landing(from);
        if self.may_press(visit, landing == from) {
            for &rotation in self.limits.rotations() {
                if let Some((to, last_move)) = self.rules.kicks.rotate(field, from, rotation) {
                    self.press(index, Step::Rotate(rotation), to, last_move);
                }
            }
            for (step, to) in [
                (Step::Left, from.moved(-1, 0)),
                (Step::Right, from.moved(1, 0)),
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
