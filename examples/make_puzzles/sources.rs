//! Lets the bot and the solver play, and cuts candidate puzzles out of their games.

use minofall::internals::{
    Field, Objective, Piece, PieceGenerator, Puzzle, PuzzleTheme, Randomizer, Rng, RngPurpose,
    RuleSet, Spin, Task,
    bot::{Aim, BeamSearch, MoveLimits, PieceMove, TurnPlayer},
    solver::{HoldSlot, Problem},
};

/// The number of nodes that the bot searches for each move.
const NODES: u64 = 1500;
/// The number of rows that a puzzle keeps from the top of the stack.
const ROWS: i32 = 9;
const TURNS_PER_GAME: usize = 40;
/// The number of garbage rows in the games from which combo and dig puzzles are cut.
const DIG_GARBAGE_ROWS: u32 = 7;
/// The number of turns at the start of a game that are not used for T-spin puzzles.
const OPENING_TURNS: usize = 7;
/// The height of the tallest stack that a survival puzzle may start with.
const MAX_SURVIVAL_HEIGHT: i32 = 18;
/// The number of solutions from which a perfect-clear puzzle is picked.
const MAX_SOLUTIONS: usize = 300;

/// One move of the bot's game, with the field before the move and the lines that the move cleared.
struct Turn {
    field: Field,
    chosen: PieceMove,
    lines: u32,
    garbage_lines: u32,
}

/// Makes an unrated puzzle with the given theme. Returns `None` if this seed's game has no suitable moment.
pub fn candidate(theme: PuzzleTheme, seed: u64) -> Option<Puzzle> {
    let mut rng = Rng::new(seed * 8 + theme as u64, RngPurpose::External);
    let (mut task, solution) = match theme {
        PuzzleTheme::TSpin => t_spin(&mut rng)?,
        PuzzleTheme::PerfectClear => perfect_clear(&mut rng)?,
        PuzzleTheme::Combo => combo(&mut rng, 6)?,
        PuzzleTheme::Dig => dig(&mut rng)?,
        PuzzleTheme::Survive => survive(&mut rng)?,
    };
    // Two times in three, two neighbouring pieces are swapped, so that the solution needs hold.
    if rng.roll(3) > 0 {
        let first = rng.roll(task.queue.len() - 1);
        task.queue.swap(first, first + 1);
    }
    Some(Puzzle {
        task,
        difficulty: 0,
        solution,
    })
}

/// Lets the bot play a game, and returns its turns. Every tenth turn the garbage is refilled to `garbage` rows, unless
/// the previous turn cleared a line.
fn play_game(aim: Aim, garbage: u32, rng: &mut Rng) -> Vec<Turn> {
    let seed = rng.roll(1 << 30) as u64;
    let mut player = TurnPlayer::new(RuleSet::default(), seed, MoveLimits::PROTOCOL);
    let mut turns = Vec::<Turn>::new();
    while turns.len() < TURNS_PER_GAME && !player.lost {
        if turns.len().is_multiple_of(10) && turns.last().is_none_or(|last| last.lines == 0) {
            for _ in player.position.field.garbage_rows()..garbage {
                _ = player.position.field.raise(rng.roll(10) as i32);
            }
        }
        let mut search = BeamSearch::new(&player.position, aim);
        search.think(NODES);
        let Some(chosen) = search.best() else { break };
        let field = player.position.field.clone();
        let (clear, _) = player.play(chosen);
        let garbage_lines = field.garbage_rows() - player.position.field.garbage_rows();
        turns.push(Turn {
            field,
            chosen,
            lines: clear.lines,
            garbage_lines,
        });
    }
    turns
}

/// Makes a task and its solution from consecutive turns, with the lowest `cut` rows removed from the field. Returns
/// `None` if a move would reach into the removed rows.
fn task_from_turns(
    objective: Objective,
    turns: &[Turn],
    cut: i32,
) -> Option<(Task, Vec<PieceMove>)> {
    let rows = turns[0].field.to_rows();
    let kept = &rows[..rows.len().checked_sub(cut.max(0) as usize)?];
    let field = RuleSet::default().empty_field().with_rows(kept).ok()?;
    let lowered = |turn: &Turn| PieceMove {
        placement: turn.chosen.placement.moved(0, -cut.max(0)),
        ..turn.chosen
    };
    let queue = turns
        .iter()
        .map(|turn| turn.chosen.placement.piece)
        .collect();
    let solution: Vec<_> = turns.iter().map(lowered).collect();
    let is_above_floor = solution
        .iter()
        .all(|chosen| chosen.placement.bottom_left().1 >= 0);
    is_above_floor.then(|| (Task::new(objective, field, queue), solution))
}

