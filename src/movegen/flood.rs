//! Spreads the reachable positions of a piece: each press is applied to a whole column of them at once.

use super::{
    Fall, MoveLimits,
    bitboard::{ROWS, row},
    lanes::{LANES, Lanes, in_turn},
    plane::{PLANE_ROWS, Plane},
    shape::Orientation,
};
use crate::rules::Placement;

/// The rows that hold the highest position of every state.
const SKY: u32 = 0b111 * row(PLANE_ROWS - 1);

/// The working memory of the generator. A position is the cell of the piece's centre, by state.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Flood<const BOARDS: usize> {
    pub free: Plane<BOARDS>,
    pub fits: [Plane<BOARDS>; 4],
    pub reached: [Plane<BOARDS>; 4],
    pub width: usize,
}

/// The positions from which a piece cannot move down.
#[inline(always)]
pub fn grounded<const BOARDS: usize>(fits: Lanes<BOARDS>) -> Lanes<BOARDS> {
    fits & !(fits >> 1)
}

/// The positions in `from`, and all that a piece falls through from them.
#[inline(always)]
fn fallen<const BOARDS: usize>(from: Lanes<BOARDS>, fits: Lanes<BOARDS>) -> Lanes<BOARDS> {
    ((from + fits) ^ fits) & fits | from
}

#[inline(always)]
pub fn numbered(states: &[Orientation]) -> impl Iterator<Item = (usize, &Orientation)> {
    in_turn((0..4).zip(states))
}

/// A bit for each column of each state.
#[derive(Clone, Copy, Default)]
struct Columns(u64);

impl Columns {
    #[inline(always)]
    fn only(state: usize, x: usize, is_in: bool) -> Self {
        Self(u64::from(is_in) << (state * LANES + x))
    }

