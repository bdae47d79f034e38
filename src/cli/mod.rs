//! The command line: one file a subcommand.

mod arena;
mod autoplay;
mod board;
mod bot;
mod fumen;
mod import;
mod join;
mod output;
mod perft;
mod play;
mod replay;
mod report;
mod restore;
mod review;
#[cfg(feature = "server")]
mod serve;
mod solve;
mod tui;
mod tune;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::bot::tbp::wait_for_programs;

/// A falling-block game with exact rules and instant controls.
#[derive(Parser)]
#[command(name = "minofall", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Settings, records and replays are kept in the platform's usual folders, or all in $MINOFALL_HOME."
)]
struct Arguments {
    /// Replays to open, ours or TETR.IO's; or that game's .ttc, for its handling and keys
    files: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game, skipping the menus
    Play(play::GameOptions),
    /// Play in this terminal
    Tui(tui::Arguments),
    /// Open the link of an online room, or seat the bot in it
    Join(join::Arguments),
    /// Run a server for online play, with the site
    #[cfg(feature = "server")]
    Serve(serve::Arguments),
    /// Remove a player or a leaderboard's entry from a server's database
    #[cfg(feature = "server")]
    Remove(serve::RemoveArguments),
    /// Play replay files with no window, and print how each ends
    Replay(replay::Arguments),
    /// Grade each move of a replay
    Review(review::Arguments),
    /// Sum up one player's games: attack, defence, openers and habits
    Report(report::Arguments),
    /// Write each round of a TETR.IO replay as a replay of ours
    Import(import::Arguments),
    /// Print the pages of a fumen
    Fumen(fumen::Arguments),
    /// Add the games of a backup to this machine's, and take its settings
    Restore(restore::Arguments),
    /// Let the bot play a game, and write it as a replay
    Autoplay(autoplay::Arguments),
    /// Find perfect clears
    Solve(solve::Arguments),
    /// Count the ways to place a queue of pieces
    Perft(perft::Arguments),
    /// Run the bot on standard input and output, by the Tetris Bot Protocol
    Bot(bot::Arguments),
    /// Referee a match between two bots, or measure one alone
    Arena(arena::Arguments),
    /// Learn the bot's weights by self-play
    Tune(tune::Arguments),
}

pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let status = match arguments.command {
        Some(Command::Replay(arguments)) => replay::run(&arguments),
        Some(Command::Review(arguments)) => review::run(&arguments),
        Some(Command::Play(arguments)) => play::run(&arguments, play::open),
        Some(Command::Tui(arguments)) => tui::run(&arguments),
        Some(Command::Join(arguments)) => join::run(&arguments),
        #[cfg(feature = "server")]
        Some(Command::Serve(arguments)) => serve::run(&arguments),
        #[cfg(feature = "server")]
        Some(Command::Remove(arguments)) => serve::remove(&arguments),
        Some(Command::Report(arguments)) => report::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Fumen(arguments)) => fumen::run(&arguments),
        Some(Command::Restore(arguments)) => restore::run(&arguments),
        Some(Command::Autoplay(arguments)) => autoplay::run(&arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Bot(arguments)) => bot::run(&arguments),
        Some(Command::Arena(arguments)) => arena::run(&arguments),
        Some(Command::Tune(arguments)) => tune::run(&arguments),
        None if arguments.files.is_empty() => play::open(None),
        None => play::open_files(&arguments.files, play::open),
    };
    wait_for_programs();
    status
}
