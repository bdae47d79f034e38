//! Keeps the boards of many rooms in one world for each thread.
//!
//! A world of its own costs a board 300 kB, and a thousand of those do not stay in a processor's cache.

use std::{
    cell::RefCell,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use bevy::prelude::Entity;

use crate::sim::{InputLog, Setup, Simulation};

thread_local! {
    static SHARED: RefCell<Weak<Mutex<Simulation>>> = const { RefCell::new(Weak::new()) };
}

/// One game in a simulation that may hold others. Dropping it takes the game out.
pub struct PooledGame {
    simulation: Arc<Mutex<Simulation>>,
    game: Entity,
}

impl PooledGame {
    pub fn new(setup: Setup) -> Self {
        SHARED.with_borrow_mut(|shared| {
            if let Some(simulation) = shared.upgrade()
                && let Ok(mut world) = simulation.lock()
            {
                return Self {
                    game: world.add_game(setup),
                    simulation: simulation.clone(),
                };
            }
            let first = Self::apart(Simulation::new(setup, Vec::new()));
            *shared = Arc::downgrade(&first.simulation);
            first
        })
    }

    /// For a game that needs systems of its own, as a bot's does.
    pub fn apart(simulation: Simulation) -> Self {
        let game = simulation.game().entity;
        Self {
            simulation: Arc::new(Mutex::new(simulation)),
            game,
        }
    }

    /// A tick touches only its own game, so this game can be read even after a panic in another.
    pub fn open(&self) -> MutexGuard<'_, Simulation> {
        let locked = self.simulation.lock();
        let mut simulation = locked.unwrap_or_else(PoisonError::into_inner);
        simulation.turn_to(self.game);
        simulation
    }

    /// A panic in another game may have broken the world that the two share. This game then moves to a sound one.
    pub fn open_to_play(&mut self) -> MutexGuard<'_, Simulation> {
        if self.simulation.is_poisoned() {
            *self = self.played_again();
        }
        self.open()
    }

    /// The same game, made anew from its set-up and its inputs.
    fn played_again(&self) -> Self {
        let broken = self.open();
        let game = broken.game();
        let setup = game.setup.clone();
        let inputs = game.players[0].inputs().to_vec();
        let last_played = game.clock.upcoming().checked_sub(1);
        drop(game);
        drop(broken);

        let again = Self::new(setup);
        let mut simulation = again.open();
        *simulation.log_mut(0) = InputLog::new(inputs, 0);
        if let Some(time) = last_played {
            simulation.run_through(time);
        }
        drop(simulation);
        again
    }
}

impl Drop for PooledGame {
    fn drop(&mut self) {
        if let Ok(mut simulation) = self.simulation.lock() {
            simulation.remove_game(self.game);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::{
        rules::{Action, Mode},
        sim::{Input, InputEvent},
    };

    fn drop_piece(game: &mut PooledGame, time: u32) {
        let event = InputEvent::Tap(Action::HardDrop);
        let mut simulation = game.open_to_play();
        simulation.log_mut(0).push(Input { time, event }).unwrap();
        simulation.run_through(time + 50);
    }

    #[test]
    fn a_panic_in_one_game_leaves_its_neighbour_playing() {
        let new = || PooledGame::new(Setup::solo(Mode::Sprint.usual(), 7, Default::default()));
        let mut doomed = new();
        let mut neighbour = new();
        drop_piece(&mut neighbour, 100);

        let no_such_seat = AssertUnwindSafe(|| _ = doomed.open_to_play().log_mut(9));
        assert!(catch_unwind(no_such_seat).is_err());
        drop_piece(&mut neighbour, 200);

        let mut untroubled = new();
        drop_piece(&mut untroubled, 100);
        drop_piece(&mut untroubled, 200);
        let expected = untroubled.open().game().boards();
        assert_eq!(neighbour.open().game().boards(), expected);
        assert_eq!(neighbour.open().game().players[0].score.pieces, 2);
    }
}
