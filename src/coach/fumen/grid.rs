//! Models the field as a fumen stores it: ten columns, with an extra garbage row under the floor.

use super::{
    FumenError,
    action::PageAction,
    digits::{DigitReader, DigitWriter},
};
use crate::rules::{Block, Field, Piece, Placement, RuleSet};

pub const WIDTH: usize = 10;
const ROWS: usize = 24;
/// The number of a grey cell, which is the highest number that a cell can have.
const GREY: usize = 8;
/// A fumen stores each cell as the difference from its value on the previous page. This offset is added to the
/// difference, so that it is never negative.
const CHANGE_OFFSET: usize = GREY;
/// A fumen stores its field with run-length encoding. Each run takes this many digits.
const RUN_DIGITS: usize = 2;
/// The pieces in the order of their fumen numbers, starting from 1.
pub const PIECES: [Piece; 7] = [
    Piece::I,
    Piece::L,
    Piece::O,
    Piece::Z,
    Piece::T,
    Piece::J,
    Piece::S,
];

/// Says if a fumen page changes the field that it inherits from the previous page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldChange {
    Changed,
    Unchanged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    V110,
    V115,
}

impl Version {
    /// Returns the number of cells in the field for this version of the fumen format, including the garbage row under
    /// the floor.
    pub const fn cells(self) -> usize {
        match self {
            Self::V110 => WIDTH * (ROWS - 2),
            Self::V115 => WIDTH * ROWS,
        }
    }

    /// Returns the y coordinate of the field's highest row.
    pub const fn top(self) -> i32 {
        (self.cells() / WIDTH) as i32 - 2
    }

    /// Returns whether every cell of the placement is inside the field, whose height depends on the version of the
    /// fumen format.
    pub fn contains(self, placement: Placement) -> bool {
        let is_inside = |(x, y)| (0..WIDTH as i32).contains(&x) && (0..=self.top()).contains(&y);
        placement.cells().into_iter().all(is_inside)
    }
}

/// Returns the number that stands for `piece` in a fumen.
pub fn number_of(piece: Piece) -> usize {
    1 + PIECES.iter().take_while(|&&other| other != piece).count()
}

/// The fumen number of each cell, with 0 for an empty cell. Row 0 is the garbage row, so the
/// field's lowest row is row 1.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Grid([[u8; WIDTH]; ROWS]);

impl Grid {
    /// Converts a field to a grid. Returns `None` if the field is not ten columns wide, or if its
    /// stack is too high.
    pub fn of(field: &Field) -> Option<Self> {
        let number = |x, y| match field.get(x, y) {
            None => 0,
            Some(Block::Piece(piece)) => number_of(piece) as u8,
            Some(Block::Garbage) => GREY as u8,
        };
        let row = |row| std::array::from_fn(|x| number(x as i32, row as i32 - 1));
        let fits = field.width() == WIDTH as i32 && field.stack_height() < ROWS as i32;
        fits.then(|| Self(std::array::from_fn(row)))
    }

    pub fn to_field(&self) -> Field {
        let mut field = RuleSet::default().empty_field();
        for (y, row) in (0..).zip(&self.0[1..]) {
            for (x, &number) in (0..).zip(row) {
                if number == 0 {
                    continue;
                }
                let block = match PIECES.get(usize::from(number) - 1) {
                    Some(&piece) => Block::Piece(piece),
                    None => Block::Garbage,
                };
                field.set(x, y, Some(block));
            }
        }
        field
    }

    /// Reads a page's field data and applies it to this grid.
    ///
    /// The data lists the change in each cell's number, from the top left, as runs of equal
    /// changes.
    pub fn read(
        &mut self,
        reader: &mut DigitReader,
        version: Version,
    ) -> Result<FieldChange, FumenError> {
        let total = version.cells();
        let bad_field = FumenError::BadField { page: reader.page };
        let mut cells = self.0[..total / WIDTH].iter_mut().rev().flatten();
        let mut cells_left = total;
        while cells_left > 0 {
            let run = reader.take(RUN_DIGITS)?;
            let change = run / total;
            let length = run % total + 1;
            if change == CHANGE_OFFSET && length == total && cells_left == total {
                return Ok(FieldChange::Unchanged);
            }
            cells_left = cells_left.checked_sub(length).ok_or(bad_field.clone())?;
            for cell in cells.by_ref().take(length) {
                match (usize::from(*cell) + change).checked_sub(CHANGE_OFFSET) {
                    Some(number) if number <= GREY => *cell = number as u8,
                    _ => return Err(bad_field),
                }
            }
        }
        Ok(FieldChange::Changed)
    }

    /// Writes the field data that turns the grid `before` into this grid.
    pub fn write(&self, before: &Self, writer: &mut DigitWriter) {
        let new_cells = self.0.iter().rev().flatten();
        let old_cells = before.0.iter().rev().flatten();
        let changes: Vec<_> = new_cells
            .zip(old_cells)
            .map(|(&new, &old)| usize::from(new) + CHANGE_OFFSET - usize::from(old))
            .collect();
        for run in changes.chunk_by(|one, other| one == other) {
            writer.put(run[0] * changes.len() + run.len() - 1, RUN_DIGITS);
        }
    }

    /// Turns this grid into the starting grid of the next fumen page. Nothing changes unless the page's piece locks. If
    /// it does, the piece is placed and full rows are cleared. Then the garbage row rises and the field is mirrored, if
    /// `action` asks for that.
    pub fn play(&mut self, action: &PageAction, version: Version) {
        if !action.locks {
            return;
        }
        if let Some(placement) = action.piece {
            for (x, y) in placement.cells() {
                self.0[y as usize + 1][x as usize] = number_of(placement.piece) as u8;
            }
        }
        let rows = &mut self.0[..version.cells() / WIDTH];
        for row in (1..rows.len()).rev() {
            if !rows[row].contains(&0) {
                rows[row] = [0; WIDTH];
                rows[row..].rotate_left(1);
            }
        }
        if action.rises {
            rows.rotate_right(1);
            rows[0] = [0; WIDTH];
        }
        if action.mirrors {
            for row in &mut rows[1..] {
                row.reverse();
            }
        }
    }
}
