//! `minofall`, `minofall play` and `minofall FILE`: the game in the build's own front end.

use std::{path::PathBuf, process::ExitCode};

use super::{output::refuse, replay};
use crate::{
    launch::{Launch, PlayRequest},
    replay::MAX_BYTES,
    settings::ForeignConfig,
    storage::OpenFile,
    text::{Language, Phrase},
};

#[derive(clap::Args)]
pub(super) struct GameOptions {
    #[arg(long, help = format!("One of {}; custom is as set in the menu", crate::rules::Mode::all_names()))]
    mode: Option<String>,
    /// Deal the pieces of this seed; the game then enters no table
    #[arg(long)]
    seed: Option<String>,
    /// The start level
    #[arg(long)]
    level: Option<String>,
    /// The lines to clear (in dig, the garbage lines); 0 is endless
    #[arg(long)]
    lines: Option<String>,
}

impl GameOptions {
    /// Whether any of the options was given.
    pub fn is_asked_for(&self) -> bool {
        self.values().into_iter().any(Option::is_some)
    }

    const fn values(&self) -> [&Option<String>; 4] {
        [&self.mode, &self.seed, &self.level, &self.lines]
    }

    pub fn request(&self) -> Result<PlayRequest, Phrase> {
        let named = || PlayRequest::NAMES.into_iter().zip(self.values());
        PlayRequest::read(|wanted| named().find(|(name, _)| *name == wanted)?.1.clone())
    }
}

/// Runs the game in a front end.
type Opener = fn(Option<Launch>) -> ExitCode;

pub(super) fn run(game: &GameOptions, open: Opener) -> ExitCode {
    match game.request() {
        Ok(request) => open(Some(Launch::Play(request))),
        Err(cause) => refuse(Language::of_system().say(&cause)),
    }
}

/// No window opens if none of the files can be read.
pub(super) fn open_files(paths: &[PathBuf], open: Opener) -> ExitCode {
    let read = |path: &PathBuf| {
        let file = OpenFile::read(path, MAX_BYTES);
        let is_config = file
            .contents
            .as_ref()
            .is_ok_and(|it| ForeignConfig::is_one(&file.name, it));
        (is_config || replay::load(path).is_ok()).then_some(file)
    };
    match Vec::from_iter(paths.iter().filter_map(read)) {
        files if files.is_empty() => ExitCode::FAILURE,
        files => open(Some(Launch::Open(files))),
    }
}

/// Opens the window, or in a build that has none, the terminal game.
pub(super) fn open(launch: Option<Launch>) -> ExitCode {
    #[cfg(feature = "window")]
    return crate::platform::run(launch);
    #[cfg(not(feature = "window"))]
    return super::tui::open(launch);
}
