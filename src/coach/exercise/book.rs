//! The fumen that is open in practice, and the page that it is open at.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    coach::{Fumen, FumenPage, SavedPosition},
    menus::step_round,
    rules::{Field, GameConfig},
    sim::{GameRef, Start},
};

/// A fumen, open at one of its pages. As an event it opens that page. It is the undo stack's note, so
/// an undo turns the page back.
#[derive(Event, Clone)]
pub struct Book {
    pub fumen: Arc<Fumen>,
    pub index: usize,
}

impl Book {
    pub fn page(&self) -> &FumenPage {
        &self.fumen.pages[self.index]
    }

    /// Whether this field has the cells of the open page. The field may be taller than the page's.
    pub fn shows(&self, field: &Field) -> bool {
        self.page().field.to_rows() == field.to_rows()
    }

    /// Whether the game still stands at the open page, with no move made and nothing edited.
    pub fn is_unchanged_in(&self, game: &GameRef) -> bool {
        let player = &game.players[0];
        let start = &game.setup.seats[0].start;
        let (hold, queue) = self.fumen.pieces_from(self.index);
        player.score.pieces == 0
            && self.shows(player.board)
            && start.hold == hold
            && start.queue == queue
    }

    /// The position that the open page poses.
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

    /// The same fumen some pages on, going round at either end.
    pub fn turned(&self, step: isize) -> Self {
        Self {
            fumen: self.fumen.clone(),
            index: step_round(self.index, self.fumen.pages.len(), step),
        }
    }
}
