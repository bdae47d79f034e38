//! A board as lines of text.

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
