//! The rules as an ECS. A game and its players are entities, and the [`Tick`] schedule is one millisecond.

mod advance;
mod auto_shift;
mod clear;
mod frames;
mod games;
mod garbage;
mod goal;
mod gravity;
mod idle;
mod input;
mod lock;
mod log;
mod messages;
mod player;
mod score;
mod script;
mod setup;
mod simulation;
mod snapshot;
mod spawn;
mod stats;
mod steering;
mod tick;

use bevy::prelude::*;

pub use auto_shift::AutoShift;
pub use games::{GameRef, Games, PlayerRef};
pub use garbage::Garbage;
pub use gravity::GravityTimer;
pub use input::{InputCursor, Keys};
pub use lock::{LastLock, Lock, LockTimer, a_piece_locked};
pub use log::{Input, InputEvent, InputLog, LateInput};
pub use messages::{LevelRose, LinesCleared, Motion, PieceLocked, PieceMoved};
pub use player::{
    ActivePiece, Board, Hold, PlayerHandling, PlayerOf, Players, Queue, Seat, Standing,
};
pub use score::Score;
pub use script::{ImportedEvent, LockResult};
pub use setup::{GameJumped, Relayed, SeatSetup, Setup, Start};
pub use simulation::Simulation;
pub use snapshot::{GameCopy, PlayerState, PlayerStateRef, PlayerStateRefItem, Snapshot};
pub use stats::{LockHistory, LockSample, Stats};
pub use tick::{Clock, Tick, TickSet, Ticking};

pub use advance::{FillLogs, GameEnded, PlayUntil, advance};

/// Adds the [`Tick`] schedule and its systems. Nothing runs them but [`advance`].
pub fn plugin(app: &mut App) {
    app.add_plugins((
        tick::plugin,
        advance::plugin,
        setup::plugin,
        messages::plugin,
        idle::plugin,
        input::plugin,
        auto_shift::plugin,
        frames::plugin,
        gravity::plugin,
        lock::plugin,
        clear::plugin,
        score::plugin,
        garbage::plugin,
        goal::plugin,
        spawn::plugin,
    ));
}
