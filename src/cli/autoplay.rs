//! `minofall autoplay`: lets the bot play a game, and saves the game as a replay.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::value_parser;
use indicatif::ProgressBar;

use super::{
    output::{fail, print, usage_error, warn},
    play, replay,
};
use crate::{
    bot::Skill,
    players::autoplay,
    replay::{MAX_BYTES, new_seed},
    rules::{Goal, Mode},
    settings::{Settings, SettingsStore},
    storage::{DiskStore, Files, write_file},
    text::Language,
};

/// The number of pieces after which a game with no goal is stopped, unless `--pieces` is given.
const ENDLESS_PIECES: u32 = 1000;

#[derive(clap::Args)]
pub(super) struct AutoplayArgs {
    #[command(flatten)]
    game: play::GameOptions,
    /// The file to write the replay to.
    #[arg(long)]
    out: PathBuf,
    /// Stop after this many pieces, at most 200000. A game with no goal stops after 1000 by default.
    #[arg(long, value_parser = value_parser!(u32).range(1..=200_000))]
    pieces: Option<u32>,
    /// The bot's skill level, from 1 to 10.
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=10))]
    bot_level: u32,
    /// The other bot's skill level in versus. The default is the same as --bot-level.
    #[arg(long, value_parser = value_parser!(u32).range(1..=10))]
    opponent_level: Option<u32>,
    /// The number of boards that the bot evaluates for each piece, at most 10000000. The default depends on the bot's
    /// level.
    #[arg(long, value_parser = value_parser!(u32).range(0..=10_000_000))]
    nodes: Option<u32>,
}

pub(super) fn run(arguments: &AutoplayArgs) -> ExitCode {
    let request = match arguments.game.request() {
        Ok(request) => request,
        Err(cause) => return usage_error(Language::of_system().translate(&cause)),
    };
    let settings = match request.mode {
        Mode::Custom => stored_settings(),
        _ => Settings::default(),
    };
    let config = request.config(&settings);
    let opponent_level = arguments.opponent_level.unwrap_or(arguments.bot_level);
    let skills = [arguments.bot_level, opponent_level].map(|level| {
        let skill = Skill::at_level(level);
        let nodes = arguments.nodes.unwrap_or(skill.nodes);
        Skill { nodes, ..skill }
    });
    let is_endless = config.goal == Goal::None && config.mode.spec().seats == 1;
    let limit = arguments.pieces.or(is_endless.then_some(ENDLESS_PIECES));
    let progress = limit.map_or_else(ProgressBar::hidden, |limit| ProgressBar::new(limit.into()));
    let seed = request.chosen_seed(&settings).unwrap_or_else(new_seed);
    let game = autoplay(config, seed, &skills[..config.mode.spec().seats], |score| {
        progress.set_position(score.pieces.into());
        limit.is_none_or(|limit| score.pieces < limit)
    });
    progress.finish_and_clear();

    let text = game.to_json();
    let name = replay::printable_path(&arguments.out);
    if text.len() as u64 > MAX_BYTES {
        return fail(format_args!(
            "the replay would pass the limit of {} MiB; ask for fewer pieces",
            MAX_BYTES / (1024 * 1024)
        ));
    }
    // On standard output the replay is printed without a summary, so that another program can read it.
    if is_standard_output(&arguments.out) {
        return print(text.trim_end());
    }
    match write_file(&arguments.out, &text) {
        Ok(()) => print(replay::format_as_text(
            &arguments.out,
            &game.play(),
            config.rules.width.into(),
        )),
        Err(error) => fail(format_args!("cannot write {name}: {error}")),
    }
}

/// Loads the player's settings, which define the custom mode, and prints any warnings about them.
fn stored_settings() -> Settings {
    let files = Files::new(Box::new(DiskStore::in_default_folders()));
    let settings = SettingsStore::new(files.clone()).load();
    for notice in files.take_notices() {
        warn(Language::of_system().translate(&notice));
    }
    settings
}

/// Returns whether writing to `path` would write to standard output.
fn is_standard_output(path: &Path) -> bool {
    let stdout_path = Path::new("/dev/stdout");
    if path == stdout_path || path == Path::new("/dev/fd/1") {
        return true;
    }
    let Ok(file) = fs::canonicalize(path) else {
        return false;
    };
    fs::canonicalize(stdout_path).is_ok_and(|stdout_file| stdout_file == file)
}