    /// Those of any state that one press can lead to from a state's column.
    #[inline(always)]
    fn near(state: &Orientation, x: usize) -> Self {
        let columns = ((1_u64 << (2 * state.reach + 1)) - 1) << x >> state.reach;
        Self((columns & 0xffff) * 0x0001_0001_0001_0001)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, usize)> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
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
        in_turn(0..self.width.min(LANES))
    }

    /// Finds where the piece fits, and starts from all that it can fall to from the sky or, on the way, to
    /// the right.
    #[inline(always)]
    pub fn begin(&mut self, states: &[Orientation]) {
        for (
            index,
            &Orientation {
                cells: [a, b, c, d],
                ..
            },
        ) in numbered(states)
        {
            let mut last = Lanes::ZERO;
            for x in self.columns() {
                let free = &self.free;
                let fits = free.at(x, a) & free.at(x, b) & free.at(x, c) & free.at(x, d);
                last = fallen((last | Lanes::all(SKY)) & fits, fits);
                self.fits[index].set(x, fits);
                self.reached[index].set(x, last);
            }
        }
    }

    /// Starts instead from the one position at which the piece spawns.
    #[inline(always)]
    pub fn enter(&mut self, spawn: Placement, steps_down: bool, fall: Fall) {
        let fits = self.fits[0].get(spawn.x as usize);
        let mut start = Lanes::all(row(spawn.y)) & fits;
        if steps_down {
            start = start << 1 & fits | start & grounded(fits);
        }
        let start = match fall {
            Fall::Free => fallen(start, fits),
            Fall::Floor { .. } => fallen(start, fits) & grounded(fits),
            Fall::Timed { .. } => start,
        };
        self.reached = [Plane::EMPTY; 4];
        self.reached[0].set(spawn.x as usize, start);
    }

    #[inline(always)]
    pub fn spread(&mut self, states: &[Orientation], fall: Fall) {
        match fall {
            Fall::Free => self.spread_freely(states),
            Fall::Floor { .. } => self.press(states, MoveLimits::USABLE_RESETS, true),
            Fall::Timed { presses, rows } => self.spread_in_time(states, presses, rows),
        }
    }

    #[inline(always)]
    fn spread_freely(&mut self, states: &[Orientation]) {
        // Shifts do most of the work, so rotations get only the columns in which they leave places.
        let mut open = Columns::default();
        for (index, _) in numbered(states) {
            let (fits, reached) = (&self.fits[index], &mut self.reached[index]);
            let mut last = Lanes::ZERO;
            for x in in_turn((0..self.width.min(LANES)).rev()) {
                last = fallen(reached.get(x) | last & fits.get(x), fits.get(x));
                reached.set(x, last);
                open.0 |= Columns::only(index, x, last != fits.get(x)).0;
            }
        }
        let mut due = open;
        while due.0 != 0 {
            let mut round = due;
            while let Some((index, x)) = round.pop() {
                due.0 &= !Columns::only(index, x, true).0;
                let (fits, before) = (self.fits[index].get(x), self.reached[index].get(x));
                let arrived = self.arrivals(&states[index], index, x, fits & !before);
                let after = fallen(before | arrived, fits);
                self.reached[index].set(x, after);
                open.0 ^= Columns::only(index, x, after == fits).0;
                due.0 |= Columns::near(&states[index], x).0 * u64::from(arrived.any());
            }
            due.0 &= open.0;
        }
    }

    /// Makes up to so many presses; `on_floor`, the piece falls all the way after each.
    #[inline(always)]
    fn press(&mut self, states: &[Orientation], presses: u8, on_floor: bool) {
        let mut due = Columns(u64::MAX);
        for _ in 0..presses {
            let (mut next, mut near) = (self.reached.clone(), Columns::default());
            while let Some((index, x)) = due.pop() {
                let Some(state) = states.get(index).filter(|_| x < self.width) else {
                    continue;
                };
                let (fits, before) = (self.fits[index].get(x), self.reached[index].get(x));
                let mut arrived = self.arrivals(state, index, x, fits & !before);
                if on_floor {
                    arrived = fallen(arrived, fits) & grounded(fits) & !before;
                }
                next[index].set(x, before | arrived);
                near.0 |= Columns::near(state, x).0 * u64::from(arrived.any());
            }
            (self.reached, due) = (next, near);
            if due.0 == 0 {
                break;
            }
        }
    }

    /// Follows the piece down, with so many presses between falls. It leaves the places where it locks.
    #[inline(always)]
    fn spread_in_time(&mut self, states: &[Orientation], presses: u8, rows: u8) {
        let mut locked = [Plane::EMPTY; 4];
        // Kicks could keep a piece up for ever.
        for _ in 0..ROWS {
            self.press(states, presses, false);
            let mut in_play = Lanes::ZERO;
            for (index, _) in numbered(states) {
                for x in self.columns() {
                    let (fits, mut falling) = (self.fits[index].get(x), self.reached[index].get(x));
                    let landed = locked[index].get(x) | fallen(falling, fits) & grounded(fits);
                    locked[index].set(x, landed);
                    for _ in 0..rows {
                        falling = falling << 1 & fits;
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

    /// The `wanted` positions of a state's column that are one press from those reached.
    #[inline(always)]
    fn arrivals(
        &self,
        state: &Orientation,
        index: usize,
        x: usize,
        wanted: Lanes<BOARDS>,
    ) -> Lanes<BOARDS> {
        self.reached[index].beside(x) & wanted | self.turned(state, index, x, wanted).0
    }

    /// Those that are one rotation from them, and of these the ones by a kick that makes any T-spin full.
    #[inline(always)]
    pub fn turned(
        &self,
        state: &Orientation,
        index: usize,
        x: usize,
        wanted: Lanes<BOARDS>,
    ) -> (Lanes<BOARDS>, Lanes<BOARDS>) {
        let (mut arrived, mut full, fits) = (Lanes::ZERO, Lanes::ZERO, &self.fits[index]);
        for turning in in_turn(&state.turns_in) {
            let from = &self.reached[turning.from % 4];
            // Spelled out, since a loop's branches would take as long as its work.
            macro_rules! try_kicks {
                ($($kick:literal [$($before:literal)*])*) => {$(
                    if let Some(kick) = turning.kicks.get($kick) {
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
