//! Every placement that a new piece can reach, found on bitboards.

use super::{
    Fall, MoveLimits,
    bitboard::{Bitboard, lowest_rows, row},
    flood::{Flood, grounded, numbered},
    lanes::Lanes,
    plane::PLANE_ROWS,
    shape::{Orientation, Shape},
};
use crate::rules::{Piece, Placement, RuleSet, Spin, SpinRule};

/// The highest spawn that leaves a piece room to rotate on a board. A taller field's is lowered to it.
pub const HIGHEST_SPAWN: i32 = PLANE_ROWS - 4;
/// A piece that spawns so many rows above the stack can get to every column in every state.
const ROOM_TO_STEER: i32 = 3;

/// Finds placements under one rule set, on so many boards at a time.
#[derive(Clone, Debug)]
pub struct Generator<const BOARDS: usize = 1> {
    shapes: [Shape; 7],
    spin_rule: SpinRule,
    fall: Fall,
    /// Whether a piece moves down a row as it spawns.
    steps_down: bool,
    flood: Flood<BOARDS>,
}

impl<const BOARDS: usize> Generator<BOARDS> {
    pub(super) fn for_several(rules: &RuleSet, limits: MoveLimits) -> Self {
        Self {
            shapes: Piece::ALL.map(|piece| Shape::new(rules, limits, piece)),
            spin_rule: rules.spin_rule(),
            fall: limits.fall,
            steps_down: rules.spawns_above(),
            flood: Flood::new(rules.width.into()),
        }
    }

    /// Makes every piece start exactly in this row.
    pub(super) fn starting_in_row(mut self, y: i32) -> Self {
        self.steps_down = false;
        self.shapes.iter_mut().for_each(|shape| shape.spawn.y = y);
        self
    }

    /// How many different sets of cells the piece can lock on, summed over the boards.
    #[inline(always)]
    pub fn count(&mut self, boards: &[Bitboard], piece: Piece) -> u32 {
        self.find(boards, piece, 0);
        let mut counts = Lanes::ZERO;
        for (index, state) in numbered(&self.shapes[piece as usize].states) {
            for x in self.flood.columns() {
                // Few columns have more than two, and counting bits is slow without AVX-512.
                let mut left = self.found(state, index, x);
                loop {
                    counts += left.min(Lanes::all(1));
                    left &= left - Lanes::all(1);
                    counts += left.min(Lanes::all(1));
                    left &= left - Lanes::all(1);
                    if !left.any() {
                        break;
                    }
                }
            }
        }
        (counts & Lanes::first(boards.len())).sum()
    }

    #[inline(always)]
    fn spawn(&self, piece: Piece, lift: i32) -> Placement {
        let spawn = self.shapes[piece as usize].spawn;
        Placement {
            y: (spawn.y - lift).clamp(0, HIGHEST_SPAWN),
            ..spawn
        }
    }

    #[inline(always)]
    fn find(&mut self, boards: &[Bitboard], piece: Piece, lift: i32) {
        let spawn = self.spawn(piece, lift);
        let (states, flood) = (&self.shapes[piece as usize].states, &mut self.flood);
        let mut filled = Lanes::ZERO;
        for x in flood.columns() {
            let cells = Lanes(std::array::from_fn(|lane| {
                boards[lane.min(boards.len() - 1)].columns.0[x]
            }));
            flood
                .free
                .set(x, !cells & Lanes::all(lowest_rows(PLANE_ROWS as u32)));
            filled |= cells;
        }
        flood.begin(states);
        let below_the_way = lowest_rows((spawn.y - ROOM_TO_STEER).max(0) as u32);
        if self.fall != Fall::Free
            || spawn.y < ROOM_TO_STEER
            || filled.union() & !below_the_way != 0
        {
            flood.enter(spawn, self.steps_down, self.fall);
        }
        flood.spread(states, self.fall);
    }

    /// The placements in a state's column. Those of two states with one outline all count for the first.
    #[inline(always)]
    fn found(&self, state: &Orientation, index: usize, x: usize) -> Lanes<BOARDS> {
        let Flood { fits, reached, .. } = &self.flood;
        let reached = match state.twin {
            None => reached[index].get(x),
            Some((twin, _)) if twin < index => return Lanes::ZERO,
            Some((twin, offset)) => reached[index].get(x) | reached[twin % 4].at(x, offset),
        };
        reached & grounded(fits[index].get(x))
    }
}

impl Generator {
    pub fn new(rules: &RuleSet, limits: MoveLimits) -> Self {
        Self::for_several(rules, limits)
    }

    /// Gives each set of cells that the piece can lock on once, with the best spin that it can have. The
    /// board stands `lift` rows above the floor.
    #[inline(always)]
    pub fn for_each(
        &mut self,
        board: &Bitboard,
        piece: Piece,
        lift: i32,
        mut take: impl FnMut(Placement, Spin),
    ) {
        self.find(std::slice::from_ref(board), piece, lift);
        let Shape { spawn, states } = &self.shapes[piece as usize];
        for (index, state) in numbered(states) {
            for x in self.flood.columns() {
                let found @ Lanes([mut left]) = self.found(state, index, x);
                let (Lanes([spins]), Lanes([full_spins])) = self.spins(piece, index, x, found);
                while left != 0 {
                    let y = left.leading_zeros() as i32;
                    left ^= row(y);
                    let spin = if spins & row(y) == 0 {
                        Spin::None
                    } else if full_spins & row(y) == 0 {
                        Spin::Mini
                    } else {
                        Spin::Full
                    };
                    let (rotation, x) = (index as u8, x as i32);
                    take(
                        Placement {
                            rotation,
                            x,
                            y,
                            ..*spawn
                        },
                        spin,
                    );
                }
            }
        }
    }

    /// The placement that covers just these cells, if a new piece can reach it.
    pub fn onto(
        &mut self,
        board: &Bitboard,
        piece: Piece,
        cells: [(i32, i32); 4],
    ) -> Option<(Placement, Spin)> {
        let mut found = None;
        self.for_each(board, piece, 0, |placement, spin| {
            if placement.cells().iter().all(|cell| cells.contains(cell)) {
                found = Some((placement, spin));
            }
        });
        found
    }

    /// Whether the piece has room to spawn.
    pub fn can_spawn(&self, board: &Bitboard, piece: Piece, lift: i32) -> bool {
        let is_free = |&(x, y): &(i32, i32)| y >= 0 && board.columns.0[x as usize] & row(y) == 0;
        self.spawn(piece, lift).cells().iter().all(is_free)
    }

    /// Of the placements found in a state's column, those that a rotation can make into spins, and into full ones.
    #[inline(always)]
    fn spins(&self, piece: Piece, index: usize, x: usize, found: Lanes<1>) -> (Lanes<1>, Lanes<1>) {
        let flood @ Flood { free, fits, .. } = &self.flood;
        let (mut spins, mut full) = (Lanes::ZERO, Lanes::ZERO);
        if self.spin_rule.counts_corners(piece) {
            let state = &self.shapes[piece as usize].states[index];
            let [a, b, c, d] = state.corners.map(|corner| !free.at(x, corner));
            let cornered = found & (a & b & (c | d) | c & d & (a | b));
            if cornered.any() {
                (spins, full) = flood.turned(state, index, x, cornered);
                full |= spins & a & b;
            }
        }
        if self.spin_rule == SpinRule::AllMini {
            // Only a rotation can have taken a piece to where it cannot move.
            spins |= !(fits[index].beside(x) | fits[index].get(x) << 1);
        }
        (spins, full)
    }
}
