//! `minofall replay`: plays files through the game's own systems, with no window.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use super::{
    board,
    output::{fail, warn},
};
use crate::{
    replay::{MAX_BYTES, Replay, Report, without_control_characters},
    rules::Outcome,
    storage::read_file,
    text::{self, Language},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Replay files, ours or TETR.IO's, each at most 32 MiB and 24 hours of play
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON a file, or a round
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    let rounds = |path| match load(path) {
        Ok(rounds) => Vec::from_iter(rounds.into_iter().map(|replay| (path, Ok(replay)))),
        Err(cause) => vec![(path, Err(cause))],
    };
    for (path, replay) in arguments
        .files
        .iter()
        .map(PathBuf::as_path)
        .flat_map(rounds)
    {
        let played = replay.and_then(|replay: Replay| {
            let report = replay.verify().map_err(|cause| blame(path, cause))?;
            Ok((report, replay.setup.config.rules.width))
        });
        if played.is_err() {
            status = ExitCode::FAILURE;
        }
        let output = match &played {
            Ok((report, _)) if arguments.json => Report::json_line(Ok(report)),
            Err(cause) if arguments.json => Report::json_line(Err(cause)),
            Ok((report, width)) => for_a_person(path, report, usize::from(*width)),
            Err(_) => continue,
        };
        if let Err(error) = writeln!(io::stdout(), "{output}") {
            // A reader such as `head` that has seen enough is no fault.
            if error.kind() != io::ErrorKind::BrokenPipe {
                status = fail(format_args!("cannot write the output: {error}"));
            }
            break;
        }
    }
    status
}

pub(super) fn shown(path: &Path) -> String {
    without_control_characters(&path.to_string_lossy())
}

/// Says on standard error what is wrong with a file, and gives the same words.
pub(super) fn blame(path: &Path, cause: impl std::fmt::Display) -> String {
    let message = format!("{}: {cause}", shown(path));
    warn(&message);
    message
}

/// Reads the rounds of a file. Warnings and any failure go to standard error, and the failure to the caller too.
pub(super) fn load(path: &Path) -> Result<Vec<Replay>, String> {
    let parsed = read_file(path, MAX_BYTES)
        .map_err(|error| error.to_string())
        .and_then(|bytes| {
            Replay::all_in(&path.to_string_lossy(), &bytes).map_err(|error| error.to_string())
        });
    let (rounds, unknown) = parsed.map_err(|cause| blame(path, cause))?;
    for key in unknown {
        warn(format_args!(
            "{}: warning: unknown key `{key}` is ignored",
            shown(path)
        ));
    }
    for (number, _) in (1..)
        .zip(&rounds)
        .filter(|(_, it)| it.metadata.is_out_of_sync)
    {
        blame(
            path,
            format_args!("warning: round {number} is out of sync: it does not end as TETR.IO said"),
        );
    }
    Ok(rounds)
}

pub(super) fn for_a_person(path: &Path, report: &Report, width: usize) -> String {
    let language = Language::of_system();
    let mut lines = vec![shown(path)];
    for player in &report.players {
        let state = match player.state {
            Outcome::Playing => "report-playing",
            Outcome::Won => "report-won",
            Outcome::Lost => "report-lost",
        };
        lines.push(language.text_with(state, "time", text::stopwatch(report.time)));
        let active = player.active.as_ref().map(|at| (at.piece, at.cells));
        lines.extend(board::picture(&player.board, active, width));
        let figures = [
            ("figure-score", text::grouped(player.score)),
            ("figure-lines", text::grouped(player.lines)),
            ("figure-level", text::grouped(player.level)),
            ("figure-pieces", text::grouped(player.pieces)),
            ("report-attack", text::grouped(player.attack)),
            ("hud-hold", player.hold.unwrap_or('-').into()),
            ("hud-next", player.next.clone()),
        ];
        lines.extend(figures.map(|(key, value)| format!("{}: {value}", language.text(key))));
    }
    lines.join("\n") + "\n"
}
