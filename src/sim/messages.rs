//! The messages that a game sends to trigger effects and sounds. The rules never read them.

use bevy::prelude::*;

use super::Lock;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PieceMoved>()
        .add_message::<PieceLocked>()
        .add_message::<LevelRose>();
}

/// Discards the messages defined in this module. Call it in a world where no system reads them, so that they do not
/// pile up.
pub(super) fn discard(world: &mut World) {
    world.resource_mut::<Messages<PieceMoved>>().clear();
    world.resource_mut::<Messages<PieceLocked>>().clear();
    world.resource_mut::<Messages<LevelRose>>().clear();
}

/// A way in which the player moved their piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Shift,
    Rotate,
    Hold,
}

/// Sent when a player shifts, rotates or holds their piece.
#[derive(Message, Clone, Copy, Debug)]
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "only the sound effects read this message")
)]
pub struct PieceMoved {
    pub player: Entity,
    pub motion: Motion,
}

/// Sent when a piece locks, after the lock has been scored.
#[derive(Message, Clone, Copy, Debug)]
pub struct PieceLocked {
    pub player: Entity,
    pub lock: Lock,
}

/// Sent when a player's level goes up.
#[derive(Message, Clone, Copy, Debug)]
pub struct LevelRose {
    pub player: Entity,
    pub level: u32,
}
