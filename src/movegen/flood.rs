//! Finds the positions that a piece can reach, by a flood fill.
//!
//! A position is the cell of the piece's centre, in one of its four rotation states. The positions in one column are
//! the bits of one word, so a key press is applied to all of them at once.

use super::{
    Fall, MoveLimits,
    bitboard::{ROWS, row},
    lanes::{LANES, Lanes, one_at_a_time},
    plane::{PLANE_ROWS, Plane},
    shape::RotationState,
};
use crate::rules::Placement;

/// The bits of the top three rows of a [`Plane`]. The search for reachable positions starts in these rows, above the
/// stack.
///
/// Three rows are needed because a piece's cells extend up to two rows above its centre. A piece that touches the top
/// of the plane therefore has its centre in one of them.
const TOP_ROWS: u32 = 0b111 * row(PLANE_ROWS - 1);

/// The move generator's working memory: the positions of one piece's centre on `BOARDS` boards.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Flood<const BOARDS: usize> {
    /// The empty cells.
    pub free: Plane<BOARDS>,
    /// For each rotation state, the positions at which the piece overlaps nothing.
    pub fits: [Plane<BOARDS>; 4],
    /// For each rotation state, the positions that the piece is known to reach.
    pub reached: [Plane<BOARDS>; 4],
    /// The field's width in columns.
    pub width: usize,
}

/// Returns the positions in a column at which the piece fits, but does not fit one row lower.
#[inline(always)]
pub fn grounded<const BOARDS: usize>(fits: Lanes<BOARDS>) -> Lanes<BOARDS> {
    fits & !(fits >> 1)
}

/// Drops a piece from each position in `from`. Returns those positions and every position on the way down.
///
/// `fits` has one bit for each row of a column, set if the piece fits there. Higher bits are lower rows. Adding `from`
/// to `fits` therefore sends a carry down the column, and the carry stops where the piece no longer fits. The bits of
/// `fits` that the carry flips are the path of the fall.
#[inline(always)]
fn fall_through<const BOARDS: usize>(from: Lanes<BOARDS>, fits: Lanes<BOARDS>) -> Lanes<BOARDS> {
    let flipped = (from + fits) ^ fits;
    (flipped & fits) | from
}

/// Iterates over a piece's rotation states, each with its index.
#[inline(always)]
pub fn numbered(states: &[RotationState]) -> impl Iterator<Item = (usize, &RotationState)> {
    one_at_a_time((0..4).zip(states))
}

/// A set of (rotation state, column) pairs. Each of the four states has 16 bits, one for each column.
#[derive(Clone, Copy, Default)]
struct ColumnSet(u64);

impl ColumnSet {
    /// Returns a set with only column `x` of rotation state `state`, or an empty set if `is_in` is false.
    #[inline(always)]
    fn only(state: usize, x: usize, is_in: bool) -> Self {
        Self(u64::from(is_in) << (state * LANES + x))
    }

    /// Returns the columns that are within one key press of column `x`. The set includes those columns for all four
    /// rotation states.
    #[inline(always)]
    fn near(state: &RotationState, x: usize) -> Self {
        const ONE_STATE: u64 = 0xffff;
        /// A set has 16 bits for each of the four rotation states. Multiplying a 16-bit value by this constant copies
        /// it into all four places.
        const EVERY_STATE: u64 = 0x0001_0001_0001_0001;

        let window = (1_u64 << (2 * state.reach + 1)) - 1;
        let centred_on_x = (window << x) >> state.reach;
        Self((centred_on_x & ONE_STATE) * EVERY_STATE)
    }

    /// Removes the first (rotation state, column) pair from the set, and returns it.
    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, usize)> {
        if self.0 == 0 {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some((lowest / LANES % 4, lowest % LANES))
    }
}

impl<const BOARDS: usize> Flood<BOARDS> {
    pub const fn new(width: usize) -> Self {
        Self {
            free: Plane::EMPTY,
            fits: [Plane::EMPTY; 4],
            reached: [Plane::EMPTY; 4],
            width,
        }
    }

    #[inline(always)]
    pub fn columns(&self) -> impl Iterator<Item = usize> + use<BOARDS> {
        one_at_a_time(0..self.width.min(LANES))
    }

