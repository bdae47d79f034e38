//! Stores the bottom six rows of a ten-column field as the bits of one `u64`.
//!
//! The solver leaves cleared rows in place as full rows, so each cell keeps the same bit from the first piece to the
//! last. A set of rows is a `u8` with one bit for each row.

use crate::{
    movegen::{Bitboard, Lanes},
    rules::Field,
};

pub const WIDTH: u32 = 10;
pub const MAX_HEIGHT: u32 = 6;

/// The cells of the leftmost column.
const COLUMN: u64 = (1 << MAX_HEIGHT) - 1;
/// A mask with the bottom cell of every column.
///
/// Dividing the mask of all 60 cells by the mask of one column leaves a 1 in the lowest bit of every column. The same
/// happens in decimal, where 999999 / 99 is 10101.
pub const FLOOR: u64 = ((1 << (WIDTH * MAX_HEIGHT)) - 1) / COLUMN;

/// Returns the bit for the cell (x, y).
///
/// Cells are numbered up the first column, then up the second, and so on. The lowest zero bit of a board is therefore
/// in the leftmost column that is not full.
pub const fn cell(x: u32, y: u32) -> u64 {
    1 << (x * MAX_HEIGHT + y)
}

/// Returns all the cells of the given rows. The multiplication copies the row bits into every column.
pub const fn in_rows(rows: u8) -> u64 {
    FLOOR * rows as u64
}

/// Returns the set of the bottom `count` rows.
pub const fn bottom_rows(count: u32) -> u8 {
    (1 << count) - 1
}

/// Iterates over the (x, y) coordinates of the cells.
pub fn coordinates(cells: u64) -> impl Iterator<Item = (i32, i32)> {
    bits(cells).map(|bit| ((bit / MAX_HEIGHT) as i32, (bit % MAX_HEIGHT) as i32))
}

/// Iterates over the indices of the set bits, from the lowest up.
pub fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let bit = word.trailing_zeros();
        word &= word - 1;
        Some(bit)
    })
}

/// Returns the filled cells in the bottom six rows of a field.
pub fn from_field(field: &Field) -> u64 {
    let mut cells = 0;
    for x in 0..WIDTH {
        for y in 0..MAX_HEIGHT {
            if field.get(x as i32, y as i32).is_some() {
                cells |= cell(x, y);
            }
        }
    }
    cells
}

/// Returns the rows in which all ten cells are filled.
pub const fn full_rows(cells: u64) -> u8 {
    // This ANDs the ten columns together in few steps. First the right half is folded onto the left half, leaving five
    // columns. Then columns 2 and 3 are folded onto columns 0 and 1. Last, columns 1 and 4 join column 0.
    let five = cells & (cells >> (5 * MAX_HEIGHT));
    let two = five & (five >> (2 * MAX_HEIGHT));
    (two & (two >> MAX_HEIGHT) & (five >> (4 * MAX_HEIGHT)) & COLUMN) as u8
}

/// Removes the given rows, and moves the cells above them down.
pub fn without_rows(mut cells: u64, mut rows: u8) -> u64 {
    while rows != 0 {
        // The top row is removed first, so that the other rows to remove do not move.
        let y = rows.ilog2();
        let below = in_rows(bottom_rows(y));
        let cells_above = cells & !below & !(FLOOR << y);
        cells = (cells & below) | (cells_above >> 1);
        rows ^= 1 << y;
    }
    cells
}

/// Converts the cells to the move generator's bitboard, whose columns have their bits in the opposite order.
pub fn bitboard(cells: u64) -> Bitboard {
    let column = |x: usize| {
        let x = x as u32;
        if x >= WIDTH {
            return 0;
        }
        let bits = (cells >> (x * MAX_HEIGHT)) & COLUMN;
        (bits as u32).reverse_bits()
    };
    Bitboard {
        columns: Lanes(std::array::from_fn(column)),
    }
}
