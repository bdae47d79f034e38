//! `minofall perft`: counts the ways to place a queue.

use std::process::ExitCode;

use super::output::{print, refuse};
use crate::{
    bot::perft,
    rules::{Field, Piece, RuleSet},
};

/// A longer queue would take years, and its count would not fit.
const MAX_QUEUE: usize = 12;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The pieces in order, such as IOLJSZT; at most 12
    queue: String,
    /// The rows from the top down, as ROW/ROW/..., each of ten cells: ".", "G" or a piece letter
    #[arg(long, default_value = "", hide_default_value = true)]
    board: String,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    match (read_board(&arguments.board), read_queue(&arguments.queue)) {
        (Ok(field), Ok(queue)) => print(perft(&field, &queue)),
        (Err(cause), _) | (_, Err(cause)) => refuse(cause),
    }
}

fn read_board(text: &str) -> Result<Field, String> {
    let rows: Vec<_> = text.split_terminator('/').collect();
    let field = RuleSet::default().empty_field();
    field
        .with_rows(&rows)
        .map_err(|cause| format!("bad board: {cause}"))
}

fn read_queue(text: &str) -> Result<Vec<Piece>, String> {
    let length = text.chars().count();
    if !(1..=MAX_QUEUE).contains(&length) {
        return Err(format!(
            "the queue must have 1 to {MAX_QUEUE} pieces, not {length}"
        ));
    }
    let read = |letter| {
        Piece::from_letter(letter)
            .ok_or_else(|| format!("the queue has {letter:?}; a piece is one of I O T J L S Z"))
    };
    text.chars().map(read).collect()
}
