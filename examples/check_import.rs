//! Checks the importer against real TETR.IO replays: `cargo run --example check_import -- FOLDER`.
//!
//! Every replay in the folder must either import with the results that it records, or be refused because it uses
//! an unsupported option. Each line of the folder's `answers.jsonl` lists the locks of one player in one round, and
//! the imported replay must make exactly those locks.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use minofall::internals::{Effort, Replay, Review, import};
use serde::Deserialize;

/// One line of `answers.jsonl`: the locks that one player really made in one round.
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
    /// The hole's column in each garbage row that rose after this lock.
    holes: Vec<u8>,
}

/// Plays a replay, and returns the locks of one seat.
fn played_locks(replay: &Replay, seat: usize) -> Vec<Lock> {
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

/// The results of the checks so far.
#[derive(Default)]
struct Findings {
    rounds: usize,
    matching_locks: usize,
    faults: Vec<String>,
}

impl Findings {
    /// Imports every round of one replay file, and compares each round with its answers.
    fn check_file(
        &mut self,
        name: &str,
        bytes: &[u8],
        answers: &[Answer],
    ) -> Result<(), Box<dyn Error>> {
        let rounds = match import::rounds(bytes) {
            Ok(rounds) => rounds,
            Err(cause) if cause.to_string().contains("support") => {
                println!("{name} is refused: {cause}");
                return Ok(());
            }
            Err(cause) => return Err(format!("{name}: {cause}").into()),
        };
        for (number, round) in rounds.iter().enumerate() {
            self.rounds += 1;
            for difference in &round.differences {
                self.faults
                    .push(format!("{name}, round {number}: {difference}"));
            }
            // Writing the replay and parsing it again checks that it survives being saved.
            let (replay, _) = Replay::parse(round.replay.to_json().as_bytes())?;
            for answer in answers {
                if answer.file == name && answer.round == number {
                    self.compare_locks(&replay, answer);
                }
            }
        }
        Ok(())
    }

    /// Counts the replay's locks that match the answer, and records a fault at the first lock that differs.
    fn compare_locks(&mut self, replay: &Replay, answer: &Answer) {
        let played = played_locks(replay, answer.player);
        let expected = &answer.placements;
        let matching = played
            .iter()
            .zip(expected)
            .take_while(|(played, expected)| played == expected)
            .count();
        self.matching_locks += matching;
        if played != *expected {
            self.faults.push(format!(
                "{}, round {}, lock {matching}: {:?} is not {:?}",
                answer.file,
                answer.round,
                played.get(matching),
                expected.get(matching)
            ));
        }
    }
}

/// Reads the answers, and sorts each lock's cells so that locks can be compared.
fn read_answers(path: &Path) -> Result<Vec<Answer>, Box<dyn Error>> {
    let mut answers = Vec::new();
    for line in fs::read_to_string(path)?.lines() {
        let mut answer: Answer = serde_json::from_str(line)?;
        for lock in &mut answer.placements {
            lock.cells.sort_unstable();
        }
        answers.push(answer);
    }
    Ok(answers)
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("name the folder")?);
    let answers = read_answers(&folder.join("answers.jsonl"))?;
    let mut findings = Findings::default();
    for entry in fs::read_dir(&folder)? {
        let name = entry?.file_name().display().to_string();
        if name.contains(".ttr") {
            findings.check_file(&name, &fs::read(folder.join(&name))?, &answers)?;
        }
    }

    let Findings {
        rounds,
        matching_locks,
        faults,
    } = findings;
    for fault in &faults {
        eprintln!("{fault}");
    }
    println!(
        "{rounds} rounds imported, and {matching_locks} locks agree; {} faults",
        faults.len()
    );
    if faults.is_empty() && matching_locks > 0 {
        Ok(ExitCode::SUCCESS)
    } else {
        Ok(ExitCode::FAILURE)
    }
}
