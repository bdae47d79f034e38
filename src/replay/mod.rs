//! Stores a game as its setup plus its inputs. This module has the replay file format, playback and seeking.

mod error;
mod file;
pub mod import;
mod inputs;
mod json;
mod metadata;
mod name;
mod read;
mod relayed;
mod report;
mod round;
mod timeline;
#[cfg(not(target_arch = "wasm32"))]
mod turns;
mod write;

use crate::{
    rules::{Field, Goal},
    sim::{GameRef, Input, Setup, Simulation},
};

pub use error::{FormatError, in_plain_words, without_control_characters};
pub use json::{decode, parse_json, parse_strictly};
pub use metadata::{Metadata, Summary, Unranked, new_seed};
pub use name::{MAX_NAME_LENGTH, plain_name};
pub use relayed::check_inputs;
pub use report::{GameReport, PlayerReport, play_to_json};
pub use round::{Lineup, Round};
pub use timeline::Timeline;

/// The size in bytes of the largest file that Minofall reads.
pub const MAX_BYTES: u64 = 32 * 1024 * 1024;

/// The number of inputs of each player. A saved game has at most two players.
pub type InputCounts = [usize; 2];

/// A recorded game whose setup and inputs are known to be valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub setup: Setup,
    /// The inputs of each player.
    pub logs: Vec<Vec<Input>>,
    /// The last millisecond to play. If it is `None`, the game is played until its last input has taken effect.
    pub end: Option<u32>,
    pub metadata: Metadata,
}

impl Replay {
    /// Records a game as far as it has been played.
    pub fn record(game: &GameRef, metadata: Metadata) -> Self {
        Self::record_after([0; 2], game, metadata)
    }

    /// Records a game, but leaves out each player's earliest inputs. `skipped` says how many to leave out for each
    /// player. Use [`Self::join`] to append the result to an earlier recording.
    pub(crate) fn record_after(skipped: InputCounts, game: &GameRef, metadata: Metadata) -> Self {
        let summary = |seat: usize| {
            game.players
                .get(seat)
                .map(|player| Summary::of(game.clock, player))
        };
        let players = game.players.iter().zip(skipped);
        Self {
            setup: game.setup.clone(),
            logs: players
                .map(|(player, skipped)| player.inputs()[skipped..].to_vec())
                .collect(),
            end: Some(game.clock.now()),
            metadata: Metadata {
                result: summary(0),
                round: metadata
                    .round
                    .zip(summary(1))
                    .map(|(round, opponent)| Round { opponent, ..round }),
                ..metadata
            },
        }
    }

    /// Appends `continuation` to this replay. Each player's inputs are first cut to the length given in `kept`. The end
    /// time and the metadata are replaced with those of `continuation`. Returns whether the replay changed.
    pub(crate) fn join(&mut self, kept: InputCounts, continuation: Self) -> bool {
        let mut has_changed =
            self.end != continuation.end || self.metadata != continuation.metadata;
        for ((log, kept), new_inputs) in self.logs.iter_mut().zip(kept).zip(continuation.logs) {
            has_changed |= log.get(kept..) != Some(&new_inputs);
            log.truncate(kept);
            log.extend(new_inputs);
        }
        self.end = continuation.end;
        self.metadata = continuation.metadata;
        has_changed
    }

    /// Returns a simulation of the game at time 0, in a separate Bevy world.
    pub fn simulation(&self) -> Simulation {
        Simulation::new(self.setup.clone(), self.logs.clone())
    }

    /// Plays the replay to its end, and returns the final state of the game.
    pub fn play(&self) -> GameReport {
        let mut simulation = self.simulation();
        self.play_towards_end(&mut simulation, Goal::MAX_TIME);
        GameReport::of_replay(self, &simulation.snapshot())
    }

    /// Plays the replay to its end, and returns each player's field.
    pub fn final_boards(&self) -> Vec<Field> {
        let mut simulation = self.simulation();
        self.play_towards_end(&mut simulation, Goal::MAX_TIME);
        simulation.game().boards()
    }

    /// Estimates the replay's last millisecond without playing it. Returns `end` if that is set, and otherwise the time
    /// of the last input.
    pub(crate) fn nominal_end(&self) -> u32 {
        let last_input = || {
            self.logs
                .iter()
                .filter_map(|log| Some(log.last()?.time))
                .max()
        };
        self.end.or_else(last_input).unwrap_or(0)
    }

    /// Returns how far through the replay a millisecond is, as a percentage.
    pub(crate) fn percent_at(&self, time: u32) -> u32 {
        let length = u64::from(self.nominal_end().max(1));
        let percent = u64::from(time) * 100 / length;
        percent.min(100) as u32
    }

    /// Plays `simulation` towards the end of the replay, but not past millisecond `limit`. Returns whether the replay
    /// is over.
    pub(crate) fn play_towards_end(&self, simulation: &mut Simulation, limit: u32) -> bool {
        simulation.run_through(self.nominal_end().min(limit));
        loop {
            let clock = simulation.clock();
            let has_more = clock.now() < self.nominal_end()
                || (self.end.is_none() && simulation.has_inputs_left());
            if clock.is_stopped() || !has_more || clock.now() >= Goal::MAX_TIME {
                return true;
            }
            if clock.now() >= limit {
                return false;
            }
            simulation.run_through(clock.upcoming());
        }
    }
}
