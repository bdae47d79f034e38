//! Finds a T-spin slot on each board of a batch, and plays a T into it. Otherwise the evaluation would mistake the
//! slot's overhang for a hole.

use super::batch::Batch;
use crate::movegen::{LANES, Lanes, filled_below, one_at_a_time};

/// The highest T-spin slot on each board of a batch.
pub struct SpinSlot {
    /// A mask of the boards that have a slot.
    pub found: Lanes,
    /// The number of lines that the T-spin clears.
    pub lines: Lanes,
    /// The number of cells that are still empty, with the T in place, in the row of its centre and the row below.
    pub gaps: Lanes,
}

/// Returns the cells that have a member of `cells` exactly `rows` rows above them.
#[inline(always)]
fn above(cells: Lanes, rows: u32) -> Lanes {
    cells << rows
}

/// Returns the cells that have a member of `cells` directly below them.
#[inline(always)]
fn below(cells: Lanes) -> Lanes {
    cells >> 1
}

/// Returns the rows of the middle column where a T that points down has a T-spin slot, as for a T-spin double. The slot
/// has an overhang on one side, and nothing above the other side.
#[inline(always)]
fn flat_slots(left: Lanes, middle: Lanes, right: Lanes) -> Lanes {
    let overhang_on_left = above(left, 1) & !left & !filled_below(right);
    let overhang_on_right = above(right, 1) & !right & !filled_below(left);
    let has_notch_below = below(left & right & !middle);
    (overhang_on_left | overhang_on_right) & has_notch_below & !filled_below(middle)
}

/// Returns the rows of the middle column where an upright T has a T-spin slot, as for a T-spin triple. The T points at
/// the `front` column, `beyond` is the next column on that side, and `back` is behind the T. The T gets in under the
/// slot's overhang by the last wall kick of its rotation.
#[inline(always)]
fn upright_slots(back: Lanes, middle: Lanes, front: Lanes, beyond: Lanes) -> Lanes {
    // The shaft is four empty cells in the middle column, with the overhang on top.
    let shaft = below(!middle) & !middle & above(!middle, 1) & above(!middle, 2) & above(middle, 3);
    // The cell that sticks out of the T needs an empty cell in `front`, under a filled one. From two rows higher, both
    // `front` and `beyond` must be empty all the way up, so that the T can get to the slot.
    let way_in = !front & above(front, 1) & above(!filled_below(front | beyond), 2);
    // The upper front corner is filled, so a T-spin needs two of the other three corners.
    let high_back = above(back, 1);
    let low_back = below(back);
    let low_front = below(front);
    let has_corners = (high_back & low_back) | (low_front & (high_back | low_back));
    shaft & way_in & has_corners
}

/// Finds the highest T-spin slot on each board in the mask `allowed`, and plays a T into it if that clears a line.
#[inline(always)]
pub fn play_slot(batch: &mut Batch, allowed: Lanes) -> SpinSlot {
    // These describe the highest slot so far. `centre` is the bit of the row of the T's centre, and `column` is its
    // column. `has_left` and `has_right` hold that same bit if the T has a cell on that side.
    let mut centre = Lanes::ZERO;
    let mut column = Lanes::ZERO;
    let mut has_left = Lanes::ZERO;
    let mut has_right = Lanes::ZERO;
    for (x, &[far_left, left, middle, right, far_right]) in
        one_at_a_time(batch.neighbourhoods().enumerate())
    {
        let flat = flat_slots(left, middle, right);
        let to_left = flat | upright_slots(right, middle, left, far_left);
        let to_right = flat | upright_slots(left, middle, right, far_right);
        let highest = ((to_left | to_right) & allowed).lowest_bit();
        let is_higher = (highest & !filled_below(centre)).nonzero_mask();
        centre = is_higher.choose(highest, centre);
        column = is_higher.choose(Lanes::all(x as u32), column);
        has_left = is_higher.choose(to_left & highest, has_left);
        // If an upright T fits facing either way, it is taken to face left.
        has_right = is_higher.choose(to_right & highest & !(to_left ^ flat), has_right);
    }
    let found = centre.nonzero_mask();
    if !found.any() {
        return SpinSlot {
            found,
            lines: Lanes::ZERO,
            gaps: Lanes::ZERO,
        };
    }
    // The T's middle column has the centre and the cell below it. An upright T, with only one side cell, also has the
    // cell above.
    let stem = centre | (centre << 1) | ((has_left ^ has_right) >> 1);
    let mut cells = [Lanes::ZERO; LANES];
    let mut full = Lanes::ONES;
    let mut gaps = Lanes::ZERO;
    for (x, (cells, &filled)) in one_at_a_time(cells.iter_mut().zip(batch.columns()).enumerate()) {
        // This is 0 in the column left of the T's centre, 1 in the centre's column, and 2 in the column to its right.
        let column_in_t = Lanes::all(x as u32 + 1) - column;
        *cells = (column_in_t.equals(Lanes::ZERO) & has_left)
            | (column_in_t.equals(Lanes::all(1)) & stem)
            | (column_in_t.equals(Lanes::all(2)) & has_right);
        full &= filled | *cells;
        gaps += ((centre | (centre << 1)) & !(filled | *cells)).count_ones();
    }
    for (filled, &cells) in one_at_a_time(batch.columns_mut().iter_mut().zip(&cells)) {
        *filled |= cells & full.nonzero_mask();
    }
    SpinSlot {
        found,
        lines: batch.clear_full_rows().count_ones(),
        gaps,
    }
}
