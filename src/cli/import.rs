//! `minofall import`: writes each round of a TETR.IO replay as a replay of ours.

use std::{fs, path::PathBuf, process::ExitCode};

use super::{
    output::{fail, print},
    replay::shown,
};
use crate::{
    replay::{MAX_BYTES, import},
    storage::{read_file, write_file},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Replays from TETR.IO, .ttr or .ttrm, each at most 32 MiB and 24 hours of play
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the rounds, as NAME-01.json and so on
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let (mut status, mut written) = (ExitCode::SUCCESS, Vec::new());
    for file in &arguments.files {
        let mut blame = |cause: String| status = fail(format_args!("{}: {cause}", shown(file)));
        let rounds = read_file(file, MAX_BYTES)
            .map_err(|error| error.to_string())
            .and_then(|bytes| import::rounds(&bytes).map_err(|error| error.to_string()))
            .map_err(&mut blame)
            .unwrap_or_default();
        let digits = rounds.len().to_string().len().max(2);
        for (number, round) in (1..).zip(rounds) {
            let mut name = file.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number:0digits$}.json"));
            let path = arguments.out.join(name);
            let write = |()| write_file(&path, &round.replay.to_json());
            if written.contains(&path) {
                blame(format!(
                    "an earlier file of the same name was written as {}",
                    shown(&path)
                ));
                break;
            } else if let Err(cause) = fs::create_dir_all(&arguments.out).and_then(write) {
                blame(format!("cannot write {}: {cause}", shown(&path)));
                break;
            }
            print(format_args!(
                "{}  {}",
                shown(&path),
                round.replay.metadata.names.join(", ")
            ));
            if !round.differences.is_empty() {
                blame(format!(
                    "round {number} is out of sync: {}",
                    round.differences.join("; ")
                ));
            }
            written.push(path);
        }
    }
    status
}
