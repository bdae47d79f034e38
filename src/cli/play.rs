//! `minofall`, `minofall play` and `minofall FILE`: the game in a window.

use std::{path::Path, process::ExitCode};

use super::replay;
use crate::{
    session::{Launch, PlayRequest},
    text::Language,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// marathon, sprint, ultra, dig, zen, nes, simple, or custom (as set in the menu)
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

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let Arguments {
        mode,
        seed,
        level,
        lines,
    } = arguments;
    let values = [
        ("mode", mode),
        ("seed", seed),
        ("level", level),
        ("lines", lines),
    ];
    match PlayRequest::read(|wanted| values.iter().find(|(name, _)| *name == wanted)?.1.clone()) {
        Ok(request) => open_window(Some(Launch::Play(request))),
        Err(cause) => {
            eprintln!("minofall: {}", Language::of_system().say(&cause));
            // The status that clap gives other mistakes in the arguments.
            ExitCode::from(2)
        }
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
