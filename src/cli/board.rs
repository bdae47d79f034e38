//! A board and a queue as text, read and written.

use crate::rules::{Field, Piece, RuleSet};

/// Rows end with a `/` or a new line. solution-finder's `X` and `_` are a filled and an empty cell.
pub(super) fn read(text: &str) -> Result<Field, String> {
    let text = text.replace(['X', 'x'], "G").replace('_', ".");
    let rows = text.split(['/', '\n', '\r']).map(str::trim);
    let rows = Vec::from_iter(rows.filter(|row| !row.is_empty()));
    let field = RuleSet::default().empty_field();
    field
        .with_rows(&rows)
        .map_err(|cause| format!("bad board: {cause}"))
}

/// The letters may have commas or spaces between them.
pub(super) fn read_queue(text: &str, most: usize) -> Result<Vec<Piece>, String> {
    let text = text.replace(|letter: char| letter == ',' || letter.is_whitespace(), "");
    let length = text.chars().count();
    if !(1..=most).contains(&length) {
        return Err(format!(
            "the queue must have 1 to {most} pieces, not {length}"
        ));
    }
    Piece::all_in(&text)
        .map_err(|letter| format!("the queue has {letter:?}; a piece is one of I O T J L S Z"))
}

/// The rows between walls, with a piece's letter in lower case on its cells.
pub(super) fn picture(
    board: &[String],
    piece: Option<(char, [(i32, i32); 4])>,
    width: usize,
) -> Vec<String> {
    let mut rows: Vec<Vec<char>> = board
        .iter()
        .rev()
        .map(|row| row.chars().collect())
        .collect();
    if let Some((letter, cells)) = piece {
        for (x, y) in cells.map(|(x, y)| (x as usize, y as usize)) {
            rows.resize(rows.len().max(y + 1), vec!['.'; width]);
            rows[y][x] = letter.to_ascii_lowercase();
        }
    }
    let walled = rows
        .iter()
        .rev()
        .map(|row| format!("|{}|", String::from_iter(row)));
    walled.chain([format!("+{}+", "-".repeat(width))]).collect()
}
