//! Works out which pieces a player can place next, given the queue and the hold slot.

use serde::{Deserialize, Serialize};

use crate::rules::Piece;

/// The state of the hold slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HoldSlot {
    /// The rules do not allow hold.
    Off,
    Empty,
    Holding(Piece),
    /// The player has just put this piece in hold, and cannot hold again until the piece in play locks.
    Used(Piece),
}

impl HoldSlot {
    pub fn piece(self) -> Option<Piece> {
        match self {
            Self::Off | Self::Empty => None,
            Self::Holding(piece) | Self::Used(piece) => Some(piece),
        }
    }

    /// Lists the player's options when `next` comes into play. The first option is to place it. The second is to press
    /// hold, if that is allowed and makes a difference.
    ///
    /// Each item is the piece to place and the hold slot afterwards. The piece is `None` when `next` goes into an empty
    /// slot, because the player then places a later piece of the queue.
    #[inline(always)]
    pub(super) fn choices(self, next: Piece) -> impl Iterator<Item = (Option<Piece>, Self)> {
        let (slot_if_played, if_held) = match self {
            Self::Off => (self, None),
            Self::Used(held) => (Self::Holding(held), None),
            Self::Holding(held) if held == next => (self, None),
            Self::Empty | Self::Holding(_) => (self, Some((self.piece(), Self::Holding(next)))),
        };
        std::iter::once((Some(next), slot_if_played)).chain(if_held)
    }
}

/// The pieces that a player has yet to place. The first piece of the queue is the one in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PiecesLeft<'a> {
    pub queue: &'a [Piece],
    pub hold: HoldSlot,
}

impl PiecesLeft<'_> {
    /// Returns the piece that can be placed without pressing hold, and then the piece that can be placed by pressing
    /// it. Each comes with the pieces left afterwards.
    ///
    /// When the queue has run out, the held piece comes into play without a key press.
    #[inline(always)]
    pub fn choices(self) -> [Option<(Piece, Self)>; 2] {
        let Some((&next, later)) = self.queue.split_first() else {
            let nothing_left = Self {
                hold: HoldSlot::Empty,
                ..self
            };
            return [self.hold.piece().map(|held| (held, nothing_left)), None];
        };
        let mut choices = self.hold.choices(next).map(|(played, hold)| {
            if let Some(played) = played {
                return Some((played, Self { queue: later, hold }));
            }
            // The piece in play went into the empty hold slot, so the piece after it is placed.
            let (&played, queue) = later.split_first()?;
            Some((played, Self { queue, hold }))
        });
        [choices.next().flatten(), choices.next().flatten()]
    }
}
