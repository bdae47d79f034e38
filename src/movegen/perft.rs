//! Counts the ways to place a queue, to check the move generator and to time it.

use super::{
    MoveLimits,
    bitboard::Bitboard,
    generator::{Generator, HIGHEST_SPAWN},
    placements, vectorised,
};
use crate::rules::{Field, Piece, Placement, Preset, RuleSet, Scoring};

/// Without bonuses there are no spins to tell apart.
const RULES: RuleSet = RuleSet {
    scoring: Scoring::Flat,
    ..Preset::Modern.rules()
};

/// The published counts start a piece here, one row below the game's spawn, with no first step down.
const START_ROW: i32 = 19;
/// The boards on which the last piece's placements are counted side by side.
const ABREAST: usize = 16;

/// The number of ways to place the pieces in order on a `modern` field, with no hold and no gravity.
pub fn perft(field: &Field, queue: &[Piece]) -> u64 {
    let highest_stack = field.stack_height() as usize + 4 * queue.len().saturating_sub(1);
    match queue {
        [] => 1,
        [.., last] if highest_stack <= HIGHEST_SPAWN as usize => {
            let mut tally = Tally {
                inner: generator(),
                leaves: generator(),
                boards: Vec::new(),
                waiting: Vec::new(),
                count: 0,
            };
            match queue {
                [_] => tally.waiting.push(Bitboard::of(field)),
                _ => tally.place(Bitboard::of(field), queue),
            }
            tally.count_waiting(*last, 1);
            tally.count
        }
        // The stack could outgrow a bitboard, so this piece is placed on the field itself.
        [piece, rest @ ..] => {
            let start = Placement {
                y: START_ROW,
                ..RULES.spawn_position(*piece)
            };
            let found = placements(field, &RULES, start, MoveLimits::PROTOCOL);
            let counts = found.into_iter().map(|(placement, _)| {
                let mut after = field.clone();
                after.lock(placement);
                perft(&after, rest)
            });
            counts.sum()
        }
    }
}

fn generator<const BOARDS: usize>() -> Generator<BOARDS> {
    Generator::for_several(&RULES, MoveLimits::PROTOCOL).starting_in_row(START_ROW)
}

struct Tally {
    inner: Generator,
    leaves: Generator<ABREAST>,
    /// A stack that all depths share.
    boards: Vec<Bitboard>,
    /// The boards that lack only the last piece.
    waiting: Vec<Bitboard>,
    count: u64,
}

impl Tally {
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
                    |placement, _| _ = boards.push_mut(board).lock(placement, RULES.width.into()),
                );
            },
        );
        for index in first..self.boards.len() {
            self.place(self.boards[index], &queue[1..]);
        }
        self.boards.truncate(first);
        self.count_waiting(*last, ABREAST);
    }

    /// Counts for as long as at least so many boards wait.
    fn count_waiting(&mut self, last: Piece, least: usize) {
        vectorised(
            #[inline(always)]
            || {
                while self.waiting.len() >= least {
                    let first = self.waiting.len().saturating_sub(ABREAST);
                    self.count += u64::from(self.leaves.count(&self.waiting[first..], last));
                    self.waiting.truncate(first);
                }
            },
        );
    }
}