/// Makes a task and its solution from consecutive turns, keeping only the top [`ROWS`] rows of the stack.
fn on_top_rows(objective: Objective, turns: &[Turn]) -> Option<(Task, Vec<PieceMove>)> {
    task_from_turns(objective, turns, turns[0].field.stack_height() - ROWS)
}

/// Finds three or four turns that end in a T-spin double or triple, and have no other T piece.
fn t_spin(rng: &mut Rng) -> Option<(Task, Vec<PieceMove>)> {
    let turns = play_game(Aim::Attack, rng.roll(4) as u32, rng);
    let pieces = 3 + rng.roll(2);
    let is_t = |turn: &Turn| turn.chosen.placement.piece == Piece::T;
    let ends_in_a_spin = |turns: &&[Turn]| {
        let (last, earlier) = turns.split_last().expect("a window has turns");
        last.chosen.spin == Spin::Full && last.lines >= 2 && !earlier.iter().any(is_t)
    };
    let found = turns
        .get(OPENING_TURNS..)?
        .windows(pieces)
        .filter(ends_in_a_spin)
        .max_by_key(|turns| turns[pieces - 1].lines)?;
    on_top_rows(Objective::Spin(found[pieces - 1].lines), found)
}

/// Finds a run of 3 to `max_pieces` turns in which every piece clears a line.
fn combo(rng: &mut Rng, max_pieces: usize) -> Option<(Task, Vec<PieceMove>)> {
    let turns = play_game(Aim::Dig, DIG_GARBAGE_ROWS, rng);
    let pieces = 3 + rng.roll(max_pieces - 2);
    let found = turns
        .windows(pieces)
        .rfind(|turns| turns.iter().all(|turn| turn.lines > 0))?;
    on_top_rows(Objective::Combo(pieces as u32), found)
}

/// Finds three or four turns that clear at least two garbage rows, and whose last turn clears garbage.
fn dig(rng: &mut Rng) -> Option<(Task, Vec<PieceMove>)> {
    let turns = play_game(Aim::Dig, DIG_GARBAGE_ROWS, rng);
    let pieces = 3 + rng.roll(2);
    let dug = |turns: &[Turn]| turns.iter().map(|turn| turn.garbage_lines).sum::<u32>();
    let found = turns
        .windows(pieces)
        .rfind(|turns| dug(turns) >= 2 && turns[pieces - 1].garbage_lines > 0)?;
    let garbage_left = found[0].field.garbage_rows() as i32 - dug(found) as i32;
    task_from_turns(Objective::Dig, found, garbage_left)
}

/// Makes a survival task from a combo. The task has incoming garbage, and its stack is raised until that garbage only
/// just fits after the combo's last clear.
fn survive(rng: &mut Rng) -> Option<(Task, Vec<PieceMove>)> {
    let (mut task, mut solution) = combo(rng, 5)?;
    let mut played = task.clone();
    for &chosen in &solution {
        _ = played.play(chosen);
    }
    task.objective = Objective::Survive;
    task.incoming = 5 + rng.roll(4) as u32;
    let uncancelled = task.incoming.checked_sub(played.attack())?;
    let final_height = played.field.stack_height() + uncancelled as i32;
    for _ in final_height..task.field.height() {
        _ = task.field.raise(rng.roll(10) as i32);
        for chosen in &mut solution {
            chosen.placement.y += 1;
        }
    }
    (task.field.stack_height() <= MAX_SURVIVAL_HEIGHT).then_some((task, solution))
}

/// Solves a four-line perfect clear from an empty field, and makes a task of the solution's last three to six moves.
fn perfect_clear(rng: &mut Rng) -> Option<(Task, Vec<PieceMove>)> {
    let rules = RuleSet::default();
    let mut bags = PieceGenerator::new(Randomizer::Bag, rng.roll(1 << 30) as u64);
    let mut field = rules.empty_field();
    let problem = Problem::new(&field, 4, &rules, HoldSlot::Empty).ok()?;
    // A four-line perfect clear takes ten pieces, and hold allows one more.
    let dealt: [_; 11] = std::array::from_fn(|_| bags.deal());
    let solutions = problem.solutions(&dealt, MAX_SOLUTIONS);
    let moves = &solutions.get(rng.roll(MAX_SOLUTIONS))?.moves;
    let (before, last) = moves.split_at(moves.len() - 3 - rng.roll(4));
    for chosen in before {
        field.lock(chosen.placement);
    }
    let queue = last.iter().map(|chosen| chosen.placement.piece).collect();
    Some((
        Task::new(Objective::PerfectClear, field, queue),
        last.to_vec(),
    ))
}
