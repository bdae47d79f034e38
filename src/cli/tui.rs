//! `minofall tui`: the game in the terminal, whether or not the build has a window.

use std::{path::PathBuf, process::ExitCode};

use super::{output::fail, play};
use crate::{launch::Launch, terminal, text::Language};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Replays to open, ours or TETR.IO's; or that game's .ttc, for its handling and keys
    #[arg(conflicts_with = "GameOptions")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    game: play::GameOptions,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    match &arguments.files[..] {
        [] if arguments.game.is_asked_for() => play::run(&arguments.game, open),
        [] => open(None),
        files => play::open_files(files, open),
    }
}

pub(super) fn open(launch: Option<Launch>) -> ExitCode {
    let played = terminal::run(|app| {
        if let Some(launch) = launch {
            app.insert_resource(launch);
        }
    });
    played.unwrap_or_else(|cause| fail(Language::of_system().say(&cause)))
}
