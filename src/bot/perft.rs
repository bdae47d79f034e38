//! Counts the ways to place a queue, to check the move generator and to time it.

use super::{
    Reach,
    board::Board,
    entered,
    lanes::vectorised,
    movegen::{Generator, HIGHEST_ENTRY},
    placements,
};
use crate::rules::{Field, Piece, RuleSet, Scoring};

/// The number of ways to place the pieces in order on a `modern` field, with no hold and no gravity.
pub fn perft(field: &Field, queue: &[Piece]) -> u64 {
    // Without bonuses there are no spins to tell apart.
    let rules = RuleSet {
        scoring: Scoring::Flat,
        ..RuleSet::default()
    };
    let highest_stack = field.stack_height() as usize + 4 * queue.len().saturating_sub(1);
    match queue {
        [] => 1,
        _ if highest_stack <= HIGHEST_ENTRY as usize => {
            let mut generator = Generator::new(&rules, Reach::PROTOCOL);
            on_bitboards(
                &mut generator,
                &Board::of(field),
                field.width() as usize,
                queue,
            )
        }
        // The stack could outgrow a bitboard, so this piece is placed on the field itself.
        [piece, rest @ ..] => {
            let found = placements(
                field,
                &rules,
                entered(&rules, field, *piece),
                Reach::PROTOCOL,
            );
            let counts = found.into_iter().map(|(placement, _)| {
                let mut after = field.clone();
                after.place(placement);
                after.clear_full_rows();
                perft(&after, rest)
            });
            counts.sum()
        }
    }
}

fn on_bitboards(generator: &mut Generator, board: &Board, width: usize, queue: &[Piece]) -> u64 {
    vectorised(
        #[inline(always)]
        || {
            let [piece, rest @ ..] = queue else {
                return 1;
            };
            let mut boards = Vec::with_capacity(48);
            generator.for_each(board, *piece, 0, |placement, _| {
                boards.push(*board);
                boards.last_mut().map(|after| after.lock(placement, width));
            });
            let mut count = 0;
            for after in &boards {
                count += match rest {
                    [last] => generator.count(after, *last).into(),
                    _ => on_bitboards(generator, after, width, rest),
                };
            }
            count
        },
    )
}
