//! `minofall`, `minofall play` and `minofall FILE`: the game in a window.

use std::{path::Path, process::ExitCode};

use super::{output::refuse, replay};
use crate::{
    session::{Launch, PlayRequest},
    text::{Language, Phrase},
};

#[derive(clap::Args)]
pub(super) struct Game {
    /// marathon, sprint, ultra, dig, zen, nes, simple, versus, or custom (as set in the menu)
    #[arg(long)]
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

impl Game {
    pub fn request(&self) -> Result<PlayRequest, Phrase> {
        let values = [&self.mode, &self.seed, &self.level, &self.lines];
        let named = || PlayRequest::NAMES.into_iter().zip(values);
        PlayRequest::read(|wanted| named().find(|(name, _)| *name == wanted)?.1.clone())
    }
}

pub(super) fn run(game: &Game) -> ExitCode {
    match game.request() {
        Ok(request) => open_window(Some(Launch::Play(request))),
        Err(cause) => refuse(Language::of_system().say(&cause)),
    }
}

pub(super) fn watch(file: &Path) -> ExitCode {
    replay::load(file).map_or(ExitCode::FAILURE, |replay| {
        open_window(Some(Launch::Watch(Box::new(replay))))
    })
}

#[cfg(feature = "window")]
pub(super) fn open_window(launch: Option<Launch>) -> ExitCode {
    crate::platform::run(launch)
}

#[cfg(not(feature = "window"))]
pub(super) fn open_window(_: Option<Launch>) -> ExitCode {
    eprintln!(
        "minofall: {}",
        Language::of_system().text("fatal-no-window")
    );
    ExitCode::FAILURE
}
