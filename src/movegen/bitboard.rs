//! The field as one word a column.
//!
//! The floor is at the highest bit, so that a carry runs downwards: one addition drops a piece.

use super::lanes::Lanes;
use crate::rules::{Field, Placement};

/// The rows that a board holds. A field's rows above these are left out.
pub const ROWS: i32 = 32;

/// The bit of row `y`, or none if the board does not hold that row.
#[inline(always)]
pub const fn row(y: i32) -> u32 {
    (1_u32 << 31).unbounded_shr(y as u32)
}

/// The bits of the lowest `count` rows.
#[inline(always)]
pub const fn lowest_rows(count: u32) -> u32 {
    !u32::MAX.unbounded_shr(count)
}

/// Each column's highest cell and all that is under it.
#[inline(always)]
pub fn shadow(cells: Lanes) -> Lanes {
    cells | (Lanes::ZERO - cells)
}

/// Takes one row, given as its bit, out of each column. With no bit the column stays as it is.
#[inline(always)]
pub fn without_row(cells: Lanes, row: Lanes) -> Lanes {
    let falling = shadow(row) ^ row.is_set() | row;
    falling.choose(cells << 1, cells)
}

/// Which cells are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Bitboard {
    /// The lanes beyond the width are empty.
    pub columns: Lanes,
}

impl Bitboard {
    pub fn of(field: &Field) -> Self {
        let mut columns = Lanes::ZERO;
        for y in 0..field.stack_height().min(ROWS) {
            for x in (0..field.width()).filter(|&x| field.get(x, y).is_some()) {
                columns.0[x as usize] |= row(y);
            }
        }
        Self { columns }
    }

    #[inline(always)]
    pub fn height(&self) -> i32 {
        ROWS - self.columns.union().trailing_zeros() as i32
    }

    /// Locks a piece, removes the full rows, and gives their bits.
    #[inline(always)]
    pub fn lock(&mut self, placement: Placement, width: usize) -> u32 {
        // Whole vectors: one that is read just after a single lane was written stalls the processor.
        for (x, y) in placement.cells() {
            self.columns |= Lanes::INDEX.equals(Lanes::all(x as u32)) & Lanes::all(row(y));
        }
        let full = !(!self.columns & Lanes::first(width)).union();
        let mut left = full;
        while left != 0 {
            // From the top down, so that the others stay where they are.
            self.columns = without_row(self.columns, Lanes::all(left & left.wrapping_neg()));
            left &= left - 1;
        }
        full
    }
}
