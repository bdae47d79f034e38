//! Reads and writes fumen, the text format in which players share boards. Versions 115 and 110 can
//! be read, and version 115 is written.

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

/// A sequence of one or more pages, each of which shows a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fumen {
    pub pages: Vec<FumenPage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FumenPage {
    /// The field before the page's piece locks.
    pub field: Field,
    pub piece: Option<Placement>,
    /// Whether the piece locks into the field. If not, the piece is only shown.
    pub locks: bool,
    /// The page's comment. It can contain any characters, so remove control characters before
    /// showing it.
    pub comment: String,
}

impl Fumen {
    /// The length in bytes of the longest text that is searched for a fumen.
    pub const MAX_BYTES: usize = 1_000_000;
    /// The most pages that a fumen may have. Limiting the text to [`Self::MAX_BYTES`] is not enough to bound memory
    /// use. A page can take only three bytes of text, yet inherit a copy of a long comment.
    pub const MAX_PAGES: usize = 10_000;

    /// Returns the held piece and the queue for playing on from `page`. They come from the page's
    /// [`Quiz`] if it has one. Otherwise the queue is the page's own piece and then the pieces that
    /// lock on later pages.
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
        if self.locks { self.piece } else { None }
    }

    /// Returns the comment that the next page inherits if it has no comment of its own.
    fn next_comment(&self) -> String {
        match (Quiz::read(&self.comment), self.locked()) {
            (Some(quiz), Some(locked)) => quiz.after(locked.piece).to_string(),
            _ => self.comment.clone(),
        }
    }
}
