//! Perft (performance test): counts the ways to place a queue of pieces, to check and time the move generator.

use super::{
    MoveLimits,
    bitboard::Bitboard,
    generator::{Generator, HIGHEST_SPAWN},
    placements, vectorised,
};
use crate::rules::{Field, Piece, Placement, Preset, RuleSet, Scoring};

/// The `modern` rules, but with a scoring system that ignores spins. If spins counted, a placement that is possible
/// both with and without a spin would be counted twice.
const RULES: RuleSet = RuleSet {
    scoring: Scoring::Flat,
    ..Preset::Modern.rules()
};

/// The row in which a piece spawns during a perft (a count of all possible moves). Other programs publish counts that
/// use this row, so Minofall must use it too to get the same counts.
///
/// It is one below the game's usual spawn row, and the piece does not move down as it spawns.
const START_ROW: i32 = 19;
/// The number of boards on which the last piece's placements are counted at once.
const BATCH_SIZE: usize = 16;

/// Counts the ways to place the pieces in order on a `modern` field, with no hold and no gravity.
pub fn perft(field: &Field, queue: &[Piece]) -> u64 {
    let Some((&first, rest)) = queue.split_first() else {
        return 1;
    };
    // The fast bitboard generator works only up to a certain stack height. This is the worst case when the last piece
    // spawns, because each earlier piece can add up to four rows.
    let highest_stack = field.stack_height() as usize + 4 * rest.len();
    if highest_stack <= HIGHEST_SPAWN as usize {
        count_on_bitboards(Bitboard::from_field(field), queue)
    } else {
        count_on_field(field, first, rest)
    }
}

/// Counts the ways to place the pieces of `queue`, using the fast bitboard move generator. The queue must not be empty.
fn count_on_bitboards(board: Bitboard, queue: &[Piece]) -> u64 {
    let mut counter = PerftCounter {
        inner: generator(),
        leaves: generator(),
        boards: Vec::new(),
        waiting: Vec::new(),
        count: 0,
    };
    if queue.len() == 1 {
        counter.waiting.push(board);
    } else {
        counter.place(board, queue);
    }
    counter.count_waiting(queue[queue.len() - 1], 1);
    counter.count
}

/// Counts the ways to place the pieces when the stack could grow too tall for a bitboard. The first piece is placed by
/// the slower search that works on the game's own field.
fn count_on_field(field: &Field, first: Piece, rest: &[Piece]) -> u64 {
    let start = Placement {
        y: START_ROW,
        ..RULES.spawn_position(first)
    };
    let mut count = 0;
    for (placement, _) in placements(field, &RULES, start, MoveLimits::PROTOCOL) {
        let mut after = field.clone();
        after.lock(placement);
        count += perft(&after, rest);
    }
    count
}

fn generator<const BOARDS: usize>() -> Generator<BOARDS> {
    Generator::with_boards(&RULES, MoveLimits::PROTOCOL).starting_in_row(START_ROW)
}

/// The state of a perft count on bitboards.
struct PerftCounter {
    /// The generator for every piece but the last.
    inner: Generator,
    /// The generator for the last piece, whose placements are only counted.
    leaves: Generator<BATCH_SIZE>,
    /// The boards still to be explored. All depths of the recursion push onto this one stack, to save allocations.
    boards: Vec<Bitboard>,
    /// The boards on which only the last piece remains to be placed. They wait here until they fill a batch.
    waiting: Vec<Bitboard>,
    count: u64,
}

impl PerftCounter {
    /// Places the first piece of the queue in every way, and recurses until only the last piece remains.
    fn place(&mut self, board: Bitboard, queue: &[Piece]) {
        let [piece, rest @ .., last] = queue else {
            return;
        };
        let first = self.boards.len();
        let boards = if rest.is_empty() {
            &mut self.waiting
        } else {
            &mut self.boards
        };
        vectorised(
            #[inline(always)]
            || {
                self.inner.for_each(
                    &board,
                    *piece,
                    0,
                    #[inline(always)]
                    |placement, _| {
                        boards.push_mut(board).lock(placement, RULES.width.into());
                    },
                );
            },
        );
        for index in first..self.boards.len() {
            self.place(self.boards[index], &queue[1..]);
        }
        self.boards.truncate(first);
        self.count_waiting(*last, BATCH_SIZE);
    }

    /// Counts the placements of the piece `last` on the boards in `self.waiting`. It takes the boards a batch at a
    /// time, and stops when fewer than `least` are left.
    fn count_waiting(&mut self, last: Piece, least: usize) {
        vectorised(
            #[inline(always)]
            || {
                while self.waiting.len() >= least {
                    let first = self.waiting.len().saturating_sub(BATCH_SIZE);
                    self.count += u64::from(self.leaves.count(&self.waiting[first..], last));
                    self.waiting.truncate(first);
                }
            },
        );
    }
}
