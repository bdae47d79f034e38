//! A game of turns, such as the arena's, as a replay.

use super::{Metadata, Replay, Unranked, plain_name};
use crate::{
    bot::{Move, MoveLimits, Position, TURN_TIME},
    movegen::taps,
    rules::{Action, GameConfig, Mode, VersusRules},
    sim::{Input, InputEvent, SeatSetup, Setup, Simulation},
};

impl Replay {
    /// Presses the keys of each legal move, with no gravity, so that every lock falls at the end of its turn.
    pub fn of_turns<const SEATS: usize>(
        rules: VersusRules,
        seed: u64,
        turns: &[[Move; SEATS]],
        names: [&str; SEATS],
    ) -> Self {
        let config = GameConfig {
            mode: if SEATS > 1 {
                Mode::Versus
            } else {
                Mode::Marathon
            },
            rules: rules.rules().weightless(),
            ..rules.config()
        };
        let seat = SeatSetup {
            handling: Default::default(),
            start: Default::default(),
        };
        let setup = Setup::new(config, seed, vec![seat; SEATS]);
        let mut simulation = Simulation::new(setup.clone(), Vec::new());
        for (start, moves) in (0..).step_by(TURN_TIME as usize).zip(turns) {
            for (seat, (player, &chosen)) in
                simulation.snapshot().players.iter().zip(moves).enumerate()
            {
                let keys = player
                    .position(&setup)
                    .map(|position| keys(&position, chosen));
                let keys = keys.unwrap_or_default();
                for (index, &action) in (1..).zip(&keys) {
                    let input = Input {
                        time: start + index * TURN_TIME / keys.len() as u32,
                        event: InputEvent::Tap(action),
                    };
                    (simulation.log_mut(seat).push(input)).expect("the turn has yet to be played");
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

fn keys(position: &Position, chosen: Move) -> Vec<Action> {
    let (from, limits) = (
        position.spawned(chosen.placement.piece),
        MoveLimits::of_turns(&position.rules),
    );
    let steering = taps(&position.field, &position.rules, from, chosen, limits);
    let hold = chosen.hold.then_some(Action::Hold);
    hold.into_iter()
        .chain(steering)
        .chain([Action::HardDrop])
        .collect()
}
