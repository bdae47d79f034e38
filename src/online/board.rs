//! Defines one player's board in an online round, and rebuilds that board from its input log.

use std::sync::Arc;

use bevy::prelude::*;

use super::menu_ids::ONLINE_ROUND_PAGES;
use crate::{
    menus::GamePages,
    protocol::{LogChunk, RoundPlan, SeatOptions},
    replay::check_inputs,
    rules::Goal,
    sim::{GameCopy, InputLog, Setup, Simulation},
};

/// Marks a game as the board of one seat in an online round. Each board is a one-player game.
#[derive(Component, Clone)]
#[require(GamePages = ONLINE_ROUND_PAGES)]
pub(super) struct OnlineBoard {
    pub plan: Arc<RoundPlan>,
    pub seat: usize,
}

impl OnlineBoard {
    /// Builds this board's game from its input log, and plays the first `millis` milliseconds. The game keeps the whole
    /// log, so it can play the rest later. Returns `None` if the log is invalid.
    ///
    /// The inputs are played in a separate simulation, so that they cause no sounds.
    pub fn rebuild(&self, log: &LogChunk, millis: u32) -> Option<GameCopy> {
        let options = log.seat_options.clone().unwrap_or_default();
        let setup = self.plan.board_setup(self.seat, &options);
        if !self.is_valid_chunk(&setup, log) {
            return None;
        }
        let mut simulation = Simulation::new(setup, vec![log.inputs.clone()]);
        if millis > 0 {
            simulation.run_through(millis - 1);
        }
        let mut copy = simulation.game().copy();
        copy.logs[0].0 = InputLog::new(log.inputs.clone(), log.until);
        Some(copy)
    }

    /// Returns whether a part of the board's input log is safe to play. Anyone can run a server,
    /// so its inputs are checked as strictly as those in a replay file.
    pub fn is_valid_chunk(&self, setup: &Setup, chunk: &LogChunk) -> bool {
        chunk.until <= Goal::MAX_TIME
            && chunk
                .seat_options
                .as_ref()
                .is_none_or(SeatOptions::is_valid)
            && check_inputs(setup, self.seat, &chunk.inputs).is_ok()
    }
}
