//! Holds the `league` rules to real locks: `cargo run --example check_league -- ANSWERS.jsonl`.
//!
//! Each line of the file is one player's round. Those whose replay, which lies beside the file, has the
//! league's options are played again lock by lock.

use std::{path::PathBuf, process::ExitCode};

use minofall::internals::{
    Chain, Clear, Piece, Preset, Spin,
    bot::{MoveLimits, placements},
};
use serde::Deserialize;

const OPTIONS: [&str; 3] = [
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
    /// Of the garbage rows that rose after it.
    holes: Vec<i32>,
}

/// Gives the clears, or the first lock that the rules do not allow or pay as stated.
fn play(round: &Round) -> Result<Vec<Clear>, String> {
    let rules = Preset::League.rules();
    let (mut field, mut chain) = (rules.empty_field(), Chain::default());
    let play_lock = |lock: &Lock| {
        let wrong = |what: &str| format!("{}: {what}: {lock:?}", round.file);
        let piece = Piece::from_letter(lock.piece).ok_or_else(|| wrong("no such piece"))?;
        // There a piece stays two frames in its spawn row, where ours steps down at once.
        let from = rules.clutched(&field, rules.spawn_position(piece), chain);
        let mut cells = lock.cells;
        cells.sort_unstable();
        let (placement, _) = placements(&field, &rules, from, MoveLimits::of_turns(&rules))
            .into_iter()
            .find(|&(placement, spin)| (placement.sorted_cells(), spin) == (cells, lock.spin))
            .ok_or_else(|| wrong("no presses lock it there with that spin"))?;
        let time = (lock.frame * 1000).div_ceil(60);
        let (clear, attacks) = rules.lock(&mut field, &mut chain, placement, lock.spin, time);
        let attack = attacks.lines();
        if (clear.lines, attack) != (lock.lines, lock.attack) {
            return Err(wrong(&format!("{clear:?} sends {attack}")));
        }
        lock.holes.iter().for_each(|&hole| _ = field.raise(hole));
        Ok(clear)
    };
    round.placements.iter().map(play_lock).collect()
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let path = PathBuf::from(std::env::args().nth(1).ok_or("name the file of answers")?);
    let (mut clears, mut wrong) = (Vec::new(), 0);
    for line in std::fs::read_to_string(&path)?.lines() {
        let round: Round = serde_json::from_str(line)?;
        let replay = std::fs::read_to_string(path.with_file_name(&round.file))?;
        if OPTIONS.iter().all(|option| replay.contains(option)) {
            match play(&round) {
                Ok(more) => clears.extend(more),
                Err(cause) => {
                    eprintln!("{cause}");
                    wrong += 1;
                }
            }
        }
    }
    let count = |is_one: fn(&&Clear) -> bool| clears.iter().filter(is_one).count();
    println!(
        "{} locks agree, with {} spins, {} surges and {} perfect clears; {wrong} rounds do not",
        clears.len(),
        count(|clear| clear.spin != Spin::None),
        count(|clear| clear.surge > 0),
        count(|clear| clear.perfect),
    );
    Ok(ExitCode::from(u8::from(wrong > 0 || clears.is_empty())))
}
