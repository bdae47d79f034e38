//! Converts a turn-based game, such as a bot-against-bot match, into a replay.

use super::{Metadata, Replay, Unranked, plain_name};
use crate::{
    bot::{BotPosition, MoveLimits, PieceMove, TURN_TIME},
    movegen::taps,
    rules::{Action, GameConfig, Handling, Mode, VersusRules},
    sim::{Input, InputEvent, SeatSetup, Setup, Simulation, Start},
};

impl Replay {
    /// Builds a replay of a turn-based game by simulating the key presses for each move in `turns`. Every move must be
    /// legal. The game has no gravity, so each piece stays in play until its hard drop at the end of the turn.
    pub fn from_turns<const SEATS: usize>(
        rules: VersusRules,
        seed: u64,
        turns: &[[PieceMove; SEATS]],
        names: [&str; SEATS],
    ) -> Self {
        let config = GameConfig {
            mode: if SEATS > 1 {
                Mode::Versus
            } else {
                Mode::Marathon
            },
            rules: rules.rules().without_gravity(),
            ..rules.config()
        };
        let seat = SeatSetup {
            handling: Handling::default(),
            start: Start::default(),
        };
        let setup = Setup::new(config, seed, vec![seat; SEATS]);
        let mut simulation = Simulation::new(setup.clone(), Vec::new());
        for (start, moves) in (0..).step_by(TURN_TIME as usize).zip(turns) {
            let snapshot = simulation.snapshot();
            for (seat, (player, &chosen)) in snapshot.players.iter().zip(moves).enumerate() {
                let Some(position) = player.position(&setup) else {
                    continue;
                };
                let keys = keys_for_move(&position, chosen);
                // Spread the move's key presses evenly over the turn. The last press is the hard drop, which falls
                // exactly at the end of the turn.
                for (index, &action) in (1..).zip(&keys) {
                    let input = Input {
                        time: start + index * TURN_TIME / keys.len() as u32,
                        event: InputEvent::Tap(action),
                    };
                    simulation
                        .log_mut(seat)
                        .push(input)
                        .expect("the turn has yet to be played");
                }
            }
            simulation.run_through(start + TURN_TIME);
        }
        let metadata = Metadata {
            names: names.map(plain_name).into(),
            unranked: vec![Unranked::Bot],
            ..Metadata::default()
        };
        Self::record(&simulation.game(), metadata)
    }
}

fn keys_for_move(position: &BotPosition, chosen: PieceMove) -> Vec<Action> {
    let from = position.spawn_placement(chosen.placement.piece);
    let limits = MoveLimits::for_turn_based(&position.rules);
    let mut keys = Vec::new();
    if chosen.hold {
        keys.push(Action::Hold);
    }
    keys.extend(taps(&position.field, &position.rules, from, chosen, limits));
    keys.push(Action::HardDrop);
    keys
}
