//! A copy of a game at one moment, to come back to.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    ActivePiece, AutoShift, Board, Clock, GameJumped, Garbage, GravityTimer, Hold, InputCursor,
    InputLog, Keys, LastLock, LockHistory, LockTimer, PlayerHandling, Players, Queue, Score, Setup,
    Standing, Stats, frames::FrameCounters, script::Script, spawn::NextSpawn,
};
use crate::rules::{PieceGenerator, Relay};

/// Declares the bundle and its query from one list, so that no component can be left out of a snapshot.
macro_rules! player_state {
    ($($name:ident: $component:ty,)*) => {
        /// Every component that a tick can change, but for the `LockHistory`, which only grows.
        #[derive(Bundle, Clone, Debug, PartialEq, Eq)]
        pub struct PlayerState {
            $(pub(crate) $name: $component,)*
        }

        /// The components of a [`PlayerState`], borrowed.
        #[derive(QueryData)]
        pub struct PlayerStateRef {
            $(pub $name: &'static $component,)*
        }

        impl PlayerStateRefItem<'_, '_> {
            pub fn to_state(&self) -> PlayerState {
                PlayerState { $($name: self.$name.clone(),)* }
            }
        }
    };
}

player_state! {
    board: Board,
    active: ActivePiece,
    queue: Queue,
    hold: Hold,
    score: Score,
    standing: Standing,
    handling: PlayerHandling,
    cursor: InputCursor,
    keys: Keys,
    auto_shift: AutoShift,
    gravity: GravityTimer,
    lock_timer: LockTimer,
    last_lock: LastLock,
    frames: FrameCounters,
    garbage: Garbage,
    spawn: NextSpawn,
    stats: Stats,
    script: Script,
}

impl PlayerState {
    pub(super) fn new(setup: &Setup, index: usize) -> Self {
        let seat = &setup.seats[index];
        let (config, start) = (&setup.config, &seat.start);
        let mut garbage = Garbage::new(setup);
        garbage.attack_percent = start.attack_percent.unwrap_or(100);
        garbage.pose(start, 0);
        garbage.relay =
            (setup.relayed).map(|relayed| Relay::new(relayed.first_seat + index, relayed.seats));
        let board = start
            .board
            .clone()
            .unwrap_or_else(|| garbage.first_field(setup));
        Self {
            board: Board(board),
            active: default(),
            queue: Queue::new(
                start,
                PieceGenerator::new(config.rules.randomizer, setup.seed),
                setup.is_scripted,
            ),
            hold: Hold {
                piece: start.hold,
                spent: false,
            },
            score: Score {
                level: config.level,
                chain: start.chain,
                ..default()
            },
            standing: default(),
            handling: PlayerHandling(seat.handling),
            cursor: default(),
            keys: Keys::holding(&start.held),
            auto_shift: AutoShift::holding(&start.held, &seat.handling),
            gravity: default(),
            lock_timer: default(),
            last_lock: default(),
            frames: default(),
            garbage,
            spawn: start
                .active
                .map_or(NextSpawn::Next { at: 0 }, NextSpawn::Posed),
            stats: default(),
            script: default(),
        }
    }
}

/// The clock and every player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub clock: Clock,
    pub players: Vec<PlayerState>,
}

/// Puts a game that has the same set-up and inputs back to this moment.
impl EntityCommand for Snapshot {
    type Out = ();

    fn apply(self, mut game: EntityWorldMut) {
        insert_on_players(&mut game, self.players);
        game.insert(self.clock)
            .trigger(|entity| GameJumped { entity });
    }
}

/// A whole game, to put on another entity or into another world.
pub struct GameCopy {
    pub setup: Setup,
    pub snapshot: Snapshot,
    pub logs: Vec<(InputLog, LockHistory)>,
}

impl EntityCommand for GameCopy {
    type Out = ();

    fn apply(self, mut game: EntityWorldMut) {
        game.insert(self.setup);
        insert_on_players(&mut game, self.logs);
        self.snapshot.apply(game);
    }
}

/// Gives each player a bundle, in the order of the seats.
pub(super) fn insert_on_players<B: Bundle>(
    game: &mut EntityWorldMut,
    bundles: impl IntoIterator<Item = B>,
) {
    let players = Vec::from_iter(game.get::<Players>().into_iter().flat_map(Players::iter));
    game.world_scope(|world| {
        for (player, bundle) in players.into_iter().zip(bundles) {
            world.entity_mut(player).insert(bundle);
        }
    });
}
