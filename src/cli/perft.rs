//! `minofall perft`: counts the ways to place a queue.

use std::process::ExitCode;

use super::{
    board,
    bot::VectorChoice,
    output::{print, refuse},
};
use crate::bot::perft;

/// A longer queue would take years, and its count would not fit.
const MAX_QUEUE: usize = 12;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    vectors: VectorChoice,
    /// The pieces in order, such as IOLJSZT; at most 12
    queue: String,
    /// The rows from the top down, as ROW/ROW/..., each of ten cells: ".", "G" or a piece letter
    #[arg(long, default_value = "", hide_default_value = true)]
    board: String,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    if let Err(cause) = arguments.vectors.apply() {
        return refuse(cause);
    }
    match (
        board::read(&arguments.board),
        board::read_queue(&arguments.queue, MAX_QUEUE),
    ) {
        (Ok(field), Ok(queue)) => print(perft(&field, &queue)),
        (Err(cause), _) | (_, Err(cause)) => refuse(cause),
    }
}
