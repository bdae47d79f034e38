//! Runs a game in a Bevy world of its own, with no window and as fast as the processor allows.

use bevy::prelude::*;

use super::{
    Clock, GameRef, Input, InputLog, LockHistory, PlayUntil, Players, Setup, Snapshot, messages,
    snapshot::insert_on_players, tick::play_until,
};
use crate::rules::Outcome;

/// A world that has the same tick systems as the app, and nothing else. Replays, the coach and the
/// server use it to play games without showing them.
pub struct Simulation {
    world: World,
    /// The selected game, which the methods play and read. The world may hold other games too.
    game: Entity,
    /// The selected game's players, in seat order.
    players: Vec<Entity>,
}

impl Simulation {
    /// Creates a game at time 0. `logs` holds the inputs of each player, in seat order.
    pub fn new(setup: Setup, logs: Vec<Vec<Input>>) -> Self {
        let logs = logs.into_iter().map(|inputs| InputLog::new(inputs, 0));
        Self::with_players(setup, |_| {}, logs)
    }

    /// Creates a game whose inputs come from the systems that `plugin` adds, such as the bot's.
    /// `players` holds a bundle of components for each player, in seat order.
    pub fn with_players<B: Bundle>(
        setup: Setup,
        plugin: fn(&mut App),
        players: impl IntoIterator<Item = B>,
    ) -> Self {
        let mut app = App::empty();
        app.add_plugins((super::plugin, plugin));
        let mut world = std::mem::take(app.world_mut());
        let mut game = world.spawn(setup);
        insert_on_players(&mut game, players);
        let players = game.components::<&Players>().iter().collect();
        let game = game.id();
        Self {
            world,
            game,
            players,
        }
    }

    /// Starts another game in the same world, without selecting it.
    pub fn add_game(&mut self, setup: Setup) -> Entity {
        self.world.spawn(setup).id()
    }

    /// Selects the game that the other methods play and read.
    pub fn select_game(&mut self, game: Entity) {
        self.game = game;
        self.players.clear();
        self.players
            .extend(self.world.entity(game).components::<&Players>().iter());
    }

    pub fn remove_game(&mut self, game: Entity) {
        self.world.despawn(game);
        // Bevy remembers removed components until the end of the frame. This world runs no frames,
        // so that list would grow for ever unless it is cleared here.
        self.world.clear_trackers();
    }

    pub fn game(&self) -> GameRef<'_> {
        GameRef::from_world(&self.world, self.game).expect("the world holds its game")
    }

    pub fn clock(&self) -> Clock {
        *self.world.entity(self.game).components::<&Clock>()
    }

    /// Plays up to and including millisecond `time`, or until the game ends. No more inputs can be
    /// added for that stretch of time afterwards.
    pub fn run_through(&mut self, time: u32) {
        for seat in 0..self.players.len() {
            self.log_mut(seat).mark_known_until(time + 1);
        }
        play_until(self.world.entity_mut(self.game), time + 1);
        messages::discard(&mut self.world);
    }

    /// Plays up to `millis` more milliseconds, running the systems that fill the players' logs.
    pub fn advance(&mut self, millis: u32) -> Result {
        let until = PlayUntil(self.clock().upcoming() + millis);
        self.world.entity_mut(self.game).insert(until);
        messages::discard(&mut self.world);
        super::advance(&mut self.world)
    }

    /// Returns whether any player who is still playing has an input that has not taken effect yet.
    pub fn has_inputs_left(&self) -> bool {
        self.game().players.iter().any(|player| {
            let log = self.world.entity(player.entity).components::<&InputLog>();
            player.standing.0 == Outcome::Playing
                && (player.cursor.0 < log.len() || player.frames.has_pending_press())
        })
    }

    pub fn log_mut(&mut self, seat: usize) -> Mut<'_, InputLog> {
        self.world
            .get_mut(self.players[seat])
            .expect("every player has a log")
    }

    /// Adds components to the player in `seat`, for the systems that fill that player's log.
    pub fn insert_on_player(&mut self, seat: usize, bundle: impl Bundle) {
        self.world.entity_mut(self.players[seat]).insert(bundle);
    }

    pub fn snapshot(&self) -> Snapshot {
        self.game().snapshot()
    }

    /// Puts the game back to the moment at which the snapshot was taken.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.clone().apply(self.world.entity_mut(self.game));
    }

    /// Returns the locks of the player in `seat`, up to the latest time that was ever played.
    pub fn lock_history(&self, seat: usize) -> &LockHistory {
        self.world
            .entity(self.players[seat])
            .components::<&LockHistory>()
    }
}
