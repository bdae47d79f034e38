//! Holds the importer to real files: `cargo run --example check_import -- FOLDER`.
//!
//! Every replay in the folder has to be in sync, or be refused for an option. Each line of its
//! `answers.jsonl` is one player's round, which the imported replay has to play lock by lock.

use std::{error::Error, fs, path::PathBuf, process::ExitCode};

use minofall::internals::{Effort, Replay, Review, import};
use serde::Deserialize;

#[derive(Deserialize)]
struct Answer {
    file: String,
    round: usize,
    player: usize,
    placements: Vec<Lock>,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Lock {
    cells: [(i32, i32); 4],
    attack: u32,
    /// Of the garbage rows that rose after it.
    holes: Vec<u8>,
}

fn locks(replay: &Replay, seat: usize) -> Vec<Lock> {
    let mut review =
        Review::new(replay.clone(), seat, Effort::default()).expect("an import has modern rules");
    while !review.is_read() {
        review.step();
    }
    let locks = review.moments().iter().map(|moment| Lock {
        cells: moment.played.placement.sorted_cells(),
        attack: moment.attack,
        holes: moment.holes.clone(),
    });
    locks.collect()
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("name the folder")?);
    let answers = fs::read_to_string(folder.join("answers.jsonl"))?;
    let mut answers: Vec<Answer> = answers
        .lines()
        .map(serde_json::from_str)
        .collect::<Result<_, _>>()?;
    (answers.iter_mut().flat_map(|it| &mut it.placements))
        .for_each(|lock| lock.cells.sort_unstable());
    let (mut rounds, mut agreed, mut faults) = (0, 0, Vec::new());
    for entry in fs::read_dir(&folder)? {
        let name = entry?.file_name().display().to_string();
        let imported = match import::rounds(&fs::read(folder.join(&name))?) {
            _ if !name.contains(".ttr") => continue,
            Ok(imported) => imported,
            Err(cause) if cause.to_string().contains("support") => {
                println!("{name} is refused: {cause}");
                Vec::new()
            }
            Err(cause) => return Err(format!("{name}: {cause}").into()),
        };
        for (number, round) in imported.iter().enumerate() {
            rounds += 1;
            faults.extend(
                round
                    .differences
                    .iter()
                    .map(|it| format!("{name}, round {number}: {it}")),
            );
            let (replay, _) = Replay::parse(round.replay.to_json().as_bytes())?;
            for answer in answers
                .iter()
                .filter(|it| it.file == name && it.round == number)
            {
                let (played, stated) = (locks(&replay, answer.player), &answer.placements);
                let same = played
                    .iter()
                    .zip(stated)
                    .take_while(|(one, other)| one == other)
                    .count();
                agreed += same;
                if played != *stated {
                    let (played, stated) = (played.get(same), stated.get(same));
                    faults.push(format!(
                        "{name}, round {number}, lock {same}: {played:?} is not {stated:?}"
                    ));
                }
            }
        }
    }
    faults.iter().for_each(|fault| eprintln!("{fault}"));
    println!(
        "{rounds} rounds imported, and {agreed} locks agree; {} faults",
        faults.len()
    );
    Ok(ExitCode::from(u8::from(!faults.is_empty() || agreed == 0)))
}
