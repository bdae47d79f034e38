//! Defines a plane: a set of cells, on several boards at once, that is fast to read at an offset.

use super::{
    bitboard::ROWS,
    lanes::{LANES, Lanes},
};

/// The largest number of rows by which an [`Offset`] can move up or down.
const REACH: i32 = 3;
/// The number of empty padding columns stored to the left of the board. An [`Offset`] can therefore move at most this
/// far sideways.
const MARGIN: usize = 4;
/// The number of rows that a [`Plane`] can hold, which is [`REACH`] fewer than a bitboard holds.
///
/// A plane stores every cell [`REACH`] rows higher than it really is. Reading cells at an offset, whether up or down,
/// then always moves the stored bits down. That takes only a single left shift.
pub const PLANE_ROWS: i32 = ROWS - REACH;

/// A displacement (dx, dy). It is stored as a column index and a bit shift, so that [`Plane::at`] can apply it cheaply.
#[derive(Clone, Copy, Debug)]
pub struct Offset {
    column: u32,
    shift: u32,
}

impl Offset {
    pub const fn new(dx: i32, dy: i32) -> Self {
        assert!(dy.abs() <= REACH && dx.abs() <= MARGIN as i32);
        Self {
            column: (MARGIN as i32 + dx) as u32,
            shift: (REACH + dy) as u32,
        }
    }
}

/// A set of cells on each of `BOARDS` boards, stored column by column with empty columns on both sides.
///
/// Each column is a vector with one board in each lane, so moving sideways never moves data between lanes.
#[derive(Clone, Debug)]
pub struct Plane<const BOARDS: usize>([Lanes<BOARDS>; 2 * LANES]);

impl<const BOARDS: usize> Plane<BOARDS> {
    pub const EMPTY: Self = Self([Lanes::ZERO; 2 * LANES]);

    #[inline(always)]
    pub fn get(&self, x: usize) -> Lanes<BOARDS> {
        self.at(x, Offset::new(0, 0))
    }

    #[inline(always)]
    pub fn set(&mut self, x: usize, cells: Lanes<BOARDS>) {
        self.0[x % LANES + MARGIN] = cells >> REACH as u32;
    }

    /// Returns the rows y for which the cell at `offset` from (`x`, y) is in the set.
    #[inline(always)]
    pub fn at(&self, x: usize, offset: Offset) -> Lanes<BOARDS> {
        // The `%` operations never change the index. They let the compiler leave out the bounds check.
        self.0[x % LANES + offset.column as usize % LANES]
            .map(|cells| cells.wrapping_shl(offset.shift))
    }

    /// Returns the rows of column `x` whose left or right neighbour is in the set.
    #[inline(always)]
    pub fn beside(&self, x: usize) -> Lanes<BOARDS> {
        self.at(x, Offset::new(-1, 0)) | self.at(x, Offset::new(1, 0))
    }
}
