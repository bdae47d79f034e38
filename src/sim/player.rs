//! The components of a player that several steps of the tick share.

use bevy::{ecs::entity::EntityIndexSet, prelude::*};

use crate::rules::{Field, Handling, LastMove, Mode, Outcome, Piece, Placement};

/// Links a player's entity to the entity of their game.
#[derive(Component)]
#[relationship(relationship_target = Players)]
#[require(Name::new("Player"))]
pub struct PlayerOf(pub Entity);

/// Lists a game's players in order of player index. Despawning the game despawns its players too.
#[derive(Component)]
#[relationship_target(relationship = PlayerOf, linked_spawn)]
pub struct Players(EntityIndexSet);

impl Players {
    pub(super) const fn as_set(&self) -> &EntityIndexSet {
        &self.0
    }
}

/// A player's seat: their index among the players of the game, counted from 0.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat(pub usize);

/// A player's field, which holds the locked pieces and the garbage but not the piece in play.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, DerefMut)]
pub struct Board(pub Field);

/// A piece that has spawned and has not locked yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Falling {
    pub placement: Placement,
    /// The piece's most recent move, which decides whether its lock can count as a spin.
    pub(super) last_move: LastMove,
    /// The millisecond in which the piece spawned.
    pub(crate) spawned_at: u32,
    /// The number of key presses spent on this piece, for judging finesse. Each press adds its
    /// [`cost`](crate::rules::finesse::cost).
    pub(super) presses: u32,
}

/// The piece in play. It is `None` while the player waits for a spawn, and after a top-out.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct ActivePiece(pub Option<Falling>);

impl ActivePiece {
    pub fn placement(&self) -> Option<Placement> {
        self.map(|falling| falling.placement)
    }
}

/// The hold slot, where a player can put one piece aside for later.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hold {
    pub piece: Option<Piece>,
    /// Whether the player has used hold since the last lock, and so cannot use it again yet.
    pub is_used: bool,
}

impl Hold {
    /// Puts a piece in the slot, and returns the piece that was there before.
    pub(super) const fn swap(&mut self, piece: Piece) -> Option<Piece> {
        self.is_used = true;
        self.piece.replace(piece)
    }
}

/// The player's handling settings in this game. They change only through an input, so that a
/// replay reproduces the change.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, DerefMut)]
pub struct PlayerHandling(pub Handling);

/// Whether the player has won, has lost, or is still playing.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct PlayerOutcome(pub Outcome);

impl PlayerOutcome {
    /// Handles a stack that has reached the top. The player loses, unless the mode cannot be lost,
    /// in which case the board is emptied.
    pub(super) fn top_out(&mut self, mode: Mode, board: &mut Board) {
        if mode.spec().can_be_lost {
            self.0 = Outcome::Lost;
        } else {
            board.clear();
        }
    }
}
