//! What makes a live game one that is saved as it goes, and kept in the history when it ends.

use bevy::prelude::*;

use crate::{
    replay::{InputCounts, Metadata, Unranked},
    sim::Clock,
};

/// On a live game that is no exercise.
#[derive(Component)]
pub struct Recording {
    pub metadata: Metadata,
    /// For each seat, how many inputs are already saved. An undo lowers it.
    pub(super) saved_inputs: InputCounts,
    /// The clock when the game went live, or `None` if the game already counts as played.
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

    pub fn has_begun(&self, clock: &Clock) -> bool {
        self.begins_at != Some(clock.upcoming())
    }

    pub fn is_unranked_for(&self, reason: Unranked) -> bool {
        self.metadata.unranked.contains(&reason)
    }
}
