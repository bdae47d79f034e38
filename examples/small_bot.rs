//! A bot that keeps its stack low and free of holes, and looks no further than the piece in play.
//!
//! ```sh
//! cargo build --release --no-default-features --bins --example small_bot
//! target/release/minofall arena target/release/examples/small_bot "target/release/minofall bot"
//! ```

fn main() -> std::io::Result<()> {
    minofall::serve_bot("Small bot", "The Minofall authors", |position| {
        let moves = position.moves().into_iter();
        moves.min_by_key(|candidate| badness(&position.after(candidate).rows))
    })
}

/// Scores a board, where a lower score is better. `rows` lists the board's rows from top to bottom.
fn badness(rows: &[String]) -> usize {
    let (heights, holes): (Vec<_>, Vec<_>) = (0..10).map(|x| height_and_holes(rows, x)).unzip();
    let total_height: usize = heights.iter().sum();
    let total_holes: usize = holes.iter().sum();
    let bumpiness: usize = heights
        .windows(2)
        .map(|pair| pair[0].abs_diff(pair[1]))
        .sum();
    2 * total_height + 8 * total_holes + bumpiness
}

/// Returns the height of column `x`, and the number of empty cells below its highest filled cell.
fn height_and_holes(rows: &[String], x: usize) -> (usize, usize) {
    let cells = rows.iter().map(|row| row.as_bytes()[x]);
    let stack: Vec<_> = cells.skip_while(|&cell| cell == b'.').collect();
    let holes = stack.iter().filter(|&&cell| cell == b'.').count();
    (stack.len(), holes)
}
