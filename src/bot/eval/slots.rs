//! Finds a T-spin slot on each board of a batch, and plays a T into it before the board is scored. Without this step,
//! the empty cell under the slot's overhang would count as a hole.

use super::batch::Batch;
use crate::movegen::{LANES, Lanes, filled_below, one_at_a_time};

/// The highest T-spin slot on each board of a batch.
pub struct SpinSlot {
    /// A mask that selects the boards that have a T-spin slot.
    pub found: Lanes,
    /// The number of lines that the T-spin clears.
    pub lines: Lanes,
    /// The number of cells that stay empty once the T is in the slot. Two rows are counted: the row of the T's centre
    /// and the row below it.
    pub gaps: Lanes,
}

/// Shifts `cells` down by `rows` rows. A bit of the result says whether the cell `rows` rows above it is in `cells`.
#[inline(always)]
fn above(cells: Lanes, rows: u32) -> Lanes {
    cells << rows
}

/// Shifts `cells` up by one row. A bit of the result says whether the cell directly below it is in `cells`.
#[inline(always)]
fn below(cells: Lanes) -> Lanes {
    cells >> 1
}

/// Finds T-spin slots for a T that points down, like the slot of a T-spin double. Such a slot has an overhang on one
/// side and is open on the other. Returns the rows in which the T's centre would be, in the `middle` column.
#[inline(always)]
fn flat_slots(left: Lanes, middle: Lanes, right: Lanes) -> Lanes {
    let overhang_on_left = above(left, 1) & !left & !filled_below(right);
    let overhang_on_right = above(right, 1) & !right & !filled_below(left);
    let has_notch_below = below(left & right & !middle);
    (overhang_on_left | overhang_on_right) & has_notch_below & !filled_below(middle)
}

/// Finds T-spin slots for an upright T, like the slot of a T-spin triple. Returns the rows in which the T's centre
/// would be, in the `middle` column.
///
/// The T points at the `front` column. `beyond` is the next column on that side, and `back` is behind the T. The T gets
/// under the slot's overhang by using the last wall kick in the kick table.
#[inline(always)]
fn upright_slots(back: Lanes, middle: Lanes, front: Lanes, beyond: Lanes) -> Lanes {
    // The shaft is four empty cells in the middle column, with the overhang on top.
    let shaft = below(!middle) & !middle & above(!middle, 1) & above(!middle, 2) & above(middle, 3);
    // The T points into the `front` column, so it needs an empty cell there, with a filled cell on top. Above that
    // filled cell, the `front` and `beyond` columns must be completely open so that the T can get to the slot.
    let way_in = !front & above(front, 1) & above(!filled_below(front | beyond), 2);
    // A T-spin needs three of the four corners around the T's centre to be filled. `way_in` already requires the upper
    // corner in the `front` column, so two of the other three are needed.
    let high_back = above(back, 1);
    let low_back = below(back);
    let low_front = below(front);
    let has_corners = (high_back & low_back) | (low_front & (high_back | low_back));
    shaft & way_in & has_corners
}

/// Finds the highest T-spin slot on each board in the mask `allowed`, and plays a T into it if that clears a line.
#[inline(always)]
pub fn play_slot(batch: &mut Batch, allowed: Lanes) -> SpinSlot {
    // These variables describe the highest T-spin slot found so far. `column` is the column of the T's centre, and
    // `centre` has the bit for its row. `has_left` and `has_right` hold that same bit if the T has a cell on that side.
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
    // `stem` holds the T's cells in its middle column. These are the centre and the cell below it, and also the cell
    // above it if the T is upright (has only one side cell).
    let stem = centre | (centre << 1) | ((has_left ^ has_right) >> 1);
    let mut cells = [Lanes::ZERO; LANES];
    let mut full = Lanes::ONES;
    let mut gaps = Lanes::ZERO;
    for (x, (cells, &filled)) in one_at_a_time(cells.iter_mut().zip(batch.columns()).enumerate()) {
        // `column_in_t` says which part of the T is in column `x`: 0 for its left side, 1 for its centre and 2 for its
        // right side.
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
