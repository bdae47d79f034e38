//! Stores sixteen boards in the lanes of SIMD vectors, so that all of them are evaluated at once and without branches.

use crate::{
    movegen::{Bitboard, LANES, Lanes, one_at_a_time, row, without_row},
    rules::Placement,
};

/// The number of filled wall columns on each side of a board. No feature looks further than this from a column.
const MARGIN: usize = 2;

/// Sixteen boards, stored column by column. Each entry of `columns` is a SIMD vector that holds the same column of all
/// sixteen boards.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Batch {
    columns: [Lanes; LANES + 2 * MARGIN],
    width: usize,
}

impl Batch {
    pub fn new(width: usize) -> Self {
        Self {
            columns: [Lanes::ONES; LANES + 2 * MARGIN],
            width: width.min(LANES),
        }
    }

    #[inline(always)]
    pub fn columns(&self) -> &[Lanes] {
        &self.columns[MARGIN..MARGIN + self.width]
    }

    #[inline(always)]
    pub fn columns_mut(&mut self) -> &mut [Lanes] {
        &mut self.columns[MARGIN..MARGIN + self.width]
    }

    /// Iterates over the columns. Each item is five columns, in which the current column has two neighbours on either
    /// side. A neighbour beyond a wall is a completely filled column.
    #[inline(always)]
    pub fn neighbourhoods(&self) -> impl Iterator<Item = &[Lanes; 2 * MARGIN + 1]> {
        self.columns[..self.width + 2 * MARGIN].array_windows()
    }

    /// Copies one board into every lane.
    #[inline(always)]
    pub fn fill(&mut self, board: &Bitboard) {
        for (column, &cells) in one_at_a_time(self.columns_mut().iter_mut().zip(&board.columns.0)) {
            *column = Lanes::all(cells);
        }
    }

    /// Adds a piece to the board in one lane, without clearing any rows.
    #[inline(always)]
    pub fn place(&mut self, lane: usize, placement: Placement) {
        for (x, y) in placement.cells() {
            // The `%` operations never change the indices. They let the compiler leave out the bounds checks.
            self.columns[MARGIN + x as usize % LANES].0[lane % LANES] |= row(y);
        }
    }

    /// Removes the full rows from every board, and returns the bits of those rows.
    #[inline(always)]
    pub fn clear_full_rows(&mut self) -> Lanes {
        let mut full = Lanes::ONES;
        for &column in one_at_a_time(self.columns()) {
            full &= column;
        }
        let mut remaining = full;
        while remaining.any() {
            let highest = remaining.lowest_bit();
            for column in one_at_a_time(self.columns_mut()) {
                *column = without_row(*column, highest);
            }
            remaining ^= highest;
        }
        full
    }

    /// Returns, for each board, the bits of the rows that have at least one filled cell.
    #[inline(always)]
    pub fn used_rows(&self) -> Lanes {
        let mut rows = Lanes::ZERO;
        for &column in one_at_a_time(self.columns()) {
            rows |= column;
        }
        rows
    }
}