    /// Works out where the piece fits, and starts the flood fill. The piece starts above the stack, and every position
    /// that it can get to by falling and moving right is marked as reached.
    #[inline(always)]
    pub fn start_from_above(&mut self, states: &[RotationState]) {
        for (index, state) in numbered(states) {
            let [first, second, third, fourth] = state.cells;
            // The loop goes from left to right. `reached` carries each column's reached positions over to the next
            // column, because the piece can shift right from them.
            let mut reached = Lanes::ZERO;
            for x in self.columns() {
                let free = &self.free;
                let fits =
                    free.at(x, first) & free.at(x, second) & free.at(x, third) & free.at(x, fourth);
                reached = fall_through((reached | Lanes::all(TOP_ROWS)) & fits, fits);
                self.fits[index].set(x, fits);
                self.reached[index].set(x, reached);
            }
        }
    }

    /// Forgets the reached positions, and starts again from the piece's spawn position alone. If `steps_down` is true,
    /// the piece first moves down a row where there is room.
    #[inline(always)]
    pub fn start_from_spawn(&mut self, spawn: Placement, steps_down: bool, fall: Fall) {
        let fits = self.fits[0].get(spawn.x as usize);
        let mut start = Lanes::all(row(spawn.y)) & fits;
        if steps_down {
            let moved_down = (start << 1) & fits;
            let blocked = start & grounded(fits);
            start = moved_down | blocked;
        }
        let start = match fall {
            Fall::Free => fall_through(start, fits),
            Fall::Floor { .. } => fall_through(start, fits) & grounded(fits),
            Fall::Timed { .. } => start,
        };
        self.reached = [Plane::EMPTY; 4];
        self.reached[0].set(spawn.x as usize, start);
    }

    /// Extends the reached positions to all those that the player has time to reach under `fall`.
    #[inline(always)]
    pub fn spread(&mut self, states: &[RotationState], fall: Fall) {
        match fall {
            Fall::Free => self.spread_freely(states),
            Fall::Floor { .. } => self.spread_by_presses(states, MoveLimits::USABLE_RESETS, true),
            Fall::Timed { presses, rows } => self.spread_under_timed_gravity(states, presses, rows),
        }
    }

    /// Extends the reached positions by any number of key presses, as there is no gravity.
    #[inline(always)]
    fn spread_freely(&mut self, states: &[RotationState]) {
        // Sideways moves reach most positions, and are cheaper to compute than rotations. So this loop first moves the
        // piece left, starting from the right wall. It notes the columns that still have unreached positions, because
        // only those need rotations.
        let mut incomplete = ColumnSet::default();
        for (index, _) in numbered(states) {
            let fits = &self.fits[index];
            let reached = &mut self.reached[index];
            let mut column = Lanes::ZERO;
            for x in one_at_a_time((0..self.width.min(LANES)).rev()) {
                column = fall_through(reached.get(x) | (column & fits.get(x)), fits.get(x));
                reached.set(x, column);
                incomplete.0 |= ColumnSet::only(index, x, column != fits.get(x)).0;
            }
        }
        // `due` holds the columns that must still be checked for newly reachable positions. When a column gains a
        // position, the columns within one key press of it become due again.
        let mut due = incomplete;
        while due.0 != 0 {
            let mut round = due;
            while let Some((index, x)) = round.pop() {
                due.0 &= !ColumnSet::only(index, x, true).0;
                let fits = self.fits[index].get(x);
                let before = self.reached[index].get(x);
                let arrived = self.arrivals(&states[index], index, x, fits & !before);
                let after = fall_through(before | arrived, fits);
                self.reached[index].set(x, after);
                incomplete.0 ^= ColumnSet::only(index, x, after == fits).0;
                // If this column gained a reachable position, the columns within one key press of it must be checked
                // again. Multiplying that set of columns by 0 or 1 avoids a branch.
                due.0 |= ColumnSet::near(&states[index], x).0 * u64::from(arrived.any());
            }
            due.0 &= incomplete.0;
        }
    }

