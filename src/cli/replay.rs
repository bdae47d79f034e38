//! `minofall replay`: plays replay files without a window, and prints how each game ends. Other subcommands use this
//! file's functions to load replays.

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
    replay::{GameReport, MAX_BYTES, Replay, without_control_characters},
    rules::Outcome,
    storage::read_file,
    text::{self, Language},
};

#[derive(clap::Args)]
pub(super) struct ReplayArgs {
    /// Minofall or TETR.IO replays, each of at most 32 MiB and 24 hours of play.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each file, or for each round of a file that has several.
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &ReplayArgs) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for path in &arguments.files {
        let rounds: Vec<Result<Replay, String>> = match load(path) {
            Ok(rounds) => rounds.into_iter().map(Ok).collect(),
            Err(cause) => vec![Err(cause)],
        };
        for round in rounds {
            let output =
                match round.and_then(|replay| play_and_describe(path, &replay, arguments.json)) {
                    Ok(description) => description,
                    Err(cause) => {
                        status = ExitCode::FAILURE;
                        if !arguments.json {
                            continue;
                        }
                        GameReport::json_line(Err(&cause))
                    }
                };
            match writeln!(io::stdout(), "{output}") {
                Ok(()) => {}
                // A reader such as `head` closes the pipe once it has read enough, which is not an error.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return status,
                Err(error) => return fail(format_args!("cannot write the output: {error}")),
            }
        }
    }
    status
}

/// Plays a replay to its end, and describes the outcome as JSON or as text. An error is both printed and returned.
fn play_and_describe(path: &Path, replay: &Replay, as_json: bool) -> Result<String, String> {
    let report = replay
        .verify()
        .map_err(|cause| warn_about_file(path, cause))?;
    if as_json {
        return Ok(GameReport::json_line(Ok(&report)));
    }
    let width = replay.setup.config.rules.width;
    Ok(format_as_text(path, &report, width.into()))
}

/// Returns a path as text that is safe to print, without control characters that a terminal would act on.
pub(super) fn printable_path(path: &Path) -> String {
    without_control_characters(&path.to_string_lossy())
}

/// Prints a problem with a file on standard error, and returns the same message.
pub(super) fn warn_about_file(path: &Path, cause: impl std::fmt::Display) -> String {
    let message = format!("{}: {cause}", printable_path(path));
    warn(&message);
    message
}

/// Reads all the rounds of a replay file. Warnings are printed on standard error. An error is both printed there and
/// returned.
pub(super) fn load(path: &Path) -> Result<Vec<Replay>, String> {
    let parsed = read_file(path, MAX_BYTES)
        .map_err(|error| error.to_string())
        .and_then(|bytes| {
            Replay::all_in(&path.to_string_lossy(), &bytes).map_err(|error| error.to_string())
        });
    let (rounds, unknown_keys) = parsed.map_err(|cause| warn_about_file(path, cause))?;
    for key in unknown_keys {
        warn(format_args!(
            "{}: warning: unknown key `{key}` is ignored",
            printable_path(path)
        ));
    }
    for (number, round) in (1..).zip(&rounds) {
        if round.metadata.is_out_of_sync {
            warn_about_file(
                path,
                format_args!(
                    "warning: round {number} is out of sync: it does not end as TETR.IO said"
                ),
            );
        }
    }
    Ok(rounds)
}

/// Describes the end of a game for a person to read: each player's result, board and stats.
pub(super) fn format_as_text(path: &Path, report: &GameReport, width: usize) -> String {
    let language = Language::of_system();
    let mut lines = vec![printable_path(path)];
    for player in &report.players {
        let state = match player.state {
            Outcome::Playing => "report-playing",
            Outcome::Won => "report-won",
            Outcome::Lost => "report-lost",
        };
        lines.push(language.text_with(state, "time", text::format_stopwatch(report.time)));
        let active = player
            .active
            .as_ref()
            .map(|active| (active.piece, active.cells));
        lines.extend(board::picture(&player.board, active, width));
        let stats = [
            ("figure-score", text::format_number(player.score)),
            ("figure-lines", text::format_number(player.lines)),
            ("figure-level", text::format_number(player.level)),
            ("figure-pieces", text::format_number(player.pieces)),
            ("report-attack", text::format_number(player.attack)),
            ("hud-hold", player.hold.unwrap_or('-').into()),
            ("hud-next", player.next.clone()),
        ];
        lines.extend(stats.map(|(key, value)| format!("{}: {value}", language.text(key))));
    }
    lines.join("\n") + "\n"
}
