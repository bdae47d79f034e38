//! A game in a world of its own, for playing faster than anyone watches.

use bevy::prelude::*;

use super::{
    Clock, GameRef, Input, InputLog, LockHistory, PlayUntil, Players, Setup, Snapshot, messages,
    snapshot::insert_on_players, tick::play_until,
};
use crate::rules::Outcome;

/// The same systems as the app's, with nothing else around them.
pub struct Simulation {
    world: World,
    game: Entity,
    players: Vec<Entity>,
}

impl Simulation {
    /// A game at its start, with the inputs of each seat.
    pub fn new(setup: Setup, logs: Vec<Vec<Input>>) -> Self {
        let logs = logs.into_iter().map(|inputs| InputLog::new(inputs, 0));
        Self::with_players(setup, |_| {}, logs)
    }

    /// A game whose logs are filled by the systems of a plugin, for the players that it is given.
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
        let (game, players) = (game.id(), game.components::<&Players>().iter().collect());
        Self {
            world,
            game,
            players,
        }
    }

    /// Starts another game in the same world.
    pub fn add_game(&mut self, setup: Setup) -> Entity {
        self.world.spawn(setup).id()
    }

    /// Chooses the game that the other methods play and read.
    pub fn turn_to(&mut self, game: Entity) {
        self.game = game;
        self.players.clear();
        self.players
            .extend(self.world.entity(game).components::<&Players>().iter());
    }

    pub fn remove_game(&mut self, game: Entity) {
        self.world.despawn(game);
        // No frame runs here to forget what has been removed.
        self.world.clear_trackers();
    }

    pub fn game(&self) -> GameRef<'_> {
        GameRef::of(&self.world, self.game).expect("the world holds its game")
    }

    pub fn clock(&self) -> Clock {
        *self.world.entity(self.game).components::<&Clock>()
    }

    /// Plays up to and including a millisecond with the inputs so far, unless the game ends first.
    pub fn run_through(&mut self, time: u32) {
        for seat in 0..self.players.len() {
            self.log_mut(seat).mark_known_until(time + 1);
        }
        play_until(self.world.entity_mut(self.game), time + 1);
        messages::discard(&mut self.world);
    }

    /// Plays so many milliseconds while the players fill their logs.
    pub fn advance(&mut self, millis: u32) -> Result {
        let until = PlayUntil(self.clock().upcoming() + millis);
        self.world.entity_mut(self.game).insert(until);
        messages::discard(&mut self.world);
        super::advance(&mut self.world)
    }

    /// Whether any input has yet to take effect.
    pub fn has_inputs_left(&self) -> bool {
        self.game().players.iter().any(|player| {
            let log = self.world.entity(player.entity).components::<&InputLog>();
            player.standing.0 == Outcome::Playing
                && (player.cursor.0 < log.len() || player.frames.has_unseen_press())
        })
    }

    pub fn log_mut(&mut self, seat: usize) -> Mut<'_, InputLog> {
        self.world
            .get_mut(self.players[seat])
            .expect("every player has a log")
    }

    /// Gives a seat's player a component, for the systems that fill its log.
    pub fn insert_on(&mut self, seat: usize, bundle: impl Bundle) {
        self.world.entity_mut(self.players[seat]).insert(bundle);
    }

    pub fn snapshot(&self) -> Snapshot {
        self.game().snapshot()
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.clone().apply(self.world.entity_mut(self.game));
    }

    /// A seat's locks, as far as the game has ever been played.
    pub fn lock_history(&self, seat: usize) -> &LockHistory {
        self.world
            .entity(self.players[seat])
            .components::<&LockHistory>()
    }
}
