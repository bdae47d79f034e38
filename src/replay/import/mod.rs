//! TETR.IO's replays, `.ttr` and `.ttrm`.
//!
//! They hold only keys, and their timers are fractions of a frame whose rounding decides moves. So each
//! player's round is played here, by that game's rules, and written down as a script in whole numbers.

mod file;
mod game;
mod garbage;
mod options;
mod piece;
mod random;
mod scoring;
mod shifting;

use serde::{Deserialize, de::IgnoredAny};

use super::{FormatError, MAX_BYTES, Metadata, Replay, decode, plain_name};
use crate::{
    rules::{GameConfig, Goal, Gravity, Kicks, Leveling, Mode, Preset, RuleSet},
    sim::{SeatSetup, Setup, Start},
};
use file::Stream;
use game::Game;
use options::Options;

pub use options::ForeignHandling;

/// One round of an imported file.
#[derive(Clone, Debug)]
pub struct Imported {
    pub replay: Replay,
    /// How it differs from the results that the file states. There are none if it is in sync.
    pub differences: Vec<String>,
}

/// The keys by which another game's files are known.
#[derive(Default, Deserialize)]
struct Marks {
    replay: Option<IgnoredAny>,
    data: Option<IgnoredAny>,
    players: Option<IgnoredAny>,
}

/// Whether a file is to be [imported](rounds): by its name, or else by its keys.
pub fn is_foreign(name: &str, bytes: &[u8]) -> bool {
    let marks = || {
        let text = decode(bytes)
            .ok()
            .filter(|_| bytes.len() as u64 <= MAX_BYTES)?;
        serde_json::from_str::<Marks>(&text).ok()
    };
    let is_marked = |it: Marks| it.players.is_none() && it.replay.or(it.data).is_some();
    let name = name.to_ascii_lowercase();
    name.ends_with(".ttr") || name.ends_with(".ttrm") || marks().is_some_and(is_marked)
}

/// The rounds of a file, each with its players in the file's order. There is at least one.
pub fn rounds(bytes: &[u8]) -> Result<Vec<Imported>, FormatError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(FormatError::TooLarge { limit: MAX_BYTES });
    }
    let json = serde_json::from_str(&decode(bytes)?).map_err(|error| match error.is_eof() {
        true => FormatError::invalid("the file ends too soon: it is empty or has been cut short"),
        false => FormatError::at("not valid JSON", error),
    })?;
    let rounds = file::rounds(&json).map_err(FormatError::invalid)?;
    Ok(rounds.iter().map(|streams| play(streams)).collect())
}

fn play(streams: &[Stream]) -> Imported {
    let mut setup = Setup::new(config(&streams[0].options, streams.len()), 0, Vec::new());
    setup.is_scripted = true;
    let (mut logs, mut differences) = (Vec::new(), Vec::new());
    for stream in streams {
        let game = Game::play(stream);
        let name = plain_name(stream.name);
        differences.extend(game.differences().map(|it| format!("{name}: {it}")));
        let (queue, log) = game.into_script();
        setup.seats.push(SeatSetup {
            handling: Default::default(),
            start: Start {
                queue,
                ..Start::default()
            },
        });
        logs.push(log);
    }
    let metadata = Metadata {
        date: streams[0].date,
        names: streams.iter().map(|it| plain_name(it.name)).collect(),
        is_out_of_sync: !differences.is_empty(),
        ..Metadata::default()
    };
    let replay = Replay {
        setup,
        logs,
        end: None,
        metadata,
    };
    Imported {
        replay,
        differences,
    }
}

/// The game of ours that is most like it. The coach judges by this one's rules.
fn config(options: &Options, players: usize) -> GameConfig {
    let (mode, goal) = match options.objective() {
        _ if players > 1 => (Mode::Versus, Goal::None),
        goal @ Goal::Lines(_) => (Mode::Sprint, goal),
        goal @ Goal::Time(_) => (Mode::Ultra, goal),
        goal => (Mode::Marathon, goal),
    };
    let has_all_spins = options.spinbonuses.starts_with("all");
    let base = if has_all_spins {
        Preset::League
    } else {
        Preset::Modern
    };
    let rules = RuleSet {
        kicks: Kicks::SrsPlus,
        gravity: if options.gincrease > 0.0 {
            Gravity::League
        } else {
            Gravity::Modern
        },
        leveling: Leveling::Fixed,
        hold: options.display_hold,
        previews: (options.nextcount as u8).min(RuleSet::MAX_PREVIEWS),
        ..base.rules()
    };
    GameConfig {
        mode,
        rules,
        goal,
        level: 1,
    }
}
