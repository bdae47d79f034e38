//! Checks the `league` rules against real TETR.IO games: `cargo run --example check_league -- ANSWERS.jsonl`.
//!
//! Each line of the file lists the locks of one player in one round, and names a replay in the same folder. If that
//! replay uses the league's options, the round is played again under our rules, and every lock must agree.

use std::{path::PathBuf, process::ExitCode};

use minofall::internals::{
    Chain, Clear, Piece, Preset, Spin,
    bot::{MoveLimits, placements},
};
use serde::Deserialize;

/// Text that appears in a TETR.IO replay if the replay uses the league's options.
const LEAGUE_OPTIONS: [&str; 3] = [
    r#""all-mini+""#,
    r#""b2bcharging":true"#,
    r#""garbagespecialbonus":true"#,
];

#[derive(Deserialize)]
struct Round {
    file: String,
    placements: Vec<Lock>,
}

#[derive(Debug, Deserialize)]
struct Lock {
    frame: u32,
    piece: char,
    cells: [(i32, i32); 4],
    lines: u32,
    spin: Spin,
    attack: u32,
    /// The hole's column in each garbage row that rose after this lock.
    holes: Vec<i32>,
}

/// Plays a round under the `league` rules and returns each lock's clear. The error describes the first lock that the
/// rules do not allow, or whose lines or attack differ from the answer.
fn play(round: &Round) -> Result<Vec<Clear>, String> {
    let rules = Preset::League.rules();
    let mut field = rules.empty_field();
    let mut chain = Chain::default();
    let mut clears = Vec::new();
    for lock in &round.placements {
        let wrong = |what: &str| format!("{}: {what}: {lock:?}", round.file);
        let piece = Piece::from_letter(lock.piece).ok_or_else(|| wrong("no such piece"))?;
        // In TETR.IO a piece stays in its spawn row for two frames, while our pieces step down at once. The search for
        // placements therefore starts from the spawn row.
        let from = rules.apply_clutch(&field, rules.spawn_position(piece), chain);
        let mut cells = lock.cells;
        cells.sort_unstable();
        let (placement, _) = placements(&field, &rules, from, MoveLimits::for_turn_based(&rules))
            .into_iter()
            .find(|&(placement, spin)| (placement.sorted_cells(), spin) == (cells, lock.spin))
            .ok_or_else(|| wrong("no presses lock it there with that spin"))?;
        // TETR.IO counts time in frames, at 60 a second.
        let time = (lock.frame * 1000).div_ceil(60);
        let (clear, attacks) = rules.lock(&mut field, &mut chain, placement, lock.spin, time);
        let attack = attacks.lines();
        if (clear.lines, attack) != (lock.lines, lock.attack) {
            return Err(wrong(&format!("{clear:?} sends {attack}")));
        }
        for &hole in &lock.holes {
            _ = field.raise(hole);
        }
        clears.push(clear);
    }
    Ok(clears)
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let path = PathBuf::from(std::env::args().nth(1).ok_or("name the file of answers")?);
    let mut clears = Vec::new();
    let mut wrong = 0;
    for line in std::fs::read_to_string(&path)?.lines() {
        let round: Round = serde_json::from_str(line)?;
        let replay = std::fs::read_to_string(path.with_file_name(&round.file))?;
        if LEAGUE_OPTIONS.iter().all(|option| replay.contains(option)) {
            match play(&round) {
                Ok(more) => clears.extend(more),
                Err(cause) => {
                    eprintln!("{cause}");
                    wrong += 1;
                }
            }
        }
    }
    let count = |predicate: fn(&&Clear) -> bool| clears.iter().filter(predicate).count();
    println!(
        "{} locks agree, with {} spins, {} surges and {} perfect clears; {wrong} rounds do not",
        clears.len(),
        count(|clear| clear.spin != Spin::None),
        count(|clear| clear.surge > 0),
        count(|clear| clear.perfect),
    );
    if wrong == 0 && !clears.is_empty() {
        Ok(ExitCode::SUCCESS)
    } else {
        Ok(ExitCode::FAILURE)
    }
}
