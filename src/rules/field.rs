//! The grid of locked cells.

use serde::{Deserialize, Serialize};

use super::{Piece, Placement, RuleSet};

const MAX_WIDTH: usize = 16;
const MAX_ROWS: usize = 30 + Field::ROWS_ABOVE as usize;

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Piece(Piece),
    Garbage,
}

impl Block {
    pub const fn letter(self) -> char {
        match self {
            Self::Piece(piece) => piece.letter(),
            Self::Garbage => 'G',
        }
    }
}

/// A set of row numbers, such as the rows that one lock has cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet(u64);

impl RowSet {
    pub const fn contains(self, y: i32) -> bool {
        (self.0 >> y) & 1 != 0
    }

    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(self) -> impl Iterator<Item = i32> {
        (0..MAX_ROWS as i32).filter(move |&y| self.contains(y))
    }
}

/// Why some rows of text could not be read as a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("it has {0} rows, and the field holds {1}")]
    TooTall(usize, i32),
    #[error("row {row} has {found} cells, and the field is {width} wide")]
    WrongWidth {
        row: usize,
        found: usize,
        width: i32,
    },
    #[error("row {row} has {found:?}; a cell is \".\", \"G\" or a piece letter")]
    UnknownCell { row: usize, found: char },
}

/// The playing field, including the hidden rows above its visible top edge. `x` runs right from 0, and `y` runs up
/// from the floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "FieldRows", try_from = "FieldRows")]
pub struct Field {
    width: i32,
    height: i32,
    rows: [[Option<Block>; MAX_WIDTH]; MAX_ROWS],
}

/// A field as files store it: its width, its height and its rows of text.
#[derive(Serialize, Deserialize)]
struct FieldRows(u8, u8, Vec<String>);

impl From<Field> for FieldRows {
    fn from(field: Field) -> Self {
        Self(field.width as u8, field.height as u8, field.to_rows())
    }
}

impl TryFrom<FieldRows> for Field {
    type Error = Box<dyn std::error::Error>;

    fn try_from(FieldRows(width, height, rows): FieldRows) -> Result<Self, Self::Error> {
        RuleSet {
            width,
            height,
            ..RuleSet::default()
        }
        .check()?;
        Ok(Self::new(width, height).with_rows(&rows)?)
    }
}

impl Field {
    /// The number of hidden rows above the visible field.
    pub const ROWS_ABOVE: i32 = 20;

    /// Creates an empty field. The size must be one that [`RuleSet::check`](super::RuleSet::check) accepts.
    pub fn new(width: u8, height: u8) -> Self {
        Self {
            width: width.into(),
            height: height.into(),
            rows: [[None; MAX_WIDTH]; MAX_ROWS],
        }
    }

    /// Fills the field from rows of text, the highest first.
    pub fn with_rows(mut self, rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        if rows.len() > self.ceiling() as usize {
            return Err(BoardError::TooTall(rows.len(), self.ceiling()));
        }
        for (index, text) in rows.iter().enumerate() {
            let row = index + 1;
            let found = text.as_ref().chars().count();
            if found != self.width as usize {
                return Err(BoardError::WrongWidth {
                    row,
                    found,
                    width: self.width,
                });
            }
            let y = rows.len() - row;
            for (x, letter) in text.as_ref().chars().enumerate() {
                let unknown = BoardError::UnknownCell { row, found: letter };
                self.rows[y][x] = match letter {
                    '.' => None,
                    'G' | 'g' => Some(Block::Garbage),
                    _ => Some(Block::Piece(Piece::from_letter(letter).ok_or(unknown)?)),
                };
            }
        }
        Ok(self)
    }

    /// Returns the rows as text, from the highest filled row down to the floor.
    pub fn to_rows(&self) -> Vec<String> {
        let letter = |cell: &Option<Block>| cell.map_or('.', Block::letter);
        (0..self.stack_height())
            .rev()
            .map(|y| self.row(y).iter().map(letter).collect())
            .collect()
    }

    pub const fn width(&self) -> i32 {
        self.width
    }

    /// Returns the number of visible rows.
    pub const fn height(&self) -> i32 {
        self.height
    }

    const fn ceiling(&self) -> i32 {
        self.height + Self::ROWS_ABOVE
    }

    fn row(&self, y: i32) -> &[Option<Block>] {
        &self.rows[y as usize][..self.width as usize]
    }

    pub const fn get(&self, x: i32, y: i32) -> Option<Block> {
        if self.contains(x, y) {
            self.rows[y as usize][x as usize]
        } else {
            None
        }
    }

    /// Fills or empties a cell. A position outside the field is ignored.
    pub const fn set(&mut self, x: i32, y: i32, block: Option<Block>) {
        if self.contains(x, y) {
            self.rows[y as usize][x as usize] = block;
        }
    }

    /// Returns whether the cell is inside the walls, the floor and the ceiling.
    pub const fn contains(&self, x: i32, y: i32) -> bool {
        0 <= x && x < self.width && 0 <= y && y < self.ceiling()
    }

    pub const fn is_free(&self, x: i32, y: i32) -> bool {
        self.contains(x, y) && self.rows[y as usize][x as usize].is_none()
    }

