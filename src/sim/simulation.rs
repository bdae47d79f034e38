//! A game in a world of its own, for playing faster than anyone watches.

use bevy::prelude::*;

use super::{
    Clock, Input, Script, ScriptCursor, Setup, Snapshot, Trace, frames::FrameCounters, messages,
    players,
};

/// The same systems as the app's, with nothing else around them.
pub struct Simulation {
    world: World,
    players: Vec<Entity>,
}

impl Simulation {
    pub fn new(setup: Setup, scripts: Vec<Vec<Input>>) -> Self {
        let mut app = App::empty();
        app.add_plugins(super::plugin);
        let mut world = std::mem::take(app.world_mut());
        super::start_game(&mut world, setup, scripts);
        Self {
            players: players(&world),
            world,
        }
    }

    pub fn clock(&self) -> Clock {
        *self.world.resource()
    }

    /// Plays up to and including a millisecond, unless the game ends first.
    pub fn run_through(&mut self, time: u32) {
        while self.clock().upcoming() <= time && !self.clock().is_stopped() {
            let count = (time + 1 - self.clock().upcoming()).min(60_000);
            super::run_ticks(&mut self.world, count);
            messages::discard(&mut self.world);
        }
    }

    /// Whether any input has yet to take effect.
    pub fn has_inputs_left(&self) -> bool {
        self.players.iter().any(|&player| {
            let (script, cursor, frames) =
                self.world
                    .entity(player)
                    .components::<(&Script, &ScriptCursor, &FrameCounters)>();
            cursor.0 < script.len() || frames.has_unseen_press()
        })
    }

    /// Adds inputs for a seat, no earlier than those that it has.
    pub fn extend_script(&mut self, seat: usize, inputs: impl IntoIterator<Item = Input>) {
        if let Some(mut script) = self.world.get_mut::<Script>(self.players[seat]) {
            script.extend(inputs);
        }
    }

    /// Lends its world to something that plays in it, such as a bot.
    pub fn drive<T>(&mut self, driver: impl FnOnce(&mut World) -> T) -> T {
        let result = driver(&mut self.world);
        messages::discard(&mut self.world);
        result
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::take(&self.world)
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.restore(&mut self.world);
    }

    /// A seat's locks, as far as the game has ever been played.
    pub fn trace(&self, seat: usize) -> &Trace {
        self.world.entity(self.players[seat]).components::<&Trace>()
    }

    /// Makes another world, which holds the same game, stand where this one does.
    pub fn copy_to(&self, world: &mut World) {
        self.snapshot().restore(world);
        for (seat, player) in players(world).into_iter().enumerate() {
            world.entity_mut(player).insert(self.trace(seat).clone());
        }
    }
}
