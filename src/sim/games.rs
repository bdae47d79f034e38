//! Read-only access to a game together with all its players.

use bevy::{
    ecs::{
        query::{QueryData, ReleaseStateQueryData},
        system::SystemParam,
    },
    prelude::*,
};

use super::{
    Clock, GameCopy, Input, InputLog, LockHistory, LockSample, PlayerStateRef, PlayerStateRefItem,
    Players, Setup, Snapshot,
};
use crate::rules::Field;

type GameData = (&'static Setup, &'static Clock, &'static Players);
type PlayerData = (
    Entity,
    PlayerStateRef,
    &'static InputLog,
    &'static LockHistory,
);

/// A system parameter that can read any game in the world.
#[derive(SystemParam)]
pub struct Games<'w, 's> {
    games: Query<'w, 's, GameData>,
    players: Query<'w, 's, PlayerData>,
}

impl Games<'_, '_> {
    /// Returns the game on `entity`, or `None` if that entity has no game.
    pub fn get(&self, entity: Entity) -> Option<GameRef<'_>> {
        let (setup, clock, players) = self.games.get(entity).ok()?;
        let players = self
            .players
            .iter_many(players.iter())
            .map(PlayerData::release_state);
        Some(GameRef {
            entity,
            setup,
            clock,
            players: players.map(PlayerRef::new).collect(),
        })
    }
}

/// A borrowed view of one game and its players.
pub struct GameRef<'a> {
    pub entity: Entity,
    pub setup: &'a Setup,
    pub clock: &'a Clock,
    /// The game's players, in order of player index.
    pub players: Vec<PlayerRef<'a>>,
}

/// A borrowed view of one player. It dereferences to the player's components, such as the board.
#[derive(Deref)]
pub struct PlayerRef<'a> {
    pub entity: Entity,
    #[deref]
    state: PlayerStateRefItem<'a, 'static>,
    log: &'a InputLog,
    history: &'a LockHistory,
}

impl<'a> PlayerRef<'a> {
    fn new((entity, state, log, history): <PlayerData as QueryData>::Item<'a, 'static>) -> Self {
        Self {
            entity,
            state,
            log,
            history,
        }
    }

    /// Returns the inputs that the game has applied so far.
    pub fn inputs(&self) -> &'a [Input] {
        &self.log[..self.cursor.0]
    }

    /// Returns a summary of each piece that the player has locked up to the game's current time. If a replay has been
    /// rewound, the player's [`LockHistory`] also holds later locks, which are left out.
    pub fn locks(&self) -> &'a [LockSample] {
        let count = self.history.len().min(self.score.pieces as usize);
        &self.history[..count]
    }
}

impl<'a> GameRef<'a> {
    /// Reads a game straight from a world, for code outside a system. Systems use [`Games`].
    pub fn from_world(world: &'a World, entity: Entity) -> Option<Self> {
        let game = world.get_entity(entity).ok()?;
        let (setup, clock, players) = game.get_components::<GameData>().ok()?;
        let players = players
            .iter()
            .filter_map(|player| world.entity(player).get_components::<PlayerData>().ok());
        Some(Self {
            entity,
            setup,
            clock,
            players: players.map(PlayerRef::new).collect(),
        })
    }

    /// Returns a copy of each player's field, in order of player index.
    pub fn boards(&self) -> Vec<Field> {
        self.players
            .iter()
            .map(|player| player.board.0.clone())
            .collect()
    }

    /// Copies the state of the game at this moment.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            clock: *self.clock,
            players: self
                .players
                .iter()
                .map(|player| player.to_state())
                .collect(),
        }
    }

    /// Copies the game as it has been played so far, leaving out any inputs that are still to come.
    /// Play can continue from the copy with new inputs.
    pub fn copy(&self) -> GameCopy {
        let copy_logs = |player: &PlayerRef| {
            (
                InputLog::new(player.inputs().into(), self.clock.upcoming()),
                LockHistory(player.locks().into()),
            )
        };
        GameCopy {
            setup: self.setup.clone(),
            snapshot: self.snapshot(),
            logs: self.players.iter().map(copy_logs).collect(),
        }
    }
}
