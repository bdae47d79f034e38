//! `minofall`, `minofall play` and `minofall FILE`: starts the game in a window, or in the terminal if the build has no
//! window.

use std::{path::PathBuf, process::ExitCode};

use super::{output::usage_error, replay};
use crate::{
    launch::{Launch, PlayRequest},
    replay::MAX_BYTES,
    settings::ForeignConfig,
    storage::OpenFile,
    text::{Language, Phrase},
};

/// The options that choose which game to play. They are plain strings here. [`PlayRequest::read`] checks them later, in
/// the same way as it checks the parameters of a web link.
#[derive(clap::Args)]
pub(super) struct GameOptions {
    #[arg(long, help = format!("The mode to play: one of {}. The custom mode uses the rules that are set in the menu", crate::rules::Mode::all_names()))]
    mode: Option<String>,
    /// Deal the pieces from this seed. The game then does not count for the high scores.
    #[arg(long)]
    seed: Option<String>,
    /// The level to start at.
    #[arg(long)]
    level: Option<String>,
    /// The number of lines to clear, or of garbage lines in dig. Give 0 for an endless game.
    #[arg(long)]
    lines: Option<String>,
}

impl GameOptions {
    /// Returns whether any of the options was given.
    pub fn is_any_given(&self) -> bool {
        self.values().into_iter().any(Option::is_some)
    }

    /// Returns the options' values, in the order of [`PlayRequest::NAMES`].
    const fn values(&self) -> [&Option<String>; 4] {
        [&self.mode, &self.seed, &self.level, &self.lines]
    }

    /// Checks the options, and returns the game that they ask for.
    pub fn request(&self) -> Result<PlayRequest, Phrase> {
        PlayRequest::read(|wanted_name| {
            let index = PlayRequest::NAMES
                .iter()
                .position(|&name| name == wanted_name)?;
            self.values()[index].clone()
        })
    }
}

/// A function that runs the game in one front end: the window or the terminal.
type RunFrontEnd = fn(Option<Launch>) -> ExitCode;

pub(super) fn run(game: &GameOptions, open: RunFrontEnd) -> ExitCode {
    match game.request() {
        Ok(request) => open(Some(Launch::Play(request))),
        Err(cause) => usage_error(Language::of_system().translate(&cause)),
    }
}

/// Starts the game with the given replays or TETR.IO config files open. If none of them can be read, it fails without
/// starting the game.
pub(super) fn open_files(paths: &[PathBuf], open: RunFrontEnd) -> ExitCode {
    let mut files = Vec::new();
    for path in paths {
        let file = OpenFile::read(path, MAX_BYTES);
        let is_config = file
            .contents
            .as_ref()
            .is_ok_and(|contents| ForeignConfig::recognises(&file.name, contents));
        // `replay::load` prints the reason if the file is not a valid replay.
        if is_config || replay::load(path).is_ok() {
            files.push(file);
        }
    }
    if files.is_empty() {
        return ExitCode::FAILURE;
    }
    open(Some(Launch::Open(files)))
}

/// Runs the game in a window, or in the terminal if this build has no window.
pub(super) fn open(launch: Option<Launch>) -> ExitCode {
    #[cfg(feature = "window")]
    return crate::platform::run(launch);
    #[cfg(not(feature = "window"))]
    return super::tui::open(launch);
}
