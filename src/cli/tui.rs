//! `minofall tui`: runs the game in the terminal, whether or not the build has a window.

use std::{path::PathBuf, process::ExitCode};

use super::{output::fail, play};
use crate::{launch::Launch, terminal, text::Language};

#[derive(clap::Args)]
pub(super) struct TuiArgs {
    /// Files to open: Minofall or TETR.IO replays, or a TETR.IO config file (.ttc) whose handling and keys to import.
    #[arg(conflicts_with = "GameOptions")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    game: play::GameOptions,
}

pub(super) fn run(arguments: &TuiArgs) -> ExitCode {
    match &arguments.files[..] {
        [] if arguments.game.is_any_given() => play::run(&arguments.game, open),
        [] => open(None),
        files => play::open_files(files, open),
    }
}

/// Runs the game in the terminal until the player quits.
pub(super) fn open(launch: Option<Launch>) -> ExitCode {
    let played = terminal::run(|app| {
        if let Some(launch) = launch {
            app.insert_resource(launch);
        }
    });
    played.unwrap_or_else(|cause| fail(Language::of_system().translate(&cause)))
}