    pub fn fits(&self, placement: Placement) -> bool {
        // The four checks are written out instead of looped over. This function is called very often, and iterators are
        // slow in unoptimised builds.
        let cells = placement.cells();
        self.is_free(cells[0].0, cells[0].1)
            && self.is_free(cells[1].0, cells[1].1)
            && self.is_free(cells[2].0, cells[2].1)
            && self.is_free(cells[3].0, cells[3].1)
    }

    /// Returns where the piece stops if it keeps moving by (`dx`, `dy`).
    pub fn slide(&self, mut placement: Placement, dx: i32, dy: i32) -> Placement {
        while self.fits(placement.moved(dx, dy)) {
            placement = placement.moved(dx, dy);
        }
        placement
    }

    /// Lifts the piece to the lowest position in which it fits. If it fits nowhere above, returns it unmoved.
    pub fn lift_until_free(&self, placement: Placement) -> Placement {
        let mut lifted = (0..Self::ROWS_ABOVE).map(|rows| placement.moved(0, rows));
        lifted
            .find(|&candidate| self.fits(candidate))
            .unwrap_or(placement)
    }

    /// Returns where the piece lands if it is dropped straight down.
    pub fn landing(&self, placement: Placement) -> Placement {
        self.slide(placement, 0, -1)
    }

    /// Returns whether the piece could reach this placement by dropping straight down from the top.
    pub fn is_open_above(&self, placement: Placement) -> bool {
        (placement.y..self.height).all(|y| self.fits(Placement { y, ..placement }))
    }

    pub fn is_grounded(&self, placement: Placement) -> bool {
        !self.fits(placement.moved(0, -1))
    }

    /// Returns the number of rows from the floor up to the highest filled cell.
    pub fn stack_height(&self) -> i32 {
        (0..self.ceiling())
            .rfind(|&y| self.row(y).iter().any(Option::is_some))
            .map_or(0, |y| y + 1)
    }

    /// Returns the number of rows that contain at least one garbage cell.
    pub fn garbage_rows(&self) -> u32 {
        (0..self.ceiling())
            .filter(|&y| self.row(y).contains(&Some(Block::Garbage)))
            .count() as u32
    }

    /// Writes a piece that [fits](Self::fits) into the field.
    pub fn place(&mut self, placement: Placement) {
        for (x, y) in placement.cells() {
            self.rows[y as usize][x as usize] = Some(Block::Piece(placement.piece));
        }
    }

    /// Removes the full rows and moves the rows above them down. Returns the rows that were removed.
    pub fn clear_full_rows(&mut self) -> RowSet {
        let mut cleared = RowSet::default();
        let mut kept = 0;
        for y in 0..self.ceiling() {
            if self.row(y).iter().all(Option::is_some) {
                cleared.0 |= 1 << y;
            } else {
                self.rows[kept] = self.rows[y as usize];
                kept += 1;
            }
        }
        self.rows[kept..].fill([None; MAX_WIDTH]);
        cleared
    }

    /// Pushes a garbage row in from below, with a hole in column `hole`. Returns `false` if that pushed a filled cell
    /// out of the top of the field.
    #[must_use]
    pub fn raise(&mut self, hole: i32) -> bool {
        let top = self.ceiling() - 1;
        let had_room = self.row(top).iter().all(Option::is_none);
        self.rows.copy_within(..top as usize, 1);
        self.rows[0][..self.width as usize].fill(Some(Block::Garbage));
        self.rows[0][hole as usize] = None;
        had_room
    }

    /// Returns a copy of the field with its lowest `rows` rows removed.
    pub fn without_bottom_rows(&self, rows: u32) -> Self {
        let mut field = Self::new(self.width as u8, self.height as u8);
        let kept = &self.rows[rows as usize..];
        field.rows[..kept.len()].copy_from_slice(kept);
        field
    }

    /// Flips the field left to right. Each cell takes the colour of its piece's mirror image.
    pub fn mirror(&mut self) {
        for row in &mut self.rows {
            row[..self.width as usize].reverse();
            for cell in row {
                if let Some(Block::Piece(piece)) = cell {
                    *piece = piece.mirrored();
                }
            }
        }
    }

    pub fn clear(&mut self) {
        self.rows.fill([None; MAX_WIDTH]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_between_cleared_ones_come_down_whole() {
        let mut field = Field::new(4, 10)
            .with_rows(&["T...", "GGGG", ".ss.", "IIII"])
            .unwrap();
        assert_eq!(field.clear_full_rows().iter().collect::<Vec<_>>(), [0, 2]);
        assert_eq!(field.to_rows(), ["T...", ".SS."]);
    }

    #[test]
    fn garbage_overflows_only_past_the_hidden_rows() {
        let mut field = Field::new(4, 10);
        assert!((0..30).all(|_| field.raise(1)));
        assert!(!field.raise(1));
    }

    #[test]
    fn a_bad_board_names_its_row() {
        let error = |rows: &[&str]| Field::new(4, 10).with_rows(rows).unwrap_err().to_string();
        assert_eq!(
            error(&["....", "..."]),
            "row 2 has 3 cells, and the field is 4 wide"
        );
        assert!(error(&["..#."]).starts_with("row 1 has '#'"));
        assert_eq!(
            error(&["...."; 31]),
            "it has 31 rows, and the field holds 30"
        );
    }
}
