//! Fumen, the text in which players share boards. Versions 115 and 110 are read, and 115 is written.

mod action;
mod comment;
mod digits;
mod error;
mod grid;
mod link;
mod quiz;
mod read;
mod write;

pub use error::FumenError;
pub use quiz::Quiz;

use crate::rules::{Field, Piece, Placement};

/// One page or more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fumen {
    pub pages: Vec<FumenPage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FumenPage {
    /// As it is before the piece locks.
    pub field: Field,
    pub piece: Option<Placement>,
    /// If not, the piece is only shown.
    pub locks: bool,
    /// Any text at all: make it safe before showing it.
    pub comment: String,
}

impl Fumen {
    /// The longest text that is looked at.
    pub const MAX_BYTES: usize = 1_000_000;
    /// A page can take three bytes and repeat a long comment, so the text's length bounds too little.
    pub const MAX_PAGES: usize = 10_000;

    /// The hold slot and the pieces to play from a page on: its quiz, or else the pieces that lock.
    pub fn pieces_from(&self, page: usize) -> (Option<Piece>, Vec<Piece>) {
        let pages = self.pages.get(page..).unwrap_or_default();
        if let Some(quiz) = pages.first().and_then(|page| Quiz::read(&page.comment)) {
            return (quiz.hold, quiz.queue);
        }
        let shown = pages.first().and_then(|page| page.piece);
        let later = pages.iter().skip(1).filter_map(FumenPage::locked);
        let pieces = shown.into_iter().chain(later);
        (None, pieces.map(|placement| placement.piece).collect())
    }
}

impl FumenPage {
    fn locked(&self) -> Option<Placement> {
        self.piece.filter(|_| self.locks)
    }

    /// What the next page says unless it brings a comment of its own.
    fn next_comment(&self) -> String {
        match (Quiz::read(&self.comment), self.locked()) {
            (Some(quiz), Some(locked)) => quiz.after(locked.piece).to_string(),
            _ => self.comment.clone(),
        }
    }
}
