//! Tries every sequence of moves in a puzzle, to check that the puzzle needs all its pieces and to estimate its
//! difficulty.

use minofall::internals::{
    Ending, Objective, Piece, Puzzle, RuleSet, Task,
    bot::{Bitboard, Generator, MoveLimits, PieceMove},
    solver::Problem,
};

/// Returns the puzzle's difficulty rating. Returns `None` if the puzzle is unsuitable: either it can be solved with
/// fewer pieces, or guessing solves it more than one time in four.
pub fn rating(puzzle: &Puzzle) -> Option<u32> {
    let mut generator = Generator::new(&RuleSet::default(), MoveLimits::PROTOCOL);
    // Each bit stands for halving the chance of solving the puzzle by guessing.
    let bits = -guess_chance(&puzzle.task, &mut generator)?.log2();
    if bits < 2.0 {
        return None;
    }
    let guessing_points = (20.0 + 6.0 * bits).round() as usize;
    let piece_points = 8 * puzzle.solution.len();
    let tuck_points = 12 * puzzle.task.tucks(&puzzle.solution);
    Some((guessing_points + piece_points + tuck_points) as u32 * 10)
}

/// Returns the chance of solving the task by picking each move at random from those that do not obviously fail. Returns
/// `None` if some sequence of moves solves the task with a piece left over.
fn guess_chance(task: &Task, generator: &mut Generator) -> Option<f64> {
    let board = Bitboard::from_field(&task.field);
    let mut moves = Vec::new();
    for (piece, _) in task.pieces().choices().into_iter().flatten() {
        generator.for_each(&board, piece, 0, |placement, spin| {
            moves.push(PieceMove {
                placement,
                spin,
                hold: false,
            });
        });
    }
    let mut sum = 0.0;
    let mut choices = 0;
    for chosen in moves {
        let mut board_after = board;
        let cleared_rows = board_after.lock(chosen.placement, 10);
        if obviously_fails(task, chosen, cleared_rows != 0) {
            continue;
        }
        let mut after = task.clone();
        choices += 1;
        sum += match after.play(chosen) {
            Some(Ending::Solved) if after.pieces_left() > 0 => return None,
            Some(Ending::Solved) => 1.0,
            None if !is_hopeless(&after) => guess_chance(&after, generator)?,
            _ => 0.0,
        };
    }
    Some(sum / f64::from(choices.max(1)))
}

/// Returns whether a player would see at a glance that a move cannot be part of a solution.
fn obviously_fails(task: &Task, chosen: PieceMove, clears_a_line: bool) -> bool {
    if task.pieces_left() == 1 {
        return !clears_a_line;
    }
    match task.objective {
        Objective::Combo(_) | Objective::Survive => !clears_a_line,
        Objective::Spin(_) => chosen.placement.piece == Piece::T && !clears_a_line,
        Objective::PerfectClear => chosen.placement.top_right().1 >= lines_to_clear(task) as i32,
        _ => false,
    }
}

/// Returns whether the solver proves that a perfect-clear task can no longer be solved. This check only saves time,
/// because trying every move would give the same answer.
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

/// Returns how many lines a perfect clear must clear if it uses all the task's remaining pieces.
fn lines_to_clear(task: &Task) -> u32 {
    let cells = task.field.to_rows().concat().replace('.', "").len();
    (cells + 4 * task.pieces_left()) as u32 / 10
}
