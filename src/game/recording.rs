//! Marks a live game as recorded: it is saved during play, and added to the history when it ends.

use bevy::prelude::*;

use crate::{
    replay::{InputCounts, Metadata, Unranked},
    sim::Clock,
};

/// Marks a live game that is saved and added to the history. Practice exercises have no `Recording`.
#[derive(Component)]
pub struct Recording {
    pub metadata: Metadata,
    /// The number of inputs that have already been saved for each seat. An undo can lower it.
    pub(super) saved_inputs: InputCounts,
    /// The time on the game's clock, in milliseconds, at which the player gets control. The game counts as begun once
    /// its clock has moved on from that time. `None` means that the game has already begun, for example because it was
    /// continued from a save.
    pub(super) begins_at: Option<u32>,
}

impl Recording {
    pub const fn new(metadata: Metadata) -> Self {
        Self {
            metadata,
            saved_inputs: [0; 2],
            begins_at: Some(0),
        }
    }

    /// Returns whether any of the game has been played, as opposed to only its countdown.
    pub fn has_begun(&self, clock: &Clock) -> bool {
        self.begins_at != Some(clock.upcoming())
    }

    pub fn is_unranked_for(&self, reason: Unranked) -> bool {
        self.metadata.unranked.contains(&reason)
    }
}
