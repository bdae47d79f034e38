//! The game as an ECS. A player is an entity, and the [`Tick`] schedule is one millisecond.

mod auto_shift;
mod checkpoints;
mod clear;
mod frames;
mod garbage;
mod goal;
mod gravity;
mod input;
mod lock;
mod messages;
mod player;
mod position;
mod score;
mod setup;
mod simulation;
mod snapshot;
mod spawn;
mod state;
mod steering;
mod tally;
mod tick;

use bevy::prelude::*;

pub use auto_shift::AutoShift;
pub use checkpoints::Checkpoints;
pub use garbage::Garbage;
pub use gravity::GravityTimer;
pub use input::{Input, InputEvent, Keys, Script, ScriptCursor};
pub use lock::{LastLock, Lock, LockTimer};
pub use messages::{LevelRose, LinesCleared, Motion, PieceLocked, PieceMoved};
pub use player::{ActivePiece, Board, Hold, PlayerHandling, Queue, Seat, Standing};
pub use score::Score;
pub use setup::{SeatSetup, Setup, Start, end_game, players, start_game};
pub use simulation::Simulation;
pub use snapshot::{PlayerState, Snapshot};
pub use state::{FrameSet, GameState, plugin as state_plugin};
pub use tally::{Sample, Tally, Trace};
pub use tick::{Clock, run_ticks};

use tick::{Tick, TickSet};

/// Adds the [`Tick`] schedule and its systems. Nothing runs them but [`run_ticks`].
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        tick::plugin,
        messages::plugin,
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
        checkpoints::plugin,
    ));
}
