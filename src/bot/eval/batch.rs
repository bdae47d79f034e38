//! Sixteen boards side by side, one in each lane, so that they are measured with no branches.

use crate::{
    movegen::{Bitboard, LANES, Lanes, in_turn, row, without_row},
    rules::Placement,
};

/// Columns of wall on each side: as far as any pattern looks.
const MARGIN: usize = 2;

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

    /// Each column in the middle of the two on either side of it. A wall is a full column.
    #[inline(always)]
    pub fn neighbourhoods(&self) -> impl Iterator<Item = &[Lanes; 2 * MARGIN + 1]> {
        self.columns[..self.width + 2 * MARGIN].array_windows()
    }

    /// Puts the same board in every lane.
    #[inline(always)]
    pub fn fill(&mut self, board: &Bitboard) {
        for (column, &cells) in in_turn(self.columns_mut().iter_mut().zip(&board.columns.0)) {
            *column = Lanes::all(cells);
        }
    }

    #[inline(always)]
    pub fn place(&mut self, lane: usize, placement: Placement) {
        for (x, y) in placement.cells() {
            self.columns[MARGIN + x as usize % LANES].0[lane % LANES] |= row(y);
        }
    }

    /// Removes the full rows, and gives their bits.
    #[inline(always)]
    pub fn clear_full_rows(&mut self) -> Lanes {
        let mut full = Lanes::ONES;
        for &column in in_turn(self.columns()) {
            full &= column;
        }
        let mut left = full;
        while left.any() {
            let highest = left.lowest_bit();
            for column in in_turn(self.columns_mut()) {
                *column = without_row(*column, highest);
            }
            left ^= highest;
        }
        full
    }

    /// The rows that have any cell.
    #[inline(always)]
    pub fn used_rows(&self) -> Lanes {
        let mut rows = Lanes::ZERO;
        for &column in in_turn(self.columns()) {
            rows |= column;
        }
        rows
    }
}
