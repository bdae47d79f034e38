//! `minofall perft`: counts the ways to place a queue of pieces, which tests the move generator and its speed.

use std::process::ExitCode;

use super::{
    board,
    bot::VectorOption,
    output::{print, usage_error},
};
use crate::bot::perft;

/// The longest queue that is accepted. A longer queue would take years to count, and the count would overflow.
const MAX_QUEUE: usize = 12;

#[derive(clap::Args)]
pub(super) struct PerftArgs {
    #[command(flatten)]
    vectors: VectorOption,
    /// The pieces in order, such as IOLJSZT. At most 12 are allowed.
    queue: String,
    /// The starting board, from the top row down, as ROW/ROW/... Each row has ten cells: "." if empty, else "G" or a
    /// piece letter.
    #[arg(long, default_value = "", hide_default_value = true)]
    board: String,
}

pub(super) fn run(arguments: &PerftArgs) -> ExitCode {
    if let Err(cause) = arguments.vectors.apply() {
        return usage_error(cause);
    }
    match (
        board::read(&arguments.board),
        board::read_queue(&arguments.queue, MAX_QUEUE),
    ) {
        (Ok(field), Ok(queue)) => print(perft(&field, &queue)),
        (Err(cause), _) | (_, Err(cause)) => usage_error(cause),
    }
}
