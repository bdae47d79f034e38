//! Tracks which fumen is open in practice, and which of its pages is shown.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    coach::{Fumen, FumenPage, SavedPosition},
    menus::wrapping_step,
    rules::{Field, GameConfig},
    sim::{GameRef, Start},
};

/// A fumen and the index of one of its pages. Triggering it as an event opens that page in
/// practice.
///
/// Each step of the undo stack stores the page that was open at that step, so an undo also turns the page back.
#[derive(Event, Clone)]
pub struct FumenAtPage {
    pub fumen: Arc<Fumen>,
    pub index: usize,
}

impl FumenAtPage {
    pub fn page(&self) -> &FumenPage {
        &self.fumen.pages[self.index]
    }

    /// Returns whether `field` has the same cells as the open page. `field` may be taller than the
    /// page's own field.
    pub fn shows(&self, field: &Field) -> bool {
        self.page().field.to_rows() == field.to_rows()
    }

    /// Returns whether the game still shows the open page, with no move made and nothing edited.
    pub fn is_unchanged_in(&self, game: &GameRef) -> bool {
        let player = &game.players[0];
        let start = &game.setup.seats[0].start;
        let (hold, queue) = self.fumen.pieces_from(self.index);
        player.score.pieces == 0
            && self.shows(player.board)
            && start.hold == hold
            && start.queue == queue
    }

    /// Returns the board, queue and hold of the open page as a position for practice.
    pub(super) fn position(&self, config: GameConfig) -> SavedPosition {
        let (hold, queue) = self.fumen.pieces_from(self.index);
        let start = Start {
            board: Some(self.page().field.clone()),
            queue,
            hold,
            ..default()
        };
        SavedPosition { config, start }
    }

    /// Returns the same fumen, opened `step` pages further on. It wraps around at both ends.
    pub fn turned(&self, step: isize) -> Self {
        Self {
            fumen: self.fumen.clone(),
            index: wrapping_step(self.index, self.fumen.pages.len(), step),
        }
    }
}
