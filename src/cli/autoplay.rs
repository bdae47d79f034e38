//! `minofall autoplay`: a bot's game, written as a replay.

use std::{path::PathBuf, process::ExitCode};

use clap::value_parser;
use indicatif::ProgressBar;

use super::{
    output::{fail, print, refuse},
    play, replay,
};
use crate::{
    pilot::{Skill, autoplay},
    replay::MAX_BYTES,
    rules::Goal,
    session::flow,
    storage::{Settings, write_file},
    text::Language,
};

/// Where a game that has no goal is stopped, unless another count is asked for.
const ENDLESS_PIECES: u32 = 1000;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    game: play::Game,
    /// Where to write the replay
    #[arg(long)]
    out: PathBuf,
    /// Stop after this many pieces, at most 200000 [default: 1000 in a game with no goal]
    #[arg(long, value_parser = value_parser!(u32).range(1..=200_000))]
    pieces: Option<u32>,
    /// The bot's level on the ladder, from 1 to 10
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=10))]
    bot_level: u32,
    /// In versus, the other bot's level [default: the same]
    #[arg(long, value_parser = value_parser!(u32).range(1..=10))]
    opponent_level: Option<u32>,
    /// The boards scored for each piece, at most 10000000 [default: by level]
    #[arg(long, value_parser = value_parser!(u32).range(0..=10_000_000))]
    nodes: Option<u32>,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let request = match arguments.game.request() {
        Ok(request) => request,
        Err(cause) => return refuse(Language::of_system().say(&cause)),
    };
    let course = request.course(&Settings::default());
    let levels = [Some(arguments.bot_level), arguments.opponent_level];
    let skills = levels.map(|level| {
        let skill = Skill::at_level(level.unwrap_or(arguments.bot_level));
        let nodes = arguments.nodes.unwrap_or(skill.nodes);
        Skill { nodes, ..skill }
    });
    let is_endless = course.goal == Goal::None && course.mode.seats() == 1;
    let limit = arguments.pieces.or(is_endless.then_some(ENDLESS_PIECES));
    let progress = limit.map_or_else(ProgressBar::hidden, |limit| ProgressBar::new(limit.into()));
    let seed = request.seed.unwrap_or_else(flow::new_seed);
    let game = autoplay(course, seed, &skills[..course.mode.seats()], |score| {
        progress.set_position(score.pieces.into());
        limit.is_none_or(|limit| score.pieces < limit)
    });
    progress.finish_and_clear();

    let (text, name) = (game.to_json(), replay::shown(&arguments.out));
    if text.len() as u64 > MAX_BYTES {
        return fail(format_args!(
            "the replay would pass the limit of {} MiB; ask for fewer pieces",
            MAX_BYTES >> 20
        ));
    }
    match write_file(&arguments.out, &text) {
        Ok(()) => print(replay::for_a_person(
            &arguments.out,
            &game.play(),
            course.rules.width.into(),
        )),
        Err(error) => fail(format_args!("cannot write {name}: {error}")),
    }
}
