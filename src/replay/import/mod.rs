//! Imports TETR.IO's replay files, `.ttr` and `.ttrm`.
//!
//! These files hold only key presses, so the game must be simulated to find where the pieces went. That depends on
//! exactly how TETR.IO rounds its timers, which count fractions of a frame. This module therefore plays each round with
//! TETR.IO's own floating-point rules. It records what happens as [`ImportedEvent`](crate::sim::ImportedEvent)s, which
//! use only whole numbers.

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
    rules::{GameConfig, Goal, Gravity, Handling, Kicks, Leveling, Mode, Preset, RuleSet},
    sim::{SeatSetup, Setup, Start},
};
use file::PlayerRecording;
use game::ImportedGame;
use options::Options;

pub use options::ForeignHandling;

/// One round of an imported file.
#[derive(Clone, Debug)]
pub struct ImportedRound {
    pub replay: Replay,
    /// The differences between the result of playing the imported replay and the result stated in the TETR.IO file. The
    /// list is empty if the two results match.
    pub differences: Vec<String>,
}

/// The top-level keys that tell the two kinds of replay apart. A TETR.IO replay has `replay` or `data`, and a Minofall
/// replay has `players`.
#[derive(Default, Deserialize)]
struct TopLevelKeys {
    replay: Option<IgnoredAny>,
    data: Option<IgnoredAny>,
    players: Option<IgnoredAny>,
}

/// Returns whether a file is a TETR.IO replay, judging by its extension or else by its JSON keys.
pub fn is_foreign(name: &str, bytes: &[u8]) -> bool {
    let name = name.to_ascii_lowercase();
    name.ends_with(".ttr") || name.ends_with(".ttrm") || has_foreign_keys(bytes)
}

fn has_foreign_keys(bytes: &[u8]) -> bool {
    if bytes.len() as u64 > MAX_BYTES {
        return false;
    }
    let Ok(text) = decode(bytes) else {
        return false;
    };
    serde_json::from_str::<TopLevelKeys>(&text)
        .is_ok_and(|keys| keys.players.is_none() && (keys.replay.is_some() || keys.data.is_some()))
}

/// Imports every round of a TETR.IO replay, with each round's players in the file's order. A successful result has at
/// least one round.
pub fn rounds(bytes: &[u8]) -> Result<Vec<ImportedRound>, FormatError> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(FormatError::TooLarge { limit: MAX_BYTES });
    }
    let json = serde_json::from_str(&decode(bytes)?).map_err(|error| {
        if error.is_eof() {
            FormatError::invalid("the file ends too soon: it is empty or has been cut short")
        } else {
            FormatError::at("not valid JSON", error)
        }
    })?;
    let rounds = file::rounds(&json).map_err(FormatError::invalid)?;
    Ok(rounds.iter().map(|recordings| play(recordings)).collect())
}

fn play(recordings: &[PlayerRecording]) -> ImportedRound {
    let mut setup = Setup::new(
        config(&recordings[0].options, recordings.len()),
        0,
        Vec::new(),
    );
    setup.is_imported = true;
    let mut logs = Vec::new();
    let mut differences = Vec::new();
    for recording in recordings {
        let game = ImportedGame::play(recording);
        let name = plain_name(recording.name);
        for difference in game.differences() {
            differences.push(format!("{name}: {difference}"));
        }
        let (queue, log) = game.into_pieces_and_log();
        setup.seats.push(SeatSetup {
            handling: Handling::default(),
            start: Start {
                queue,
                ..Start::default()
            },
        });
        logs.push(log);
    }
    let metadata = Metadata {
        date: recordings[0].date,
        names: recordings
            .iter()
            .map(|recording| plain_name(recording.name))
            .collect(),
        is_out_of_sync: !differences.is_empty(),
        ..Metadata::default()
    };
    let replay = Replay {
        setup,
        logs,
        end: None,
        metadata,
    };
    ImportedRound {
        replay,
        differences,
    }
}

/// Returns the Minofall game configuration that best matches a round's TETR.IO options. The coach, which grades a
/// player's moves, uses the rules in this configuration.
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
