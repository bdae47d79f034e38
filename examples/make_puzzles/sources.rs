//! Games from which to cut puzzles.

use minofall::internals::{
    Field, Objective, Piece, PieceGenerator, Puzzle, Randomizer, Rng, RuleSet, Spin, Stream, Task,
    Theme,
    bot::{Aim, Move, MoveLimits, Search, TurnPlayer},
    solver::{Hold, Problem},
};

const NODES: u64 = 1500;
/// The rows of a stack that a puzzle keeps, from the top.
const ROWS: i32 = 9;

/// A move, with the field before it and what it did.
struct Turn {
    field: Field,
    chosen: Move,
    lines: u32,
    garbage_lines: u32,
}

pub fn candidate(theme: Theme, seed: u64) -> Option<Puzzle> {
    let mut rng = Rng::new(seed * 8 + theme as u64, Stream::External);
    let (mut task, solution) = match theme {
        Theme::TSpin => t_spin(&mut rng)?,
        Theme::PerfectClear => perfect_clear(&mut rng)?,
        Theme::Combo => combo(&mut rng, 6)?,
        Theme::Dig => dig(&mut rng)?,
        Theme::Survive => survive(&mut rng)?,
    };
    // Two pieces out of order make hold part of the puzzle.
    if rng.roll(3) > 0 {
        let first = rng.roll(task.queue.len() - 1);
        task.queue.swap(first, first + 1);
    }
    Some(Puzzle {
        task,
        rating: 0,
        solution,
    })
}

/// The bot's moves, on so many rows of garbage that are refilled whenever it clears nothing.
fn game(aim: Aim, garbage: u32, rng: &mut Rng) -> Vec<Turn> {
    let mut player = TurnPlayer::new(
        RuleSet::default(),
        rng.roll(1 << 30) as u64,
        MoveLimits::PROTOCOL,
    );
    let mut turns = Vec::<Turn>::new();
    while turns.len() < 40 && !player.lost {
        if turns.len().is_multiple_of(10) && turns.last().is_none_or(|last| last.lines == 0) {
            for _ in player.position.field.garbage_rows()..garbage {
                _ = player.position.field.raise(rng.roll(10) as i32);
            }
        }
        let mut search = Search::new(&player.position, aim);
        search.think(NODES);
        let Some(chosen) = search.best() else { break };
        let field = player.position.field.clone();
        let lines = player.play(chosen).0.lines;
        let garbage_lines = field.garbage_rows() - player.position.field.garbage_rows();
        turns.push(Turn {
            field,
            chosen,
            lines,
            garbage_lines,
        });
    }
    turns
}

/// Some turns as a task, on the field without its lowest `cut` rows.
fn task_of(objective: Objective, turns: &[Turn], cut: i32) -> Option<(Task, Vec<Move>)> {
    let rows = turns[0].field.to_rows();
    let kept = &rows[..rows.len().checked_sub(cut.max(0) as usize)?];
    let field = RuleSet::default().empty_field().with_rows(kept).ok()?;
    let lowered = |turn: &Turn| Move {
        placement: turn.chosen.placement.moved(0, -cut.max(0)),
        ..turn.chosen
    };
    let queue = turns
        .iter()
        .map(|turn| turn.chosen.placement.piece)
        .collect();
    let solution: Vec<_> = turns.iter().map(lowered).collect();
    let is_whole = solution
        .iter()
        .all(|chosen| chosen.placement.bottom_left().1 >= 0);
    is_whole.then(|| (Task::new(objective, field, queue), solution))
}

fn on_top_rows(objective: Objective, turns: &[Turn]) -> Option<(Task, Vec<Move>)> {
    task_of(objective, turns, turns[0].field.stack_height() - ROWS)
}

fn t_spin(rng: &mut Rng) -> Option<(Task, Vec<Move>)> {
    let (turns, pieces) = (game(Aim::Attack, rng.roll(4) as u32, rng), 3 + rng.roll(2));
    let is_t = |turn: &Turn| turn.chosen.placement.piece == Piece::T;
    let ends_in_a_spin = |turns: &&[Turn]| {
        let (last, earlier) = turns.split_last().expect("a window has turns");
        last.chosen.spin == Spin::Full && last.lines >= 2 && !earlier.iter().any(is_t)
    };
    let found = turns
        .get(7..)?
        .windows(pieces)
        .filter(ends_in_a_spin)
        .max_by_key(|it| it[pieces - 1].lines)?;
    on_top_rows(Objective::Spin(found[pieces - 1].lines), found)
}

fn combo(rng: &mut Rng, most: usize) -> Option<(Task, Vec<Move>)> {
    let (turns, pieces) = (game(Aim::Dig, 7, rng), 3 + rng.roll(most - 2));
    let found = turns
        .windows(pieces)
        .rfind(|turns| turns.iter().all(|turn| turn.lines > 0))?;
    on_top_rows(Objective::Combo(pieces as u32), found)
}

fn dig(rng: &mut Rng) -> Option<(Task, Vec<Move>)> {
    let (turns, pieces) = (game(Aim::Dig, 7, rng), 3 + rng.roll(2));
    let dug = |turns: &[Turn]| turns.iter().map(|turn| turn.garbage_lines).sum::<u32>();
    let found = turns
        .windows(pieces)
        .rfind(|turns| dug(turns) >= 2 && turns[pieces - 1].garbage_lines > 0)?;
    task_of(
        Objective::Dig,
        found,
        found[0].field.garbage_rows() as i32 - dug(found) as i32,
    )
}

/// A combo on a stack so high that the garbage just fits after its last clear.
fn survive(rng: &mut Rng) -> Option<(Task, Vec<Move>)> {
    let (mut task, mut solution) = combo(rng, 5)?;
    let mut played = task.clone();
    solution.iter().for_each(|&chosen| _ = played.play(chosen));
    (task.objective, task.incoming) = (Objective::Survive, 5 + rng.roll(4) as u32);
    let left = task.incoming.checked_sub(played.attack())?;
    for _ in played.field.stack_height() + left as i32..task.field.height() {
        _ = task.field.raise(rng.roll(10) as i32);
        solution
            .iter_mut()
            .for_each(|chosen| chosen.placement.y += 1);
    }
    (task.field.stack_height() <= 18).then_some((task, solution))
}

fn perfect_clear(rng: &mut Rng) -> Option<(Task, Vec<Move>)> {
    let (rules, mut bags) = (
        RuleSet::default(),
        PieceGenerator::new(Randomizer::Bag, rng.roll(1 << 30) as u64),
    );
    let mut field = rules.empty_field();
    let solutions = Problem::new(&field, 4, &rules, Hold::Empty)
        .ok()?
        .solutions(&[(); 11].map(|()| bags.deal()), 300);
    let moves = &solutions.get(rng.roll(300))?.moves;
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
