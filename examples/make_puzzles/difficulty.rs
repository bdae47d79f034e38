//! Tries every line of a puzzle, to see that it needs all its pieces and to estimate how hard it is.

use minofall::internals::{
    Ending, Objective, Piece, Puzzle, RuleSet, Task,
    bot::{Bitboard, Generator, Move, MoveLimits},
    solver::Problem,
};

/// None if fewer pieces would do, or if guessing would solve it one time in four.
pub fn rating(puzzle: &Puzzle) -> Option<u32> {
    let mut generator = Generator::new(&RuleSet::default(), MoveLimits::PROTOCOL);
    let bits = -chance(&puzzle.task, &mut generator)?.log2();
    let (pieces, tucks) = (puzzle.solution.len(), puzzle.task.tucks(&puzzle.solution));
    (bits >= 2.0)
        .then(|| ((20.0 + 6.0 * bits).round() as usize + 8 * pieces + 12 * tucks) as u32 * 10)
}

/// The chance that a player solves it who picks at random among the moves that do not plainly fail.
/// None if some line solves it with a piece to spare.
fn chance(task: &Task, generator: &mut Generator) -> Option<f64> {
    let (board, mut moves) = (Bitboard::of(&task.field), Vec::new());
    for (piece, _) in task.pieces().choices().into_iter().flatten() {
        generator.for_each(&board, piece, 0, |placement, spin| {
            moves.push(Move {
                placement,
                spin,
                hold: false,
            })
        });
    }
    let (mut sum, mut choices) = (0.0, 0);
    for chosen in moves {
        let clears = { board }.lock(chosen.placement, 10) != 0;
        if plainly_fails(task, chosen, clears) {
            continue;
        }
        let mut after = task.clone();
        choices += 1;
        sum += match after.play(chosen) {
            Some(Ending::Solved) if after.pieces_left() > 0 => return None,
            Some(Ending::Solved) => 1.0,
            None if !is_hopeless(&after) => chance(&after, generator)?,
            _ => 0.0,
        };
    }
    Some(sum / f64::from(choices.max(1)))
}

fn plainly_fails(task: &Task, chosen: Move, clears: bool) -> bool {
    match task.objective {
        _ if task.pieces_left() == 1 => !clears,
        Objective::Combo(_) | Objective::Survive => !clears,
        Objective::Spin(_) => chosen.placement.piece == Piece::T && !clears,
        Objective::PerfectClear => chosen.placement.top_right().1 >= lines_to_clear(task) as i32,
        _ => false,
    }
}

/// Only to save time: the full search would say the same.
fn is_hopeless(task: &Task) -> bool {
    match task.objective {
        Objective::PerfectClear if task.pieces_left() > 2 => {
            let problem = Problem::new(
                &task.field,
                lines_to_clear(task),
                &RuleSet::default(),
                task.pieces().hold,
            );
            problem.is_ok_and(|problem| problem.solutions(&task.queue, 1).is_empty())
        }
        _ => false,
    }
}

fn lines_to_clear(task: &Task) -> u32 {
    let cells = task.field.to_rows().concat().replace('.', "").len();
    (cells + 4 * task.pieces_left()) as u32 / 10
}
