//! Parses boards and queues of pieces from the command line, and draws boards as text.

use crate::rules::{Field, Piece, RuleSet};

/// Parses a board whose rows are listed from the top down, separated by `/` or a new line. It also accepts the notation
/// of the solution-finder tool, in which `X` is a filled cell and `_` an empty cell.
pub(super) fn read(text: &str) -> Result<Field, String> {
    let text = text.replace(['X', 'x'], "G").replace('_', ".");
    let rows = text.split(['/', '\n', '\r']).map(str::trim);
    let rows: Vec<&str> = rows.filter(|row| !row.is_empty()).collect();
    let field = RuleSet::default().empty_field();
    field
        .with_rows(&rows)
        .map_err(|cause| format!("bad board: {cause}"))
}

/// Parses a queue of 1 to `max_pieces` piece letters, which may have commas or spaces between them.
pub(super) fn read_queue(text: &str, max_pieces: usize) -> Result<Vec<Piece>, String> {
    let text = text.replace(|letter: char| letter == ',' || letter.is_whitespace(), "");
    let length = text.chars().count();
    if !(1..=max_pieces).contains(&length) {
        return Err(format!(
            "the queue must have 1 to {max_pieces} pieces, not {length}"
        ));
    }
    Piece::parse_all(&text)
        .map_err(|letter| format!("the queue has {letter:?}; a piece is one of I O T J L S Z"))
}

/// Draws a board as lines of text, with walls and a floor. `board` lists the rows from the top down. The cells of
/// `piece`, if there is one, show its letter in lower case.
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
        .map(|row| format!("|{}|", row.iter().collect::<String>()));
    walled.chain([format!("+{}+", "-".repeat(width))]).collect()
}
