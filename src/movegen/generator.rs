//! The move generator: finds every placement that a newly spawned piece can reach, using bitboards.

use super::{
    Fall, MoveLimits,
    bitboard::{Bitboard, lowest_rows, row},
    flood::{Flood, grounded, numbered},
    lanes::Lanes,
    plane::PLANE_ROWS,
    shape::{PieceShape, RotationState},
};
use crate::rules::{Piece, Placement, RuleSet, Spin, SpinRule};

/// The highest spawn row that leaves a piece room to rotate inside a bitboard. On a taller field, the generator spawns
/// pieces in this row instead.
pub const HIGHEST_SPAWN: i32 = PLANE_ROWS - 4;
/// A piece that spawns this many rows above the stack can reach every column in every rotation state.
const ROOM_TO_STEER: i32 = 3;

/// Finds the placements of pieces under one rule set, on `BOARDS` boards at a time.
#[derive(Clone, Debug)]
pub struct Generator<const BOARDS: usize = 1> {
    shapes: [PieceShape; 7],
    spin_rule: SpinRule,
    fall: Fall,
    /// Whether a piece moves down a row as it spawns.
    steps_down: bool,
    flood: Flood<BOARDS>,
}

impl<const BOARDS: usize> Generator<BOARDS> {
    /// Creates a generator for any number of boards. [`Generator::new`] creates one for a single board.
    pub(super) fn with_boards(rules: &RuleSet, limits: MoveLimits) -> Self {
        Self {
            shapes: Piece::ALL.map(|piece| PieceShape::new(rules, limits, piece)),
            spin_rule: rules.spin_rule(),
            fall: limits.fall,
            steps_down: rules.spawns_above(),
            flood: Flood::new(rules.width.into()),
        }
    }

    /// Makes every piece start exactly in row `y`, without moving down as it spawns.
    pub(super) fn starting_in_row(mut self, y: i32) -> Self {
        self.steps_down = false;
        for shape in &mut self.shapes {
            shape.spawn.y = y;
        }
        self
    }

    /// Counts the different sets of cells that the piece can lock on, summed over all the boards.
    #[inline(always)]
    pub fn count(&mut self, boards: &[Bitboard], piece: Piece) -> u32 {
        self.flood_fill(boards, piece, 0);
        let mut counts = Lanes::ZERO;
        for (index, state) in numbered(&self.shapes[piece as usize].states) {
            for x in self.flood.columns() {
                // Counting bits with `count_ones` is slow without AVX-512, and few columns have more than two
                // placements. So each pass of this loop counts and clears the two lowest set bits, and one pass is
                // usually enough.
                let mut uncounted = self.lock_positions(state, index, x);
                loop {
                    counts += uncounted.min(Lanes::all(1));
                    uncounted &= uncounted - Lanes::all(1);
                    counts += uncounted.min(Lanes::all(1));
                    uncounted &= uncounted - Lanes::all(1);
                    if !uncounted.any() {
                        break;
                    }
                }
            }
        }
        (counts & Lanes::first(boards.len())).sum()
    }

    /// Returns where the piece spawns, relative to a board that garbage has raised by `lift` rows.
    #[inline(always)]
    fn spawn(&self, piece: Piece, lift: i32) -> Placement {
        let spawn = self.shapes[piece as usize].spawn;
        Placement {
            y: (spawn.y - lift).clamp(0, HIGHEST_SPAWN),
            ..spawn
        }
    }

    /// Runs the flood fill, which leaves the piece's reachable positions in `self.flood`.
    #[inline(always)]
    fn flood_fill(&mut self, boards: &[Bitboard], piece: Piece, lift: i32) {
        let spawn = self.spawn(piece, lift);
        let states = &self.shapes[piece as usize].states;
        let flood = &mut self.flood;
        let mut filled = Lanes::ZERO;
        for x in flood.columns() {
            // If there are fewer boards than lanes, the spare lanes repeat the last board.
            let cells = Lanes(std::array::from_fn(|lane| {
                boards[lane.min(boards.len() - 1)].columns.0[x]
            }));
            let free = !cells & Lanes::all(lowest_rows(PLANE_ROWS as u32));
            flood.free.set(x, free);
            filled |= cells;
        }
        flood.start_from_above(states);
        // `start_from_above` assumes that the piece can get above every column in every rotation state. That is true
        // only if there is no gravity and the stack is well below the spawn row. Otherwise the search starts again from
        // the spawn position alone.
        let harmless_rows = lowest_rows((spawn.y - ROOM_TO_STEER).max(0) as u32);
        if self.fall != Fall::Free
            || spawn.y < ROOM_TO_STEER
            || filled.union() & !harmless_rows != 0
        {
            flood.start_from_spawn(spawn, self.steps_down, self.fall);
        }
        flood.spread(states, self.fall);
    }

