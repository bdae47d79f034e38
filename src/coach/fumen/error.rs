//! Lists the errors of reading and writing a fumen.

use super::Fumen;
use crate::text::Phrase;

/// Why a text cannot be read as a fumen, or why pages cannot be written as a fumen. Page numbers
/// count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FumenError {
    TooLarge,
    NotFound,
    Version(String),
    Empty,
    BadCharacter(char),
    CutShort { page: usize },
    BadField { page: usize },
    PieceOutside { page: usize },
    TooManyPages,
    FieldDoesNotFit { page: usize },
    CommentTooLong { page: usize },
}

impl FumenError {
    /// Returns the message that explains the error to the player.
    pub fn phrase(&self) -> Phrase {
        let on_page = |key, page: usize| Phrase::new(key).with("page", page as u64);
        match *self {
            Self::TooLarge => Phrase::new("fumen-too-large"),
            Self::NotFound => Phrase::new("fumen-not-found"),
            Self::Version(ref found) => Phrase::new("fumen-version").with("found", found.as_str()),
            Self::Empty => Phrase::new("fumen-empty"),
            Self::BadCharacter(found) => {
                Phrase::new("fumen-bad-character").with("found", format!("{found:?}"))
            }
            Self::CutShort { page } => on_page("fumen-cut-short", page),
            Self::BadField { page } => on_page("fumen-bad-field", page),
            Self::PieceOutside { page } => on_page("fumen-piece-outside", page),
            Self::TooManyPages => {
                Phrase::new("fumen-too-many-pages").with("limit", Fumen::MAX_PAGES as u64)
            }
            Self::FieldDoesNotFit { page } => on_page("fumen-does-not-fit", page),
            Self::CommentTooLong { page } => on_page("fumen-long-comment", page),
        }
    }
}
