//! A set of cells that can be read at an offset, for several boards side by side.

use super::{
    bitboard::ROWS,
    lanes::{LANES, Lanes},
};

/// The most rows and columns that an offset goes.
const REACH: i32 = 3;
const MARGIN: usize = 4;
/// The rows that a plane may use. It is kept [`REACH`] rows too high, so that any offset is one shift down.
pub const PLANE_ROWS: i32 = ROWS - REACH;

/// A displacement, in the form in which a plane is read.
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

/// The columns, between empty margins. Each has one board in a lane, so moving sideways crosses no lanes.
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

    /// The cells of a column from which the set is `offset` away.
    #[inline(always)]
    pub fn at(&self, x: usize, offset: Offset) -> Lanes<BOARDS> {
        // The remainders change nothing, but spare the bounds check.
        self.0[x % LANES + offset.column as usize % LANES]
            .map(|cells| cells.wrapping_shl(offset.shift))
    }

    /// The cells of a column to the left and the right of the set's.
    #[inline(always)]
    pub fn beside(&self, x: usize) -> Lanes<BOARDS> {
        self.at(x, Offset::new(-1, 0)) | self.at(x, Offset::new(1, 0))
    }
}
