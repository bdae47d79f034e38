//! A fumen's own field: ten columns, with a garbage row under the floor.

use super::{
    FumenError,
    action::Action,
    digits::{Reader, Writer},
};
use crate::rules::{Block, Field, Piece, Placement, RuleSet};

pub const WIDTH: usize = 10;
const ROWS: usize = 24;
/// A change is written plus this, so that it is never negative. It is also the number of grey.
const GREY: usize = 8;

/// In the order of their numbers, from 1.
pub const PIECES: [Piece; 7] = {
    use Piece::*;
    [I, L, O, Z, T, J, S]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    V110,
    V115,
}

impl Version {
    pub const fn cells(self) -> usize {
        match self {
            Self::V110 => WIDTH * (ROWS - 2),
            Self::V115 => WIDTH * ROWS,
        }
    }

    /// The y of the highest row.
    pub const fn top(self) -> i32 {
        (self.cells() / WIDTH) as i32 - 2
    }

    pub fn holds(self, placement: Placement) -> bool {
        let is_inside = |(x, y)| (0..WIDTH as i32).contains(&x) && (0..=self.top()).contains(&y);
        placement.cells().into_iter().all(is_inside)
    }
}

pub fn number_of(piece: Piece) -> usize {
    1 + PIECES.iter().take_while(|&&other| other != piece).count()
}

/// The cells' numbers. Row 0 is the garbage row, so the floor is row 1.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Grid([[u8; WIDTH]; ROWS]);

impl Grid {
    /// None if the field is too wide, too narrow or stacked too high.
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
            for (x, &number) in (0..).zip(row).filter(|(_, number)| **number > 0) {
                let piece = PIECES.get(usize::from(number) - 1);
                field.set(
                    x,
                    y,
                    Some(piece.map_or(Block::Garbage, |&p| Block::Piece(p))),
                );
            }
        }
        field
    }

    /// Applies a page's runs of changes. False if they say that nothing changed.
    pub fn read(&mut self, reader: &mut Reader, version: Version) -> Result<bool, FumenError> {
        let (total, bad) = (version.cells(), FumenError::BadField { page: reader.page });
        let mut cells = self.0[..total / WIDTH].iter_mut().rev().flatten();
        let mut left = total;
        while left > 0 {
            let run = reader.take(2)?;
            let (change, length) = (run / total, run % total + 1);
            if (change, length) == (GREY, total) && left == total {
                return Ok(false);
            }
            left = left.checked_sub(length).ok_or(bad.clone())?;
            for cell in cells.by_ref().take(length) {
                let number = (usize::from(*cell) + change).checked_sub(GREY);
                *cell = number.filter(|&number| number <= GREY).ok_or(bad.clone())? as u8;
            }
        }
        Ok(true)
    }

    pub fn write(&self, before: &Self, writer: &mut Writer) {
        let changes: Vec<_> = (self.0.iter().rev().flatten())
            .zip(before.0.iter().rev().flatten())
            .map(|(&now, &then)| usize::from(now) + GREY - usize::from(then))
            .collect();
        for run in changes.chunk_by(|one, other| one == other) {
            writer.put(run[0] * changes.len() + run.len() - 1, 2);
        }
    }

    /// Does what a page does once it has been shown.
    pub fn play(&mut self, action: &Action, version: Version) {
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
            rows[1..].iter_mut().for_each(|row| row.reverse());
        }
    }
}
