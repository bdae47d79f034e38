//! Parses the command line, and runs the chosen subcommand. Each subcommand has its own file.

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
    after_help = "Settings, records and replays are stored in the platform's standard folders, or in $MINOFALL_HOME if it is set."
)]
struct CommandLine {
    /// Files to open: Minofall or TETR.IO replays, or a TETR.IO config file (.ttc) whose handling and keys to import.
    files: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game without going through the menus.
    Play(play::GameOptions),
    /// Play in this terminal.
    Tui(tui::TuiArgs),
    /// Open a link to an online room, or let a bot play in that room.
    Join(join::JoinArgs),
    /// Run a server for online play, which also serves the game's web page.
    #[cfg(feature = "server")]
    Serve(serve::ServeArgs),
    /// Remove a player or a leaderboard entry from a server's database.
    #[cfg(feature = "server")]
    Remove(serve::RemoveArgs),
    /// Play replay files without a window, and print how each game ends.
    Replay(replay::ReplayArgs),
    /// Grade each move of a replay.
    Review(review::ReviewArgs),
    /// Sum up one player's games: attack, defence, openers and habits.
    Report(report::ReportArgs),
    /// Convert each round of a TETR.IO replay to a Minofall replay.
    Import(import::ImportArgs),
    /// Print the pages of a fumen (a board diagram encoded as text).
    Fumen(fumen::FumenArgs),
    /// Restore a backup: add its games to this machine's games, and apply its settings.
    Restore(restore::RestoreArgs),
    /// Let the bot play a game, and save the game as a replay.
    Autoplay(autoplay::AutoplayArgs),
    /// Find perfect clears.
    Solve(solve::SolveArgs),
    /// Count the ways to place a queue of pieces.
    Perft(perft::PerftArgs),
    /// Run the bot on standard input and output, using the Tetris Bot Protocol.
    Bot(bot::BotArgs),
    /// Referee a match between two bots, or measure one bot that plays alone.
    Arena(arena::ArenaArgs),
    /// Train the bot's weights by self-play.
    Tune(tune::TuneArgs),
}

/// Runs the command that the program was started with, and returns its exit status.
pub fn run() -> ExitCode {
    let arguments = CommandLine::parse();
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
