//! Stores a field as a bitboard: one 32-bit word for each column, with one bit for each cell.
//!
//! The bottom row is the highest bit, so a column's lowest set bit is its top cell. `<< 1` moves cells down a row, and
//! `>> 1` moves them up. The carry of an addition runs towards the floor, so a single addition can drop a piece.

use super::lanes::Lanes;
use crate::rules::{Field, Placement};

/// The number of rows in a bitboard. Any higher rows of a field are left out.
pub const ROWS: i32 = 32;

/// Returns the bit that stands for row `y` in a column, or 0 if that row is outside the bitboard.
#[inline(always)]
pub const fn row(y: i32) -> u32 {
    (1_u32 << 31).unbounded_shr(y as u32)
}

/// Returns the bits that stand for the bottom `count` rows of a column.
#[inline(always)]
pub const fn lowest_rows(count: u32) -> u32 {
    !u32::MAX.unbounded_shr(count)
}

/// Fills each column from its top cell down to the floor.
///
/// Negating a number keeps its lowest set bit and flips all the higher bits. Together with the original bits, that sets
/// the top cell and every row below it.
#[inline(always)]
pub fn filled_below(cells: Lanes) -> Lanes {
    cells | (Lanes::ZERO - cells)
}

/// Removes one row from each column, and moves the cells above that row down.
///
/// Each lane of `row` holds the bit of the row to remove. Where that lane is 0, the column does not change.
#[inline(always)]
pub fn without_row(cells: Lanes, row: Lanes) -> Lanes {
    let rows_above = filled_below(row) ^ row.nonzero_mask();
    let changed_rows = rows_above | row;
    changed_rows.choose(cells << 1, cells)
}

/// The filled cells of a field, as one bit for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Bitboard {
    /// One lane for each column, from the left. The lanes beyond the field's width are empty.
    pub columns: Lanes,
}

impl Bitboard {
    pub fn from_field(field: &Field) -> Self {
        let mut columns = Lanes::ZERO;
        for y in 0..field.stack_height().min(ROWS) {
            for x in (0..field.width()).filter(|&x| field.get(x, y).is_some()) {
                columns.0[x as usize] |= row(y);
            }
        }
        Self { columns }
    }

    /// Returns the height of the stack in rows.
    #[inline(always)]
    pub fn height(&self) -> i32 {
        ROWS - self.columns.union().trailing_zeros() as i32
    }

    /// Locks a piece and removes the rows that it completes. Returns the bits of those rows.
    #[inline(always)]
    pub fn lock(&mut self, placement: Placement, width: usize) -> u32 {
        // Each cell is added by an operation on the whole vector. Writing a single lane and then reading the vector
        // would stall the processor.
        for (x, y) in placement.cells() {
            let column_mask = Lanes::INDEX.equals(Lanes::all(x as u32));
            self.columns |= column_mask & Lanes::all(row(y));
        }
        let empty_cells = !self.columns & Lanes::first(width);
        let full_rows = !empty_cells.union();
        let mut remaining = full_rows;
        while remaining != 0 {
            // Full rows are removed from the top down, so that the remaining full rows do not move. The highest row is
            // the lowest set bit.
            let top_row = remaining & remaining.wrapping_neg();
            self.columns = without_row(self.columns, Lanes::all(top_row));
            remaining &= remaining - 1;
        }
        full_rows
    }
}
