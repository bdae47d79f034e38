//! A game as its set-up plus its inputs: the file format, playback and seeking.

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
pub use relayed::check_entries;
pub use report::{PlayerReport, Report, play_to_json};
pub use round::{Lineup, Round};
pub use timeline::Timeline;

/// The largest file that is read.
pub const MAX_BYTES: u64 = 32 * 1024 * 1024;

/// A count of inputs for each seat.
pub type InputCounts = [usize; 2];

/// A game that is known to be playable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub setup: Setup,
    /// The inputs of each seat.
    pub logs: Vec<Vec<Input>>,
    /// The last millisecond to play; without it, until the last input has taken effect.
    pub end: Option<u32>,
    pub metadata: Metadata,
}

impl Replay {
    /// A game as far as it has been played.
    pub fn record(game: &GameRef, metadata: Metadata) -> Self {
        Self::record_after([0; 2], game, metadata)
    }

    /// A recording without the first `skipped` inputs of each seat, for [`Self::join`].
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
                round: (metadata.round.zip(summary(1)))
                    .map(|(round, opponent)| Round { opponent, ..round }),
                ..metadata
            },
        }
    }

    /// Keeps so many inputs of each seat, and goes on as `rest` does. False if that changes nothing.
    pub(crate) fn join(&mut self, kept: InputCounts, rest: Self) -> bool {
        let mut has_changed = (self.end, &self.metadata) != (rest.end, &rest.metadata);
        for ((log, kept), more) in self.logs.iter_mut().zip(kept).zip(rest.logs) {
            has_changed |= log.get(kept..) != Some(&more);
            log.truncate(kept);
            log.extend(more);
        }
        (self.end, self.metadata) = (rest.end, rest.metadata);
        has_changed
    }

    /// The game at time 0, in a world of its own.
    pub fn simulation(&self) -> Simulation {
        Simulation::new(self.setup.clone(), self.logs.clone())
    }

    /// Plays it to its end.
    pub fn play(&self) -> Report {
        let mut simulation = self.simulation();
        self.play_towards_end(&mut simulation, Goal::MAX_TIME);
        Report::of_replay(self, &simulation.snapshot())
    }

    /// Each seat's field at the end.
    pub fn final_boards(&self) -> Vec<Field> {
        let mut simulation = self.simulation();
        self.play_towards_end(&mut simulation, Goal::MAX_TIME);
        simulation.game().boards()
    }

    /// The end, or the time of the last input.
    pub(crate) fn nominal_end(&self) -> u32 {
        let last_input = || {
            self.logs
                .iter()
                .filter_map(|log| Some(log.last()?.time))
                .max()
        };
        self.end.or_else(last_input).unwrap_or(0)
    }

    /// How far into the replay a millisecond is, in hundredths.
    pub(crate) fn percent_at(&self, time: u32) -> u32 {
        (u64::from(time) * 100 / u64::from(self.nominal_end().max(1))).min(100) as u32
    }

    /// Plays on, but no further than `limit`. True once the replay is over.
    pub(crate) fn play_towards_end(&self, simulation: &mut Simulation, limit: u32) -> bool {
        simulation.run_through(self.nominal_end().min(limit));
        loop {
            let clock = simulation.clock();
            let has_more = clock.now() < self.nominal_end()
                || self.end.is_none() && simulation.has_inputs_left();
            if clock.is_stopped() || !has_more || clock.now() >= Goal::MAX_TIME {
                return true;
            } else if clock.now() >= limit {
                return false;
            }
            simulation.run_through(clock.upcoming());
        }
    }
}
