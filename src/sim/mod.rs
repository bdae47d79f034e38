//! The simulation, which applies the rules to games in a Bevy world.
//!
//! A game and each of its players are entities. Inserting a [`Setup`] starts a game, the players'
//! [`InputLog`]s hold everything that they do, and each run of the [`Tick`] schedule plays one
//! millisecond. Start reading at `tick.rs`, which lists the steps of a tick in order.

mod advance;
mod auto_shift;
mod clear;
mod games;
mod garbage;
mod goal;
mod gravity;
mod idle;
mod imported;
mod input;
mod lock;
mod log;
mod messages;
mod movable_piece;
mod nes_frames;
mod player;
mod queue;
mod score;
mod setup;
mod simulation;
mod snapshot;
mod spawn;
mod stats;
mod tick;

use bevy::prelude::*;

pub use advance::{FillLogs, GameEnded, PlayUntil, advance};
pub use auto_shift::AutoShift;
pub use games::{GameRef, Games, PlayerRef};
pub use garbage::Garbage;
pub use gravity::GravityTimer;
pub use imported::{ImportedEvent, LockResult};
pub use input::{HeldKeys, InputCursor};
pub use lock::{LastLock, Lock, LockTimer, a_piece_locked};
pub use log::{Input, InputEvent, InputLog, LateInput};
pub use messages::{LevelRose, Motion, PieceLocked, PieceMoved};
pub use player::{
    ActivePiece, Board, Hold, PlayerHandling, PlayerOf, PlayerOutcome, Players, Seat,
};
pub use queue::Queue;
pub use score::Score;
pub use setup::{GameJumped, OnlineSeating, SeatSetup, Setup, Start};
pub use simulation::Simulation;
pub use snapshot::{GameCopy, PlayerState, PlayerStateRef, PlayerStateRefItem, Snapshot};
pub use stats::{LockHistory, LockSample, Stats};
pub use tick::{Clock, Tick, TickSet, Ticking};

/// Adds the [`Tick`] schedule and its systems. The schedule does not run by itself: the app calls
/// [`advance()`] to play its games.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        tick::plugin,
        advance::plugin,
        setup::plugin,
        messages::plugin,
    ));
    app.add_plugins((
        idle::plugin,
        input::plugin,
        auto_shift::plugin,
        nes_frames::plugin,
        gravity::plugin,
        lock::plugin,
        clear::plugin,
        score::plugin,
        garbage::plugin,
        stats::plugin,
        goal::plugin,
        spawn::plugin,
        imported::plugin,
    ));
}
