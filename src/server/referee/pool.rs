//! Lets the boards of many rooms share one Bevy world per thread.
//!
//! A separate world would cost each board 300 kB, and a thousand such worlds do not fit in a processor's cache.

use std::{
    cell::RefCell,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use bevy::prelude::Entity;

use crate::sim::{InputLog, Setup, Simulation};

thread_local! {
    /// The simulation to which this thread adds new games. The reference is weak, so the simulation is dropped once no
    /// game uses it.
    static SHARED: RefCell<Weak<Mutex<Simulation>>> = const { RefCell::new(Weak::new()) };
}

/// One game in a simulation that may also hold other games. Dropping this value removes the game from the simulation.
pub struct PooledGame {
    simulation: Arc<Mutex<Simulation>>,
    game: Entity,
}

impl PooledGame {
    /// Adds a game to this thread's shared simulation. It starts a new shared simulation if there is none, or if a
    /// panic has poisoned the old one.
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
            let first = Self::unshared(Simulation::new(setup, Vec::new()));
            *shared = Arc::downgrade(&first.simulation);
            first
        })
    }

    /// Wraps a game that has a simulation to itself. A bot's game needs that, because it runs extra systems.
    pub fn unshared(simulation: Simulation) -> Self {
        let game = simulation.game().entity;
        Self {
            simulation: Arc::new(Mutex::new(simulation)),
            game,
        }
    }

    /// Locks the shared simulation and selects this game in it, so that the game can be read. Reading is safe even if
    /// another game has panicked, because a tick changes only the game that is being played.
    pub fn open(&self) -> MutexGuard<'_, Simulation> {
        let locked = self.simulation.lock();
        let mut simulation = locked.unwrap_or_else(PoisonError::into_inner);
        simulation.select_game(self.game);
        simulation
    }

    /// Locks the shared simulation and selects this game in it, so that the game can be advanced. If another game has
    /// panicked, the shared world may be broken, so this game first moves to a new world.
    pub fn open_to_play(&mut self) -> MutexGuard<'_, Simulation> {
        if self.simulation.is_poisoned() {
            *self = self.rebuild();
        }
        self.open()
    }

    /// Copies this game out of a simulation that a panic may have broken, and into a working one. The copy is made by
    /// starting from the same setup and replaying the inputs.
    fn rebuild(&self) -> Self {
        let broken = self.open();
        let game = broken.game();
        let setup = game.setup.clone();
        let inputs = game.players[0].inputs().to_vec();
        let last_played = game.clock.upcoming().checked_sub(1);
        drop(game);
        drop(broken);

        let copy = Self::new(setup);
        let mut simulation = copy.open();
        *simulation.log_mut(0) = InputLog::new(inputs, 0);
        if let Some(time) = last_played {
            simulation.run_through(time);
        }
        drop(simulation);
        copy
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
        rules::{Action, Handling, Mode},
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
        let new = || {
            PooledGame::new(Setup::solo(
                Mode::Sprint.default_config(),
                7,
                Handling::default(),
            ))
        };
        let mut doomed = new();
        let mut neighbour = new();
        drop_piece(&mut neighbour, 100);

        let no_such_seat = AssertUnwindSafe(|| _ = doomed.open_to_play().log_mut(9));
        assert!(catch_unwind(no_such_seat).is_err());
        drop_piece(&mut neighbour, 200);

        let mut undisturbed = new();
        drop_piece(&mut undisturbed, 100);
        drop_piece(&mut undisturbed, 200);
        let expected = undisturbed.open().game().boards();
        assert_eq!(neighbour.open().game().boards(), expected);
        assert_eq!(neighbour.open().game().players[0].score.pieces, 2);
    }
}
