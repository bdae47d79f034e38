//! Snapshots: copies of a game's state at one moment, which undo and seeking can return to.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    ActivePiece, AutoShift, Board, Clock, GameJumped, Garbage, GravityTimer, HeldKeys, Hold,
    InputCursor, InputLog, LastLock, LockHistory, LockTimer, PlayerHandling, PlayerOutcome,
    Players, Queue, Score, SeatSetup, Setup, Stats, imported::ImportedLock,
    nes_frames::FrameCounters, spawn::NextSpawn,
};

/// Declares [`PlayerState`] and [`PlayerStateRef`] from one list of components, so that a snapshot
/// always reads and restores the same ones.
macro_rules! player_state {
    ($($name:ident: $component:ty,)*) => {
        /// All the components of a player that a tick can change. The exception is [`LockHistory`]: entries are only
        /// ever added to it, so a snapshot does not need to restore it.
        #[derive(Bundle, Clone, Debug, PartialEq, Eq)]
        pub struct PlayerState {
            $(pub(crate) $name: $component,)*
        }

        /// A query that borrows all the components of a [`PlayerState`].
        #[derive(QueryData)]
        pub struct PlayerStateRef {
            $(pub $name: &'static $component,)*
        }

        impl PlayerStateRefItem<'_, '_> {
            /// Clones the borrowed components.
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
    standing: PlayerOutcome,
    handling: PlayerHandling,
    cursor: InputCursor,
    keys: HeldKeys,
    auto_shift: AutoShift,
    gravity: GravityTimer,
    lock_timer: LockTimer,
    last_lock: LastLock,
    frames: FrameCounters,
    garbage: Garbage,
    spawn: NextSpawn,
    stats: Stats,
    imported_lock: ImportedLock,
}

impl PlayerState {
    /// Creates the starting state of the player with index `seat`.
    pub(super) fn new(setup: &Setup, seat: usize) -> Self {
        let SeatSetup { handling, start } = &setup.seats[seat];
        let mut garbage = Garbage::for_seat(setup, seat);
        let board = match &start.board {
            Some(board) => board.clone(),
            None => garbage.build_starting_field(setup),
        };
        let spawn = match start.active {
            Some(placement) => NextSpawn::FromSetup(placement),
            None => NextSpawn::FromQueue { at: 0 },
        };
        Self {
            board: Board(board),
            active: default(),
            queue: Queue::for_seat(setup, seat),
            hold: Hold {
                piece: start.hold,
                is_used: false,
            },
            score: Score {
                level: setup.config.level,
                chain: start.chain,
                ..default()
            },
            standing: default(),
            handling: PlayerHandling(*handling),
            cursor: default(),
            keys: HeldKeys::with_held_keys(&start.held),
            auto_shift: AutoShift::with_held_keys(&start.held, handling),
            gravity: default(),
            lock_timer: default(),
            last_lock: default(),
            frames: default(),
            garbage,
            spawn,
            stats: default(),
            imported_lock: default(),
        }
    }
}

/// A copy of a game's clock and of all its players at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub clock: Clock,
    pub players: Vec<PlayerState>,
}

/// Restores a game to the snapshot. The game must have the same setup and inputs as when the snapshot was taken.
impl EntityCommand for Snapshot {
    type Out = ();

    fn apply(self, mut game: EntityWorldMut) {
        insert_on_players(&mut game, self.players);
        game.insert(self.clock)
            .trigger(|entity| GameJumped { entity });
    }
}

/// A complete copy of a game. Applying it to an entity, in any world, recreates the game there.
pub struct GameCopy {
    pub setup: Setup,
    pub snapshot: Snapshot,
    /// Each player's inputs and locked pieces so far, in order of player index.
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

/// Inserts one bundle on each of a game's players, in order of player index.
pub(super) fn insert_on_players<B: Bundle>(
    game: &mut EntityWorldMut,
    bundles: impl IntoIterator<Item = B>,
) {
    let Some(players) = game.get::<Players>() else {
        return;
    };
    let players: Vec<Entity> = players.iter().collect();
    game.world_scope(|world| {
        for (player, bundle) in players.into_iter().zip(bundles) {
            world.entity_mut(player).insert(bundle);
        }
    });
}