    /// Extends the reached positions by up to `presses` key presses. If `on_floor` is true, the piece falls all the way
    /// down after each press.
    #[inline(always)]
    fn spread_by_presses(&mut self, states: &[RotationState], presses: u8, on_floor: bool) {
        let mut due = ColumnSet(u64::MAX);
        for _ in 0..presses {
            let mut next = self.reached.clone();
            let mut due_next = ColumnSet::default();
            while let Some((index, x)) = due.pop() {
                let Some(state) = states.get(index) else {
                    continue;
                };
                if x >= self.width {
                    continue;
                }
                let fits = self.fits[index].get(x);
                let before = self.reached[index].get(x);
                let mut arrived = self.arrivals(state, index, x, fits & !before);
                if on_floor {
                    arrived = fall_through(arrived, fits) & grounded(fits) & !before;
                }
                next[index].set(x, before | arrived);
                due_next.0 |= ColumnSet::near(state, x).0 * u64::from(arrived.any());
            }
            self.reached = next;
            due = due_next;
            if due.0 == 0 {
                break;
            }
        }
    }

    /// Follows the piece down under timed gravity: `presses` key presses, then a fall of `rows` rows, and so on.
    /// Afterwards `reached` holds only the positions at which the piece can lock.
    #[inline(always)]
    fn spread_under_timed_gravity(&mut self, states: &[RotationState], presses: u8, rows: u8) {
        let mut locked = [Plane::EMPTY; 4];
        // The number of falls is limited, because wall kicks could keep a piece in the air for ever.
        for _ in 0..ROWS {
            self.spread_by_presses(states, presses, false);
            let mut in_play = Lanes::ZERO;
            for (index, _) in numbered(states) {
                for x in self.columns() {
                    let fits = self.fits[index].get(x);
                    let mut falling = self.reached[index].get(x);
                    let landed = fall_through(falling, fits) & grounded(fits);
                    locked[index].set(x, locked[index].get(x) | landed);
                    for _ in 0..rows {
                        falling = (falling << 1) & fits;
                    }
                    self.reached[index].set(x, falling);
                    in_play |= falling;
                }
            }
            if !in_play.any() {
                break;
            }
        }
        self.reached = locked;
    }

    /// Returns which of the `wanted` positions are one shift or one rotation away from a position that is already
    /// reached. It looks only at column `x` of rotation state `index`.
    #[inline(always)]
    fn arrivals(
        &self,
        state: &RotationState,
        index: usize,
        x: usize,
        wanted: Lanes<BOARDS>,
    ) -> Lanes<BOARDS> {
        let by_shift = self.reached[index].beside(x) & wanted;
        let (by_rotation, _) = self.rotation_arrivals(state, index, x, wanted);
        by_shift | by_rotation
    }

    /// Finds which of the `wanted` positions are one rotation away from a position that is already reached. It looks
    /// only at column `x` of rotation state `index`.
    ///
    /// Returns two sets. The first has all the positions found. The second has those found by a wall kick that upgrades
    /// a mini T-spin to a full one.
    #[inline(always)]
    pub fn rotation_arrivals(
        &self,
        state: &RotationState,
        index: usize,
        x: usize,
        wanted: Lanes<BOARDS>,
    ) -> (Lanes<BOARDS>, Lanes<BOARDS>) {
        let mut arrived = Lanes::ZERO;
        let mut full = Lanes::ZERO;
        let fits = &self.fits[index];
        for rotation in one_at_a_time(&state.rotations_in) {
            let from = &self.reached[rotation.from % 4];
            // A wall kick is used only if all the earlier kicks fail. This macro writes out that test for each kick,
            // from the kick's index and the list of earlier indices. It replaces a loop, whose branches would take as
            // much time as the tests themselves.
            macro_rules! try_kicks {
                ($($kick:literal [$($before:literal)*])*) => {$(
                    if let Some(kick) = rotation.kicks.get($kick) {
                        let by_this_kick = from.at(x, kick.back) $(& !fits.at(x, kick.earlier[$before]))*;
                        arrived |= by_this_kick;
                        if kick.makes_full {
                            full |= by_this_kick;
                        }
                    }
                )*};
            }
            try_kicks!(0 [] 1 [0] 2 [0 1] 3 [0 1 2] 4 [0 1 2 3] 5 [0 1 2 3 4]);
        }
        (arrived & wanted, full & wanted)
    }
}