    /// Returns the reachable positions at which the piece can lock, in column `x` of rotation state `index`.
    ///
    /// I, S and Z have pairs of rotation states with the same outline. The positions of such a pair are all returned
    /// for its first state, and none for its second.
    #[inline(always)]
    fn lock_positions(&self, state: &RotationState, index: usize, x: usize) -> Lanes<BOARDS> {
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
        Self::with_boards(rules, limits)
    }

    /// Calls `take` once for each set of cells that the piece can lock on, with the best spin that is possible there.
    ///
    /// `lift` is the number of garbage rows that have risen under the board. These rows are not stored in `board`.
    #[inline(always)]
    pub fn for_each(
        &mut self,
        board: &Bitboard,
        piece: Piece,
        lift: i32,
        mut take: impl FnMut(Placement, Spin),
    ) {
        self.flood_fill(std::slice::from_ref(board), piece, lift);
        let PieceShape { spawn, states } = &self.shapes[piece as usize];
        for (index, state) in numbered(states) {
            for x in self.flood.columns() {
                let found = self.lock_positions(state, index, x);
                let (Lanes([spins]), Lanes([full_spins])) = self.spins(piece, index, x, found);
                let Lanes([mut remaining]) = found;
                while remaining != 0 {
                    let y = remaining.leading_zeros() as i32;
                    remaining ^= row(y);
                    let spin = if spins & row(y) == 0 {
                        Spin::None
                    } else if full_spins & row(y) == 0 {
                        Spin::Mini
                    } else {
                        Spin::Full
                    };
                    let placement = Placement {
                        rotation: index as u8,
                        x: x as i32,
                        y,
                        ..*spawn
                    };
                    take(placement, spin);
                }
            }
        }
    }

    /// Returns the placement that covers exactly these cells, with its best spin, if a newly spawned piece can reach
    /// it.
    pub fn placement_covering(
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

    /// Returns whether the piece has room to spawn on a board that garbage has raised by `lift` rows.
    pub fn can_spawn(&self, board: &Bitboard, piece: Piece, lift: i32) -> bool {
        let is_free = |&(x, y): &(i32, i32)| y >= 0 && board.columns.0[x as usize] & row(y) == 0;
        self.spawn(piece, lift).cells().iter().all(is_free)
    }

    /// Finds the spins among the `found` positions in column `x` of rotation state `index`.
    ///
    /// Returns the positions that can be a spin of any kind, and then the positions that can be a full spin.
    #[inline(always)]
    fn spins(&self, piece: Piece, index: usize, x: usize, found: Lanes<1>) -> (Lanes<1>, Lanes<1>) {
        let flood = &self.flood;
        let Flood { free, fits, .. } = flood;
        let mut spins = Lanes::ZERO;
        let mut full = Lanes::ZERO;
        if self.spin_rule.counts_corners(piece) {
            let state = &self.shapes[piece as usize].states[index];
            // A T-spin needs three filled corners, and is a full spin if both front corners are filled.
            let [front_1, front_2, back_1, back_2] =
                state.corners.map(|corner| !free.at(x, corner));
            let both_front = front_1 & front_2;
            let both_back = back_1 & back_2;
            let three_corners =
                (both_front & (back_1 | back_2)) | (both_back & (front_1 | front_2));
            let cornered = found & three_corners;
            if cornered.any() {
                (spins, full) = flood.rotation_arrivals(state, index, x, cornered);
                full |= spins & both_front;
            }
        }
        if self.spin_rule == SpinRule::AllMini {
            // Under this rule, a piece scores a spin if it locks where it cannot move left, right or up. Only a
            // rotation can get a piece into such a place, so there is no need to check that the last move was a
            // rotation.
            let can_move = fits[index].beside(x) | (fits[index].get(x) << 1);
            spins |= !can_move;
        }
        (spins, full)
    }
}
